"""What floats over the foot of the slide: a message, and the progress of long work."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from lectern.gui.widgets.basics import Button, described, label, stack

NEWS_MS = 4000


class Banner(QFrame):
    """An error stays until it is dismissed or the user moves on. Good news leaves by itself."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("floating")
        self.words = label(wrap=True)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        close = described(Button("×", "", self.hide, "small"), "Dismiss", "Dismiss (Esc)")
        row = stack(self.words, close, across=True, gap=12)
        row.setStretch(0, 1)
        self.setLayout(row)
        self._timer = QTimer(self, singleShot=True, interval=NEWS_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def complain(self, message: str) -> None:
        self._show(message, error=True)
        self._timer.stop()

    def tell(self, message: str) -> None:
        self._show(message, error=False)
        self._timer.start()

    def drop_error(self) -> None:
        if self.property("error"):
            self.hide()

    def _show(self, message: str, error: bool) -> None:
        self.words.setText(message)
        self.setProperty("error", error)
        self.style().polish(self)
        self.show()


class Progress(QFrame):
    def __init__(self, cancel: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("floating")
        self.cancel = Button("Cancel", "Stop this and keep what was there", cancel)
        self._doing = label()
        self._bar = QProgressBar(maximum=1000, textVisible=False)
        self._bar.setAccessibleName("Progress")
        self.setLayout(stack(self._doing, self._bar, self.cancel, across=True, gap=14))
        self.hide()

    def follow(self, progress: tuple[str, float] | None) -> None:
        self.setVisible(progress is not None)
        if progress:
            self._doing.setText(progress[0])
            self._bar.setValue(round(1000 * progress[1]))


def float_over(view: QWidget, *widgets: QWidget) -> None:
    column = stack(None, *widgets)
    row = stack(None, column, None, across=True)
    row.setStretch(1, 5)
    row.setContentsMargins(0, 0, 0, 6)
    view.setLayout(row)
