"""Lectures written in Markdown."""

import io
import json
import re
from contextlib import suppress
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from lectern.engine import batch, labs
from lectern.engine.core.timeline import Timeline
from lectern.engine.errors import LecternError
from lectern.engine.lecture.file import (
    read_from,
    read_lecture,
    without_notes,
    write_lecture,
    write_to,
)
from lectern.engine.lecture.pages import Pages
from lectern.engine.lecture.pictures import pixels_of
from lectern.engine.lecture.requests import report
from lectern.engine.lecture.scene import Scene
from lectern.engine.lecture.scene_cache import SceneCache
from lectern.engine.lecture.slide import TextSlide, retyped
from tests import ROOT
from tests.engine.lecture.pdfs import write_pdf

POINTS = "a,b,kind\n" + "".join(f"{i % 7},{i * i % 11},{'pq'[i % 2]}\n" for i in range(40))


def demo(*lines, lab="network"):
    return "\n".join(("```lectern", f'lab = "{lab}"', *lines, "```", ""))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "course").mkdir()
    return tmp_path / "course"


@pytest.fixture
def written(folder):
    def read(text):
        (folder / "talk.md").write_text(text, "utf-8")
        return read_lecture(folder / "talk.md")

    return read


def contents(path):
    with ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def test_the_manuals_example_has_the_scenes_that_it_describes(written, folder):
    example = re.search(
        r"(?s)````markdown\n(.*?)````", (ROOT / "docs/writing.md").read_text("utf-8")
    )
    write_pdf(folder / "slides.pdf", *"ABCD")
    opened = written(example[1])
    cover, slide, neurons, page = opened.scenes
    assert (page.title, page.content.number) == ("From my own slides", 3)
    assert opened.version is None
    assert (cover.title, slide.title) == ("Neural networks", "Why not a straight line?")
    assert (slide.content.end, slide.notes) == (1, "Ask for guesses first.")
    assert (neurons.subtitle, neurons.recording.plays) == ("Each neuron draws one line.", True)


def test_only_a_heading_of_the_lecture_itself_starts_a_scene(written):
    text = "---\ntitle: T\n---\n\nfirst\n\n## A\n```\n## code\n```\n> ## quoted\n\n"
    scenes = written(text + "::: notes\n## said\n:::\n### part\n\n---\n\nlast").scenes
    assert [(scene.title, scene.notes) for scene in scenes] == [
        ("T", ""),
        ("", ""),
        ("A", "## said"),
        ("", ""),
    ]


def test_a_demo_has_the_numbers_of_the_same_run_from_the_command_line(written, folder):
    (folder / "points.csv").write_text(POINTS)
    scenes = written(demo('data = "points.csv"', "at = 5", "[set]", "rate = 0.25")).scenes
    lab, changes = labs.lab("network"), {"source": folder / "points.csv", "rate": 0.25}
    lesson = lab.lesson(lab.file_lesson)
    settings = lab.settings(lesson, changes)
    run = lesson.demo(settings, lesson.demo.prepare(settings))
    state = run.start()
    for _ in range(5):
        state = run.step(state)
    expected = batch.as_json(batch.report(run, state, state))
    assert batch.as_json(report(scenes)[0]["report"]) == expected
    (folder / "points.csv").unlink()
    write_lecture(scenes, folder / "talk.lectern")
    saved = read_lecture(folder / "talk.lectern").scenes
    assert batch.as_json(report(saved)[0]["report"]) == expected


@pytest.mark.parametrize("lab", labs.TITLES)
def test_every_lesson_can_be_written_and_none_is_run_to_open(written, monkeypatch, lab):
    lessons = labs.lab(lab).lessons
    text = "".join(
        f"## {each.name}\n" + demo(f'lesson = "{each.name}"', lab=lab) for each in lessons
    )
    with monkeypatch.context() as patch:
        patch.delattr(Timeline, "begin")
        scenes = written(text).scenes
    for scene, lesson in zip(scenes, lessons, strict=True):
        stage = SceneCache().stage(scene.recording)
        assert (stage.lesson, stage.cursor) == (lesson, lesson.opens_at)


def test_versus_is_on_the_left_and_is_saved(written, folder):
    scenes = written(demo("enlarged = 1", "[set]", "rate = 0.5", "[versus]", "rate = 2")).scenes
    write_lecture(scenes, folder / "talk.lectern")
    for (scene,) in (scenes, read_lecture(folder / "talk.lectern").scenes):
        stage = SceneCache().stage(scene.recording)
        assert [stage.settings_of(run).rate for run in stage.runs] == [2, 0.5]
        assert stage.pinned and scene.enlarged == 1


