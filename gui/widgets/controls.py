"""One control for each kind of setting."""

import math
import re
from bisect import bisect_left
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from lectern.engine.core.setting_types import (
    AUTO,
    Choice,
    File,
    Flag,
    Integer,
    Layers,
    Number,
    NumberOrAuto,
    Several,
)
from lectern.engine.core.settings import Declaration
from lectern.gui.widgets.basics import Button, Check, Combo, Field, Slider, described, label, stack
from lectern.gui.widgets.dialogs import ask_to_open

SLIDER_STOPS = 200


class Control(QWidget):
    edited = Signal(object, object)  # the value, and the gesture that it belongs to

    def __init__(self, declaration: Declaration) -> None:
        super().__init__()
        self.declaration = declaration
        self.name = label(declaration.label, "name", wrap=True)

    def display(self, value: Any) -> None:
        raise NotImplementedError

    def _describe(self, *widgets: QWidget) -> None:
        for widget in widgets:
            described(widget, self.declaration.label, self.declaration.help)


class TextControl(Control):
    def __init__(self, declaration: Declaration) -> None:
        super().__init__(declaration)
        self.field = Field()
        self.field.editingFinished.connect(self._typed)
        self._describe(self.field)
        self._arrange()

    def display(self, value: Any) -> None:
        if not self.field.isModified():
            items = value if isinstance(value, tuple) else (value,)
            words = (f"{x:g}" if isinstance(x, float) else str(x) for x in items)
            self.field.setText(", ".join(words))
            self.field.setCursorPosition(0)

    def _arrange(self) -> None:
        self.setLayout(stack(self.name, self.field, gap=2))

    def _typed(self) -> None:
        if self.field.isModified():
            self.field.setModified(False)
            words, numeric = self.field.text(), isinstance(self.declaration.kind, Number | Integer)
            self.edited.emit(typed_number(words) if numeric else words, None)


class SpeltOutControl(TextControl):
    """A field with words under it that say what its numbers mean."""

    def display(self, value: Any) -> None:
        super().display(value)
        self.meaning.setText(self.declaration.kind.spelt_out(value))

    def _arrange(self) -> None:
        self.meaning = label(role="aside", wrap=True)
        self.setLayout(stack(self.name, self.field, self.meaning, gap=2))


class CountControl(TextControl):
    """A whole number from a range too long for a slider, such as a seed."""

    def _arrange(self) -> None:
        name = self.declaration.label
        less = Button("−", "One less", lambda: self._add(-1), "small")
        more = Button("+", "One more", lambda: self._add(1), "small")
        less.setAccessibleName(f"Lower {name}")
        more.setAccessibleName(f"Raise {name}")
        self.setLayout(stack(self.name, stack(self.field, less, more, across=True), gap=2))

    def _add(self, step: int) -> None:
        kind, words = self.declaration.kind, self.field.text().strip()
        count = int(words) + step if words.isdecimal() else -1
        if isinstance(kind, Integer) and kind.low <= count <= kind.high:
            self.field.setText(str(count))
            self.edited.emit(count, None)


class SliderControl(TextControl):
    def __init__(self, declaration: Declaration, kind: Number | Integer) -> None:
        self.slider = Slider()
        super().__init__(declaration)
        self._stops = _stops(kind)
        self._gesture = object()
        self.slider.setRange(-1 if isinstance(kind, NumberOrAuto) else 0, len(self._stops) - 1)
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderReleased.connect(lambda: setattr(self, "_gesture", object()))
        self._describe(self.slider)

    def display(self, value: Any) -> None:
        super().display(value)
        if not self.slider.isSliderDown():
            with QSignalBlocker(self.slider):
                self.slider.setValue(-1 if value == AUTO else bisect_left(self._stops, value))

    def begin_at(self, least: int) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setMinimum(bisect_left(self._stops, least))

    def _arrange(self) -> None:
        self.field.setObjectName("value")
        self.field.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.name.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setLayout(stack(stack(self.name, self.field, across=True, gap=0), self.slider, gap=0))

    def _slid(self, index: int) -> None:
        self.edited.emit(AUTO if index < 0 else self._stops[index], self._gesture)


