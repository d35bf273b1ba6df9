import random
from dataclasses import replace
from functools import partial

import pytest

from lectern.engine.lecture import arranging
from lectern.engine.lecture.catalogue import catalogue
from lectern.engine.lecture.correction import replacing_pdf
from lectern.engine.lecture.file import read_lecture, write_lecture
from lectern.engine.lecture.pdf import pdf_scenes, read_pdf
from lectern.engine.lecture.scene import Scene
from lectern.engine.lecture.search import find
from lectern.engine.lecture.slide import TextSlide
from lectern.engine.lecture.timing import planned_time
from tests.engine.lecture.pdfs import slide, with_overlays, write_pdf
from tests.engine.lecture.test_revising import Talk

SCENES = tuple(Scene(TextSlide(f"## {name}"), identity=name) for name in "abcde")


def names(scenes):
    return "".join(scene.name for scene in scenes)


@pytest.mark.parametrize(
    ("which", "before", "expected"),
    [("a", "d", "bcade"), ("bd", "a", "bdace"), ("ad", None, "bcead"), ("bd", "d", "acbde")],
)
def test_scenes_are_moved_together(which, before, expected):
    assert names(arranging.moved(SCENES, set(which), before)) == expected


@pytest.mark.parametrize(
    ("which", "by", "expected"),
    [("c", -1, "acbde"), ("bc", 1, "adbce"), ("ac", -1, "acbde"), ("de", 1, "abcde")],
)
def test_scenes_are_shifted_where_there_is_room(which, by, expected):
    assert names(arranging.shifted(SCENES, set(which), by)) == expected


def test_copies_follow_the_last_original_with_identities_of_their_own():
    scenes = arranging.duplicated(SCENES, {"b", "d"})
    assert names(scenes) == "abcdbde" and len({scene.identity for scene in scenes}) == 7


def test_a_mixed_selection_is_hidden_first_and_then_shown():
    once = arranging.hidden_or_shown(arranging.hidden_or_shown(SCENES, {"a"}), {"a", "b"})
    assert [scene.hidden for scene in once] == [True, True, False, False, False]
    assert not any(scene.hidden for scene in arranging.hidden_or_shown(once, {"a", "b"}))


def test_pages_with_one_label_are_one_entry_also_once_saved(tmp_path):
    write_lecture(pdf_scenes(with_overlays(tmp_path / "a.pdf")), tmp_path / "a.lectern")
    scenes = read_lecture(tmp_path / "a.lectern").scenes
    assert arranging.entries(scenes) == [range(1), range(1, 4), range(4, 5)]
    shifted = arranging.shifted(scenes, {scenes[0].identity}, 1)
    assert [scene.content.number for scene in shifted] == [2, 3, 4, 1, 5]
    frame = {scene.identity for scene in scenes[1:4]}
    assert [*map(len, arranging.entries(arranging.duplicated(scenes, frame)))] == [1, 3, 3, 1]
    assert len(arranging.entries(arranging.separated(scenes, frame))) == 5


def test_pages_that_were_saved_with_no_label_do_not_clash_with_a_new_pdf(tmp_path):
    scenes = pdf_scenes(with_overlays(tmp_path / "a.pdf"))
    bare = arranging.separated(scenes, {scene.identity for scene in scenes})
    new = read_pdf(with_overlays(tmp_path / "b.pdf", last="X"))
    merged = replacing_pdf(scenes[0].content.document, new, bare).merged(bare)
    assert len(merged.scenes) == 5 and not merged.notice


@pytest.mark.parametrize("seed", range(25))
def test_a_rearranged_lecture_follows_its_markdown(tmp_path, seed):
    dice, talk = random.Random(seed), Talk(tmp_path / "talk.md")
    text = "".join(f"## {name}\n\nAll about {name * 3}, in draft\n\n" for name in "abcdef")
    talk.open(text)
    for _ in range(4):
        which = {scene.identity for scene in dice.sample(talk.scenes, 2)}
        place, cut = dice.choice(talk.scenes).identity, arranging.picked(talk.scenes, which)
        for change in dice.choice(
            [
                [partial(arranging.moved, which=which, before=place)],
                [partial(arranging.shifted, which=which, by=dice.choice([-1, 1]))],
                [partial(arranging.hidden_or_shown, which=which)],
                [
                    partial(arranging.deleted, which=which),
                    partial(arranging.pasted, after={place}, new=cut),
                ],
            ]
        ):
            talk.model.rearrange(change)
    order = talk.titles
    assert talk.save(text.replace("draft", "print")) == order
    assert all("print" in scene.content.text for scene in talk.scenes)


def test_deleting_the_chosen_scene_chooses_the_one_that_followed_it(tmp_path):
    talk = Talk(tmp_path / "talk.md")
    talk.open("## a\n## b\n## c\n## d\n## e\n")
    talk.model.go(2)
    doomed = {talk.scenes[i].identity for i in (0, 2, 3)}
    talk.model.rearrange(partial(arranging.deleted, which=doomed))
    assert (talk.titles, talk.place) == (["b", "e"], ("e", 0))


def test_search_finds_titles_text_notes_and_pages(tmp_path):
    (page,) = pdf_scenes(write_pdf(tmp_path / "a.pdf", slide("B", "mention Laplace")))
    scenes = (
        Scene(TextSlide("## Café\n\nA *convex* bowl <!-- aside -->"), identity="slide"),
        replace(catalogue()[0].pictured, notes="Ask about convexity", identity="demo"),
        replace(page, identity="page"),
    )
    expected = {
        "CAFE": {"slide"},
        "convex": {"slide", "demo"},
        "bowl convex": {"slide"},
        "aside": {"slide"},
        "edges": {"demo"},
        "bayes": {"page"},
        "laplace": {"page"},
        ".*": set(),
    }
    assert {query: find(scenes, query) for query in expected} == expected


def test_the_notes_times_are_added_up_without_the_hidden_scenes():
    notes = "Ask.\nTime: 1.5 minutes.", "time: 2 min", "Time: 9 minutes", "Next time: 5 minutes", ""
    scenes = tuple(replace(s, notes=n, hidden="9" in n) for s, n in zip(SCENES, notes, strict=True))
    assert planned_time(scenes) == "3.5 minutes by the notes, and 2 scenes with no time."
    assert planned_time(SCENES) == ""
