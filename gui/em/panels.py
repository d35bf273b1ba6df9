"""The panels, by the names that lessons use."""

from gui.em.criteria import Criteria, Likelihoods
from gui.em.curves import Narrowest, Objective, Staircase
from gui.em.gallery import GalleryPanel
from gui.em.mixture import BesideSlice, CandidatePanel, MixturePanel, WideMixture
from gui.em.slice import SlicePanel
from gui.em.tables import AgreementTable, Parameters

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
