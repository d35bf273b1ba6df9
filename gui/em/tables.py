"""A fit's numbers, with a row for each component."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.em.maths.matching import Agreement
from lectern.engine.em.pictures.mixture import MixturePicture, shape_of
from lectern.engine.em.settings import MANY, EMSettings
from lectern.engine.text.numbers import number, percent
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.em.mixture import MixtureRun
from lectern.gui.em.sketch import colour_of, draw_badge
from lectern.gui.slide.panel import Key, Panel, Pointer, Response

LEAST_ROW = 28
MOST_KEYS = 6  # in a legend
MOST_COUNTS = 8  # columns, one for each class
NARROW = 520  # as beside two runs, where only the main columns fit
WIDE = 1000  # as when enlarged


class ComponentTable(Panel[EMSettings, MixturePicture]):
    """When the rows do not all fit, it shows the page that holds the chosen component."""

    hint = "Click a row to choose its component."
    _targets: list[tuple[QRectF, int]]
    _last_column: int

    @abstractmethod
    def columns(self, run: MixtureRun, width: float) -> Sequence[Sequence[str]]:
        """Each has its heading, then a cell for each component."""

    def stressed(self, run: MixtureRun, j: int, column: int) -> bool:
        return False

    def paint(self, canvas: Canvas, area: QRectF, run: MixtureRun) -> None:
        picture, theme = run.picture, canvas.theme
        columns = self.columns(run, area.width())
        k, room = len(picture.means), max(int(area.height() / LEAST_ROW) - 1, 2)
        page = k if k <= room else room - 1
        first = run.settings.focus // page * page
        height = min(area.height() / (min(k, room) + 1), 48)
        shaped = k > MANY and area.width() >= NARROW
        edges = _column_edges(columns, area.left() + (70 if shaped else 52), area.right() - 12)
        self._targets, self._last_column = [], len(columns) - 1
        for place, j in enumerate([-1, *range(first, min(first + page, k))]):
            row = QRectF(area.left(), area.top() + place * height, area.width(), height)
            y = row.center().y()
            if j == run.settings.focus:
                canvas.box(row, theme.back, theme.rule, 1.5, radius=8)
            if j >= 0:
                self._targets.append((row, j))
                draw_badge(canvas, QPointF(row.left() + 24, y), j, min(height, 30))
            if j >= 0 and shaped:
                canvas.marker(QPointF(row.left() + 56, y), colour_of(j), size=17, shape=shape_of(j))
            for index, (left, right) in enumerate(pairwise(edges)):
                words, bold = columns[index][j + 1], j >= 0 and self.stressed(run, j, index)
                ink, plate = theme.muted if j < 0 else theme.ink, theme.highlight if bold else ""
                width = right - left - 14
                canvas.text(right, y, words, ink, 21, "right", bold=bold, room=width, plate=plate)
        if page < k:
            pages = [range(each, min(each + page, k)) for each in range(0, k, page)]
            self._draw_others(canvas, area, [each for each in pages if each.start != first])

    def click(self, pointer: Pointer, run: MixtureRun) -> Response:
        hit = (j for target, j in self._targets if target.contains(pointer.at))
        return next(({"component": j + 1} for j in hit), None)

    def _draw_others(self, canvas: Canvas, area: QRectF, pages: list[range]) -> None:
        """The components on other pages: each one's badge, or if there is no room, each page's."""
        y = area.bottom() - LEAST_ROW / 2
        x = area.left() + 22
        if area.width() >= NARROW or sum(map(len, pages)) <= MANY:
            x = canvas.text(area.left() + 10, y, "Click for", canvas.theme.muted, 19).right() + 26
        others = [j for page in pages for j in page]
        if x + 36 * len(others) - 18 <= area.right():
            for place, j in enumerate(others):
                draw_badge(canvas, QPointF(x + 36 * place, y), j)
                self._targets.append((QRectF(x + 36 * place - 18, y - 16, 36, 32), j))
            return
        width = min((area.right() - x + 14) / len(pages), 90)
        for place, page in enumerate(pages):
            button = QRectF(x - 14 + width * place, y - 13, width - 6, 26)
            words = f"{page.start + 1}–{page.stop}" if len(page) > 1 else str(page.stop)
            canvas.box(button, canvas.theme.back, canvas.theme.rule, 1.5, radius=8)
            canvas.text(button.center().x(), y, words, "", 19, "centre", room=button.width())
            self._targets.append((button, page.start))


class Parameters(ComponentTable):
    """φ, μ and Σ, or Bayes' rule for the point that the user has clicked."""

    def title(self, run: MixtureRun) -> str:
        working = run.picture.working
        if not working.chosen:
            return "Parameters"
        x, y = map(run.picture.units.written, working.xy)
        return f"The point x = ({x}, {y})"

    def note(self, run: MixtureRun) -> str | Sequence[Key]:
        working = run.picture.working
        if working.chosen and working.label >= 0:
            return f"labelled {working.label + 1}"
        if working.chosen:
            return f"p(x) = {working.evidence}"
        names = [f"z = {name}" if name.isdigit() else name for name in _names(run.picture)]
        keys = [Key(name, colour_of(j), shape_of(j)) for j, name in enumerate(names)]
        return keys if len(keys) <= MOST_KEYS else ""

    def columns(self, run: MixtureRun, width: float) -> Sequence[Sequence[str]]:
        picture, working, narrow = run.picture, run.picture.working, width < NARROW
        weights = ["φ", *map(number, picture.weights)]
        if working.chosen:
            factors = [weights, ["N(x; μ, Σ)", *working.densities]]
            return [
                *([] if narrow else factors),
                ["φ N", *working.joints],
                [working.rule, *(f"{each:.3f}" for each in working.w)],
            ]
        units, (x, y) = picture.units, picture.means.T
        means = [["μ(x₁)", *map(units.written, x)], ["μ(x₂)", *map(units.written, y)]]
        sigma = [
            [name, *(number(each, units.decimals) for each in picture.covariances[:, row, column])]
            for name, row, column in (("Σ₁₁", 0, 0), ("Σ₁₂", 0, 1), ("Σ₂₂", 1, 1))
        ]
        names = _names(picture)
        numbered = all(name == str(j) for j, name in enumerate(names, 1))
        if len(x) > MANY and len(names) > MOST_KEYS and not numbered:
            classes = ["class", *names, *[""] * (len(x) - len(names))]
            return [classes, weights, *means, *(sigma if width > WIDE else [])]
        return [weights, *means, *([] if narrow else sigma)]

    def stressed(self, run: MixtureRun, j: int, column: int) -> bool:
        return run.picture.working.chosen and column == self._last_column


