"""Whatever the weights are dragged to, the gates' captions name what the units compute."""

import re
from itertools import product

import numpy as np
import pytest
from scipy.special import expit

from lectern.engine.core.frame import frame_of
from lectern.engine.plots.controls import Edit
from tests.engine.claims import TRIALS, value_of
from tests.engine.lecture.scenes import stage_of
from tests.engine.network.claims.by_hand import rolled
from tests.engine.network.claims.sweep import Net, NetworkClaims

claims = NetworkClaims()
claims.always(
    "Dendrites bring signals in. The cell body adds them up, and if that is enough, sends a spike "
    "down its axon.",
    "It weighs its inputs, adds a bias, and squashes that sum z to between 0 and 1 with the "
    "sigmoid g.",
    "A layer makes new features, and the next layer combines them.",
)
PYTHON = {
    "always ": "", "₁": "1", "₂": "2", "NOT": "not", " AND": " and", " OR": " or", " XOR": " !=",
    " XNOR": " ==", " NOR": " + 0.5 < 1 -", " NAND": " - 0.5 < 1 -",
}  # fmt: skip


def truth(name, inputs=2):
    """Of a gate's name, read as Python."""
    for word, python in PYTHON.items():
        name = name.replace(word, python)
    rows = product((0, 1), repeat=inputs)
    return [int(bool(eval(name, dict(zip(("x1", "x2"), x, strict=False))))) for x in rows]


def outputs(theta):
    """Units × rows, for a network of one unit, of two side by side, or of three."""
    x = np.array([(1, *row) for row in product((0, 1), repeat=1 if len(theta) == 2 else 2)])
    if len(theta) <= 3:
        return expit(x @ theta)[None]
    a = expit(x @ theta[:6].reshape(3, 2))
    return a.T if len(theta) == 6 else expit(theta[6] + a @ theta[7:])[None]


def answers(seen):
    return (outputs(seen.run.state.theta) >= 0.5).astype(int).tolist()


def matching(found, name):
    wanted = truth("NOT x₁", 1) if name == "NOT" else truth(f"x₁ {name} x₂")
    return sum(np.equal(found, wanted))


