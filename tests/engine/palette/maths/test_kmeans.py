import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans as ScikitKMeans

from lectern.engine.core.state import Stop
from lectern.engine.palette.data.original import Original
from lectern.engine.palette.kmeans import KMeansLesson
from lectern.engine.palette.lloyd import KMeansState
from lectern.engine.palette.maths.codes import pack, unpack
from lectern.engine.palette.maths.fixed import median_cut, uniform
from lectern.engine.palette.maths.kmeans import assign, distortion
from lectern.engine.palette.maths.spaces import OKLAB, RGB
from lectern.engine.palette.maths.starts import plus_plus, starting_centres
from lectern.engine.palette.settings import STARTS, PaletteSettings
from tests.engine.palette.images import photo, psnr, run, thumbnail

NO_PICKS = np.zeros((0, 3), np.uint8)


def fresh_demo(pixels, **changes):
    settings = PaletteSettings(source=photo(pixels), **changes)
    return KMeansLesson(settings, KMeansLesson.prepare(settings))


def states(pixels, start, iterations, **changes):
    demo, found = fresh_demo(pixels, **changes), [KMeansState(centres=start, assigned_to=start)]
    for _ in range(2 * iterations):
        found.append(demo.step(found[-1]))
    return found


def untied_start(points, k):
    rng = np.random.default_rng(k)
    return rng.choice(np.unique(points, axis=0), k, replace=False) + rng.uniform(-0.1, 0.1, (k, 3))


@pytest.mark.parametrize(("space", "k"), [(RGB, 2), (RGB, 16), (RGB, 256), (OKLAB, 16)])
def test_iterations_match_scikit_learn(space, k):
    pixels = thumbnail(stride=3)
    points = space.points(pixels.reshape(-1, 3))
    start = untied_start(points, k)
    found = states(pixels, start, 11, space=space.name.lower())
    for iterations in (1, 2, 10):
        peer = ScikitKMeans(k, init=start, n_init=1, max_iter=iterations, tol=0).fit(points)
        assert found[2 * iterations].centres == pytest.approx(peer.cluster_centers_, abs=1e-8)
        assert found[2 * iterations + 1].distortion == pytest.approx(peer.inertia_ / len(points))


def test_an_empty_cluster_is_revived_as_scikit_learn_does_it():
    pixels = thumbnail()
    points = pixels.reshape(-1, 3).astype(float)
    start = np.vstack([untied_start(points, 5), [0, 255, 0]])
    moved = states(pixels, start, 1)[-1]
    peer = ScikitKMeans(6, init=start, n_init=1, max_iter=1).fit(points)
    assert moved.revived == (5,)
    assert moved.centres == pytest.approx(peer.cluster_centers_)
    assert states(pixels, start, 3, empty="stay")[-1].centres[5].tolist() == [0, 255, 0]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.integers(0, 10**6), st.integers(1, 256), st.sampled_from([2, 9, 256]), st.integers(1, 70))
def test_every_colour_gets_its_first_nearest_centre(seed, k, spread, side):
    rng = np.random.default_rng(seed)
    pixels = rng.integers(256 - spread, 256, (side, side, 3), np.uint8)
    cloud = Original("", pixels).cloud(RGB)
    points = cloud.points(np.arange(cloud.histogram.codes.size))
    for _ in range(2):  # The second assignment corrects the first one's sums.
        centres = rng.integers(2 * (256 - spread), 512, (k, 3)) / 2  # with many ties
        clusters = assign(cloud, centres)
        assert (clusters.labels == cdist(points, centres, "sqeuclidean").argmin(axis=1)).all()
        distances = cdist(pixels.reshape(-1, 3), centres, "sqeuclidean")
        assert (clusters.sizes == np.bincount(distances.argmin(axis=1), minlength=k)).all()
        assert distortion(cloud, centres, clusters) == pytest.approx(distances.min(axis=1).mean())


