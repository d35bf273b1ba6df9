"""One epoch opened up: a point's forward pass, its errors, and the update that they add up to."""

import numpy as np

from ...arrays import Floats
from ...core.showing import Caption
from ...text.formulas import lit, matrix, text
from ...text.numbers import count, number, raised
from ..demos.walkthrough import Walkthrough
from ..maths.activations import sigmoid_slope
from ..maths.objective import predictions
from ..settings.sandbox import ACTIVATION

LOSS_FORMULAS = {  # for one example and one output
    "logistic": r"−y\,log\,h − (1 − y)\,log(1 − h)",
    "softmax": r"−y\,log\,h",
    "squared": "(h − y)^2",
}


def name_of(phase: str, layer: int) -> str:
    names = {"input": "input a", "forward": "forward to a", "error": "error δ", "sum": "sum Δ"}
    names |= {"gradient": "gradient D", "update": "update Θ"}
    return "cost" if phase == "cost" else f"{names[phase]}⁽{raised(layer)}⁾"


def remark(walk: Walkthrough) -> Caption:
    error = _output_error if walk.layer == walk.passed.L else _hidden_error
    passes = {"input": _input, "forward": _forward, "cost": _cost, "error": error}
    update = {"sum": _sum, "gradient": _gradient, "update": _update}
    return (passes | update)[walk.state.phase](walk)


def _input(walk: Walkthrough) -> Caption:
    inputs, settings = walk.training.examples.inputs, walk.training.settings
    sentence = "The circled point enters as the first layer, under a bias unit that is always 1."
    formula = f"x = {matrix(walk.xy)} \\quad "
    if settings.standardised:
        sentence = (
            "The circled point is standardised, and enters under a bias unit that is always 1."
        )
        formula += (
            rf"\frac{{x − μ}}{{s}} = \paren{{{matrix(walk.xy)} − {matrix(inputs.mean)}}} / "
            rf"{matrix(inputs.spread)} \quad "
        )
    return Caption(
        "The input", sentence, formula + f"a^{{(1)}} = {lit(matrix(walk.passed.with_bias[1]))}"
    )


def _forward(walk: Walkthrough) -> Caption:
    layer, passed, settings = walk.layer, walk.passed, walk.training.settings
    z = passed.z[layer]
    if layer < passed.L:
        g, result = "g", f"a^{{({layer})}}"
        sentence = (
            "Each unit takes a weighted sum of the layer before, and passes it through "
            f"{ACTIVATION.describe(settings.activation)}."
        )
    else:
        g = text("softmax") if settings.loss == "softmax" else "σ"
        classes, guess = walk.training.examples.points.classes, int(predictions(z)[0])
        result = "h"
        why = "The largest output wins" if len(z) > 1 else "h ≥ ½" if guess else "h < ½"
        verdict = "rightly" if guess == walk.label[0] else "wrongly"
        sentence = f"{why}, so the network says class {classes[guess]:.40}, {verdict}."
    formula = (
        f"z^{{({layer})}} = Θ^{{({layer - 1})}} a^{{({layer - 1})}} = "
        f"{_narrow(passed.Theta[layer - 1])} {matrix(passed.with_bias[layer - 1])} = "
        f"{matrix(z)} \\quad {result} = {g}(z^{{({layer})}}) = {lit(_column(passed.a[layer]))}"
    )
    return Caption(f"Forward pass, layer {layer}", sentence, formula)


def _cost(walk: Walkthrough) -> Caption:
    loss, cost = LOSS_FORMULAS[walk.training.settings.loss], float(walk.passed.costs(walk.y).sum())
    each = loss if len(walk.y) == 1 else rf"∑_k \paren{{{loss}}}"
    formula = (
        f"h = {_column(walk.passed.h)} \\quad y = {_column(walk.y, 0)} \\quad "
        f"{text('cost')} = {each} = {lit(number(cost))}"
    )
    sentence = (
        f"How wrong h is for this point. Over all {count(walk.training.m, 'training point')}, "
        f"J = {number(walk.state.cost)}."
    )
    return Caption("The cost", sentence, formula)


