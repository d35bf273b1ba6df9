"""A small field at the pointer, for typing one number."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QFrame, QWidget

from lectern.engine.core.tab import Intent
from lectern.engine.plots.controls import Dial
from lectern.gui.widgets.basics import Field, described, label, stack
from lectern.gui.widgets.controls import typed_number


class Prompt(QFrame):
    refused = Signal(str)

    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self.setObjectName("floating")
        self.field = described(Field(), "Value", "Type a number and press Enter.")
        self._name = label()
        self._send: Callable[[float], object] = lambda value: None
        self._view = view
        self.setLayout(stack(self._name, self.field, across=True))
        self.field.returnPressed.connect(self._entered)
        self.field.left.connect(self.hide)
        self.hide()

    def ask(self, dial: Dial, at: QPoint, send: Callable[[Intent], object]) -> None:
        self._send = lambda value: send(dial.edit.with_values(value))
        self._name.setText(dial.label)
        self.field.setText(f"{dial.value:.6g}")
        self.adjustSize()
        room = self._view.size() - self.size()
        self.move(min(at.x(), room.width()), min(at.y(), room.height()))
        self.show()
        self.field.setFocus()
        self.field.selectAll()

    def _entered(self) -> None:
        value = typed_number(self.field.text())
        if isinstance(value, float) and math.isfinite(value):
            self._send(value)
        else:
            self.refused.emit(f"{self._name.text()} must be a number, not {self.field.text()!r}.")
