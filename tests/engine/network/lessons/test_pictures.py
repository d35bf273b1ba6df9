"""The pictures that carry a lesson's point."""

import numpy as np

from lectern.engine.core.frame import frame_of
from lectern.engine.labs import lab
from lectern.engine.lecture.pages import Pages
from lectern.engine.lecture.requests import scene_of
from lectern.engine.lecture.scene_cache import SceneCache
from lectern.engine.plots.shapes import Image, Line, Markers
from tests.engine.lecture.scenes import stage_of
from tests.engine.network.claims.by_hand import last_z, rolled
from tests.engine.shapes import drawn


def test_each_edge_of_the_triangle_is_where_one_ramp_meets_the_threshold():
    run = frame_of(stage_of("network", "triangle", 900)).live
    thetas, edges = rolled(run.state.theta, (2, 3, 1)), drawn(run, "plane", Line, width=12)
    assert len({edge.colour for edge in edges}) == 3
    for edge in edges:
        ends = edge.xy[:, 1:3].T
        assert np.allclose(last_z(thetas, ends, "relu"), 0)
        assert (last_z(thetas[:1], ends.mean(axis=0)[None]) > 0).sum() == 1


def test_a_digits_input_units_are_as_bright_as_its_pixels():
    run = frame_of(stage_of("network", "digits", 2)).live
    pixels = drawn(run, "digits", Image)[0].pixels[..., 0].ravel("F")
    discs = [each for each in drawn(run, "digits", Markers) if each.xy[0, 0] == 296][:-1]
    assert [int(each.fill[1:3], 16) for each in discs] == pixels[188:211].tolist()


def test_an_exported_walkthrough_keeps_its_steps_and_a_long_run_plays():
    network = lab("network")
    walk, run = (
        scene_of(network, network.lesson(name), {}, None, SceneCache()).recording
        for name in ("backprop", "triangle")
    )
    assert (walk.steps, walk.plays) == (32, False)  # two epochs
    assert (run.steps, run.plays) == (876, True)


def test_an_export_of_a_long_run_keeps_the_steps_that_introduce_it():
    network, cache = lab("network"), SceneCache()
    scene = scene_of(network, network.lesson("by-hand"), {"activation": "relu"}, None, cache)
    assert [page.step for page in Pages((scene,), cache).all(6, 100)][:5] == [0, 1, 2, 3, 41]
