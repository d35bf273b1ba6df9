"""One epoch opened up: a point's forward pass, its errors, and the update that they add up to."""

from functools import cached_property

import numpy as np

from ...arrays import Floats, Ints
from ...text.formulas import lit, matrix, text
from ...text.numbers import count, number, raised
from ..demos.training import Training, TrainingState
from ..maths.objective import Objective, predictions, targets
from ..maths.propagation import Propagation
from ..pictures.diagram import Focus

Stop = tuple[str, int]  # a phase, and the l of its layer or matrix


def route(layers: int, stride: str) -> list[Stop]:
    """The steps that come between two epochs."""
    forward = [("input", 1), *(("forward", layer) for layer in range(2, layers + 1))]
    backward = [("cost", layers), *(("error", layer) for layer in range(layers, 1, -1))]
    matrices = range(1, layers)
    update = [(phase, layer) for phase in ("sum", "gradient", "update") for layer in matrices]
    return {"epoch": [], "forward": forward, "backprop": forward + backward + update}[stride]


def name_of(stop: Stop) -> str:
    phase, layer = stop
    names = {"input": "input a", "forward": "forward to a", "error": "error δ", "sum": "sum Δ"}
    names |= {"gradient": "gradient D", "update": "update Θ"}
    return "cost" if phase == "cost" else f"{names[phase]}⁽{raised(layer)}⁾"


