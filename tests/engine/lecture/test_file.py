import io
import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lectern.engine.assets import ASSETS
from lectern.engine.core.frame import frame_of
from lectern.engine.core.timeline import Timeline
from lectern.engine.errors import LecternError
from lectern.engine.lecture.file import INDEX, ChangedOnDisk, read_lecture, write_lecture
from lectern.engine.lecture.ink import Stroke
from lectern.engine.lecture.recording import lasting
from lectern.engine.lecture.requests import report
from lectern.engine.lecture.scene import Scene
from tests.engine.lecture.scenes import frame_at, members, reopened, rewritten, scene_of, stage_of
from tests.engine.lessons import essence, every_lesson

seeded = settings(
    max_examples=120, derandomize=True, deadline=None, database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)  # fmt: skip


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("lecture") / "talk.lectern"
    write_lecture((scene_of(stage_of("em", "steps")), scene_of(stage_of("fisher", "shift"))), path)
    return path


def problems(scenes):
    return [each.get("problem", "") for each in report(scenes)]


@every_lesson
def test_every_lesson_reopens_identically(lab_name, lesson_name, tmp_path):
    stage = stage_of(lab_name, lesson_name)
    (after,) = reopened(tmp_path, scene_of(stage))
    for position in (stage.cursor, stage.cursor + 2, 1):
        assert essence(frame_at(after, position)) == essence(frame_of(stage.seek(position)))


def test_edits_a_comparison_words_and_ink_are_kept(tmp_path):
    stage = stage_of("network", "triangle", 50).compare().seek(20).change({"l2": 2}).seek(30)
    recording = replace(lasting(stage, 40, plays=True), enlarged=1)
    words = (
        "<b>x",
        "身高 $\\frac{",
        "Ask first.",
        (Stroke(31, "pen", "#000000", (1600, 900), (0.1, 0.2)),),
    )
    (after,) = reopened(tmp_path, Scene(recording, *words))
    assert (after.title, after.subtitle, after.notes, after.ink) == words
    assert (after.recording.end, after.recording.plays, after.enlarged) == (70, True, 1)
    for position in (30, 70, 19, 20):
        assert essence(frame_at(after, position)) == essence(frame_of(stage.seek(position)))


def test_the_opening_state_is_read_and_not_recomputed(tmp_path, monkeypatch):
    stage = stage_of("em", "steps", 9)
    scene = scene_of(stage, 0)
    monkeypatch.setattr(stage.lesson.demo, "step", None)
    (after,) = reopened(tmp_path, scene)
    assert essence(frame_at(after, stage.cursor)) == essence(frame_of(stage))


def test_opening_builds_no_run_and_unpacks_no_array(saved, monkeypatch):
    monkeypatch.setattr(Timeline, "__init__", None)
    monkeypatch.setattr(np.lib.format, "read_array", None)
    names = [scene.name for scene in read_lecture(saved).scenes]
    assert names == ["E and M", "KL against the shift"]


def test_the_file_names_no_class_of_ours(tmp_path):
    source = "".join(path.read_text("utf-8") for path in (ASSETS.parent / "engine").rglob("*.py"))
    classes = set(re.findall(r"^class (\w+)", source, re.MULTILINE))
    old = read_lecture(Path(__file__).parents[2] / "fixtures" / "format1" / "lessons.lectern")
    reopened(tmp_path, *(replace(scene, title="") for scene in old.scenes))
    strings = re.findall(r'"([^"]*)"', members(tmp_path / "talk.lectern")[INDEX].decode())
    assert len(classes) > 100
    assert not classes.intersection(strings)


