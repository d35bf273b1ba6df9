"""The M-step, worked out for the chosen component."""

from dataclasses import replace

import numpy as np

from ...arrays import Floats
from ...text.claims import Claim, say
from ...text.formulas import brackets, lit, matrix, text
from ...text.numbers import count, number, percent
from ..demos.fitting import EMState, Fitter
from ..maths.em import EMPTY
from ..pictures.working import sums_apart
from ..settings import WORKED
from .mixture import coloured


def m_step(fitter: Fitter, fit: EMState) -> tuple[str, str]:
    assert fit.assigned_by
    shares = np.array([each.sum_w for each in fitter.expect(fit.assigned_by).sums.shares()])
    share = shares[fitter.settings.focus]
    shown = 1 if share < EMPTY else 2 if fitter.settings.hard else 3  # of φ or N, μ and Σ
    written = _apart if fitter.guided else _together
    return _sentence(fitter, fit, shares), written(fitter, fit, _size(share), shown)


def _sentence(fitter: Fitter, fit: EMState, shares: Floats) -> str:
    assert fit.assigned_by
    hard, floored = fitter.settings.hard, fitter.floored(fit.mixture)
    first = f"Component {min(floored, default=0) + 1}"
    gain = fit.objective - fitter.objective(fit.assigned_by)
    change = f"rises by {number(gain)}" if gain > 0 else "has no higher to go"
    harm = _harm(fitter, fit)
    return say(
        Claim(
            shares.min() < EMPTY,
            f"Component {shares.argmin() + 1} has no points left, so it stays where it is.",
        ),
        Claim(fitter.collapsed(fit.mixture), f"{first} has shrunk until it has no area left."),
        Claim(floored and not hard, f"{first} is as narrow as the variance floor allows."),
        Claim(harm, harm),
        Claim(fitter.guided, f"Each label counts α = {fitter.alpha:g} times, and ℓ {change}."),
        Claim(
            hard, "Each mean moves to the centre of its own points. Size and shape play no part."
        ),
        otherwise=f"Each component is refitted to its share of the points, and ℓ {change}.",
    )


def _harm(fitter: Fitter, fit: EMState) -> str:
    """Where a run has ended clearly worse than it would if it went on without its labels."""
    if not (fit.stop and fitter.guided and (aided := fitter.agreement(fit))):
        return ""
    unaided = fitter.agreement(replace(fit, mixture=fitter.unaided(fit.mixture)))
    if not unaided or unaided.accuracy < aided.accuracy + 0.03:
        return ""
    labels = fitter.sample.m_tilde
    return (
        f"The labels hurt: at α = {fitter.alpha:g}, {count(labels, 'label')} pull as hard as "
        f"{fitter.alpha * labels:,.6g} points. {percent(aided.accuracy)} are right; "
        f"going on without them, {percent(unaided.accuracy)} would be."
    )


def _together(fitter: Fitter, fit: EMState, size: str, shown: int) -> str:
    settings, units, j = fitter.settings, fitter.units, fitter.settings.focus
    phi, mu, sigma, n, w = (coloured(j, f"{name}_{{{j + 1}}}") for name in "φμΣNw")
    scatter = _over(rf"\sum {w} (x − {mu})(x − {mu})^T", n)
    rule = {
        "full": scatter,
        "diagonal": f"{text('diag')} {scatter}",
        "spherical": _over(rf"\sum {w} ‖x − {mu}‖^2", f"2{n}") + " I",
        "shared": _over(r"\sum_j \sum w_j (x − μ_j)(x − μ_j)^T", "m"),
    }[settings.covariance]
    rule = rf"{text('clamp')}\left({rule}\right)" if j in fitter.floored(fit.mixture) else rule
    weight = lit(number(fit.mixture[j].phi))
    weighed = f"{phi} = {_over(n, 'm')} = {_over(size, str(fitter.sample.m))} = {weight}"
    mean = lit(brackets([units.written(each)] for each in units.means(fit.mixture)[j]))
    parts = (
        rf"{n} = \sum {w} = {size}" if settings.hard else weighed,
        rf"{mu} = \frac{{\sum {w} x}}{{{n}}} = {mean}",
        f"{sigma} = {rule} = {lit(matrix(units.covariances(fit.mixture)[j], units.decimals))}",
    )
    return r" \quad ".join(parts[:shown])


def _apart(fitter: Fitter, fit: EMState, size: str, shown: int) -> str:
    """One parameter, with its unlabelled and labelled sums side by side. Three would not fit."""
    settings, sample, units, j = fitter.settings, fitter.sample, fitter.units, fitter.settings.focus
    phi, mu, sigma, n, w = (coloured(j, f"{name}_{{{j + 1}}}") for name in "φμΣNw")
    own, alpha = coloured(j, rf"1[\tilde{{z}} = {j + 1}]"), f"{fitter.alpha:g}"
    x, tilde = sums_apart(fitter, fit)

    def added(over: str, *sums: Floats) -> str:
        unlabelled, labelled = (_rounded(each, max(units.decimals - 2, 1)) for each in sums)
        return rf"{_over('1', over)} \left({unlabelled} + {alpha}\,{labelled}\right)"

    sum_w, sizes = rf"\sum {w} + α \sum {own}", f"{_size(x.w[j])} + {alpha} · {tilde.w[j]:.0f}"
    total, totals = r"m + α\tilde{m}", f"{sample.m} + {alpha} · {sample.m_tilde}"
    weight = phi, _over(sum_w, total), _over(sizes, totals), number(fit.mixture[j].phi)
    mean = (
        mu,
        _over(rf"\sum {w} x + α \sum {own} \tilde{{x}}", sum_w),
        added(size, x.wx[j], tilde.wx[j]),
        brackets([units.written(each)] for each in units.means(fit.mixture)[j]),
    )
    scatters = x.scatter[j], tilde.scatter[j]
    before = {"diagonal": text("diag"), "spherical": rf"½\,I\,{text('tr')}"}.get(
        settings.covariance, ""
    )
    over = sum_w, size
    if settings.covariance == "shared":
        w, own, mu, before = "w_j", r"1[\tilde{z} = j]", "μ_j", r"\sum_j"
        scatters = x.scatter.sum(axis=0), tilde.scatter.sum(axis=0)
        over = total, f"{sample.total:.10g}"
    squares = rf"\sum {w} (x − {mu})(x − {mu})^T"
    squares += rf" + α \sum {own} (\tilde{{x}} − {mu})(\tilde{{x}} − {mu})^T"
    working = [
        f"{before} {_over(squares, over[0])}",
        before.removeprefix(r"\sum_j") + " " + added(over[1], *scatters),
    ]
    if j in fitter.floored(fit.mixture):
        working = [rf"{text('clamp')}\left({each}\right)" for each in working]
    covariance = sigma, *working, matrix(units.covariances(fit.mixture)[j], units.decimals)
    rows = (n, sum_w, sizes, size) if settings.hard else weight, mean, covariance
    *workings, result = rows[min(list(WORKED).index(settings.worked), shown - 1)]
    return " = ".join([*workings, lit(result)])


def _size(share: float) -> str:
    return number(share if share >= EMPTY else 0, 1)


def _rounded(values: Floats, decimals: int) -> str:
    if abs(values).max() >= 10.0**-decimals:  # beside that, a smaller one needs no power of ten
        values = values.round(decimals)
    return matrix(values, decimals)


def _over(above: str, below: str) -> str:
    return rf"\frac{{{above}}}{{{below}}}"