class ChoiceControl(Control):
    def __init__(self, declaration: Declaration, kind: Choice) -> None:
        super().__init__(declaration)
        self.combo = Combo()
        self.combo.offer(kind.options)
        self.combo.activated.connect(lambda: self.edited.emit(self.combo.currentData(), None))
        self._describe(self.combo)
        self.setLayout(stack(self.name, self.combo, gap=2))

    def display(self, value: str) -> None:
        self.combo.select(value)


class FlagControl(Control):
    def __init__(self, declaration: Declaration) -> None:
        super().__init__(declaration)
        self.check = Check()
        self.check.clicked.connect(lambda: self.edited.emit(self.check.isChecked(), None))
        self._describe(self.check)
        # A check box's own text cannot wrap.
        self.name.setObjectName("")
        self.name.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setLayout(stack(self.check, self.name, across=True, gap=0))

    def display(self, value: bool) -> None:
        self.check.setChecked(value)

    def mousePressEvent(self, event: object) -> None:
        self.check.click()


class SeveralControl(Control):
    def __init__(self, declaration: Declaration, kind: Several) -> None:
        super().__init__(declaration)
        self.checks = {name: Check(words) for name, words in kind.options.items()}
        grid = QGridLayout()
        for index, check in enumerate(self.checks.values()):
            grid.addWidget(described(check, check.text(), declaration.help), index // 2, index % 2)
            check.clicked.connect(self._clicked)
        self.setLayout(stack(self.name, grid, gap=2))

    def display(self, value: tuple[str, ...]) -> None:
        for name, check in self.checks.items():
            check.setChecked(name in value)

    def _clicked(self) -> None:
        self.edited.emit([name for name, check in self.checks.items() if check.isChecked()], None)


class FileControl(Control):
    def __init__(self, declaration: Declaration, kind: File) -> None:
        super().__init__(declaration)
        self._kind = kind
        self.choose = Button("", "", self._browse)
        self.choose.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clear = Button("×", "", lambda: self.edited.emit(None, None), "small")
        described(self.clear, f"Clear {declaration.label}", "Go back to the built-in data.")
        self._describe(self.choose)
        row = stack(self.choose, self.clear, across=True, grows=self.choose)
        self.setLayout(stack(self.name, row, gap=2))

    def display(self, value: Any) -> None:
        self.choose.setText(value.name if value else "Choose a file…")
        self.clear.setVisible(value is not None)

    def _browse(self) -> None:
        if path := ask_to_open(self, self.declaration.label, self._kind.suffixes):
            self.edited.emit(path, None)


def control_for(declaration: Declaration) -> Control:
    match kind := declaration.kind:
        case Several():
            return SeveralControl(declaration, kind)
        case Choice():
            return ChoiceControl(declaration, kind)
        case Flag():
            return FlagControl(declaration)
        case Layers():
            return SpeltOutControl(declaration)
        case File():
            return FileControl(declaration, kind)
        case Integer() if kind.low == 0 and kind.high > 100_000:
            return CountControl(declaration)
        case Number() | Integer():
            return SliderControl(declaration, kind)
    return TextControl(declaration)


def typed_number(words: str) -> float | str:
    """A number, with either decimal mark; or the words, for the setting to refuse by name."""
    # 1,000 could be one or a thousand.
    ambiguous = re.fullmatch(r"\s*[-−]?[1-9]\d{0,2},\d{3}\s*", words)
    try:
        return words if ambiguous else float(words.replace(",", ".").replace("−", "-"))
    except ValueError:
        return words


def _stops(kind: Number | Integer) -> list[float]:
    """The round values along a slider."""
    if isinstance(kind, Integer):
        if kind.high - kind.low <= 64:
            return list(range(kind.low, kind.high + 1))
        low, high, log = float(kind.low), float(kind.high), True
    else:
        (low, high), log = kind.soft or (kind.low, kind.high), kind.log
    shares = [index / SLIDER_STOPS for index in range(1, SLIDER_STOPS)]
    if log:
        first = low if low > 0 else 1 if isinstance(kind, Integer) else high / 1e5
        inner = [float(f"{first * (high / first) ** share:.2g}") for share in shares]
    else:
        digits = -math.floor(math.log10((high - low) / 30))
        inner = [round(low + (high - low) * share, digits) for share in shares]
    if isinstance(kind, Integer):
        inner = [*map(round, inner), *(2**power for power in range(9))]
    zero = [0.0] if kind.low == 0 and log else []
    return sorted({*zero, low, high, *(stop for stop in inner if low < stop < high)})
