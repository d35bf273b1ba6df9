"""Every sentence of the palette lab, against k-means and PSNR worked out by brute force."""

import io
from functools import cache, lru_cache

import numpy as np
import pytest
from PIL import Image
from scipy.cluster.vq import vq

from lectern.engine.core.frame import frame_of
from lectern.engine.core.stage import Stage
from lectern.engine.palette import base
from lectern.engine.palette.data.original import shipped
from lectern.engine.plots.shapes import Polygon
from tests.engine.claims import Claims, value_of
from tests.engine.palette.images import photo, thumbnail
from tests.engine.shapes import drawn

claims = Claims("palette")
oracle, term = claims.oracle, claims.term
N = r"([\d.,]*\d(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?)"
END = 10**4
FEW_COLOURS = photo([[(200, 0, 0), (0, 0, 200)], [(0, 90, 0), (0, 0, 200)]])
BARS = photo([[(v, v, v) for v in (0, 30, 60, 90, 165, 195, 225, 255)]] * 4)
VALUES = {"k": [2, 3, 7, 16, 40]}

claims.always(
    "A pixel is three numbers from 0 to 255, red, green and blue, of eight bits each.",
    "Each pixel now keeps only the number of its colour in the palette.",
    "An index for every pixel, and the palette once, against 24 bits for every pixel.",
    "A PNG adds headers, and zips the indices losslessly: neighbours often share one.",
    "Every iteration visits every pixel, so fewer are quicker. Do they still show which colours "
    "matter?",
    "Assign and move run to the end on the small image alone.",
    "For comparison, k-means on every pixel of the large image.",
    "Halve the fullest box of pixels across its longest side, again and again. "
    "No cut is ever revised.",
    "Assign and move revise the colours again and again, to lower the squared error.",
    "Each row of μ is a centre. Drag one to move it.",
)
# Names, questions and definitions
claims.always(
    *(each.title for each in claims.lab.lessons),
    *("Start", "Assign", "Move", "The palette", "A palette", "The count", "The real file"),
    *("A small image", "Fit", "Apply", "What did it cost?", "Uniform", "Median cut", "k-means"),
    *("Original", "Distortion by step", "What each pixel stores", "Bits in all", "The saved PNG"),
    *("24 bits", "R, G, B: 24 bits", "24 a pixel", "none yet", "RMS error against size"),
    *("Points and centres", "this run"),
    "With k colours a pixel needs ⌈log₂ k⌉ bits, and the palette is sent once.",
    "A palette found on a few pixels can be applied to them all.",
    "Each doubling of k costs one more bit a pixel. What does that buy?",
    "A fixed grid, one round of cuts, or k-means: which palette serves this image best?",
    "A centre with no pixels has no mean. It can stay put, or take the worst-served pixel.",
    "Your own image, with every setting.",
)
claims.symbols(
    *("c_i", "x", "c", "…", "μ_1", r"\\text\{(so|was|against the count of|[01 ]+)\}"),
    *(r"\(\d+,\d+,\d+\)", r"P\(x\)∝\\min_j‖x−μ_j‖\^2", r"\\arg\\max_\{x_i\}‖x_i−μ_\{c_i\}‖\^2"),
    r"10\\log_\{10\}\\frac\{255\^2\}\{\\text\{MSE\}\}",
)


@pytest.fixture(autouse=True)
def small_photographs(monkeypatch):
    monkeypatch.setattr(base, "shipped", cache(lambda name: photo(thumbnail(name, 10))))


@lru_cache(maxsize=8)
def counted(image):
    """Its distinct colours, and how many pixels have each."""
    codes, counts = np.unique(image.pixels[..., :3] @ [1 << 16, 1 << 8, 1], return_counts=True)
    return (codes[:, None] >> [16, 8, 0] & 255).astype(np.uint8), counts


def points(demo):
    if demo.name == "plane":
        return demo.data.points.xy.T, np.ones(demo.data.points.xy.shape[1])
    colours, counts = counted(demo.data.fitted)
    return demo.space.points(colours), counts


def sizes(demo, centres):
    x, counts = points(demo)
    return np.bincount(vq(x, centres)[0], counts, len(centres))


def distortion(demo, assigned_to, centres):
    x, counts = points(demo)
    return np.average(((x - centres[vq(x, assigned_to)[0]]) ** 2).sum(axis=1), weights=counts)


