import ast

import numpy as np
import pytest

from lectern import api
from lectern.engine.assets import ASSETS
from lectern.engine.core.frame import frame_of
from tests.engine.own.lessons import stage_of

EXAMPLES = ASSETS / "examples"


@pytest.mark.parametrize("name", ["regression", "coins", "vanishing"])
def test_an_example_is_short_and_public_and_draws_every_step_at_each_extreme(name):
    code = (path := EXAMPLES / f"{name}.py").read_text("utf-8")
    assert len(code.splitlines()) < 70
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("lectern"):
            assert node.module == "lectern.api"
            assert {each.name for each in node.names} <= set(api.__all__)
    stage = stage_of(path)
    for key in stage.lesson.shown:
        kind = stage.lesson.declaration(key).kind
        for value in getattr(kind, "options", None) or (kind.low, kind.high):
            changed = stage.change({key: value})
            for step in (0, 1, 2, stage.demo.steps):
                frame = frame_of(changed.seek(step))
                assert (frame.cursor, frame.mistake) == (step, "")


def test_regression_reaches_the_least_squares_line_or_says_that_it_overshoots():
    stage = stage_of(EXAMPLES / "regression.py").seek(30)
    assert stage.state.theta[::-1] == pytest.approx(np.polyfit(*stage.demo.points, 1), abs=0.06)
    for rate in (0.15, 0.8):
        run = stage.change({"rate": rate})
        costs = frame_of(run.seek(30)).live.history["J"]
        said = ["rose" in frame_of(run.seek(n)).caption.sentence for n in range(1, 31)]
        assert said == (np.diff(costs) > 0).tolist()
    assert any(said)


def test_the_coins_agree_with_do_and_batzoglou():
    """Their figure 1, in "What is the expectation maximization algorithm?" (2008)."""
    steps = api.steps(EXAMPLES / "coins.py")
    assert steps[1].numbers["shares"] == pytest.approx([0.35, 0.45, 0.65, 0.73, 0.80], abs=0.006)
    assert steps[2].numbers["biases"] == pytest.approx([0.71, 0.58], abs=0.005)
    assert steps[20].numbers["biases"] == pytest.approx([0.80, 0.52], abs=0.005)


@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "ReLU"])
def test_the_gradient_at_the_first_layer_matches_finite_differences(activation):
    stage = stage_of(EXAMPLES / "vanishing.py", activation=activation).seek(9)
    g = {"sigmoid": lambda z: 1 / (1 + np.exp(-z)), "tanh": np.tanh, "ReLU": lambda z: z.clip(0)}
    (_, first), *rest = stage.demo.forward

    def cost(z):
        for weights, _ in rest:
            z = weights @ g[activation](z)
        return z.sum() / 10

    nudges = 1e-5 * np.eye(100)
    slopes = [(cost(first + each) - cost(first - each)) / 2e-5 for each in nudges]
    assert stage.state.delta == pytest.approx(slopes, abs=1e-8)
    assert (stage.state.lengths[-1] < 1e-3) == (activation == "sigmoid")
