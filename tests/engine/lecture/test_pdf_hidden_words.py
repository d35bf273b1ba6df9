import numpy as np
import pytest
from pypdf.generic import ArrayObject, FloatObject, NumberObject, RectangleObject

from lectern.engine.files.pdf.boxes import Box
from lectern.engine.lecture.pdf import opened, pdf_scenes
from tests.engine.lecture.pdfs import WIDE, annotate, names, write_pdf, writer_of


def text(words, x=30, y=320, size=24, state=""):
    return f"q {state} BT /F {size} Tf {x} {y} Td ({words}) Tj ET Q "


def seen(scene):
    return " ".join(words for words, _ in scene.content.phrases())


SECRET, QUESTION = text("Zanzibar"), text("What is it?", y=280, size=15)
HIDDEN = {
    "white": text("Zanzibar", state="1 g"),
    "nearly white": text("Zanzibar", state="0.97 g"),
    "as dark as its ground": "0 300 640 60 re f " + SECRET,
    "covered": SECRET + "20 310 200 40 re f ",
    "covered but for its edges": text("4242") + "20 323 200 11 re f ",
    "half covered": SECRET + "70 310 200 40 re f ",
    "covered by an image": SECRET + "q 200 0 0 40 20 310 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q ",
    "clipped": text("Zanzibar", state="0 0 9 9 re W n"),
    "not painted": text("Zanzibar", state="3 Tr"),
    "off the page": text("Zanzibar", y=400),
    "microscopic": text("Zanzibar", size=0.4),
    "white, under other words": text("Zanzibar", y=280, size=15, state="1 g"),
    "covered, under other words": text("Zanzibar", y=280, size=15) + "q 1 g 0 270 640 30 re f Q ",
    "transparent": text("Zanzibar", state="/Clear gs"),
    "in a layer that is off": f"/OC /Answers BDC {SECRET} EMC ",
    "said to be what is drawn": f"/Span <</ActualText (Zanzibar)>> BDC {text('####')} EMC ",
    "covered twice": SECRET + SECRET + "20 310 200 40 re f ",
}


@pytest.mark.parametrize("how", HIDDEN)
def test_a_word_that_cannot_be_seen_is_neither_text_nor_title(tmp_path, how):
    writer = writer_of((WIDE, HIDDEN[how] + QUESTION))
    layers = ArrayObject([writer._add_object(names(Type="/OCG"))])
    writer.root_object.update(names(OCProperties=names(OCGs=layers, D=names(OFF=layers))))
    states = names(Clear=names(ca=FloatObject(0)))
    writer.pages[0]["/Resources"].update(
        names(ExtGState=states, Properties=names(Answers=layers[0]))
    )
    writer.write(tmp_path / "a.pdf")
    (scene,) = pdf_scenes(tmp_path / "a.pdf")
    assert seen(scene) == scene.name == "What is it?"


VISIBLE = {
    "white on black": "0 300 640 60 re f " + text("Plain words", state="1 g"),
    "dimmed, as an overlay": text("Plain words", state="0.85 g"),
    "small": text("Plain words", size=4),
    "struck out": text("Plain words") + "20 326 200 2 re f ",
    "outlined": text("Plain words", state="1 Tr"),
    "drawn again over itself": text("Plain words", state="1 g") + text("Plain words"),
    "sideways": text("Plain words", 30, -100, state="0 1 -1 0 0 0 cm"),
}


@pytest.mark.parametrize("how", VISIBLE)
def test_a_word_that_can_be_seen_is_kept(tmp_path, how):
    (scene,) = pdf_scenes(write_pdf(tmp_path / "a.pdf", (WIDE, VISIBLE[how])))
    assert seen(scene) == "Plain words"


def test_a_box_over_an_answer_is_drawn_and_hides_only_that(tmp_path):
    writer = writer_of(*[(WIDE, text("The answer is 42 today"))] * 3)
    box = 182, 312, 214, 345
    annotate(writer, 0, "Square", box, look="0 g 0 0 640 360 re f")
    annotate(writer, 1, "Square", box, IC=(0, 0, 0))
    annotate(writer, 2, "Redact", box)
    writer.write(tmp_path / "a.pdf")
    for scene in pdf_scenes(tmp_path / "a.pdf"):
        assert seen(scene) == "The answer is today"
        assert not scene.content.pixels(WIDE)[20:44, 186:210, :3].any()


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("Ink", {"InkList": [(20, 70, 200, 70)]}),
        ("Line", {"L": (20, 70, 200, 70)}),
        ("PolyLine", {"Vertices": (20, 20, 20, 70, 200, 70)}),
        ("Polygon", {"Vertices": (20, 20, 110, 120, 200, 20), "IC": (1, 0, 0)}),
        ("FreeText", {"look": "1 0 0 rg 0 0 640 360 re f"}),
    ],
)
def test_ink_and_shapes_are_drawn(tmp_path, kind, keys):
    writer = writer_of((WIDE, ""))
    annotate(writer, 0, kind, C=(1, 0, 0), Border=(0, 0, 4), **keys)
    writer.write(tmp_path / "a.pdf")
    pixels = pdf_scenes(tmp_path / "a.pdf")[0].content.pixels(WIDE)
    assert np.array_equal(pixels[360 - 70, 110, :3], (0, 0, 255))
    assert (pixels[:200] == 255).all()


def test_a_line_that_is_hidden_or_covered_is_not_drawn(tmp_path):
    writer = writer_of((WIDE, ""))
    annotate(writer, 0, "Line", C=(1, 0, 0), L=(20, 90, 200, 90))
    annotate(writer, 0, "Line", C=(1, 0, 0), L=(20, 70, 200, 70))
    writer.pages[0].annotations[0].get_object().update(names(F=NumberObject(2)))
    annotate(writer, 0, "Square", (0, 60, 300, 80), look="1 g 0 0 640 360 re f")
    writer.write(tmp_path / "a.pdf")
    assert (pdf_scenes(tmp_path / "a.pdf")[0].content.pixels(WIDE) == 255).all()


@pytest.mark.parametrize("angle", [0, 90, 180, 270])
def test_words_lie_where_their_ink_is_on_a_turned_and_cropped_page(tmp_path, angle):
    writer = writer_of((WIDE, text("HELLO", 120, 250) + text("Zanzibar", 0, 10)))
    writer.pages[0].rotate(angle).cropbox = RectangleObject((100, 50, 500, 350))
    writer.write(tmp_path / "a.pdf")
    page = pdf_scenes(tmp_path / "a.pdf")[0].content
    ((words, box),), dark = page.phrases(), page.pixels((800, 800))[..., 0] < 128
    y, x = np.array(dark.nonzero()) / np.array(dark.shape)[:, None]
    assert words == "HELLO" and box == pytest.approx((x.min(), y.min(), x.max(), y.max()), abs=0.01)
    with opened(page.document) as pdf, pdf.sheet(1) as sheet:
        assert sheet.lines(box) == ["HELLO"]
        assert sheet.lines(Box(box.right + 0.01, 0, 1, 1)) == []


def test_nearly_white_words_are_not_in_the_students_picture(tmp_path):
    page = pdf_scenes(write_pdf(tmp_path / "a.pdf", (WIDE, HIDDEN["nearly white"])))[0].content
    assert page.pixels(WIDE).min() < 255 == page.pictured().pixels(WIDE).min()
