"""The widget that shows the slide, and moves it between steps."""

import time

from PySide6.QtCore import QSizeF, Qt, QTimer

from lectern.engine.core.frame import Frame
from lectern.engine.errors import explain
from lectern.engine.lecture.ink import Ink, Stroke
from lectern.engine.lecture.pages import Page
from lectern.gui.drawing import strokes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.ground import draw_ground
from lectern.gui.drawing.heading import draw_number
from lectern.gui.drawing.marks import Parts, bounds_of
from lectern.gui.player import REFRESH_MS, Player
from lectern.gui.slide.card import Card
from lectern.gui.slide.gestures import Gestures
from lectern.gui.slide.layout import Beside, Slide
from lectern.gui.slide.surface import Surface
from lectern.gui.widgets.basics import delay

SPOTLIGHT_RADIUS = 130
REST_MS = 100  # without a frame, after which parts that take turns catch up


class SlideView(Surface):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self.player = player
        self.slide = Slide()
        self.frame: Frame | None = None
        self.spotlight = False
        self.still: Page | None = None  # shown in place of the frame
        self.ink: Ink = ()
        self.number = 0  # the scene's, if one is on screen
        self.numbered = False  # that number is shown
        self._inked_page = QSizeF()
        self._leader = QSizeF()
        self.gestures = Gestures(self, self.slide, player)
        self._glide = QTimer(self, interval=REFRESH_MS, timerType=Qt.TimerType.PreciseTimer)
        self._glide.timeout.connect(self._move)
        self._glide_began = self._glide_seconds = 0.0
        self._rest = delay(self, REST_MS, self.catch_up)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Slide")
        player.framed.connect(self.show_frame)
        player.waiting_changed.connect(self.refresh)
        player.playing_changed.connect(self.catch_up)

    @property
    def moving(self) -> bool:
        return self._glide.isActive()

    @property
    def prompting(self) -> bool:
        return self.gestures.prompt.isVisible()

    @property
    def pointed_card(self) -> Card | None:
        """The one under the pointer, or else the main one."""
        return self.gestures.under or next(iter(self.slide.visible), None)

    def toggle_spotlight(self) -> None:
        self.spotlight ^= True
        self.refresh()

    def toggle_reading(self) -> None:
        self.slide.reading ^= True
        self.refresh()

    def show_frame(self, frame: Frame, glide: float) -> None:
        before, self.frame = self.frame, frame
        renewed = self.slide.adopt(frame)
        if renewed:
            self.gestures.let_go()
        stepped = before is not None and before.cursor != frame.cursor
        dragged = self.gestures.dragged_card
        streaming = dragged or (stepped and self.player.playing and not glide)
        if before and streaming and self.player.dropping_frames and not renewed:
            self.slide.take_turns(before, dragged)
            self._rest.start()
        else:
            self.slide.catch_up()
        if stepped and glide and not renewed:
            self._glide_began, self._glide_seconds = time.perf_counter(), glide
            self.slide.begin_motion()
            self._glide.start()
            self._move()
        elif before is None or stepped or before.stage.runs != frame.stage.runs:
            self._set_progress(1)
        self.setAccessibleDescription(f"{frame.caption.title}. {frame.caption.sentence}")
        self.refresh()

    def catch_up(self) -> None:
        """Bring every part to the same step, as a picture that stays must be."""
        self.slide.catch_up()
        self.refresh()

    def show_with(
        self, heading: tuple[str, str], beside: Beside, still: Page | None, number: int
    ) -> None:
        slide, wanted = self.slide, (heading, beside, still, number)
        if wanted != (slide.heading, slide.beside, self.still, self.number):
            slide.heading, slide.beside, self.still, self.number = wanted
            self.gestures.enabled = still is None
            self.refresh()

    def show_ink(self, ink: Ink, first: Stroke | None) -> None:
        """The slide keeps the size and the layout that the `first` stroke was drawn on."""
        page, compact = (QSizeF(*first.page), first.compact) if first else (QSizeF(), False)
        if (ink, page, compact) != (self.ink, self._inked_page, self.slide.compact):
            self.ink, self._inked_page, self.slide.compact = ink, page, compact
            self.lay_out_for(self._leader)

    def lay_out_for(self, page: QSizeF) -> None:
        """Take the shape of the class's screen, if it has one, unless ink holds another."""
        self._leader = page
        self.fix_page(page if self._inked_page.isEmpty() else self._inked_page)
        self.refresh()

    @property
    def patience(self) -> int:
        """Beside the class's screen it takes every fourth frame, so as not to slow that one."""
        return (
            4 * REFRESH_MS
            if not self._leader.isEmpty() and (self.moving or self.player.playing)
            else 0
        )

    def enlarge(self, index: int | None) -> None:
        self.slide.toggle(index)
        self.refresh()

    def show_enlarged(self, index: int | None) -> None:
        self.slide.enlarge(index)
        self.refresh()

    def compose(self) -> Parts:
        canvas, page, theme = Canvas(self.theme), self.page, self.theme
        if self.player.waiting:
            x, y, plate = page.right() - 42, page.bottom() - 34, theme.highlight
            canvas.text(x, y, "Computing…", theme.accent, 24, "right", bold=True, plate=plate)
        return [*self.public_parts(), canvas.marks]

    def public_parts(self) -> Parts:
        """All that the class may see."""
        canvas, whole = Canvas(self.theme), bounds_of(self.page)
        if self.number and self.numbered:
            draw_number(canvas, self.page, self.number)
        if self.spotlight and (at := self.gestures.pointer) is not None:
            canvas.add(whole, strokes.shade, whole, at.x(), at.y(), SPOTLIGHT_RADIUS)
        parts = self._slide_parts()
        ink = self.slide.ink_marks(self.ink, self.page, on_demo=not self.still)
        return [*parts, ink, canvas.marks]

    def _slide_parts(self) -> Parts:
        try:
            if self.still:
                return self.slide.page_parts(self.theme, self.page, self.still)
            if self.frame:
                return self.slide.parts(self.theme, self.page, self.frame)
        except Exception as error:  # the class is better served by a message than by a crash
            self.player.engine.report(explain(error))
        draw_ground(canvas := Canvas(self.theme), self.page, self.theme.back)
        return [canvas.marks]

    def _move(self) -> None:
        elapsed = time.perf_counter() - self._glide_began + REFRESH_MS / 1000
        self._set_progress(min(elapsed / self._glide_seconds, 1))

    def _set_progress(self, progress: float) -> None:
        self.slide.set_progress(progress)
        if progress >= 1:
            self._glide.stop()
        self.refresh()
