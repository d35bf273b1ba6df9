import json
from dataclasses import replace
from zipfile import ZipFile

import pytest

from lectern.engine.errors import LecternError
from lectern.engine.lecture.file import read_lecture, write_lecture
from lectern.engine.lecture.ink import Stroke
from lectern.engine.lecture.pdf import PdfPage, pdf_scenes, read_pdf
from lectern.engine.lecture.pdf.relayout import Relayout, old_and_new
from lectern.engine.lecture.pdf.scenes import WhereAreTheNotes
from lectern.engine.lecture.questions import Answers, Undecided, answering
from lectern.engine.lecture.scene import Scene
from lectern.main import main
from tests.engine.lecture.pdfs import (
    BEAMER,
    BEAMER_WIDE,
    annotate,
    beamer_frame,
    beamer_note,
    portrait,
    slide,
    two_high,
    write_beamer,
    write_pdf,
    writer_of,
)

FRAMES = (
    (1, "A", "Zanzibar first"),
    (2, "B", ""),
    (3, "Steps|one", ""),
    (3, "Steps|one|two", "Zanzibar after an overlay"),
    (4, "E", "Zanzibar last"),
)
NAMES = ["Mixtures", "Expectation", "Steps", "Steps", "Summary"]
NOTES = [note for _, _, note in FRAMES]


def shown(scenes):
    return " ".join(w for s in scenes if not s.hidden for w, _ in s.content.phrases())


@pytest.mark.parametrize("size", [BEAMER, BEAMER_WIDE])
@pytest.mark.parametrize("template", ["default", "compressed", "plain"])
@pytest.mark.parametrize("layout", ["left", "right", "top", "bottom", "pages"])
def test_each_of_beamers_layouts_is_recognised(tmp_path, layout, template, size):
    scenes = pdf_scenes(write_beamer(tmp_path / "a.pdf", layout, template, FRAMES, size))
    assert [scene.name for scene in scenes] == NAMES
    assert [scene.notes for scene in scenes] == NOTES
    assert "Zanzibar" not in shown(scenes)
    down, across, _ = scenes[0].content.pixels((800, 800)).shape
    assert across / down == pytest.approx(size[0] / size[1], rel=0.01)


@pytest.mark.parametrize(("layout", "size"), [("top", (700, 300)), ("left", (300, 300))])
def test_notes_beside_slides_of_an_odd_shape_are_recognised(tmp_path, layout, size):
    scenes = pdf_scenes(write_beamer(tmp_path / "a.pdf", layout, "default", FRAMES, size))
    assert [scene.notes for scene in scenes] == NOTES


def test_pages_of_notes_are_found_behind_a_portrait_cover(tmp_path):
    pages = beamer_frame("A"), beamer_note("Zanzibar", "A", "default")
    scenes = pdf_scenes(
        write_pdf(tmp_path / "a.pdf", portrait("Cover"), *((BEAMER, each) for each in pages))
    )
    assert [(each.name, each.notes) for each in scenes] == [("Cover", ""), ("Mixtures", "Zanzibar")]


def test_a_frame_counter_that_is_set_back_is_no_sign_of_notes(tmp_path):
    frames = [(number, words, "") for number, words in zip((1, 2, 3, 4, 2), "ABCDE", strict=True)]
    assert len(pdf_scenes(write_beamer(tmp_path / "a.pdf", "pages", "plain", frames))) == 5


def test_notes_in_a_template_of_ones_own_are_asked_about(tmp_path):
    path = write_beamer(tmp_path / "a.pdf", "pages", "own", FRAMES)
    with pytest.raises(Undecided, match=r"notes=pages\|none"):
        pdf_scenes(path)
    assert [scene.notes for scene in pdf_scenes(path, "pages")] == NOTES


def test_a_frame_that_starts_as_a_note_does_is_still_a_frame(tmp_path):
    bare = beamer_note("A frame with no title", "", "plain")
    writer = writer_of(*((BEAMER, each) for each in (beamer_frame("A"), bare, beamer_frame("B"))))
    writer.write(tmp_path / "unlabelled.pdf")
    writer.set_page_label(0, 2, style="/D")
    writer.write(tmp_path / "labelled.pdf")
    assert len(pdf_scenes(tmp_path / "labelled.pdf")) == 3
    with pytest.raises(Undecided):
        pdf_scenes(tmp_path / "unlabelled.pdf")


def test_nor_is_its_first_overlay_a_note(tmp_path):
    bare = beamer_note("A frame with no title", "", "plain")
    writer = writer_of(*((BEAMER, each) for each in (beamer_frame("A"), bare, bare)))
    for index, label in enumerate("122"):
        writer.set_page_label(index, index, prefix=label)
    writer.write(tmp_path / "a.pdf")
    assert len(pdf_scenes(tmp_path / "a.pdf")) == 3


