"""The distortion after every half-step."""

from collections.abc import Sequence

from lectern.engine.palette.formulas import distortion
from lectern.engine.palette.pictures import StepPicture
from lectern.engine.palette.settings import PaletteSettings
from lectern.gui.palette.photo import StepRun
from lectern.gui.slide.curves import CurvePanel, Series


class DistortionPanel(CurvePanel[PaletteSettings, StepPicture]):
    from_zero = True

    def title(self, run: StepRun) -> str:
        return "Distortion by step"

    def note(self, run: StepRun) -> str:
        return "J" if run.other else f"J = {distortion(run.history['J'][-1])}"

    def series(self, run: StepRun) -> Sequence[Series]:
        return [Series("J")]

    def reading(self, run: StepRun, series: Series, step: int) -> str:
        return distortion(run.history["J"][step])
