import gc
import re
import weakref

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lectern.engine.core.frame import frame_of
from lectern.engine.core.stage import Stage
from lectern.engine.errors import LecternError
from lectern.engine.palette.lessons import LAB
from lectern.engine.palette.pictures.view import LIT, SCREEN_SIDE
from lectern.engine.palette.settings import STARTS, VIEWS
from tests.engine.palette.images import photo, psnr, rgba, run, saved, thumbnail, with_alpha

END = 10**6
ODD_IMAGES = [
    photo([[[9, 8, 7]]]),
    photo([[[0, 0, 0], [255, 255, 255]]]),
    photo(thumbnail()[:1]),
    photo(thumbnail()[:, :1]),
    photo(thumbnail(stride=16)[..., [1, 1, 1]]),
    photo(with_alpha(thumbnail(stride=16), np.arange(32) // 16 * 200)),
    photo(with_alpha(thumbnail(stride=64), np.eye(8)[::-1])),
]


def opened(lesson, **changes):
    return Stage.open(LAB, LAB.lesson(lesson), changes)


def test_the_formulas_hold_the_numbers_of_a_hand_calculation():
    pixels = [[[0, 0, 0], [10, 20, 30], [200, 200, 200], [220, 210, 200]]]
    changes = {"k": 2, "start": "picked", "picks": ["#000000", "#c8c8c8"], "pixel": (0.3, 0)}
    stage = opened("sandbox", source=photo(pixels), **changes)
    assign, move = (frame_of(stage.seek(step)).caption for step in (1, 2))
    assert r"\lit{1}" in assign.formula
    assert assign.formula.endswith("= 1400.0")
    assert "J is 475.0" in assign.sentence
    assert r"\frac{1}{\text{2}}" in move.formula
    assert r"[r] 5 \\ 10 \\ 15 \end" in move.formula
    assert "from 475.0 to 237.5" in move.sentence


def test_assign_changes_whose_a_pixel_is_and_move_changes_the_colours():
    stage = opened("assign-and-move")
    assigned, moved, again = (frame_of(stage.seek(step)).live for step in (1, 2, 3))
    assert (assigned.picture.swatches.shares == moved.picture.swatches.shares).all()
    assert (assigned.panels[1].picture.centres != moved.panels[1].picture.centres).any()
    assert (moved.panels[1].picture.trails[0] == assigned.panels[1].picture.centres).all()
    assert (moved.picture.swatches.colours == again.picture.swatches.colours).all()
    assert (moved.picture.swatches.shares != again.picture.swatches.shares).any()


@pytest.mark.parametrize("dither", [False, True])
def test_the_last_picture_is_the_saved_file(dither):
    source = photo(thumbnail())
    picture = frame_of(opened("sandbox", source=source, dither=dither).seek(END)).live.picture
    demo, state = run(source, dither=dither)
    assert (picture.result.rgba == rgba(saved(demo, state))).all()
    assert picture.png_bytes == len(demo.compressed(state).png)


def test_a_lit_swatch_lights_its_share_of_the_pixels():
    picture = frame_of(opened("assign-and-move", pointed_swatch=2).seek(1)).live.picture
    lit = (picture.result.rgba[..., :3] == LIT).all(axis=2)
    assert lit.mean() == pytest.approx(picture.swatches.shares[2])


def test_only_the_visible_part_is_rendered_and_at_screen_size():
    pixels = np.tile(thumbnail(), (20, 30, 1))
    stage = opened("sandbox", source=photo(pixels))
    assert max(frame_of(stage).live.picture.result.rgba.shape) <= SCREEN_SIDE
    close = frame_of(stage.change({"zoom": (0, 1, 128)})).live.picture.original
    assert (close.rgba[..., :3] == pixels[:20, :30]).all()


def test_the_bad_start_is_a_true_local_minimum():
    left, right = frame_of(opened("bad-start", tolerance=0).seek(END)).runs
    assert "no centre moves" in left.verdict
    assert right.picture.psnr > left.picture.psnr + 0.5
    assert "The right run ends" in frame_of(opened("bad-start").seek(END)).caption.sentence


def test_the_empty_cluster_is_shown_and_reviving_it_pays():
    stage = opened("empty-cluster")
    assert frame_of(stage.seek(1)).live.panels[1].picture.empty.sum() == 1
    assert r"\frac{0}{0}" in frame_of(stage.seek(2)).caption.formula
    assert frame_of(stage.seek(3)).live.picture.swatches.shares.all()
    revived, left = (frame_of(stage.change({"empty": e}).seek(END)) for e in ("revive", "stay"))
    assert revived.live.state.distortion < 0.8 * left.live.state.distortion


def test_the_bad_start_loses_the_red_and_the_yellow_that_the_good_one_keeps():
    bad, good = frame_of(opened("bad-start").seek(END)).runs
    for balloon in ((215, 30, 35), (230, 185, 20)):
        lost, kept = (abs(r.state.centres - balloon).max(axis=1).min() for r in (bad, good))
        assert kept < 10 < 80 < lost


@pytest.mark.parametrize("space", ["rgb", "oklab"])
def test_every_pixel_and_centre_of_the_cloud_is_in_view_however_it_is_turned(space):
    for turn in ((0, 0), (40, -70)):
        cloud = frame_of(opened("empty-cluster", space=space, turn=turn)).live.panels[1].picture
        left, right, bottom, top = cloud.dots.extent
        x, y = np.hstack([cloud.dots.xy, cloud.centres.T])
        assert ((left < x) & (x < right) & (bottom < y) & (y < top)).all()


def test_kmeans_beats_its_rivals():
    demo, state = run(None, "rivals")
    scores = demo.report(state)["psnr_by_method"]
    verdict = demo.verdict(state)
    assert scores["uniform"] < scores["median cut"] < scores["k-means"]
    shown = round(scores["k-means"], 2) - round(scores["median cut"], 2)
    assert f"{shown:.2f} dB above median cut" in verdict


def test_the_verdict_on_the_rivals_follows_the_dithered_figures_on_screen():
    frame = frame_of(opened("rivals", source=photo(thumbnail())).seek(END).change({"dither": True}))
    uniform, _, own = (float(tile.note.split()[1]) for tile in frame.live.picture.tiles[1:])
    assert f"{own - uniform:.2f} dB above the uniform palette" in frame.verdict


def test_each_bit_buys_less_than_the_last():
    samples = frame_of(
        opened("how-many", source=photo(thumbnail("coffee", 2))).seek(END)
    ).live.picture.samples
    assert [round(each.bits_per_pixel) for each in samples] == list(range(1, 9))
    gains = -np.diff([each.error for each in samples])
    assert (gains > 0).all()
    assert (np.diff(gains) < 0).all()


def test_the_small_copys_palette_serves_the_large_image():
    demo, state = run(None, "small-to-large")
    report = demo.report(state)
    small_demo, small_state = run(thumbnail("coffee", 19))
    assert (report["palette"] == small_demo.palette(small_state)).all()
    assert report["psnr"] == pytest.approx(report["psnr_own_palette"], abs=0.3)


def test_the_cost_on_screen_is_the_difference_of_the_figures_on_screen():
    formula = frame_of(opened("small-to-large").seek(END)).caption.formula
    own, borrowed, cost = map(float, re.findall(r"([\d.]+) dB", formula))
    assert own - borrowed == pytest.approx(cost)


def test_a_small_copy_finds_a_lone_visible_pixel():
    alpha = np.zeros((128, 128))
    alpha[5, 7] = 255
    demo, state = run(with_alpha(thumbnail(), alpha), "small-to-large")
    assert (demo.palette(state) == thumbnail()[5, 7]).all()


@pytest.mark.parametrize("live_up_to", [100, 10**6])
def test_with_dither_on_every_step_saves_what_it_shows(monkeypatch, live_up_to):
    monkeypatch.setattr("lectern.engine.palette.kmeans.DITHERED_LIVE_UP_TO", live_up_to)
    pixels = thumbnail()
    start = opened("sandbox", source=photo(pixels), dither=True, start="random")
    for step in (1, 2, 3, 4, END):
        stage = start.seek(step)
        live, demo = frame_of(stage).live, stage.demo_of(stage.runs[-1])
        file = rgba(saved(demo, live.state))
        assert (live.picture.result.rgba == file).all()
        assert live.picture.psnr == pytest.approx(psnr(pixels, file))
    assert (file != rgba(saved(*run(pixels, start="random")))).any()
    assert any("undithered" in notice for notice in frame_of(stage).notices) == (live_up_to == 100)


def test_at_the_end_a_hovered_pixel_names_the_centre_that_paints_it():
    source = photo(thumbnail(stride=32))
    stage = opened("sandbox", source=source, start="random", tolerance=0.1).seek(END)
    for row, column in np.ndindex(16, 16):
        pointed = stage.change({"pointed_pixel": (column / 16, row / 16)})
        picture = frame_of(pointed).live.picture
        assert (picture.probe.centre == picture.result.rgba[row, column, :3]).all()


def test_the_indices_on_show_are_those_in_the_file():
    picture = frame_of(opened("bits").seek(2)).live.picture
    left, right, bottom, top = picture.patch.extent
    in_file = np.asarray(saved(*run(None, "bits")))[top:bottom, left:right]
    assert [[int(binary, 2) for _, binary in row] for row in picture.words] == in_file.tolist()


def test_a_scripted_lesson_says_when_it_has_no_more_iterations():
    with pytest.raises(LecternError, match="ends at iteration 2"):
        run(ODD_IMAGES[0], "rivals", iterations=3)


@pytest.mark.parametrize("picks", ["red", ["#12"], [[1, 2]], [[1, 2, 300]], 7, [1, 2, 3]])
def test_picks_must_be_colours(picks):
    with pytest.raises(LecternError, match="picks must be"):
        opened("sandbox", picks=picks)


def test_a_closed_photograph_is_freed_without_the_garbage_collector():
    gc.disable()
    try:
        source = photo(thumbnail())
        pixels = weakref.ref(source.pixels)
        frame_of(opened("sandbox", source=source, dither=True, view="error").seek(END))
        del source
        assert pixels() is None
    finally:
        gc.enable()


fraction = st.sampled_from([0, 0.4, 1])
any_settings = st.fixed_dictionaries(
    {"source": st.sampled_from(ODD_IMAGES)},
    optional={
        "k": st.sampled_from([2, 3, 17, 256]),
        "start": st.sampled_from(list(STARTS)),
        "picks": st.just(["#00ff00", "#000000", "#000001"]),
        "space": st.just("oklab"),
        "empty": st.just("stay"),
        "tolerance": st.sampled_from([0, 0.1]),
        "fit_on": st.sampled_from(ODD_IMAGES),
        "view": st.sampled_from(list(VIEWS)),
        "dither": st.just(True),
        "preview": st.just(False),
        "zoom": st.tuples(fraction, fraction, st.sampled_from([0, 3, 10_000])),
        "pixel": st.tuples(fraction, fraction),
        "pointed_pixel": st.lists(fraction, max_size=2),
        "pointed_swatch": st.sampled_from([0, 255]),
    },
)


@pytest.mark.parametrize("lesson", [each.name for each in LAB.lessons if each.name != "plane"])
@settings(max_examples=15, deadline=None, derandomize=True)
@given(changes=any_settings)
def test_any_settings_on_odd_images_give_finite_frames(lesson, changes):
    stage = opened(lesson, **changes)
    for step in (0, 1, 2, 3, END):
        frame = frame_of(stage.seek(step))
        assert not frame.failure
        assert not re.search(r"undefined|\bnan\b", f"{frame.caption} {frame.verdict}")
    assert frame.finished


def test_a_run_played_again_does_not_pack_its_png_again(monkeypatch):
    stage = opened("sandbox", source=photo(thumbnail(stride=4)), start="random", tolerance=0)
    end = stage.seek(END)
    size = frame_of(end).live.picture.png_bytes
    assert size and end.cursor > 40  # more palettes than an image keeps
    for position in range(end.cursor):
        frame_of(stage.seek(position))
    monkeypatch.delattr("lectern.engine.palette.data.compressed.encode")
    assert frame_of(stage.seek(END)).live.picture.png_bytes == size
