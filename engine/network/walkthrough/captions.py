"""What is said at each step of a walkthrough."""

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, matrix, tex, text
from ...text.numbers import count, number
from ..formulas import LOSS_FORMULAS, activation_name, class_coding, compact, factor
from ..maths.activations import sigmoid_slope
from ..maths.objective import predictions
from ..notation import Notation, plain
from . import Walkthrough

RESOLVED = 1e-5  # the least share of J that single precision can tell from no change


def step_name(write: Notation, phase: str, layer: int) -> str:
    """What the Next button calls a step of the route."""
    return {
        "notation": "the notation",
        "input": f"input {plain(write.a(layer))}",
        "row": "one unit",
        "forward": f"forward to {plain(write.a(layer))}",
        "cost": "cost",
        "error": f"error {plain(write.delta(layer))}",
        "chain": "chain rule",
        "sum": f"sum {write.name(layer, 'sum')}",
        "gradient": f"gradient {write.name(layer, 'gradient')}",
        "update": f"update {write.name(layer)}",
        "moved": "new boundary",
    }[phase]


def caption_of(walk: Walkthrough) -> Caption:
    error = _output_error if walk.layer == walk.passed.L else _hidden_error
    passes = {"input": _input, "forward": _forward, "cost": _cost, "error": error}
    update = {"sum": _sum, "gradient": _gradient, "update": _update}
    working = {"notation": _notation, "row": _row, "chain": _chain, "moved": _moved}
    return (passes | update | working)[walk.state.phase](walk)


def _notation(walk: Walkthrough) -> Caption:
    write, L = walk.write, walk.passed.L
    shapes = (
        f"{name}: {lit('{} × {}'.format(*part.shape))}"
        for j in range(1, L)
        for name, part in write.parts(j, walk.passed.Theta[j]).items()
    )
    if write.apart:
        sentence = (
            f"The input is layer 0, and the output layer L = {L - 1}. Layer j has n[j] units, "
            "and W[j] and b[j] lead into it."
        )
        rule = rf"a_i^{{[j]}} {text(' is unit ')} i {text(' of layer ')} j \qquad "
        rule += rf"W^{{[j]}} {text(' is ')} n^{{[j]}} × n^{{[j−1]}}"
    else:
        sentence = (
            f"There are L = {L} layers. Layer j has sⱼ units, not counting its +1, "
            "and Θ⁽ʲ⁾ maps it to layer j + 1."
        )
        rule = rf"a_i^{{(j)}} {text(' is unit ')} i {text(' of layer ')} j \qquad "
        rule += rf"Θ^{{(j)}} {text(' is ')} s_{{j+1}} × (s_j + 1)"
    return Caption("The notation", sentence, rf"{rule} \qquad " + r" \quad ".join(shapes))


def _row(walk: Walkthrough) -> Caption:
    passed, write = walk.passed, walk.write
    row, x = passed.Theta[1][0].tolist(), passed.with_bias[1][:, 0].tolist()
    names = [f"{write.entry(1, 1, j)} x_{j}" for j in range(len(x))]
    terms = [f"{factor(weight)} × {factor(value)}" for weight, value in zip(row, x, strict=True)]
    terms[0], bias = f"{number(row[0])} × 1", "Its column 0 multiplies x₀ = 1"
    if write.apart:
        names[0], terms[0], bias = write.entry(1, 1, 0), number(row[0]), "Its bias is b₁"
    names, terms = (each if len(x) < 5 else [*each[:2], "⋯", each[-1]] for each in (names, terms))
    g, named = _function(walk, 2)
    g, rest = (f"{g}_1", ", …") if "softmax" in g else (g, "")
    return Caption(
        "One unit, one row",
        f"Row 1 of {plain(write.names(1)[0])} holds the weights into unit 1. {bias}, and {named}.",
        f"{write.a(2, 1)} = {g}({' + '.join(names)}{rest}) = {g}({' + '.join(terms)}{rest}) = "
        f"{lit(number(passed.a[2][0, 0]))}",
    )