@pytest.mark.parametrize("space", [RGB, OKLAB])
def test_a_step_does_not_depend_on_what_was_computed_before(space):
    pixels = thumbnail()
    found = states(pixels, space.points(uniform(27)), 6, space=space.name.lower())
    afresh = fresh_demo(pixels, space=space.name.lower()).step(found[-2])
    assert afresh.centres.tobytes() == found[-1].centres.tobytes()
    assert afresh.distortion == found[-1].distortion


@pytest.mark.parametrize("start", STARTS)
def test_every_start_is_distinct_and_the_distortion_never_rises(start):
    pixels = thumbnail("chelsea")
    centres = starting_centres(Original("", pixels).cloud(RGB), 13, start, 3, NO_PICKS)
    assert len(np.unique(centres, axis=0)) == 13
    assert (np.diff([state.distortion for state in states(pixels, centres, 15)[1:]]) <= 1e-9).all()


def test_plus_plus_draws_in_proportion_to_count_times_squared_distance():
    pixels = np.array([[[0, 0, 0]] + [[10, 0, 0]] * 3 + [[30, 0, 0]]], np.uint8)
    cloud, rng = Original("", pixels).cloud(RGB), np.random.default_rng(0)
    reds = [plus_plus(cloud, 2, rng, given=np.zeros((1, 3)))[1, 0] for _ in range(1500)]
    assert set(reds) == {10, 30}
    assert reds.count(30) / len(reds) == pytest.approx(900 / 1200, abs=0.04)


def test_picked_colours_come_first_in_their_order():
    _, state = run(thumbnail(), iterations=0, k=4, start="picked", picks=["#FF0000", [0, 0, 9]])
    assert state.centres[:2].tolist() == [[255, 0, 0], [0, 0, 9]]


def test_at_tolerance_zero_it_stops_only_at_a_fixed_point():
    demo, state = run(thumbnail(), k=5, tolerance=0)
    assert state.stop is Stop.FIXED_POINT
    assert (demo.step(demo.step(state)).centres == state.centres).all()


@pytest.mark.parametrize("tolerance", [0, 0.01])
def test_a_whole_fit_ends_where_the_steps_do(tolerance):
    demo, state = run(thumbnail(), k=5, start="random", tolerance=tolerance)
    assert (demo.algorithm.converge(demo.start().centres).centres == state.centres).all()


def test_oklab_has_its_published_values_and_loses_no_colour():
    primaries = np.array([[255, 255, 255], [255, 0, 0], [0, 0, 255]], np.uint8)
    published = [[100, 0, 0], [62.796, 22.486, 12.585], [45.201, -3.246, -31.153]]
    assert OKLAB.points(primaries) == pytest.approx(np.array(published), abs=2e-3)
    colours = unpack(np.arange(0, 1 << 24, 53, dtype=np.uint32))
    assert (OKLAB.colours(OKLAB.points(colours)) == colours).all()


def test_codes_survive_any_memory_layout():
    pixels = np.random.default_rng(0).integers(0, 256, (7, 9, 4), np.uint8)
    for view in (pixels, pixels[::2, ::-3], pixels[..., :3], np.asfortranarray(pixels)):
        assert (unpack(pack(view)) == view[..., :3]).all()


def test_the_uniform_palette_is_a_grid():
    assert set(uniform(8).ravel()) == {64, 192}
    assert [len(uniform(k)) for k in (2, 8, 16, 64, 256)] == [2, 8, 16, 64, 252]


def test_median_cut_halves_and_is_no_straw_man():
    ramp = np.arange(8, dtype=np.uint8)[None, :, None] * np.uint8([0, 10, 2])
    assert median_cut(Original("", ramp).histogram, 4)[:, 1].tolist() == [5, 25, 45, 65]
    image = Original("", thumbnail())
    pillows = Image.fromarray(image.pixels).quantize(16, Image.Quantize.MEDIANCUT).convert("RGB")
    ours = image.compressed(median_cut(image.histogram, 16), RGB).psnr
    assert ours == pytest.approx(psnr(image.pixels, np.asarray(pillows)), abs=1)
