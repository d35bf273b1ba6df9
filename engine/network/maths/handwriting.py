"""Pen strokes as an image, prepared as MNIST's are.

The digit is scaled to fit a box of 20 × 20, and its centre of mass is put in the middle of 28 × 28.
"""

import numpy as np
from PIL import Image, ImageDraw

from ...arrays import Floats

FINE = 8  # it is drawn this many times as large, for grey edges
FIELD, BOX, PEN = 28 * FINE, 20 * FINE, 20


def as_image(strokes: list[Floats], side: int) -> Floats:
    """Each stroke is points × (across, down). The ink is 1, and the paper 0."""
    if not strokes:
        return np.zeros((side, side))
    points = np.concatenate(strokes)
    low, high = points.min(axis=0), points.max(axis=0)
    scale = (BOX - PEN) / max((high - low).max(), 1e-6)
    paper = Image.new("L", (FIELD, FIELD))
    pen = ImageDraw.Draw(paper)
    for stroke in strokes:
        path = np.round((stroke - (low + high) / 2) * scale + FIELD / 2)
        pen.line(path.ravel().tolist(), 255, PEN)
        for x, y in path.tolist():
            pen.ellipse((x - PEN / 2, y - PEN / 2, x + PEN / 2 - 1, y + PEN / 2 - 1), 255)
    ink, places = np.asarray(paper, float), np.arange(FIELD) + 0.5
    # MNIST's middle is that of its pixel (14, 14), counted from 0.
    across, down = (14.5 * FINE - np.average(places, weights=ink.sum(axis)) for axis in (0, 1))
    centred = paper.rotate(0, translate=(round(across), round(down))).reduce(FINE).convert("F")
    image: Floats = np.asarray(centred.resize((side, side), Image.Resampling.BICUBIC), float) / 255
    return image
