"""The panels that this tab's lessons name."""

from collections.abc import Callable
from typing import Any

from lectern.gui.network.check import EpsilonPanel, SectionPanel, UnrolledPanel
from lectern.gui.network.cost.panels import LadderPanel, TargetsPanel, TermsPanel
from lectern.gui.network.curves import CostPanel, TestCostPanel, WildCostPanel
from lectern.gui.network.diagram import DiagramPanel
from lectern.gui.network.digits.panels import DigitAccuracyPanel, DigitOutputsPanel, DigitsPanel
from lectern.gui.network.gates.panels import GateBesidePanel, GatePanel, TruthTablePanel
from lectern.gui.network.handles import HandlesPanel
from lectern.gui.network.loop import CodePanel, ExamplePanel, LedgerPanel
from lectern.gui.network.luck import MosaicPanel, SuccessesPanel
from lectern.gui.network.outputs import OutputsPanel, SigmoidPanel
from lectern.gui.network.painting import PaintingPanel
from lectern.gui.network.plane import FollowingPanel, PickingPanel, PlanePanel
from lectern.gui.network.recipe import EvidencePanel, RecipePanel
from lectern.gui.network.units import UnitsPanel
from lectern.gui.network.unroll import UnrollPanel
from lectern.gui.network.valley import ValleyPanel
from lectern.gui.network.warp import GridPanel, WarpPanel
from lectern.gui.slide.panel import Panel

PANELS: dict[str, Callable[[], Panel[Any, Any]]] = {
    "plane": PlanePanel,
    "picking": PickingPanel,
    "following": FollowingPanel,
    "units": UnitsPanel,
    "valley": ValleyPanel,
    "grid": GridPanel,
    "painting": PaintingPanel,
    "handles": HandlesPanel,
    "diagram": DiagramPanel,
    "cost": CostPanel,
    "wild cost": WildCostPanel,
    "test cost": TestCostPanel,
    "sigmoid": SigmoidPanel,
    "outputs": OutputsPanel,
    "warp": WarpPanel,
    "section": SectionPanel,
    "unrolled": UnrolledPanel,
    "epsilon": EpsilonPanel,
    "ledger": LedgerPanel,
    "code": CodePanel,
    "example": ExamplePanel,
    "unroll": UnrollPanel,
    "recipe": RecipePanel,
    "evidence": EvidencePanel,
    "mosaic": MosaicPanel,
    "successes": SuccessesPanel,
    "gate": GatePanel,
    "gate beside": GateBesidePanel,
    "truth table": TruthTablePanel,
    "cost terms": TermsPanel,
    "cost example": TargetsPanel,
    "cost ladder": LadderPanel,
    "digits": DigitsPanel,
    "digit outputs": DigitOutputsPanel,
    "digit accuracy": DigitAccuracyPanel,
}
