"""The few things remembered between launches."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from PySide6.QtCore import QStandardPaths

from lectern.engine.core.setting_types import Choice, Number
from lectern.engine.errors import LecternError
from lectern.engine.files.atomic import replacing
from lectern.gui.drawing.theme import THEMES

MAGNIFICATIONS = Number(0.6, 1.6)
NOTES_SIZES, USUAL_NOTES_SIZE = (18, 22, 27, 33, 41, 51), 27
MOST_ANSWERS = 200


def home() -> Path:
    """The folder for preferences and for recovering unsaved lectures."""
    general = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericConfigLocation)
    return Path(os.environ.get("LECTERN_HOME") or Path(general) / "lectern")


@dataclass
class Preferences:
    theme: str = "light"
    magnification: float = 1.0
    screen: str = ""  # the one to present on
    recent: list[str] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)  # to questions about files, by their keys
    habits: dict[str, str] = field(default_factory=dict)  # remembered settings, such as notation
    notes_size: int = USUAL_NOTES_SIZE
    numbered: bool = False  # each scene shows its number

    @classmethod
    def load(cls) -> "Preferences":
        path = home() / "preferences.json"
        try:
            saved = json.loads(path.read_bytes())
            return cls(
                Choice(dict.fromkeys(THEMES, "")).parse(saved["theme"]),
                MAGNIFICATIONS.parse(saved["magnification"]),
                str(saved["screen"]),
                [str(each) for each in saved["recent"]],
                {key: str(answer) for key, answer in dict(saved.get("answers", {})).items()},
                habits={key: str(value) for key, value in dict(saved.get("habits", {})).items()},
                notes_size=NOTES_SIZES[
                    NOTES_SIZES.index(saved.get("notes_size", USUAL_NOTES_SIZE))
                ],
                numbered=bool(saved.get("numbered")),
            )
        except (FileNotFoundError, NotADirectoryError):
            return cls()
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise LecternError(
                f"The preferences in {path} are damaged, so Lectern uses its defaults. "
                "Choosing a theme in the View menu saves new ones."
            ) from error

    def save(self) -> None:
        # On a locked-down hall computer, preferences are not worth interrupting a lecture for.
        with suppress(OSError, LecternError):
            home().mkdir(parents=True, exist_ok=True)
            with replacing(home() / "preferences.json") as draft:
                draft.write_text(json.dumps(asdict(self), indent=2))

    def remember(self, *paths: Path) -> None:
        """Two files that make one table would not open again from either's name."""
        if len(paths) == 1:
            name = str(paths[0].absolute())
            self.recent = [name, *(each for each in self.recent if each != name)][:10]
            self.save()

    def remember_habits(self, habits: Mapping[str, str]) -> None:
        self.habits = dict(habits)
        self.save()

    def remember_answer(self, question: str, answer: str) -> None:
        self.answers.pop(question, None)
        self.answers = dict([*self.answers.items(), (question, answer)][-MOST_ANSWERS:])
        self.save()
