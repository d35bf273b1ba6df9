import json
import re
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from lectern.engine.core.frame import frame_of, veiled_frame
from lectern.engine.errors import LecternError
from lectern.engine.lecture import own_scenes
from lectern.engine.lecture.file import Opened, for_students, read_lecture, write_lecture
from lectern.engine.lecture.gestures import BY_HAND
from lectern.engine.lecture.members import Member
from lectern.engine.lecture.pages import Pages
from lectern.engine.lecture.recording import lasting, rebuild
from lectern.engine.lecture.recovery import read_copy, write_copy
from lectern.engine.lecture.scene import Scene
from lectern.engine.lecture.scene_cache import SceneCache
from lectern.engine.own.loading import load
from lectern.engine.own.source import Source
from lectern.engine.plots.controls import Edit
from lectern.main import main
from tests.engine.own.lessons import (
    DESCENT,
    ON_A_TABLE,
    TABLE,
    stage_of,
    theta,
    with_draw,
    with_step,
    written,
)

BLOCK = '## Downhill\n\n```lectern\nlesson = "descent.py"\nat = 2\nsteps = 3\n{}\n```\n'
# It leaves a file beside itself whenever it is run.
TELLTALE = "open(__file__ + '.ran', 'w').close()\n" + DESCENT


@pytest.fixture
def lectern(capsys, qapp):
    def call(*words):
        status = main([str(each) for each in words])
        return status, *capsys.readouterr()

    return call


def saved(folder, stage, steps=3, students=False, **pace):
    scenes = (Scene(lasting(stage, steps, **pace)),)
    write_lecture(for_students(scenes) if students else scenes, folder / "talk.lectern")
    return read_lecture(folder / "talk.lectern").scenes[0].recording


def live(recording):
    recording.file.lab = load(Source.read(recording.file.path), recording.file)
    return rebuild(recording)


def everything_in(path):
    with zipfile.ZipFile(path) as archive:
        return b"".join(archive.read(name) for name in archive.namelist())


def test_run_prints_only_json_and_settings_ignore_case(tmp_path, lectern):
    path = written(tmp_path, "print('hello')\n" + with_step("print('stepping')"))
    status, out, err = lectern("run", path, "--set", "Rate=0.02", "--iterations", 5)
    assert status == 0 and "hello" in err and "stepping" in err
    assert json.loads(out)["theta"] == pytest.approx(theta(5, 0.02))
    assert len(json.loads(lectern("run", "em", "--set", "K=2", "--iterations", 1)[1])["means"]) == 2


def test_lessons_lists_settings_and_steps(tmp_path, lectern):
    _, out, _ = lectern("lessons", written(tmp_path))
    assert "rate = 0.04\n      Learning rate α: a number from 0 to 0.12." in out
    assert out.endswith("   30  Downhill\n")
    _, out, _ = lectern("lessons", "fisher", "jensen")
    assert "p = [0.6, 0.4]" in out and "    7  " in out and "    8  " not in out


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf", "html", "gif", "mp4", "ipynb", "lectern"])
def test_it_exports_in_every_format_and_a_mistake_writes_nothing(tmp_path, lectern, suffix):
    out, options = tmp_path / f"out.{suffix}", ("--size", "320x180")
    broken = written(tmp_path, with_step("assert state.theta[0] < -2.2"), "broken.py")
    status, _, err = lectern("export", broken, "--out", out, *options)
    assert status == 2 and err.startswith("lectern: broken.py, line ") and not out.exists()
    assert lectern("export", written(tmp_path), "--iterations", 2, "--out", out, *options)[0] == 0
    assert out.stat().st_size > 1000


def test_the_command_line_runs_a_lectures_code_only_with_trust(tmp_path, lectern):
    written(tmp_path, TELLTALE)
    talk = written(tmp_path, BLOCK.format("[set]\nRATE = 0.02"), "talk.md")
    ran, copy = tmp_path / "descent.py.ran", tmp_path / "copy.lectern"
    for words in (("run", talk), ("export", talk, "--out", copy)):
        status, _, err = lectern(*words)
        assert status == 2 and "--trust" in err and not ran.exists()
    assert lectern("export", talk, "--trust", "--out", copy)[0] == 0
    ran.unlink()
    assert lectern("export", copy, "--out", tmp_path / "copy.pdf")[0] == 0
    assert json.loads(lectern("run", copy)[1])["scenes"][0]["report"]["recorded"]
    assert not ran.exists()
    for lecture in (talk, copy):
        report = json.loads(lectern("run", lecture, "--trust")[1])["scenes"][0]["report"]
        assert report["theta"] == pytest.approx(theta(2, 0.02))


