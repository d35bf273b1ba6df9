"""The panels that this tab's lessons name."""

from collections.abc import Callable
from typing import Any

from gui.network.checking import EpsilonPanel, SectionPanel, UnrolledPanel
from gui.network.curves import CostPanel, TestCostPanel, WildCostPanel
from gui.network.diagram import DiagramPanel
from gui.network.handles import HandlesPanel
from gui.network.luck import MosaicPanel, SuccessesPanel
from gui.network.outputs import GridPanel, OutputsPanel, SigmoidPanel, WarpPanel
from gui.network.painting import PaintingPanel
from gui.network.plane import FollowingPanel, PickingPanel, PlanePanel
from gui.network.units import UnitsPanel
from gui.panel import Panel

PANELS: dict[str, Callable[[], Panel[Any, Any]]] = {
    "plane": PlanePanel,
    "picking": PickingPanel,
    "following": FollowingPanel,
    "units": UnitsPanel,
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
    "mosaic": MosaicPanel,
    "successes": SuccessesPanel,
}
