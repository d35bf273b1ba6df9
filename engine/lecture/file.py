"""The `.lectern` file, in format 3. docs/format.md describes it."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZipFile

from ..core.schema import FLAG, NUMBER, OBJECT, TEXT, WHOLE, Count, Each, Field, Is, Maybe, Record
from ..errors import LecternError
from ..files.atomic import replacing
from ..progress import checkpoint
from .archive import Packer, Unpacker
from .format1 import upgraded
from .ink import PlotView, Stroke
from .members import Member
from .overlays import with_earlier_ink
from .own_scenes import files_beside, with_distinct_names, with_files, with_slides, without_code
from .pdf import PdfPage, pdf_scenes
from .pdf.relayout import with_notes_found
from .questions import answers
from .recording import with_runs
from .revising.revision import Baseline
from .scene import (
    MARKDOWN_SUFFIXES,
    MOST_STEPS,
    KeptSlides,
    Plain,
    Recipe,
    RecordedAnchor,
    RecordedRun,
    Recording,
    Scene,
    Scenes,
    SideWords,
    Unreadable,
    without_hidden,
)
from .slide import TextSlide, from_format_2, saved_slide
from .tables import recipe_has_table, with_bare_tables
from .written.manuscript import Manuscript

VERSION = 3
INDEX = "lecture.json"

_STEP = Count(MOST_STEPS)
_ANCHOR = Record(RecordedAnchor, step=Field("position", _STEP), settings=OBJECT, state=OBJECT)
_RUN = Record(RecordedRun, anchors=Each(_ANCHOR), curves=Each(TEXT), rows=Is(Member))
_DEMO = Record(
    Recording,
    lab=TEXT,
    lesson=TEXT,
    at=Field("start", _STEP),
    steps=_STEP,
    plays=FLAG,
    past_stop=FLAG,
    enlarged=Maybe(_STEP),
    curtain=FLAG,
    view=OBJECT,
    pinned_view=Maybe(OBJECT),
    runs=Each(_RUN),
    recipe=Maybe(Record(Recipe, settings=OBJECT, beside=Maybe(OBJECT))),
    slides=Maybe(Record(KeptSlides, title=TEXT, pages=Is(Member), arrays=Is(Member))),
)
_PAGE = Record(
    PdfPage,
    pdf=Field("document", Is(Member)),
    number=WHOLE,
    part=TEXT,
    heading=TEXT,
    layout=TEXT,
    label=TEXT,
    frame=Each(NUMBER),
)
_SLIDE = Record(saved_slide, text=TEXT, pictures=Each(Is(Member)), draft=TEXT, macros=TEXT)
_SCHEMAS = {"demo": _DEMO, "page": _PAGE, "slide": _SLIDE}
_KINDS: dict[type, str] = {Recording: "demo", PdfPage: "page", TextSlide: "slide"}
_PLOT = Record(PlotView, key=TEXT, box=Each(NUMBER), ends=Each(NUMBER), log_x=FLAG, log_y=FLAG)
_STROKE = Record(
    Stroke,
    step=WHOLE,
    tool=TEXT,
    colour=TEXT,
    page=Each(NUMBER),
    points=Each(NUMBER),
    compact=FLAG,
    stays=FLAG,
    plot=Maybe(_PLOT),
)
_SIDE_WORDS = Record(SideWords, slide=_SLIDE, blocks_before=_STEP, pauses_before=_STEP)
_SCENE = Record(
    dict,
    title=TEXT,
    subtitle=TEXT,
    notes=TEXT,
    hidden=FLAG,
    ink=Each(_STROKE),
    side_words=Maybe(_SIDE_WORDS),
)


@dataclass(frozen=True)
class Version:
    """A file, and a digest of what it held when this window last read or wrote it."""

    path: Path
    digest: str

    def is_current(self) -> bool:
        try:
            with self.path.open("rb") as file:
                return _digest(file) == self.digest
        except OSError:
            return False


class FileStamp:
    """A file's time and size, or its absence, when the user agreed to replace it."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._stamp = self._look()

    def is_current(self) -> bool:
        return self._look() == self._stamp

    def _look(self) -> tuple[int, int] | None:
        with suppress(OSError):
            found = self.path.stat()
            return found.st_mtime_ns, found.st_size
        return None


@dataclass(frozen=True)
class Opened:
    scenes: Scenes = ()
    version: Version | None = None  # the file that saving replaces
    recovered: bool = False  # the scenes are not what that file holds
    manuscript: Manuscript | None = None  # the text that they were written in
    baseline: Baseline | None = None  # what that text gave
    copy_of: Path | None = None  # it lends its name, and is never saved to


class ChangedOnDisk(LecternError):
    pass


def read_lecture(path: Path) -> Opened:
    if path.suffix.lower() == ".pdf":
        return Opened(pdf_scenes(path, answers().notes))
    if path.suffix.lower() in MARKDOWN_SUFFIXES:
        manuscript = Manuscript.read(path)
        return Opened(
            manuscript.scenes, manuscript=manuscript, baseline=Baseline(manuscript.scenes)
        )
    try:
        with path.open("rb") as file:
            version = Version(path.resolve(), _digest(file))
            scenes = with_notes_found(read_from(file, path.name))
            return Opened(with_files(scenes, files_beside(scenes, version.path.parent)), version)
    except OSError as error:
        raise LecternError(f"Cannot open {path}: {error.strerror}. Choose a lecture.") from error