def _function(walk: Walkthrough, layer: int) -> tuple[str, str]:
    """A layer's activation: its symbol, and words that name it."""
    settings = walk.training.settings
    if layer < walk.passed.L:
        return "g", f"g is {activation_name(settings.activation)}"
    if settings.loss == "softmax":
        return text("softmax"), "the outputs are a softmax"
    return "σ", "σ is the sigmoid"


def _chain(walk: Walkthrough) -> Caption:
    layer, passed, write, (row, column) = walk.layer, walk.passed, walk.write, walk.edge
    cost, theta = text("cost"), write.entry(layer, row + 1, column)
    z, output = write.z(layer + 1, row + 1), write.a(layer + 1, row + 1)
    delta, a = passed.delta[layer + 1][row, 0], passed.with_bias[layer][column, 0]
    links, values = [(cost, z), (z, theta)], [delta, a]
    if layer + 1 < passed.L:
        outer = (passed.Theta_T[layer + 1] @ passed.delta[layer + 2])[row, 0]
        values[:1] = outer, passed.slope[layer + 1](passed.a[layer + 1])[row, 0]
    elif walk.training.settings.loss != "softmax" and (slope := sigmoid_slope(passed.h)[row, 0]):
        values[:1] = delta / slope, slope
    if len(values) == 3:
        links[:1] = (cost, output), (output, z)
    fractions = (rf"\frac{{∂{top}}}{{∂{bottom}}}" for top, bottom in [(cost, theta), *links])
    formula = (
        f"{next(fractions)} = {' '.join(fractions)} = {' × '.join(map(factor, values))} = "
        rf"{write.delta(layer + 1, row + 1)} \, {write.a(layer, column)} = {lit(number(delta * a))}"
    )
    sentence = "A weight's slope is the δ where its edge ends, times the a where it starts."
    return Caption("The chain rule on one edge", sentence, formula)


def _moved(walk: Walkthrough) -> Caption:
    formula = (
        rf"{walk.write.J}: \quad {number(walk.state.cost, 4)} → {lit(number(walk.cost_after, 4))}"
    )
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
    inputs, write = walk.training.examples.inputs, walk.write
    verb, formula = "enters", f"x = {matrix(walk.xy)} \\quad "
    if walk.training.settings.standardised:
        verb = "is standardised, and enters"
        formula += (
            rf"\frac{{x − μ}}{{s}} = \left({matrix(walk.xy)} − {matrix(inputs.mean)}\right) / "
            rf"{matrix(inputs.spread)} \quad "
        )
    bias = "" if write.apart else ", under a bias unit that is always 1"
    return Caption(
        "The input",
        f"The circled point {verb} as layer {write.first}{bias}.",
        formula + f"{write.a(1)} = {lit(matrix(_taken(walk, 1)))}",
    )


def _taken(walk: Walkthrough, layer: int) -> Floats:
    """A layer's a as the next matrix takes it: under its bias unit, if the notation has one."""
    return walk.passed.with_bias[layer][int(walk.write.apart) :]


def _forward(walk: Walkthrough) -> Caption:
    layer, passed, write = walk.layer, walk.passed, walk.write
    z, (g, named), result = passed.z[layer], _function(walk, layer), write.a(layer)
    sentence = f"Each unit takes a weighted sum of the layer before, and {named}."
    if layer == passed.L:
        classes, guess = walk.training.examples.points.classes, int(predictions(z)[0])
        result = "h"
        why = "The largest output wins" if len(z) > 1 else "h ≥ ½" if guess else "h < ½"
        verdict = "rightly" if guess == walk.label[0] else "wrongly"
        sentence = (
            f"Here {named}. {why}, so the network says class {classes[guess]:.40}, {verdict}."
        )
    weights, *biases = write.split(passed.Theta[layer - 1])
    product = f"{_narrow(weights)} {matrix(_taken(walk, layer - 1))}"
    formula = (
        f"{write.z(layer)} = {write.weighted(layer - 1)} = "
        f"{' + '.join([product, *map(matrix, biases)])} = {matrix(z)} \\quad "
        f"{result} = {g}({write.z(layer)}) = {lit(tex(passed.a[layer]))}"
    )
    return Caption(f"Forward pass, layer {write.number(layer)}", sentence, formula)


