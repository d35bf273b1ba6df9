"""Turns the pointer's events on the slide into what its panels make of them."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QToolTip, QWidget

from lectern.engine.core.demo import Edit
from lectern.engine.plots.extent import panned, zoomed_at
from lectern.gui.player import Player
from lectern.gui.slide.card import Card
from lectern.gui.slide.layout import Slide
from lectern.gui.slide.panel import Ask, Pointer, Response
from lectern.gui.slide.prompt import Prompt

CLICK_SLOP = 4
TITLE_HEIGHT = 50


class Gestures(QObject):
    touched = Signal(QRectF)  # a part of the slide needs painting
    moved = Signal()

    def __init__(self, view: QWidget, slide: Slide, player: Player) -> None:
        super().__init__(view)
        self.scale = 1.0
        self.pointer: QPointF | None = None
        self.under: Card | None = None
        self.prompt = Prompt(view)
        self.prompt.refused.connect(player.engine.report)
        self._view, self._slide, self._player = view, slide, player
        self._held: Card | None = None
        self._press = Pointer(QPointF(), QPointF())  # also stands for its gesture, in undo
        self._zoom_at_press: tuple[float, ...] = ()
        self._dragged = False
        view.setMouseTracking(True)
        view.installEventFilter(self)

    def let_go(self) -> None:
        self._held = self.under = None
        self.prompt.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            at = event.position() / self.scale
            if kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
                self._pressed(event, at)
            elif kind == QEvent.Type.MouseButtonRelease:
                self._released()
            elif self._held and event.buttons():
                self._drag(self._held, at)
            else:
                self._hover(at)
        elif isinstance(event, QWheelEvent):
            self._wheel(event.position() / self.scale, event.angleDelta().y() / 120)
        elif isinstance(event, QHelpEvent):
            self._tip(event)
            return True
        elif kind == QEvent.Type.Leave:
            self._hover(None)
        return False

    def _card_at(self, at: QPointF | None) -> Card | None:
        card = None if at is None or not self._player.frame else self._slide.card_at(at)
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
                self._view.update()
            return
        shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        self._press = Pointer(at, at, shifted or event.button() == Qt.MouseButton.RightButton)
        self._zoom_at_press, self._dragged = card.painted.settings.zoom, False
        self._respond(card.panel.press(self._press, card.painted), "press")

    def _drag(self, card: Card, at: QPointF) -> None:
        start = self._press.at
        self._dragged |= (at - start).manhattanLength() > CLICK_SLOP
        self._point_at(at, card)
        if not (self._dragged and card.painted):
            return
        response = card.panel.drag(Pointer(at, start, self._press.alternate), card.painted)
        if response is None and (area := card.panel.zoom_area(start)):
            moved = (at.x() - start.x()) / area.width(), (start.y() - at.y()) / area.height()
            response = {"zoom": panned(self._zoom_at_press, moved)}
        self._respond(response, "drag")

    def _released(self) -> None:
        card, self._held = self._held, None
        if card and card.painted and not self._dragged:
            self._respond(card.panel.click(self._press, card.painted), "click")

    def _hover(self, at: QPointF | None) -> None:
        card, left = self._card_at(at), self.under
        if left and left is not card and left.painted:
            self._respond(left.panel.hover(None, left.painted), "leave")
        self._point_at(at, card)
        grabs = False
        if at is not None and card and card.painted:
            self._respond(card.panel.hover(at, card.painted), "hover")
            grabs = card.panel.grabs(at, card.painted)
        shapes = Qt.CursorShape
        self._view.setCursor(shapes.PointingHandCursor if grabs else shapes.ArrowCursor)

    def _point_at(self, at: QPointF | None, card: Card | None) -> None:
        for each in filter(None, (self.under, card)):
            each.panel.hovered = at if each is card else None
            if not self._held:  # a drag is repainted when the engine answers it
                self.touched.emit(each.area)
        self.pointer, self.under = at, card
        self.moved.emit()

    def _wheel(self, at: QPointF, notches: float) -> None:
        card = self._card_at(at)
        if card and card.painted and (area := card.panel.zoom_area(at)):
            x, y = (at.x() - area.left()) / area.width(), (area.bottom() - at.y()) / area.height()
            # From the engine's own zoom, so that quick notches all count.
            self._player.send(
                lambda tab: tab.apply({"zoom": zoomed_at(tab.stage.view["zoom"], x, y, notches)})
            )

    def _tip(self, event: QHelpEvent) -> None:
        """Only over a title, so that no tip covers the picture during a lecture."""
        at = QPointF(event.pos()) / self.scale
        card = self._card_at(at)
        if card and at.y() < card.area.top() + TITLE_HEIGHT:
            tip = f"{card.panel.hint} Double-click the title to enlarge this panel."
            QToolTip.showText(event.globalPos(), tip.strip(), self._view)

    def _respond(self, response: Response, cause: str) -> None:
        player = self._player
        if isinstance(response, Ask):
            at = self._press.at * self.scale
            self.prompt.ask(response, at.toPoint(), player.apply)
        elif response is not None:
            every_one_counts = isinstance(response, Edit) and response.adds
            merges = cause in ("drag", "hover", "leave") and not every_one_counts
            player.apply(response, self._press, cause if merges else None)
