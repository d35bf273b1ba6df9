"""The files that a lecture's PDFs came from, and whether one has been made again since."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from ...errors import LecternError
from ..members import Member
from ..scene import Scenes
from .page import origins, pages_in, read_pdf

_FILE_NAME = re.compile(r"(?i)[^/\\:\0]{1,200}\.pdf")  # which cannot lead to another folder


@dataclass(frozen=True)
class PdfOnDisk:
    path: Path
    documents: frozenset[Member]  # the versions of it that the lecture holds
    lecture: Path | None  # given if it is known only by lying beside this file

    def newer(self) -> bytes | None:
        """The file's digest, if it is a finished PDF that the lecture does not hold."""
        try:
            if self.lecture and self.path.stat().st_mtime <= self.lecture.stat().st_mtime:
                return None
            content = read_pdf(self.path).content or b""
        except (OSError, LecternError):
            return None
        if b"%%EOF" not in content[-1024:] or any(content == d.content for d in self.documents):
            return None
        return hashlib.sha256(content).digest()


def pdfs_on_disk(scenes: Scenes, lecture: Path | None) -> list[PdfOnDisk]:
    """A saved lecture holds no paths, so its PDFs are looked for beside it, by name."""
    found: dict[Path, list[Member]] = {}
    for document in dict.fromkeys(page.document for page in pages_in(scenes)):
        if document in origins:
            found.setdefault(origins[document], []).append(document)
        elif lecture and _FILE_NAME.fullmatch(document.name):
            found.setdefault(lecture.parent / document.name, []).append(document)
    return [
        PdfOnDisk(path, frozenset(held), None if any(d in origins for d in held) else lecture)
        for path, held in found.items()
    ]
