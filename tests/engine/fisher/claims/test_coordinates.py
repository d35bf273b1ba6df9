import re

import numpy as np

from lectern.engine.plots.shapes import Line
from tests.engine.fisher.claims import textbook
from tests.engine.fisher.claims.climbs import about_climbs, converged
from tests.engine.fisher.claims.facts import NUMBER, Facts, reads
from tests.engine.shapes import drawn

facts = Facts("coordinates")
about_climbs(facts)
facts.names_family(", drawn in (@)")
facts.always("Same hill, two maps", "Move all four", "KL between each method's two climbers")
facts.oracle(r"climbed in \(.*\)")(lambda seen: True)
facts.rules(
    r"\text{plain:}θ", r"\text{natural:}θ", "θ+η∇ℓ", "θ+ηI^{−1}∇ℓ", r"\text{@:}@", r"#\text{ or }#"
)
facts.terms({"η": lambda seen: seen.run.settings.rate})


def paths(seen, panel):
    return np.array([each.xy for each in drawn(seen.run, panel, Line, grows=True)])


def climbers(seen):
    """Natural and plain, climbed in θ and then in logs."""
    return paths(seen, "usual map")[..., -1]


@facts.oracle(
    r"Each method climbs the log-likelihood ℓ twice at the rate η: "
    r"in θ = \(.*\) and in φ = \(.*log .*\)\."
)
def _(seen):
    return np.allclose(climbers(seen), seen.demo.data.start)


@facts.oracle(r"Steps this long part even the natural paths\. They agree only as η → 0\.")
def _(seen):
    return textbook.kl(seen.run.settings.family, *climbers(seen)[::2]) > 0.01


@facts.oracle(r"A step would have left its range, so it was halved to fit\.")
def _(seen):
    def twice(panel):
        return paths(seen, panel)[..., -2:] @ [-1, 2]

    usual, logged = twice("usual map")[:2], twice("log map")[2:]
    inside = all(textbook.in_range(seen.run.settings.family, each) for each in usual)
    return not inside or abs(logged).max() > 13 or abs(usual).max() > 1e6


@facts.oracle(r"All four have converged, after \d+ moves?\.")
def _(seen):
    return all(converged(seen, theta) for theta in climbers(seen))


def apart(seen, name):
    return textbook.kl(seen.run.settings.family, *climbers(seen)[name == "plain" :: 2])


facts.oracle(rf"(natural|plain) {NUMBER}")(lambda seen, name, kl: reads(kl, apart(seen, name)))


@facts.term(r"\\mathrm\{KL\}")
def _(seen):
    """The whole formula: each method's two values of the second parameter, and their KL."""
    printed = re.findall(NUMBER, re.sub(r"#\w+|\\,|, ", " ", seen.frame.caption.formula))
    ends = climbers(seen)[:, 1]
    expected = *ends[1::2], apart(seen, "plain"), *ends[::2], apart(seen, "natural")
    assert all(reads(*pair) for pair in zip(printed, expected, strict=True))


@facts.true_when("The same paths in (@)")
def _(seen, symbols):
    logged = np.array(["log" in each for each in symbols.split(",")])
    usual, other = paths(seen, "usual map"), paths(seen, "log map")
    return np.allclose(np.log(usual[:, logged]), other[:, logged]) and np.allclose(
        usual[:, ~logged], other[:, ~logged]
    )


# test_new_coordinates_change_only_the_plain_path measures both, as η shrinks.
facts.always(
    "Rewrite θ, and the plain path changes. With small steps, the natural one does not.",
    "Plain paths depend on how θ is written. Natural ones, at small η, do not.",
)


facts.readings({"natural climbers # nats apart": lambda seen: apart(seen, "natural")})


def test_every_word_is_true():
    cases = [{"rate": 1}, {"rate": 2, "family": "beta"}]
    assert facts.false([0, 1, 2, 5, 20, 100], cases) == []
