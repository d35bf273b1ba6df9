"""What each step of the network's lessons reads and computes."""

import numpy as np

from ...core.demo import State
from ...core.working import Working, WorkingOf
from ..demos.check import CheckDemo
from ..demos.cost import CostDemo
from ..demos.digits import DigitsDemo
from ..demos.gates import GatesDemo
from ..demos.loop import TURNS, LoopDemo, X, Y
from ..demos.luck import LuckDemo, LuckState
from ..demos.recipe import RecipeDemo
from ..demos.sandbox import SandboxDemo
from ..demos.training import Training, TrainingState, WeightsState
from ..demos.unit import PIECES
from ..demos.unroll import UnrollDemo
from ..maths.check import Check
from ..maths.objective import Objective, targets
from .passes import EXAMPLES, LOSSES, NetworkWorking

OF_THE_BATCH = ("sum", "gradient", "update", "moved")
UNROLLED = "every Theta unrolled column by column, one after another"


def sandbox(demo: SandboxDemo, before: TrainingState | None, state: TrainingState) -> Working:
    training, phase = demo.training, state.phase
    if phase in PIECES[1:] or (demo.progress(state) and phase not in OF_THE_BATCH):
        return _point(demo, state)
    if not demo.progress(state):
        return _epoch(training, before, state)
    work, objective = _opened(training, state)
    work.cost(objective, errors=True)
    work.gradient(objective, training.batch)
    if phase in ("update", "moved"):
        walk = demo.walkthrough(state)
        work.update(training, state, walk.moved, whole=False)
        work.shows(J_new=walk.cost_after)
    return work


def _begun(training: Training, state: WeightsState) -> NetworkWorking:
    settings = training.settings
    work = NetworkWorking(training.network, state.theta, settings.activation, settings.loss)
    work.shows(classes=training.examples.points.classes)
    if settings.standardised:
        inputs = training.examples.inputs
        work.shows(mean=inputs.mean[:, 0], deviation=inputs.spread[:, 0])
    return work


def _opened(training: Training, state: TrainingState) -> tuple[NetworkWorking, Objective]:
    """With the training points, in the order of the next epoch."""
    work, settings, order = _begun(training, state), training.settings, training.order(state)
    inputs, labels = training.examples.training
    return work, work.examples(inputs[order], labels[order], settings.l2, settings.l1)


def _epoch(training: Training, before: TrainingState | None, state: TrainingState) -> Working:
    """An epoch; or J and its gradient, at a step that trains nothing."""
    start = before if before and before.epoch < state.epoch else state
    work, objective = _opened(training, start)
    work.cost(objective, errors=True)
    work.gradient(objective, training.batch)
    if start is not state:
        work.update(training, start, state.theta, whole=True)
        work.shows(J_new=objective.score(state.theta).cost)
    return work.shows(
        accuracy=state.accuracy, J_test=state.test_cost, test_accuracy=state.test_accuracy
    )


def _point(demo: SandboxDemo, state: TrainingState) -> Working:
    """The circled point's pass, as far as it has come."""
    walk, work, phase = demo.walkthrough(state), _begun(demo.training, state), state.phase
    passed = walk.passed
    work.reads("x is the circled point, as the network gets it.", x=passed.with_bias[1][1:, 0])
    reached = {"notation": 1, "input": 1, "weights": 1, "row": 2, "forward": state.layer}
    work.forward(passed, reached.get(phase, passed.L), "x")
    if phase in ("cost", "error", "chain"):
        work.reads("y_x is its target.", y_x=walk.y[:, 0])
        work.finds("cost", passed.costs(walk.y).sum(), LOSSES[work.loss][1].format(y="y_x"))
    if phase in ("error", "chain"):
        work.backward(passed, state.layer + (phase == "chain"), "x", "y_x")
    if phase == "chain":
        layer = state.layer
        work.finds(f"slopes{layer}", passed.Delta[layer], f"delta{layer + 1} a{layer}ᵀ")
    if demo.settings.stride == "backprop":  # the sums that this point is one term of
        whole, objective = _opened(demo.training, state)
        whole.gradient(objective, demo.training.batch)
        work.shows(**whole.numbers)
    return work


def recipe(demo: RecipeDemo, before: TrainingState | None, state: TrainingState) -> Working:
    if state.phase == "check":
        return _checked(demo.training, state, demo.check(state), None)
    if state.phase not in ("start", "random", "forward", "cost"):
        return _epoch(demo.training, before, state)
    work, objective = _opened(demo.training, state)
    work.cost(objective)
    return work.shows(epsilon_init=demo.network.reaches)


def gradient_check(demo: CheckDemo, before: State | None, state: TrainingState) -> Working:
    probe = demo.probe(state) if state.phase in ("secant", "parameter") else None
    if state.phase in ("start", "unrolled"):
        work = _begun(demo.training, state).finds("theta", state.theta, UNROLLED)
        return work.shows(gradient=demo.check(state).gradient)
    return _checked(demo.training, state, demo.check(state), probe)


