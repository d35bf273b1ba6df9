"""What each step of this lab's lessons reads and computes."""

from ...core.working import WorkingOf
from ..demos.chain import ChainDemo
from ..demos.chain_proof import ChainProofDemo
from ..demos.codes import CodesDemo
from ..demos.coordinates import CoordinatesDemo
from ..demos.direction import DirectionDemo
from ..demos.entropy import EntropyDemo
from ..demos.likelihood import LikelihoodDemo
from ..demos.logistic import LogisticDemo
from ..demos.loss import LossDemo
from ..demos.natural import NaturalDemo
from ..demos.score import ScoreDemo
from ..demos.score_proof import ScoreProofDemo
from ..demos.shape import ShapeDemo
from ..demos.shift import ShiftDemo
from ..demos.taylor import TaylorDemo
from . import climbs, families, tables

WORKINGS: dict[type, WorkingOf] = {
    EntropyDemo: tables.entropy,
    CodesDemo: tables.codes,
    ChainDemo: tables.chain,
    ChainProofDemo: tables.chain_proof,
    ShiftDemo: families.shift,
    TaylorDemo: families.taylor,
    ShapeDemo: families.shape,
    ScoreDemo: families.score,
    ScoreProofDemo: families.score_proof,
    LikelihoodDemo: families.likelihood,
    LossDemo: families.loss,
    DirectionDemo: climbs.direction,
    NaturalDemo: climbs.natural,
    CoordinatesDemo: climbs.coordinates,
    LogisticDemo: climbs.logistic,
}
