"""k-means half a step at a time, on colours or on points: its state, its words and its homework."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Ints
from ..core.caption import Caption
from ..core.schema import ARRAY, NUMBER, WHOLE, Each, Maybe, state
from ..core.state import State, Stop
from ..core.working import Working
from ..text.numbers import count
from . import formulas
from .base import ERROR, NEAREST
from .maths.kmeans import MOST_ITERATIONS, KMeans, assign, distortion


@dataclass(frozen=True, kw_only=True, eq=False)
class KMeansState(State):
    """Its phases are start, assign and move."""

    centres: Floats  # a row for each
    assigned_to: Floats  # where the centres stood at the last assignment
    distortion: float | None = None  # J; there is none before the first assignment
    distortion_before: float | None = None  # one step earlier
    revived: tuple[int, ...] = ()  # empty clusters that this move gave a pixel


SCHEMA = state(
    KMeansState,
    centres=ARRAY,
    assigned_to=ARRAY,
    distortion=Maybe(NUMBER),
    distortion_before=Maybe(NUMBER),
    revived=Each(WHOLE),
)


def half_step(algorithm: KMeans, state: KMeansState) -> KMeansState:
    if state.phase != "assign":
        mu = state.centres
        new = KMeansState(iteration=state.iteration, phase="assign", centres=mu, assigned_to=mu)
        return replace(
            new, distortion=distortion_of(algorithm, new), distortion_before=state.distortion
        )
    moved = algorithm.iterate(state.centres, state.distortion_before)
    limit = Stop.LIMIT if state.iteration + 1 >= MOST_ITERATIONS else None
    return KMeansState(
        iteration=state.iteration + 1,
        phase="move",
        stop=Stop.FIXED_POINT if moved.fixed else Stop.CONVERGED if moved.converged else limit,
        centres=moved.centres,
        assigned_to=state.centres,
        distortion=moved.distortion,
        distortion_before=state.distortion,
        revived=moved.revived,
    )


def distortion_of(algorithm: KMeans, state: KMeansState) -> float:
    """The state's J or, before the first assignment, the J that it will give."""
    x, mu = algorithm.x, state.centres
    return distortion(x, mu, assign(x, mu)) if state.distortion is None else state.distortion


def measures(algorithm: KMeans, state: KMeansState) -> dict[str, float]:
    """Steps count from the first assignment, whose J is also the start's."""
    steps = 2 * state.iteration - (state.phase == "move")
    return {"step": steps, "J": distortion_of(algorithm, state)}


def with_place(caption: Caption, state: KMeansState) -> Caption:
    """The caption, with where the run stands and what comes next."""
    if state.phase == "assign":
        return replace(caption, next="move", place=f"iteration {state.iteration + 1} · part 1 of 2")
    place = "start" if state.phase == "start" else f"iteration {state.iteration} · part 2 of 2"
    return replace(caption, next="assign", place=place)


def describe_change(state: KMeansState) -> str:
    """A sentence on what this step did to J."""
    now = formulas.distortion(state.distortion or 0)
    if state.distortion_before is None:
        return f"The mean squared distance J is {now}."
    before = formulas.distortion(state.distortion_before)
    return f"J is still {now}." if before == now else f"J falls from {before} to {now}."


def verdict(algorithm: KMeans, state: KMeansState) -> str:
    after = f"after {count(state.iteration, 'iteration')}"
    if state.stop is Stop.FIXED_POINT:
        return f"Converged {after}: no centre moves."
    if state.stop is Stop.CONVERGED:
        share = 100 * algorithm.tolerance
        return f"Converged {after}: the last lowered J by under {share:g}%."
    return f"Stopped {after}, the limit, with J still falling."


def working(work: Working, present: Ints, algorithm: KMeans, state: KMeansState) -> Working:
    """`work` has read X and n, and `present` says which of the algorithm's points are X's rows."""
    clusters = assign(algorithm.x, state.assigned_to)
    c, J = clusters.labels.take(present).astype(int) + 1, distortion_of(algorithm, state)
    sizes = "Σᵢ n[i], over the rows with c[i] = j"
    if state.phase != "move":
        work.reads(mu=state.centres).finds("c", c, NEAREST.format("mu"))
        return work.finds("N", clusters.sizes, sizes).finds("J", J, ERROR.format("mu"))
    work.reads("c has each row's cluster, from 1.", c=c, mu_old=state.assigned_to)
    if state.revived:
        worst = algorithm.x.worst_served(clusters, len(state.revived))
        work.reads(
            "First, each empty cluster in `revived` takes one count of that row of X in `taken`.",
            revived=np.array(state.revived) + 1,
            taken=present.searchsorted(worst) + 1,
        )
        sizes += ", once those counts have moved"
    work.finds("N", algorithm.revive(clusters)[0].sizes, sizes)
    rule = "Σᵢ n[i] X[i] / N[j], over the same rows; or mu_old[j] if N[j] = 0"
    return work.finds("mu", state.centres, rule).finds("J", J, ERROR.format("mu"))
