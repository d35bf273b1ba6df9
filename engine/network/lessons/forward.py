"""The forward pass of one point through a trained network."""

from ..lesson import WalkthroughLesson
from ..settings import ON_TRIANGLE


class Forward(WalkthroughLesson):
    title = "Forward pass"
    point = "A prediction is a matrix product and a function, layer after layer."

    preset = ON_TRIANGLE | {"lines": "none", "stride": "forward", "head_start": 1000, "point": 187}
    shown = ("dataset", "hidden", "activation", "head_start", "working")