def test_a_newer_version_is_named_as_such(saved):
    with pytest.raises(LecternError, match="newer Lectern"):
        read_lecture(rewritten(saved, lambda index: index.update(version=4, scenes=7)))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kind": "hologram", "beam": {"file": "data/beam.bin"}}, "does not know"),
        ({"lesson": "gone"}, "no lesson 'gone'"),
        ({"view": {"tilt": 3}}, "no setting 'tilt'"),
        ({"at": "soon"}, "damaged"),
        ({"at": 2}, "do not fit"),
    ],
)
def test_a_scene_that_cannot_be_rebuilt_says_why_and_is_saved_again(saved, tmp_path, change, cause):
    def spoil(index):
        index["scenes"][0].update(change, title="Odd one")

    spoilt = rewritten(saved, spoil, **{"data/beam.bin": b"light"})
    scenes = reopened(tmp_path, *read_lecture(spoilt).scenes)
    first, second = problems(scenes)
    assert (cause in first, second, scenes[0].name) == (True, "", "Odd one")
    before, after = members(spoilt), members(tmp_path / "talk.lectern")

    def whole(content):
        scene = json.dumps(json.loads(content[INDEX])["scenes"][0], sort_keys=True)
        return re.sub(r"data/[\w.]+", lambda name: content[name[0]].hex(), scene)

    assert whole(after) == whole(before)


def test_a_lecture_cannot_name_a_file_or_hold_a_pickle(saved):
    def point_at_a_file(index):
        anchor = index["scenes"][0]["runs"][0]["anchors"][0]
        anchor["settings"]["source"] = str(ASSETS / "tables" / "penguins.csv")

    assert "may not read" in problems(read_lecture(rewritten(saved, point_at_a_file)).scenes)[0]
    pickled = io.BytesIO()
    np.save(pickled, np.array([{}], object))
    arrays = {name: pickled.getvalue() for name in members(saved) if name != INDEX}
    assert all(
        "damaged" in each for each in problems(read_lecture(rewritten(saved, **arrays)).scenes)
    )


def test_a_file_that_has_changed_is_not_replaced_whatever_its_date(saved, tmp_path):
    path, scenes = tmp_path / "talk.lectern", read_lecture(saved).scenes
    mine = write_lecture(scenes[:1], path)
    mine = write_lecture(scenes, path, over=mine)
    theirs = write_lecture(scenes[1:], path)
    with pytest.raises(ChangedOnDisk):
        write_lecture(scenes, path, over=mine)
    assert theirs.is_current()
    path.unlink()
    assert write_lecture(scenes, path, over=mine).is_current()


def opens_or_is_refused(path):
    try:
        scenes = read_lecture(path).scenes
    except LecternError as refusal:
        return path.name in str(refusal)
    assert len(reopened(path.parent, *scenes)) == len(scenes)
    working = (
        scene for scene, problem in zip(scenes, problems(scenes), strict=True) if not problem
    )
    return all(frame_at(each, each.recording.start + 1).caption.title for each in working)


@seeded
@given(data=st.data())
def test_damaged_bytes_open_or_get_a_message(saved, tmp_path, data):
    content = bytearray(saved.read_bytes())
    at = data.draw(st.integers(0, len(content)))
    content[at : at + data.draw(st.integers(1, 9999))] = data.draw(st.binary(max_size=8))
    path = tmp_path / "damaged.lectern"
    path.write_bytes(content)
    assert opens_or_is_refused(path)


@seeded
@given(data=st.data(), old=st.booleans())
def test_any_value_in_any_place_opens_or_gets_a_message(saved, tmp_path, data, old):
    leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4)

    def spoil(node):
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if isinstance(node[key], dict | list) and node[key] and data.draw(st.integers(0, 9)):
            spoil(node[key])
        else:
            node[key] = data.draw(leaves | st.lists(leaves, max_size=2))

    def spoil_one(index):
        del index["scenes"][2:]
        spoil(index["scenes"])

    format1 = Path(__file__).parents[2] / "fixtures" / "format1" / "own_files.lectern"
    (tmp_path / "whole").write_bytes((format1 if old else saved).read_bytes())
    assert opens_or_is_refused(rewritten(tmp_path / "whole", spoil_one))