def _checked(
    training: Training, state: TrainingState, check: Check, probe: tuple[int, float] | None
) -> Working:
    """Of one parameter and its ε, or else of all. The gradient on trial may have a bug."""
    work, objective = _begun(training, state), check.objective
    inputs, labels = training.examples.sample(objective.examples)
    work.cost(work.examples(inputs, labels, objective.l2, objective.l1))
    work.finds("theta", state.theta, UNROLLED).shows(gradient=check.gradient)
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


def cost(demo: CostDemo, before: State | None, state: WeightsState) -> Working:
    work, terms = _begun(demo.training, state), demo.terms(state)
    work.cost(work.examples(*demo.examples.training, terms.l2))
    work.finds("mean_cost", terms.mean, "the first term of J")
    return work.finds("penalty", sum(terms.penalties), "the second term of J")


def gates(demo: GatesDemo, before: State | None, state: WeightsState) -> Working:
    work, passed = NetworkWorking(demo.network(state), state.theta, "sigmoid"), demo.passed(state)
    work.reads("X has the rows of the truth table.", X=passed.with_bias[1][1:].T)
    work.forward(passed, passed.L, "X")
    return work


def loop(demo: LoopDemo, before: State | None, state: State) -> Working:
    work = NetworkWorking(demo.network, demo.theta, demo.settings.activation)
    turn = TURNS[state.iteration]
    if turn.phase == "gradient":
        objective = work.examples(X, Y, demo.settings.l2)
        work.cost(objective, errors=True)
        work.gradient(objective, len(Y))
        return work
    work.shows(X=X[:, 1:], y=Y[:, None], i=turn.example + 1)
    if turn.phase != "zero":
        passed = demo.passes[turn.example]
        work.reads("x is example i, and y_x its target.", x=X[turn.example, 1:])
        work.reads(y_x=Y[[turn.example]]).forward(passed, passed.L, "x")
        work.backward(passed, {"forward": 4, "output error": 3}.get(turn.phase, 2), "x", "y_x")
    for j, Delta in enumerate(demo.Delta(turn.added), 1):
        if turn.phase == "add":
            work.reads(**{f"Delta{j}_old": demo.Delta(turn.added - 1)[j - 1]})
            work.finds(f"Delta{j}", Delta, f"Delta{j}_old + delta{j + 1} a{j}ᵀ")
        elif turn.phase == "zero":
            work.finds(f"Delta{j}", Delta, f"zeros, in the shape of Theta{j}")
        else:
            work.shows(**{f"Delta{j}": Delta})
    return work


def unroll(demo: UnrollDemo, before: State | None, state: State) -> Working:
    Thetas = demo.network.named("Theta", demo.theta)
    if state.phase != "reshape":
        return Working().reads(**Thetas).finds("theta", demo.theta, UNROLLED)
    work = Working().reads("s has each layer's units.", theta=demo.theta, s=demo.network.sizes)
    for j, (name, Theta) in enumerate(Thetas.items(), 1):
        rule = f"the next entries of theta, column by column, in s[{j + 1}] × (s[{j}] + 1)"
        work.finds(name, Theta, rule)
    return work


def luck(demo: LuckDemo, before: LuckState | None, state: LuckState) -> Working:
    inputs, labels = demo.data.training
    work = NetworkWorking(demo.network, state.thetas, demo.settings.activation)
    work.reads("The first axis of each Theta runs over the starts.")
    work.reads(EXAMPLES, X=inputs[:, 1:], y=targets(labels, 1))
    rule = "for each start, the share of the examples where its output's z ≥ 0 just if y = 1"
    work.finds("accuracies", state.accuracies, rule)
    work.finds("successes", state.successes, "how many accuracies are 1")
    if before:
        work.shows(**demo.network.named("Theta", before.thetas, "_old"))
    return work.shows(alpha=demo.settings.rate, optimiser=demo.settings.optimiser)


def digits(demo: DigitsDemo, before: TrainingState | None, state: TrainingState) -> Working:
    if state.phase in ("epoch", "trained"):
        return _epoch(demo.training, before, state)
    work = _begun(demo.training, state)
    if state.phase in ("confusion", "mistakes"):
        results = demo.results(state)
        inputs, _ = demo.data.test if demo.tested else demo.data.training
        work.reads("X has a row for each image that is judged.", X=inputs[:, 1:])
        work.reads("label and guess number the outputs from 1.", label=results.labels + 1)
        work.finds("h", results.h.T, "the sigmoid outputs of a forward pass, a row for each image")
        work.finds("guess", results.guesses + 1, "the largest output")
        rule = "how many images have each label (the row) and each guess (the column)"
        return work.finds("confusion", results.confusion, rule)
    passed = demo.followed(state)
    x = passed.with_bias[1][1:, 0]
    work.reads("x is the image on show, unrolled.", x=x).forward(passed, passed.L, "x")
    return work.shows(image=demo.as_image(x))


WORKINGS: dict[type, WorkingOf] = {
    SandboxDemo: sandbox,
    RecipeDemo: recipe,
    CheckDemo: gradient_check,
    CostDemo: cost,
    GatesDemo: gates,
    LoopDemo: loop,
    UnrollDemo: unroll,
    LuckDemo: luck,
    DigitsDemo: digits,
}
