"""The gradient check's pictures: J along one parameter, the unrolled vector, and the error's V."""

import math
from dataclasses import dataclass

import numpy as np

from ....arrays import Floats
from ....core.slide import Slide
from ....plots.controls import Edit
from ....plots.extent import Extent
from ....plots.plot import Plot
from ....plots.shapes import Key
from ....text.numbers import lowered, number
from ...drawing.matrices import cells_of, centre_of, side_by_side
from ...drawing.shading import NEGATIVE, POSITIVE, signed
from ...maths.check import Check
from ...notation import Notation

SECANT, TANGENT = "orange", "blue"
SMALLEST_ERROR = 1e-16
MOST_CELLS = 60  # that are drawn one by one
VECTOR = Extent(-0.5, 0.5, 1, 0.84)  # under the matrices, in a diagram one unit wide and high


@dataclass(frozen=True, eq=False)
class Probe:
    """The check as it stands at one step."""

    check: Check
    phase: str
    checked: int  # how many parameters have been
    index: int  # of the one on show
    epsilon: float  # how far that is moved

    @property
    def begun(self) -> bool:
        return self.phase not in ("start", "unrolled")

    def draw_section(self, slide: Slide) -> None:
        """J as one parameter moves and all the others stay, with its secant and its tangent."""
        check, index, epsilon = self.check, self.index, self.epsilon
        name, at = f"θ{lowered(index + 1)}", check.theta[index]
        share = {"secant": 1.7, "parameter": 0.9}.get(self.phase, 0.55)
        keys = [Key("secant", SECANT), Key("tangent", TANGENT, dashed=True)] if share > 0.6 else []
        panel = slide.panel(f"J along {name} alone", "section", note=keys, share=share)

        def costs(places: Floats) -> Floats:
            return np.stack([places, check.costs(index, places - at)])

        # A kink can be seen only from as close as ε.
        kink = self.checked and check.kinks[index] and epsilon > 1e-7
        reach = 3 * epsilon if kink else 1.5 if self.phase == "secant" else 3.0
        curve, ends = costs(at + np.linspace(-reach, reach, 41)), np.array([-reach, reach])
        probes = costs(at + np.array([-epsilon, epsilon]))
        slopes = check.secant(index, epsilon), float(check.gradient[index])
        tangent = np.stack([at + ends, check.cost(index, 0) + slopes[1] * ends])
        whole = Extent.around(np.hstack([curve, tangent]), 0.12)  # it holds still as ε shrinks
        if (zoom := panel.run.lesson.settings.zoom_of("section"))[2] > 1:
            curve = costs(np.linspace(*whole.zoomed(zoom)[:2], 41))
        panel.numbers = lambda: {"parameter": curve[0], "cost": curve[1]}
        plot = panel.plot(
            whole[:2], whole[2:], xlabel=name, ylabel="J", fit=[curve, tangent], glides=False
        )
        if not self.begun:
            plot.line(curve[0], curve[1], "ink", 4)
            return

        # Keys hold the name: between two parameters the curve jumps, and so must what lies on it.
        view, apart = plot.view, 2 * epsilon / plot.view.width
        plot.line(at + ends, probes[1].mean() + slopes[0] * ends, SECANT, 8, key=name)
        plot.line(curve[0], curve[1], "ink", 4)
        plot.line(tangent[0], tangent[1], TANGENT, 5, dashed=True)
        for row, (line, colour) in enumerate((("secant", SECANT), ("tangent", "accent"))):
            words, shift = f"{line}: slope {number(slopes[row], 6)}", (0, 18 + 36 * row)
            plot.label(centre_of(view)[0], view.top, words, colour, "centre", shift=shift, size=24)
        _draw_probes(plot, probes, name, told_apart=apart > 0.06)
        if apart < 0.018 and self.phase == "parameter" and not plot.zoomed:
            _draw_lens(plot, probes.mean(axis=1), slopes, epsilon)

    def draw_unrolled(self, slide: Slide, write: Notation) -> None:
        """The matrices, the vector that they make, and a mark under each parameter checked."""
        network, theta = self.check.network, self.check.theta
        plot = slide.panel(
            "The matrices, unrolled",
            "unrolled",
            note="✓ agrees   × wrong   ~ kink, unchecked" if self.checked else "",
            hint="Click a parameter in the vector to check it.",
            share={"secant": 0.8, "parameter": 1.1, "epsilon": 0.6}.get(self.phase, 1.8),
        ).diagram(VECTOR[:2], margin=(6, 30, 6, 40))
        thetas, unrolled = network.matrices(theta), self.phase not in ("start", "secant")
        homes, places = [], cells_of(VECTOR, 1, len(theta))
        boxes = side_by_side(thetas, 1, (0.1, min(0.76 / max(map(len, thetas)), 0.25)))
        for j, (box, Theta) in enumerate(zip(boxes, thetas, strict=True), 1):
            homes += cells_of(box, *Theta.shape)
            plot.text(centre_of(box)[0], 0, write.joined(j), "muted", 20, "centre", shift=(0, -17))
            if len(theta) > MOST_CELLS:
                plot.image(signed(np.tanh(Theta), 0.8), box, smooth=False)
            plot.box(box[:2], box[2:], edge="rule")

        if len(theta) <= MOST_CELLS:
            if unrolled:  # copies stay behind as the cells glide to the vector
                _draw_cells(plot, theta, homes, key=None)
            _draw_cells(plot, theta, places if unrolled else homes, key="cell")
        elif unrolled:
            plot.image(signed(np.tanh(theta)[None], 0.6), VECTOR, smooth=False)
        plot.box(VECTOR[:2], VECTOR[2:], edge="rule")
        for offset in network.offsets[1:-1]:
            plot.box((places[offset].left,) * 2, VECTOR[2:], "ink", pad=(1, 5, 1, 34))
        self._draw_marks(plot)
        if self.begun:
            for cell in (homes[self.index], places[self.index])[: 1 + unrolled]:
                plot.box(cell[:2], cell[2:], edge="ink", width=3, radius=2)
        for index, place in enumerate(places):
            plot.button(place[:2], (VECTOR.top, 1.2), Edit("parameter", (index,)))

    def _draw_marks(self, plot: Plot) -> None:
        kinks, wrong = self.check.kinks, self.check.wrong
        marks = (~kinks & ~wrong, "✓", "good"), (kinks, "~", "muted"), (~kinks & wrong, "×", "bad")
        for marked, sign, colour in marks:
            marked = marked & (np.arange(len(marked)) < self.checked)
            if len(marked) <= 50:
                for x in (np.flatnonzero(marked) + 0.5) / len(marked) - 0.5:
                    plot.text(x, 1, sign, colour, 26, "centre", bold=True, shift=(0, 20))
            else:  # a bar under each run of them
                runs = np.flatnonzero(np.diff(marked, prepend=False, append=False)).reshape(-1, 2)
                for left, right in runs / len(marked) - 0.5:
                    plot.box((left, right), (1, 1), colour, pad=(0.5, -9, 0.5, 31))

    def errors(self, epsilons: Floats) -> Floats:
        """|secant − tangent| at each ε."""
        above, below = self.check.costs(self.index, np.r_[epsilons, -epsilons]).reshape(2, -1)
        secants = (above - below) / (2 * epsilons)
        errors: Floats = np.maximum(abs(secants - self.check.gradient[self.index]), SMALLEST_ERROR)
        return errors

    def draw_errors(self, slide: Slide) -> None:
        epsilons = np.logspace(-13, 0, 27)
        errors, (error,) = np.split(self.errors(np.append(epsilons, self.epsilon)), [-1])
        hint = "Drag along the curve of errors to change ε."
        panel = slide.panel("|secant − tangent| against ε", "epsilon", hint=hint)
        panel.numbers = lambda: {"epsilon": epsilons, "error": errors}
        plot = panel.plot(
            (1e-13, 1),
            (SMALLEST_ERROR, 1),
            xlabel="ε",
            xlog=True,
            ylog=True,
            grid=True,
            fit=[(epsilons, errors)],
            glides=False,
        )
        if self.phase != "secant":  # the opening secants have their own ε
            plot.pad(Edit("epsilon"))
            plot.grip(self.epsilon, error, Edit("epsilon"), 22)
        if not self.begun:
            return
        plot.line(epsilons, errors, "accent", key="errors")
        plot.marker(self.epsilon, error, SECANT, "card", 22)
        judged = self.index < self.checked and not self.check.kinks[self.index]
        if judged and self.check.wrong[self.index]:
            plot.label(1e-7, error, "the bug: no ε helps", "bad", "centre", shift=(0, 28))
        elif errors.min() < min(errors[2], errors[-3]) / 100:
            plot.label(epsilons[2], errors[2], "rounding", "muted", shift=(24, -22))
            plot.label(epsilons[-3], errors[-3], "truncation", "muted", "right", shift=(-24, -22))


