"""The settings that the lessons on a whole mixture share."""

from dataclasses import dataclass
from typing import Any, ClassVar

from ..core.setting_types import AUTO, Choice, Flag, Integer, Number, NumberOrAuto, Numbers
from ..core.settings import Effect, setting
from ..files.tables.settings import TableSettings
from .maths.constraints import KMEANS, LOWEST_FLOOR

MOST_COMPONENTS = 32
MANY = 12  # beyond so many components, colour no longer tells them apart, nor luck places them
PENGUINS, SEARCH = "penguins", "search"
DATASETS = {
    "overlap": "Three tight, one wide",
    "crowded": "Three close, one wide",
    "islands": "Five islands",
    "stretched": "Stretched clusters",
    "pair": "Two that overlap",
    "stray": "Two and a stray point",
    PENGUINS: "Penguins",
}
SHAPES = {"full": "Full", "diagonal": "Diagonal", "spherical": "Spherical", "shared": "Shared"}
STARTS = {
    "kmeans++": "k-means++",
    "split": "Random split",
    "points": "Random points",
    "drag": "By dragging",
    SEARCH: "A wide search",
}
GENERATED = "points", "data_seed", "seed"  # the settings of generated points, for a form
WORKED = {"weight": "The weight φ", "mean": "The mean μ", "covariance": "The covariance Σ"}
TOOLS = {
    "inspect": "Inspects a point",
    "label": "Labels a point",
    "paint": "Paints points",
    "erase": "Erases points",
}


class Nested(Numbers):
    """A list that may also be given as rows or as matrices."""

    def parse(self, value: Any) -> tuple[float, ...]:
        while (
            isinstance(value, list | tuple)
            and value
            and all(isinstance(each, list | tuple) for each in value)
        ):
            value = [each for row in value for each in row]
        return super().parse(value)


def _generated(settings: "EMSettings") -> bool:
    return settings.source is None and settings.dataset != PENGUINS


def _by_hand(label: str, kind: Numbers, help: str) -> tuple[float, ...]:
    return setting((), label, kind, help, Effect.LIVE, in_form=False, tied_to_data=True)


