"""Large files, made on the spot."""

import numpy as np
from PIL import Image
from skimage import data


def write_table(path, rows):
    rng = np.random.default_rng(1)
    labels = rng.integers(0, 4, rows)
    points = rng.normal(size=(rows, 2)) + np.array([[0, 0], [4, 1], [1, 4], [5, 5]])[labels]
    np.savetxt(path, np.c_[points, labels], "%.6g", ",", header="x,y,class", comments="")
    return path


def write_photo(path, megapixels):
    """An enlarged photograph with a camera's grain, without which it would have too few colours."""
    height = round((megapixels * 1e6 * 3 / 4) ** 0.5)
    source = Image.fromarray(data.stereo_motorcycle()[0])
    pixels = np.array(source.resize((height * 4 // 3, height), Image.Resampling.BICUBIC), np.int16)
    pixels += np.random.default_rng(1).integers(-4, 5, pixels.shape, np.int8)
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(path, quality=92)
    return path
