"""The digits: the published numbers, the user's images and weights, and the pad."""

import json

import numpy as np
import pytest
from scipy.io import loadmat, savemat
from scipy.ndimage import center_of_mass

from lectern.engine import batch
from lectern.engine.core.frame import frame_of
from lectern.engine.core.tab import OpenLesson, TabModel
from lectern.engine.errors import LecternError
from lectern.engine.files.tables.reader import read_table
from lectern.engine.lecture.pages import Pages
from lectern.engine.lecture.recording import settings_of
from lectern.engine.lecture.scene_cache import SceneCache
from lectern.engine.network.lessons import LAB
from lectern.engine.network.maths.handwriting import as_image
from lectern.engine.network.maths.lbfgs import centring
from lectern.engine.network.maths.network import Network
from lectern.main import main
from tests.engine.lecture.scenes import frame_at, holds, reopened, scene_of, stage_of
from tests.engine.lessons import plain
from tests.engine.network.claims.by_hand import last_z, losses, squares
from tests.engine.network.drawn import reading_in


def arc(x, y, across, down, start, end):
    angles = np.radians(np.linspace(start, end, 20))
    return np.c_[x + across * np.cos(angles), y - down * np.sin(angles)].tolist()


HANDWRITING = {
    "0": [arc(5, 5, 3, 5, 0, 360)],
    "1": [[(6, 0), (5, 10)]],
    "2": [[*arc(5, 2.5, 3, 2.5, 160, -30), (2, 10), (9, 9.5)]],
    "3": [arc(4, 2.4, 3, 2.4, 150, -90) + arc(4, 7.4, 3.5, 2.6, 90, -160)],
    "4": [[(3, 0), (1.5, 5.5), (8, 5)], [(7.5, 0), (6.5, 10)]],
    "5": [[(9, 0), (4, 0.5), (3, 4.3), *arc(4, 7, 3, 2.8, 90, -150)]],
    "6": [[(6.5, 0), (3.5, 3.5), *arc(5, 7.5, 2.5, 2.5, 180, 540)]],
    "7": [[(1, 0), (8, 0), (4, 10)]],
    "8": [arc(5.5, 2.3, 2.4, 2.3, 0, 360), arc(4.5, 7.4, 2.4, 2.6, 0, 360)],
    "9": [arc(5, 2.5, 2.6, 2.5, 0, 360), [(7.6, 2.5), (6, 10)]],
}


def drawing_of(digit):
    """Small, and in a corner of the pad."""
    strokes = HANDWRITING[digit]
    points = [(0.6 + x / 30, y / 30, i == 0) for s in strokes for i, (x, y) in enumerate(s)]
    return np.ravel(points).tolist()


def printed(capsys, *words):
    assert main(["run", "network", *map(str, words)]) == 0
    return json.loads(capsys.readouterr().out)


def random_thetas(*shapes):
    dice = np.random.default_rng(0)
    return {f"Theta{i}": dice.normal(size=shape) for i, shape in enumerate(shapes, 1)}


@pytest.mark.parametrize(("l2", "published"), [(0, 0.287629), (1, 0.383770)])
def test_the_courses_weights_give_the_published_numbers(reference, capsys, l2, published):
    weights = f"weights={reference / 'tables' / 'ex4weights.mat'}"
    settings = "--set", weights, "--set", "test=0", "--set", f"l2={l2}"
    report = printed(capsys, "--lesson", "digits", *settings)
    assert report["cost"] == pytest.approx(published, abs=2e-5)
    assert (report["accuracy"], report["points"], report["test_points"]) == (0.9752, 5000, 0)
    assert report["layers"] == [400, 25, 10]


def test_from_a_random_start_it_reads_held_out_digits_and_drawn_ones():
    stage = stage_of("network", "digits", 1000)
    assert frame_of(stage).live.state.test_accuracy > 0.92
    drawn = (frame_of(stage.change({"drawing": drawing_of(digit)})) for digit in HANDWRITING)
    read = [str((reading_in(frame.live).guess + 1) % 10) for frame in drawn]
    assert sum(map(str.__eq__, read, HANDWRITING)) >= 9


