"""How a lecture holds this lab's states. The keys are part of the file format."""

from ..core.schema import ARRAY, NUMBER, WHOLE, Each, Maybe, state
from .kmeans import KMeansState
from .steps import Steps
from .tours.tour import Palettes, Tour

SCHEMAS = {
    Steps: state(
        KMeansState,
        centres=ARRAY,
        assigned_to=ARRAY,
        distortion=Maybe(NUMBER),
        distortion_before=Maybe(NUMBER),
        revived=Each(WHOLE),
    ),
    Tour: state(Palettes, palettes=Each(ARRAY)),
}
