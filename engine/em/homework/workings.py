"""What each step of EM's lessons reads and computes, in the file's units."""

import numpy as np

from ...arrays import Floats
from ...core.demo import State
from ...core.working import Working, WorkingOf
from ..demos.choosing import ChoosingDemo
from ..demos.fitting import EMState, FitsState, Fitter
from ..demos.optima import OptimaDemo
from ..demos.proof import ProofDemo
from ..demos.steps import ClimbDemo, StepsDemo
from ..maths.bound import SIGMA
from ..maths.component import Mixture
from ..maths.constraints import KMEANS, parameter_count
from ..maths.em import EMPTY, one_hot, responsibilities
from ..settings import EMSettings

JOINT = "p(x, j) = phi[j] × the Gaussian density N(x; mu[j], Sigma[j])."
SCATTER = "Σᵢ w[i, j] (X[i] − mu[j])(X[i] − mu[j])ᵀ / N[j]"
SHAPES = {
    "full": "",
    "diagonal": ", with zeros off the diagonal",
    "spherical": ", replaced by the mean of its diagonal times the identity",
    "shared": ", averaged over j with the weights N",
    KMEANS: ", averaged over j with the weights N, and replaced by the mean of its diagonal "
    "times the identity",
}
FLOORED = "; then, with each axis in units of its spread, eigenvalues are raised to the floor"


def steps(demo: StepsDemo[EMSettings], before: State | None, state: EMState) -> Working:
    return _fit(demo.fitter, state)


def climb(demo: ClimbDemo, before: State | None, state: EMState) -> Working:
    fitter, old = demo.fitter, state.assigned_by
    if state.phase != "M" or not old or demo.settings.others == "learnt":
        return _fit(fitter, state)
    work, held = _points(fitter), _parameters(fitter, old)
    work.reads(w=_weights(fitter, old), phi=held["phi"], mu_old=held["mu"], Sigma=held["Sigma"])
    rule = (
        "mu_old, but mu[1, 1] = x̄ + (mu_old[1, 2] − ȳ) Sigma[1, 1, 2] / Sigma[1, 2, 2], "
        "where (x̄, ȳ) is the mean of X weighted by w[:, 1]"
    )
    work.finds("mu", fitter.units.means(state.mixture), rule)
    return _climbed(work, fitter, state, old)


def optima(demo: OptimaDemo, before: State | None, state: FitsState) -> Working:
    """The best start's step, and where every start stands."""
    work = _fit(*demo.shown_fit(state))
    every = [_parameters(demo.fitter, fit.mixture) for fit in state.fits]
    work.shows(**{f"{name}_all": [each[name] for each in every] for name in every[0]})
    return work.shows(ell_all=[fit.objective for fit in state.fits])


def choosing(demo: ChoosingDemo, before: State | None, state: FitsState) -> Working:
    work, (ell, bic, aic) = _standing(*demo.shown_fit(state)), demo.scores(state)
    p = [parameter_count(k + 1, demo.settings.covariance) for k in range(len(ell))]
    work.reads("ell_all and the numbers of parameters p are for K = 1, 2, …", ell_all=ell, p=p)
    work.reads(m=demo.fitter.sample.m).finds("BIC", bic, "p ln m − 2 ell_all")
    return work.finds("AIC", aic, "2 p − 2 ell_all")


