"""Small runs on which a student's answer is also checked. See `homework.further`."""

from ..core.stage import Stage
from ..core.working import Runs, Working


def runs(stage: Stage, _: Working) -> Runs:
    """The scene's own lesson, on few numbers of which none is 0, 1 or equal to another."""
    # The other families' usual examples have no 0 or 1.
    thetas = {"gaussian": (0.4, 1.3), "gaussian-log": (0.4, 0.3), "exponential": (1.7,)}
    small = {
        "p": (0.35, 0.05, 0.2, 0.1, 0.18, 0.12),
        "q": (0.04, 0.3, 0.1, 0.15, 0.08, 0.33),
        "theta": thetas.get(getattr(stage.settings, "family", ""), ()),
        "samples": 12,
        "points": 20,
        "separation": 1,
        "rate": 0.02,
        "plain_rate": 0.3,
        "seed": 1,
    }
    yield stage.lesson.name, small
