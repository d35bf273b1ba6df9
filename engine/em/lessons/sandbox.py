"""`steps` with every gesture and setting, on any points."""

from ...plots.controls import Edit
from ..mixture import ANOTHER_START
from .steps import Steps


class Sandbox(Steps):
    title = "Sandbox"
    point = "Drag, paint and label, on generated points or your own table."

    preset = {"data_seed": 30}
    shown = "dataset", "k", "covariance", "tool", "reveal", "alpha"
    buttons = {**ANOTHER_START, "Clear my points and labels": Edit("restore")}
    opens_at = 0
    takes_file = keeps_file = True
