"""The zooms that earlier releases saved in the recipe."""

import pytest

from lectern.engine.lecture.file import read_lecture
from tests.engine.lecture.scenes import frame_at, reopened, rewritten, scene_of, stage_of
from tests.engine.shapes import panel_named

SECANTS, MINIMISING = 5, 9  # steps


def scene_from(folder, version, zooms):
    reopened(folder, scene_of(stage_of("network", "recipe", SECANTS, zooms=zooms), steps=4))
    path = rewritten(folder / "talk.lectern", lambda index: index.update(version=version))
    return read_lecture(path).scenes[0]


@pytest.mark.parametrize(("version", "name"), [(2, "evidence 2"), (3, "evidence")])
def test_the_cost_curve_keeps_its_zoom(tmp_path, version, name):
    scene = scene_from(tmp_path, version, {name: [0.1, 0.5, 5]})
    assert frame_at(scene, MINIMISING).live.panels[-1].picture.view[:2] == (0, 62.5 / 5)


def test_the_curve_and_the_secants_each_keep_their_own(tmp_path):
    scene = scene_from(tmp_path, 2, {"evidence": [0.75, 0.5, 2], "evidence 2": [0.1, 0.5, 5]})
    assert panel_named(frame_at(scene, SECANTS).live, "evidence").picture.view.left == 0
    assert frame_at(scene, MINIMISING).live.panels[-1].picture.view[:2] == (0, 62.5 / 5)
