"""What floats over the foot of the slide: a message, an offer, and the progress of long work."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QProgressBar, QWidget

from lectern.gui.widgets.basics import Button, delay, described, label, stack

NEWS_MS = 4000


class Offer(QFrame):
    """A question that interrupts nothing. It stays until answered, out of the class's sight."""

    answered = Signal()  # either way

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("floating")
        self.words = label(wrap=True)
        self.accept = Button("Accept", "", self._accept, "primary")
        close = described(Button("×", "", self._dismiss, "small"), "Not now", "Not now")
        self.setLayout(stack(self.words, self.accept, close, across=True, gap=12, grows=self.words))
        self._action: Callable[[], object] | None = None
        self._public = False
        self.hide()

    def make(self, words: str, answer: str, action: Callable[[], object]) -> None:
        self.words.setText(words)
        self.accept.setText(answer)
        self.accept.setAccessibleName(answer)
        self._action = action
        self.setVisible(not self._public)

    def withdraw(self) -> None:
        self._action = None
        self.hide()

    def set_public(self, public: bool) -> None:
        self._public = public
        self.setVisible(bool(self._action) and not public)

    def _accept(self) -> None:
        action = self._action
        self._dismiss()
        if action:
            action()

    def _dismiss(self) -> None:
        self.withdraw()
        self.answered.emit()


class Banner(QFrame):
    """An error stays until it is dismissed or the user moves on. Good news leaves by itself.

    On a screen that the class sees, messages wait, and only the `alert` tells of an error.
    """

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("floating")
        self.words = label(wrap=True)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        close = described(Button("×", "", self.hide, "small"), "Dismiss", "Dismiss (Esc)")
        self.setLayout(stack(self.words, close, across=True, gap=12, grows=self.words))
        self.alert = Button("!", "", self.toggle_waiting, "alert")
        described(self.alert, "Show messages", "Something went wrong. Click, or press M, to read.")
        self.alert.hide()
        self.offer = Offer()
        self.public = False
        self.waiting: dict[str, bool] = {}  # each message, and whether it is an error
        self._shown: dict[str, bool] = {}
        self._timer = delay(self, NEWS_MS, self.hide)
        self.hide()

    def complain(self, message: str) -> None:
        self._post(message, error=True)

    def tell(self, message: str) -> None:
        self._post(message, error=False)

    def drop_error(self) -> None:
        if self.property("error"):
            self.hide()

    def retract(self, message: str) -> None:
        self.waiting.pop(message, None)
        self.alert.setVisible(any(self.waiting.values()))
        if self._shown.pop(message, None) is not None and not self.isHidden():
            self._show(self._shown)

    def set_public(self, public: bool) -> None:
        was_public, self.public = self.public, public
        self.offer.set_public(public)
        if public and not was_public:
            for message, error in self._shown.items():
                if error and self.isVisible():
                    self.complain(message)
            self.hide()
        elif self.waiting and not public:
            self.toggle_waiting()

    def toggle_waiting(self) -> None:
        waiting, self.waiting = self.waiting, {}
        self.alert.hide()
        self._show(waiting)

    def _post(self, message: str, error: bool) -> None:
        if self.public:
            self.waiting.pop(message, None)  # so that the latest comes last
            self.waiting[message] = error
            self.alert.setVisible(any(self.waiting.values()))
        else:
            self._show({message: error})

    def _show(self, messages: dict[str, bool]) -> None:
        self._shown, error = messages, any(messages.values())
        self.words.setText("\n".join(messages))
        self.setProperty("error", error)
        for part in (self, self.words):
            self.style().polish(part)
        self.setVisible(bool(messages))
        (self._timer.stop if error else self._timer.start)()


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


def float_over(view: QWidget, banner: Banner, progress: Progress) -> None:
    row = stack(None, stack(None, banner.offer, banner, progress), None, across=True)
    row.setStretch(1, 5)
    layers = QGridLayout(view)
    layers.setContentsMargins(6, 6, 6, 6)
    layers.addLayout(row, 0, 0)
    layers.addWidget(banner.alert, 0, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