@pytest.mark.parametrize("digit", "247")
def test_a_drawing_is_sized_and_centred_as_mnists_are_wherever_it_is_drawn(digit):
    strokes = [np.array(each, float) for each in HANDWRITING[digit]]
    image = as_image(strokes, 28)
    assert center_of_mass(image) == pytest.approx((14, 14), abs=0.1)
    assert (image > 0.5).any(axis=1).sum() in (19, 20)
    assert as_image([each / 4 + 3 for each in strokes], 28) == pytest.approx(image, abs=0.15)


def test_a_single_dot_is_an_image_too():
    assert center_of_mass(as_image([np.zeros((1, 2))], 28)) == pytest.approx((14, 14), abs=0.1)


@pytest.mark.parametrize("form", ["course", "npz", "two files", "label first", "no header"])
def test_the_users_images_and_weights_give_the_numbers_of_a_hand_calculation(
    tmp_path, capsys, form
):
    X, y = np.random.default_rng(1).random((40, 81)).round(3), np.arange(40) % 10
    files = [tmp_path / {"course": "d.mat", "npz": "d.npz"}.get(form, "X.csv")]
    match form:
        case "course":
            savemat(files[0], {"X": X, "y": np.where(y, y, 10)[:, None]})
        case "npz":
            np.savez(files[0], X=X.reshape(-1, 9, 9), y=y)
        case "two files":
            np.savetxt(files[0], X, "%g", ",")
            np.savetxt(labels := tmp_path / "y.csv", y, "%d")
            files.append(labels)
        case "label first":
            names = ",".join(["label", "id", *(f"pixel{i}" for i in range(81))])
            np.savetxt(files[0], np.c_[y, range(40), X], "%g", ",", header=names, comments="")
        case "no header":
            np.savetxt(files[0], np.c_[y, X], "%g", ",")
    thetas = random_thetas((4, 82), (10, 5))
    np.savez(tmp_path / "w.npz", **thetas)
    data = (word for file in files for word in ("--data", file))
    report = printed(capsys, *data, "--set", f"weights={tmp_path / 'w.npz'}", "--set", "test=0")
    z, outputs = last_z(thetas.values(), X), (y - 1) % 10
    cost = (losses(z, np.eye(10)[outputs]).sum() + squares(thetas.values()) / 2) / 40
    assert (report["cost"], report["layers"]) == (pytest.approx(cost), [81, 4, 10])
    assert report["accuracy"] == np.mean(z.argmax(axis=1) == outputs)


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"X": np.eye(30, 17), "y": np.arange(30) % 10}, "17 columns of pixels"),
        ({"X": np.eye(30, 16), "y": np.arange(30) % 11}, "labels “y” of bad.npz do not fit"),
        ({"X": np.eye(30, 16)}, "has no labels"),
        ({"X": np.full((30, 16), np.nan), "y": np.arange(30) % 10}, "no image with every pixel"),
    ],
)
def test_what_is_no_set_of_digits_is_refused_for_its_cause(demo_of, tmp_path, variables, cause):
    np.savez(tmp_path / "bad.npz", **variables)
    with pytest.raises(LecternError, match=cause):
        demo_of("digits", source=tmp_path / "bad.npz")


def test_only_images_are_taken_from_the_plane(small_digits, tmp_path):
    np.savez(tmp_path / "four.npz", X=np.random.default_rng(0).random((30, 4)), y=np.arange(30) % 3)
    images, four = read_table(small_digits), read_table(tmp_path / "four.npz")
    tab = TabModel(LAB)
    opened = [{"source": four}, {"source": images}] * 2 + [{"source": images, "x": 20, "y": 30}]
    lessons = [tab.open_file(changes).stage.lesson.name for changes in opened]
    assert lessons == ["sandbox", "digits", "sandbox", "digits", "sandbox"]
    tab.open_file({"source": four}), tab.open_file({"source": images})
    assert tab.apply(OpenLesson("sandbox")).live.settings.source is four


