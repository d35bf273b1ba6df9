"""The dialog in which the user chooses x, y and label."""

from PySide6.QtWidgets import QDialog, QSizePolicy, QWidget
from shiboken6 import isValid

from engine.files.tables.layout import NO_LABEL
from engine.files.tables.preview import Preview, preview
from engine.files.tables.settings import TableSettings
from engine.files.tables.table import Table
from engine.settings import declarations
from engine.wording import count
from gui.drawing.theme import Theme
from gui.engine_link import EngineLink
from gui.preview.plot import PreviewPlot
from gui.widgets.basics import Button, Combo, described, label, stack

_TIPS = {
    "x": "The column of numbers drawn across.",
    "y": "The column of numbers drawn upwards.",
    "label": "The column that gives each point's class.",
}


class TablePreview(QDialog):
    """Once it is accepted, `chosen` holds the settings x, y and label."""

    def __init__(
        self,
        parent: QWidget,
        engine: EngineLink,
        table: Table,
        columns: tuple[str, str, str],
        theme: Theme,
        scale: float,
    ) -> None:
        super().__init__(parent)
        self._engine, self._table = engine, table
        self.chosen = dict(zip(_TIPS, columns, strict=True))
        self.ready = False  # the latest choice has been answered
        self._asked = 0
        self._accept_when_ready = False
        self.combos = {key: self._combo(key) for key in _TIPS}
        self.plot = described(PreviewPlot(theme, scale), "Preview", "The points as now chosen.")
        self.summary = label("Reading the columns…", "heading")
        self.notices = label(wrap=True)
        self.notices.setStyleSheet(f"color: {theme.bad}")
        self.error = label(role="error", wrap=True)
        self.ok = Button("Use these columns", "Run the lesson on them.", self.accept, "primary")
        self.cancel = Button("Cancel", "Keep the present data.", self.reject)
        self.setWindowTitle(f"Columns of {table.name}")
        self._lay_out(scale)
        self._ask()

    def accept(self) -> None:
        """A hurried Enter waits for the answer, rather than being lost."""
        self._accept_when_ready = not self.ready
        if self.ready and self.ok.isEnabled():
            super().accept()

    def reject(self) -> None:
        self._accept_when_ready = False
        super().reject()

    def _combo(self, key: str) -> Combo:
        combo = described(Combo(), declarations(TableSettings)[key].label, _TIPS[key])
        if key == "label":
            combo.addItem("No label", NO_LABEL)
        for column in self._table.columns:
            if key == "label" or column.levels is None:
                combo.addItem(column.name[:80], column.name)
        combo.setCurrentIndex(-1)
        combo.activated.connect(lambda: self._choose(key))
        return combo

    def _lay_out(self, scale: float) -> None:
        gap = round(18 * scale)
        choices = stack(across=True, gap=gap)
        for combo in self.combos.values():
            choices.addWidget(label(combo.accessibleName(), "name"))
            choices.addWidget(combo, 1)
        buttons = stack(self.summary, self.cancel, self.ok, across=True, gap=gap // 2)
        buttons.setStretch(0, 1)
        for words in (self.summary, self.notices, self.error):  # long names must not widen it
            words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        layout = stack(choices, self.plot, self.error, self.notices, buttons, gap=gap)
        layout.setContentsMargins(*[round(26 * scale)] * 4)
        self.setLayout(layout)
        self.error.hide()
        self.notices.hide()
        self.cancel.setAutoDefault(False)
        self.ok.setDefault(True)
        self.resize(round(1180 * scale), round(820 * scale))

    def _choose(self, key: str) -> None:
        """Choosing for one axis what the other has swaps the two."""
        before, name = self.chosen[key], self.combos[key].currentData()
        other = {"x": "y", "y": "x"}.get(key)
        if other and self.chosen[other] == name:
            self.chosen[other] = before
        self.chosen[key] = name
        self._ask()

    def _ask(self) -> None:
        self.ready, self._accept_when_ready = False, False
        self._asked += 1
        asked, table, columns = self._asked, self._table, tuple(self.chosen.values())

        def done(answer: Preview) -> None:
            if isValid(self) and asked == self._asked:
                self._show(answer)

        def failed(message: str) -> None:
            done(Preview(("", "", ""), message or "Stopped. Choose a column to go on."))

        self._engine.submit(lambda: preview(table, *columns), done, failed, key="table preview")

    def _show(self, answer: Preview) -> None:
        self.ready = True
        self.chosen = dict(zip(_TIPS, answer.columns, strict=True))
        for key, combo in self.combos.items():
            combo.setCurrentIndex(combo.findData(self.chosen[key]))
        self.plot.show_preview(answer)
        self.summary.setText(_summary(self._table, answer))
        for shown, words in ((self.error, answer.error), (self.notices, " ".join(answer.notices))):
            shown.setText(words)
            shown.setVisible(bool(words))
        self.ok.setEnabled(not answer.error)
        if self._accept_when_ready:
            self.accept()


def _summary(table: Table, answer: Preview) -> str:
    if answer.error:
        return ""
    skipped = len(table.columns[0].values) - answer.points
    words = count(answer.points, "point")
    words += f" in {count(len(answer.classes), 'class', 'classes')}" if answer.classes else ""
    return words + (f" · {count(skipped, 'row')} skipped" if skipped else "")
