import random
from dataclasses import replace

import pytest

from lectern.engine.lecture.correction import pdf_in, replacing_pdf
from lectern.engine.lecture.ink import Stroke
from lectern.engine.lecture.pdf import pdf_scenes, read_pdf
from lectern.engine.lecture.scene import Scene, Unreadable
from tests.engine.lecture.pdfs import TOPICS, slide, write_pdf

INK = (Stroke(0, "pen", "#000000", (1600, 900), (5, 5, 9, 9)),)
LETTERS = {words.split("|")[0]: letter for letter, words in TOPICS.items()}


def shown(scenes):
    return [scene.name for scene in scenes if not scene.hidden]


@pytest.fixture
def pages(tmp_path):
    return lambda *pages: pdf_scenes(write_pdf(tmp_path / "old.pdf", *pages))


@pytest.fixture
def correct(tmp_path):
    def correct(scenes, *pages):
        new = read_pdf(write_pdf(tmp_path / "new.pdf", *pages))
        merged = replacing_pdf(pdf_in(scenes, 0), new, scenes).merged(scenes)
        correct.notice = merged.notice
        return merged.scenes

    return correct


@pytest.mark.parametrize(
    ("lecture", "new", "expected"),
    [
        ("AB-CDE", "XABCDE", "XAB-CDE"),
        ("AB-CDE", "ABXCDE", "AB-XCDE"),
        ("AB-CDE", "ACDE", "A-CDE"),
        ("AB-CDE", "ACDBE", "ACDB-E"),
        ("-AB-CDE", "EDCBA", "-EDCB-A"),
        ("AB-DE", "ABCDEX", "AB-DEX"),  # C was deleted from the lecture
        ("ADB-CE", "ABCDEX", "ADB-CEX"),  # and here D was moved in it
    ],
)
def test_other_scenes_keep_their_places(pages, correct, lecture, new, expected):
    old = dict(zip("ABCDE", pages(*"ABCDE"), strict=True))
    scenes = tuple(
        replace(old[c], subtitle=c) if c in old else Scene(Unreadable("")) for c in lecture
    )
    result = [scene for scene in correct(scenes, *new) if not scene.hidden]
    assert "".join(LETTERS.get(scene.name, "-") for scene in result) == expected
    assert "".join(s.subtitle or "." for s in result) == expected.translate({45: ".", 88: "."})


def test_edited_pages_are_known_after_any_shuffle(pages, correct):
    scenes = tuple(replace(s, notes=s.name, ink=INK) for s in pages(*"ABCDE"))
    for seed in range(5):
        edited = [f"{TOPICS[c].rsplit(' ', 2)[0]} after correction" for c in "ABCDE"]
        random.Random(seed).shuffle(edited)
        result = correct(scenes, *edited)
        assert [(s.notes, s.ink) for s in result] == [(e.split("|")[0], INK) for e in edited]


def test_overlays_and_pages_without_words_are_told_apart(pages, correct):
    overlays = ["|".join(TOPICS["A"].split("|")[:n]) for n in (1, 2, 3)]
    pictures = [slide("", colour=c) for c in ((1, 0, 0), (0, 1, 0), (0, 0, 1))]
    scenes = tuple(replace(s, title=str(i)) for i, s in enumerate(pages(*overlays, *pictures)))
    result = correct(scenes, "X", *overlays, *pictures[::-1])
    assert [scene.title for scene in result] == ["", *"012543"]


def test_pages_that_differ_in_numbers_are_told_apart_and_their_own_numbers_are_not_used(
    pages, correct
):
    def numbered(*words):
        footer = "BT /F 9 Tf 560 8 Td ({} / {}) Tj ET"
        return [slide(w, extra=footer.format(n, len(words))) for n, w in enumerate(words, 1)]

    exercises = [f"Exercise {n}|compute {n} + {n}" for n in (1, 2, 3)]
    scenes = tuple(replace(s, notes=s.name) for s in pages(*numbered(*exercises)))
    result = correct(scenes, *numbered("X", *exercises))
    assert [s.notes for s in result] == ["", "Exercise 1", "Exercise 2", "Exercise 3"]
    assert not correct.notice


def test_a_page_rewritten_in_its_place_keeps_its_notes_and_is_reported(pages, correct):
    scenes = tuple(replace(s, notes=s.name) for s in pages(*"ABC"))
    assert [s.notes for s in correct(scenes, *"AXC")] == [s.notes for s in scenes]
    assert correct.notice.endswith("on the right slide: scene 2 “Jensen”.")


def test_a_new_page_in_the_place_of_a_deleted_one_comes_in(pages, correct):
    a, _, c = pages(*"ABC")
    assert shown(correct((a, c), *"AXC")) == ["Mixtures", "Jensen", "Maximisation"]


def test_a_deleted_page_stays_out_once_it_is_reworded(pages, correct):
    a, _, c = pages("A", "Solution|residual times input", "C")
    result = correct((a, c), "A", "Hint|use the chain rule", "Solution|y minus p, by x", "C")
    assert [scene.name for scene in result] == ["Mixtures", "Hint", "Maximisation"]
    assert correct.notice.endswith("because you deleted it: “Solution”.")


@pytest.mark.parametrize("hides", [False, True])
def test_pages_like_a_withheld_one_are_held_back(pages, correct, hides):
    a, answer, c = pages("A", "Answer|take residuals first|then multiply inputs", "C")
    lecture = (a, replace(answer, hidden=True), c) if hides else (a, c)
    result = correct(
        lecture, "A", "Answer|take residuals first", "Answer|then multiply inputs", "C"
    )
    assert (shown(result), len(result)) == (["Mixtures", "Maximisation"], 4)
    assert "hidden until you show it" in correct.notice


def test_nothing_of_a_removed_page_is_lost(pages, correct):
    a, b, c, d = pages(*"ABCD")
    scenes = replace(a, notes="first"), replace(b, ink=INK), c, replace(d, notes="last")
    result = correct(scenes, "C")
    assert [(s.notes, s.ink, s.hidden) for s in result] == [
        ("first", (), True), ("", INK, True), ("", (), False), ("last", (), True)
    ]  # fmt: skip
    assert "“Mixtures”, scene 2 “Expectation”, scene 4 “Convergence”" in correct.notice
    assert pdf_in(result, 0).name == "new.pdf"


def test_the_pdfs_notes_are_corrected_and_typed_ones_stay(pages, correct):
    a, b, c = pages(slide("A", "old"), slide("B", "old"), slide("C", "old"))
    scenes = replace(a, notes="old\nmine"), replace(b, notes="rewritten"), c
    result = correct(scenes, slide("A", "new"), slide("B", "new"), "C")
    assert [scene.notes for scene in result] == ["new\nmine", "rewritten\n\nnew", "old"]