class Walkthrough:
    """The numbers come from the very code that trains. Layers count from 1, as on the slides."""

    def __init__(self, training: Training, state: TrainingState, point: int) -> None:
        self.training, self.state, self.point = training, state, point
        self.network, examples = training.network, training.examples
        self.xy, self.label = examples.points.xy[:, [point]], examples.points.labels[[point]]
        x, self.y = examples.inputs.of(self.xy).T, targets(self.label, self.network.sizes[-1]).T
        self.passed = Propagation(self.network, 1).forward(state.theta, x)
        self.share = self.network.matrices(self.passed.backward(x, self.y))
        self.a = [x[:, 0], *(layer.with_bias[:, 0] for layer in self.passed.layers)]
        self.thetas = self.network.matrices(state.theta)
        self.layer, self.last = state.layer, len(self.network.sizes)

    def words(self) -> tuple[str, str, str]:
        """The step's title, sentence and formula."""
        return {
            "input": self._input,
            "forward": self._forward,
            "cost": self._cost,
            "error": self._output_error if self.layer == self.last else self._hidden_error,
            "sum": self._sum,
            "gradient": self._gradient,
            "update": self._update,
        }[self.state.phase]()

    def focus(self) -> Focus:
        phase, layer = self.state.phase, self.layer
        values = [a[1:] for a in self.a]
        if phase in ("input", "forward"):
            return Focus(values[:layer], {}, None, layer - 1, layer - 2 if layer > 1 else None, 1)
        y, errors = self.y[:, 0], {i: self._delta(i + 1) for i in range(1, self.last)}
        if phase == "cost":
            return Focus(values, {}, y, layer - 1)
        if phase == "error":
            reached = {i: delta for i, delta in errors.items() if i >= layer - 1}
            return Focus(
                values, reached, y, layer - 1, layer - 1 if layer < self.last else None, -1
            )
        symbol, unrolled = (
            ("Δ", self._sums) if phase == "sum"
            else ("D", self._gradients) if phase == "gradient"
            else ("Θ", self._updated)
        )  # fmt: skip
        return Focus(values, errors, y, None, layer - 1, 0, self._part(unrolled), symbol)

    def _input(self) -> tuple[str, str, str]:
        inputs, settings = self.training.examples.inputs, self.training.settings
        sentence = (
            "The circled point enters as the first layer, under a bias unit that is always 1."
        )
        formula = f"x = {matrix(self.xy)} \\quad "
        if settings.standardised:
            sentence = (
                "The circled point is standardised, and enters under a bias unit that is always 1."
            )
            formula += (
                rf"\frac{{x − μ}}{{s}} = \paren{{{matrix(self.xy)} − {matrix(inputs.mean)}}} / "
                rf"{matrix(inputs.spread)} \quad "
            )
        return "The input", sentence, formula + f"a^{{(1)}} = {lit(matrix(self.a[0]))}"

    def _forward(self) -> tuple[str, str, str]:
        layer, z = self.layer, self.passed.layers[self.layer - 2].z
        if layer < self.last:
            g, result = "g", f"a^{{({layer})}}"
            sentence = (
                "Each unit takes a weighted sum of the layer before, and passes it through "
                f"{self.network.activations[0].label}."
            )
        else:
            g = text("softmax") if self.training.settings.loss == "softmax" else "σ"
            classes, guess = self.training.examples.points.classes, int(predictions(z)[0])
            result = "h"
            why = "The largest output wins" if len(z) > 1 else "h ≥ ½" if guess else "h < ½"
            verdict = "rightly" if guess == self.label[0] else "wrongly"
            sentence = f"{why}, so the network says class {classes[guess]:.40}, {verdict}."
        formula = (
            f"z^{{({layer})}} = Θ^{{({layer - 1})}} a^{{({layer - 1})}} = "
            f"{_narrow(self.thetas[layer - 2])} {matrix(self.a[layer - 2])} = {matrix(z)} \\quad "
            f"{result} = {g}(z^{{({layer})}}) = {lit(_column(self.a[layer - 1][1:]))}"
        )
        return f"Forward pass, layer {layer}", sentence, formula

    def _cost(self) -> tuple[str, str, str]:
        loss, output = self.network.loss, self.passed.output
        each = loss.formula if len(self.y) == 1 else rf"∑_k \paren{{{loss.formula}}}"
        formula = (
            f"h = {_column(output.a)} \\quad y = {_column(self.y, 0)} \\quad "
            f"{text('cost')} = {each} = {lit(number(float(loss.cost(output, self.y).sum())))}"
        )
        sentence = (
            f"How wrong h is for this point. Over all {count(self.training.m, 'training point')}, "
            f"J = {number(self.state.cost)}."
        )
        return "The cost", sentence, formula

    def _output_error(self) -> tuple[str, str, str]:
        h, y, output = _column(self.a[-1][1:]), _column(self.y, 0), self.passed.output
        rule = f"h − y = {h} − {y}"
        if self.training.settings.loss == "squared":
            rule = rf"2(h − y) ⊙ h(1 − h) = 2 \paren{{{h} − {y}}} ⊙ {_column(output.slope)}"
        return (
            f"Backward pass, layer {self.last}",
            "The output's error says how fast this point's cost grows with the output's z.",
            f"δ^{{({self.last})}} = {rule} = {lit(_column(output.delta))}",
        )

    def _hidden_error(self) -> tuple[str, str, str]:
        layer, slope = self.layer, self.passed.layers[self.layer - 2].slope
        after = self._delta(layer + 1)
        gate = (
            "A unit that was off gets none of it."
            if not slope.all() and self.training.settings.activation == "relu"
            else "Each unit scales it by its slope g′."
        )
        formula = (
            f"δ^{{({layer})}} = (Θ^{{({layer})}})^T δ^{{({layer + 1})}} ⊙ g′(z^{{({layer})}}) = "
            f"{_narrow(self.thetas[layer - 1][:, 1:].T)} {'×' if len(after) == 1 else ''} "
            f"{_column(after)} ⊙ {matrix(slope, 0 if np.isin(slope, (0, 1)).all() else 3)} = "
            f"{lit(matrix(self._delta(layer)))}"
        )
        sentence = f"The error flows back through Θ, without its bias column. {gate}"
        return f"Backward pass, layer {layer}", sentence, formula

    def _sum(self) -> tuple[str, str, str]:
        layer, size = self.layer, self.training.batch
        total, share = self._part(self._sums), self.share[layer - 1]
        held_out = self.training.examples.held_out
        rank = np.count_nonzero(~held_out[: self.point])
        formula = f"Δ^{{({layer})}} = ∑_i δ^{{({layer + 1})}} (a^{{({layer})}})^T = "
        if not held_out[self.point] and rank in self._batch:
            formula += f"{_narrow(share)} + {text(f'{size - 1:,} more')} = "
            sentence = (
                "The circled point adds its error times its input, "
                "and so does every other in the batch."
            )
        else:
            sentence = (
                f"Each of the batch's {size:,} points adds its error times its input. "
                "The circled one is not among them."
            )
        return (
            f"Summing over the batch, Δ⁽{raised(layer)}⁾",
            sentence,
            formula + lit(_narrow(total)),
        )

    def _gradient(self) -> tuple[str, str, str]:
        layer, settings, m = self.layer, self.training.settings, self.training.m
        size, theta = self.training.batch, f"Θ^{{({layer})}}"
        rule = rf"\frac{{1}}{{{'m' if size == m else 'b'}}} Δ^{{({layer})}}"
        numbers = rf"\frac{{1}}{{{size}}} {_narrow(self._part(self._sums))}"
        for name, value, term in (
            ("λ", settings.l2, theta),
            ("λ_1", settings.l1, text("sign ") + theta),
        ):
            if value:
                rule += rf" + \frac{{{name}}}{{m}} {term}"
                numbers += rf" + \frac{{{value:g}}}{{{m}}} {term}"
        verb = "is" if size == m else "estimates"
        sentence = f"The mean over the batch {verb} the slope of J along each weight."
        if settings.l2 or settings.l1:
            sentence += " The penalty leaves out the bias column."
        formula = (
            f"D^{{({layer})}} = {rule} = {numbers} = {lit(_narrow(self._part(self._gradients), 4))}"
        )
        return f"The gradient, D⁽{raised(layer)}⁾", sentence, formula

    def _update(self) -> tuple[str, str, str]:
        layer, settings = self.layer, self.training.settings
        before, after = self.thetas[layer - 1], self._part(self._updated)
        sentence, step = {
            "descent": ("Every weight takes a small step against its slope.", f"α D^{{({layer})}}"),
            "momentum": ("Every weight steps against v, a running sum of its slopes.", "α v"),
            "adam": (
                "Every weight steps against its mean slope, divided by that slope's usual size.",
                r"α \frac{\hat{m}}{\sqrt{\hat{v}}}",
            ),
            "lbfgs": (
                "The slopes are bent by the curvature met so far, and a search sets t.",
                "t H^{−1} D",
            ),
        }[settings.optimiser]
        moved = f"{settings.rate:g} D^{{({layer})}}" if settings.optimiser == "descent" else step
        formula = (
            f"Θ^{{({layer})}} ← Θ^{{({layer})}} − {step} = {_narrow(before, 4)} − {moved} = "
            f"{lit(_narrow(after, 4))}"
        )
        return f"The update of Θ⁽{raised(layer)}⁾", sentence, formula

    def _delta(self, layer: int) -> Floats:
        return self.passed.layers[layer - 2].delta[:, 0]

    def _part(self, unrolled: Floats) -> Floats:
        return self.network.matrices(unrolled)[self.layer - 1]

    @cached_property
    def _batch(self) -> Ints:
        return self.training.order(self.state)[: self.training.batch]

    @cached_property
    def _sums(self) -> Floats:
        """In double precision whatever the size: a sum over many points shows many digits."""
        inputs, labels = self.training.examples.training
        batch = Objective(self.network, inputs[self._batch], labels[self._batch], exact=True)
        return batch.sums(self.state.theta, batch.x, batch.y)

    @cached_property
    def _gradients(self) -> Floats:
        return self.training.objective.gradient(self.state.theta, self._sums, len(self._batch))

    @cached_property
    def _updated(self) -> Floats:
        return self.training.updated(self.state, batches=1)[0]


def _narrow(values: Floats, decimals: int = 3) -> str:
    """A matrix that leaves room for the rest of the line."""
    return matrix(values, decimals, columns=4)


def _column(values: Floats, decimals: int = 3) -> str:
    return number(values.item(), decimals) if values.size == 1 else matrix(values, decimals)
