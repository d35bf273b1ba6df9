"""What has been left off the slides of a Markdown lecture, for the lecturer alone."""

import sys

from PySide6.QtWidgets import QFrame, QPlainTextEdit, QSizePolicy

from lectern.engine.text.numbers import count
from lectern.gui.lecture_link import LectureLink
from lectern.gui.widgets.basics import described, label, stack

MOST_ROWS = 5  # in view at once


class ProblemList(QFrame):
    def __init__(self, lecture: LectureLink) -> None:
        super().__init__()
        self._lecture, self._open = lecture, False
        self._problems: tuple[str, ...] = ()
        self._heading = label(role="differs")
        tip = "What is left off the slides, and why. The class never sees this list."
        self.text = described(QPlainTextEdit(readOnly=True), "Problems", tip)
        self.setLayout(stack(self._heading, self.text, gap=4))
        self.setObjectName("editor")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        lecture.changed.connect(self._follow)
        self.hide()

    def set_open(self, opened: bool) -> None:
        self._open = opened
        self._follow()

    def _follow(self) -> None:
        manuscript = self._lecture.status.manuscript
        if (problems := manuscript.problems if manuscript else ()) != self._problems:
            known, self._problems = set(self._problems), problems
            for problem in (each for each in problems if each not in known):
                print(problem, file=sys.stderr)
            self._heading.setText(f"{count(len(problems), 'problem')} in the file")
            self.text.setPlainText("\n".join(problems))
            rows = min(len(problems) + 1, MOST_ROWS) + 1
            self.text.setFixedHeight(rows * self.text.fontMetrics().lineSpacing())
        self.setVisible(self._open and bool(problems))
