"""What is said of any training run is true."""

import pytest

from lectern.engine.core.frame import frame_of
from lectern.engine.core.stage import Stage
from lectern.engine.network.lessons import LAB
from tests import ROOT
from tests.engine.network.claims.oracles import VALUES, claims


def test_the_sandbox():
    cases = [
        {"activation": "linear", "rate": 50, "batch": 0},
        {"dataset": "blank"},
        {"dataset": "blobs", "optimiser": "lbfgs", "hidden": (), "l2": 1, "tolerance": 0},
        {"source": ROOT / "assets" / "tables" / "penguins.csv", "rate": 1},
    ]
    assert claims.sweep("sandbox", (0, 1, 60), cases, **VALUES) == []


@pytest.mark.parametrize(
    ("changes", "verdict"),
    [
        ({"rate": 1.5}, "Stalled: J bounces"),
        ({"hidden": (), "rate": 0.5}, "Converged: J has"),
        # Left to go on, these two lower J by a fifth or more.
        ({"hidden": (7,), "l2": 0.795, "tolerance": 0.01}, "Stopped: J has"),
        ({"tolerance": 0.003, "goal": 0}, "Stopped: J has"),
    ],
)
def test_a_cost_that_bounces_or_still_falls_has_not_converged(changes, verdict):
    frame = frame_of(Stage.open(LAB, LAB.lesson("triangle"), changes).seek(2000))
    assert frame.verdict.startswith(verdict)
    assert not [fault for fault in claims.faults(frame) if frame.verdict in fault]
