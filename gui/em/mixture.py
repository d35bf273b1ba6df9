"""The points and the mixture, where all the dragging, painting and labelling happens."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.em.pictures.mixture import MixturePicture, shape_of
from lectern.engine.em.settings import MANY, EMSettings
from lectern.engine.plots.extent import DATA
from lectern.engine.text.numbers import percent
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.em.sketch import (
    colour_of,
    draw_badge,
    draw_crosses,
    draw_ellipses,
    draw_marks,
    draw_pie,
    in_pixels,
)
from lectern.gui.slide.panel import Key, Panel, Pointer, Response

MixtureRun = RunFrame[EMSettings, MixturePicture]

BRUSH = 30
PICK = 16


class MixturePanel(Panel[EMSettings, MixturePicture]):
    fixed_title = "Points and components"
    hint = "Drag a mean. Click a point to work out its E-step; right-click to label it."
    share = 1.2
    movable = True
    circles = True  # the point that the E-step's formula is about
    bare = False  # in a narrow card, ticks would take a third of the width
    fades = True  # from one colouring to the next, which doubles the cost of a frame
    sigmas: tuple[int, ...] = 1, 2
    axes: Axes
    _badges: list[QPointF]
    _held: tuple[int, QPointF] | None = None  # a mean, and how far it is from the pointer

    def note(self, run: MixtureRun) -> str | Sequence[Key]:
        picture, tool = run.picture, run.settings.tool
        alpha = picture.chosen_alpha and f" · {picture.chosen_alpha}"
        if tool == "label":
            j = run.settings.focus
            return [Key(f"a click gives label {j + 1}{alpha}", colour_of(j), shape_of(j))]
        score = f" · {percent(picture.agreement.accuracy)} right" if picture.agreement else ""
        return _lines_drawn(picture, brief=bool(alpha)) + alpha + score

    def paint(self, canvas: Canvas, area: QRectF, run: MixtureRun) -> None:
        picture = run.picture
        extent, equal = picture.extent, picture.equal_aspect
        self.axes = axes = Axes(
            canvas, area, extent, *picture.names, equal=equal, bare=self.bare, plot=DATA
        )
        roomy = axes.rect.height() > 280
        self.draw_points(run, roomy)
        if picture.contours:
            axes.group(Axes.lines, picture.contours, canvas.theme.muted, 2)
        ellipses = in_pixels(axes, picture.means, picture.radii)
        draw_ellipses(axes, ellipses, picture.hues, (1,) if picture.contours else self.sigmas)
        for trail, centre in zip(picture.trails, ellipses[:, :, 0], strict=True):
            if trail.shape[1] > 1:
                x, y = np.column_stack([trail[:, :-1], axes.data(QPointF(*centre), inside=False)])
                axes.line(x, y, canvas.theme.ink, 3)
                axes.marker(x[0], y[0], canvas.theme.ink, size=9)
        draw_marks(axes, picture, 21 if roomy else 14)
        self._draw_badges(canvas, picture, ellipses)
        if picture.working.chosen or (self.circles and run.state.phase == "E"):
            self._draw_circled(canvas, picture)
        brushing = run.settings.tool in ("paint", "erase")
        if brushing and self.hovered is not None and axes.rect.contains(self.hovered):
            canvas.marker(self.hovered, "", canvas.theme.muted, 2 * BRUSH, width=2)

    def draw_points(self, run: MixtureRun, roomy: bool) -> None:
        dots = run.picture.dots
        size = (15 if len(dots.colours) < 150 else 11) if roomy else 8
        self.axes.dots(dots, size, "dots" if self.fades else "")

    def press(self, pointer: Pointer, run: MixtureRun) -> Response:
        j = None if pointer.alternate else self._badge_at(pointer.at)
        self._held = None
        if j is not None and j < len(run.picture.means):
            self._held = j, self.axes.point(*run.picture.means[j]) - pointer.at
            return {"component": j + 1}
        return self._brush(pointer, run)

    def drag(self, pointer: Pointer, run: MixtureRun) -> Response:
        if self._held is None:
            return self._brush(pointer, run)
        j, offset = self._held
        return Edit("move", (j, *self.axes.data(pointer.at + offset)))

    def click(self, pointer: Pointer, run: MixtureRun) -> Response:
        tool = run.settings.tool
        if self._held or tool in ("paint", "erase") or not self.axes.rect.contains(pointer.at):
            return None
        return self._gesture("label" if pointer.alternate else tool, pointer.at, PICK)

    def grabs(self, at: QPointF, run: MixtureRun) -> bool:
        return self._badge_at(at) is not None

    def _brush(self, pointer: Pointer, run: MixtureRun) -> Response:
        tool = run.settings.tool
        if tool not in ("paint", "erase") or not self.axes.rect.contains(pointer.at):
            return None
        tool = "erase" if pointer.alternate else tool
        aimed = tool == "paint" and pointer.at == pointer.pressed_at
        return self._gesture(tool, pointer.at, 0 if aimed else BRUSH)

    def _gesture(self, name: str, at: QPointF, reach: float) -> Edit:
        extent, rect = self.axes.extent, self.axes.rect
        across, up = reach * extent.width / rect.width(), reach * extent.height / rect.height()
        return Edit(name, (*self.axes.data(at), across, up), adds=True)

    def _badge_at(self, at: QPointF) -> int | None:
        gaps = [QLineF(at, badge).length() for badge in self._badges]
        return gaps.index(min(gaps)) if self.movable and gaps and min(gaps) <= 20 else None

    def _draw_badges(self, canvas: Canvas, picture: MixturePicture, ellipses: Floats) -> None:
        rect, radii = self.axes.rect, np.hypot(ellipses[..., 1], ellipses[..., 2]).max(axis=1)
        least, leader = (28, 26) if len(radii) > MANY else (24, 48)
        self._badges = []
        for j, hue in enumerate(picture.hues):
            at = QPointF(*ellipses[j, :, 0])
            if (radii[j] < 9 or j in picture.floored) and rect.contains(at):  # or it would hide all
                aside = at + QPointF(-leader if at.x() > rect.center().x() else leader, -12)
                canvas.segments([at.x(), at.y(), aside.x(), aside.y()], colour_of(hue), 2)
                at = aside
            self._badges.append(at)
            if rect.adjusted(-2, -14, 2, 2).contains(at):
                draw_badge(canvas, at, j, min(max(radii[j] + 6, least), 30), hue)

    def _draw_circled(self, canvas: Canvas, picture: MixturePicture) -> None:
        """The point being worked out, enlarged to show its shares."""
        working = picture.working
        at = self.axes.point(*working.xy)
        if not self.axes.rect.contains(at):
            return
        if working.label < 0:
            draw_pie(canvas, at, working.w, picture.hues, 44)
        else:
            canvas.marker(at, "", canvas.theme.card, 34, width=8)
            canvas.marker(at, "", canvas.theme.ink, 34, width=3.5)


class NarrowMixture(MixturePanel):
    share = 0.72
    bare = True


class MarkedMixture(MixturePanel):
    """Once the run has stopped, its mistakes are crossed."""

    def draw_points(self, run: MixtureRun, roomy: bool) -> None:
        super().draw_points(run, roomy)
        if self.crosses(run) and run.picture.wrong.size:
            draw_crosses(self.axes, run.picture.wrong)

    def paint(self, canvas: Canvas, area: QRectF, run: MixtureRun) -> None:
        super().paint(canvas, area, run)
        if (score := run.picture.agreement) and self.crosses(run):
            words = f"× {score.counts.sum() - score.right:,} wrong"
            x, y = self.axes.rect.left() + 14, (area if self.bare else self.axes.rect).top() + 18
            canvas.text(x, y, words, size=24, bold=True, plate=canvas.theme.card)

    def crosses(self, run: MixtureRun) -> bool:
        return bool(run.state.stop)


class BesideSlice(MixturePanel):
    share = 1.4
    circles = False

    def note(self, run: MixtureRun) -> str:
        return run.picture.chosen_alpha


class CandidatePanel(MixturePanel):
    """A finished fit, whose means are not for moving."""

    hint = "Click a point to see its responsibilities."
    share = 0.8
    movable = False

    def title(self, run: MixtureRun) -> str:
        return f"The best fit found with K = {len(run.picture.means)}"

    def note(self, run: MixtureRun) -> str:
        return _lines_drawn(run.picture)


def _lines_drawn(picture: MixturePicture, brief: bool = False) -> str:
    if brief:
        return "1σ, contours" if picture.contours else "1σ and 2σ"
    return "1σ ellipses, contours of p(x)" if picture.contours else "ellipses at 1σ and 2σ"