def square_error(demo, palette):
    if demo.settings.dither:
        saved = np.asarray(Image.open(io.BytesIO(demo.applied(palette).png)).convert("RGB"))
        return np.mean((saved.astype(float) - demo.data.shown.pixels) ** 2)
    colours, counts = counted(demo.data.shown)
    labels = vq(demo.space.points(colours), demo.space.points(palette))[0]
    return np.average(((colours - palette[labels].astype(float)) ** 2).mean(axis=1), weights=counts)


def lead(one, other):
    """In decibels, of the first square error over the second."""
    return 10 * np.log10(other / one) if one and other else 0 if one == other else np.inf


def errors(seen):
    return [square_error(seen.demo, palette) for palette in seen.run.state.palettes]


def about(written, value, within=0.051):
    return value_of(written) == pytest.approx(value, abs=within)


def are_pixels(seen):
    return vq(seen.run.state.centres, points(seen.demo)[0])[1].max() < 1e-4


@oracle(r"The (\d+) centres start at the colours of \1 pixels drawn at random\.")
@oracle(r"k-means\+\+ draws (\d+) pixels one by one, favouring those far from all drawn so far\.")
@oracle(r"k-means\+\+ draws (\d+) well-spread pixels, keeping the best of several tries\.")
def _(seen, k):
    return len(seen.run.state.centres) == int(k) and are_pixels(seen)


@oracle(r"Click the image to pick colours: (\d+) of (\d+) so far\. k-means\+\+ draws the rest\.")
def _(seen, picked, k):
    return len(seen.run.settings.picks) == int(picked) < int(k) == len(seen.run.state.centres)


@oracle(r"The \d+ centres start at the colours picked\. Click the image to replace the oldest\.")
def _(seen):
    return (seen.demo.palette(seen.run.state) == seen.run.settings.picked).all()


def on_a_grid(palette):
    return np.prod([len(set(channel)) for channel in palette.T]) == len(palette)


@oracle(r"The \d+ centres start on an even grid, whatever colours the image has\.")
def _(seen):
    return on_a_grid(seen.demo.palette(seen.run.state))


@oracle(r"An even grid has room for (\d+) of the (\d+) centres\. k-means\+\+ draws the rest\.")
def _(seen, grid, k):
    pixels = vq(seen.run.state.centres, points(seen.demo)[0])[1] < 1e-4
    return not on_a_grid(seen.demo.palette(seen.run.state)) and pixels.sum() >= int(k) - int(grid)


@oracle(r".* has only (\d+) colours?, so k-means needs no more\.")
def _(seen, distinct):
    return len(counted(seen.demo.data.fitted)[0]) == int(distinct)


@oracle(r"There are no more colours than centres, so each colour is its own centre\.")
@oracle(r"Every colour of the image is in the palette, so more bits buy nothing\.")
def _(seen):
    return square_error(seen.demo, seen.demo.palette(seen.run.state)) == 0


@oracle(
    r"(?:Each \w+ joins its nearest centre|Each centre moves to the mean (?:colour )?of its \w+)\. "
    rf"(?:The mean squared distance J is|J is still|J falls from {N} to) {N}\."
)
def _(seen, before, now):
    state = seen.run.state
    found = distortion(seen.demo, state.assigned_to, state.centres)
    fell = not before or (about(before, seen.run.history["J"][-2]) and value_of(before) > found)
    return fell and about(now, found) and sizes(seen.demo, state.assigned_to).all()


@oracle(r"Each pixel joins .*\. (?:Centre (\d+) is|(\d+) centres are) nearest to no pixel at all\.")
def _(seen, which, many):
    empty = np.flatnonzero(sizes(seen.demo, seen.run.state.centres) == 0) + 1
    return empty.tolist() == [int(which)] if which else len(empty) == int(many)


@oracle(r"Centre (\d+) has no pixels to average, so it jumps to the worst-served pixel\.")
def _(seen, j):
    state, x, j = seen.run.state, points(seen.demo)[0], int(j) - 1
    gap, worst = vq(state.centres[[j]], state.assigned_to)[1][0], vq(x, state.assigned_to)[1].max()
    return not sizes(seen.demo, state.assigned_to)[j] and np.isclose(gap, worst)


@oracle(
    r"Centre (\d+) has no pixels to average, so it stays put\. "
    rf"(?:For now, no pixel uses it|With the others moved, it is nearest to {N} pixels?)\."
)
def _(seen, j, pixels):
    state, j = seen.run.state, int(j) - 1
    before, now = (sizes(seen.demo, each)[j] for each in (state.assigned_to, state.centres))
    stayed = (state.centres[j] == state.assigned_to[j]).all()
    return stayed and (before, now) == (0, value_of(pixels or "0"))


