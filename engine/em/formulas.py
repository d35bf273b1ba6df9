"""The formulas of ℓ, the E-step and the M-step, with a fit's own numbers in them."""

from functools import lru_cache

import numpy as np

from ..arrays import Floats
from ..plots.colours import CLASS_COLOURS
from ..text.formulas import brackets, lit, matrix, text
from ..text.numbers import number
from .fitting import EMState, Fitter
from .maths.em import EMPTY
from .settings import MANY, WORKED
from .worked import sums_apart, worked_point


def objective(fitter: Fitter, fit: EMState) -> str:
    inner = r"\max_j" if fitter.settings.hard else r"\sum_j"
    formula = rf"ℓ = \sum_i \log {inner} φ_j\,N(x^{{(i)}}; μ_j, Σ_j)"
    if fitter.sample.m_tilde:
        formula += rf" + {fitter.alpha:g} \sum_i \log p(\tilde{{x}}^{{(i)}}, \tilde{{z}}^{{(i)}})"
    return f"{formula} = {lit(number(fit.objective, 2))}"


def e_step(fitter: Fitter, fit: EMState) -> str:
    """The E-step, worked out for the circled point."""
    point = worked_point(fitter, fit.mixture)
    if point.label >= 0:
        z, weight = point.label + 1, lit(f"{fitter.alpha:g}")
        return rf"w_{{{z}}} = α · 1[\tilde{{z}} = {z}] = {weight}"
    if fitter.settings.hard:
        distances = np.square(fitter.units.means(fit.mixture) - point.xy).sum(axis=1)
        column = column_of(likeliest(-distances), [number(each) for each in distances])
        nearest = lit(str(point.w.argmax() + 1))
        return rf"z = \arg\min_j ‖x − μ_j‖^2 = \arg\min {column} = {nearest}"
    shown = likeliest(point.w)
    return (
        r"w_j = p(z = j \mid x) = \frac{φ_j\,N(x; μ_j, Σ_j)}{\sum_l φ_l\,N(x; μ_l, Σ_l)}"
        rf" = \frac{{1}}{{{point.evidence}}} {column_of(shown, list(point.joints))}"
        f" = {lit(column_of(shown, [f'{each:.3f}' for each in point.w]))}"
    )


@lru_cache(2)  # where two runs are compared, each one's caption is asked for twice
def m_step(fitter: Fitter, fit: EMState) -> str:
    """The M-step, worked out for the chosen component."""
    assert fit.assigned_by
    size = fitter.sizes(fit.assigned_by)[fitter.settings.focus]
    shown = 1 if size < EMPTY else 2 if fitter.settings.hard else 3  # of φ or N, μ and Σ
    return (_sums_apart if fitter.guided else _all_three)(fitter, fit, _size(size), shown)


def coloured(j: int, formula: str) -> str:
    """In component j's colour."""
    return rf"\textcolor{{{CLASS_COLOURS[j]}}}{{{formula}}}"


def likeliest(scores: Floats) -> list[int]:
    """The four components with the highest scores, in order of number: a caption's worth."""
    return sorted(np.argsort(-scores, kind="stable")[:4].tolist())


def column_of(shown: list[int], cells: list[str]) -> str:
    """A vector of the components that are shown, each beside its colour."""
    return brackets([_key(j, numbered=len(cells) > MANY), cells[j]] for j in shown)


def _key(j: int, numbered: bool) -> str:
    swatch = rf"\swatch{{{CLASS_COLOURS[j]}}}"
    return rf"{coloured(j, text(f'{j + 1}:'))}\,{swatch}" if numbered else swatch


def _all_three(fitter: Fitter, fit: EMState, size: str, shown: int) -> str:
    """φ, μ and Σ, where no label counts."""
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


def _sums_apart(fitter: Fitter, fit: EMState, size: str, shown: int) -> str:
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
    operators = {"diagonal": text("diag"), "spherical": rf"½\,I\,{text('tr')}"}
    before, over = operators.get(settings.covariance, ""), (sum_w, size)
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
