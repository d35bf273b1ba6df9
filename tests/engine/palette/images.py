"""Images for the tests, and runs on them."""

import io

import numpy as np
from PIL import Image

from lectern.engine import batch
from lectern.engine.files.images.photo import Photo
from lectern.engine.palette.data.original import shipped
from lectern.engine.palette.lessons import LAB


def photo(pixels):
    return Photo("test.png", np.array(pixels, np.uint8))


def thumbnail(name="astronaut", stride=4):
    return shipped(name).pixels[::stride, ::stride].copy()


def with_alpha(pixels, alpha):
    return np.dstack([pixels, np.broadcast_to(alpha, pixels.shape[:2])]).astype(np.uint8)


def run(source, lesson="sandbox", iterations=None, **changes):
    """The demo and its last state, as `lectern run` gets them."""
    source = photo(source) if isinstance(source, np.ndarray | list) else source
    lesson = LAB.lesson(lesson)
    settings = LAB.settings(lesson, {"source": source, **changes})
    demo = lesson.demo(settings, lesson.demo.prepare(settings))
    return demo, batch.run(demo, iterations)


def saved(demo, state):
    return Image.open(io.BytesIO(demo.compressed(state).png))


def rgba(image):
    return np.asarray(image.convert("RGBA"))


def psnr(original, result):
    """Over the pixels that are not fully transparent."""
    visible = original[..., 3:].all(axis=2)
    error = np.mean((original[visible][:, :3].astype(float) - result[visible][:, :3]) ** 2)
    return 10 * np.log10(255**2 / error) if error else np.inf
