"""Asks where a PDF's private notes are, with pictures of what each answer would show the class."""

from collections.abc import Mapping
from functools import partial

from pyqtgraph.functions import ndarray_to_qimage
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QDialog, QFrame, QGridLayout, QLabel, QPushButton, QWidget

from lectern.engine.arrays import Bytes
from lectern.engine.lecture.pdf.previews import Preview

PICTURE = 240, 135
ANSWERS = {
    "left": "Notes are on the left",
    "right": "Notes are on the right",
    "top": "Notes are at the top",
    "bottom": "Notes are at the bottom",
    "pages": "Such pages are notes",
    "none": "There are no notes",
}


class NotesDialog(QDialog):
    """It has no default button, so that a stray Enter shows nothing to the class."""

    def __init__(self, parent: QWidget, question: str, previews: Mapping[str, Preview]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Where are the notes?")
        self.chosen: str | None = None
        grid = QGridLayout(self)
        grid.setSpacing(14)
        grid.setSizeConstraint(QGridLayout.SizeConstraint.SetFixedSize)
        words = QLabel(question, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        grid.addWidget(words, 0, 0, 1, 3)
        grid.addWidget(QLabel("<b>The class sees</b>"), 1, 1, Qt.AlignmentFlag.AlignCenter)
        grid.addWidget(QLabel("<b>Only you see</b>"), 1, 2, Qt.AlignmentFlag.AlignCenter)
        for row, (layout, preview) in enumerate(previews.items(), 2):
            button = QPushButton(ANSWERS[layout], autoDefault=False)
            button.clicked.connect(partial(self._choose, layout))
            grid.addWidget(button, row, 0)
            for column, pixels in enumerate((preview.shown, preview.private), 1):
                grid.addWidget(self._picture(pixels), row, column, Qt.AlignmentFlag.AlignCenter)
        cancel = QPushButton("Cancel", autoDefault=False)
        cancel.clicked.connect(self.reject)
        grid.addWidget(cancel, grid.rowCount(), 2, Qt.AlignmentFlag.AlignRight)
        cancel.setFocus()

    def _choose(self, layout: str) -> None:
        self.chosen = layout
        self.accept()

    def _picture(self, pixels: Bytes | None) -> QLabel:
        if pixels is None:
            return QLabel("Nothing")
        image = ndarray_to_qimage(pixels, QImage.Format.Format_RGB32).copy()
        image.setDevicePixelRatio(max(image.width() / PICTURE[0], image.height() / PICTURE[1]))
        label = QLabel(pixmap=QPixmap.fromImage(image), scaledContents=True)  # smoothly
        label.setFrameShape(QFrame.Shape.Box)
        return label


def ask_where_notes_are(
    parent: QWidget, question: str, previews: Mapping[str, Preview]
) -> str | None:
    dialog = NotesDialog(parent, question, previews)
    dialog.exec()
    dialog.deleteLater()
    return dialog.chosen
