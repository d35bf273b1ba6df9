import pytest

from lectern.engine import batch
from lectern.engine.network.lessons import LAB


@pytest.fixture
def demo_of():
    """A lesson's demo, with these settings changed."""

    def make(name, **changes):
        lesson = LAB.lesson(name)
        settings = LAB.settings(lesson, changes)
        return lesson.demo(settings, lesson.demo.prepare(settings))

    return make


@pytest.fixture
def trained(demo_of):
    """A lesson's demo, and its state at the end or after so many iterations."""

    def run(name, iterations=None, **changes):
        demo = demo_of(name, **changes)
        return demo, batch.run(demo, iterations)

    return run
