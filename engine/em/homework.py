"""What an E-step and an M-step read and compute, in the file's units."""

import numpy as np

from ..arrays import Floats
from ..core.working import Working
from .fitting import EMState, Fitter
from .maths.component import Mixture
from .maths.constraints import KMEANS
from .maths.em import EMPTY, responsibilities

JOINT = "p(x, j) = phi[j] × the Gaussian density N(x; mu[j], Sigma[j])."
SHAPES = {
    "full": "",
    "diagonal": ", with zeros off the diagonal",
    "spherical": ", replaced by the mean of its diagonal times the identity",
    "shared": ", averaged over j with the weights N",
    KMEANS: ", averaged over j with the weights N, and replaced by the mean of its diagonal "
    "times the identity",
}
FLOORED = "; then, with each axis in units of its spread, eigenvalues are raised to the floor"


def half_step(fitter: Fitter, fit: EMState) -> Working:
    """The step that gave this state."""
    if fit.phase != "M" or not fit.assigned_by:
        return e_step(fitter, fit)
    work, shape = with_weights(fitter, fit.assigned_by), fitter.settings.shape
    old = {f"{name}_old": each for name, each in parameters(fitter, fit.assigned_by).items()}
    work.shows(**old, floor=fitter.settings.least_variance, spread=fitter.units.spread[:, 0])
    N, new = fitter.sizes(fit.assigned_by), parameters(fitter, fit.mixture)
    if N.min() < EMPTY:
        work.reads("An emptied component, with N < 10⁻⁹, keeps its mu_old and Sigma_old.", **old)
    rule = summed("(X[i] − mu[j])(X[i] − mu[j])ᵀ", fitter) + " / N[j]" + SHAPES[shape]
    if fitter.floored(fit.mixture):
        rule += FLOORED
        work.reads(**{name: work.numbers[name] for name in ("floor", "spread")})
    work.finds("N", N, "Σᵢ w[i, j]" + " + alpha Σᵢ 1{z[i] = j}" * bool(fitter.sample.m_tilde))
    work.finds("phi", new["phi"], "1 / K" if shape == KMEANS else "N[j] / Σⱼ N[j]")
    work.finds("mu", new["mu"], f"{summed('X[i]', fitter)} / N[j]")
    return with_bound(work.finds("Sigma", new["Sigma"], rule), fitter, fit, fit.assigned_by)


def e_step(fitter: Fitter, fit: EMState) -> Working:
    """The E-step, which is also all that there is to compute at a start or after an edit."""
    work = _points(fitter).reads(**parameters(fitter, fit.mixture))
    hard = "1 at the j with the largest p(x, j), and 0 elsewhere"
    rule = hard if fitter.settings.hard else "p(x, j) / Σⱼ p(x, j)"
    if fitter.sample.m_tilde:
        rule += "; a labelled point has nothing to guess, so its row is all 0"
    work.finds("w", _weights(fitter, fit.mixture), f"for each point, a row of {rule}")
    return _with_objective(work, fitter, fit)


def summed(term: str, fitter: Fitter) -> str:
    """A weighted sum over the points, with the labelled ones' apart, as the course writes it."""
    free = f"Σᵢ w[i, j] {term}"
    return f"({free} + alpha Σᵢ 1{{z[i] = j}} {term})" if fitter.sample.m_tilde else free


def with_weights(fitter: Fitter, old: Mixture) -> Working:
    """How an M-step begins: with the points, and the w that the old mixture gave them."""
    note = "w has a row for each point, from the E-step."
    if fitter.sample.m_tilde:
        note += (
            " w does not hold alpha: a labelled point's row is all 0. That point enters only by "
            "the sums that alpha multiplies, in which it counts for the component of its label."
        )
    return _points(fitter).reads(note, w=_weights(fitter, old))


def with_bound(work: Working, fitter: Fitter, fit: EMState, old: Mixture) -> Working:
    """How an M-step ends: with the new bound and ℓ."""
    rule = "Σᵢ Σⱼ w ln(p(x, j) / w), where 0 ln 0 = 0" + _labels(fitter)
    work.finds("bound", fitter.bound(fit.mixture, old), rule)
    return _with_objective(work.shows(ell_old=fitter.objective(old)), fitter, fit)


def _with_objective(work: Working, fitter: Fitter, fit: EMState) -> Working:
    rule = f"Σᵢ ln {'maxⱼ' if fitter.settings.hard else 'Σⱼ'} p(x, j){_labels(fitter)}"
    return work.finds("ell", fit.objective, rule)


def _labels(fitter: Fitter) -> str:
    term = ", over the unlabelled points, + alpha Σ ln p(x, z) over the labelled"
    return term if fitter.sample.m_tilde else ""


def _points(fitter: Fitter) -> Working:
    work = Working().reads(f"X has a row x for each point. {JOINT}", X=fitter.cloud.xy.T)
    if fitter.sample.m_tilde:
        note = "z has each point's label, or 0 for none."
        work.reads(note, z=fitter.cloud.labels + 1, alpha=fitter.alpha)
        work.shows(classes=fitter.data.points.classes or None)
    return work.shows(columns=fitter.data.points.names, covariance=fitter.settings.shape)


def parameters(fitter: Fitter, mixture: Mixture) -> dict[str, Floats]:
    phi, units = np.array([each.phi for each in mixture]), fitter.units
    return {"phi": phi, "mu": units.means(mixture), "Sigma": units.covariances(mixture)}


def _weights(fitter: Fitter, mixture: Mixture) -> Floats:
    cloud = fitter.cloud
    w = responsibilities(mixture, cloud.standard, fitter.settings.hard)
    w[:, cloud.labelled] = 0
    return w.T
