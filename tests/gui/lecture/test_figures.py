"""SVG and PDF figures on a slide: on screen, in exports and in saved lectures."""

import base64
import io
import threading
from functools import partial
from zipfile import ZipFile

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader

from lectern.engine.errors import LecternError
from lectern.engine.lecture.file import read_lecture, write_lecture
from lectern.engine.lecture.pdf import PdfPage
from lectern.engine.lecture.pictures import page_of, read_picture
from lectern.engine.lecture.slide import TextSlide
from lectern.main import main
from tests.engine.lecture.pdfs import slide, write_beamer, write_pdf, writer_of
from tests.gui.lecture.steps import SECRET

GREEN, RED = (0, 255, 0), (255, 0, 0)
# Each is 40 by 20: a green triangle, whose long side shows any blur, and what cannot be seen.
TRIANGLE = '<path d="M0 0H40L0 20Z" fill="#0f0"/>'
UNSEEN = f"""<title>{SECRET}</title><metadata>{SECRET}</metadata><!-- {SECRET} -->
<g display="none"><rect width="40" height="20" fill="red"/></g>
<text x="1" y="4" font-size="3">{SECRET}</text><script>alert("{SECRET}")</script>"""


def svg(inner):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<svg {spaces} viewBox="0 0 40 20">{inner}</svg>'


@pytest.fixture(params=["svg", "pdf"])
def figure(request, tmp_path):
    path = tmp_path / f"plot.{request.param}"
    if request.param == "svg":
        path.write_text(svg(UNSEEN + TRIANGLE))
    else:
        covered = f"BT /F 3 Tf 1 16 Td ({SECRET}) Tj ET 0 1 0 rg 0 20 m 40 20 l 0 0 l f"
        writer = writer_of(((40, 20), covered), SECRET)
        writer.add_metadata({"/Author": SECRET})
        writer.write(path)
    return path


def lecture(folder, text):
    (folder / "talk.md").write_text(text)
    return folder / "talk.md"


def exported(path, size="1920x1080", *options):
    out = path.with_name("out.png")
    assert main(["export", str(path), "--out", str(out), "--size", size, *options]) == 0
    return np.asarray(Image.open(out).convert("RGB"))


def where(pixels, colour):
    return (np.abs(np.asarray(pixels, int)[..., :3] - colour) < 4).all(axis=2)


def width(pixels):
    return where(pixels, GREEN).any(axis=0).sum()


def blur(pixels):
    """How many pixels of each column lie between green and white. A sharp edge has under two."""
    red, green, blue = np.moveaxis(np.asarray(pixels, int)[..., :3], 2, 0)
    return ((green > 250) & (red == blue) & (red > 20) & (red < 235)).sum() / width(pixels)


def test_a_figure_takes_its_width_and_is_sharp_at_any_size(prepared, figure):
    path = lecture(figure.parent, f"## My title\n\n![]({figure.name}){{width=60%}}")
    (scene,) = read_lecture(path).scenes
    assert (scene.name, type(scene.content)) == ("My title", TextSlide)
    small, large = exported(path, "1280x720"), exported(path, "3840x2160")
    assert width(large) == pytest.approx(3 * width(small), rel=0.02)
    assert blur(small) < 2 and blur(large) < 2
    lecture(figure.parent, f"## My title\n\n![]({figure.name}){{width=30%}}")
    assert width(exported(path, "3840x2160")) == pytest.approx(width(large) / 2, rel=0.02)


def test_the_window_draws_it_for_its_own_pixels_and_never_waits(app, figure, monkeypatch):
    def is_sharp(least):
        """At first another size stands in. Two edges cross most columns."""
        return width(shown := app.pixels()) > least and blur(shown) < 2.6

    threads, pixels = set(), PdfPage.pixels
    monkeypatch.setattr(
        PdfPage, "pixels", lambda *a: threads.add(threading.current_thread()) or pixels(*a)
    )
    twice = "\n\n".join(f"![]({figure.name}){{width={share}%}}" for share in (20, 30))
    app.window.opener.open(lecture(figure.parent, f"## A\n\n{twice}"))
    app.settle()
    app.window.banner.hide()
    for size in ((1280, 800), (2600, 1500)):
        app.window.resize(*size)
        app.settle()
        app.wait(partial(is_sharp, size[0] / 10), seconds=20)
    assert threading.main_thread() not in threads