class AgreementTable(ComponentTable):
    fixed_title = "True classes"

    def note(self, run: MixtureRun) -> str:
        score = run.picture.agreement
        return f"{percent(score.accuracy)} right" if score else "no classes are known"

    def columns(self, run: MixtureRun, width: float) -> Sequence[Sequence[str]]:
        score = run.picture.agreement
        if score and len(run.picture.classes) > MOST_COUNTS:
            return _matches(score, run.picture.classes)
        counts = zip(run.picture.classes, score.counts.T if score else (), strict=False)
        return [[name, *(f"{each:,}" for each in column)] for name, column in counts]

    def stressed(self, run: MixtureRun, j: int, column: int) -> bool:
        score = run.picture.agreement
        if score and len(run.picture.classes) > MOST_COUNTS:
            return column == 1 and j in dict(score.matches)
        return score is not None and (j, column) in score.matches


def _names(picture: MixturePicture) -> tuple[str, ...]:
    return picture.classes[: len(picture.means)] if picture.named else ()


def _matches(score: Agreement, classes: Sequence[str]) -> Sequence[Sequence[str]]:
    """Each component's class, with its points from that class and from any other."""
    rows, matched = [("class", "right", "wrong")], dict(score.matches)
    for j, counts in enumerate(score.counts.tolist()):
        name, right = (classes[matched[j]], counts[matched[j]]) if j in matched else ("none", 0)
        rows.append((name, f"{right:,}", f"{sum(counts) - right:,}"))
    return list(zip(*rows, strict=True))


def _column_edges(columns: Sequence[Sequence[str]], left: float, right: float) -> list[float]:
    """Equal, so that they hold still as numbers change, unless a column needs more."""
    even = (right - left) / max(len(columns), 1)
    widths = [max(even, *(text_width(cell, 21) + 16 for cell in cells)) for cells in columns]
    scale = (right - left) / (sum(widths) or 1)
    return [left + scale * sum(widths[:index]) for index in range(len(widths) + 1)]
