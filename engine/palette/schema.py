"""How a lecture holds this lab's states. The keys are part of the file format."""

from ..core.schema import ARRAY, NUMBER, WHOLE, Each, Maybe, state
from .demos.kmeans import KMeansDemo, KMeansState
from .demos.scripted import PalettesState, ScriptedPaletteDemo

SCHEMAS = {
    KMeansDemo: state(
        KMeansState,
        centres=ARRAY,
        assigned_to=ARRAY,
        distortion=Maybe(NUMBER),
        distortion_before=Maybe(NUMBER),
        revived=Each(WHOLE),
    ),
    ScriptedPaletteDemo: state(PalettesState, palettes=Each(ARRAY)),
}
