"""The cost, term by term: one output, K outputs, m examples, and the penalty."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ....arrays import Floats
from ....core.caption import Caption
from ....core.scripted import ScriptedLesson
from ....core.setting_types import Integer, Layers
from ....core.settings import Effect, setting
from ....core.slide import Slide
from ....core.working import Working
from ....core.worksheet import Topic
from ....errors import LecternError
from ....plots.controls import Edit
from ....text.claims import Claim, say, say_all
from ....text.formulas import lit, text
from ....text.numbers import count, number
from ...edits import with_weight
from ...formulas import LOSS_OF_OUTPUT_K, compact, one_output, whole_cost
from ...homework import weights_working
from ...lesson import NetworkLesson
from ...maths.objective import Objective, targets
from ...maths.propagation import Propagation
from ...settings import TEXTBOOK, NetworkSettings
from ...training import WEIGHTS_SCHEMA, Training, TrainingState, WeightsState
from ...worksheets.one_unit import cost
from . import drawing
from .terms import Terms

LISTED = 6  # examples


class Cost(ScriptedLesson[WeightsState], NetworkLesson[WeightsState]):
    title = "The cost function"
    point = "J adds up every output's error on every example, and a penalty on the weights."
    conclusion = "Training looks for the weights that make J least."

    settings: NetworkSettings
    points = setting(
        5,
        "Examples m",
        Integer(2, 20_000),
        "How many examples there are. The slide lists up to six.",
        Effect.DATA,
        when=lambda settings: settings.source is None,
    )
    preset = (
        TEXTBOOK
        | {"dataset": "blobs", "classes": 4, "hidden": (3,), "activation": "sigmoid"}
        | {"l2": 0.1, "rate": 0.5, "head_start": 30, "tolerance": 0, "seed": 6}
    )
    shown = ("l2", "classes", "points", "hidden", "head_start")
    more = ("activation", "notation", "seed", "data_seed")
    offers = {
        "points": Integer(2, 50),
        "head_start": Integer(0, 1000),
        "hidden": Layers(1, 8, longest=2),
    }
    schema = WEIGHTS_SCHEMA
    worksheet = Topic(cost)

    phases = {
        "one": "where y = 1",
        "zero": "where y = 0",
        "recode": "labels as vectors",
        "outputs": "all the outputs",
        "mean": "all the examples",
        "biases": "the weights",
        "penalty": "the penalty",
        "total": "the whole cost",
    }

    @cached_property
    def classes(self) -> tuple[str, ...]:
        """The classes' names. Generated ones are renumbered from 1, as the course's labels are."""
        classes = self.examples.points.classes
        if self.network.sizes[-1] == 1:
            return classes
        if self.settings.source is None and classes == tuple(map(str, range(len(classes)))):
            return tuple(str(k + 1) for k in range(len(classes)))
        return classes

    def start(self) -> WeightsState:
        if self.settings.loss != "logistic" or self.settings.l1:
            raise LecternError(
                "This lesson builds the logistic cost, with no L1 penalty. "
                "Use the sandbox for others."
            )
        if len(np.unique(targets(self.examples.training[1], self.network.sizes[-1]))) < 2:
            raise LecternError(
                "The cost needs training points of two classes to show. Use more points."
            )
        # With few examples, a large λ would make the head start's steps overshoot and explode.
        safe = self.training.m / self.settings.l2 if self.settings.l2 else np.inf
        settings = replace(self.settings, rate=min(self.settings.rate, safe))
        return WeightsState(phase="one", theta=Training(settings, self.examples).start().theta)

    def edit(self, state: WeightsState, edit: Edit) -> WeightsState:
        theta = with_weight(self.network, state.theta, *edit.values)
        self.training.rescored(TrainingState(theta=theta))  # which refuses an overflow
        return replace(state, theta=theta)

    def terms(self, state: WeightsState) -> Terms:
        key = state.theta.tobytes(), self.settings.l2
        return self.examples.keep("terms", key, lambda: self._terms(state.theta))

    def _terms(self, theta: Floats) -> Terms:
        (inputs, labels), m = self.examples.training, self.training.m
        # A table is often sorted by class, so each class's first example is listed, then the rest.
        firsts = np.unique(labels, return_index=True)[1][:LISTED].tolist()
        listed = sorted([*dict.fromkeys([*firsts, *range(min(m, LISTED))])][:LISTED])
        if self.settings.source is None:  # or example i would have label i
            listed.reverse()
        y = targets(labels[listed], self.network.sizes[-1])
        passed = Propagation(self.network, len(y)).forward(theta, inputs[listed].T)
        thetas = self.network.matrices(theta)
        return Terms(
            labels[listed],
            y,
            passed.h.T,
            passed.costs(y.T).T,
            m,
            Objective(self.network, inputs, labels, exact=True).score(theta).cost,
            thetas,
            [float(np.square(Theta[:, 1:]).sum()) for Theta in thetas],
            self.settings.l2,
        )

    def place(self, state: WeightsState) -> tuple[int, int | None]:
        """The example that is followed, and its output while a single one is looked at."""
        terms = self.terms(state)
        example = self.settings.point % len(terms.labels)
        if state.phase in ("one", "zero"):
            return terms.place_of(int(state.phase == "one"), example)
        return example, None

    def caption(self, state: WeightsState) -> Caption:
        return replace(self._remark(state), score=f"J = {number(self.terms(state).J)}")

    def _remark(self, state: WeightsState) -> Caption:
        terms, (i, k) = self.terms(state), self.place(state)
        K, sums, write = terms.y.shape[1], terms.costs.sum(axis=1), self.write
        if k is not None:
            return _one_output(terms, i, k)
        match state.phase:
            case "recode":
                label = text(f"class {self.classes[terms.labels[i]]:.20}")
                vector = ", ".join(f"{y:g}" for y in terms.y[i])
                return Caption(
                    "A target for each output",
                    say(
                        Claim(K == 1, one_output(self.classes)),
                        otherwise=f"There are {K} outputs, so each label becomes a vector: 1 for "
                        "its own class, and 0 for every other.",
                    ),
                    f"{label} → y^{{({i + 1})}} = {lit(f'[{vector}]^T')}",
                )
            case "outputs":
                return Caption(
                    "One example",
                    f"Example {i + 1} costs the sum over its {count(K, 'output')}. In each term, y "
                    "switches one of the two logs on and the other off.",
                    rf"{text('cost')}^{{({i + 1})}} = \sum_k {LOSS_OF_OUTPUT_K} = "
                    f"{_added(terms.costs[i].tolist())} = {lit(number(sums[i]))}",
                )
            case "mean":
                parts = [*sums.tolist(), *([terms.unlisted] if terms.m > len(sums) else [])]
                return Caption(
                    "The mean over the examples",
                    f"Add up the costs of all {count(terms.m, 'example')}, and divide by m.",
                    rf"\frac{{1}}{{m}} \sum_i {text('cost')}^{{(i)}}"
                    rf" = \frac{{{_added(parts, 7)}}}{{{terms.m:,}}} = {lit(number(terms.mean))}",
                )
            case "biases":
                biases = sum(map(len, terms.thetas))
                weights = self.network.parameters - biases
                return Caption(
                    "Which weights pay",
                    f"The penalty counts {count(weights, 'weight')}. It leaves out "
                    f"{'every b' if write.apart else 'column 0 of each Θ'}, "
                    f"with {count(biases, 'bias', 'biases')} in all.",
                    rf"\frac{{λ}}{{2m}} \sum_l \sum_i \sum_{{{lit('j ≥ 1')}}} "
                    rf"\left({write.entry('l', 'i', 'j')}\right)^2",
                )
            case "penalty":
                return Caption(
                    "The penalty",
                    say(
                        Claim(terms.l2 == 0, "With λ = 0, the weights cost nothing."),
                        otherwise="Each weight is squared, so one twice as large costs four times "
                        "as much.",
                    ),
                    rf"\frac{{λ}}{{2m}} \sum {write.W}^2 = "
                    rf"\frac{{{compact(terms.l2)}}}{{2 · {terms.m:,}}}"
                    rf" \left({_added(terms.squares, 7)}\right)"
                    f" = {lit(number(sum(terms.penalties)))}",
                )
        penalty = sum(terms.penalties)
        return Caption(
            "The whole cost",
            f"The examples give {number(terms.mean)}, and the weights {number(penalty)}. "
            "λ sets the balance between fitting the data and keeping the weights small.",
            whole_cost(write, terms.mean, penalty, terms.J),
        )

    @property
    def notices(self) -> tuple[str, ...]:
        return say_all(Claim(self.settings.standardised, "Inputs are standardised."))

    def draw(self, state: WeightsState, slide: Slide) -> None:
        terms, (i, k) = self.terms(state), self.place(state)
        hint = "Click an example to follow it. Click a weight or a bias to change it."
        panel = slide.panel(name="cost terms", hint=hint, share=1.9)
        if k is not None:
            drawing.draw_logs(panel, terms, i, k)
        match state.phase:
            case "recode":
                drawing.draw_labels(panel, terms, i, self.classes)
            case "outputs":
                drawing.draw_outputs(panel, terms, i)
            case "mean":
                drawing.draw_examples(panel, terms, i)
            case "biases" | "penalty":
                drawing.draw_weights(panel, self.write, terms, squared=state.phase == "penalty")
            case "total":
                drawing.draw_total(panel, self.write, terms)
        drawing.draw_targets(slide, terms, i, k)
        drawing.draw_ladder(slide, self.write, terms, i, k, state.iteration)

    def report(self, state: WeightsState) -> dict[str, Any]:
        terms = self.terms(state)
        return {
            "cost": terms.J,
            "mean_loss": terms.mean,
            "penalty": sum(terms.penalties),
            "points": terms.m,
            "iterations": state.iteration,
            "classes": self.classes,
            "layers": self.network.sizes,
            "activation": self.settings.activation,
            "l2": terms.l2,
            "weights": state.theta,
        }

    def working(self, before: WeightsState | None, state: WeightsState) -> Working:
        work, terms = weights_working(self.training, state), self.terms(state)
        work.cost(work.examples(*self.examples.training, terms.l2))
        work.finds("mean_cost", terms.mean, "the first term of J")
        return work.finds("penalty", sum(terms.penalties), "the second term of J")


def _one_output(terms: Terms, i: int, k: int) -> Caption:
    y = int(terms.y[i, k])
    h, cost = number(terms.h[i, k]), lit(number(terms.costs[i, k]))
    return Caption(
        f"One output, where y = {y}",
        f"Sigmoid output {k + 1} of example {i + 1} should be {y}, and is {h}. "
        f"Its cost is 0 at h = {y}, and grows without limit as h nears {1 - y}.",
        rf"−\log h = −\log {h} = {cost}" if y else rf"−\log(1 − h) = −\log(1 − {h}) = {cost}",
    )


def _added(values: list[float], most: int = 5) -> str:
    words = [*map(number, values)]
    return " + ".join(words if len(words) <= most else [*words[: most - 2], "⋯", words[-1]])
