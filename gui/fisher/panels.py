"""The tab's panels, by the names that its lessons use."""

from gui.fisher.chain import PairPanel, TablesPanel
from gui.fisher.climb import ClimbPanel, SpentPanel
from gui.fisher.coordinates import ApartPanel, LogMapPanel, UsualMapPanel
from gui.fisher.entropy import BarsPanel, TermsPanel
from gui.fisher.likelihood import ProfilesPanel
from gui.fisher.logistic import BoundaryPanel, CostsPanel
from gui.fisher.score import EstimatesPanel, FanPanel, ScoresPanel
from gui.fisher.shape import RoundTripPanel, ShapePanel
from gui.fisher.shared import DensitiesPanel, TotalsPanel
from gui.fisher.shift import HandlesPanel, ShiftPanel

PANELS = {
    "densities": DensitiesPanel,
    "totals": TotalsPanel,
    "shift": ShiftPanel,
    "handles": HandlesPanel,
    "bars": BarsPanel,
    "terms": TermsPanel,
    "tables": TablesPanel,
    "pair": PairPanel,
    "profiles": ProfilesPanel,
    "fan": FanPanel,
    "scores": ScoresPanel,
    "estimates": EstimatesPanel,
    "shape": ShapePanel,
    "round trip": RoundTripPanel,
    "climb": ClimbPanel,
    "spent": SpentPanel,
    "usual map": UsualMapPanel,
    "log map": LogMapPanel,
    "apart": ApartPanel,
    "boundary": BoundaryPanel,
    "costs": CostsPanel,
}