def _cost(walk: Walkthrough) -> Caption:
    loss, cost = LOSS_FORMULAS[walk.training.settings.loss], float(walk.passed.costs(walk.y).sum())
    each = loss if len(walk.y) == 1 else rf"\sum_k \left({loss}\right)"
    formula = (
        f"h = {tex(walk.passed.h)} \\quad y = {tex(walk.y, 0)} \\quad "
        f"{text('cost')} = {each} = {lit(number(cost))}"
    )
    sentence = (
        f"How wrong h is for this point. Over all {count(walk.training.m, 'training point')}, "
        f"J = {number(walk.state.cost)}."
    )
    coding = class_coding(walk.training.examples.points.classes) if len(walk.y) == 1 else ""
    return Caption("The cost", sentence + coding, formula)


def _output_error(walk: Walkthrough) -> Caption:
    passed = walk.passed
    h, y = tex(passed.h), tex(walk.y, 0)
    rule = f"h − y = {h} − {y}"
    if walk.training.settings.loss == "squared":
        rule = rf"2(h − y) ⊙ h(1 − h) = 2 \left({h} − {y}\right) ⊙ {tex(sigmoid_slope(passed.h))}"
    return Caption(
        f"Backward pass, layer {walk.write.number(passed.L)}",
        "The output's error says how fast this point's cost grows with the output's z.",
        f"{walk.write.delta(passed.L)} = {rule} = {lit(tex(passed.delta[passed.L]))}",
    )


def _hidden_error(walk: Walkthrough) -> Caption:
    layer, passed = walk.layer, walk.passed
    slope, after = passed.slope[layer](passed.a[layer]), passed.delta[layer + 1]
    off = walk.training.settings.activation == "relu" and not slope.all()
    gate = say(
        Claim(off, "A unit that was off has g′ = 0: its gate is shut."),
        otherwise="Each unit scales it by its slope g′.",
    )
    write = walk.write
    name, weights = write.names(layer)[0], write.split(passed.Theta[layer])[0]
    carried = f"({name})^T {write.delta(layer + 1)}"
    numbers = (
        f"{_narrow(weights.T)} {'× ' + factor(after.item()) if len(after) == 1 else matrix(after)}"
    )
    sentence, first = f"The error flows back through {write.W}", ""
    if not write.apart:
        back = weights.T @ after
        bias = number(back[0, 0])
        struck = matrix(back).replace(f" {bias} ", rf" \cancel{{{bias}}} ", 1)
        first = rf"{carried} = {numbers} = {struck} \qquad "
        carried, numbers = text("the rest"), matrix(back[1:])
        sentence += ", and the bias unit's entry is dropped"
    formula = (
        f"{first}{write.delta(layer)} = {carried} ⊙ g'({write.z(layer)}) = {numbers} ⊙ "
        f"{matrix(slope, 0 if np.isin(slope, (0, 1)).all() else 3)} = "
        f"{lit(matrix(passed.delta[layer]))}"
    )
    return Caption(f"Backward pass, layer {write.number(layer)}", f"{sentence}. {gate}", formula)


