"""Large files, made on the spot."""

from dataclasses import replace

import numpy as np
from PIL import Image
from skimage import data

from lectern.engine.lecture.file import read_lecture, write_lecture
from lectern.engine.lecture.ink import Stroke
from tests.engine.lecture.pdfs import write_pdf

SLIDE = """## Slide {0}

- A line of words, with $x_{{{0}}}^2$ among them

| Model | Cost |
|---|--:|
| One | {0} |

$$J = \\sum_{{i=1}}^{{{0}}} \\log p(x_i)$$

"""
DEMO = '## Demo {0}\n\n```lectern\nlab = "em"\nat = 1\nsteps = 1\n[set]\nseed = {0}\n```\n\n'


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


def write_markdown(path, scenes):
    """Slides and demos in turn."""
    path.write_text("".join((SLIDE + DEMO).format(n) for n in range(scenes // 2)))
    return path


def write_pages(path, pages):
    return write_pdf(path, *(f"Page {n}|a line of words|and another" for n in range(pages)))


def write_inked(path, strokes):
    """A lecture of one slide, with so many strokes on it."""
    slide, _ = read_lecture(write_markdown(path.with_suffix(".md"), 2)).scenes
    write_lecture((replace(slide, ink=scribbles(strokes, (1640, 922))),), path)
    return path


def scribbles(count, page, plot=None):
    random = np.random.default_rng(0)
    walks = random.uniform(200, 800, (count, 1, 2)) + random.normal(0, 4, (count, 60, 2)).cumsum(1)
    points = (tuple(walk.round(1).ravel().tolist()) for walk in walks)
    return tuple(Stroke(0, "pen", "#D55E00", page, xy, compact=False, plot=plot) for xy in points)