@pytest.mark.parametrize(
    ("block", "reason"),
    [
        (BLOCK.format("[set]\nrat = 1"), "line 8: There is no setting 'rat'"),
        (BLOCK.format("").replace('"descent', '"../descent'), "outside the lecture's folder"),
        (BLOCK.format("").replace('"descent', '"ascent'), "line 4: There is no file ascent.py"),
    ],
)
def test_a_blocks_mistake_has_its_line(tmp_path, lectern, block, reason):
    written(tmp_path)
    written(tmp_path / "talk")
    status, _, err = lectern("run", written(tmp_path / "talk", block, "talk.md"), "--trust")
    assert status == 2 and reason in err


EVERY_SHAPE = """\
plot.heatmap(cost)
plot.regions(lambda x, y: x > y)
plot.points(*self.rng.normal(size=(2, 300)), classes=np.arange(300) % 3)
plot.points(*self.rng.normal(size=(2, 9000)))
plot.band([0, 1], 0, 0.5)
plot.arrow((0, 0), state.theta)
plot.ellipse(state.theta, np.eye(2) / 9)
plot.badge(1, 0.5, "1")
plot.pie(2, 0.5, (0.3, 0.7), ("red", "blue"))
plot.label(0, 0, "lowest")
plot.paragraph((1, 3), (-1, -0.5), "Some words")
plot.formula((-3, -1), (-1, -0.5), "x^2")
plot.inset(area=(0.7, 0, 1, 0.4)).bars([0.5], [0.5], decimals=1)
slide.table("Table", ["a", "b"], [[1, 2.5]], lit=0)
slide.derivation()"""


@pytest.mark.parametrize("versus", ["", "[versus]\nrate = 0.09"])
def test_without_the_code_a_scene_has_the_same_pixels(tmp_path, lectern, versus):
    code = written(tmp_path, with_draw(EVERY_SHAPE))
    talk, copy = written(tmp_path, BLOCK.format(versus), "talk.md"), tmp_path / "copy.lectern"
    assert lectern("export", talk, "--trust", "--out", copy)[0] == 0
    assert lectern("export", talk, "--trust", "--step", 4, "--out", tmp_path / "live.png")[0] == 0
    code.unlink()
    assert lectern("export", copy, "--step", 4, "--out", tmp_path / "kept.png")[0] == 0
    assert np.array_equal(Image.open(tmp_path / "live.png"), Image.open(tmp_path / "kept.png"))


def test_kept_slides_step_reset_zoom_and_take_the_curtain(tmp_path):
    stage = stage_of(written(tmp_path)).seek(4)
    kept = rebuild(saved(tmp_path, stage))
    assert [kept.seek(0).cursor, kept.seek(99).cursor, kept.seek(6).reset().cursor] == [4, 7, 4]
    assert veiled_frame(kept).caption == veiled_frame(stage).caption
    zoom = {"zooms": {"panel 1": (0.5, 0.5, 2)}}
    assert frame_of(kept.change(zoom)).live.picture.view == (-1.5, 1.5, -0.5, 0.5)
    assert frame_of(kept).live.picture.view == (-3, 3, -1, 1)


def test_a_long_play_keeps_some_of_its_slides_with_both_ends(tmp_path, monkeypatch):
    monkeypatch.setattr(own_scenes, "MOST_OF_A_PLAY", 50)
    stage = stage_of(written(tmp_path, DESCENT.replace("steps = 30", "steps = 120")))
    recording = saved(tmp_path, stage, 120, plays=True)
    assert recording.slides.pages.content.count(b"\n") == 50
    assert frame_of(rebuild(recording).seek(9999)).caption == frame_of(stage.seek(120)).caption


def test_changed_code_is_run_with_the_lecturers_settings_and_edits(tmp_path):
    stage = stage_of(written(tmp_path), rate=0.02).seek(2).edit(Edit("theta", (1, 0.5))).seek(4)
    recording = saved(tmp_path, stage)
    assert recording.runs[0].anchors[1].state.keys() == {"theta"}
    written(tmp_path, DESCENT.replace("[2, 20]", "[4, 40]"))
    again = live(recording)
    assert again.state.theta == pytest.approx(theta(2, 0.04, (1, 0.5)))
    assert again.seek(1).state.theta == pytest.approx(theta(1, 0.04))


