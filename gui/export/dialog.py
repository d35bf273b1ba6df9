"""Asks what to export, and how large."""

from PySide6.QtWidgets import QDialog, QFormLayout, QSpinBox, QWidget

from lectern.engine.lecture.scene import LONG_RUN, MOST_STEPS
from lectern.gui.export.request import LONGEST_SIDE, OF_ONE_STEP, SHORTEST_SIDE, Look
from lectern.gui.widgets.basics import Button, Check, Combo, described, label, stack


class ExportDialog(QDialog):
    def __init__(
        self, parent: QWidget, suffix: str, cursor: int, has_lecture: bool, panels: list[str]
    ) -> None:
        super().__init__(parent)
        self._suffix = suffix
        self.setWindowTitle(f"Export as {suffix[1:].upper()}")
        self.what = described(Combo(), "What", "Steps of this run, or the prepared scenes.")
        self.what.addItem("Every step in this range", "steps")
        self.what.addItem("This range, played", "play")
        if has_lecture:
            self.what.addItem("The whole lecture", "lecture")
        still = suffix in OF_ONE_STEP
        self.first = _spin("First step", 0, MOST_STEPS, cursor if still else 0)
        self.last = _spin("Last step", 0, MOST_STEPS, cursor if still else max(cursor, 10))
        self.first.valueChanged.connect(self.last.setMinimum)
        self.what.setCurrentIndex(0 if still else 2 if has_lecture else int(cursor > LONG_RUN))
        self.part = described(Combo(), "Part", "The whole slide, or one panel alone.")
        self.part.addItems(["The whole slide", *panels])
        self.part.currentIndexChanged.connect(self._suit_size)
        width, height = Look().size_for(suffix)
        self.across = _spin("Width", SHORTEST_SIDE, LONGEST_SIDE, width)
        self.down = _spin("Height", SHORTEST_SIDE, LONGEST_SIDE, height)
        self.ok = Button("Export…", "Choose where to save it.", self.accept, "primary")
        self.ok.setDefault(True)
        cancel = Button("Cancel", "Export nothing.", self.reject)
        form = QFormLayout(self)
        form.setSpacing(12)
        steps = stack(self.first, label("to"), self.last, across=True)
        form.addRow("What", self.what)
        form.addRow(f"Steps (now at {cursor:,})", steps)
        form.addRow("Pixels", stack(self.across, label("×"), self.down, across=True))
        form.addRow("Part", self.part)
        self.ink = described(Check("With what the pen drew"), "Ink", "Untick for clean slides.")
        self.ink.setChecked(True)
        form.addRow("", self.ink)
        form.addRow(stack(None, cancel, self.ok, across=True))
        form.setRowVisible(0, not still)
        form.setRowVisible(1, not (still or has_lecture))
        form.setRowVisible(2, suffix != ".pdf")
        form.setRowVisible(3, still and bool(panels))
        self.what.currentIndexChanged.connect(
            lambda: form.setRowVisible(1, self.what.currentData() != "lecture")
        )
        self.what.setMinimumContentsLength(20)

    def look(self, theme: str) -> Look:
        return Look(theme, (self.across.value(), self.down.value()), self.part.currentIndex())

    def _suit_size(self, panel: int) -> None:
        width, height = Look(panel=panel).size_for(self._suffix)
        self.across.setValue(width)
        self.down.setValue(height)


def _spin(name: str, low: int, high: int, value: int) -> QSpinBox:
    spin = QSpinBox(minimum=low, maximum=high, value=value)
    spin.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    return described(spin, name, f"{name}, from {low:,} to {high:,}.")
