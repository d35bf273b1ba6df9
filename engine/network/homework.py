"""The workings that several lessons set: of an epoch, a walkthrough, and a gradient check."""

import numpy as np

from ..core.working import Working
from .maths.check import Check
from .maths.objective import Objective
from .training import Training, TrainingState, WeightsState
from .walkthrough import Walkthrough
from .working import LOSSES, NetworkWorking, unrolling


def weights_working(training: Training, state: WeightsState) -> NetworkWorking:
    """Reads the weights, and shows how the inputs were prepared."""
    settings = training.settings
    work = NetworkWorking(
        settings.symbols, training.network, state.theta, settings.activation, settings.loss
    )
    work.shows(classes=training.examples.points.classes)
    if settings.standardised:
        inputs = training.examples.inputs
        work.shows(mean=inputs.mean[:, 0], deviation=inputs.spread[:, 0])
    return work


def examples_working(training: Training, state: TrainingState) -> tuple[NetworkWorking, Objective]:
    """Reads the training points too, in the order of the next epoch."""
    work, settings = weights_working(training, state), training.settings
    order = training.order(state)
    inputs, labels = training.examples.training
    return work, work.examples(inputs[order], labels[order], settings.l2, settings.l1)


def epoch_working(
    training: Training, before: TrainingState | None, state: TrainingState
) -> Working:
    """An epoch; or J and its gradient, at a step that trains nothing."""
    start = before if before and before.epoch < state.epoch else state
    work, objective = examples_working(training, start)
    work.cost(objective, errors=True)
    work.gradient(objective, training.batch)
    if start is not state:
        work.update(training, start, state.theta, whole=True)
        work.shows(J_new=objective.score(state.theta).cost)
    return work.shows(
        accuracy=state.accuracy, J_test=state.test_cost, test_accuracy=state.test_accuracy
    )


def batch_working(walk: Walkthrough) -> Working:
    """The first batch's gradient, and its update if the walkthrough has come to that."""
    training, state = walk.training, walk.state
    work, objective = examples_working(training, state)
    work.cost(objective, errors=True)
    work.gradient(objective, training.batch)
    if state.phase in ("update", "moved"):
        work.update(training, state, walk.new_theta, whole=False)
        work.shows(J_new=walk.cost_after)
    return work


def point_working(walk: Walkthrough) -> Working:
    """The circled point's pass, as far as it has come."""
    training, state, passed = walk.training, walk.state, walk.passed
    work, phase = weights_working(training, state), state.phase
    work.reads("x is the circled point, as the network gets it.", x=passed.with_bias[1][1:, 0])
    reached = {"notation": 1, "input": 1, "weights": 1, "row": 2, "forward": state.layer}
    work.forward(passed, reached.get(phase, passed.L), "x")
    if phase in ("cost", "error", "chain"):
        work.reads("y_x is its target.", y_x=walk.y[:, 0])
        work.finds("cost", passed.costs(walk.y).sum(), LOSSES[work.loss][1].format(y="y_x"))
    if phase in ("error", "chain"):
        work.backward(passed, state.layer + (phase == "chain"), "x", "y_x")
    if phase == "chain":
        layer, n = state.layer, work.write.number
        slopes = work.write.split(passed.Delta[layer])[0]
        work.finds(f"slopes{layer}", slopes, f"delta{n(layer + 1)} a{n(layer)}ᵀ")
    if training.settings.stride == "backprop":  # the sums that this point is one term of
        whole, objective = examples_working(training, state)
        whole.gradient(objective, training.batch)
        work.shows(**whole.numbers)
    return work


def check_working(
    training: Training, state: TrainingState, check: Check, probe: tuple[int, float] | None
) -> Working:
    """The check of one parameter, given as `probe` with its ε, or else of them all."""
    work, objective = weights_working(training, state), check.objective
    inputs, labels = training.examples.sample(objective.examples)
    work.cost(work.examples(inputs, labels, objective.l2, objective.l1))
    work.finds("theta", state.theta, unrolling(work.write)).shows(gradient=check.gradient)
    if not probe:
        work.reads(epsilon=check.epsilon)
        rule = "(J₊ − J₋) / (2 epsilon), with each entry of theta in turn moved by ± epsilon"
        work.finds("numerical", check.numerical, rule)
        return work.shows(difference=check.difference, kinks=np.flatnonzero(check.kinks) + 1)
    i, epsilon = probe
    work.reads(i=i + 1, epsilon=epsilon)
    work.finds("J_plus", check.cost(i, epsilon), "J, with entry i of theta raised by epsilon")
    work.finds("J_minus", check.cost(i, -epsilon), "J, with entry i of theta lowered by epsilon")
    return work.finds("secant", check.secant(i, epsilon), "(J_plus − J_minus) / (2 epsilon)")
