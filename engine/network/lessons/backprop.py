"""One epoch opened up: forward, backward, the gradient and the update."""

from ...core.worksheet import Topic
from ..lesson import WalkthroughLesson
from ..settings import ON_TRIANGLE
from ..worksheets import WALKTHROUGH_QUESTIONS
from ..worksheets.layers import backward


class Backprop(WalkthroughLesson):
    title = "Backpropagation"
    point = "The output's error flows backwards, and gives every weight its slope."

    preset = (
        ON_TRIANGLE
        | {"lines": "none", "stride": "backprop", "dataset": "circle", "points": 120, "rate": 1}
        # An early update, which carries the boundary past a point that has one unit off
        | {"seed": 18, "head_start": 6, "point": 87}
    )
    shown = ("dataset", "hidden", "activation", "rate", "l2", "stride")
    worksheet = Topic(backward, WALKTHROUGH_QUESTIONS)
