"""The tab's panels, by the names that its lessons use."""

from lectern.gui.fisher.chain import PairPanel, TablesPanel
from lectern.gui.fisher.coordinates import ApartPanel, LogMapPanel, UsualMapPanel
from lectern.gui.fisher.entropy import BarsPanel, TermsPanel
from lectern.gui.fisher.likelihood import ProfilesPanel
from lectern.gui.fisher.logistic import BoundaryPanel, CostsPanel
from lectern.gui.fisher.natural import ClimbPanel, SpentPanel
from lectern.gui.fisher.score import EstimatesPanel, FanPanel, ScoresPanel
from lectern.gui.fisher.shape import RoundTripPanel, ShapePanel
from lectern.gui.fisher.shared import DensitiesPanel, TotalsPanel
from lectern.gui.fisher.shift import HandlesPanel, ShiftPanel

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
