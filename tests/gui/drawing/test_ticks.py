import pytest

from lectern.gui.drawing.ticks import ticks

pytestmark = pytest.mark.usefixtures("prepared")


@pytest.mark.parametrize(
    ("span", "options", "words"),
    [
        ((-0.31, 0.21, 3), {}, "−0.2 0 0.2"),
        ((0, 2, 7), {"whole": True}, "0 1 2"),
        ((0, 60_000, 3), {}, "0 20,000 40,000 60,000"),
        ((0, 3e-7, 3), {}, "0 1×10⁻⁷ 2×10⁻⁷ 3×10⁻⁷"),
        ((1e9, 1e9 + 1, 2), {}, "1,000,000,000 1,000,000,000.5 1,000,000,001"),
        ((-6, 0, 3), {"log": True}, "10⁻⁶ 0.0001 0.01 1"),
        ((0.1, 0.6, 3), {"log": True}, "2 3"),
    ],
)
def test_ticks_are_round_and_can_be_told_apart(span, options, words):
    assert " ".join(label for _, label in ticks(*span, **options)) == words
