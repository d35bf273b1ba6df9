"""A splitter that remembers the size of one of its panes."""

from PySide6.QtCore import QEvent, QSettings, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from lectern.gui.preferences import home


class Splitter(QSplitter):
    """The `pane` keeps its size, in pixels at 1920×1080, and the `rest` takes what is left.

    Across, the pane comes first. Otherwise it is under the rest.
    """

    def __init__(
        self, name: str, pane: QWidget, rest: QWidget, size: int, *, across: bool = True
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal if across else Qt.Orientation.Vertical)
        self._sizes = QSettings(str(home() / "panes.ini"), QSettings.Format.IniFormat, self)
        kept = self._sizes.value(name, 0, int)
        self._name, self._size = name, kept if isinstance(kept, int) and 0 < kept < 9999 else size
        self._pane, self._across, self._scale = pane, across, 1.0
        for widget in (pane, rest) if across else (rest, pane):
            self.addWidget(widget)
        self.setChildrenCollapsible(False)
        self.splitterMoved.connect(self._remember)

    def set_scale(self, scale: float) -> None:
        self._scale = scale
        self._fit()

    def take_pane(self) -> None:
        """Take the pane from another splitter that shares it."""
        self.insertWidget(0, self._pane)
        self._fit()

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit()
        return handled

    def _fit(self) -> None:
        if (index := self.indexOf(self._pane)) >= 0:
            whole = self.width() if self._across else self.height()
            size = round(self._size * self._scale)
            sizes = [size, max(whole - self.handleWidth() - size, 1)]
            self.setSizes(sizes[::-1] if index else sizes)

    def _remember(self) -> None:
        self._size = round(self.sizes()[self.indexOf(self._pane)] / self._scale)
        self._sizes.setValue(self._name, self._size)
