"""What the sweeps of `natural` and `coordinates` share."""

from tests.engine.claims import value_of
from tests.engine.fisher.claims import textbook


def promise(seen, theta):
    return textbook.promise(seen.run.settings.family, theta, seen.demo.data.likelihood.x)


def converged(seen, theta):
    return promise(seen, theta) < seen.run.settings.tolerance * 1.001 + 1e-15


def about_climbs(facts):
    facts.always("move", "natural", "plain", "log σ", "log α", "log β", "log a", "log b")

    @facts.oracle(r"(?:Still moving|Stopped) after ([\d,]+) moves?, the most allowed\.")
    def _(seen, moves):
        return value_of(moves) == seen.run.state.iteration == seen.run.settings.max_iterations
