"""How a lecture holds this lab's states. The keys are part of the file format."""

from ..core.schema import FLAG, NUMBER, Each, Field, Maybe, Record, state
from .choosing import Candidates, Choosing
from .component import Component
from .fitting import EMState
from .optima import Fits, Optima
from .steps import Steps

_MIXTURE = Each(
    Record(
        Component,
        phi=Field("weight", NUMBER),
        mu=Field("mean", Each(NUMBER)),
        sigma=Field("covariance", Each(NUMBER)),
    )
)
_FIT = state(
    EMState, mixture=_MIXTURE, objective=NUMBER, assigned_by=Maybe(_MIXTURE), revealed=FLAG
)

SCHEMAS = {
    Steps: _FIT,
    Optima: state(Fits, fits=Each(_FIT)),
    Choosing: state(Candidates, fits=Each(_FIT)),
}