def test_ordinary_documents_open_with_no_question(tmp_path):
    slides = "0 G 100 450 400 300 re S 100 80 400 300 re S "
    book = (432, 648), "BT /F 12 Tf 50 320 Td (A line through the middle) Tj ET"
    for pages in (
        ["A", "B"],
        [portrait("Lecture notes"), portrait("More"), slide("A wide table")],
        [portrait("Two slides a page", extra=slides)] * 2,
        [book] * 2,
    ):
        scenes = pdf_scenes(write_pdf(tmp_path / "a.pdf", *pages))
        assert [(s.content.part, s.notes) for s in scenes] == [("whole", "")] * len(pages)


FRAMED = "0 G 100 480 400 300 re S BT /F 20 Tf 120 700 Td (Slope) Tj ET "
DOUBTFUL = {
    "top": [two_high("Zanzibar", "Slope")] * 2,
    "bottom": [portrait("Zanzibar", extra=FRAMED)] * 2,  # as PowerPoint prints notes pages
    "pages": ["Slope", "Slope", *[portrait("Slope", "Zanzibar")] * 2],  # as LibreOffice does
    "left": [((800, 300), "BT /F 9 Tf 9 200 Td (Zanzibar) Tj /F 20 Tf 450 60 Td (Slope) Tj ET")]
    * 2,
}


@pytest.mark.parametrize("layout", DOUBTFUL)
def test_in_doubt_the_command_line_refuses_until_it_is_told(tmp_path, capsys, layout):
    path = write_pdf(tmp_path / "a.pdf", *DOUBTFUL[layout])
    (tmp_path / "a.md").write_text("![](a.pdf)")
    for lecture in (str(path), str(tmp_path / "a.md")):
        out = tmp_path / "out.lectern"
        for command in (["run", lecture], ["export", lecture, "--out", str(out)]):
            assert main(command) == 2
            assert "--set notes=" in capsys.readouterr().err
            assert not out.exists()
        assert main(["run", lecture, "--set", f"notes={layout}"]) == 0
        scenes = json.loads(capsys.readouterr().out)["scenes"]
        assert [scene["notes"] for scene in scenes] == ["Zanzibar"] * 2
        assert main([*command, "--set", f"notes={layout}"]) == 0
        assert [scene.name for scene in read_lecture(out).scenes] == ["Slope"] * 2
        out.unlink()
    assert shown(pdf_scenes(path, layout)) == "Slope Slope"
    assert "Zanzibar" in shown(pdf_scenes(path, "none"))
    assert main(["run", str(path), "--set", "notes=middle"]) == 2
    assert "left, right, top, bottom, pages or none" in capsys.readouterr().err


