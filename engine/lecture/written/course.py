"""The course's folder, above a lecture's own, from which the lecturer may let it read."""

import os
import tempfile
from pathlib import Path

from ..questions import Undecided, answers

ALLOWED, REFUSED = "allowed", "refused"
MOST_LEVELS = 3  # above the lecture's folder
# These hold all of a person's files, and not a course's.
_GENERAL = "desktop", "documents", "downloads", "dropbox", "onedrive", "my drive", "google drive"


class MayItRead(Undecided):
    def __init__(self, course: Path, file: Path) -> None:
        super().__init__(
            f"This lecture uses {file.relative_to(course)}, which is outside its own folder. "
            f"May the lectures in “{course.name}” show any file in that folder?\n\n{course}",
            _key(course),
        )

    def is_lasting(self, answer: str) -> bool:
        return answer == ALLOWED


def is_allowed(file: Path, own: Path) -> bool:
    """Whether a lecture in the folder `own` may read this file. Both paths are real ones.

    Raises `MayItRead` if the window has yet to ask.
    """
    given = answers()
    roots = [each for each in own.parents if given.remembered.get(_key(each)) == ALLOWED]
    if any(file.is_relative_to(root) for root in (own, given.root or own, *roots)):
        return True
    course = course_of(file, own)
    if course and given.can_ask and _key(course) not in given.remembered:
        raise MayItRead(course, file)
    return False


def course_of(file: Path, own: Path) -> Path | None:
    """The least folder that holds both, if that could be a course's.

    A lecture from a stranger must not get a hurried yes for a home folder, or for a hidden one.
    """
    course = next((each for each in own.parents[:MOST_LEVELS] if file.is_relative_to(each)), None)
    if not (course and os.path.isfile(file)):  # noqa: PTH113, which would raise on a long name
        return None
    vast = Path.home().resolve(), Path(tempfile.gettempdir()).resolve()
    is_general = course.name.lower().partition(" - ")[0] in _GENERAL
    is_hidden = any(part.startswith(".") for part in file.relative_to(course).parts)
    is_vast = course.is_mount() or any(each.is_relative_to(course) for each in vast)
    return None if is_general or is_hidden or is_vast else course


def _key(course: Path) -> str:
    return f"root {course}"
