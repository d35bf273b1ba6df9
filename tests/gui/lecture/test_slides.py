"""Slides of text: typed in the window, followed in a file, fitted and exported."""

from itertools import pairwise

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from PySide6.QtCore import QRectF, Qt
from PySide6.QtTest import QTest

from lectern.engine.files.images.photo import Photo
from lectern.engine.lecture.file import read_lecture
from lectern.engine.lecture.pages import Page
from lectern.engine.lecture.pictures import as_picture
from lectern.engine.lecture.scene import Scene
from lectern.engine.lecture.slide import TextSlide
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.theme import DARK, LIGHT
from lectern.gui.export.page import PagePainter
from lectern.gui.stills.kinds import draw_still
from lectern.gui.stills.slide import TOO_MUCH, problem_of
from lectern.main import main
from tests.gui.lecture.steps import CONTROL, titles

EVERYTHING = r"""## All of $\Theta$
1. *One* and **two**, `three`
   - under $\frac{a}{b}$

> $$\sum_{i=1}^n x_i$$

| left | right |
|---|--:|
| a cell | 0.5 |

```python
return 1  # done
```
"""


def picture(text, step=0, size=(1280, 720), theme=LIGHT):
    slide = TextSlide(text)
    return np.array(PagePainter(size, theme).image(Page(Scene(slide), None, slide, step)), int)


def write(app, words):
    for number, line in enumerate(words.split("\n")):
        if number:
            QTest.keyClick(app.window.windowHandle(), Qt.Key.Key_Return)
        for letter in line:
            QTest.keyClick(app.window.windowHandle(), letter)
    app.settle()


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1920, 1080)])
@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_everything_is_legible_and_keeps_clear_of_the_edges(prepared, size, theme):
    pixels = picture(EVERYTHING, size=size, theme=theme)
    inked = abs(pixels - list(bytes.fromhex(theme.card[1:]))).max(axis=2) > 100
    rows, columns = inked.nonzero()
    assert columns.min() / size[0] > 0.05 and columns.max() / size[0] < 0.95
    assert rows.min() / size[1] > 0.05 and 0.7 < rows.max() / size[1] < 0.95


def test_a_formula_takes_the_themes_ink(prepared):
    pixels = picture(r"$$\frac{a}{b} \boxed{c}$$", theme=DARK)[20:-20, 20:-20]
    assert pixels.max() > 230 and pixels.min() >= min(bytes.fromhex(DARK.card[1:]))


def test_a_pause_adds_to_the_slide_and_moves_nothing(prepared):
    text = "## A\n\n::: incremental\n- one\n- two\n:::\n. . .\n\n$$x$$"
    steps = [picture(text, step) for step in range(TextSlide(text).end + 1)]
    assert len(steps) == 3
    for before, after in pairwise(steps):
        assert (after <= before).all() and (after < before).any()


@pytest.mark.parametrize(
    ("text", "room"),
    [
        ("- a line\n" * 14, True),
        ("- a line\n" * 30, False),
        ("w" * 200, False),
        ("```\n" + "x = 1; " * 30 + "\n```", False),
        ("$$" + "x + " * 60 + "1$$", False),
        ("| a | b |\n|-|-|\n| c | " + "many words " * 30 + "|", True),
    ],
)
def test_a_slide_fits_or_says_that_it_cannot(prepared, text, room):
    scene = Scene(TextSlide("## Title\n" + text))
    draw_still(canvas := Canvas(LIGHT), QRectF(0, 0, 1640, 922), Page(scene, None, scene.content))
    assert problem_of(scene) == ("" if room else TOO_MUCH)
    assert room == all(TOO_MUCH not in mark.values for mark in canvas.marks)


