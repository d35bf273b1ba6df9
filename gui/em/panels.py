"""The panels, by the names that lessons use."""

from lectern.gui.em.criteria import Criteria, Likelihoods
from lectern.gui.em.curves import Narrowest, Objective, Staircase
from lectern.gui.em.gallery import GalleryPanel
from lectern.gui.em.mixture import BesideSlice, CandidatePanel, MixturePanel, WideMixture
from lectern.gui.em.slice import SlicePanel
from lectern.gui.em.tables import AgreementTable, Parameters

PANELS = {
    "mixture": MixturePanel,
    "wide mixture": WideMixture,
    "beside slice": BesideSlice,
    "parameters": Parameters,
    "agreement": AgreementTable,
    "objective": Objective,
    "staircase": Staircase,
    "narrowest": Narrowest,
    "slice": SlicePanel,
    "gallery": GalleryPanel,
    "candidate": CandidatePanel,
    "likelihoods": Likelihoods,
    "criteria": Criteria,
}
