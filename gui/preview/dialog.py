"""The dialog in which the user chooses x, y and label, and how the file is read."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QBoxLayout, QDialog, QSizePolicy, QWidget
from shiboken6 import isValid

from lectern.engine.core.settings import declarations
from lectern.engine.files.tables.decoding import ENCODINGS, encoding_name
from lectern.engine.files.tables.layout import NO_LABEL
from lectern.engine.files.tables.preview import Preview, preview
from lectern.engine.files.tables.settings import CHOICES, TableSettings
from lectern.engine.files.tables.table import Table
from lectern.engine.text.numbers import count
from lectern.gui.drawing.theme import Theme
from lectern.gui.engine_link import EngineLink
from lectern.gui.preview.plot import PreviewPlot
from lectern.gui.widgets.basics import Button, Combo, described, label, stack

_COLUMNS = {
    "x": "The column of numbers drawn across.",
    "y": "The column of numbers drawn upwards.",
    "label": "The column that gives each point's class.",
}
_READINGS = ("variable", "encoding", "minus_one")  # each shows only where there is a choice


class TablePreview(QDialog):
    """Once it is accepted, `chosen` holds the table as `source`, and what is chosen from it.

    Given the table's `paths`, it can read them again in another way.
    """

    def __init__(
        self,
        parent: QWidget,
        engine: EngineLink,
        settings: TableSettings,
        theme: Theme,
        scale: float,
        paths: Sequence[Path] = (),
    ) -> None:
        super().__init__(parent)
        self._engine, self._settings, self._paths = engine, settings.selection, paths
        self.ready = False  # the latest choice has been answered
        self._asked = 0
        self._accept_when_ready = False
        self.combos = {key: self._combo(key) for key in _COLUMNS}
        self.readings = {key: self._combo(key) for key in _READINGS}
        self._names = {
            combo: label(combo.accessibleName(), "name")
            for combo in (*self.combos.values(), *self.readings.values())
        }
        self.plot = described(PreviewPlot(theme, scale), "Preview", "The points as now chosen.")
        self.summary = label("Reading the columns…", "heading")
        self.notices = label(wrap=True)
        self.notices.setStyleSheet(f"color: {theme.bad}")
        self.error = label(role="error", wrap=True)
        self.wild = Button("Put back", declarations(TableSettings)["wild"].help, self._toggle_wild)
        self.ok = Button("Use these columns", "Run the lesson on them.", self.accept, "primary")
        self.cancel = Button("Cancel", "Keep the present data.", self.reject)
        self.setWindowTitle(f"Columns of {self.table.name}")
        self._lay_out(scale)
        self._offer_choices(Preview(("", "", "")))
        self._ask()

    @property
    def table(self) -> Table:
        assert self._settings.source is not None
        return self._settings.source

    @property
    def chosen(self) -> dict[str, Any]:
        return {key: getattr(self._settings, key) for key in ("source", *CHOICES)}

    def accept(self) -> None:
        """A hurried Enter waits for the answer, rather than being lost."""
        self._accept_when_ready = not self.ready
        if self.ready and self.ok.isEnabled():
            super().accept()

    def reject(self) -> None:
        self._accept_when_ready = False
        super().reject()

    def _combo(self, key: str) -> Combo:
        declared = declarations(TableSettings)[key]
        combo = described(Combo(), declared.label, _COLUMNS.get(key, declared.help))
        combo.activated.connect(lambda: self._choose(key, combo.currentData()))
        return combo

    def _lay_out(self, scale: float) -> None:
        gap = round(18 * scale)

        def row(combos: Mapping[str, Combo]) -> QBoxLayout:
            made = stack(across=True, gap=gap)
            for combo in combos.values():
                made.addWidget(self._names[combo])
                made.addWidget(combo, 1)
            return made

        buttons = self.wild, self.cancel, self.ok
        foot = stack(self.summary, *buttons, across=True, gap=gap // 2, grows=self.summary)
        for words in (self.summary, self.notices, self.error):  # long names must not widen it
            words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        rows = row(self.combos), row(self.readings), self.plot, self.error, self.notices, foot
        self.setLayout(stack(*rows, gap=gap, margin=round(26 * scale)))
        self.error.hide()
        self.notices.hide()
        self.wild.setAutoDefault(False)
        self.cancel.setAutoDefault(False)
        self.ok.setDefault(True)
        self.resize(round(1180 * scale), round(820 * scale))

    def _choose(self, key: str, value: str) -> None:
        """Choosing for one axis what the other has swaps the two."""
        other = {"x": "y", "y": "x"}.get(key)
        if key in ("encoding", "variable"):
            self._reread(key)
        elif key == "label":
            self._ask(label=value, minus_one="auto")
        elif other and self.chosen[other] == value:
            self._ask(**{key: value, other: self.chosen[key]})
        else:
            self._ask(**{key: value})

    def _reread(self, key: str) -> None:
        # Names change with the encoding, and all the columns with the variable.
        shown = {each: self.readings[each].currentData() or "" for each in ("encoding", "variable")}
        places = {column.name: place for place, column in enumerate(self.table.columns)}
        settings, paths = self._settings, self._paths

        def reread() -> TableSettings:
            fresh = TableSettings().changed({"source": paths, **shown}).selection
            assert fresh.source is not None
            if key == "variable" or len(fresh.source.columns) != len(places):
                return fresh
            columns, names = fresh.source.columns, {k: getattr(settings, k) for k in _COLUMNS}
            renamed = {k: columns[places[old]].name for k, old in names.items() if old in places}
            return settings.changed({"source": fresh.source, **renamed})

        self._submit(reread)

    def _toggle_wild(self) -> None:
        self._ask(wild="keep" if self._settings.wild == "auto" else "auto")

    def _ask(self, **changes: str) -> None:
        self._settings = settings = self._settings.changed(changes)
        self._submit(lambda: settings)

    def _submit(self, settle: Callable[[], TableSettings]) -> None:
        self.ready, self._accept_when_ready = False, False
        self._asked += 1
        asked = self._asked

        def work() -> tuple[TableSettings, Preview]:
            settings = settle()
            return settings, preview(settings)

        def done(result: tuple[TableSettings, Preview]) -> None:
            if isValid(self) and asked == self._asked:
                self._show(*result)

        def failed(message: str) -> None:
            words = message or "Stopped. Choose a column to go on."
            known = {NO_LABEL, *(column.name for column in self.table.columns)}
            x, y, label = (
                self.chosen[key] if self.chosen[key] in known else "" for key in _COLUMNS
            )
            done((self._settings, Preview((x, y, label), words)))

        self._engine.submit(work, done, failed, key="table preview")

    def _show(self, settings: TableSettings, answer: Preview) -> None:
        self.ready = True
        self._settings = settings.changed(dict(zip(_COLUMNS, answer.columns, strict=True)))
        self._offer_choices(answer)
        self.plot.show_preview(answer)
        self.summary.setText(_summary(self.table, answer))
        for shown, words in ((self.error, answer.error), (self.notices, " ".join(answer.notices))):
            shown.setText(words)
            shown.setVisible(bool(words))
        self.ok.setEnabled(not answer.error)
        if self._accept_when_ready:
            self.accept()

    def _offer_choices(self, answer: Preview) -> None:
        table, rereads = self.table, bool(self._paths)
        names = {column.name: column.name[:80] for column in table.columns}
        numeric = {each.name: names[each.name] for each in table.columns if each.levels is None}
        offers = numeric, numeric, {NO_LABEL: "No label", **names}
        for combo, options, name in zip(self.combos.values(), offers, answer.columns, strict=True):
            self._offer(combo, options, name)

        variables = sorted(table.variables) if rereads and len(table.variables) > 1 else []
        encodings = [*ENCODINGS, table.encoding] if rereads and table.encoding else []
        meanings = {"class": "A class", "unlabelled": "No label"} if answer.minus_one else {}
        variable, encoding, minus_one = self.readings.values()
        self._offer(variable, {v: v[:80] for v in variables}, "".join(table.variables[:1]))
        self._offer(encoding, {each: encoding_name(each) for each in encodings}, table.encoding)
        self._offer(minus_one, meanings, answer.minus_one)

        kept, wild = self._settings.wild == "keep", answer.left_out + answer.wild_labels
        words = "Leave out wild values" if kept else f"Put back {count(wild, 'wild value')}"
        self.wild.setText(words)
        self.wild.setAccessibleName(words)
        self.wild.setVisible(kept or wild > 0)

    def _offer(self, combo: Combo, options: Mapping[str, str], current: str) -> None:
        combo.offer(options)
        combo.select(current)
        for part in (combo, self._names[combo]):
            part.setVisible(bool(options))


def _summary(table: Table, answer: Preview) -> str:
    if answer.error:
        return ""
    skipped = table.height - answer.points
    words = count(answer.points, "point")
    words += f" in {count(len(answer.classes), 'class', 'classes')}" if answer.classes else ""
    return words + (f" · {count(skipped, 'row')} skipped" if skipped else "")
