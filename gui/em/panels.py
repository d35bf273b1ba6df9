"""The panels, by the names that lessons use."""

from gui.em.criteria import Criteria, Likelihoods
from gui.em.curves import Narrowest, Objective, Staircase
from gui.em.gallery import GalleryPanel
from gui.em.mixture import CandidatePanel, MixturePanel
from gui.em.slice import SlicePanel
from gui.em.tables import AgreementTable, Parameters

PANELS = {
    "mixture": MixturePanel,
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
