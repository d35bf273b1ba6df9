"""The lesson and its settings, built from their declarations."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QShowEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy

from lectern.engine.core.frame import Frame
from lectern.engine.core.lesson import AnyLesson
from lectern.engine.core.settings import Settings
from lectern.engine.core.tab import OpenLesson
from lectern.engine.files.tables.table import Table
from lectern.engine.own.loading import OwnLab
from lectern.gui.player import Player
from lectern.gui.widgets.basics import Button, Combo, described, label, order_tabs, stack
from lectern.gui.widgets.controls import Control, SliderControl, control_for

WIDTH = 330


class Sidebar(QScrollArea):
    file_wanted = Signal()
    columns_wanted = Signal()
    output_wanted = Signal(object)

    def __init__(self, player: Player) -> None:
        super().__init__(widgetResizable=True)
        self.setObjectName("side")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.controls: dict[str, Control] = {}
        self._player = player
        self._frame: Frame | None = None
        self._lesson: type[AnyLesson] | None = None
        self._settings: Settings | None = None
        self.lessons = described(Combo(), "Lesson", "Each lesson makes one point.")
        self.lessons.activated.connect(lambda: player.apply(OpenLesson(self.lessons.currentData())))
        self._point = label(role="aside", wrap=True)
        self.notices = label(role="aside", wrap=True)
        self._private = True
        self._hints = label(role="aside", wrap=True)
        self.file = Button("Your file", "Open a file, or choose its columns.", self._file_clicked)
        self.file.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.close_file = Button("×", "", lambda: player.apply({"source": None}), "small")
        described(self.close_file, "Close file", "Go back to the built-in data.")
        self.code = Button("Show its file", "", self._show_code)
        self.more = Button("More settings", "Show or hide the rest.", self._unfold, "fold")
        self.more.setCheckable(True)
        self._shown, self._folded = stack(), stack()
        file_row = stack(self.file, self.close_file, across=True, grows=self.file)
        heading = stack(label("Lesson", "name"), self.lessons, self._point, gap=3)
        self._form = form = QFrame()
        form.setObjectName("form")
        form.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        controls = self._shown, self.more, self._folded
        self._column = stack(
            heading, file_row, self.notices, *controls, None, self.code, self._hints
        )
        form.setLayout(self._column)
        self.setWidget(form)
        player.framed.connect(self._follow)
        player.lecture.changed.connect(lambda: form.setVisible(not player.lecture.status.still))

    def fit(self, scale: float, share: float) -> None:
        """`share` is how far it has slid in. Small screens get tighter gaps, to save scrolling."""
        self.setFixedWidth(round(WIDTH * scale * share))
        self._form.setMinimumWidth(round((WIDTH - 12) * scale))
        for layout in (self._column, self._shown, self._folded):
            layout.setSpacing(max(round(20 * scale - 6), 4))

    def set_private(self, private: bool) -> None:
        """Whether only the lecturer sees it. Notices that quote a file are for nobody else."""
        self._private = private
        self.notices.setVisible(private and bool(self.notices.text()))
        lab = self._frame.stage.lab if self._frame else None
        self.code.setVisible(private and isinstance(lab, OwnLab))
        if isinstance(lab, OwnLab):
            tip = f"Edit {lab.file.path} in any editor. Each save shows here."
            described(self.code, self.code.text(), tip)

    def showEvent(self, event: QShowEvent) -> None:
        if self._player.frame:
            self._follow(self._player.frame)

    def _follow(self, frame: Frame) -> None:
        if not self.isVisible():
            return
        settings, repeated, self._frame = frame.live.settings, frame is self._frame, frame
        if frame.stage.lesson is not self._lesson:
            self._rebuild(frame)
        elif settings is self._settings and not repeated:  # a refusal repeats the frame
            return
        self._settings = settings
        self.lessons.select(frame.stage.lesson.name)
        source = frame.stage.file.get("source")
        self.file.setText(source.name if source else "Use your own file…")
        self.close_file.setVisible(source is not None)
        self.notices.setText(" ".join(frame.file_notices))
        self.set_private(self._private)
        self._display(settings)

    def _display(self, settings: Settings) -> None:
        assert self._lesson and self._frame
        for key, control in self.controls.items():
            if key in self._frame.least and isinstance(control, SliderControl):
                control.begin_at(self._frame.least[key])
            control.display(getattr(settings, key))
            unfolded = key in self._lesson.shown or self.more.isChecked()
            control.setVisible(unfolded and control.declaration.when(settings))

    def _rebuild(self, frame: Frame) -> None:
        reloaded = self._lesson is not None and self._lesson.name == frame.stage.lesson.name
        unfolded = reloaded and frame.stage.lab.is_own and self.more.isChecked()
        self._lesson = lesson = frame.stage.lesson
        self.controls = {}
        for layout in (self._shown, self._folded):
            while item := layout.takeAt(0):
                if widget := item.widget():
                    widget.blockSignals(True)  # a half-typed value is not for the new lesson
                    widget.hide()
                    widget.deleteLater()
        self.lessons.offer({each.name: each.title for each in frame.stage.lab.lessons})
        self._point.setText(lesson.point)
        hints = (panel.hint for panel in frame.live.panels)
        self._hints.setText(next(filter(None, hints), ""))
        self.file.setVisible(lesson.takes_file)
        for key in lesson.shown:
            self._shown.addWidget(self._control(key))
        for words, edit in lesson.buttons.items():
            self._shown.addWidget(Button(words, words, partial(self._player.apply, edit)))
        for output in lesson.outputs[:1]:
            tip = "The File menu has all of this lesson's files."
            save = partial(self.output_wanted.emit, output)
            self._shown.addWidget(Button(f"{output.label}…", tip, save))
        self.more.setVisible(bool(_folded_keys(lesson)))
        self.more.setChecked(unfolded)
        self._settings = frame.live.settings
        self._unfold()

    def _unfold(self) -> None:
        assert self._lesson and self._settings
        self.more.setText("−  Fewer settings" if self.more.isChecked() else "+  More settings")
        for key in _folded_keys(self._lesson) if self.more.isChecked() else ():
            if key not in self.controls:
                self._folded.addWidget(self._control(key))
        order_tabs(self.window())
        self._display(self._settings)

    def _control(self, key: str) -> Control:
        assert self._lesson
        self.controls[key] = control_for(self._lesson.declaration(key))
        self.controls[key].edited.connect(partial(self._edited, key))
        return self.controls[key]

    def _edited(self, key: str, value: Any, gesture: object) -> None:
        self._player.apply({key: value}, gesture, key=("setting", key))

    def _show_code(self) -> None:
        """Open its folder, since on some systems opening a .py file runs it."""
        if self._frame and isinstance(lab := self._frame.stage.lab, OwnLab):
            QDesktopServices.openUrl(QUrl.fromLocalFile(lab.file.path.parent))

    def _file_clicked(self) -> None:
        has_table = self._frame and isinstance(self._frame.stage.file.get("source"), Table)
        has_columns = has_table and self._lesson and not self._lesson.whole_table
        (self.columns_wanted if has_columns else self.file_wanted).emit()


def _folded_keys(lesson: type[AnyLesson]) -> tuple[str, ...]:
    return lesson.offered()[len(lesson.shown) :]