def test_what_leaves_holds_only_what_the_figure_shows(prepared, figure, tmp_path):
    path = lecture(tmp_path, f"## A\n\n![A caption]({figure.name})")
    for suffix in ("lectern", "pdf", "svg", "html"):
        assert main(["export", str(path), "--out", str(out := tmp_path / f"out.{suffix}")]) == 0
        assert SECRET.encode() not in out.read_bytes()
    with ZipFile(tmp_path / "out.lectern") as archive:
        assert SECRET.encode() not in archive.read("lecture.json")
        (kept,) = (archive.read(name) for name in archive.namelist() if name != "lecture.json")
    (page,) = PdfReader(io.BytesIO(kept)).pages
    assert (page.extract_text(), len(page.images)) == ("", 1)
    assert width(copy := exported(tmp_path / "out.lectern")) == pytest.approx(
        width(exported(path)), abs=3
    )
    assert not where(copy, RED).any()
    with pypdfium2.PdfDocument(tmp_path / "out.pdf") as handout:
        assert SECRET not in handout[0].get_textpage().get_text_bounded()
        assert blur(handout[0].render(4).to_pil().convert("RGB")) < 3


def test_a_figure_beside_a_demo_shows_and_leaves_only_as_a_picture(app, figure, tmp_path):
    path = lecture(
        tmp_path, f'## A\n\n- Words\n\n![]({figure.name})\n\n```lectern\nlab = "em"\n```'
    )
    app.window.opener.open(path)
    app.wait(lambda: width(app.pixels()) > 100, seconds=20)
    for copy in (tmp_path / "out.lectern", tmp_path / "out.md"):
        assert main(["export", str(path), "--out", str(copy)]) == 0
        (kept,) = read_lecture(copy).scenes[0].still.pictures
        (page,) = PdfReader(io.BytesIO(kept.content)).pages
        assert (page.extract_text(), len(page.images)) == ("", 1)


def test_a_saved_lecture_keeps_the_figure_sharp(prepared, figure, tmp_path):
    path = lecture(tmp_path, f"## A\n\n- Words\n\n![]({figure.name})")
    write_lecture(read_lecture(path).scenes, tmp_path / "talk.lectern")
    before = exported(path)
    figure.unlink()
    assert np.array_equal(exported(tmp_path / "talk.lectern"), before)


def test_the_editor_takes_a_figure(app, answers, figure):
    app.menu("Lecture", "Add a slide of text")
    answers.files.append(figure)
    app.press("Image…")
    app.wait(lambda: width(app.pixels()) > 300)
    assert f"![]({figure.name})" in app.window.lecture.scenes[0].content.text


def test_an_svg_with_a_filter_is_sharp_and_what_it_blurs_stays_blurred(prepared, tmp_path):
    blurred = '<filter id="f"><feGaussianBlur stdDeviation="2"/></filter>'
    blurred += '<rect x="34" y="14" width="2" height="2" fill="red" style="filter: url(#f)"/>'
    (tmp_path / "a.svg").write_text(svg(TRIANGLE + blurred))
    pixels = exported(lecture(tmp_path, "## A\n\n![](a.svg)"))
    assert blur(pixels) < 2.5 and not where(pixels, RED).any()


def test_a_shape_that_casts_a_shadow_stays_sharp(prepared, tmp_path):
    shadow = '<filter id="f"><feDropShadow dx="0" dy="0"/></filter>'
    (tmp_path / "a.svg").write_text(svg(f'{shadow}<g filter="url(#f)">{TRIANGLE}</g>'))
    pixels = exported(lecture(tmp_path, "## A\n\n![](a.svg)"))
    assert width(pixels) > 500 and blur(pixels) < 2


def test_a_diagram_is_not_shown_without_its_labels(tmp_path):
    (tmp_path / "a.svg").write_text(svg("<foreignObject><div>A label</div></foreignObject>"))
    with pytest.raises(LecternError, match="words as HTML"):
        read_picture(tmp_path / "a.svg")


def test_an_svg_that_takes_too_long_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr("lectern.engine.files.svg.MOST_SECONDS", 0)
    (tmp_path / "a.svg").write_text(svg('<rect width="9" height="9" filter="blur(2)"/>'))
    (problem,) = read_lecture(lecture(tmp_path, "## A\n\n![](a.svg)")).manuscript.problems
    assert "seconds to draw" in problem


