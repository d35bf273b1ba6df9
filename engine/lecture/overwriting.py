"""Which files an export must not replace: a lecture's sources, and the lecturer's saved work.

A lecture keeps no folders, and its sources may have been moved or made again since it was saved.
So a file is judged by what it holds, and Lectern's own exports say that they are exports.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from zipfile import ZipFile

from ..errors import LecternError
from ..files.atomic import same_file
from .archive import Unpacker
from .file import INDEX
from .pdf import PdfPage, pages_in
from .scene import MARKDOWN_SUFFIXES, SUFFIX, Plain, Scenes
from .slide import TextSlide, from_format_2, saved_slide

MAKER = "Lectern"  # named at the start of an exported PDF or PNG
_SIGNATURES = (
    b"/Creator (\xfe\xff" + MAKER.encode("utf-16-be") + b")",
    b"/Creator(\xfe\xff" + MAKER.encode("utf-16-be") + b")",  # once PDFium has joined its parts
    b"tEXtSoftware\0" + MAKER.encode(),
)
_SEAL = "# Exported by Lectern {} notes, and unedited while this fits: {}\n"


class Protected(LecternError):
    """Its message says why, and whoever catches it adds the remedy."""


def protect_from_overwrite(
    target: Path, scenes: Scenes, inputs: Iterable[Path | str] = (), with_notes: bool = False
) -> None:
    """Raises `Protected` if an export of these scenes, read from `inputs`, must not go there."""
    if any(same_file(each, target) for each in inputs):
        raise Protected(f"{target.name} is a file that you opened.")
    try:
        exists = target.is_file() and target.stat().st_size
        reason = _reason(target, scenes, with_notes) if exists else ""
    except OSError:
        reason = "cannot be read, so it may be your own work"
    if reason:
        raise Protected(f"{target.name} {reason}.")


def source_names(scenes: Scenes) -> set[str]:
    """The names of the PDFs, images and tables that the scenes were made from, in lower case."""
    return {name.casefold() for name in _names(scenes)}


def sealed(markdown: str, with_notes: bool) -> str:
    """With a digest in its YAML header, which tells an export from a file that has been edited."""
    opening, rest = markdown.split("\n", 1)
    seal = _SEAL.format("with" if with_notes else "without", _digest(markdown))
    return f"{opening}\n{seal}{rest}"


def _reason(target: Path, scenes: Scenes, with_notes: bool) -> str:
    """Why the file must stay, as the rest of a sentence. It is empty if it may be replaced."""
    suffix = target.suffix.lower()
    with target.open("rb") as file:
        start = file.read(2048)
    if suffix == SUFFIX:
        return _lecture_reason(target, with_notes) if start.startswith(b"PK") else ""
    if suffix in MARKDOWN_SUFFIXES:
        return _markdown_reason(target.read_text("utf-8", "replace"), with_notes)
    if _is_held(target, scenes):
        return "is the lecture's own PDF"
    if any(signature in start for signature in _SIGNATURES):
        return ""
    if target.name.casefold() in source_names(scenes):
        return "has the name of a file that the lecture was made from"
    is_pdf = b"%PDF-" in start  # which is a lecture by itself
    return "was not exported by Lectern, and may be a lecture's source" if is_pdf else ""


def _lecture_reason(path: Path, with_notes: bool) -> str:
    try:
        with ZipFile(path) as archive:
            index = Unpacker(archive).json(INDEX)
        holds_notes = any(map(_is_private, index["scenes"]))
        # Formats 1 and 2 do not say whether they were exported.
        inked = any(scene.get("ink") for scene in index["scenes"])
        exported = index.get("exported") or not (index["version"] > 2 or holds_notes or inked)
    except Exception:  # damage can surface as any error at all
        return "cannot be opened, so it may hold your own work"
    if holds_notes and not (exported and with_notes):
        return "is your own copy, with its notes"
    return "" if exported else "is a lecture that you saved"


def _is_private(scene: Plain) -> bool:
    """Whether a saved scene is hidden, or has notes or a draft."""
    typed = (scene.get("side_words") or {}).get("slide", scene)
    slide = saved_slide(typed.get("text", ""), draft=typed.get("draft", ""))
    return any((scene.get("notes"), from_format_2(scene).get("hidden"), slide.notes, slide.draft))


def _markdown_reason(text: str, with_notes: bool) -> str:
    seal = re.search(_SEAL.format("(with|without)", r"(\w+)"), text)
    if not seal or seal[2] != _digest(text.replace(seal[0], "", 1)):
        return "is a lecture's source"
    return "is your own copy, with its notes" if seal[1] == "with" and not with_notes else ""


def _is_held(target: Path, scenes: Scenes) -> bool:
    """Whether the lecture holds this very PDF, under any name."""
    documents = {page.document for page in pages_in(scenes)}
    size = target.stat().st_size
    return any(
        len(d.content or b"") == size and d.content == target.read_bytes() for d in documents
    )


def _names(scenes: Scenes) -> Iterator[str]:
    for scene in scenes:
        if isinstance(content := scene.content, PdfPage):
            yield content.document.name
        if isinstance(scene.still, TextSlide):
            for picture in scene.still.pictures:  # a namesake is numbered, as "2-plot.png"
                yield from (picture.name, re.sub(r"^\d+-", "", picture.name))
        if scene.recording:
            for source in scene.recording.sources:  # two files make "X.csv with y.csv"
                yield from (source.name, *source.name.split(" with "))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
