"""The tab's panels, by the names that its lessons use."""

from lectern.gui.fisher.chain import PairPanel, TablesPanel
from lectern.gui.fisher.chain_proof import AreasPanel
from lectern.gui.fisher.codes import CodesPanel
from lectern.gui.fisher.coordinates import ApartPanel, LogMapPanel, UsualMapPanel
from lectern.gui.fisher.direction import BudgetPanel, GainPanel
from lectern.gui.fisher.entropy import BarsPanel, TermsPanel
from lectern.gui.fisher.handles import SlidersPanel, StripsPanel
from lectern.gui.fisher.likelihood import ProfilesPanel
from lectern.gui.fisher.logistic import BoundaryPanel, CostsPanel, ParabolaPanel
from lectern.gui.fisher.loss import CountsPanel, LossPanel
from lectern.gui.fisher.natural import ClimbPanel, PayoffPanel, RacePanel
from lectern.gui.fisher.score import EstimatesPanel, FanPanel, ScoresPanel
from lectern.gui.fisher.score_proof import IntegrandsPanel
from lectern.gui.fisher.shape import RoundTripPanel, ShapePanel
from lectern.gui.fisher.shared import DensitiesPanel, TotalsPanel
from lectern.gui.fisher.shift import HandlesPanel, ShiftPanel
from lectern.gui.fisher.taylor import ExpansionPanel
from lectern.gui.slide.derivation import DerivationView

PANELS = {
    "derivation": DerivationView,
    "codes": CodesPanel,
    "areas": AreasPanel,
    "loss": LossPanel,
    "counts": CountsPanel,
    "integrands": IntegrandsPanel,
    "expansion": ExpansionPanel,
    "budget": BudgetPanel,
    "gain": GainPanel,
    "strips": StripsPanel,
    "sliders": SlidersPanel,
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
    "payoff": PayoffPanel,
    "race": RacePanel,
    "usual map": UsualMapPanel,
    "log map": LogMapPanel,
    "apart": ApartPanel,
    "boundary": BoundaryPanel,
    "parabola": ParabolaPanel,
    "costs": CostsPanel,
}
