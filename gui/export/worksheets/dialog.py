"""Asks what a worksheet or its key is of, and from which seed."""

from PySide6.QtWidgets import QDialog, QFormLayout, QSpinBox, QWidget

from lectern.engine.core.settings import SEEDS
from lectern.gui.export.request import ON_PAPER
from lectern.gui.widgets.basics import Button, Combo, described, stack


class WorksheetDialog(QDialog):
    def __init__(
        self, parent: QWidget, title: str, seed: int, has_demo: bool, has_lecture: bool
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.what = described(Combo(), "What", "One question, or one for each demo.")
        for suffix in ON_PAPER if has_demo else ():
            self.what.addItem(f"This step, as {suffix[1:].upper()}", (False, suffix))
        if has_lecture:
            self.what.addItem("The whole lecture, as PDF", (True, ".pdf"))
        self.what.setMinimumContentsLength(24)
        help = "Another seed gives other numbers. A sheet and its key need the same one."
        self.seed = described(QSpinBox(minimum=0, maximum=SEEDS - 1, value=seed), "Seed", help)
        self.seed.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        ok = Button("Export…", "Choose where to save it.", self.accept, "primary")
        ok.setDefault(True)
        form = QFormLayout(self)
        form.setSpacing(12)
        form.addRow("What", self.what)
        form.addRow("Seed", self.seed)
        form.addRow(stack(None, Button("Cancel", "Export nothing.", self.reject), ok, across=True))