def test_every_kind_of_field_is_saved_under_its_name(tmp_path):
    code = DESCENT.replace(
        "class State:\n    theta: np.ndarray",
        "class Part:\n    size: float\n\n@dataclass(frozen=True)\n"
        "class State:\n    theta: np.ndarray\n    rest: object = None",
    )
    rest = "[1, 'a', (2.5, None), {3: Part(np.float32(4))}, [np.arange(2)], 1j]"
    code += f"\n    def edit(self, state, edit):\n        return State(state.theta, {rest})\n"
    recording = saved(tmp_path, stage_of(written(tmp_path, code)).edit(Edit("any")))
    assert recording.runs[0].anchors[0].state.keys() == {"rest"}
    expected = "[1, 'a', (2.5, None), {3: Part(size=4.0)}, [array([0, 1])], 1j]"
    assert repr(live(recording).state.rest) == expected


def test_a_file_holds_no_code_no_folder_no_unused_state_and_no_other_step(tmp_path):
    code = DESCENT.replace("np.ndarray\n", "np.ndarray\n    answer: str = 'forty-two'\n")
    stage = stage_of(written(tmp_path / "private-folder", code)).seek(2)
    stage = stage.edit(Edit("theta", (1, 0.5)))
    for students in (False, True):
        saved(tmp_path, stage, students=students)
        held = everything_in(tmp_path / "talk.lectern")
        assert b"step 5 of 30" in held
        for secret in (b"forty-two", b"private-folder", b"import", b"step 1 of", b"step 6 of"):
            assert secret not in held


def test_a_mistake_does_not_stop_a_save_but_stops_a_students_copy(tmp_path):
    stage = stage_of(written(tmp_path, with_draw("assert state.theta[0] < -2.2, 'secret'")))
    assert rebuild(saved(tmp_path, stage, 6)).seek(9).cursor == 1
    assert b"secret" not in everything_in(tmp_path / "talk.lectern")
    with pytest.raises(LecternError, match="secret"):
        saved(tmp_path, stage, 6, students=True)


@pytest.mark.parametrize("name", ["../descent.py", "/tmp/descent.py", "C:descent.py", "a\\b.py"])
def test_a_saved_name_leads_to_no_other_folder(tmp_path, name):
    recording = replace(saved(tmp_path, stage_of(written(tmp_path))), lab=name, file=None)
    write_lecture((Scene(recording),), tmp_path / "talk.lectern")
    assert read_lecture(tmp_path / "talk.lectern").scenes[0].recording.file is None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"is":"Line"', b'"is":"Popen"'),
        (b'"array":"<f8"', b'"array":"|O"'),
        (b'"shape":[2,1]', b'"shape":[2,1000000000000]'),
        (b'"shape":[2,1]', b'"shape":[1,2]'),
        (b'"size":28.0', b'"size":1e30'),
        (b'"colour":"accent"', b'"colour":"url(x)"'),
        (b"nabla", b"nabler"),
        (b'"steps": [0,', b'"steps": [9,'),
        (b'"shapes":[', b'"shapes":' + b"[" * 100_000),
    ],
    ids=range(9),
)
def test_damaged_slides_are_refused_before_they_are_drawn(tmp_path, old, new):
    recording = saved(tmp_path, stage_of(written(tmp_path)))
    pages = recording.slides.pages.content
    assert old in pages
    slides = replace(recording.slides, pages=Member(".jsonl", pages.replace(old, new)))
    with pytest.raises(LecternError, match="recorded slides are damaged"):
        frame_of(rebuild(replace(recording, slides=slides)))


def test_a_table_that_it_runs_on_stays_out_of_the_students_copy(tmp_path, lectern):
    written(tmp_path, ON_A_TABLE)
    written(tmp_path, TABLE, "marks.csv")
    talk = written(tmp_path, BLOCK.format('data = "marks.csv"'), "talk.md")
    own, theirs = tmp_path / "own.lectern", tmp_path / "theirs.lectern"
    assert lectern("export", talk, "--trust", "--notes", "--out", own)[0] == 0
    report = json.loads(lectern("run", own, "--trust")[1])["scenes"][0]["report"]
    assert report["theta"] == pytest.approx(theta(2, start=(1, 0.25)))
    assert lectern("export", own, "--out", theirs)[0] == 0
    assert b"marks" not in everything_in(theirs) and b"Person" not in everything_in(theirs)
    assert lectern("export", theirs, "--trust", "--out", tmp_path / "theirs.png")[0] == 0


