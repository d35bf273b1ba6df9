import pytest

from lectern.engine.core.stage import Stage
from lectern.engine.fisher.lessons import LAB


@pytest.fixture
def lesson():
    """Open a lesson as the window does, at a step or by default at its end."""

    def opened(name, step=10**6, **changes):
        return Stage.open(LAB, LAB.lesson(name), changes).seek(step)

    return opened


@pytest.fixture
def report():
    def reported(stage):
        run = stage.runs[-1]
        stage.settings_of(run)
        return run.demo_at(stage.cursor).report(run.state_at(stage.cursor))

    return reported