@dataclass(frozen=True)
class EMSettings(TableSettings):
    dataset: str = setting(
        "overlap",
        "Data",
        Choice(DATASETS),
        "Points drawn from a known mixture, or the measurements of real penguins.",
        Effect.DATA,
        when=lambda settings: settings.source is None,
    )
    points: int = setting(
        600, "Points", Integer(12, 1_000_000), "How many are drawn.", Effect.DATA, when=_generated
    )
    data_seed: int = setting(
        0,
        "Seed of the data",
        Integer(0, 999_999),
        "Draws other points. The seed itself changes only the start and the labels revealed.",
        Effect.DATA,
        when=_generated,
    )
    k: int = setting(
        4,
        "Components K",
        Integer(1, MOST_COMPONENTS),
        "How many Gaussians to fit. Above 12, each point takes its likeliest component's colour.",
    )
    method: str = setting(
        "em",
        "Method",
        Choice({"em": "EM", KMEANS: "k-means"}),
        "k-means is EM with all-or-nothing responsibilities, equal φ and one round Σ. Its ℓ "
        "counts each point under its own component only.",
    )
    covariance: str = setting(
        "full",
        "Covariance",
        Choice(SHAPES),
        "Any ellipse, ellipses along the axes, circles, or one ellipse for all.",
        when=lambda settings: settings.method == "em",
    )
    start: str = setting(
        "kmeans++",
        "Start",
        Choice(STARTS),
        "Where the components begin. Their means can be dragged at any step. With k-means++, a "
        "class with five labels or more begins at its own mean. The random split is the course's. "
        "A start by dragging waits for you, unless it is given means. The search tries at least "
        "four starts by k-means++. Up to K = 12, it also tries random points and grows one "
        "Gaussian into K by splitting. Then it moves components between clusters while that "
        "helps. It cannot promise the highest ℓ.",
    )
    means: tuple[float, ...] = setting(
        (),
        "Starting means",
        Nested(-1e100, 1e100, longest=2 * MOST_COMPONENTS),
        "x and y of the first means, in the data's units, when the start is by dragging.",
        tied_to_data=True,
        when=lambda settings: settings.start == "drag",
    )
    weights: tuple[float, ...] = setting(
        (),
        "Starting weights",
        Numbers(0, 1e9, longest=MOST_COMPONENTS),
        "φ of every component, when the start is by dragging. They are scaled to add up to 1.",
        tied_to_data=True,
        when=lambda settings: settings.start == "drag",
    )
    covariances: tuple[float, ...] = setting(
        (),
        "Starting covariances",
        Nested(-1e200, 1e200, longest=4 * MOST_COMPONENTS),
        "Σ₁₁, Σ₁₂, Σ₂₁ and Σ₂₂ of every component, or of one for all, in the data's units. They "
        "are then held to the covariance's shape and to the floor.",
        tied_to_data=True,
        when=lambda settings: settings.start == "drag",
    )
    restarts: int = setting(
        1,
        "Restarts",
        Integer(1, 100),
        "Tries this many starts, and shows the one that climbs highest without collapsing. A "
        "trial has up to 100 iterations, on up to 4,000 unlabelled points. Chance lines up a few "
        "points in any table, so a component on under six must gain 15 in ℓ to count.",
        when=lambda settings: settings.start != "drag",
    )
    reveal: int = setting(
        0,
        "Labels for each class",
        Integer(0, 1_000_000),
        "Where every point's class is known, this many of each are revealed to EM.",
        Effect.LIVE,
    )
    alpha: float | str = setting(
        AUTO,
        "Label weight α",
        NumberOrAuto(0, 1e6, soft=(0, 50)),
        "A labelled point counts as α unlabelled ones, so at 0 it is left out. A heavy α shrinks "
        "a component onto very few labels, so auto follows the class that has fewest: 1 for one "
        "or two labels, or any number on one line; 2 for three; 5 for four; and 20 for more.",
        Effect.LIVE,
    )
    floor: float = setting(
        1e-8,
        "Variance floor",
        Number(0, 1, log=True, soft=(1e-8, 0.1)),
        "The least eigenvalue of Σ, as a fraction of the data's squared spread. The spread is "
        "1.4826 times the median non-zero distance from the median. 0 is no floor, and a collapse "
        "then ends the run.",
        Effect.LIVE,
    )
    tolerance: float = setting(
        1e-3,
        "Tolerance",
        Number(0, 1e6, log=True, soft=(1e-9, 1)),
        "The run stops when an iteration raises ℓ by less than this. For your own table, the "
        "default grows from 1e-9 for a few hundred rows to 0.1 for a million.",
        Effect.LIVE,
    )
    limit: int = setting(
        1000,
        "Most iterations",
        Integer(1, 100_000),
        "The run stops here anyway. Above 200,000 rows, the default is 200.",
        Effect.LIVE,
    )
    painted: tuple[float, ...] = _by_hand(
        "Painted points", Numbers(-1e101, 1e101), "x and y of each point added by hand."
    )
    erased: tuple[float, ...] = _by_hand(
        "Erased points",
        Numbers(0, 1e9, longest=10_000_000, whole=True),
        "Their numbers, from 1. Painted points come after the data's own.",
    )
    marks: tuple[float, ...] = _by_hand(
        "Labels by hand",
        Numbers(0, 1e9, whole=True),
        "Pairs of a point's number and its label, both from 1. Label 0 takes a label away.",
    )
    tool: str = setting(
        "inspect", "A click", Choice(TOOLS), "What the pointer does among the points.", Effect.VIEW
    )
    component: int = setting(
        1,
        "Component",
        Integer(1, MOST_COMPONENTS),
        "The one whose M-step is worked out, and whose label a click gives.",
        Effect.VIEW,
    )
    worked: str = setting(
        "mean",
        "M-step with labels shows",
        Choice(WORKED),
        "The parameter whose unlabelled and labelled sums are worked out.",
        Effect.VIEW,
        when=lambda settings: bool(settings.reveal or settings.marks or settings.source),
    )
    point: int = setting(
        0,
        "Point",
        Integer(0, 1_000_000_000),
        "The point whose E-step is worked out, from 1. With 0, one near the middle.",
        Effect.VIEW,
        in_form=False,
        tied_to_data=True,
    )
    pace: float = setting(
        3.0, "Pace", Number(0.1, 100), "Steps a second at 1×.", Effect.VIEW, in_form=False
    )
    contours: bool = setting(
        False,
        "Density contours",
        Flag(),
        "Draws lines round 20% to 97% of the density in view, in place of the 2σ ellipses.",
        Effect.VIEW,
    )
    trails: bool = setting(True, "Trails", Flag(), "Draws where the means have been.", Effect.VIEW)

    uses_labels: ClassVar[bool] = True

    @property
    def erased_rows(self) -> frozenset[int]:
        return frozenset(int(number) - 1 for number in self.erased)

    @property
    def hard(self) -> bool:
        return self.method == KMEANS

    @property
    def focus(self) -> int:
        return min(self.component, self.k) - 1

    @property
    def shape(self) -> str:
        return KMEANS if self.hard else self.covariance

    @property
    def floorless(self) -> bool:
        return self.floor < LOWEST_FLOOR

    @property
    def least_variance(self) -> float:
        return max(self.floor, LOWEST_FLOOR)