@oracle(r"The centres are rounded .* only an index: (\d+) bits?, not 24\.")
def _(seen, bits):
    return int(bits) == np.ceil(np.log2(len(seen.run.state.centres)))


@oracle(r"Converged after \d+ iterations?: no centre moves\.")
def _(seen):
    return (seen.run.state.centres == seen.run.state.assigned_to).all()


@oracle(r"Converged after \d+ iterations?: the last lowered J by under (.*)%\.")
def _(seen, share):
    state, before = seen.run.state, seen.run.history["J"][-3]
    return 1 - distortion(seen.demo, state.assigned_to, state.centres) / before < float(share) / 100


@oracle(
    r"(?:(.*)\. )?(?:The (left|right) run (is|ends) ([\d.]+) dB higher in PSNR"
    r"|So far the two runs are level|The two runs (end) equally well)\."
    r"(?: k-means only goes downhill, so it can miss the best palette\.)?"
)
def _(seen, start, side, verb, decibels, end):
    runs = zip(seen.demos, seen.frame.runs, strict=True)
    left, right = (square_error(demo, demo.palette(run.state)) for demo, run in runs)
    found = lead(left, right) if side == "left" else lead(right, left)
    ended = all(run.state.stop for run in seen.frame.runs) == (verb == "ends" or bool(end))
    right = about(decibels, found, 0.011) if side else abs(found) < 0.06
    return ended and right and (not start or are_pixels(seen))


def own_distortion(demo, state):
    """A revived centre has taken one pixel, and sits on it."""
    left = vq(state.centres[list(state.revived)], state.assigned_to)[0] if state.revived else []
    spared = ((state.centres[list(state.revived)] - state.centres[left]) ** 2).sum()
    return distortion(demo, state.assigned_to, state.centres) - spared / points(demo)[1].sum()


def newest_palette(seen):
    state = seen.run.state
    return state.palettes[-1] if hasattr(state, "palettes") else seen.demo.palette(state)


def index_bits(seen):
    return max(np.ceil(np.log2(len(newest_palette(seen)))), 1)


@oracle(r"Two steps take turns, and neither can raise the distortion\.")
@oracle(r"Points join their nearest centre, centres move to their mean, and J cannot rise\.")
@oracle(r"k-means only goes downhill, so its start can decide where it ends\.")
def _(seen):
    falling = seen.run.history["J"]
    return (np.diff(falling) <= 1e-6 * falling[0]).all()


@oracle(r"(\w+\.(?:png|jpg))")
def _(seen, name):
    return name == seen.demo.data.shown.name


@oracle(rf"{N} × {N} pixels")
def _(seen, width, height):
    return (value_of(height), value_of(width)) == seen.demo.data.shown.pixels.shape[:2]


@oracle(r"Pixels in (\w+) space")
def _(seen, space):
    return space.lower() == seen.run.settings.space


@oracle(r"(in their own colours)|coloured by centre")
def _(seen, own):
    shown = {tuple(each) for each in seen.run.panels[1].picture.dots.colours.tolist()}
    centres = seen.demo.space.colours(seen.run.state.assigned_to)
    return shown <= set(
        map(tuple, (counted(seen.demo.data.fitted)[0] if own else centres).tolist())
    )


@oracle(rf"J = {N}")
def _(seen, written):
    return about(written, own_distortion(seen.demo, seen.run.state))


@oracle(r"(Random pixels|k-means\+\+)")
def _(seen, start):
    (run,) = (each for each in seen.frame.runs if each.name == start)
    return run.settings.start == {"R": "random", "k": "kmeans++"}[start[0]]


@oracle(rf"PSNR {N} dB · (\d+) iterations?")
def _(seen, decibels, iterations):
    found = lead(square_error(seen.demo, newest_palette(seen)), 255**2)
    return about(decibels, found, 0.006) and int(iterations) == seen.run.state.iteration


@oracle(r"(Both have stopped)|One goes on")
def _(seen, both):
    return sum(bool(run.state.stop) for run in seen.frame.runs) == (2 if both else 1)


@oracle(r"(?:an index: )?(\d) bits?")
@oracle(r"(\d) a pixel \+ palette")
def _(seen, bits):
    return int(bits) == index_bits(seen)


@oracle(r"(\d+) (?:× 24 bits|colours?)")
def _(seen, k):
    return int(k) == len(newest_palette(seen))