def proof(demo: ProofDemo, before: State | None, state: State) -> Working:
    problem, settings, log_w = demo.problem, demo.settings, demo.log_w
    work = Working().reads(
        "p(x, j; θ) = ½ N(x; μⱼ, sigma² I), with μ₁ = (θ, 0) and μ₂ = (other, 0). "
        "X has the unlabelled points, and X_tilde those with the labels z_tilde.",
        X=problem.x.T,
        X_tilde=problem.x_tilde.T,
        z_tilde=problem.z_tilde + 1,
        alpha=problem.alpha,
        sigma=SIGMA,
        other=problem.other,
        theta=settings.theta,
        theta_old=settings.old,
    )
    work.finds("w", np.exp(log_w).T, "p(x, j; theta_old) / Σⱼ p(x, j; theta_old), a row a point")
    rule = "the mean first coordinate, with the weights w[:, 1], and alpha where z_tilde = 1"
    work.finds("theta_new", demo.new, rule)
    labels = "alpha Σ ln p(x̃, z̃; {0})"
    for at, theta in (("", settings.theta), ("_old", settings.old), ("_new", demo.new)):
        rule = f"Σᵢ ln Σⱼ p(x, j; {{0}}) + {labels}"
        work.finds(f"ell{at}", problem.objective(theta), rule.format(f"theta{at}"))
        rule = f"Σᵢ Σⱼ w ln(p(x, j; {{0}}) / w) + {labels}"
        work.finds(f"bound{at}", problem.bound(theta, log_w), rule.format(f"theta{at}"))
    return work.shows(**demo.lines[state.phase]._asdict())


def _fit(fitter: Fitter, fit: EMState) -> Working:
    if fit.phase != "M" or not fit.assigned_by:
        return _standing(fitter, fit)
    work, shape = _points(fitter), fitter.settings.shape
    w, new = _weights(fitter, fit.assigned_by), _parameters(fitter, fit.mixture)
    old = {f"{name}_old": each for name, each in _parameters(fitter, fit.assigned_by).items()}
    work.reads("w has a row for each point, from the E-step.", w=w).shows(**old)
    N = w.sum(axis=0)
    if N.min() < EMPTY:
        work.reads("An emptied component, with N < 10⁻⁹, keeps its mu_old and Sigma_old.", **old)
    rule = SCATTER + SHAPES[shape]
    work.shows(floor=fitter.settings.least_variance, spread=fitter.units.spread[:, 0])
    if fitter.floored(fit.mixture):
        rule += FLOORED
        work.reads(**{name: work.numbers[name] for name in ("floor", "spread")})
    work.finds("N", N, "Σᵢ w[i, j]")
    work.finds("phi", new["phi"], "1 / K" if shape == KMEANS else "N[j] / Σⱼ N[j]")
    work.finds("mu", new["mu"], "Σᵢ w[i, j] X[i] / N[j]").finds("Sigma", new["Sigma"], rule)
    return _climbed(work, fitter, fit, fit.assigned_by)


def _standing(fitter: Fitter, fit: EMState) -> Working:
    """The E-step, which is also all that there is to compute at a start or after an edit."""
    work = _points(fitter).reads(**_parameters(fitter, fit.mixture))
    hard = "1 at the j with the largest p(x, j), and 0 elsewhere"
    rule = hard if fitter.settings.hard else "p(x, j) / Σⱼ p(x, j)"
    rule += "; a labelled point has alpha at its label, and 0 elsewhere" if _labels(fitter) else ""
    work.finds("w", _weights(fitter, fit.mixture), f"for each point, a row of {rule}")
    return _with_objective(work, fitter, fit)


def _climbed(work: Working, fitter: Fitter, fit: EMState, old: Mixture) -> Working:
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


def _parameters(fitter: Fitter, mixture: Mixture) -> dict[str, Floats]:
    phi, units = np.array([each.phi for each in mixture]), fitter.units
    return {"phi": phi, "mu": units.means(mixture), "Sigma": units.covariances(mixture)}


def _weights(fitter: Fitter, mixture: Mixture) -> Floats:
    cloud = fitter.cloud
    w = responsibilities(mixture, cloud.standard, fitter.settings.hard)
    w[:, cloud.labelled] = fitter.alpha * one_hot(cloud.labels[cloud.labelled], len(mixture))
    return w.T


WORKINGS: dict[type, WorkingOf] = {
    StepsDemo: steps,
    ClimbDemo: climb,
    OptimaDemo: optima,
    ChoosingDemo: choosing,
    ProofDemo: proof,
}
