"""Files in every released format, against what the first release made of their scenes."""

import json
from pathlib import Path

import pytest

from lectern.engine import batch
from lectern.engine.core.frame import frame_of
from lectern.engine.lecture.file import read_lecture
from lectern.engine.lecture.recording import rebuild
from lectern.engine.lecture.requests import report
from tests.engine.lecture.scenes import holds, reopened

FOLDER = Path(__file__).parents[2] / "fixtures" / "format1"
# A rounding error, words that may be mended, and a size that depends on the system's zlib.
UNSTABLE = {"gradient_check", "stopped", "png_bytes"}
RETITLED = {  # a step's title today, and in the first release
    "The Fisher ellipse": "The ellipse",
    "The best point, to first order": "The best point on it",
    "The mean score": "Scores average to 0",
    "The other way round": "Not symmetric",
    "Training and test": "Overfitting",
    "Underfitting": "Overfitting",
    "Overfitting and underfitting": "Overfitting",
    "The choice of ε": "Why ε = 0.0001",
    "Two hidden units": "Two units, two lines",
}


def assert_alike(found, expected, where):
    if isinstance(expected, dict):
        assert bool(found.get("stopped")) == bool(expected.get("stopped")), where
        for key in expected.keys() - UNSTABLE:
            assert_alike(found[key], expected[key], f"{where}, {key}")
    elif isinstance(expected, list):
        for one, other in zip(found[:4], expected, strict=True):
            assert_alike(one, other, where)
    elif isinstance(expected, float):
        assert found == pytest.approx(expected, rel=1e-5, abs=1e-7), where
    else:
        assert found == expected, where


def seen(stage):
    states = ((run, run.state_at(stage.position(run))) for run in stage.runs)
    reports = [batch.report(stage.demo_of(run), state, state) for run, state in states]
    return json.loads(batch.as_json({"caption": frame_of(stage).caption.title, "reports": reports}))


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize(
    "path", sorted(FOLDER.parent.glob("*/*.lectern")), ids=lambda path: "-".join(path.parts[-2:])
)
def test_every_scene_opens_with_its_words_and_numbers(path, saved_again, tmp_path):
    name, scenes = path.stem, read_lecture(path).scenes
    scenes = reopened(tmp_path, *scenes) if saved_again else scenes
    expectations = json.loads((FOLDER / f"{name}.json").read_text("utf-8"))
    for scene, expected in zip(scenes, expectations, strict=True):
        recording, stage = scene.recording, rebuild(scene.recording)
        found = vars(recording) | {"title": scene.title, "note": scene.subtitle}
        found |= {"opening": seen(stage), "last": seen(stage.seek(recording.end))}
        if recording.lesson == "choosing":  # its labels are unused, so they are not saved
            for each in (*expected["opening"]["reports"], *expected["last"]["reports"]):
                del each["classes"], each["accuracy"]
        for moment in (found["opening"], found["last"]):  # the last K tried is no longer a "choice"
            moment["caption"] = moment["caption"].replace("Best so far: K", "The choice: K")
        for when in ("opening", "last"):
            if RETITLED.get(found[when]["caption"]) == expected[when]["caption"]:
                found[when]["caption"] = expected[when]["caption"]
        assert_alike(found, expected, scene.name)


def test_saving_an_upgraded_lecture_cleans_it(tmp_path):
    marks = json.loads((FOLDER / "own_files.marks.json").read_text("utf-8"))
    gone, kept = (
        [m["value"] for kind in marks[k].values() for m in kind] for k in ("gone", "kept")
    )
    reopened(tmp_path, *read_lecture(FOLDER / "own_files.lectern").scenes)
    assert all(holds(FOLDER / "own_files.lectern", mark) for mark in gone)
    assert [mark for mark in gone + kept if holds(tmp_path / "talk.lectern", mark)] == kept


@pytest.mark.parametrize("saved_again", [False, True])
def test_format_3_opens_whole(saved_again, tmp_path):
    scenes = read_lecture(FOLDER.parent / "format3" / "talk" / "talk.lectern").scenes
    scenes = reopened(tmp_path, *scenes) if saved_again else scenes
    figure, reserve, plane, hill, *_ = scenes
    assert (figure.notes, len(figure.content.pictures), reserve.hidden) == ("Ask first.", 1, True)
    assert "Assign" in plane.still.text and rebuild(hill.recording).settings.notation == "wb"
    on_points, downhill, derived, own = (each["report"] for each in report(scenes)[2:])
    assert on_points["centres"][0] == pytest.approx([2.6423027, -0.8866571])
    assert (downhill["iterations"], derived["bound"]) == (3, pytest.approx(-864.4298479))
    assert own["caption"] == "Guess"