def write_lecture(
    scenes: Scenes, path: Path, over: Version | FileStamp | None = None, *, exported: bool = False
) -> Version:
    """If the file is `over`'s, it is replaced only while it is still that version.

    An `exported` one says so, and a later export may then replace it.
    """

    def check() -> None:
        if over and over.path == path.resolve() and path.exists() and not over.is_current():
            raise ChangedOnDisk(f"{path.name} has been changed by another window or program.")

    scenes = with_distinct_names(scenes, path.resolve().parent)
    with replacing(path, check) as draft, draft.open("w+b") as file:
        write_to(file, tuple(map(_computed, scenes)), exported=exported)
        return Version(path.resolve(), _digest(file))


def read_from(file: BinaryIO, name: str) -> Scenes:
    try:
        with ZipFile(file) as archive:
            unpacker = Unpacker(archive)
            index = unpacker.json(INDEX)
            if index["version"] > VERSION:
                raise LecternError("It was saved by a newer Lectern. Upgrade to open it.")
            scenes = Each(OBJECT).read(unpacker.plain(index["scenes"]))
            if index["version"] == 1:
                scenes = upgraded(scenes, unpacker)
            if index["version"] == 2:
                scenes = tuple(map(from_format_2, scenes))
            return tuple(map(as_scene, scenes))
    except LecternError as error:
        raise LecternError(f"Cannot open {name}. {error}") from error
    except MemoryError:
        raise
    except Exception as error:  # damage can surface as any error at all
        message = f"{name} is damaged or is not a lecture. Open another copy of it."
        raise LecternError(message) from error


def write_to(
    file: BinaryIO, scenes: Scenes, others: Mapping[str, Plain] = {}, *, exported: bool = False
) -> None:
    """A written demo is not run for this, unless it has a table to cut down to what it shows.

    Only a recovery copy has `others`, which are more JSON members, by name.
    """
    index = {"format": "lectern", "version": VERSION, "exported": exported}
    with ZipFile(file, "w") as archive:
        packer = Packer(archive)
        packer.write(INDEX, index | {"scenes": tuple(map(as_plain, scenes))})
        for name, plain in others.items():
            packer.write(name, plain)


def without_notes(scenes: Scenes) -> Scenes:
    """The scenes without their notes, or any other text that the class is not shown."""
    return tuple(map(_as_shown, scenes))


def _as_shown(scene: Scene) -> Scene:
    if isinstance(scene.content, Unreadable):  # so any part of it may be private
        kind = {"kind": str(scene.content.found.get("kind"))}
        scene = replace(scene, content=replace(scene.content, found=kind), side_words=None)
    if isinstance(slide := scene.still, TextSlide):
        scene = scene.with_still(slide.as_shown(scene.title if slide is scene.content else ""))
    return replace(scene, notes="")


def for_students(scenes: Scenes) -> Scenes:
    """Only what the class sees, for a file that is handed out. It is slow with PDF pages."""
    public: list[Scene] = []
    for scene in without_code(without_notes(with_earlier_ink(without_hidden(scenes)))):
        checkpoint("Making the students' copy", len(public) / len(scenes))
        if isinstance(still := scene.still, PdfPage | TextSlide):
            scene = scene.with_still(still.pictured())
        public.append(scene)
    return tuple(public)


def without_ink(scenes: Scenes) -> Scenes:
    return tuple(replace(scene, ink=()) for scene in scenes)


def _computed(scene: Scene) -> Scene:
    """With its demo's runs, or its own lesson's slides, so that it opens the same anywhere."""
    if scene.recording and not scene.recording.is_own:
        return replace(scene, content=_run(scene, scene.recording))
    return with_slides(scene)


def _run(scene: Scene, demo: Recording) -> Recording:
    try:
        return with_runs(demo)
    except LecternError as error:
        raise LecternError(f"The demo “{scene.name}” cannot be run. {error}") from error


def as_plain(scene: Scene) -> Plain:
    """The scene as its file holds it."""
    if isinstance(scene.content, Unreadable):
        return _SCENE.write(scene) | dict(scene.content.found)
    content, kind = scene.content, _KINDS[type(scene.content)]
    if isinstance(content, Recording) and not content.is_own:
        content = with_bare_tables(_run(scene, content) if recipe_has_table(content) else content)
    return _SCENE.write(scene) | {"kind": kind, **_SCHEMAS[kind].write(content)}


def as_scene(plain: Plain) -> Scene:
    """Whatever is wrong with one scene, the others open, and saving keeps it."""
    common: dict[str, Any] = {}
    found = dict(plain)
    for key in _SCENE.keys.keys() & plain.keys():
        with suppress(ValueError):
            common |= _SCENE.read({key: plain[key]})
            del found[key]
    if not (schema := _SCHEMAS.get(str(plain.get("kind")))):
        reason = "It is of a kind that this Lectern does not know. Upgrade to show it."
        return Scene(Unreadable(reason, found), **common)
    try:
        return Scene(schema.read(found), **common)
    except ValueError:
        return Scene(Unreadable("Its part of the lecture's file is damaged.", found), **common)


def _digest(file: Any) -> str:
    file.seek(0)
    return hashlib.file_digest(file, "sha256").hexdigest()
