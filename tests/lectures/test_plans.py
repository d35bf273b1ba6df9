"""Each ready lecture fits its hour, and its notes point only to what exists."""

import re

import pytest

from tests.lectures.lecture import FOLDER, Lecture, lesson_titles, shown
from tests.lectures.quotes import TIME, algebra

LECTURES = [Lecture(path.name) for path in sorted(FOLDER.glob("*.md"))]
HOUR, LEAST_SLACK, MOST_SLACK = 60, 8, 12
PER_QUESTION, PER_LINE_OF_ALGEBRA, PER_PRESS = 1, 2, 0.25

pytestmark = pytest.mark.parametrize("lecture", LECTURES, ids=lambda lecture: lecture.path.stem)


def minutes(scene):
    (time,) = TIME.findall(scene.notes)
    return float(time)


def presses(scene):
    """Counting the one that opens it. The curtain's own presses are counted as questions."""
    steps = 0 if not scene.recording else 1 if scene.recording.plays else scene.recording.steps
    return 1 + steps + (scene.still.end if scene.still else 0)


def questions(scene):
    """A question on screen takes its time even if the notes do not ask it."""
    demo = scene.recording
    on_screen = "?" in shown(scene).partition("### To take home")[0]
    return max(scene.notes.count("Ask"), demo.steps if demo and demo.curtain else 0, on_screen)


def derived(lecture, scene):
    """The lines of a demo's derivation. An enlarged picture hides them."""
    if not scene.recording or scene.enlarged is not None:
        return set()
    return {(line.left, line.right) for line in lecture.demo(scene.title).frame().caption.lines}


def test_each_scene_has_time_for_its_questions_and_its_algebra(lecture):
    seen, hurried = set(), {}
    for title, scene in lecture.scenes.items():
        new = derived(lecture, scene) - seen
        seen |= new
        needed = (
            PER_QUESTION * questions(scene)
            + PER_LINE_OF_ALGEBRA * (len(new) + len(algebra(shown(scene))))
            + PER_PRESS * presses(scene)
        )
        if minutes(scene) < needed:
            hurried[title] = needed
    assert hurried == {}


def test_the_times_add_up_to_an_hour_with_slack(lecture):
    scenes = [scene for scene in lecture.scenes.values() if not scene.hidden]
    total = sum(map(minutes, scenes))
    assert LEAST_SLACK <= HOUR - total <= MOST_SLACK
    assert f"add up to {total:g} minutes, which leaves {HOUR - total:g} " in scenes[0].notes


def test_the_notes_name_only_scenes_and_lessons_that_exist(lecture):
    notes = " ".join(scene.notes for scene in lecture.scenes.values())
    named = set(re.findall(r'"([A-Z][^"]*)"', notes))
    assert named - lesson_titles() - {title for each in LECTURES for title in each.scenes} == set()


def test_no_scene_has_a_press_that_does_nothing(lecture):
    demos = {title: lecture.demo(title) for title, each in lecture.scenes.items() if each.recording}
    assert [title for title, demo in demos.items() if demo.stage().cursor < demo.steps[-1]] == []
