"""The distortion after every half-step."""

from collections.abc import Sequence

from engine.palette.pictures import StepPicture
from engine.palette.settings import PaletteSettings
from engine.wording import number
from gui.palette.photo import StepShot
from gui.widgets.curves import CurvePanel, Series


class DistortionPanel(CurvePanel[PaletteSettings, StepPicture]):
    from_zero = True

    def title(self, shot: StepShot) -> str:
        return "Distortion by step"

    def note(self, shot: StepShot) -> str:
        if shot.other or shot.state.phase == "start":
            return "J"
        return f"J = {number(shot.history['J'][-1], 1)}"

    def series(self, shot: StepShot) -> Sequence[Series]:
        return [Series("J")]

    def reading(self, shot: StepShot, series: Series, step: int) -> str:
        return number(shot.history["J"][step], 1)