@term(r"μ(?:_\{(\d+)\})?")
def _(seen, j):
    state = seen.run.state
    return None if hasattr(state, "palettes") else state.centres[int(j) - 1 if j else slice(None)]


@term(r"\\frac\{1\}\{N_\{(\d+)\}\}\\sum(?:\\nolimits)?_\{(?:i:)?c_i=\1\}x_i")
def _(seen, j):
    (x, counts), state = points(seen.demo), seen.run.state
    own = vq(x, state.assigned_to)[0] == int(j) - 1
    return np.average(x[own], 0, counts[own]) if own.any() and not state.revived else None


@term("x_i")
def chosen_pixel(seen):
    pixels, (across, down) = seen.demo.data.shown.pixels, seen.run.settings.pixel
    return seen.demo.space.points(
        pixels[int(down * len(pixels)), int(across * pixels.shape[1]), :3]
    )


@term(r"\\arg\\min_j‖x_i−μ_j‖\^2")
def _(seen):
    worked = seen.demo.name not in ("plane", "small-to-large")
    return vq(chosen_pixel(seen)[None], seen.run.state.centres)[0] + 1 if worked else None


@term(r"‖x_i−μ_\{(\d+)\}‖\^2")
def _(seen, j):
    return ((chosen_pixel(seen) - seen.run.state.centres[int(j) - 1]) ** 2).sum()


@term("J", r"\\frac\{1\}\{n\}\\sum(?:\\nolimits)?_i‖x_i−μ_\{c_i\}‖\^2")
def _(seen):
    return own_distortion(seen.demo, seen.run.state)


@term(r"J_\{\\text\{(left|right)\}\}")
def _(seen, side):
    return own_distortion(seen.demos[side == "right"], seen.frame.runs[side == "right"].state)


@term(r"\\text\{Both are exact\.\}")
def _(seen):
    assert errors(seen) == [0, 0]


@term(r"\\text\{∞ dB\}(?:−[\d.]+)?")
def _(seen):
    return np.inf


@term(r"\\text\{(PSNR|RMS error)\}")
def _(seen, measure):
    error = square_error(seen.demo, newest_palette(seen))
    return lead(error, 255**2) if measure == "PSNR" else error**0.5


@term(r"(n⌈\\log_2k⌉\+)?24k")
def _(seen, indices):
    pixels = counted(seen.demo.data.shown)[1].sum()
    return bool(indices) * pixels * index_bits(seen) + 24 * len(newest_palette(seen))


@term(r"\\frac\{n_\{\\text\{large\}\}\}\{n_\{\\text\{small\}\}\}")
def _(seen):
    return seen.demo.data.shown.pixels[..., 0].size / seen.demo.small.pixels[..., 0].size


@oracle(rf"Each centre is the mean of its points already\. J is still {N}\.")
def _(seen, written):
    (x, _), centres = points(seen.demo), seen.run.state.centres
    means = [x[vq(x, centres)[0] == j].mean(axis=0) for j in range(len(centres))]
    return np.allclose(means, centres) and about(written, distortion(seen.demo, centres, centres))


@oracle(rf"An empty cluster first takes the worst-served point\. J falls from {N} to {N}\.")
def _(seen, before, now):
    return not sizes(seen.demo, seen.run.state.assigned_to).all() and value_of(before) > value_of(
        now
    )


@oracle(r"(a cell is nearest to one centre)|the cells are from before the move")
def _(seen, present):
    centres = seen.run.state.centres if present else seen.run.state.assigned_to
    cells = [cell.xy.mean(axis=1) for cell in drawn(seen.run, "data", Polygon)]
    return vq(np.array(cells), centres)[0].tolist() == list(range(len(centres)))


@oracle(r"The lowest J found for each k")
def _(seen):
    lowest, x = seen.run.panels[2].numbers()["J"], points(seen.demo)[0]
    return np.isclose(lowest[0], x.var(axis=0).sum()) and (np.diff(lowest) <= 0).all()


@oracle(r"There is room for only (\d+) centres?: no more points differ\.")
def _(seen, distinct):
    return int(distinct) == len(np.unique(points(seen.demo)[0], axis=0)) < seen.run.settings.k


def test_the_plane():
    cases = [{"points": 4, "k": 6}, {"start": "drag", "k": 2, "means": [0, 0, 4.2, 3.6]}]
    assert claims.sweep("plane", [0, 1, 2, 3, END], cases) == []


