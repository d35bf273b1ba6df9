"""How a lecture holds this lab's states. The keys are part of the file format."""

from ..core.demo import State
from ..core.schema import FLAG, NUMBER, Each, Maybe, Record, state
from .demos.choosing import ChoosingDemo
from .demos.fitting import EMState, FitsState
from .demos.optima import OptimaDemo
from .demos.proof import ProofDemo
from .demos.steps import StepsDemo
from .maths.component import Component

_MIXTURE = Each(Record(Component, phi=NUMBER, mu=Each(NUMBER), sigma=Each(NUMBER)))
_FIT = state(
    EMState, mixture=_MIXTURE, objective=NUMBER, assigned_by=Maybe(_MIXTURE), revealed=FLAG
)

_FITS = state(FitsState, fits=Each(_FIT), redrawn=Each(FLAG), matched=FLAG)

SCHEMAS = {StepsDemo: _FIT, OptimaDemo: _FITS, ChoosingDemo: _FITS, ProofDemo: state(State)}