@pytest.mark.parametrize(
    "words",
    [
        "<text y='9'>Axis</text>",
        "<text y='9' font-family='Nobody Has It'>Axis</text>",
        """<text y='9' style='font-family: "Nobody Has It"; fill: black'>Axis</text>""",
        """<text y='9' style="font: 700 9px 'Nobody Has It'">Axis</text>""",
        "<style>text { font-family: Nobody !important }</style><text y='9'>Axis</text>",
    ],
)
def test_words_in_a_font_that_is_not_installed_still_show(tmp_path, words):
    (tmp_path / "a.svg").write_text(svg(words))
    assert [text for text, _ in page_of(read_picture(tmp_path / "a.svg")).phrases()] == ["Axis"]


def test_an_svg_reads_no_other_file(prepared, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (4, 4), RED).save(red := tmp_path / "red.png")
    (tmp_path / "#red.png").write_bytes(red.read_bytes())
    (tmp_path / "red.svg").write_text(svg('<rect id="r" width="40" height="20" fill="red"/>'))

    def image(address, key="href"):
        return f'<image {key}="{address}" width="40" height="20"/>'

    def embedded(kind, content):
        return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"

    inner = svg(image(red)).encode()
    addresses = red, red.as_uri(), "red.png", "#red.png", "red.svg"
    ways = [image(each, key) for each in addresses for key in ("href", "xlink:href")]
    ways += image(embedded("svg+xml", inner)), image(embedded("png", inner))
    ways += '<use href="red.svg#r"/>', f'<filter id="f"><feImage href="{red}"/></filter>'
    ways += ['<rect width="40" height="20" filter="url(#f)"/>', TRIANGLE]
    (tmp_path / "a.svg").write_text(svg("".join(ways)))
    pixels = exported(path := lecture(tmp_path, "## A\n\n![](a.svg)"))
    assert width(pixels) and not where(pixels, RED).any()
    (tmp_path / "a.svg").write_text(svg(image(embedded("png", red.read_bytes()))))
    assert where(exported(path), RED).any()


@pytest.mark.parametrize(
    "content",
    [
        "",
        "<svg",
        "<html/>",
        '<!DOCTYPE svg [<!ENTITY e SYSTEM "talk.md">]>' + svg("<text>&e;</text>"),
        svg("<g>" * 5000 + "</g>" * 5000),
    ],
    ids=["empty", "cut", "html", "entity", "deep"],
)
def test_a_bad_svg_leaves_a_gap_and_a_problem(tmp_path, content):
    (tmp_path / "a.svg").write_text(content)
    opened = read_lecture(lecture(tmp_path, "## A\n\n![](a.svg)"))
    assert opened.scenes[0].content.pictures == ()
    assert "line 3: a.svg is damaged or is not an SVG" in opened.manuscript.problems[0]


def test_a_pdf_alone_is_pages_unless_it_has_a_caption_or_a_size(tmp_path):
    write_pdf(tmp_path / "a.pdf", "A", "B")
    kinds = {
        "![](a.pdf)": [PdfPage] * 2,
        "![Words](a.pdf#page=1-2)": [PdfPage] * 2,
        "![Words](a.pdf)": [TextSlide],
        "![](a.pdf#page=2){width=50%}": [TextSlide],
        r"\includegraphics[width=0.5\textwidth]{a}": [TextSlide],
    }
    for text, expected in kinds.items():
        opened = read_lecture(lecture(tmp_path, f"## Title\n\n{text}"))
        assert [type(scene.content) for scene in opened.scenes] == expected
        assert (opened.scenes[0].name, opened.manuscript.problems) == ("Title", ())


def test_a_figure_shows_a_wide_plot_whole_but_no_decks_notes(prepared, tmp_path):
    write_pdf(tmp_path / "wide.pdf", slide("A", "the plot's red right half"))
    assert where(exported(lecture(tmp_path, "## A\n\n![Plot](wide.pdf)")), RED).any()
    write_beamer(tmp_path / "deck.pdf", "left", "default", [(1, "A", SECRET)])
    path = lecture(tmp_path, "## A\n\n![Slide](deck.pdf)")
    assert main(["export", str(path), "--out", str(tmp_path / "out.pdf")]) == 0
    words = PdfReader(tmp_path / "out.pdf").pages[0].extract_text()
    assert "Mixtures" in words and SECRET not in words