def test_planted_lies_are_noticed():
    stage = Stage.open(claims.lab, claims.lab.lesson("plane"), {})
    assert claims.unnoticed(frame_of(stage.seek(2))) == []


@pytest.mark.parametrize("lesson", ["assign-and-move", "empty-cluster", "bad-start", "sandbox"])
def test_the_stepped_lessons(lesson):
    cases = {
        "empty-cluster": [
            {"source": shipped("coffee"), "empty": "stay"},
            {"empty": "stay"},
            {"k": 7},
        ],
        "sandbox": [
            {"source": FEW_COLOURS},
            {"k": 2, "start": "picked", "picks": ["#000000", "#ffffff"]},
        ],
    }
    assert claims.sweep(lesson, [0, 1, 2, 4, END], cases.get(lesson, ()), **VALUES) == []


@oracle(rf"The image has {N} colours?\. k-means picks (\d+) to stand for them, .*")
def _(seen, distinct, k):
    found = len(counted(seen.demo.data.shown)[0]), len(seen.run.state.palettes[0])
    return found == (value_of(distinct), int(k))


@oracle(rf"{N} bits have become {N}, the palette included\.")
def _(seen, before, after):
    n, k = counted(seen.demo.data.shown)[1].sum(), len(seen.run.state.palettes[0])
    return (value_of(before), value_of(after)) == (24 * n, n * np.ceil(np.log2(k)) + 24 * k)


@oracle(r"(?:One assign step, and no move: each pixel .*|Those colours (dither) the large image\.)")
def _(seen, dither):
    return seen.run.settings.dither == bool(dither)


@oracle(rf"Fitting on {N} pixels? in place of {N} costs (?:nothing here|{N} dB)\.")
def _(seen, small, large, decibels):
    cheap, full = errors(seen)
    counts = [image.pixels[..., 0].size for image in (seen.demo.small, seen.demo.data.shown)]
    right = about(decibels or "0", max(lead(full, cheap), 0), 0.011)
    return right and counts == [value_of(small), value_of(large)]


@oracle(rf"One bit a pixel can name two colours\. The RMS error is {N}\.")
@oracle(rf"One more bit a pixel doubles the colours\. The RMS error goes from {N} to {N}\.")
def _(seen, *written):
    palettes = seen.run.state.palettes[-len(written) :]
    return all(map(about, written, (square_error(seen.demo, each) ** 0.5 for each in palettes)))


@oracle(rf"The second bit lowers the RMS error by {N}, and the eighth by {N}\.( Each bit buys .*)?")
def _(seen, first, last, less):
    gains = -np.diff(np.sqrt(errors(seen)))
    return all(map(about, (first, last), gains[[0, -1]])) and bool(less) == all(np.diff(gains) < 0)


@oracle(
    r"A (\d+) × (\d+) × (\d+) grid of colours, .* (?:No pixel uses (\d+) of them|Every one .*)\."
)
def _(seen, *numbers):
    palette, (*levels, unused) = seen.run.state.palettes[0], (int(each or 0) for each in numbers)
    used = sizes(seen.demo, palette.astype(float))
    if seen.run.settings.dither:
        used = np.bincount(seen.demo.applied(palette).indices().ravel(), minlength=len(palette))
    return levels == [len(set(c)) for c in palette.T] and unused == (used == 0).sum()


@oracle(r"k-means is (.*) the uniform palette and (.*) median cut\.")
def _(seen, *margins):
    *rivals, own = errors(seen)
    signs = {"above": 1, "below": -1, "with": 0}
    said = [signs[m.split()[-1]] and signs[m.split()[-1]] * value_of(m.split()[0]) for m in margins]
    return said == pytest.approx([lead(own, each) for each in rivals], abs=0.011)


@pytest.mark.parametrize("lesson", ["bits", "small-to-large", "rivals"])
def test_the_lessons_on_finished_palettes(lesson):
    cases = [{"source": photo(thumbnail(stride=8)), "dither": True}, {"source": FEW_COLOURS}]
    cases += [{"k": 256}, {"source": BARS, "k": 4}]
    assert claims.sweep(lesson, range(5), cases, **VALUES) == []


def test_how_many():
    cases = [{"source": FEW_COLOURS}]
    assert claims.sweep("how-many", [0, 1, 2], cases, **VALUES) == []
    for changes in ({}, {"source": BARS}):
        whole = Stage.open(claims.lab, claims.lab.lesson("how-many"), changes).seek(END)
        assert list(claims.faults(frame_of(whole))) == []