def test_a_lecture_holds_the_images_the_weights_and_the_drawing_and_nothing_else(
    small_digits, tmp_path
):
    (private := tmp_path / "private-folder").mkdir()
    X, y = (loadmat(small_digits)[name] for name in "Xy")
    savemat(private / "d.mat", {"X": X, "y": y, "salary": np.full((300, 1), 2.7182818)})
    savemat(private / "secret.mat", random_thetas((4, 65), (10, 5)))
    files = {"source": private / "d.mat", "weights": str(private / "secret.mat")}
    stage = stage_of("network", "digits", 4, train_on=True, drawing=drawing_of("7"), **files)
    (scene,) = reopened(tmp_path, scene_of(stage))
    for position in (0, 6, 105):
        ours, theirs = frame_of(stage.seek(position)), frame_at(scene, position)
        assert ours.caption == theirs.caption
        assert plain(ours.live.state) == plain(theirs.live.state)
    assert theirs.live.picture.strokes
    marks = "private-folder", "secret", "salary", 2.7182818
    assert not [mark for mark in marks if holds(tmp_path / "talk.lectern", mark)]


def test_a_lecture_cannot_name_a_file_of_weights(tmp_path):
    savemat(tmp_path / "w.mat", random_thetas((10, 401)))
    with pytest.raises(LecternError, match="weights must be a list"):
        settings_of(LAB.lesson("digits"), {"weights": str(tmp_path / "w.mat")})


@pytest.mark.parametrize("lesson", ["sandbox", "digits"])
def test_saved_weights_start_a_run_where_it_ended(tmp_path, capsys, lesson):
    first = "--set", "hidden=[5]", "--iterations", 3, "--out", tmp_path / "w.json"
    saved = printed(capsys, "--lesson", lesson, *first)
    again = "--set", f"weights={tmp_path / 'w.json'}", "--iterations", 0
    loaded = printed(capsys, "--lesson", lesson, *again)
    assert (loaded["cost"], loaded["weights"]) == (saved["cost"], saved["weights"])


def test_given_weights_train_only_when_asked(trained):
    given = {"hidden": [], "weights": [0.0] * 4010}
    demo, state = trained("digits", **given)
    assert not state.theta.any()
    assert batch.run(demo, 8).iteration == 8 and batch.run(demo, 8).cost < state.cost / 2


@pytest.mark.parametrize(
    "lesson", [each.name for each in LAB.lessons if each.inputs and each.name != "digits"]
)
def test_every_lesson_in_the_plane_takes_matrices(demo_of, tmp_path, lesson):
    thetas = random_thetas((2, 3), (1, 3))
    savemat(tmp_path / "w.mat", thetas)
    settings = demo_of(lesson, weights=str(tmp_path / "w.mat")).settings
    assert settings.hidden == (2,)
    assert settings.weights == (*thetas["Theta1"].T.flat, *thetas["Theta2"].T.flat)


@pytest.mark.parametrize(
    ("lesson", "variables", "cause"),
    [
        ("sandbox", {"W": np.eye(3)}, "does not hold a network's weights"),
        ("sandbox", random_thetas((2, 3), (1, 2)), "Theta2 needs 3 columns"),
        ("sandbox", {"Theta1": [[1, np.nan, 2]]}, "NaN or infinite"),
        ("sandbox", random_thetas((25, 401), (10, 26)), "400-25-10 network.*'digits'"),
        ("digits", random_thetas((2, 3), (1, 3)), "2-2-1 network"),
        ("digits", random_thetas((10, 65)), "has 4,010 weights, but 650 are given"),
    ],
)
def test_weights_that_do_not_fit_are_refused_for_their_cause(tmp_path, lesson, variables, cause):
    savemat(tmp_path / "w.mat", variables)
    with pytest.raises(LecternError, match=cause):
        stage_of("network", lesson, weights=tmp_path / "w.mat")


def test_the_preconditioner_is_a_step_taken_with_centred_inputs():
    network, dice = Network.of((3, 2), "sigmoid"), np.random.default_rng(0)
    mean, gradient = dice.random(3), dice.normal(size=8)
    uncentre = np.kron(np.block([[1, -mean], [np.zeros((3, 1)), np.eye(3)]]), np.eye(2))
    assert centring(network, [mean], gradient) == pytest.approx(uncentre @ uncentre.T @ gradient)


@pytest.mark.parametrize(
    ("drawing", "step", "view"),
    [((), None, "mistakes"), ((), 6, "pad"), ((0.5, 0.2, 1, 0.5, 0.8, 0), None, "pad")],
)
def test_a_picture_is_of_the_empty_pad_only_if_that_step_is_asked_for(drawing, step, view):
    scene = scene_of(stage_of("network", "digits", 0, epochs=1, drawing=drawing), 6)
    assert Pages((scene,), SceneCache(), step).last().frame.live.state.phase == view
