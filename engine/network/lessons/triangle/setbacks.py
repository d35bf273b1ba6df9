"""Why a run has not found the triangle, and what would help."""

from itertools import product

import numpy as np

from ....arrays import Bools, Floats
from ....core.state import Stop
from ....text.claims import Claim, say
from ....text.numbers import count, percent
from ...data.shapes import TRIANGLE_EDGES
from ...settings import NetworkSettings
from ...training import Training, TrainingState

NEARLY_RIGHT = 0.97
SIDES = ("left", "bottom", "long")
SETTLED = 500  # epochs, by which the lines have mostly found their places
ALONG = np.cos(np.radians(20))  # a line that is turned less than this from an edge runs along it
LEAST_TOTAL_RATE = 200  # of all the updates together; the lesson's own run reaches its goal at 263
HIGH_RATE = 1.5  # beyond it, one update can switch a unit off for good


def setback(training: Training, state: TrainingState, edges: list[int | None]) -> str:
    """A sentence with the cause and a remedy, or "". It blames a setting before the start."""
    settings, first = training.settings, training.network.matrices(state.theta)[0]
    on = units_on(training, state.theta)
    units, dead, flat = len(first), int((~on).all(axis=0).sum()), int(on.all(axis=0).sum())
    late = state.stop or state.epoch >= SETTLED
    possible, cheapest = training.examples.keep(
        "by hand", (training.network, settings.l2, settings.l1), lambda: _built_by_hand(training)
    )
    restless = state.stop is Stop.STALLED or state.rises.bit_count() >= 5
    bounces = restless and state.peak > 1.03 * state.best and training.batch == training.m
    # A small batch's slope is rough, which makes its steps longer.
    jolts = HIGH_RATE < training.effective_rate * (training.m / training.batch) ** 0.5 < np.inf
    killed = dead - int((~units_on(training, training.first_weights())).all(axis=0).sum())
    missed = next((name for edge, name in enumerate(SIDES) if edge not in edges), "")
    again = "Try a new start, or a spare unit." if units == 3 else "Try a new start."
    rate = f"α = {settings.rate:g}"
    return say(
        Claim(
            settings.init == "zeros" and not first.any(),
            "From all zeros, no gradient reaches a ReLU unit, so none has a line. Start at random.",
        ),
        Claim(units < 3, f"{count(units, 'unit')} cannot take three edges one each. Add more."),
        Claim(
            late and possible < NEARLY_RIGHT,
            f"Noise has carried points over the edges: the true triangle gets {percent(possible)}.",
        ),
        Claim(
            (settings.l2 or settings.l1) and state.cost < cheapest < np.inf,
            "The penalty makes three steep ramps cost more than they would save. Lower λ.",
        ),
        Claim(
            jolts and killed > 0,
            f"Long steps at {rate} have switched {count(killed, 'unit')} off. Lower the rate.",
        ),
        Claim(
            late and bounces and settings.optimiser != "lbfgs",
            f"Steps at {rate} are too long: they overshoot. Lower the rate.",
        ),
        Claim(units - dead < 3, f"{_idle(units, dead, flat)} {again}"),
        Claim(
            state.stop is Stop.CONVERGED and settings.tolerance > NetworkSettings.tolerance,
            f"A loose tolerance of {settings.tolerance:g} has stopped the training. Lower it.",
        ),
        Claim(
            late and training.total_rate(state.changed_at + settings.epochs) < LEAST_TOTAL_RATE,
            f"At {rate}, training has not come far enough. Raise the rate, or train for longer.",
        ),
        Claim(late and units - dead - flat < 3, f"{_idle(units, dead, flat)} {again}"),
        Claim(late and missed, f"No unit's line runs along the {missed} edge. {again}"),
    )


def edges_along(lines: Floats) -> list[int | None]:
    """For each line (bias, x₁, x₂), the edge that it runs along, facing either way, if any."""
    normals, edges = lines[:, 1:], TRIANGLE_EDGES[:, 1:]
    lengths = np.outer(np.hypot(*normals.T), np.hypot(*edges.T))
    cosines = abs(normals @ edges.T) / (lengths + 1e-300)
    return [int(row.argmax()) if row.max() > ALONG else None for row in cosines]


def units_on(training: Training, theta: Floats) -> Bools:
    """Whether each hidden unit (a column) is on at each training point (a row)."""
    on: Bools = training.examples.training[0] @ training.network.matrices(theta)[0].T > 0
    return on


def _idle(units: int, dead: int, flat: int) -> str:
    """A sentence on the units that are always off or always on, and so make no corner."""
    kinds, left = ((dead, "off"), (flat, "on")), units - dead - flat
    parts = (f"{n} {'is' if n == 1 else 'are'} always {how}" for n, how in kinds if n)
    return f"Of {units} units, {' and '.join(parts)}, which leaves {left} for three edges."


def _built_by_hand(training: Training) -> tuple[float, float]:
    """The true triangle's accuracy, and the least J of a network built by hand to match it."""
    network, scores = training.network, []
    if network.sizes[1] < 3:
        return 1, np.inf
    edges = TRIANGLE_EDGES / np.hypot(*TRIANGLE_EDGES[:, 1:].T)[:, None]
    for inset, gain in product((0.15, 0.3, 0.5), np.geomspace(1, 6, 8)):
        theta = np.zeros(network.parameters)
        first, second = network.matrices(theta)
        first[:3] = [
            gain * training.examples.inputs.weights(np.add(e, (inset, 0, 0))) for e in edges
        ]
        second[0, 1:4], second[0, 0] = gain, -inset * gain**2
        scores.append(training.objective.score(theta))
    inputs, labels = training.examples.training
    outside = (inputs @ np.transpose([*map(training.examples.inputs.weights, edges)])).max(1) > 0
    good = [score.cost for score in scores if score.accuracy >= NEARLY_RIGHT]
    return float((outside == labels).mean()), min(good, default=np.inf)
