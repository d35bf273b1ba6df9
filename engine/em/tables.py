"""A fit's numbers, with a row for each component."""

from collections.abc import Iterable

from ..core.slide import Panel, Slide
from ..plots.colours import class_colour
from ..plots.shapes import Column, Key
from ..text.numbers import number
from .drawing import shape_of
from .fitting import EMState, Fitter
from .settings import MANY, EMSettings
from .worked import WorkedPoint, worked_point

MOST_KEYS = 6  # in a legend
ALONE, ENLARGED = 520, 1000  # a table is so many pixels wide beside one run, and when enlarged


def component_table(panel: Panel, settings: EMSettings, columns: Iterable[Column]) -> None:
    components = range(settings.k)
    markers = map(shape_of, components) if settings.k > MANY else ()
    panel.hint = "Click a row to choose its component."
    colours = map(class_colour, components)
    panel.diagram().numbered_rows(columns, colours, markers, settings.focus, "component")


def draw_parameters(slide: Slide, fitter: Fitter, fit: EMState) -> None:
    """φ, μ and Σ, or Bayes' rule for the point that the user has clicked."""
    weights = Column("φ", tuple(number(each.phi) for each in fit.mixture))
    if fitter.cloud.find(fitter.settings.point) is not None:
        _draw_bayes(slide, fitter, weights, worked_point(fitter, fit.mixture))
        return
    units, k = fitter.units, len(fit.mixture)
    named = fitter.revealing or not fitter.data.classes_hidden  # component j stands for class j
    names = fitter.data.points.classes[:k] if named else ()
    keys = [
        Key(f"z = {name}" if name.isdigit() else name, class_colour(j), shape_of(j))
        for j, name in enumerate(names)
    ]
    numbered = all(name == str(j) for j, name in enumerate(names, 1))
    listed = k > MANY and len(names) > MOST_KEYS and not numbered
    classes = Column("class", (*names, *[""] * (k - len(names))))
    columns = [classes, weights] if listed else [weights]
    for head, means in zip(("μ(x₁)", "μ(x₂)"), units.means(fit.mixture).T.tolist(), strict=True):
        columns.append(Column(head, tuple(map(units.written, means))))
    covariances = units.covariances(fit.mixture)
    for head, a, b in (("Σ₁₁", 0, 0), ("Σ₁₂", 0, 1), ("Σ₂₂", 1, 1)):
        cells = tuple(number(each, units.decimals) for each in covariances[:, a, b].tolist())
        columns.append(Column(head, cells, needs=ENLARGED if listed else ALONE))
    panel = slide.panel("Parameters", "parameters", note=keys if len(keys) <= MOST_KEYS else "")
    component_table(panel, fitter.settings, columns)


def _draw_bayes(slide: Slide, fitter: Fitter, weights: Column, point: WorkedPoint) -> None:
    x, y = map(fitter.units.written, point.xy)
    note = f"labelled {point.label + 1}" if point.label >= 0 else f"p(x) = {point.evidence}"
    columns = (
        weights._replace(needs=ALONE),
        Column("N(x; μ, Σ)", point.densities, needs=ALONE),
        Column("φ N", point.joints),
        Column(point.rule, tuple(f"{w:.3f}" for w in point.w), tuple(range(len(point.w)))),
    )
    panel = slide.panel(f"The point x = ({x}, {y})", "parameters", note=note)
    component_table(panel, fitter.settings, columns)
