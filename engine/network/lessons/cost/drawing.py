"""The cost's pictures. An output that should be 1 is orange, and the others are blue.

Throughout, i is an example and k is an output, both counted from 0.
"""

import numpy as np

from ....core.slide import Panel, Slide
from ....plots.extent import Extent
from ....plots.shapes import SQUARE
from ....text.numbers import lowered, number
from ...drawing.matrices import draw_brackets
from ...drawing.shading import NEGATIVE, POSITIVE, UNIT_COLOURS
from ...edits import PER_PIXEL, Weight
from ...notation import Notation, plain
from .terms import Terms

COLOURS = NEGATIVE, POSITIVE
PENALTY = UNIT_COLOURS[1]


def draw_logs(panel: Panel, terms: Terms, i: int, k: int) -> None:
    """One output's cost against its h."""
    panel.title = "The cost of one output"
    y, h, cost = int(terms.y[i, k]), terms.h[i, k], terms.costs[i, k]
    whole = Extent(0, 1, 0, min(max(4.0, 1.2 * cost), 30))
    view = whole.zoomed(panel.run.lesson.settings.zoom_of("logs"))
    across = np.linspace(view.left, view.right, 400).clip(1e-14, 1 - 1e-14)
    logs = -np.log1p(-across), -np.log(across)
    plot = panel.plot(
        whole[:2],
        whole[2:],
        xlabel="the output h",
        ylabel="cost",
        grid=True,
        zoom="logs",
        fit=[(across, logs[y])],
        glides=False,
    )
    plot.line(across, logs[1], POSITIVE, 7 if y else 3)
    plot.label(across[12], logs[1][12], "y = 1:  −log h", POSITIVE, shift=(22, 0), size=30)
    if not y:
        words = "y = 0:  −log(1 − h)"
        plot.line(across, logs[0], NEGATIVE, 7)
        plot.label(across[-13], logs[0][-13], words, NEGATIVE, "right", shift=(-22, 0), size=30)
    plot.line([h, h, 0], [0, cost, cost], "ink", 3, dashed=True)
    plot.marker(h, cost, COLOURS[y], "ink", 28, y)
    words, shift = f"h = {number(h)} costs {number(cost)}", (20 if y else -4, -40)
    plot.label(h, cost, words, "", "left" if y else "right", shift=shift, size=28)


def draw_labels(panel: Panel, terms: Terms, chosen: int, classes: tuple[str, ...]) -> None:
    """Each example's label, over the vector that it becomes."""
    panel.title = "Labels, recoded"
    listed, K = terms.y.shape
    spare = max(5.2 - K, 0) / 2
    plot = panel.diagram((0, listed), (K + spare, -spare), margin=(100, 135, 0, 15))
    size, half = min(round(290 / K), 44), min(0.3, 0.05 * listed)
    for k in range(K):
        plot.text(0, k + 0.5, f"y{lowered(k + 1)}", size=26, shift=(-70, 0))
    plot.box((chosen, chosen + 1), (0, K), "highlight", radius=8, pad=(0, 126, 0, 10))
    for i, (label, y) in enumerate(zip(terms.labels, terms.y.astype(int).tolist(), strict=True)):
        x, name = i + 0.5, f"class {classes[label]}" if len(classes[label]) < 3 else classes[label]
        plot.text(x, 0, name, "", 30, "centre", bold=True, shift=(0, -96), room=0.95)
        plot.arrow((x, -0.13 * max(K, 5.2)), (x, -0.03 * max(K, 5.2)), "muted")
        draw_brackets(plot, Extent(x - half, x + half, K, 0), half / 5, "ink", 3)
        for k, target in enumerate(y):
            if target:
                plot.marker(x, k + 0.5, POSITIVE, size=1.35 * size, shape=SQUARE)
            colour = "#000000" if target else NEGATIVE
            plot.text(x, k + 0.5, target, colour, size, "centre", bold=bool(target))
        plot.button((i, i + 1), (-0.26 * max(K, 5.2), K), {"point": i})


def draw_outputs(panel: Panel, terms: Terms, i: int) -> None:
    """Each term's bar begins where the last one ends, so that they visibly add up."""
    panel.title = f"The terms of example {i + 1}"
    K, total = terms.y.shape[1], terms.costs[i].sum()
    spare = max(4.2 - K, 0) / 2
    plot = panel.diagram(y=(K + 1 + spare, -spare), full_size=(900, 0))
    ends = 0.64 + 0.34 * np.r_[0, terms.costs[i].cumsum()] / (total or 1)
    for k in range(K):
        y, h, cost, middle = int(terms.y[i, k]), number(terms.h[i, k]), terms.costs[i, k], k + 0.5
        plot.text(0.01, middle, f"y{lowered(k + 1)} = {y}", COLOURS[y], 30, bold=True)
        plot.text(0.17, middle, f"−log {h}" if y else f"−log(1 − {h})", size=30, room=0.3)
        plot.text(0.616, middle, f"= {number(cost)}", "", 30, "right", room=0.15)
        plot.box((ends[k], ends[k + 1]), (k + 0.2, k + 0.8), COLOURS[y])
    plot.horizontal(K, "rule", dashed=False)
    plot.box((ends[0], ends[-1]), (K + 0.2, K + 0.8), "muted")
    words = f"sum = {number(total)}"
    plot.text(0.616, K + 0.5, words, "", 32, "right", bold=True, plate="highlight")


