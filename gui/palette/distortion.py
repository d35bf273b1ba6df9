"""The distortion after every half-step."""

from collections.abc import Sequence

from lectern.engine.palette.formulas import distortion
from lectern.engine.palette.pictures import StepPicture
from lectern.engine.palette.settings import PaletteSettings
from lectern.gui.palette.photo import StepShot
from lectern.gui.slide.curves import CurvePanel, Series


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
