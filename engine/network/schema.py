"""How a lecture holds this lab's states. The keys are part of the file format."""

from ..core.demo import State
from ..core.schema import ARRAY, NUMBER, TEXT, WHOLE, Each, Maybe, state
from .demos.cost import CostDemo
from .demos.digits import DigitsDemo
from .demos.gates import GatesDemo
from .demos.loop import LoopDemo
from .demos.luck import LuckDemo, LuckState
from .demos.sandbox import NetworkDemo
from .demos.training import TrainingState, WeightsState
from .demos.unroll import UnrollDemo

_TRAINING = state(
    TrainingState,
    theta=ARRAY,
    layer=WHOLE,
    epoch=WHOLE,
    cost=NUMBER,
    accuracy=NUMBER,
    test_cost=Maybe(NUMBER),
    test_accuracy=Maybe(NUMBER),
    optimiser=TEXT,
    memory=Each(ARRAY),
    updates=WHOLE,
    changed_at=WHOLE,
    best=NUMBER,
    best_at=WHOLE,
    peak=NUMBER,
    rises=WHOLE,
)

SCHEMAS = {
    NetworkDemo: _TRAINING,
    GatesDemo: state(WeightsState, theta=ARRAY),
    CostDemo: state(WeightsState, theta=ARRAY),
    DigitsDemo: _TRAINING,
    LoopDemo: state(State),
    UnrollDemo: state(State),
    LuckDemo: state(
        LuckState, thetas=ARRAY, accuracies=ARRAY, memory=Each(ARRAY), overflowed=WHOLE
    ),
}