def test_an_exported_pdf_has_the_words_as_text_and_no_notes(prepared, tmp_path):
    (tmp_path / "talk.md").write_text(EVERYTHING + "\n. . .\n\nlast\n\n::: notes\nSECRET\n:::\n")
    assert main(["export", str(tmp_path / "talk.md"), "--out", str(tmp_path / "talk.pdf")]) == 0
    first, second = (
        " ".join(p.extract_text().split()) for p in PdfReader(tmp_path / "talk.pdf").pages
    )
    assert all(words in first for words in ("All of", "One", "three", "a cell", "return", "# done"))
    assert "last" in second and "last" not in first and "SECRET" not in second


def test_an_export_names_a_slide_that_does_not_fit_and_spares_its_images(
    prepared, tmp_path, capsys
):
    Image.new("RGB", (9, 9)).save(image := tmp_path / "plot.png")
    (talk := tmp_path / "talk.md").write_text("![](plot.png)\n\n## Long\n" + "- a line\n" * 30)
    assert main(["export", str(talk), "--out", str(tmp_path / "talk.png")]) == 0
    assert capsys.readouterr().err == f"Scene 2, Long: {TOO_MUCH}\n"
    assert main(["export", str(talk), "--out", str(image)]) == 2
    assert Image.open(image).size == (9, 9)


def test_a_slide_is_typed_with_a_live_preview_and_undone_as_one(app):
    app.press("Scenes")
    app.press("Add slide")
    editor, empty = app.window.scenes.editor, app.pixels()
    write(app, "Bayes")
    app.key("End", modifier=CONTROL)
    write(app, "be sure.\n. . .\n$x^2$")
    good = app.pixels()
    assert titles(app) == ["Bayes"] and app.view.still.step == 1 and (good != empty).any()
    editor.text.insertPlainText(r" $\nope$")
    app.settle()
    assert editor.problem.text().startswith("Line 5: ") and np.array_equal(app.pixels(), good)
    app.key("Escape")
    app.key("Left")
    assert app.view.still.step == 0 and "nope" in editor.text.toPlainText()
    app.key("Z", modifier=CONTROL)
    assert titles(app) == ["New slide"] and editor.text.toPlainText() == "## New slide\n\n"
    assert not editor.problem.text()


@pytest.mark.parametrize("then", ["PageDown", "S"])
def test_no_key_is_lost_by_leaving_or_saving_at_once(app, answers, tmp_path, then):
    (tmp_path / "talk.md").write_text("## A\n## B")
    app.window.opener.open(tmp_path / "talk.md")
    app.settle()
    text = app.window.scenes.editor.text
    text.setFocus()
    app.key("End", modifier=CONTROL)
    QTest.keyClicks(text, "typed in haste")
    if then == "S":
        answers.files.append(tmp_path / "talk")
        app.key("S", modifier=CONTROL)
        first, second = read_lecture(tmp_path / "talk.lectern").scenes
    else:
        app.key(then)
        first, second = app.window.lecture.scenes
    assert (first.content.text, second.content.text) == ("## A\ntyped in haste", "## B\n")


def test_an_image_is_added_to_a_slide(app, answers, tmp_path):
    Image.new("RGB", (200, 100), "#AA3311").save(tmp_path / "my plot.png")
    app.menu("Lecture", "Add a slide of text")
    answers.files.append(tmp_path / "my plot.png")
    app.press("Image…")
    assert app.count("#AA3311") > 50_000 and titles(app) == ["New slide"]


def test_the_window_follows_the_file_and_keeps_the_last_good_slide(app, tmp_path):
    def save(text):
        (tmp_path / "new").write_text(text)
        (tmp_path / "new").replace(tmp_path / "talk.md")

    save("## A\n## B\none")
    app.window.opener.open(tmp_path / "talk.md")
    app.settle()
    app.key("BracketRight")
    save("## First\n## A\n## B\ntwo")
    app.wait(lambda: titles(app) == ["First", "A", "B"])
    save("## First\n## A\n## B\n<!-- ![](late.png)")
    app.wait(lambda: app.message)
    assert app.message.startswith("talk.md, line 4: ") and "two" in app.view.still.still.text
    save("## First\n## A\n## B\n![](late.png)")
    app.wait(lambda: "two" not in app.view.still.still.text)
    Image.new("RGB", (200, 100), "#AA3311").save(tmp_path / "late.png")
    app.wait(lambda: app.view.still.still.pictures)
    app.settle()
    assert not app.message and app.count("#AA3311") > 50_000
    assert app.window.windowTitle() == "talk – Lectern"


