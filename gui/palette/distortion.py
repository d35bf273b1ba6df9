"""The distortion after every half-step."""

from collections.abc import Sequence

from engine.palette.formulas import distortion
from engine.palette.pictures import StepPicture
from engine.palette.settings import PaletteSettings
from gui.palette.photo import StepShot
from gui.widgets.curves import CurvePanel, Series


class DistortionPanel(CurvePanel[PaletteSettings, StepPicture]):
    from_zero = True

    def title(self, shot: StepShot) -> str:
        return "Distortion by step"

    def note(self, shot: StepShot) -> str:
        return "J" if shot.other else f"J = {distortion(shot.history['J'][-1])}"

    def series(self, shot: StepShot) -> Sequence[Series]:
        return [Series("J")]

    def reading(self, shot: StepShot, series: Series, step: int) -> str:
        return distortion(shot.history["J"][step])