def _output_error(walk: Walkthrough) -> Caption:
    passed = walk.passed
    h, y = _column(passed.h), _column(walk.y, 0)
    rule = f"h − y = {h} − {y}"
    if walk.training.settings.loss == "squared":
        rule = rf"2(h − y) ⊙ h(1 − h) = 2 \paren{{{h} − {y}}} ⊙ {_column(sigmoid_slope(passed.h))}"
    return Caption(
        f"Backward pass, layer {passed.L}",
        "The output's error says how fast this point's cost grows with the output's z.",
        f"δ^{{({passed.L})}} = {rule} = {lit(_column(passed.delta[passed.L]))}",
    )


def _hidden_error(walk: Walkthrough) -> Caption:
    layer, passed = walk.layer, walk.passed
    slope, after = passed.slope[layer](passed.a[layer]), passed.delta[layer + 1]
    gate = (
        "A unit that was off gets none of it."
        if not slope.all() and walk.training.settings.activation == "relu"
        else "Each unit scales it by its slope g′."
    )
    formula = (
        f"δ^{{({layer})}} = (Θ^{{({layer})}})^T δ^{{({layer + 1})}} ⊙ g′(z^{{({layer})}}) = "
        f"{_narrow(passed.Theta_T[layer])} {'×' if len(after) == 1 else ''} "
        f"{_column(after)} ⊙ {matrix(slope, 0 if np.isin(slope, (0, 1)).all() else 3)} = "
        f"{lit(matrix(passed.delta[layer]))}"
    )
    sentence = f"The error flows back through Θ, without its bias column. {gate}"
    return Caption(f"Backward pass, layer {layer}", sentence, formula)


def _sum(walk: Walkthrough) -> Caption:
    layer, size = walk.layer, walk.training.batch
    formula = f"Δ^{{({layer})}} = ∑_i δ^{{({layer + 1})}} (a^{{({layer})}})^T = "
    if walk.in_batch:
        formula += f"{_narrow(walk.passed.Delta[layer])} + {text(f'{size - 1:,} more')} = "
        sentence = (
            "The circled point adds its error times its input, "
            "and so does every other in the batch."
        )
    else:
        sentence = (
            f"Each of the batch's {size:,} points adds its error times its input. "
            "The circled one is not among them."
        )
    formula += lit(_narrow(walk.Delta))
    return Caption(f"Summing over the batch, Δ⁽{raised(layer)}⁾", sentence, formula)


def _gradient(walk: Walkthrough) -> Caption:
    layer, settings, m = walk.layer, walk.training.settings, walk.training.m
    size, theta = walk.training.batch, f"Θ^{{({layer})}}"
    rule = rf"\frac{{1}}{{{'m' if size == m else 'b'}}} Δ^{{({layer})}}"
    numbers = rf"\frac{{1}}{{{size}}} {_narrow(walk.Delta)}"
    penalties = ("λ", settings.l2, theta), ("λ_1", settings.l1, text("sign ") + theta)
    for name, value, term in penalties:
        if value:
            rule += rf" + \frac{{{name}}}{{m}} {term}"
            numbers += rf" + \frac{{{value:g}}}{{{m}}} {term}"
    verb = "is" if size == m else "estimates"
    sentence = f"The mean over the batch {verb} the slope of J along each weight."
    if settings.l2 or settings.l1:
        sentence += " The penalty leaves out the bias column."
    formula = f"D^{{({layer})}} = {rule} = {numbers} = {lit(_narrow(walk.D, 4))}"
    return Caption(f"The gradient, D⁽{raised(layer)}⁾", sentence, formula)


def _update(walk: Walkthrough) -> Caption:
    layer, settings = walk.layer, walk.training.settings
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
        f"Θ^{{({layer})}} ← Θ^{{({layer})}} − {step} = {_narrow(walk.passed.Theta[layer], 4)} − "
        f"{moved} = {lit(_narrow(walk.updated, 4))}"
    )
    return Caption(f"The update of Θ⁽{raised(layer)}⁾", sentence, formula)


def _narrow(values: Floats, decimals: int = 3) -> str:
    """A matrix that leaves room for the rest of the line."""
    return matrix(values, decimals, columns=4)


def _column(values: Floats, decimals: int = 3) -> str:
    return number(values.item(), decimals) if values.size == 1 else matrix(values, decimals)