@pytest.mark.parametrize(
    "text",
    [
        "\\begin{align}\na &= b \\\\ \\pause\n&= \\frac{c}{d} \\\\ \\pause\n&= e\n\\end{align}",
        "It is [forty-two, or $x^2$]{.fragment}, and \\pause no more.",
    ],
)
def test_a_derivation_or_a_fragment_comes_in_steps_and_nothing_moves(prepared, text):
    steps = [picture(text, step) for step in range(TextSlide(text).end + 1)]
    assert len(steps) == 3
    for before, after in pairwise(steps):
        assert (after <= before).all() and (after < before).any()


def test_a_page_holds_no_word_of_a_later_step(prepared, tmp_path):
    talk = tmp_path / "talk.md"
    talk.write_text("It is [LATER]{.fragment}\n\n$$1 \\pause + 789$$\n\n$\\phantom{4242}$ $\\nope$")
    assert main(["export", str(talk), "--out", str(tmp_path / "talk.pdf")]) == 0
    pages = [page.extract_text() for page in PdfReader(tmp_path / "talk.pdf").pages]
    assert [("LATER" in page, "789" in page) for page in pages] == [(0, 0), (1, 0), (1, 1)]
    assert "4242" not in pages[-1] and "nope" not in pages[-1]


def test_a_list_under_a_first_level_heading_is_an_ordinary_slide(prepared):
    assert np.array_equal(picture("# Title\n- a"), picture("## Title\n- a"))
    assert not np.array_equal(picture("# Title\na"), picture("## Title\na"))


def test_a_figure_takes_its_width_and_a_footnote_stands_at_the_foot(prepared):
    def inked(text):
        slide = TextSlide(text, (as_picture(Photo("a", np.zeros((10, 100, 3), np.uint8))),))
        image = PagePainter((1280, 720), LIGHT).image(Page(Scene(slide), None, slide))
        return (np.array(image)[..., :3].max(axis=2) < 150).nonzero()

    half, whole = (np.ptp(inked(f"![](a){{width={each}%}}")[1]) for each in (50, 100))
    assert half / whole == pytest.approx(0.5, abs=0.01)
    assert inked("A claim")[0].max() < 450 and inked("A claim^[A book.]")[0].max() > 640


def test_problems_are_listed_for_the_lecturer_and_never_for_the_class(app, tmp_path, capsys):
    (talk := tmp_path / "talk.md").write_text("## A\n$\\nope$\n\n![](gone.png)")
    app.window.opener.open(talk)
    app.settle()
    problems = app.window.scenes.problems
    listed = problems.text.toPlainText()
    assert problems.isVisible() and capsys.readouterr().err == listed + "\n"
    assert [line[:16] for line in listed.split("\n")] == ["talk.md, line 2:", "talk.md, line 4:"]
    for key in ("F5", "Escape"):  # after which the class may still see the screen
        app.key(key)
        assert not problems.isVisible()
    app.press("Show private notes")
    assert problems.isVisible()
    talk.write_text("## A\nMended.")
    app.wait(lambda: not problems.isVisible())


def test_a_comment_in_the_editor_is_for_the_presenter_alone(app):
    app.press("Scenes")
    app.press("Add slide")
    editor = app.window.scenes.editor
    app.key("End", modifier=CONTROL)
    editor.text.insertPlainText("<!-- SECRET -->")
    app.settle()
    assert not app.view.still.still.contents.body
    app.key("Escape")
    app.window.presentation.enter(rehearsing=True)
    app.settle()
    assert app.window.presentation.podium.notes.text == "SECRET"
    app.window.presentation.leave()
    for key in ("F5", "Escape"):
        app.key(key)
    assert not editor.isVisible()
    app.press("Show private notes")
    assert editor.isVisible()