def _sum(walk: Walkthrough) -> Caption:
    layer, write, size = walk.layer, walk.write, walk.training.batch
    (name, Delta), *biases = write.parts(layer, walk.Delta, "sum").items()
    formula = rf"{name} = \sum_i {write.delta(layer + 1)} ({write.a(layer)})^T = "
    if walk.in_batch and size > 1:
        own = write.split(walk.passed.Delta[layer])[0]
        formula += f"{_narrow(own)} + {text(f'{size - 1:,} more')} = "
    formula += lit(_narrow(Delta))
    for name, Delta in biases:
        formula += rf" \qquad {name} = \sum_i {write.delta(layer + 1)} = {lit(tex(Delta))}"
    sentence = say(
        Claim(
            walk.in_batch,
            "The circled point adds its error times its input, "
            "and so does every other in the batch.",
        ),
        otherwise="Each point of the batch adds its error times its input. "
        "The circled one is not among them.",
    )
    return Caption(f"Summing over the batch, {write.name(layer, 'sum')}", sentence, formula)


def _gradient(walk: Walkthrough) -> Caption:
    layer, write, settings, m = walk.layer, walk.write, walk.training.settings, walk.training.m
    size, theta = walk.training.batch, write.penalised(layer)
    (name, D), *biases = write.parts(layer, walk.D, "gradient").items()
    sums, mean = write.names(layer, "sum"), rf"\frac{{1}}{{{'m' if size == m else size}}}"
    rule, numbers = (
        f"{mean} {sums[0]}",
        rf"\frac{{1}}{{{size}}} {_narrow(write.split(walk.Delta)[0])}",
    )
    penalties = ("λ", settings.l2, theta), ("λ_1", settings.l1, text("sign ") + theta)
    for letter, value, term in penalties:
        if value:
            rule += rf" + \frac{{{letter}}}{{m}} {term}"
            numbers += rf" + \frac{{{compact(value)}}}{{{m}}} {term}"
    formula = f"{name} = {rule} = {numbers} = {lit(_narrow(D, 4))}"
    for name, D in biases:
        formula += rf" \qquad {name} = {mean} {sums[1]} = {lit(tex(D, 4))}"
    verb = say(Claim(size == m, "is"), otherwise="estimates")
    sentence = say(
        Claim(
            settings.l2 or settings.l1,
            f"The mean over the batch, plus the penalty's slope, {verb} the slope of J. "
            "The penalty leaves out the biases.",
        ),
        otherwise=f"The mean over the batch {verb} the slope of J along each weight.",
    )
    return Caption(f"The gradient, {write.name(layer, 'gradient')}", sentence, formula)


def _update(walk: Walkthrough) -> Caption:
    layer, write, settings = walk.layer, walk.write, walk.training.settings
    sentence, step = {
        "descent": ("Every weight steps against its slope, α times as far.", ""),
        "momentum": ("Every weight steps against v, a running sum of its slopes.", "α v"),
        "adam": (
            "Every weight steps against its mean slope, divided by that slope's usual size.",
            r"α \frac{\hat{m}}{\sqrt{\hat{v}}}",
        ),
        "lbfgs": (
            "The slopes are bent by the curvature met so far, and a search sets t.",
            f"t H^{{−1}} {write.slopes}",
        ),
    }[settings.optimiser]
    formulas: list[str] = []
    parts = write.parts(layer, walk.passed.Theta[layer]).items()
    for (name, old), D, new in zip(
        parts, write.names(layer, "gradient"), write.split(walk.updated), strict=True
    ):
        formula = f"{name} ← {name} − {step or f'α {D}'} = "
        if not formulas:  # the line has no room to work the biases out as well
            formula += f"{_narrow(old, 4)} − {step or f'{compact(settings.rate)} × {D}'} = "
        formulas.append(formula + lit(_narrow(new, 4)))
    title = f"The update of {write.name(layer)}"
    return Caption(title, f"{sentence} {_outcome(walk)}", r" \qquad ".join(formulas))


def _narrow(values: Floats, decimals: int = 3) -> str:
    """A matrix that leaves room for the rest of the line."""
    return matrix(values, decimals, columns=4)
