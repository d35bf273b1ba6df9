"""A lecture that is exported as Markdown reopens the same, or says where it does not."""

import json
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

from lectern.engine import batch
from lectern.engine.assets import ASSETS
from lectern.engine.lecture.file import read_lecture, write_lecture
from lectern.engine.lecture.ink import Stroke
from lectern.engine.lecture.pdf import PdfPage
from lectern.engine.lecture.pictures import page_of
from lectern.engine.lecture.recording import rebuild
from lectern.engine.lecture.scene import Scene, Unreadable
from lectern.engine.lecture.slide import TextSlide
from lectern.engine.lecture.tables import with_bare_tables
from lectern.engine.lecture.to_markdown.lecture import demo_as_markdown, write_markdown
from lectern.main import main
from tests import ROOT
from tests.engine.lecture.pdfs import slide, write_pdf
from tests.engine.lecture.scenes import scene_of, stage_of

READY = sorted((ASSETS / "lectures").glob("*.md"))
SAVED = [ASSETS / "sample.lectern", *sorted((ROOT / "tests/fixtures").rglob("*.lectern"))]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def exported(*scenes, notes=True):
    losses = write_markdown(scenes, Path("out.md"), notes)
    opened = read_lecture(Path("out.md"))
    assert not opened.manuscript.problems
    return opened.scenes, " ".join(losses)


def opened(text):
    Path("talk.md").write_text(text, "utf-8")
    return read_lecture(Path("talk.md")).scenes


def shown(content):
    """What the class sees of a slide or a page."""
    if isinstance(content, PdfPage):
        return content.pixels((160, 120)).tobytes()
    public = content.as_shown()
    return public.text, [picture.content for picture in public.pictures]


def script(scene):
    demo, words = scene.recording, scene.side_words
    beside = words and (shown(words.slide), words.blocks_before, words.pauses_before)
    keys = "lab", "lesson", "steps", "plays", "enlarged", "curtain"
    return [getattr(demo, key) for key in keys], demo.pinned_view is None, beside


def numbers(scene):
    stage = rebuild(with_bare_tables(scene.recording))  # as Save would leave it
    text = batch.as_json(batch.report(stage.demo, stage.state, stage.progress))
    found = []
    json.loads(text, parse_float=found.append, parse_int=found.append)
    return list(map(float, found))


def scenes_named(told, phrase):
    found = re.search(rf"{phrase} scenes? ([\d, …]+)", told)
    return {int(number) for number in re.findall(r"\d+", found[1])} if found else set()


@pytest.mark.parametrize("path", [*READY, *SAVED], ids=lambda p: f"{p.parent.name}/{p.stem}")
def test_a_lecture_reopens_the_same_but_for_what_is_reported(path, monkeypatch):
    monkeypatch.setattr("lectern.engine.lecture.to_markdown.lecture.MOST_NAMED", 1000)
    scenes = read_lecture(path).scenes
    again, told = exported(*scenes)
    edited, untitled = scenes_named(told, "by hand, so"), scenes_named(told, "subtitle of")
    if path.parts[-3] == "format3":  # its last scene is a lecturer's lesson, without the code
        assert f"scene {len(scenes)}" in told
        scenes = scenes[:-1]
    assert len(again) == len(scenes) and len(edited) < len(scenes) / 1.5
    assert path not in READY or not told
    for number, (old, new) in enumerate(zip(scenes, again, strict=True), 1):
        assert (new.title, new.hidden) == (old.title, old.hidden)
        assert sorted(new.all_notes.split()) == sorted(old.all_notes.split())
        assert new.subtitle == old.subtitle or number in untitled
        if not old.recording:
            assert shown(new.content) == shown(old.content)
            continue
        assert script(new) == script(old)
        if old.recording.recipe and not old.recording.sources:  # so neither need be run
            assert (new.recording.start, vars(new.recording.recipe)) == (
                old.recording.start, vars(old.recording.recipe)
            )  # fmt: skip
        elif number not in edited:
            assert numbers(new) == pytest.approx(numbers(old), rel=1e-6, abs=1e-9), old.name


def test_words_keep_their_place_round_a_demo():
    demo = '\n```lectern\nlab = "em"\n```\n\n'
    first, second = "- a\n\n. . .\n\n- b\n", ". . .\n\n- c $\\R$\n"
    texts = first + demo + second, demo + first, first + demo, ". . .\n" + demo + "Words\n"
    scenes = opened("\\newcommand{\\R}{\\mathbb{R}}\n\n" + "".join(f"## A\n{t}" for t in texts))
    assert [script(each) for each in exported(*scenes)[0]] == [script(each) for each in scenes]


@pytest.mark.parametrize(
    "words",
    [
        "a\n:::\n## b",
        "```\ncode",
        "<!-- $$ \\note{",
        "***\n???",
        "# *a* [b](c) $5 <b> {.hidden} \\x",
    ],
)
def test_any_words_stay_text_and_notes_stay_private(words):
    line = " ".join(words.split())
    demo = scene_of(stage_of("em", "steps"), title=line, subtitle=line, notes=words)
    first, second = exported(demo, Scene(TextSlide("End"), notes=words, hidden=True))[0]
    assert (first.title, first.subtitle, first.side_words) == (line, line, None)
    assert (second.content.text, second.hidden) == ("End\n", True)
    assert first.notes.replace(" ", "") == second.notes.replace(" ", "") == words.replace(" ", "")


