"""A lecture follows its Markdown, and the work done in the window stays with its slide."""

import io
import random
from dataclasses import replace

import pytest

from lectern.engine.lecture.arranging import deleted
from lectern.engine.lecture.file import Opened, read_lecture
from lectern.engine.lecture.ink import Stroke
from lectern.engine.lecture.model import LectureModel
from lectern.engine.lecture.recovery import is_copy_of, read_copy, write_copy
from lectern.engine.lecture.revising.revision import Doubt, Revision
from lectern.engine.lecture.scene import Scene
from lectern.engine.lecture.slide import TextSlide
from tests.engine.lecture.pdfs import write_pdf
from tests.engine.lecture.scenes import arrange

DEMO = '```lectern\nlab = "network"\n{}\n```\n'


def stroke(x=5, step=0):
    return Stroke(step, "pen", "#000000", (1600, 900), (x, 5))


class Talk:
    """A model with a written lecture open."""

    def __init__(self, path):
        self.path, self.model = path, LectureModel()

    @property
    def scenes(self):
        return self.model.status.scenes

    @property
    def titles(self):
        return [f"({s.name})" if s.hidden else s.name for s in self.scenes]

    @property
    def place(self):
        return self.model.status.scene.name, self.model.status.still.step

    def open(self, text):
        self.path.write_text(text)
        self.model.open(read_lecture(self.path), self.model.status)
        self.model.go(0)

    def save(self, text):
        self.path.write_text(text)
        after = self.model.status.manuscript.reread()
        self.merged = Revision.between(self.model.status.baseline, after.scenes).merged(self.scenes)
        self.model.revise(self.merged, after)
        return self.titles

    def note(self, index, words):
        self.model.amend(self.scenes[index].identity, notes=words)

    def crash(self):
        status, copy = self.model.status, self.path.with_name("copy.lectern")
        lecture = Opened(status.scenes, None, True, status.manuscript, status.baseline)
        write_copy(file := io.BytesIO(), lecture)
        copy.write_bytes(file.getvalue())
        assert is_copy_of(copy, self.path) and not is_copy_of(copy, self.path.with_name("b.md"))
        self.model = LectureModel()
        self.model.open(read_copy(copy), self.model.status)


@pytest.fixture
def talk(tmp_path):
    return Talk(tmp_path / "talk.md")


def test_a_reload_keeps_the_scene_and_its_step(talk):
    talk.open("## A\n## B\none\n\n. . .\n\ntwo\n## C")
    talk.model.go(1)
    talk.model.turn(1)
    assert talk.save("## C\n## New\n## A\n## Bee\none\n\n. . .\n\n2") == ["C", "New", "A", "Bee"]
    assert (talk.place, talk.model.status.unsaved, talk.merged.notice) == (("Bee", 1), False, "")


def test_a_reload_leaves_the_run_on_screen_alone_until_its_block_or_data_changes(talk):
    points = "a,b,kind\n" + "".join(f"{i % 7},{i * i % 11},{'pq'[i % 2]}\n" for i in range(40))
    (table := talk.path.with_name("points.csv")).write_text(points)
    block = DEMO.format('data = "points.csv"')
    talk.open("## A\n" + block)
    stage = talk.model.work(lambda tab: tab.move(lambda stage: stage.seek(3))).stage
    talk.save(f"## Before\n## Renamed\n{block}\nA subtitle")
    assert talk.model.tab.stage is stage and talk.model.status.scene.subtitle == "A subtitle"
    table.write_text(points + "1,2,p\n")
    talk.save(f"## Before\n## Renamed\n{block}\nA subtitle")
    assert len(talk.model.tab.stage.settings.source.columns[0].values) == 41


