"""Drawing, highlighting and erasing on whatever the slide shows, and the blank board."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPointingDevice

from lectern.engine.lecture.ink import BOARD, Ink, PlotViews, Stroke, on_step
from lectern.engine.lecture.overlays import earlier_overlays, staying_ink
from lectern.engine.lecture.scene import Scenes
from lectern.engine.lecture.status import Screen
from lectern.gui.slide.view import SlideView

COLOURS = {"Red": "#D55E00", "Blue": "#2D87FF", "Green": "#009E73"}  # they show on both themes
HIGHLIGHT = "#F0C800"
ERASER_REACH = 22


class Pen(QObject):
    """While a tool is chosen it takes the mouse, so the slide's handles do not respond."""

    changed = Signal()

    def __init__(self, view: SlideView) -> None:
        super().__init__(view)
        self.tool = ""  # or "pen", "highlighter" or "eraser"
        self.colour = COLOURS["Red"]
        self.board = False
        self._view, self._player = view, view.player
        self._pending: list[Stroke] = []  # drawn, but not yet in the model
        self._held: tuple[object, object] | None = None  # the ink's owner, and the gesture
        self._erasing = False
        self._board_of: object = None  # the scene and the tab that the board covers
        view.installEventFilter(self)
        for moved in (self._player.lecture.changed, self._player.switched):
            moved.connect(self._follow)

    @property
    def ink(self) -> Ink:
        """The ink on screen, with any stroke that is being drawn."""
        owner, step = self._place
        own = self._player.lecture.status.ink_of(owner)
        return on_step((*staying_ink(self._earlier_overlays), *own, *self._pending), step)

    @property
    def first_stroke(self) -> Stroke | None:
        """The stroke whose page size the slide keeps. On a still, it may be a later pause's."""
        later = self.all_ink if self.tool and self._on_still else ()
        return next(
            (each for each in (*self.ink[:1], *later) if self.board or each.step != BOARD), None
        )

    @property
    def all_ink(self) -> Ink:
        """The ink on every step of what is on screen."""
        return self._player.lecture.status.ink_of(self._place[0])

    def toggle(self, tool: str) -> None:
        self._choose_tool("" if tool == self.tool else tool)

    def use(self, colour: str) -> None:
        self.colour = colour
        self._choose_tool("pen")

    def toggle_board(self) -> None:
        self._player.pause()
        self.board, self._board_of = not self.board, self._covered
        self._choose_tool("pen" if self.board else "")

    def put_down(self) -> bool:
        """Put away the tool and the board, and return whether either was out."""
        held, self.board = bool(self.tool or self.board), False
        self._choose_tool("")
        return held

    def clear(self) -> None:
        self._erase(lambda _: True, gesture=object())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (self.tool and isinstance(event, QMouseEvent)):
            return False
        at, kind = event.position() / self._view.scale, event.type()
        if kind == QEvent.Type.MouseMove and event.buttons():
            self._extend(at)
        elif kind == QEvent.Type.MouseMove:  # a dialog may have taken the release
            self._end_stroke()
        elif event.button() == Qt.MouseButton.LeftButton:
            self._end_stroke()
            if kind != QEvent.Type.MouseButtonRelease:
                self._begin_stroke(at, event.pointerType() == QPointingDevice.PointerType.Eraser)
        return True

    @property
    def _place(self) -> tuple[object, int]:
        """The owner of the ink on screen, a scene or else a lesson, and the step."""
        status, frame = self._player.lecture.status, self._player.frame
        shown = status.still.step if status.still else frame.cursor if frame else 0
        step = BOARD if self.board else shown
        if status.scene and (self.board or status.screen is not Screen.ELSEWHERE):
            return status.scene.identity, step
        return (frame.stage.lab.name, frame.stage.lesson.name) if frame else None, step

    @property
    def _on_still(self) -> bool:
        return bool(self._player.lecture.status.still) and not self.board

    @property
    def _earlier_overlays(self) -> Scenes:
        status = self._player.lecture.status
        return earlier_overlays(status.scenes, status.index) if self._on_still else ()

    @property
    def _plots(self) -> PlotViews:
        return {} if self._view.still else self._view.slide.plot_views

    @property
    def _covered(self) -> object:
        scene = self._player.lecture.status.scene
        return scene and scene.identity, self._player.lab

    def _follow(self) -> None:
        """Put the board away once the lecturer goes to another scene or tab."""
        if self.board and self._covered != self._board_of:
            self.put_down()

    def _choose_tool(self, tool: str) -> None:
        self._end_stroke()
        self.tool = tool
        self._view.setCursor(Qt.CursorShape.CrossCursor if tool else Qt.CursorShape.ArrowCursor)
        self.changed.emit()

    def _begin_stroke(self, at: QPointF, is_stylus_eraser: bool) -> None:
        self._player.pause()
        self._view.setFocus()
        owner, step = self._place
        self._held, self._erasing = (owner, object()), is_stylus_eraser or self.tool == "eraser"
        if self._erasing:
            self._extend(at)
        else:
            colour = HIGHLIGHT if self.tool == "highlighter" else self.colour
            page = self._view.page.width(), self._view.page.height()
            compact = self._view.slide.compact
            stroke = Stroke(step, self.tool, colour, page, _rounded(at), compact, self._on_still)
            self._pending.append(stroke)
            self.changed.emit()

    def _extend(self, at: QPointF) -> None:
        if self._held and self._erasing:
            (x, y), plots = _rounded(at), self._plots
            self._erase(lambda stroke: stroke.passes(x, y, ERASER_REACH, plots), self._held[1])
        elif self._held:
            stroke = self._pending[-1]
            self._pending[-1] = replace(stroke, points=stroke.points + _rounded(at))
            self.changed.emit()

    def _erase(self, is_hit: Callable[[Stroke], bool], gesture: object) -> None:
        """Remove those of the strokes on screen that are hit, whichever scene holds them."""
        owner, step = self._place

        def erased(ink: Ink, own: bool = True) -> Ink:
            return tuple(
                s for s in ink if not ((own or s.stays) and s.shows_at(step) and is_hit(s))
            )

        for scene in self._earlier_overlays:
            self._send(scene.identity, partial(erased, own=False), gesture)
        self._send(owner, erased, gesture)

    def _end_stroke(self) -> None:
        held, self._held = self._held, None
        if held and not self._erasing:
            xy = self._pending[-1].xy
            under = (plot for plot in reversed(self._plots.values()) if plot.holds(xy))
            stroke = self._pending[-1] = replace(self._pending[-1], plot=next(under, None))

            def stored(_: object) -> None:
                self._pending.remove(stroke)
                self.changed.emit()

            self._send(held[0], lambda ink: (*ink, stroke), then=stored)

    def _send(
        self,
        owner: object,
        change: Callable[[Ink], Ink],
        gesture: object = None,
        then: Callable[[object], object] = bool,
    ) -> None:
        self._player.amend(lambda model: model.draw(owner, change, gesture), then)


def _rounded(at: QPointF) -> tuple[float, float]:
    return round(at.x(), 1), round(at.y(), 1)
