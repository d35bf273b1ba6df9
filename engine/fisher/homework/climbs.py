"""The working of the lessons that climb a mean log-likelihood ℓ."""

import math

from ...core.demo import State
from ...core.working import Working
from ..demos.coordinates import CoordinatesDemo, CoordinatesState
from ..demos.direction import DirectionDemo
from ..demos.logistic import LogisticDemo, LogisticState
from ..demos.natural import NaturalDemo, NaturalState
from ..demos.proof import ProofState
from ..maths.ascent import Slope
from ..maths.logistic import sigmoid
from .families import FISHER, KL, of_family
from .tables import with_line

GRADIENT = "the mean of ∇ ln p(x; {}) over the sample x"
NATURAL = "I⁻¹ g, by the pseudo-inverse if I is singular"
HALVED = "A step is halved until it stays in range."


def direction(demo: DirectionDemo, before: State | None, state: ProofState) -> Working:
    budget, known = demo.problem.budget, demo.numbers(state)
    work = of_family(demo.settings.family, theta=budget.theta, x=budget.x, d=known["d"])
    work.reads(c=demo.settings.c).finds("g", budget.gradient, GRADIENT.format("theta"))
    work.finds("I", budget.fisher, FISHER).finds("KL", known["kl"], KL)
    work.finds("gain", known["gain"], "the mean of ln p(x; theta + d) − ln p(x; theta)")
    work.finds("lambda_", known["multiplier"], "√(gᵀ I⁻¹ g / 2c)")
    return with_line(work.finds("d_star", known["d_star"], "I⁻¹ g / lambda_"), demo, state)


def natural(demo: NaturalDemo, before: NaturalState | None, state: NaturalState) -> Working:
    start = before if before and state.moves else state
    here, there, settings = demo.slope(start.natural), demo.slope(start.plain), demo.settings
    work = _slope(of_family(settings.family, x=demo.data.likelihood.x), here, there)
    if settings.rule == "rate":
        work.reads(eta=settings.rate)
    else:
        work.reads(c=settings.c, most_eta=1.0 if settings.shrink else math.inf)
        work.finds("eta", demo.natural_rate(here), "√(2c / gᵀ I⁻¹ g), but at most most_eta")
    if start is state:
        return work
    move, plain = state.moves
    if move.d.any():
        work.reads(halvings=move.halvings).finds("d", move.d, "eta natural / 2^halvings")
    else:
        work.reads("The natural climber has arrived, and stays.", d=move.d)
    work.finds("theta_new", state.natural, "theta + d").finds("KL", move.spent, KL)
    if demo.fair:
        work.reads("d_plain goes along g_plain, within the same budget.", d_plain=plain.d)
    else:
        work.reads(eta_plain=settings.rate, halvings_plain=plain.halvings)
        work.finds("d_plain", plain.d, "eta_plain g_plain / 2^halvings_plain")
    work.finds("theta_plain_new", state.plain, "theta_plain + d_plain")
    return work.shows(KL_plain=plain.spent)


def coordinates(
    demo: CoordinatesDemo, before: CoordinatesState | None, state: CoordinatesState
) -> Working:
    start, x = before or state, demo.data.likelihood.x
    work = of_family(demo.settings.family, x=x, eta=demo.settings.rate)
    work.reads(f"The other two climbers' coordinates are φ = ({', '.join(demo.logs.symbols)}).")
    _slope(work, *map(demo.slope, start.usual.T))
    here, there = (Slope(demo.logs, phi, x) for phi in start.logged.T)
    work.reads(phi=here.theta, phi_plain=there.theta)
    work.finds("g_phi", here.gradient, "g at phi, with respect to φ")
    work.finds("I_phi", here.fisher, "I at phi, with respect to φ")
    work.finds("g_phi_plain", there.gradient, "g at phi_plain, with respect to φ")
    if before:
        steps = {"theta": "natural", "theta_plain": "g_plain"}
        steps |= {"phi": "I_phi⁻¹ g_phi", "phi_plain": "g_phi_plain"}
        work.reads(HALVED if state.halved else "")
        for (name, step), new in zip(steps.items(), (*state.usual.T, *state.logged.T), strict=True):
            work.finds(f"{name}_new", new, f"{name} + eta {step}")
    return work.shows(KL_apart=demo.apart(state))


def logistic(demo: LogisticDemo, before: LogisticState | None, state: LogisticState) -> Working:
    start, model = before if before and state.phase == "move" else state, demo.data.model
    weights, plain = start.natural.weights, start.plain.weights
    work = Working().reads(
        "X has a row for each point. Below, x is such a row with a 1 in front.",
        X=demo.data.points.xy.T,
        y=model.y,
        theta=model.theta(weights),
    )
    work.shows(columns=demo.data.points.names, classes=demo.data.points.classes)
    work.finds("h", sigmoid(weights @ model.x), "1 / (1 + exp(−thetaᵀ x))")
    work.finds("J", start.natural.cost, "the mean of −y ln h − (1 − y) ln(1 − h)")
    work.finds("g", model.raw(start.gradient), "the mean of (y − h) x")
    work.finds("I", model.raw(start.fisher), "the mean of h (1 − h) x xᵀ")
    work.finds("natural", model.theta(model.at(weights).natural), NATURAL)
    if state.phase == "hessian" and state.hessian is not None:
        work.finds("H", model.raw(state.hessian), "∇² of −J, with respect to theta")
    if start is state:
        return work
    work.reads(halvings=state.halvings, theta_plain=model.theta(plain), eta_plain=demo.plain_rate)
    work.finds("theta_new", model.theta(state.natural.weights), "theta + natural / 2^halvings")
    rule = "theta_plain + eta_plain × (g at theta_plain)"
    work.finds("theta_plain_new", model.theta(state.plain.weights), rule)
    return work.shows(J_new=state.natural.cost, J_plain_new=state.plain.cost)


def _slope(work: Working, here: Slope, there: Slope) -> Working:
    """Where the natural climber stands, and where the plain one does."""
    work.reads(theta=here.theta, theta_plain=there.theta)
    work.finds("g", here.gradient, GRADIENT.format("theta")).finds("I", here.fisher, FISHER)
    work.finds("natural", here.natural, NATURAL)
    return work.finds("g_plain", there.gradient, GRADIENT.format("theta_plain"))
