"""The questions before an export: what it is of, and how large, or from which seed."""

from PySide6.QtWidgets import QDialog, QFormLayout, QLayout, QSpinBox, QWidget

from lectern.engine.core.settings import SEEDS
from lectern.engine.lecture.scene import LONG_RUN, MOST_STEPS
from lectern.gui.export.request import LONGEST_SIDE, OF_ONE_STEP, ON_PAPER, SHORTEST_SIDE, Look
from lectern.gui.widgets.basics import Button, Check, Combo, described, label, stack


class _Dialog(QDialog):
    def ask(self) -> bool:
        """Whether it was accepted. Its fields can be read until the event loop next runs."""
        accepted = self.exec()
        self.deleteLater()
        return bool(accepted)

    def _lay_out(self, title: str, rows: dict[str, QWidget | QLayout]) -> QFormLayout:
        self.setWindowTitle(title)
        self.ok = Button("Export…", "Choose where to save it.", self.accept, "primary")
        self.ok.setDefault(True)
        cancel = Button("Cancel", "Export nothing.", self.reject)
        form = QFormLayout(self)
        form.setSpacing(12)
        for name, field in rows.items():
            form.addRow(name, field)
        form.addRow(stack(None, cancel, self.ok, across=True))
        return form


class ExportDialog(_Dialog):
    def __init__(
        self, parent: QWidget, suffix: str, cursor: int, has_lecture: bool, panels: list[str]
    ) -> None:
        super().__init__(parent)
        self._suffix = suffix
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
        self.ink = described(Check("With what the pen drew"), "Ink", "Untick for clean slides.")
        self.ink.setChecked(True)
        steps = stack(self.first, label("to"), self.last, across=True)
        form = self._lay_out(
            f"Export as {suffix[1:].upper()}",
            {
                "What": self.what,
                f"Steps (now at {cursor:,})": steps,
                "Pixels": stack(self.across, label("×"), self.down, across=True),
                "Part": self.part,
                "": self.ink,
            },
        )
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


class WorksheetDialog(_Dialog):
    def __init__(
        self, parent: QWidget, title: str, seed: int, has_demo: bool, has_lecture: bool
    ) -> None:
        super().__init__(parent)
        self.what = described(Combo(), "What", "One question, or one for each demo.")
        for suffix in ON_PAPER if has_demo else ():
            self.what.addItem(f"This step, as {suffix[1:].upper()}", (False, suffix))
        if has_lecture:
            self.what.addItem("The whole lecture, as PDF", (True, ".pdf"))
        self.what.setMinimumContentsLength(24)
        tip = "Another seed gives other numbers. Use the same for the key, which alone shows it."
        self.seed = _spin("Seed", 0, SEEDS - 1, seed, tip)
        self._lay_out(title, {"What": self.what, "Seed": self.seed})


def _spin(name: str, low: int, high: int, value: int, tip: str = "") -> QSpinBox:
    spin = QSpinBox(minimum=low, maximum=high, value=value)
    spin.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    return described(spin, name, tip or f"{name}, from {low:,} to {high:,}.")
