"""Qt's controls, taught to live with a clicker, and never without a name and a tooltip."""

import html
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QLabel,
    QLayout,
    QLineEdit,
    QListView,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSlider,
    QSplitter,
    QWidget,
)

W = TypeVar("W", bound=QWidget)
Part = QWidget | QLayout | None
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
CLICKER = (Qt.Key.Key_PageDown, Qt.Key.Key_PageUp, Qt.Key.Key_B, Qt.Key.Key_Period, Qt.Key.Key_F5)


def described(widget: W, name: str, tip: str) -> W:
    widget.setAccessibleName(name)
    widget.setToolTip(f"<qt>{html.escape(tip)}</qt>")  # rich, so that it wraps; escaped, so safe
    return widget


def label(words: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Plain text, whatever it looks like. `role` picks its look in the style sheet."""
    made = QLabel(words, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setObjectName(role)
    return made


def stack(
    *parts: Part, across: bool = False, gap: int = 6, margin: int = 0, grows: Part = None
) -> QBoxLayout:
    """A column or a row. None is a spring, and the part that `grows` takes the spare room."""
    directions = QBoxLayout.Direction
    layout = QBoxLayout(directions.LeftToRight if across else directions.TopToBottom)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grows))
        else:
            layout.addWidget(part, int(part is grows))
    return layout


def delay(parent: QObject, milliseconds: int, then: Callable[[], object]) -> QTimer:
    """A timer that calls `then` once, so long after its latest `start`."""
    timer = QTimer(parent, interval=milliseconds, singleShot=True)
    timer.timeout.connect(then)
    return timer


def commit_typing() -> None:
    """End any editing of a field, so that a command sees what was typed in it."""
    if isinstance(field := QApplication.focusWidget(), QLineEdit | QPlainTextEdit):
        field.window().setFocus()


def order_tabs(window: QWidget) -> None:
    """Tab follows the layout, and not the order in which the controls happened to be made."""
    controls = [each for each in _laid_out(window) if each.focusPolicy() and not each.focusProxy()]
    for first, second in pairwise(controls):
        QWidget.setTabOrder(first, second)


def _laid_out(part: Part) -> Iterator[QWidget]:
    if isinstance(part, QSplitter):
        for index in range(part.count()):
            yield from _laid_out(part.widget(index))
    elif isinstance(part, QWidget):
        yield part
        yield from _laid_out(part.widget() if isinstance(part, QScrollArea) else part.layout())
    elif part is not None:
        for item in filter(None, map(part.itemAt, range(part.count()))):
            yield from _laid_out(item.widget() or item.layout())


class Button(QPushButton):
    """A button that Enter presses, since Space is for playing."""

    def __init__(self, words: str, tip: str, action: Callable[[], object], role: str = "") -> None:
        super().__init__()
        self.setText(words)
        described(self, words.strip("‹›▶▼ "), tip).setObjectName(role)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(commit_typing)
        self.clicked.connect(lambda: action())

    def setText(self, words: str) -> None:
        super().setText(words.replace("&", "&&"))  # or it would mark a shortcut

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)


class Check(QCheckBox):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)


class Field(QLineEdit):
    """A line of text. Enter hands the keyboard back, so that arrows and Space work again."""

    left = Signal()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in ENTER:
            self.window().setFocus()


class TextBox(QPlainTextEdit):
    """Several lines of text, with the part of `Field`'s interface that a form needs."""

    editingFinished = Signal()

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self._pause = delay(self, 1500, self.editingFinished.emit)  # so that a crash loses little
        self.textChanged.connect(self._pause.start)

    def event(self, event: QEvent) -> bool:
        """Esc hands the keyboard back, as Enter does in a field."""
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()
            self.window().setFocus()
            return True
        return super().event(event)

    def text(self) -> str:
        """Unlike `toPlainText`, this keeps no-break spaces."""
        return re.sub("[\u2028\u2029]", "\n", self.document().toRawText())

    def setText(self, text: str) -> None:
        self.setPlainText(text)

    def isModified(self) -> bool:
        return self.document().isModified()

    def setModified(self, modified: bool) -> None:
        self.document().setModified(modified)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.editingFinished.emit()


class Slider(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Any click jumps to its place, which Qt keeps for the middle button."""
        middle = Qt.MouseButton.MiddleButton
        places = event.position(), event.globalPosition()
        press = QMouseEvent(event.type(), *places, middle, middle, event.modifiers())
        super().mousePressEvent(press)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the form, and must not change what it passes over


class Combo(QComboBox):
    def __init__(self) -> None:
        super().__init__(maxVisibleItems=20, minimumContentsLength=3)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setView(QListView())
        self.view().installEventFilter(self)

    def offer(self, options: Mapping[str, str]) -> None:
        """List these values, each shown by its words."""
        if list(options) != [self.itemData(i) for i in range(self.count())]:
            self.clear()
            for value, words in options.items():
                self.addItem(words, value)

    def select(self, value: str) -> None:
        self.setCurrentIndex(self.findData(value))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """An open list would swallow the clicker, so it closes and passes the press on."""
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() in CLICKER:
            self.hidePopup()
            QApplication.sendEvent(self.window(), event)
            return True
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        size = self.height() / 9
        middle = QPointF(self.width() - 4 * size, self.height() / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self.palette().placeholderText(), size / 2.4))
            corners = ((-size, -size / 2), (0, size / 2), (size, -size / 2))
            painter.drawPolyline([middle + QPointF(*corner) for corner in corners])
