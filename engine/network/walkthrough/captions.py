"""What is said at each step of a walkthrough."""

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, matrix, text
from ...text.numbers import count, number, raised
from ..formulas import LOSS_FORMULAS, factor
from ..maths.activations import sigmoid_slope
from ..maths.objective import predictions
from ..settings import ACTIVATION
from . import Walkthrough

RESOLVED = 1e-5  # the least share of J that single precision can tell from no change


def step_name(phase: str, layer: int) -> str:
    """What the Next button calls a step of the route."""
    names = {"input": "input a", "forward": "forward to a", "error": "error δ", "sum": "sum Δ"}
    names |= {"gradient": "gradient D", "update": "update Θ"}
    plain = {"notation": "the notation", "row": "one unit", "cost": "cost", "chain": "chain rule"}
    plain |= {"moved": "new boundary"}
    return plain.get(phase) or f"{names[phase]}⁽{raised(layer)}⁾"


def caption_of(walk: Walkthrough) -> Caption:
    error = _output_error if walk.layer == walk.passed.L else _hidden_error
    passes = {"input": _input, "forward": _forward, "cost": _cost, "error": error}
    update = {"sum": _sum, "gradient": _gradient, "update": _update}
    working = {"notation": _notation, "row": _row, "chain": _chain, "moved": _moved}
    return (passes | update | working)[walk.state.phase](walk)


def _notation(walk: Walkthrough) -> Caption:
    sizes = walk.network.sizes
    shapes = (
        f"Θ^{{({j})}}: {lit(f'{sizes[j]} × {sizes[j - 1] + 1}')}" for j in range(1, len(sizes))
    )
    return Caption(
        "The notation",
        f"There are L = {len(sizes)} layers. Layer j has sⱼ units, not counting its +1, "
        "and Θ⁽ʲ⁾ maps it to layer j + 1.",
        rf"a_i^{{(j)}} {text(' is unit ')} i {text(' of layer ')} j \qquad "
        rf"Θ^{{(j)}} {text(' is ')} s_{{j+1}} × (s_j + 1) \qquad " + r" \quad ".join(shapes),
    )


def _row(walk: Walkthrough) -> Caption:
    passed, settings = walk.passed, walk.training.settings
    row, x = passed.Theta[1][0].tolist(), passed.with_bias[1][:, 0].tolist()
    names = [f"Θ_{{1{j}}}^{{(1)}} x_{j}" for j in range(len(x))]
    terms = [f"{factor(weight)} × {factor(value)}" for weight, value in zip(row, x, strict=True)]
    terms[0] = f"{number(row[0])} × 1"
    names, terms = (each if len(x) < 5 else [*each[:2], "⋯", each[-1]] for each in (names, terms))
    g = "g" if passed.L > 2 else text("softmax") + "_1" if settings.loss == "softmax" else "σ"
    rest = ", …" if g.endswith("_1") else ""
    return Caption(
        "One unit, one row",
        "Row 1 of Θ⁽¹⁾ holds the weights on the edges into unit 1. Its column 0 multiplies x₀ = 1.",
        f"a_1^{{(2)}} = {g}({' + '.join(names)}{rest}) = {g}({' + '.join(terms)}{rest}) = "
        f"{lit(number(passed.a[2][0, 0]))}",
    )


def _chain(walk: Walkthrough) -> Caption:
    layer, passed, (row, column) = walk.layer, walk.passed, walk.edge
    cost, unit = text("cost"), f"_{{{row + 1}}}^{{({layer + 1})}}"
    theta = f"Θ_{{{row + 1}{',' if max(row + 1, column) > 9 else ''}{column}}}^{{({layer})}}"
    delta, a = passed.delta[layer + 1][row, 0], passed.with_bias[layer][column, 0]
    links, values = [(cost, f"z{unit}"), (f"z{unit}", theta)], [delta, a]
    if layer + 1 < passed.L:
        outer = (passed.Theta_T[layer + 1] @ passed.delta[layer + 2])[row, 0]
        values[:1] = outer, passed.slope[layer + 1](passed.a[layer + 1])[row, 0]
    elif walk.training.settings.loss != "softmax" and (slope := sigmoid_slope(passed.h)[row, 0]):
        values[:1] = delta / slope, slope
    if len(values) == 3:
        links[:1] = (cost, f"a{unit}"), (f"a{unit}", f"z{unit}")
    fractions = (rf"\frac{{∂{top}}}{{∂{bottom}}}" for top, bottom in [(cost, theta), *links])
    formula = (
        f"{next(fractions)} = {' '.join(fractions)} = {' × '.join(map(factor, values))} = "
        rf"δ{unit} \, a_{{{column}}}^{{({layer})}} = {lit(number(delta * a))}"
    )
    sentence = "A weight's slope is the δ where its edge ends, times the a where it starts."
    return Caption("The chain rule on one edge", sentence, formula)


def _moved(walk: Walkthrough) -> Caption:
    formula = rf"J(Θ): \quad {number(walk.state.cost, 4)} → {lit(number(walk.cost_after, 4))}"
    sentence = f"The solid boundary is the new one, and the dashed one the old. {_outcome(walk)}"
    return Caption("What the update did", sentence, formula)


def _outcome(walk: Walkthrough) -> str:
    before, after = walk.state.cost, walk.cost_after
    return say(
        Claim(after < before * (1 - RESOLVED), "The whole update lowers J."),
        Claim(not after <= before * (1 + RESOLVED), "The whole update raises J."),
        otherwise="J hardly changes.",
    )