def test_work_done_in_the_window_outlasts_a_reload(talk):
    talk.open("## A\na\n## B\nb\n## C\nc\n## D\nd\n## E\ne")
    a, b, c, _, e = talk.scenes
    mine = Scene(TextSlide("mine"), "Mine")
    talk.model.rewrite((replace(a, notes="say"), mine, b, replace(c, notes="keep"), e), 0)
    talk.model.retype(b.identity, "## B\nwindow", (), 1, None)
    assert talk.save("## A\naa\n## B\nfile\n## D\nd") == ["A", "Mine", "B", "(B)", "(C)"]
    first, _, theirs, ours, gone = talk.scenes
    assert (first.notes, gone.notes) == ("say", "keep") and "aa" in first.content.text
    assert "file" in theirs.content.text and "window" in ours.content.text
    assert talk.merged.doubts == {Doubt.CLASH: [ours], Doubt.DEPARTED: [gone]}
    assert talk.model.status.unsaved
    talk.model.undo()
    assert talk.titles == ["A", "Mine", "B", "C", "E"]


def test_notes_changed_on_both_sides_are_joined(talk):
    talk.open("## A\n::: notes\nold\n:::")
    talk.note(0, "old\nmine")
    assert talk.save("## A\n::: notes\nnew\n:::") == ["A"]
    assert talk.scenes[0].notes == "new\nmine"


def test_slides_of_one_title_are_told_apart(talk):
    slides = [f"## Example\n{words}\n" for words in ("red apples", "two coins", "fair dice")]
    talk.open("".join(slides))
    for index in range(3):
        talk.note(index, str(index))
    talk.save("## Example\nnew urns\n" + "".join(s + "again\n" for s in reversed(slides)))
    assert ([scene.notes for scene in talk.scenes], talk.merged.notice) == (["", *"210"], "")


def test_equal_slides_are_told_apart_by_their_neighbours(talk):
    talk.open("## A\n## Questions\n## B\n## Questions\n## C")
    talk.note(1, "first")
    talk.note(3, "second")
    talk.save("## Questions\n## New\n## A\n## Questions\n## B\n## Questions\n## C")
    assert [scene.notes for scene in talk.scenes] == ["", "", "", "first", "", "second", ""]
    assert not talk.merged.notice


def test_work_follows_the_pages_of_a_pdf_that_is_made_again(talk):
    write_pdf(pdf := talk.path.with_name("slides.pdf"), *"ABC")
    talk.open("![](slides.pdf)")
    talk.note(1, "mine")
    talk.model.go(1)
    talk.model.insert(Scene(TextSlide("after"), "Demo"))
    write_pdf(pdf, *"XABC")
    titles = talk.save("![](slides.pdf)")
    assert titles == ["Jensen", "Mixtures", "Expectation", "Demo", "Maximisation"]
    assert [scene.notes for scene in talk.scenes] == ["", "", "mine", "", ""]


def test_a_file_that_was_cut_short_for_a_while_leaves_no_trace(talk):
    talk.open(whole := "## A\n## B\n## Solution\n## C\none\n\n. . .\n\ntwo\n## D")
    talk.note(1, "mine")
    talk.model.go(2)
    arrange(talk.model, deleted)
    talk.model.turn(1)
    assert talk.save("## A") == ["A", "(B)"] and talk.place == ("A", 0)
    assert talk.save(whole) == ["A", "B", "(Solution)", "C", "D"]
    assert talk.scenes[1].notes == "mine" and talk.place == ("C", 1)


def test_a_slide_that_is_cut_and_then_pasted_keeps_its_work(talk):
    talk.open("## A\n## B\n## C")
    talk.note(0, "mine")
    assert talk.save("## B\n## C") == ["(A)", "B", "C"]
    assert talk.save("## B\n## C\n## A") == ["B", "C", "A"]
    assert talk.scenes[2].notes == "mine"


def test_the_next_save_makes_up_for_a_reload_that_was_undone(talk):
    talk.open("## A\n## B")
    talk.save("## A\n## New\n## B")
    talk.model.undo()
    assert talk.titles == ["A", "B"]
    assert talk.save("## A\n## New\n## B\nmore") == ["A", "New", "B"]
    assert not talk.model.status.unsaved


def test_ink_outlasts_the_pause_that_it_followed(talk):
    talk.open("## A\none\n\n. . .\n\ntwo")
    talk.model.draw(talk.scenes[0].identity, lambda _: (stroke(step=1),))
    talk.save("## A\none\n\ntwo")
    status = talk.model.status
    assert status.still.ink == status.ink_of(status.scene.identity) == (stroke(step=0),)