def test_a_demo_that_opens_past_its_end_shows_its_end(written):
    (page,) = Pages(written(demo("at = 5000", lab="fisher")).scenes, SceneCache()).all(6, 100)
    assert page.frame.finished


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ("a\n\n::: notes\nprivate\n\n## Next", 3, "End this"),
        ("a\n:::", 2, "closes nothing"),
        ("![](gone.pdf#page=1)", 1, "gone.pdf"),
        ("::: callout\n" + demo() + ":::", 2, "scene of its own"),
        (demo("at = " + "[" * 5000), 3, "too deeply"),
        (demo("a." * 5000 + "b = 1"), 3, "too deeply"),
        ("*a " * 1500 + "b" + " a*" * 1500, 1, "too deeply"),
        ("*" * 3000 + "a" + "*" * 3000, 1, "too deeply"),
        ("[" * 1_900_000, 1, "too deeply"),
        ("::: a\n" * 100 + ":::\n" * 100, 21, "too deeply"),
        ("[]" * 900_000, -1, "10,000"),
        (demo("at = "), 3, "not TOML"),
        (demo("at = -1"), 3, "at must be"),
        (demo("step = 1"), 3, "no 'step'"),
        (demo(lab="nets"), 2, "nets"),
        (demo('lesson = "x"'), 3, "no lesson"),
        (demo("enlarged = 9"), 3, "enlarged must be"),
        (demo("[set]", "rate = 1", "[versus]", "rate = -1"), 6, "rate must be"),
        (demo("[set]", "seed = 1", "rat = 1"), 5, "no setting 'rat'"),
        (demo('data = "gone.csv"'), 3, "gone.csv does not exist"),
        (">" * 200 + " deep", 1, "too deeply"),
        ("word " * 3000, -1, "10,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_names_its_line(written, text, line, reason):
    with pytest.raises(LecternError, match=rf"^talk.md, line {line + 6}: .*{re.escape(reason)}"):
        written(f"# One\n\nfine\n\n## Two\n\n{text}")


@pytest.mark.parametrize("way", ["../out", "in/../../out", "{}/out", "link", "door/out", "C:/out"])
@pytest.mark.parametrize(
    ("text", "suffix"),
    [
        ("![](<NAME#page=1>)", ".pdf"),
        (demo("data = 'NAME'"), ".csv"),
        (demo("data = ['in.csv', 'NAME']"), ".csv"),
        (demo("[set]", "source = 'NAME'"), ".csv"),
        (demo("[set]", "weights = 'NAME'"), ".json"),
        (demo('lesson = "digits"', "[versus]", "weights = 'NAME'"), ".NPZ"),
        (demo("[versus]", "source = 'NAME'"), ".csv"),
        (demo("data = 'NAME'", lab="palette"), ".png"),
        (demo("[set]", "fit_on = 'NAME'", lab="palette"), ".png"),
    ],
)
def test_no_file_outside_the_folder_is_read(written, folder, way, text, suffix):
    (folder / "in.csv").write_text(POINTS)
    (outside := folder.parent / f"out{suffix}").write_text(POINTS)
    with suppress(OSError):
        (folder / f"link{suffix}").symlink_to(outside)
        (folder / "door").symlink_to(folder.parent)
    if way in ("link", "door/out") and not (folder / "door").is_symlink():
        pytest.skip("this system lets us make no links")
    with pytest.raises(LecternError, match="outside the lecture's folder"):
        written(text.replace("NAME", way.format(folder.parent) + suffix))


def test_a_recovery_copy_runs_no_demo_and_brings_each_back(written, monkeypatch):
    lessons = [(name, each.name) for name in labs.TITLES for each in labs.lab(name).lessons]
    demos = [demo(f'lesson = "{lesson}"', "at = 1", lab=name) for name, lesson in lessons]
    demos += [demo("at = 3", "[set]", "rate = 0.3", "[versus]", "rate = 2")]
    scenes = written("".join(f"## Demo\n{each}" for each in demos)).scenes
    with monkeypatch.context() as patch:
        patch.delattr(Timeline, "begin")
        write_to(copy := io.BytesIO(), scenes)
    recovered = read_from(copy, "copy")
    assert batch.as_json({"": report(recovered)}) == batch.as_json({"": report(scenes)})
    stage = SceneCache().stage(recovered[-1].recording)
    assert [stage.settings_of(run).rate for run in stage.runs] == [2, 0.3]


def test_a_recovery_copy_holds_a_written_demos_files_as_a_saved_one_does(written, folder):
    (folder / "t.csv").write_text("secret," + POINTS.replace("\n", "\n1,").removesuffix("1,"))
    Image.effect_noise((30, 20), 60).save(folder / "p.png")
    on_table = demo('data = "t.csv"', "[set]", 'x = "a"', 'y = "b"', 'label = "kind"')
    on_photo = demo('data = "p.png"', "at = 2", lab="palette")
    scenes = written(f"## A\n{on_table}## B\n{on_photo}").scenes
    write_to(copy := io.BytesIO(), scenes)
    assert b"secret" not in ZipFile(copy).read("lecture.json")
    write_lecture(read_from(copy, "copy"), folder / "saved.lectern")
    saved = read_lecture(folder / "saved.lectern").scenes
    assert not any(scene.recording.recipe for scene in saved)
    assert batch.as_json({"": report(saved)}) == batch.as_json({"": report(scenes)})


def test_weights_come_from_a_file_which_cannot_name_another(written, folder):
    usual = written(demo()).scenes[0].recording.recipe.settings
    saved = {key: usual[key] for key in ("activation", "loss", "features")}
    saved |= {"hidden": [], "standardize": False, "weights": [1, 2, 3]}
    for path in (folder / "w.json", folder.parent / "w.json"):
        path.write_text(json.dumps(saved))
    text = demo('lesson = "sandbox"', "[set]", 'weights = "w.json"')
    assert SceneCache().stage(written(text).scenes[0].recording).settings.weights == (1, 2, 3)
    (folder / "w.json").write_text(json.dumps(saved | {"weights": str(folder.parent / "w.json")}))
    with pytest.raises(LecternError, match="line 5: weights must be"):
        written(text)


def test_a_pdf_gives_the_pages_asked_for(written, folder):
    write_pdf(folder / "a.pdf", *"ABC")
    scenes = written("![](a.pdf#page=2-3)\n\n---\n\n![](a.pdf)").scenes
    assert [scene.content.number for scene in scenes] == [2, 3, 1, 2, 3]
    assert len({scene.identity for scene in scenes}) == 5
    with pytest.raises(LecternError, match=r"line 1: a\.pdf has pages 1 to 3"):
        written("![](a.pdf#page=4)")


def test_a_saved_lecture_holds_bare_pixels_and_no_folder_or_notes(written, folder):
    words = PngImagePlugin.PngInfo()
    words.add_text("Author", "SECRET")
    for name, colour in (("SECRET one", "red"), ("SECRET", "blue")):
        (folder / name).mkdir()
        Image.new("RGB", (8, 6), colour).save(folder / name / "a (1).png", pnginfo=words)
    text = "![](<SECRET one/a (1).png>) ![](SECRET/a%20(1).png)\n\n"
    text += "- a\n  ::: {.notes}\n  SECRET\n  :::"
    write_lecture(without_notes(written(text).scenes), folder / "talk.lectern")
    assert b"SECRET" not in contents(folder / "talk.lectern")
    (scene,) = read_lecture(folder / "talk.lectern").scenes
    shown = [pixels_of(scene.content.picture(name)) for name in scene.content.contents.images]
    assert np.array(shown)[:, 0, 0].tolist() == [[255, 0, 0], [0, 0, 255]]


def test_a_draft_is_saved_but_is_as_private_as_notes(folder):
    scenes = (Scene(TextSlide("good", draft="good\n::: notes\nSECRET")),)
    write_lecture(scenes, folder / "own.lectern")
    write_lecture(without_notes(scenes), folder / "theirs.lectern")
    assert read_lecture(folder / "own.lectern").scenes[0].content.mistake.startswith("Line 2: ")
    assert b"SECRET" not in contents(folder / "theirs.lectern")


def test_a_formula_that_cannot_be_set_leaves_the_last_good_slide():
    slide = retyped(Scene(TextSlide("good")), "good\n$\\nope$", ()).content
    assert slide.text == "good" and slide.mistake.startswith("Line 2: ")


def test_slides_saved_in_format_2_open_for_ever():
    cover, slide, run = read_lecture(ROOT / "tests/fixtures/format2/slides/slides.lectern").scenes
    assert (cover.title, cover.content.contents.heading.level) == ("Mixtures", 1)
    assert (slide.title, slide.notes, slide.content.end) == ("The mean μ₁", "Ask first.", 1)
    assert pixels_of(slide.content.picture("square.png"))[0, 0].tolist() == [0, 114, 178]
    assert SceneCache().stage(run.recording).cursor == 2