def _draw_probes(plot: Plot, probes: Floats, name: str, told_apart: bool) -> None:
    """The secant's two ends, with its run and rise if there is room between them."""
    (left, right), (low, high) = probes.tolist()
    side = 1 if low > high else -1  # on which a label above the secant is clear of it
    if told_apart:
        x, floor = [left, left if side > 0 else right, right], min(low, high)
        plot.line(x, [low, floor, high], "muted", 3, dashed=True, key=f"{name} run")
        plot.label(
            (left + right) / 2, floor, "2ε", "muted", "centre", shift=(0, 24), size=24, key=name
        )
    plot.marker(probes[0], probes[1], SECANT, "ink", 20, key=name)
    labels = [(left, low, f"J({name} − ε)"), (right, high, f"J({name} + ε)")]
    for x, y, words in labels if told_apart else [(right, high, f"{name} ± ε")]:
        plot.label(x, y, words, align="centre", shift=(50 * side, -42), size=22, key=words)


def _draw_lens(plot: Plot, dot: Floats, slopes: tuple[float, float], epsilon: float) -> None:
    """The one dot, magnified until it is two, in the corner that the secant leaves free."""
    view, left = plot.view, 0.02 if slopes[0] < 0 else 0.62
    centre = view.left + (left + 0.18) * view.width, view.bottom + 0.27 * view.height
    plot.line([dot[0], centre[0]], [dot[1], centre[1]], "muted", 2)
    # It has the plot's own proportions, so its lines are as steep as the plot's.
    lens = plot.inset((-1, 1), (-1, 1), style="diagram", area=(left, 0.55, left + 0.36, 0.91))
    secant, tangent = (np.array([1, slope * view.width / view.height]) for slope in slopes)
    secant, tangent = secant / np.hypot(*secant), tangent / np.hypot(*tangent)
    lens.box((-1, 1), (-1, 1), "card", "muted", width=3, radius=40)
    lens.lines([np.outer([-0.92, 0.92], secant)], SECANT, 8)
    lens.lines([np.outer([-0.92, 0.92], tangent)], TANGENT, 5, dashed=True)
    for sign, words in ((-1, "−ε"), (1, "+ε")):
        x, y = sign * 0.55 * secant
        lens.marker(x, y, SECANT, "ink", 20)
        lens.text(x, y, words, "", 22, "centre", shift=(-32 * secant[1], -32 * secant[0]))
    lens.text(
        0, -1, f"2ε = {2 * epsilon:g}", "", 22, "centre", shift=(0, 22), room=2.1, plate="card"
    )


def _draw_cells(plot: Plot, theta: Floats, cells: list[Extent], key: str | None) -> None:
    """Each parameter in its colour, with its number where that fits."""
    for index, (value, cell) in enumerate(zip(theta.tolist(), cells, strict=True), 1):
        colour, alpha = POSITIVE if value > 0 else NEGATIVE, 0.6 * math.tanh(abs(value))
        plot.box(cell[:2], cell[2:], colour, alpha=alpha, pad=(-1, -1, -1, -1), key=key)
        if cell.width > 0.025 and abs(cell.height) > 0.07:
            x, y = centre_of(cell)
            plot.text(x, y, index, "", 18, "centre", room=cell.width, optional=True, key=key)
