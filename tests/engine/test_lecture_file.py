import io
import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from engine import batch
from engine.assets import ASSETS
from engine.desk import Desk, OpenLesson
from engine.errors import LecternError
from engine.frame import frame_of
from engine.lecture import Scene, captured
from engine.lecture_file import INDEX, read_lecture, write_lecture
from tests.engine.lessons import essence, every_lesson

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format1" / "lessons.lectern"
seeded = settings(
    max_examples=120, derandomize=True, deadline=None, database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)  # fmt: skip


def scene(lab_name, lesson_name, at=3, **changes):
    stage = Desk(lab_name).apply(OpenLesson(lesson_name, changes)).stage
    return Scene(captured(stage.seek(stage.cursor + at)), 2).rehearsed()


def reopened(tmp_path, *scenes):
    write_lecture(scenes, tmp_path / "talk.lectern")
    return read_lecture(tmp_path / "talk.lectern")


def rewritten(path, index=None, **members):
    with zipfile.ZipFile(path) as archive:
        content = {name: archive.read(name) for name in archive.namelist()}
    if index:
        parsed = json.loads(content[INDEX])
        index(parsed)
        content[INDEX] = json.dumps(parsed)
    target = path.with_name("changed.lectern")
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in (content | members).items():
            archive.writestr(name, data)
    return target


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("lecture") / "talk.lectern"
    write_lecture((scene("em", "steps"), scene("fisher", "shift")), path)
    return path


@every_lesson
def test_every_lesson_reopens_identically(lab_name, lesson_name, tmp_path):
    before = scene(lab_name, lesson_name)
    (after,) = reopened(tmp_path, before)
    for position in (before.start, before.end, 1):
        assert essence(frame_of(after.at(position))) == essence(frame_of(before.at(position)))


def test_edits_and_a_comparison_are_kept(tmp_path):
    stage = scene("network", "triangle", 50).stage.compare().seek(20).change({"l2": 2}).seek(30)
    before = Scene(captured(stage), 40, True, "<b>x", "身高 $\\frac{", 1)
    (after,) = reopened(tmp_path, before)
    assert vars(replace(after, stage=None, identity=None)) == vars(
        replace(before, stage=None, identity=None)
    )
    for position in (30, 70, 19, 20):
        assert essence(frame_of(after.at(position))) == essence(frame_of(before.at(position)))


def test_a_lecture_holds_its_files_once_and_nothing_of_where_they_came_from(tmp_path):
    private = tmp_path / "private-folder"
    private.mkdir()
    exif = Image.Exif()
    exif[0x013B] = "A Photographer"
    Image.open(ASSETS / "photos" / "chelsea.png").save(private / "room.jpg", exif=exif)
    shutil.copy(ASSETS / "tables" / "penguins.csv", private)
    photo = scene("palette", "sandbox", source=private / "room.jpg")
    scenes = photo, photo, scene("em", "sandbox", source=private / "penguins.csv")
    shutil.rmtree(private)
    for before, after in zip(scenes, reopened(tmp_path, *scenes), strict=True):
        assert essence(frame_of(after.stage)) == essence(frame_of(before.stage))
    with zipfile.ZipFile(tmp_path / "talk.lectern") as archive:
        assert sum(name.endswith(".png") for name in archive.namelist()) == 1
        everything = b"".join(map(archive.read, archive.namelist()))
    assert b"private-folder" not in everything
    assert b"Photographer" not in everything
    assert b"Adelie" in everything
    assert b"Torgersen" not in everything  # a column that no scene plots


def test_the_opening_state_is_read_and_not_recomputed(tmp_path, monkeypatch):
    before = replace(scene("em", "steps", 9), steps=0)
    monkeypatch.setattr(before.stage.lesson.demo, "step", None)
    (after,) = reopened(tmp_path, before)
    assert essence(frame_of(after.stage)) == essence(frame_of(before.stage))


def test_version_one_opens_whole():
    expected = json.loads(FIXTURE.with_suffix(".json").read_text("utf-8"))
    scenes = read_lecture(FIXTURE)
    for each, saved in zip(scenes, expected, strict=True):
        assert (each.title, each.start) == (saved["title"], saved["start"])
        assert each.steps == saved["steps"]
        live = frame_of(each.stage).live
        report = json.loads(batch.report(each.stage.demo_of(each.stage.runs[-1]), live.state))
        numbers = {k: v for k, v in saved["opening"]["reports"][-1].items() if type(v) is float}
        assert {key: report[key] for key in numbers} == pytest.approx(numbers, rel=1e-5, abs=1e-6)


def test_a_newer_version_is_named_as_such(saved):
    with pytest.raises(LecternError, match="newer Lectern"):
        read_lecture(rewritten(saved, lambda index: index.update(version=2, scenes=7)))


def test_a_lecture_cannot_name_a_file_or_hold_a_pickle(saved):
    def point_at_a_file(index):
        pin = index["scenes"][0]["runs"][0]["pins"][0]
        pin["settings"]["source"] = str(ASSETS / "tables" / "penguins.csv")

    pickled = io.BytesIO()
    np.save(pickled, np.array([{}], object))
    for change in ({"index": point_at_a_file}, {"arrays/0.npy": pickled.getvalue()}):
        with pytest.raises(LecternError, match="damaged"):
            read_lecture(rewritten(saved, **change))


def opens_or_is_refused(path):
    try:
        scenes = read_lecture(path)
    except LecternError as refusal:
        return path.name in str(refusal)
    return all(frame_of(each.at(each.end)).caption.title for each in scenes)


@seeded
@given(data=st.data())
def test_damaged_bytes_open_or_get_a_message(saved, data):
    content = bytearray(saved.read_bytes())
    at = data.draw(st.integers(0, len(content)))
    content[at : at + data.draw(st.integers(1, 9999))] = data.draw(st.binary(max_size=8))
    path = saved.with_name("damaged.lectern")
    path.write_bytes(content)
    assert opens_or_is_refused(path)


@seeded
@given(data=st.data())
def test_any_value_in_any_place_opens_or_gets_a_message(saved, data):
    leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4)

    def spoil(node):
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if isinstance(node[key], dict | list) and node[key] and data.draw(st.integers(0, 9)):
            spoil(node[key])
        else:
            node[key] = data.draw(leaves | st.lists(leaves, max_size=2))

    assert opens_or_is_refused(rewritten(saved, lambda index: spoil(index["scenes"])))