def draw_examples(panel: Panel, terms: Terms, chosen: int) -> None:
    """A table of costs, with a row for each example, and their mean."""
    panel.title = "The cost of every output, for every example"
    listed, K = terms.costs.shape
    rows = listed + (terms.m > listed)
    plot = panel.diagram((0, K), (max(rows + 1, 5.2), -1), margin=(150, 0, 150, 0))
    size, decimals = (28, 3) if K < 7 else (21, 2)

    def ends(row: int, name: str, total: float, colour: str = "") -> None:
        plot.text(0, row + 0.5, name, colour, 26, shift=(-136, 0))
        plot.text(K, row + 0.5, number(total), "", 28, "right", bold=True, shift=(136, 0))

    for k in range(K):
        plot.text(k + 0.5, -0.5, f"k = {k + 1}", "muted", size, "centre", room=1)
    plot.text(K, -0.5, "sum", "muted", 28, "right", shift=(136, 0))
    plot.box((0, K), (chosen, chosen + 1), edge="accent", width=3, radius=8, pad=(150, 0, 150, 0))
    for i, k in np.ndindex(listed, K):
        cost = terms.costs.item(i, k)
        colour, alpha = COLOURS[int(terms.y[i, k])], 0.1 + 0.5 * cost / (terms.costs.max() or 1)
        plot.box((k, k + 1), (i, i + 1), colour, radius=6, alpha=alpha, pad=(-4, -6, -4, -6))
        plot.text(k + 0.5, i + 0.5, number(cost, decimals), "", size, "centre", room=0.92)
    for i, costs in enumerate(terms.costs):
        ends(i, f"example {i + 1}", costs.sum())
        plot.button((-K, 2 * K), (i, i + 1), {"point": i})
    if rows > listed:
        ends(listed, f"and {terms.m - listed:,} more", terms.unlisted, "muted")
    words = f"{number(terms.mean * terms.m)} ÷ {terms.m:,} = {number(terms.mean)}"
    plot.text(K, rows + 0.5, words, "", 32, "right", bold=True, shift=(136, 0), plate="highlight")


def draw_weights(panel: Panel, write: Notation, terms: Terms, squared: bool) -> None:
    """Each Θ with its bias column set apart, and struck out once the others are squared."""
    panel.title = "The weights, squared" if squared else "The weights"
    width = sum(Theta.shape[1] + 0.8 for Theta in terms.thetas)
    span, height = max(width, 8) / 2, max(*map(len, terms.thetas), 0.5 * width, 4) / 2
    plot = panel.diagram(
        (-span, span), (height, -height), margin=(0, 95, 0, 95), full_size=(900, 0)
    )
    most = max(float(abs(Theta[:, 1:]).max()) for Theta in terms.thetas) or 1
    size, left = round(min(max(150 / span, 16), 30)), 0.3 - width / 2
    for matrix, Theta in enumerate(terms.thetas):
        top, bottom, right = -len(Theta) / 2, len(Theta) / 2, left + Theta.shape[1] + 0.2
        plot.box((left, left + 1), (top, bottom), "back", "bad", width=3, radius=6)
        for row, column in np.ndindex(Theta.shape):
            value = Theta.item(row, column)
            x, y = left + column + (0.2 if column else 0), top + row
            cell, weight = ((x, x + 1), (y, y + 1)), Weight(matrix, row, column)
            if column:
                colour = PENALTY if squared else COLOURS[int(value > 0)]
                share = (abs(value) / most) ** (2 if squared else 1)
                plot.box(*cell, colour, alpha=0.06 + 0.55 * share, pad=(-1, -1, -1, -1))
            if span < 12 and (column or not squared):
                words = number(round(value**2 if squared else value, 2), 2)
                ink = "" if column else "muted"
                plot.text(x + 0.5, y + 0.5, words, ink, size, "centre", room=0.96)
            plot.dial(*cell, weight.edit, weight.name(write), value, PER_PIXEL)
        if squared:
            for ys in ((top + 0.05, bottom - 0.05), (bottom - 0.05, top + 0.05)):
                plot.line((left + 0.04, left + 0.96), ys, "bad", 3, alpha=0.6)
        plot.box((left + 1.2, right), (top, bottom), edge="ink", width=3)

        x = left + 0.5
        biases = plain(write.names(matrix + 1)[1]) if write.apart else "bias"
        plot.text(x, top, biases, "bad", 26, "centre", bold=True, shift=(0, -22), room=1.9)
        plot.text(x, bottom, "left out", "bad", 26, "centre", shift=(0, 24), room=1.9)
        x, room, name = (left + right) / 2, right - left + 0.5, plain(write.names(matrix + 1)[0])
        name += ", squared" if squared and room > 0.5 * span else ""
        plot.text(x, top, name, "", 32, "centre", bold=True, shift=(0, -62))
        if squared:
            words = f"sum {number(terms.squares[matrix])}"
            plot.text(x, bottom, words, "", 28, "centre", bold=True, shift=(0, 62), room=room)
        left = right + 0.6


