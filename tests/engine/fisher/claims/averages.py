"""What the sweeps of `score-proof` and `taylor` share."""

import numpy as np

from lectern.engine.fisher import colours
from lectern.engine.plots.shapes import Markers
from tests.engine.fisher.claims import blackboard as board
from tests.engine.fisher.claims import textbook
from tests.engine.fisher.claims.facts import NUMBER, reads
from tests.engine.shapes import drawn

FAMILIES = [
    {"family": "gaussian", "along": "first"},
    {"family": "gaussian", "theta": [2, 0.05]},
    {"family": "bernoulli", "theta": [0.5]},
    {"family": "poisson", "theta": [10]},
    {"family": "exponential", "theta": [0.05]},
]


def theta_of(seen):
    """Where the sliders' handles are."""
    return np.array([each.xy[0, 0] for each in drawn(seen.run, "sliders", Markers, fill=colours.P)])


def varied(seen):
    return 0 if seen.run.settings.along == "first" else -1


def averages(seen):
    return board.Averages(seen.run.settings.family, theta_of(seen))


def fisher(seen):
    return textbook.fisher(seen.run.settings.family, theta_of(seen))


def about_averages(facts):
    facts.names_family(": drag θ")

    @facts.oracle(f"([μσλp]) = {NUMBER}")
    def _(seen, symbol, value):
        return reads(value, theta_of(seen)[int(symbol == "σ")])

    @facts.oracle("(?:d,|derivatives) along (.)")
    def _(seen, symbol):
        symbols = {"gaussian": "μσ", "bernoulli": "p"}.get(seen.run.settings.family, "λ")
        return symbol == symbols[varied(seen)]