def test_recovered_work_is_merged_with_the_file_as_it_is_now(talk):
    demo = "## Demo\n" + DEMO.format("at = 2")
    talk.open(f"## A\na\n## B\nb\n## C\nc\n{demo}")
    talk.note(0, "mine")
    talk.model.retype(talk.scenes[1].identity, "## B\nwindow", (), 1, None)
    talk.model.pace(talk.scenes[3].identity, steps=9)
    talk.model.go(2)
    arrange(talk.model, deleted)
    talk.crash()
    assert talk.save(f"## New\n## A\nfile\n## B\nb\n## C\nc\n{demo}") == ["New", "A", "B", "Demo"]
    _, a, b, run = talk.scenes
    assert (a.notes, run.recording.steps, talk.model.status.unsaved) == ("mine", 9, True)
    assert "file" in a.content.text and "window" in b.content.text


def test_the_clicker_passes_over_hidden_scenes(talk):
    talk.open("## A\n## B\n## C\n## D\n## E")
    model = talk.model
    for index in (0, 2, 4):
        model.amend(talk.scenes[index].identity, hidden=True)
    model.begin()
    assert (talk.place[0], model.coming().scene.name) == ("B", "D")
    visited = []
    for by in (1, 1, -1, -1):
        model.turn(by)
        visited.append(talk.place[0])
    assert visited == [*"DDBB"]
    model.go(3)
    assert model.coming() is None


def edited(slides, chance):
    """One of a lecturer's edits. A slide is its true identity, its title and its words."""

    def words(n):  # a few are common, and most are rare, as in prose
        return [f"w{int(2000 ** chance.random())}" for _ in range(n)]

    def title():
        return chance.choice(["Example", "Example", " ".join(words(2)), " ".join(words(3))])

    slides = list(slides)
    kind = chance.choice(["insert", "rename", "move", "reword", "delete"]) if slides else "insert"
    if kind == "insert":
        new = (title(), words(chance.choice([3, 12, 40]))) if chance.random() < 0.9 else ("Ask", [])
        slides.insert(chance.randint(0, len(slides)), (object(), *new))
        return slides
    own, heading, body = slides.pop(at := chance.randrange(len(slides)))
    if kind == "move":
        slides.insert(chance.randint(0, len(slides)), (own, heading, body))
    elif kind == "rename":
        slides.insert(at, (own, title() if body else heading, body))
    elif kind == "reword":
        share = chance.choice([0.1, 0.3, 0.6, 1])
        body = [words(1)[0] if chance.random() < share else word for word in body]
        slides.insert(at, (own, heading, body))
    return slides


def test_after_random_edits_all_work_is_on_its_own_slide_or_reported(talk):
    def text(slides):
        return "".join(f"## {title}\n{' '.join(body)}\n\n" for _, title, body in slides)

    found = reported = 0
    for seed in range(150):
        chance, before = random.Random(seed), []
        while len(before) < 10:
            before = (
                edited(before, chance) if chance.random() < 0.5 else before + edited([], chance)
            )
        talk.open(text(before))
        work = (replace(s, notes=str(n), ink=(stroke(n),)) for n, s in enumerate(talk.scenes))
        talk.model.rewrite(tuple(work), 0)
        after = before
        for _ in range(chance.randint(1, 5)):
            after = edited(after, chance)
        talk.save(text(after))
        shown = [scene for scene in talk.scenes if not scene.hidden]
        assert [scene.title for scene in shown] == [title for _, title, _ in after]
        doubted = [scene for scenes in talk.merged.doubts.values() for scene in scenes]
        for n, (own, *wording) in enumerate(before):
            (scene,) = (each for each in talk.scenes if each.notes == str(n))
            assert scene.ink == (stroke(n),)
            if scene in doubted:
                reported += 1
            else:  # nothing in a file tells two equal slides that have changed places
                identity, *now = after[shown.index(scene)]
                assert identity is own or now == wording, seed
                found += 1
    assert reported < found / 8  # which counts the slides that were deleted
