"""How a lecture holds this lab's states. The keys are part of the file format."""

from ..core.demo import State
from ..core.schema import ARRAY, FLAG, NUMBER, WHOLE, Each, Maybe, Record, state
from ..core.scripted import ScriptedDemo
from .demos.coordinates import CoordinatesDemo, CoordinatesState
from .demos.likelihood import LikelihoodDemo, LikelihoodState
from .demos.logistic import LogisticDemo, LogisticState, Standing
from .demos.natural import NaturalDemo, NaturalState
from .demos.proof import ProofDemo, ProofState
from .demos.shift import ShiftDemo, ShiftState
from .maths.ascent import Move

_MOVE = Record(Move, d=ARRAY, spent=NUMBER, halvings=WHOLE)
_STANDING = Record(Standing, weights=ARRAY, cost=NUMBER, accuracy=NUMBER)

SCHEMAS = {
    ScriptedDemo: state(State),
    ProofDemo: state(ProofState, by_hand=Maybe(NUMBER)),
    ShiftDemo: state(ShiftState, notch=NUMBER, halvings=WHOLE),
    LikelihoodDemo: state(LikelihoodState, theta=NUMBER),
    NaturalDemo: state(
        NaturalState, natural=ARRAY, plain=ARRAY, moves=Each(_MOVE), made=Each(WHOLE)
    ),
    CoordinatesDemo: state(CoordinatesState, usual=ARRAY, logged=ARRAY, halved=FLAG),
    LogisticDemo: state(
        LogisticState,
        natural=_STANDING,
        plain=_STANDING,
        gradient=ARRAY,
        fisher=ARRAY,
        hessian=Maybe(ARRAY),
        last_step=Maybe(ARRAY),
        halvings=WHOLE,
    ),
}
