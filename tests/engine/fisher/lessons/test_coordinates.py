import pytest

from lectern.engine.core.frame import frame_of
from tests.engine.fisher import reading


@pytest.mark.parametrize("family", ["gaussian", "gamma", "beta"])
def test_new_coordinates_change_only_the_plain_path(lesson, family):
    def farthest_apart(rate):
        stage = lesson("coordinates", round(4 / rate), family=family, rate=rate)
        apart = reading.numbers(frame_of(stage).live, "apart")
        return apart["natural"].max(), apart["plain"].max()

    (natural, plain), (finer_natural, finer_plain) = farthest_apart(0.1), farthest_apart(0.025)
    assert natural < plain / 20
    assert finer_natural < natural / 10
    assert finer_plain > 0.3