def draw_total(panel: Panel, write: Notation, terms: Terms) -> None:
    """Each part's bar begins where the last one ends."""
    panel.title = "What J is made of"
    m, sums = terms.m, terms.costs.sum(axis=1).tolist()
    parts = [(f"example {i} ÷ m", cost / m, "") for i, cost in enumerate(sums, 1)]
    if m > len(sums):
        parts.append((f"{m - len(sums):,} more ÷ m", terms.unlisted / m, ""))
    for layer, penalty in enumerate(terms.penalties, 1):
        parts.append((f"penalty on {plain(write.names(layer)[0])}", penalty, PENALTY))
    rows, left = len(parts), 0.0
    plot = panel.diagram((0, terms.J or 1), (rows + 1.6, 0), margin=(380, 0, 10, 0))
    for row, (words, value, colour) in enumerate(parts):
        plot.text(0, row + 0.5, words, colour, 28, shift=(-370, 0))
        plot.text(0, row + 0.5, number(value), "", 28, "right", shift=(-20, 0))
        plot.box((left, left + value), (row + 0.14, row + 0.86), colour or "muted")
        left += value
    plot.box(plot.view[:2], (rows + 0.2, rows + 0.2), "rule", pad=(380, 1, 10, 1))
    plot.box((0, terms.J), (rows + 0.4, rows + 1.4), PENALTY)
    plot.box((0, terms.mean), (rows + 0.4, rows + 1.4), "muted")
    words = f"J = {number(terms.J)}"
    plot.text(0, rows + 0.9, words, "", 36, "right", bold=True, shift=(-20, 0), plate="highlight")


def draw_targets(slide: Slide, terms: Terms, i: int, lit: int | None) -> None:
    """One example's outputs as bars, each with a line at its target."""
    K = terms.y.shape[1]
    spare = max(4 - K, 0) / 2
    panel = slide.panel(f"Example {i + 1}", "cost example", note="bars are h, lines are y")
    plot = panel.diagram((-0.5 - spare, K - 0.5 + spare), (0, 1), margin=(0, 34, 0, 34))
    if lit is not None:
        plot.box((lit - 0.5, lit + 0.5), (0, 1), "highlight", pad=(0, 34, 0, 34))
    for k, (y, h) in enumerate(zip(terms.y[i], terms.h[i], strict=True)):
        plot.box((k - 0.3, k + 0.3), (0, 1), "faint")
        plot.box((k - 0.3, k + 0.3), (0, h), COLOURS[int(y)])
        plot.line([k - 0.42, k + 0.42], [y, y], "ink", 5)
        plot.text(k, 1, f"{h:.2f}", "", 22, "centre", shift=(0, -19), room=0.88)
        plot.text(k, 0, f"h{lowered(k + 1)}", "", 24, "centre", shift=(0, 19))


def draw_ladder(
    slide: Slide, write: Notation, terms: Terms, i: int, k: int | None, step: int
) -> None:
    """Each rung gets its number as the lesson reaches it."""
    k = int(terms.y[i].argmax()) if k is None else k
    rungs = (  # with the steps at which each is begun and is known
        ("one output", terms.costs[i, k], 0, 0),
        (f"sum over K = {terms.y.shape[1]}", terms.costs[i].sum(), 2, 3),
        (f"mean over m = {terms.m:,}", terms.mean, 4, 4),
        (f"+ penalty, λ = {terms.l2:g}", sum(terms.penalties), 5, 6),
        (f"= {write.J}", terms.J, 7, 7),
    )
    now = sum(begun <= step for _, _, begun, _ in rungs) - 1
    plot = slide.panel("Building J", "cost ladder").diagram(y=(len(rungs), 0))
    plot.box((0, 1), (now, now + 1), "highlight", radius=6)
    for row, (words, value, _, known) in enumerate(rungs):
        y, colour, lit = row + 0.5, "ink" if row <= now else "muted", row == now
        plot.text(0, y, words, colour, 24, bold=lit, shift=(10, 0), room=0.68)
        if known <= step:
            plot.text(1, y, number(value), "", 24, "right", bold=lit, shift=(-10, 0), room=0.3)