def test_a_table_stays_out_of_the_students_copy_whichever_setting_holds_it(tmp_path):
    declared = 'marks = setting(None, "Marks", File(Table, read_table, (".csv",)), "A table.")'
    code = "from lectern.engine.files.tables.reader import read_table\n" + DESCENT
    code = code.replace("slider, tex", "File, Table, setting, slider, tex")
    path = written(tmp_path, code.replace("    steps = 30\n", f"    {declared}\n"))
    stage = stage_of(path, marks=written(tmp_path, TABLE, "marks.csv"))
    assert live(saved(tmp_path, stage)).settings.marks.name == "marks.csv"
    assert rebuild(saved(tmp_path, stage, students=True)).seek(9).cursor == 3
    assert b"marks.csv" not in everything_in(tmp_path / "talk.lectern")


def test_markdown_with_notes_takes_the_modules_that_a_lesson_imports(tmp_path, lectern):
    written(tmp_path, "CURVATURE = [2, 20]\n", "bowl.py")
    written(tmp_path, "import bowl\n" + DESCENT.replace("[2, 20]", "bowl.CURVATURE"))
    talk, out = written(tmp_path, BLOCK.format(""), "talk.md"), tmp_path / "again.md"
    assert lectern("export", talk, "--trust", "--notes", "--out", out)[0] == 0
    report = json.loads(lectern("run", out, "--trust")[1])["scenes"][0]["report"]
    assert report["theta"] == pytest.approx(theta(2))


@pytest.mark.parametrize(
    ("words", "exported"),
    [
        ("It is low. Drag the point to 0.5 and see! It rises.", "It is low. It rises."),
        ("Drag θ to the left. J is flat.", "J is flat."),
        ("J is 1.5: drag θ.", "J is 1.5."),
        ("Drag it.", BY_HAND),
        ("Drag slows it. Drag F = cv. Drag on a ball grows.", None),
        ("Drag is up. Two forces: drag and weight. Click rates fall.", None),
    ],
)
def test_an_invitation_to_drag_is_left_out_but_a_force_is_not(tmp_path, words, exported):
    code = DESCENT.replace("Each step goes against the slope.", words)
    stage = stage_of(written(tmp_path, code.replace("The cost J", "The cost J: drag θ")))
    shown = Pages((Scene(lasting(stage, 1)),), SceneCache()).first().frame
    for frame in (shown, frame_of(rebuild(saved(tmp_path, stage, students=True)))):
        assert (frame.caption.sentence, frame.live.panel.title) == (exported or words, "The cost J")
    fixed = stage_of(written(tmp_path, code.replace('plot.handle("theta")', "")))
    assert frame_of(rebuild(saved(tmp_path, fixed))).caption.sentence == words


def test_a_choice_of_numbers_gives_numbers_and_is_saved(tmp_path, lectern):
    code = re.sub(r"slider\(.*", 'choice("Rate", 0.04, 0.02, 0)', DESCENT)
    path = written(tmp_path, code.replace("slider", "choice"))
    out = lectern("run", path, "--set", "rate=0.02", "--iterations", 2)[1]
    assert json.loads(out)["theta"] == pytest.approx(theta(2, 0.02))
    assert "one of 0.04, 0.02, 0" in lectern("run", path, "--set", "rate=1")[2]
    assert live(saved(tmp_path, stage_of(path, rate=0))).settings.rate == 0
    written(tmp_path, path.read_text("utf-8").replace("0.04, 0.02, 0", "[0.04, 0.02]"))
    assert "one by one" in lectern("run", path)[2]


def test_two_lessons_of_one_name_reopen_apart(tmp_path):
    far = written(tmp_path / "far", DESCENT.replace("Gradient descent", "Far"))
    scenes = tuple(Scene(lasting(stage_of(path), 1)) for path in (far, written(tmp_path)))
    write_lecture(scenes, tmp_path / "talk.lectern")
    first, second = (scene.recording for scene in read_lecture(tmp_path / "talk.lectern").scenes)
    assert (first.name, first.file.path.exists()) == ("Far", False)
    assert live(second).lesson.title == "Gradient descent"
    with (tmp_path / "copy").open("w+b") as file:
        write_copy(file, Opened(scenes))
    recovered = [scene.recording.file.path for scene in read_copy(tmp_path / "copy").scenes]
    assert recovered == [far, tmp_path / "descent.py"]
