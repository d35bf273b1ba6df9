"""What only the lecturer sees: the coming press, the notes, the time and the scenes."""

import time
from functools import partial

from PySide6.QtCore import Qt, QTime, QTimer
from PySide6.QtWidgets import QFrame

from lectern.engine.lecture.pages import Page
from lectern.engine.lecture.slide import TextSlide
from lectern.engine.lecture.status import Screen, Status
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.ground import draw_ground
from lectern.gui.drawing.marks import Parts
from lectern.gui.export.page import inked_size, with_ink
from lectern.gui.lecture.clicker import Clicker
from lectern.gui.lecture.pen import Pen
from lectern.gui.preferences import Preferences
from lectern.gui.presenter.class_screen import ClassScreen
from lectern.gui.presenter.notes import Notes
from lectern.gui.presenter.scene_list import SceneList
from lectern.gui.slide.layout import Slide
from lectern.gui.slide.letterbox import Letterbox
from lectern.gui.slide.surface import Surface
from lectern.gui.slide.view import SlideView
from lectern.gui.widgets.basics import Button, delay, described, label, stack

TOOLS = {"pen": ("Pen", "P"), "highlighter": ("Marker", "H"), "eraser": ("Eraser", "E")}


class Preview(Surface):
    def __init__(self) -> None:
        super().__init__()
        self.coming: Page | None = None
        self._slide = Slide(handout=True)

    def compose(self) -> Parts:
        if self.coming:
            return with_ink(self._slide, self.theme, self.page, self.coming)
        draw_ground(canvas := Canvas(self.theme), self.page, self.theme.back)
        if not self.fixed_page.isEmpty():  # which it is until the first answer
            middle = self.page.center()
            canvas.text(middle.x(), middle.y(), "The end", self.theme.muted, 110, "centre")
        return [canvas.marks]


class Podium(QFrame):
    """A column beside the slide. Its `notes` go under the slide."""

    def __init__(
        self,
        view: SlideView,
        clicker: Clicker,
        pen: Pen,
        class_screen: ClassScreen,
        preferences: Preferences,
    ) -> None:
        super().__init__()
        self.setObjectName("scenes")
        self._view, self._clicker, self._pen, self._class_screen = view, clicker, pen, class_screen
        self._player, self._began = view.player, 0.0
        self.preview, self.coming = Preview(), label(role="heading")
        self.clock, self.warning = label(role="clock"), label(role="warning", wrap=True)
        self.timer = Button("0:00", "Start the timer again (T)", self.restart_timer, "clock")
        self.notes = Notes(preferences)
        tip = "Or type its number, then Enter."
        self.list = described(SceneList(clicker), "Go to a scene", tip)
        self._tools = {
            tool: Button(words, f"{words} ({key})", partial(pen.toggle, tool))
            for tool, (words, key) in TOOLS.items()
        }
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for button in self._tools.values():
            button.setCheckable(True)
        box, times = Letterbox(self.preview), stack(self.clock, None, self.timer, across=True)
        smaller = Button("A−", "Smaller notes (Shift+A)", lambda: self.notes.magnify(-1))
        larger = Button("A+", "Larger notes (A)", lambda: self.notes.magnify(1))
        tools = stack(*self._tools.values(), smaller, larger, across=True)
        column = stack(times, self.warning, self.coming, box, self.list, tools, gap=10)
        column.setStretchFactor(box, 4)
        column.setStretchFactor(self.list, 5)
        self.setLayout(column)
        self._second = QTimer(self, interval=500)
        self._second.timeout.connect(self._tick)
        self._pause = delay(self, 25, self._look_ahead)  # no pause comes while a run plays
        for source in (clicker, class_screen, pen):
            source.changed.connect(self._follow)
        self._player.playing_changed.connect(self._follow)
        self._player.framed.connect(self._framed)
        view.reshaped.connect(self._follow)
        view.stale.connect(self._follow_theme)
        self.set_open(False)

    def set_open(self, opened: bool) -> None:
        self.setVisible(opened)
        self.notes.setVisible(opened)
        (self._second.start if opened else self._second.stop)()
        self._tick()
        self._follow()

    def restart_timer(self) -> None:
        self._began = time.monotonic()
        self._tick()

    def _tick(self) -> None:
        minutes, seconds = divmod(int(time.monotonic() - self._began), 60)
        self.timer.setText(f"{minutes}:{seconds:02}")
        self.clock.setText(QTime.currentTime().toString("HH:mm"))

    def _framed(self) -> None:
        if not self._player.playing:
            self._follow()

    def _follow_theme(self) -> None:
        if self.notes.theme is not self._view.theme:
            self._follow()

    def _follow(self) -> None:
        if self.isHidden():
            return
        status, mirror = self._player.lecture.status, self._class_screen.mirror
        notes = status.scene.all_notes if status.scene else ""
        self.notes.display(notes, _macros_for(status), self._view.theme)
        self.list.display(status.scenes, status.index)
        warnings = {
            "The class sees black (B).": mirror.blank,
            "The class's screen is frozen (F).": mirror.frozen,
            "R returns to the prepared scene.": status.scene and not status.screen.is_scene,
        }
        self.warning.setText(" ".join(words for words, holds in warnings.items() if holds))
        self.warning.setVisible(bool(self.warning.text()))
        words = "back to the slide" if self._pen.board else self._clicker.coming()
        self.coming.setText(f"Next: {words}"[:40] if words else "Finished")
        for tool, button in self._tools.items():
            button.setChecked(tool == self._pen.tool)
        self._pause.start()

    def _look_ahead(self) -> None:
        player, asks_first = self._player, self._player.asks_first
        if self._pen.board:
            status, frame = player.lecture.status, player.frame
            scene = None if status.screen is Screen.ELSEWHERE else status.scene
            demo = frame and Page(scene, frame, None, frame.cursor, 0, status.revealed)
            self._show(demo or status.still)
        elif not player.playing:
            coming = player.lecture.bound(lambda model: model.coming(asks_first))
            player.engine.when_idle(coming, self._show)

    def _show(self, page: Page | None) -> None:
        self.preview.coming, self.preview.theme = page, self._view.theme
        size = inked_size(page) if page and page.ink else self._class_screen.natural_page
        self.preview.fix_page(size)
        self.preview.refresh()


def _macros_for(status: Status) -> str:
    """The lecture's TeX macros. Only slides with formulas have them, so the nearest one's serve."""
    scenes = *reversed(status.scenes[: status.index + 1]), *status.scenes[status.index + 1 :]
    slides = (scene.still for scene in scenes if isinstance(scene.still, TextSlide))
    return next((slide.macros for slide in slides if slide.macros), "")
