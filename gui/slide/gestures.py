"""Turns the pointer's events on the slide into what its panels make of them."""

import time

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QToolTip

from lectern.engine.plots.controls import Dial, Edit
from lectern.engine.plots.extent import Zoom
from lectern.gui.drawing.zoom import Lens, Plot
from lectern.gui.player import Player
from lectern.gui.slide.card import Card
from lectern.gui.slide.layout import Slide
from lectern.gui.slide.panel import Pointer, Response
from lectern.gui.slide.prompt import Prompt
from lectern.gui.slide.surface import Surface

NOTCH = 1.25  # the zoom for one notch of the wheel
CLICK_SLOP = 4
TITLE_HEIGHT = 50


class Gestures(QObject):
    def __init__(self, view: Surface, slide: Slide, player: Player) -> None:
        super().__init__(view)
        self.pointer: QPointF | None = None
        self.enabled = True
        self.under: Card | None = None
        self.prompt = Prompt(view)
        self.prompt.refused.connect(player.engine.report)
        self._view, self._slide, self._player = view, slide, player
        self._held: Card | None = None
        self._press = Pointer(QPointF(), QPointF())  # also stands for its gesture, in undo
        self._lens = Lens()
        self._zooms: dict[str, Zoom] = {}  # sent, but perhaps not yet in a frame
        self._ground: tuple[Plot, Zoom] | None = None  # under the press, as it then was
        self._pans = False  # whatever the panel would make of the drag
        self._dragged = False
        self._moved_at: float | None = None  # when the drag first asked for the coming frame
        player.framed.connect(self._framed)
        view.setMouseTracking(True)
        view.installEventFilter(self)

    @property
    def dragged_card(self) -> Card | None:
        return self._held if self._dragged else None

    def let_go(self) -> None:
        self._held = self.under = None
        self.prompt.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            at = event.position() / self._view.scale
            if kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
                self._pressed(event, at)
            elif kind == QEvent.Type.MouseButtonRelease:
                self._released()
            elif self._held and event.buttons():
                self._drag(self._held, at)
            else:
                self._hover(at)
        elif isinstance(event, QWheelEvent):
            self._zoom(event.position(), NOTCH ** (event.angleDelta().y() / 120))
        elif isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self._zoom(event.position(), max(1 + event.value(), 0.1))
        elif isinstance(event, QHelpEvent):
            self._tip(event)
            return True
        elif kind == QEvent.Type.Leave:
            self._hover(None)
        return False

    def _card_at(self, at: QPointF | None) -> Card | None:
        card = (
            None
            if at is None or not (self.enabled and self._player.frame)
            else self._slide.card_at(at)
        )
        return card if card and card.painted else None

    def _pressed(self, event: QMouseEvent, at: QPointF) -> None:
        self._view.setFocus()
        self._held = card = self._card_at(at)
        if not (card and card.painted):
            return
        if at.y() < card.area.top() + TITLE_HEIGHT:
            self._held = None
            if event.type() == QEvent.Type.MouseButtonDblClick:
                self._slide.toggle(self._slide.cards.index(card))
                self._view.refresh()
            return
        shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        self._press = Pointer(at, at, shifted or event.button() == Qt.MouseButton.RightButton)
        plot, self._dragged = card.plots.at(at), False
        self._ground = (plot, self._zoom_of(plot)) if plot else None
        controlled = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        self._pans = controlled or event.button() == Qt.MouseButton.MiddleButton
        if not self._pans:
            self._respond(card.view.press(self._press, card.painted), "press")
            self._touch(card)

    def _drag(self, card: Card, at: QPointF) -> None:
        start = self._press.at
        self._dragged |= (at - start).manhattanLength() > CLICK_SLOP
        self._point_at(at, card)
        if not (self._dragged and card.painted):
            return
        pointer = Pointer(at, start, self._press.alternate)
        response = None if self._pans else card.view.drag(pointer, card.painted)
        if response is None and self._ground and self._ground[1][2] > 1:
            plot, zoom = self._ground
            self._show(plot, self._lens.panned(zoom, plot, at - start))
        if response is not None:
            self._moved_at = self._moved_at or time.perf_counter()
        self._respond(response, "drag")

    def _released(self) -> None:
        card, self._held, self._moved_at = self._held, None, None
        self._slide.catch_up()
        self._view.refresh()
        if card and card.painted and not (self._dragged or self._pans):
            self._respond(card.view.click(self._press, card.painted), "click")
            self._touch(card)

    def _hover(self, at: QPointF | None) -> None:
        card, left = self._card_at(at), self.under
        if left and left is not card and left.painted:
            self._respond(left.view.hover(None, left.painted), "leave")
        self._point_at(at, card)
        grabs = False
        if at is not None and card and card.painted:
            self._respond(card.view.hover(at, card.painted), "hover")
            grabs = card.view.grabs(at, card.painted)
        shapes = Qt.CursorShape
        self._view.setCursor(shapes.PointingHandCursor if grabs else shapes.ArrowCursor)

    def _point_at(self, at: QPointF | None, card: Card | None) -> None:
        for each in filter(None, (self.under, card)):
            each.view.hovered = at if each is card else None
            each.touch()
        self.pointer, self.under = at, card
        if not self._held:  # a drag is shown when the engine answers it
            self._view.refresh()

    def _touch(self, card: Card) -> None:
        card.touch()
        self._view.refresh()

    def _zoom(self, position: QPointF, times: float) -> None:
        at = position / self._view.scale
        if (card := self._card_at(at)) and (plot := card.plots.at(at)):
            self._show(plot, self._lens.scaled(self._zoom_of(plot), times, plot, at))

    def _framed(self) -> None:
        if self._moved_at:
            self._player.time_frame(time.perf_counter() - self._moved_at)
            self._moved_at = None
        if self._player.engine.worker.idle or self._player.playing:
            self._zooms.clear()

    def _zoom_of(self, plot: Plot) -> Zoom:
        frame = self._player.frame
        assert frame
        return self._zooms.get(plot.name) or frame.live.settings.zoom_of(plot.name)

    def _show(self, plot: Plot, zoom: Zoom) -> None:
        self._zooms[plot.name] = zoom
        self._player.look(lambda settings: settings.zooming(plot.name, zoom), ("zoom", plot.name))

    def _tip(self, event: QHelpEvent) -> None:
        """Show a card's hint, but only over its title, so that no tip covers the picture."""
        at = QPointF(event.pos()) / self._view.scale
        card = self._card_at(at)
        if card and card.painted and at.y() < card.area.top() + TITLE_HEIGHT:
            tip = f"{card.painted.panel.hint} Double-click the title to enlarge this panel."
            QToolTip.showText(event.globalPos(), tip.strip(), self._view)

    def _respond(self, response: Response, cause: str) -> None:
        player = self._player
        if isinstance(response, Dial):
            at = self._press.at * self._view.scale
            self.prompt.ask(response, at.toPoint(), player.apply)
        elif response is not None:
            every_one_counts = isinstance(response, Edit) and response.adds
            merges = cause in ("drag", "hover", "leave") and not every_one_counts
            player.apply(response, self._press, cause if merges else None)
