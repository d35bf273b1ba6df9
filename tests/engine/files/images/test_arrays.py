import json

import numpy as np
import pytest
from scipy.io import savemat

from lectern.engine.errors import LecternError
from lectern.engine.files.images.reader import read_photo
from lectern.main import main
from tests.engine.palette.images import thumbnail, with_alpha

PIXELS = thumbnail()[:, :100]
FORMS = {
    "bytes": PIXELS,
    "whole numbers": PIXELS.astype(int),
    "fractions": PIXELS / 255,
    "single": np.float32(PIXELS / 255),
    "up to 255": PIXELS.astype(float),
    "sixteen bits": PIXELS.astype(">u2") * 257,
    "opaque": with_alpha(PIXELS, 255) / 255,
}


def saved(path, **arrays):
    if path.suffix == ".mat":
        savemat(path, arrays)
    elif path.suffix == ".npz":
        np.savez_compressed(path, **arrays)
    else:
        np.save(path, arrays["A"])
    return path


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("suffix", ["mat", "npy", "npz"])
def test_an_array_reads_as_its_image(tmp_path, suffix, form):
    read = read_photo(saved(tmp_path / f"bird.{suffix}", k=np.ones((5, 3)), A=FORMS[form]))
    assert np.array_equal(read.pixels, PIXELS)
    assert (read.name, read.notices) == (f"bird.{suffix}", ())


def test_the_command_line_finds_its_colours(tmp_path, capsys):
    flag = np.repeat([[[200, 30, 30], [20, 60, 220]]], 4, axis=0) / 255
    main(["run", "palette", "--data", str(saved(tmp_path / "flag.mat", A=flag))])
    report = json.loads(capsys.readouterr().out)
    assert (report["width"], report["height"]) == (2, 4)
    assert sorted(report["hex"]) == ["#143cdc", "#c81e1e"]


def test_of_several_images_the_largest_is_taken_and_named(tmp_path):
    read = read_photo(saved(tmp_path / "two.npz", small=PIXELS[:9], large=PIXELS))
    assert np.array_equal(read.pixels, PIXELS)
    assert read.notices == ("two.npz holds 2 images. This is “large”, not “small”.",)


def test_a_slight_overshoot_is_clipped_and_twelve_bits_are_scaled(tmp_path):
    over = read_photo(saved(tmp_path / "a.npy", A=np.array([[[-0.03, 0.2, 1.04]]])))
    deep = read_photo(saved(tmp_path / "a.npy", A=np.array([[[0, 819, 4095]]])))
    assert over.pixels.tolist() == deep.pixels.tolist() == [[[0, 51, 255]]]
    assert "clipped" in over.notices[0]
    assert "12-bit" in deep.notices[0]


def test_a_hidden_value_has_no_say_in_the_range(tmp_path):
    read = read_photo(saved(tmp_path / "a.npy", A=np.array([[[1, 0, 0, 1], [np.nan, 9, 9, 0]]])))
    assert read.pixels.tolist() == [[[255, 0, 0, 255], [0, 0, 0, 0]]]


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.ones((24, 2)), "“A” is 24 × 2"),
        (np.full((2, 2, 3), np.nan), "NaN"),
        (np.array([[[-2.1, 0, 2.6]]]), "from −2.1.* to 2.6"),
        (np.array([[[0, 1, 1e6]]]), "Scale it"),
    ],
)
def test_what_is_no_image_is_refused_with_its_cause(tmp_path, array, cause):
    with pytest.raises(LecternError, match=cause):
        read_photo(saved(tmp_path / "odd.npz", A=array))
