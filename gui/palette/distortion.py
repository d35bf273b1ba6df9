"""The distortion after every half-step."""

from lectern.engine.palette.captions.formulas import distortion
from lectern.engine.palette.pictures.kmeans import KMeansPicture
from lectern.engine.palette.settings import PaletteSettings
from lectern.gui.palette.photo import KMeansRun
from lectern.gui.slide.curves import CurvePanel, Series


class DistortionPanel(CurvePanel[PaletteSettings, KMeansPicture]):
    fixed_title = "Distortion by step"
    from_zero = True

    def note(self, run: KMeansRun) -> str:
        return "J" if run.other else f"J = {distortion(run.history['J'][-1])}"

    def reading(self, run: KMeansRun, series: Series, step: int) -> str:
        return distortion(run.history["J"][step])
