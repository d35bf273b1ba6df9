"""The panels, by the names that lessons use."""

from lectern.gui.em.criteria import Criteria, Likelihoods
from lectern.gui.em.curves import Objective, Staircase
from lectern.gui.em.gallery import GalleryPanel
from lectern.gui.em.labels import JudgedMixture, Truth, Weights
from lectern.gui.em.mixture import (
    BesideSlice,
    CandidatePanel,
    MarkedMixture,
    MixturePanel,
    NarrowMixture,
)
from lectern.gui.em.proof import BoundPanel, SummedPanel
from lectern.gui.em.slice import SlicePanel
from lectern.gui.em.spike import Spike
from lectern.gui.em.tables import AgreementTable, Parameters
from lectern.gui.slide.derivation import DerivationView

PANELS = {
    "mixture": MixturePanel,
    "narrow mixture": NarrowMixture,
    "marked": MarkedMixture,
    "judged": JudgedMixture,
    "truth": Truth,
    "weights": Weights,
    "beside slice": BesideSlice,
    "parameters": Parameters,
    "agreement": AgreementTable,
    "objective": Objective,
    "staircase": Staircase,
    "spike": Spike,
    "slice": SlicePanel,
    "derivation": DerivationView,
    "bound": BoundPanel,
    "summed": SummedPanel,
    "gallery": GalleryPanel,
    "candidate": CandidatePanel,
    "likelihoods": Likelihoods,
    "criteria": Criteria,
}