def _input(walk: Walkthrough) -> Caption:
    inputs, settings = walk.training.examples.inputs, walk.training.settings
    sentence = "The circled point enters as the first layer, under a bias unit that is always 1."
    formula = f"x = {matrix(walk.xy)} \\quad "
    if settings.standardised:
        sentence = (
            "The circled point is standardised, and enters under a bias unit that is always 1."
        )
        formula += (
            rf"\frac{{x − μ}}{{s}} = \left({matrix(walk.xy)} − {matrix(inputs.mean)}\right) / "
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
    each = loss if len(walk.y) == 1 else rf"\sum_k \left({loss}\right)"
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
        rule = (
            rf"2(h − y) ⊙ h(1 − h) = 2 \left({h} − {y}\right) ⊙ {_column(sigmoid_slope(passed.h))}"
        )
    return Caption(
        f"Backward pass, layer {passed.L}",
        "The output's error says how fast this point's cost grows with the output's z.",
        f"δ^{{({passed.L})}} = {rule} = {lit(_column(passed.delta[passed.L]))}",
    )


def _hidden_error(walk: Walkthrough) -> Caption:
    layer, passed = walk.layer, walk.passed
    slope, after = passed.slope[layer](passed.a[layer]), passed.delta[layer + 1]
    off = walk.training.settings.activation == "relu" and not slope.all()
    gate = say(
        Claim(off, "A unit that was off has g′ = 0: its gate is shut."),
        otherwise="Each unit scales it by its slope g′.",
    )
    back = passed.Theta[layer].T @ after
    first = number(back[0, 0])
    formula = (
        f"(Θ^{{({layer})}})^T δ^{{({layer + 1})}} = {_narrow(passed.Theta[layer].T)} "
        f"{'× ' + factor(after.item()) if len(after) == 1 else matrix(after)} = "
        + matrix(back).replace(f" {first} ", rf" \cancel{{{first}}} ", 1)
        + rf" \qquad δ^{{({layer})}} = {text('the rest')} ⊙ g'(z^{{({layer})}}) = "
        f"{matrix(back[1:])} ⊙ {matrix(slope, 0 if np.isin(slope, (0, 1)).all() else 3)} = "
        f"{lit(matrix(passed.delta[layer]))}"
    )
    sentence = f"The error flows back through Θ, and the bias unit's entry is dropped. {gate}"
    return Caption(f"Backward pass, layer {layer}", sentence, formula)


def _sum(walk: Walkthrough) -> Caption:
    layer, size = walk.layer, walk.training.batch
    formula = rf"Δ^{{({layer})}} = \sum_i δ^{{({layer + 1})}} (a^{{({layer})}})^T = "
    if walk.in_batch:
        formula += f"{_narrow(walk.passed.Delta[layer])} + {text(f'{size - 1:,} more')} = "
    sentence = say(
        Claim(
            walk.in_batch,
            "The circled point adds its error times its input, "
            "and so does every other in the batch.",
        ),
        otherwise="Each point of the batch adds its error times its input. "
        "The circled one is not among them.",
    )
    formula += lit(_narrow(walk.Delta))
    return Caption(f"Summing over the batch, Δ⁽{raised(layer)}⁾", sentence, formula)


def _gradient(walk: Walkthrough) -> Caption:
    layer, settings, m = walk.layer, walk.training.settings, walk.training.m
    size, theta = walk.training.batch, f"Θ_{{j≥1}}^{{({layer})}}"
    rule = rf"\frac{{1}}{{{'m' if size == m else 'b'}}} Δ^{{({layer})}}"
    numbers = rf"\frac{{1}}{{{size}}} {_narrow(walk.Delta)}"
    penalties = ("λ", settings.l2, theta), ("λ_1", settings.l1, text("sign ") + theta)
    for name, value, term in penalties:
        if value:
            rule += rf" + \frac{{{name}}}{{m}} {term}"
            numbers += rf" + \frac{{{value:g}}}{{{m}}} {term}"
    verb = say(Claim(size == m, "is"), otherwise="estimates")
    sentence = say(
        Claim(
            settings.l2 or settings.l1,
            f"The mean over the batch, plus the penalty's slope, {verb} the slope of J. "
            "The penalty leaves out the bias column.",
        ),
        otherwise=f"The mean over the batch {verb} the slope of J along each weight.",
    )
    formula = f"D^{{({layer})}} = {rule} = {numbers} = {lit(_narrow(walk.D, 4))}"
    return Caption(f"The gradient, D⁽{raised(layer)}⁾", sentence, formula)


def _update(walk: Walkthrough) -> Caption:
    layer, settings = walk.layer, walk.training.settings
    sentence, step = {
        "descent": ("Every weight steps against its slope, α times as far.", f"α D^{{({layer})}}"),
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
    moved = f"{settings.rate:g} × D^{{({layer})}}" if settings.optimiser == "descent" else step
    formula = (
        f"Θ^{{({layer})}} ← Θ^{{({layer})}} − {step} = {_narrow(walk.passed.Theta[layer], 4)} − "
        f"{moved} = {lit(_narrow(walk.updated, 4))}"
    )
    return Caption(f"The update of Θ⁽{raised(layer)}⁾", f"{sentence} {_outcome(walk)}", formula)


def _narrow(values: Floats, decimals: int = 3) -> str:
    """A matrix that leaves room for the rest of the line."""
    return matrix(values, decimals, columns=4)


def _column(values: Floats, decimals: int = 3) -> str:
    return number(values.item(), decimals) if values.size == 1 else matrix(values, decimals)