def test_a_page_that_was_given_to_students_reopens_whole_from_markdown(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", slide("A", "really so wide"), *DOUBTFUL["top"])
    assert main(["export", str(path), "--set", "notes=none", "--out", str(tmp_path / "b.md")]) == 0
    assert [s.content.part for s in read_lecture(tmp_path / "b.md").scenes] == ["whole"] * 3


def test_told_so_it_takes_every_second_page_for_notes(tmp_path):
    scenes = pdf_scenes(write_pdf(tmp_path / "a.pdf", "A", "one", "B", "two", "C"), "pages")
    assert [(s.content.number, s.notes) for s in scenes] == [(1, "one"), (3, "two"), (5, "")]


def test_a_pdf_of_notes_alone_is_not_shown_unasked(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", (BEAMER, beamer_note("Zanzibar", "A", "default")))
    with pytest.raises(Undecided):
        pdf_scenes(path)


def test_sticky_notes_are_notes_and_are_not_drawn(tmp_path):
    writer = writer_of("A", "A")
    annotate(writer, 0, "Text", Contents="Ask first.\rThen wait.", look="1 0 0 rg 0 0 99 99 re f")
    annotate(writer, 0, "Text", Contents="Größe")
    writer.write(tmp_path / "a.pdf")
    noted, bare = pdf_scenes(tmp_path / "a.pdf")
    assert noted.notes == "Ask first.\nThen wait.\n\nGröße"
    assert (noted.content.pixels((640, 360)) == bare.content.pixels((640, 360))).all()


def test_markdown_names_pages_as_a_viewer_numbers_them(tmp_path):
    write_beamer(tmp_path / "a.pdf", "pages", "default", FRAMES)
    (path := tmp_path / "a.md").write_text("![](a.pdf#page=1-3)")
    assert [(s.name, s.notes) for s in read_lecture(path).scenes] == [
        *zip(NAMES, NOTES[:2], strict=False)
    ]
    path.write_text("![](a.pdf#page=2)")
    with pytest.raises(LecternError, match="holds private notes"):
        read_lecture(path)


def test_a_long_pdf_named_very_often_is_refused(tmp_path):
    write_pdf(tmp_path / "a.pdf", *[((64, 36), "")] * 2000)
    (tmp_path / "a.md").write_text("## Again\n\n![](a.pdf)\n\n" * 3000)
    with pytest.raises(LecternError, match="10,000 scenes"):
        read_lecture(tmp_path / "a.md")


def test_an_answer_holds_for_a_corrected_pdf_but_not_for_new_notes(tmp_path):
    def corrected(layout, before, after):
        scenes = pdf_scenes(write_pdf(tmp_path / "old.pdf", *before), layout)
        new = read_pdf(write_pdf(tmp_path / "new.pdf", *after))
        return old_and_new(scenes[0].content.document, new, scenes)[1]

    assert shown(corrected("top", DOUBTFUL["top"], [two_high("Zanzibar", "New")])) == "New"
    assert corrected("none", [slide("A", "wide")], [slide("B", "wide")])[0].content.part == "whole"
    with pytest.raises(Undecided):
        corrected("none", ["A", "B", portrait("A paper")], DOUBTFUL["pages"])


def test_a_wrong_answer_can_be_changed_and_typed_notes_stay(tmp_path):
    def changed(scenes, layout):
        question = WhereAreTheNotes(scenes[0].content.document)
        return Relayout.of(scenes, question, layout).applied(scenes)

    first, *rest = pdf_scenes(write_beamer(tmp_path / "a.pdf", "pages", "default", FRAMES))
    scenes = changed((replace(first, notes=f"{first.notes}\nmine"), *rest), "none")
    assert [scene.content.number for scene in scenes] == list(range(1, 9))
    assert [scene.notes for scene in scenes] == ["mine"] + [""] * 7
    scenes = changed(scenes, "pages")
    assert [scene.name for scene in scenes if not scene.hidden] == NAMES
    assert scenes[0].notes == "Zanzibar first\n\nmine"
    assert "Zanzibar" not in shown(scenes)


def saved_in_format_2(path, *scenes):
    write_lecture(scenes, new := path.with_name("new.lectern"))
    with ZipFile(new) as source, ZipFile(path, "w") as target:
        index = json.loads(source.read("lecture.json")) | {"version": 2}
        for scene in index["scenes"]:
            del scene["layout"], scene["frame"], scene["hidden"]
        target.writestr("lecture.json", json.dumps(index))
        for name in set(source.namelist()) - {"lecture.json"}:
            target.writestr(name, source.read(name))
    return path


@pytest.mark.parametrize(
    ("layout", "part", "pages"),
    [("pages", "whole", 8), ("bottom", "whole", 5), ("left", "left", 5)],
)
def test_notes_that_format_2_projected_become_private(tmp_path, layout, part, pages):
    document = read_pdf(write_beamer(tmp_path / "a.pdf", layout, "default", FRAMES))
    ink = (Stroke(0, "pen", "#000000", (1600, 900), (5, 5, 9, 9)),)
    old = (
        Scene(PdfPage(document, n, part, "Zanzibar"), notes="typed", ink=ink)
        for n in range(1, pages + 1)
    )
    scenes = read_lecture(saved_in_format_2(tmp_path / "old.lectern", *old)).scenes
    assert [(len(s.ink), s.notes.endswith("typed")) for s in scenes] == [(1, True)] * pages
    public = [scene for scene in scenes if not scene.hidden]
    assert [scene.name for scene in public] == NAMES
    assert [scene.notes.removesuffix("typed").strip() for scene in public] == NOTES
    assert "Zanzibar" not in shown(scenes)


def test_format_2_keeps_the_lecturers_choice_and_asks_once_in_doubt(tmp_path):
    wide = PdfPage(read_pdf(write_pdf(tmp_path / "a.pdf", slide("A", "beside"))), 1)
    tall = PdfPage(read_pdf(write_pdf(tmp_path / "b.pdf", *DOUBTFUL["top"])), 1)
    copy = replace(tall.pictured(), heading="Saved")
    path = saved_in_format_2(tmp_path / "old.lectern", *map(Scene, (wide, tall, copy)))
    with pytest.raises(Undecided) as asked:
        read_lecture(path)
    with answering(Answers({asked.value.key: "top"})):
        write_lecture(read_lecture(path).scenes, path)
    assert [(s.content.part, s.name) for s in read_lecture(path).scenes] == [
        ("whole", "Mixtures"),
        ("bottom", "Slope"),
        ("whole", "Saved"),
    ]