@pytest.mark.parametrize("notes", [False, True])
def test_figures_stay_figures_and_leave_only_what_they_show(notes):
    write_pdf(Path("plots.pdf"), "SECRET", "B")
    Path("a.svg").write_text('<svg width="40" height="30"><rect width="20" height="30"/></svg>')
    text = '## A\n![](a.svg)\n\n## B\n![Two](plots.pdf#page=2)\n\n```lectern\nlab = "em"\n```\n'
    scenes = opened(text)
    for old, new in zip(scenes, exported(*scenes, notes=notes)[0], strict=True):
        before, after = (page_of(s.still.pictures[0]).pixels((64, 48)) for s in (old, new))
        assert abs(before.astype(int) - after).mean() < 3
    assert any(b"SECRET" in file.read_bytes() for file in Path("out-files").iterdir()) == notes


def test_a_blank_slide_is_kept():
    assert len(exported(*(Scene(TextSlide(text)) for text in ("a", "", "b")))[0]) == 3


def test_nothing_private_leaves_without_notes(capsys):
    rows = "".join(f"{i % 7},{i * i % 11},{'pq'[i % 2]},SECRET\n" for i in range(40))
    Path("points.csv").write_text("a,b,kind,SECRET\n" + rows)
    Image.new("RGB", (8, 6), "red").save("SECRET.png")
    write_pdf(Path("slides.pdf"), slide("A", "SECRET"), "SECRET")
    opened(
        '## A\n<!-- SECRET -->\n![](SECRET.png)\n\n## SECRET {visibility="hidden"}\n\n## B\n'
        '![](slides.pdf#page=1)\n\n## C\n- $\\phantom{SECRET}x$\n\n```lectern\nlab = "em"\n'
        'data = "points.csv"\n```\n'
    )
    Path("out").mkdir()
    assert main(["export", "talk.md", "--out", "out/t.md", "--notes"]) == 0
    assert [s.notes for s in read_lecture(Path("out/t.md")).scenes] == ["SECRET", "", "SECRET", ""]
    assert main(["export", "talk.md", "--out", "out/t.md"]) == 2
    assert main(["export", "talk.md", "--out", "out/t.md", "--force"]) == 0
    for file in filter(Path.is_file, Path("out").rglob("*")):
        assert b"SECRET" not in file.name.encode() + file.read_bytes()
    assert [scene.name for scene in read_lecture(Path("out/t.md")).scenes] == [*"ABC"]


def test_an_export_is_replaced_until_it_has_been_edited(capsys):
    Image.new("RGB", (8, 6), "red").save("a.png")
    write_lecture(opened("## A\n![](a.png)"), Path("talk.lectern"))

    def export(name):
        return main(["export", "talk.lectern", "--out", name])

    assert [export(name) for name in ("talk.md", "new.md", "new.md")] == [2, 0, 0]
    (picture,) = Path("new-files").glob("*.png")
    picture.write_bytes(b"retouched")
    assert export("new.md") == 0 and picture.read_bytes() == b"retouched"
    assert read_lecture(Path("new.md")).scenes[0].content.pictures
    Path("new.md").write_text(Path("new.md").read_text() + "More.")
    assert export("new.md") == 2 and "source" in capsys.readouterr().err


def test_what_text_cannot_hold_is_said():
    stage = stage_of("network", "triangle")
    ink = (Stroke(0, "pen", "#000000", (1600, 900), (5, 5)),)
    scenes, told = exported(
        scene_of(stage, ink=ink),
        scene_of(stage.change({"rate": 1.5}).seek(6)),
        Scene(TextSlide("good", draft="$$"), subtitle="words"),
        Scene(Unreadable("damaged")),
    )
    assert len(scenes) == 3
    assert re.findall(r"scene (\d)", told) == [*"12334"]


def test_a_copied_demo_names_only_what_differs_and_the_users_own_files():
    shutil.copy(ASSETS / "tables/penguins.csv", "penguins.csv")
    stage = stage_of("em", "sandbox", source=Path("penguins.csv"), y="body_mass_g", k=2)
    scene = scene_of(stage.compare().change({"k": 4}).seek(3), title="Birds")
    text, is_exact = demo_as_markdown(scene)
    assert is_exact and text == (
        '## Birds\n\n```lectern\nlab = "em"\nlesson = "sandbox"\ndata = "penguins.csv"\nat = 3\n'
        'steps = 2\n[set]\ny = "body_mass_g"\nk = 4\n[versus]\nk = 2\n```\n'
    )
    assert numbers(opened(text)[0]) == numbers(scene)


def test_an_own_lessons_code_leaves_only_with_the_notes(capsys):
    shutil.copy(ASSETS / "examples/regression.py", "mine.py")
    Path("talk.md").write_text('## A\n## B\n```lectern\nlesson = "mine.py"\nat = 3\n```\n')

    def output(words):
        assert main([*words.split(), "--trust"]) == 0
        return capsys.readouterr()

    assert "own lesson in scene 2 is left out" in output("export talk.md --out theirs.md").err
    assert not Path("theirs-files").exists()
    assert not output("export talk.md --out own.md --notes").err
    assert output("run own.md").out == output("run talk.md").out
    command = "export mine.py --iterations 2 --set seed=3 --out lab.md --notes"
    assert main(command.split()) == 0
    assert "[set]\nseed = 3\n```" in Path("lab.md").read_text()