@claims.oracle(
    r"The outputs round to ([01, ]+), which is (.+?)\.(?: It matches (\w+) in (\d) of (\d) rows\.)?"
    r"(?: Three units do what one cannot: h is (.+)\.)?"
)
def _(seen, rounded, name, goal, right, rows, last):
    (found,), title = answers(seen), seen.frame.caption.title
    named = found == list(eval(rounded)) == truth(name, len(found) // 2)
    if goal:
        counted = int(right) == matching(found, goal) < int(rows) == len(found)
        return named and counted and title == f"Aiming for {goal}"
    joined = not last or truth(last.replace("a", "x")) == list(
        outputs(seen.run.state.theta[6:])[0] >= 0.5
    )
    return named and joined and matching(found, title) == len(found)


@claims.oracle(r"XNOR is 1 where x₁ = x₂\. This unit gets (\d) of its 4 rows right\. Drag .*")
def _(seen, right):
    return int(right) == matching(answers(seen)[0], "XNOR") < 4


@claims.oracle(r"On both diagonals, z has the same sum\. XNOR needs .*")
def _(seen):
    z = np.array([[1, 0, 0], [1, 0, 1], [1, 1, 0], [1, 1, 1]]) @ seen.run.state.theta
    return z[0] + z[3] == z[1] + z[2] == result(seen.frame)


@claims.oracle(r"Unit a₁ is (.+), and a₂ is (.+?)\.( Each finds one of XNOR's two 1s\.)?")
def _(seen, one, two, shared):
    found = answers(seen)
    split = sorted(found) == [[0, 0, 0, 1], [1, 0, 0, 0]]
    return found == [truth(one), truth(two)] and bool(shared) == split


def result(frame):
    return value_of(re.findall(r"\\lit\{(.+?)\}", frame.caption.formula)[-1])


claims.names(
    "Logic gates", "One unit makes AND, OR or NOT, but XNOR takes a hidden layer.", "A neuron",
    "The logistic unit", "Can one unit do XNOR?", "No line can", "A neuron in the brain",
    "dendrites: the inputs", "cell body: the sum", "axon: the output", "Truth table", "wanted",
    "The inputs as a plane", "a line is z = 0", r"The sigmoid g\(z\)",
    "(Aiming for |)(AND|OR|NOT|NOR|XNOR)",  # judged with their sentence
)  # fmt: skip
claims.symbols(r"\\text\{.*\}[xzh]", r"g\(z\)", r"\\frac\{1\}\{1\+e\^\{−z\}\}")


def net_of(seen):
    theta = seen.run.state.theta
    sizes = {2: (1, 1), 3: (2, 1), 6: (2, 2), 9: (2, 2, 1)}[len(theta)]
    x = [1, *map(int, seen.run.settings.inputs[: sizes[0]])]
    net = Net(rolled(theta, sizes), x=x)
    net.more = {"h": net.h, **{f"x_{j}": each for j, each in enumerate(x)}}
    net.more |= {f"a_{j}": each for j, each in enumerate(net.forward[1][2])}
    corners = product((0, 1), repeat=2) if len(theta) == 3 else ()
    net.more |= {f"z({a},{b})": theta @ (1, a, b) for a, b in corners}
    return net


claims.nets[""] = net_of


@claims.said("(One|Two|Three) (unit|units|hidden units)")
def _(seen, count, _):
    return sum(map(len, net_of(seen).thetas)) == ("One", "Two", "Three").index(count) + 1


@claims.oracle(r"((?:NOT |always )?(?:x.|[01])(?: [A-Z]+ (?:NOT )?x.)?)")
def _(seen, name):
    """Under a unit, which may be a hidden one."""
    theta = seen.run.state.theta
    rows = (np.vstack([outputs(theta), outputs(theta[:6])]) >= 0.5).astype(int).tolist()
    return truth(name, len(rows[0]) // 2) in rows


@claims.said("(z =|both sums:) #")
def _(seen, what, value):
    z = np.array([[1, 0, 0], [1, 0, 1], [1, 1, 0], [1, 1, 1]]) @ seen.run.state.theta
    return value_of(value) in (z if what == "z =" else {z[0] + z[3]} & {z[1] + z[2]})


@claims.said(r"g\(#\) ≈ #")
def _(seen, z, h):
    return value_of(z) == net_of(seen).forward[0][2] and abs(expit(value_of(z)) - float(h)) < 0.0051


def test_the_courses_weights_make_their_gates():
    assert claims.sweep("gates", range(10)) == []
    titles = [frame_of(stage_of("network", "gates", at)).caption.title for at in (2, 3, 4, 5, 9)]
    assert titles == ["AND", "OR", "NOT", "NOR", "XNOR"]


@pytest.mark.parametrize("step", range(1, 10))
def test_captions_stay_true_as_weights_are_dragged(step):
    dice, stage = np.random.default_rng(step), stage_of("network", "gates", step)
    for _ in range(3 * TRIALS):
        thetas = stage.demo.table(stage.state).passed.Theta[1:]
        matrix = dice.integers(len(thetas))
        place = matrix, *dice.integers(thetas[matrix].shape)
        stage = stage.edit(Edit("weight", (*place, 5.0 * dice.integers(-6, 7))))
        frame = frame_of(stage.change({"inputs": dice.choice(["00", "01", "10", "11"])}))
        assert list(claims.faults(frame)) == []
        if frame.live.state.phase != "proof":
            h = outputs(frame.live.state.theta)[-1]
            row = int(frame.live.settings.inputs[: len(h) // 2], 2)
            assert result(frame) == pytest.approx(h[row], abs=5.1e-4)
