import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from lectern.engine.assets import ASSETS
from lectern.engine.errors import LecternError
from lectern.engine.files.pdf import sheet
from lectern.engine.lecture.file import for_students, read_lecture, write_lecture
from lectern.engine.lecture.ink import Stroke
from lectern.engine.lecture.pdf import pdf_scenes
from lectern.engine.lecture.pdf.page import FOR_STUDENTS, MOST_BYTES
from tests.engine.lecture.pdfs import slide, with_overlays, write_pdf, writer_of

SECRET = "Zanzibar"


def has_red(page):
    return bool((page.pixels((640, 360))[..., :3] == (0, 0, 255)).all(axis=2).any())


def test_each_page_is_a_scene_and_the_pdf_is_stored_once(tmp_path):
    path = write_pdf(tmp_path / "talk.pdf", "A", slide("B", SECRET), "")
    opened = read_lecture(path)
    assert opened.version is None
    write_lecture(opened.scenes, tmp_path / "talk.lectern")
    assert (tmp_path / "talk.lectern").read_bytes().count(path.read_bytes()) == 1
    scenes = read_lecture(tmp_path / "talk.lectern").scenes
    assert [scene.name for scene in scenes] == ["Mixtures", "Expectation", "Page 3"]
    assert [scene.notes for scene in scenes] == ["", SECRET, ""]
    assert not has_red(scenes[1].content)
    assert scenes[1].content.pixels((1920, 1200)).shape == (1080, 1920, 4)


def test_notes_with_no_heading_are_read_from_their_top(tmp_path):
    notes = f"BT /F 15 Tf 660 340 Td ({SECRET}) Tj 0 -200 Td (Mixtures) Tj ET"
    path = write_pdf(tmp_path / "plain.pdf", ((1280, 360), slide("A", extra=notes)[1]))
    assert pdf_scenes(path)[0].notes == f"{SECRET}\nMixtures"


def test_a_page_is_named_by_its_title_and_not_by_the_navigation_above(tmp_path):
    size, drawn = slide("A")
    path = write_pdf(tmp_path / "a.pdf", (size, f"BT /F 6 Tf 300 352 Td (Basics) Tj ET {drawn}"))
    assert pdf_scenes(path)[0].name == "Mixtures"


def test_a_rotated_page_is_split_as_it_is_seen(tmp_path):
    writer = writer_of(slide("A", SECRET), "B")
    writer.pages[0].rotate(90).transfer_rotation_to_content()
    writer.pages[0].rotate(270)
    writer.pages[1].rotate(90)
    writer.write(tmp_path / "turned.pdf")
    wide, tall = pdf_scenes(tmp_path / "turned.pdf")
    assert (wide.name, wide.notes, has_red(wide.content)) == ("Mixtures", SECRET, False)
    assert tall.content.pixels((640, 640)).shape == (640, 360, 4)


def test_a_pictured_page_is_small_and_looks_the_same(tmp_path):
    photo = Image.open(ASSETS / "photos" / "coffee.png").convert("RGB")
    photo.save(tmp_path / "photo.pdf", quality=95)
    words = write_pdf(tmp_path / "words.pdf", "A")
    for path, most_bytes, most_error in (
        (words, 50_000, 0.2),
        (tmp_path / "photo.pdf", 450_000, 3),
    ):
        page = pdf_scenes(path)[0].content
        content, shown = page.pictured().document.content, page.pixels(FOR_STUDENTS)
        (picture,) = PdfReader(io.BytesIO(content), strict=True).pages[0].images
        assert len(content) < most_bytes
        for rgb in (
            picture.image.convert("RGB"),
            page.pictured().pixels(FOR_STUDENTS)[..., 2::-1],
        ):
            assert abs(np.array(rgb, int) - shown[..., 2::-1]).mean() < most_error


def test_bad_files_are_refused_with_the_reason(tmp_path, monkeypatch):
    good = write_pdf(tmp_path / "good.pdf", "A", "B", "C")
    locked = writer_of("A")
    locked.encrypt("password", algorithm="RC4-128")
    locked.write(tmp_path / "locked.pdf")
    write_pdf(tmp_path / "bare.pdf")
    (tmp_path / "cut.pdf").write_bytes(good.read_bytes()[:300])
    (tmp_path / "empty.pdf").touch()
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    monkeypatch.setattr("lectern.engine.lecture.pdf.scenes.MOST_PAGES", 2)
    reasons = {
        "locked": "is encrypted",
        "bare": "has no pages",
        "cut": "is damaged",
        "empty": "is empty",
        "huge": "larger than 200 MB",
        "good": "has 3 pages",
        "absent": "Cannot open",
    }
    for name, reason in reasons.items():
        with pytest.raises(LecternError, match=reason):
            read_lecture(tmp_path / f"{name}.pdf")


def test_a_page_that_takes_too_long_is_given_up(tmp_path, monkeypatch):
    (scene,) = pdf_scenes(write_pdf(tmp_path / "a.pdf", slide("A", extra="9 9 5 5 re f " * 500)))
    monkeypatch.setattr(sheet, "MOST_SECONDS", -1)
    with pytest.raises(LecternError, match="seconds to draw"):
        scene.content.pixels((64, 64))


def test_in_the_students_copy_ink_stays_through_a_frames_overlays(tmp_path):
    scenes = list(pdf_scenes(with_overlays(tmp_path / "a.pdf")))
    stroke = Stroke(0, "pen", "#D55E00", (1640, 922), (9, 9, 90, 90), stays=True)
    scenes[1] = replace(scenes[1], ink=(stroke,))
    assert [len(scene.ink) for scene in for_students(tuple(scenes))] == [0, 1, 1, 1, 0]


def test_the_students_copy_does_not_tell_the_name_of_the_pdf(tmp_path):
    scenes = pdf_scenes(with_overlays(tmp_path / f"{SECRET}.pdf"))
    write_lecture(for_students(scenes), tmp_path / "copy.lectern")
    copy = read_lecture(tmp_path / "copy.lectern").scenes
    assert SECRET in scenes[0].content.description
    assert SECRET not in repr([scene.content.document for scene in copy])
