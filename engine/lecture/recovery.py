"""The recovery copy's file: a lecture, and where it came from, in one zip that is written whole."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO
from zipfile import ZipFile

from .archive import Unpacker
from .file import Opened, Version, as_plain, as_scene, read_lecture, write_to
from .own_scenes import distinct_names, lesson_files, with_distinct_names, with_files
from .revising.revision import Baseline
from .scene import Plain
from .written.folder import Folder
from .written.manuscript import Manuscript

BASE, WRITTEN, LESSONS = "base.json", "written.json", "lessons.json"


def write_copy(file: BinaryIO, lecture: Opened) -> None:
    origins: dict[str, Plain] = {}
    if files := lesson_files(lecture.scenes):
        origins[LESSONS] = {"paths": tuple(str(file.path) for file in files)}
    if version := lecture.version:
        origins[BASE] = {"path": str(version.path), "digest": version.digest}
    if lecture.manuscript and (baseline := lecture.baseline):
        places = {s.identity: j for j, s in enumerate(baseline.scenes + baseline.departed)}
        origins[WRITTEN] = {
            "path": str(lecture.manuscript.path),
            "scenes": tuple(map(as_plain, baseline.scenes)),
            "departed": tuple(map(as_plain, baseline.departed)),
            "places": tuple(places.get(scene.identity) for scene in lecture.scenes),
        }
    write_to(file, with_distinct_names(lecture.scenes), origins)


def read_copy(copy: Path) -> Opened:
    """The recovered lecture. It may replace its saved file only if that has not changed since.

    Its Markdown is left unread, so that it is then merged as any later save of it would be.
    """
    base, scenes = base_of(copy), read_lecture(copy).scenes
    with suppress(Exception), ZipFile(copy) as archive:
        paths = map(Path, Unpacker(archive).json(LESSONS)["paths"])
        scenes = with_files(scenes, distinct_names(paths))
    opened = Opened(scenes, base if base and base.is_current() else None, recovered=True)
    with suppress(Exception), ZipFile(copy) as archive:  # the scenes are worth having without it
        unpacker = Unpacker(archive)
        written = unpacker.plain(unpacker.json(WRITTEN))
        baseline = Baseline(*(tuple(map(as_scene, written[key])) for key in ("scenes", "departed")))
        old, path = baseline.scenes + baseline.departed, Path(written["path"])
        linked = tuple(
            scene if j is None else replace(scene, identity=old[j].identity)
            for scene, j in zip(scenes, written["places"], strict=True)
        )
        manuscript = Manuscript(path, Folder(path.parent))
        manuscript.folder.stamps[path] = None  # unlike any that the file has
        return replace(opened, scenes=linked, manuscript=manuscript, baseline=baseline)
    return opened


def base_of(copy: Path) -> Version | None:
    """The saved lecture that it was edited from."""
    with suppress(Exception), ZipFile(copy) as archive:
        base = Unpacker(archive).json(BASE)
        return Version(Path(base["path"]), base["digest"])
    return None


def is_copy_of(copy: Path, path: Path) -> bool:
    """Whether opening this file should bring back the copy's work."""
    if (base := base_of(copy)) and base.path == path.resolve():
        return base.is_current()
    with suppress(Exception), ZipFile(copy) as archive:
        return Path(Unpacker(archive).json(WRITTEN)["path"]) == path.resolve()
    return False
