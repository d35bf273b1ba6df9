"""The widget that shows the slide, and moves it between steps."""

import time

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from lectern.engine.core.frame import Frame
from lectern.engine.errors import explain
from lectern.gui.drawing.canvas import Canvas, tint
from lectern.gui.drawing.theme import LIGHT
from lectern.gui.player import REFRESH_MS, Player
from lectern.gui.slide.card import Card
from lectern.gui.slide.gestures import Gestures
from lectern.gui.slide.layout import Slide

SPOTLIGHT_RADIUS = 130


class SlideView(QWidget):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self.player = player
        self.slide = Slide()
        self.frame: Frame | None = None
        self.theme = LIGHT
        self.spotlight = False
        self.problem = ""  # shown in place of the frame
        self.gestures = Gestures(self, self.slide, player)
        self.gestures.touched.connect(self._update_part)
        self.gestures.moved.connect(lambda: self.update() if self.spotlight else None)
        self._glide = QTimer(self, interval=REFRESH_MS, timerType=Qt.TimerType.PreciseTimer)
        self._glide.timeout.connect(self._move)
        self._glide_began = self._glide_seconds = 0.0
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Slide")
        self.setMinimumSize(320, 240)
        player.framed.connect(self.show_frame)

    @property
    def moving(self) -> bool:
        return self._glide.isActive()

    @property
    def scale(self) -> float:
        return self.gestures.scale

    @scale.setter
    def scale(self, scale: float) -> None:
        self.gestures.scale = scale

    @property
    def prompting(self) -> bool:
        return self.gestures.prompt.isVisible()

    @property
    def pointed_card(self) -> Card | None:
        """The one under the pointer, or else the main one."""
        return self.gestures.under or next(iter(self.slide.visible), None)

    def toggle_spotlight(self) -> None:
        self.spotlight ^= True
        self.update()

    def show_frame(self, frame: Frame, glide: float) -> None:
        before, self.frame = self.frame, frame
        renewed = self.slide.adopt(frame)
        if renewed:
            self.gestures.let_go()
        stepped = before is not None and before.cursor != frame.cursor
        if stepped and glide and not renewed:
            self._glide_began, self._glide_seconds = time.perf_counter(), glide
            self.slide.begin_motion()
            self._glide.start()
            self._move()
        elif before is None or stepped or before.stage.runs != frame.stage.runs:
            self._set_progress(1)
        self.setAccessibleDescription(f"{frame.caption.title}. {frame.caption.sentence}")
        self.update()

    def set_words(self, heading: tuple[str, str], problem: str) -> None:
        if (heading, problem) != (self.slide.heading, self.problem):
            self.slide.heading, self.problem = heading, problem
            self.update()

    def enlarge(self, index: int | None) -> None:
        self.slide.toggle(index)
        self.update()

    def show_enlarged(self, index: int | None) -> None:
        self.slide.enlarge(index)
        self.update()

    def to_widget(self, area: QRectF) -> QRectF:
        return QRectF(area.topLeft() * self.scale, area.size() * self.scale)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.scale(self.scale, self.scale)
            whole = QRectF(QPointF(), self.size().toSizeF() / self.scale)
            dirty = painter.transform().inverted()[0].mapRect(QRectF(event.rect()))
            try:
                canvas = Canvas(painter, self.theme)
                if self.problem:
                    self.slide.paint_problem(canvas, whole, self.problem)
                elif self.frame:
                    self.slide.paint(canvas, whole, self.frame, dirty)
                else:
                    painter.fillRect(whole, tint(self.theme.back))
            except Exception as error:
                # The class is better served by a message than by a crash.
                self.player.engine.report(explain(error))
            if self.spotlight and self.gestures.pointer is not None:
                shade = QPainterPath()
                shade.addRect(whole)
                shade.addEllipse(self.gestures.pointer, SPOTLIGHT_RADIUS, SPOTLIGHT_RADIUS)
                painter.fillPath(shade, tint("#000000", 0.55))

    def _update_part(self, area: QRectF) -> None:
        self.update(self.to_widget(area).toAlignedRect())

    def _move(self) -> None:
        elapsed = time.perf_counter() - self._glide_began + REFRESH_MS / 1000
        self._set_progress(min(elapsed / self._glide_seconds, 1))
        for card in self.slide.visible:
            if card.motion.has_shapes:
                self._update_part(card.area)

    def _set_progress(self, progress: float) -> None:
        self.slide.set_progress(progress)
        if progress >= 1:
            self._glide.stop()
