"""The `.lectern` file. docs/lecture-format.md describes it."""

import sys
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np

from .demo import State
from .errors import LecternError
from .extent import Extent
from .files.archive import Packer, Unpacker
from .files.atomic import replacing
from .files.tables.table import Column, Table
from .frame import frame_of
from .kinds import File, Integer
from .lab import Lesson
from .labs import lab
from .lecture import MOST_STEPS, Scene, Scenes
from .lecture_tables import trimmed_settings
from .progress import checkpoint
from .settings import Effect, Settings, declarations
from .stage import LOOKING, Stage
from .timeline import Pin, Timeline

VERSION = 1
INDEX = "lecture.json"
_POSITION = Integer(0, MOST_STEPS)


def write_lecture(scenes: Scenes, path: Path) -> None:
    trimmed = trimmed_settings(scenes)
    with replacing(path) as draft, ZipFile(draft, "w") as archive:
        packer = Packer(archive)
        packed = [_pack_scene(scene, packer, trimmed) for scene in scenes]
        packer.write_json(INDEX, {"format": "lectern", "version": VERSION, "scenes": packed})


def read_lecture(path: Path) -> Scenes:
    """Every scene is rehearsed and pictured now, so that none can fail or stall in class."""
    try:
        with ZipFile(path) as archive:
            unpacker = Unpacker(archive)
            index = unpacker.read_json(INDEX)
            if index["version"] > VERSION:
                raise LecternError("It was saved by a newer Lectern. Upgrade to open it.")
            scenes = []
            for done, packed in enumerate(index["scenes"]):
                checkpoint("Preparing the scenes", done / len(index["scenes"]))
                scenes.append(_unpack_scene(packed, unpacker).rehearsed())
                frame_of(scenes[-1].stage)
            return tuple(scenes)
    except LecternError as error:
        raise LecternError(f"Cannot open {path.name}. {error}") from error
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise LecternError(f"Cannot open {path}: {error.strerror}. Choose a lecture.") from error
    except Exception as error:  # damage can surface as any error at all
        message = f"{path.name} is damaged or is not a lecture. Open another copy of it."
        raise LecternError(message) from error


def _pack_scene(scene: Scene, packer: Packer, trimmed: dict[Settings, Settings]) -> dict[str, Any]:
    stage = scene.stage
    return {
        "title": scene.title,
        "note": scene.note,
        "steps": scene.steps,
        "plays": scene.plays,
        "enlarged": scene.enlarged,
        "lab": stage.lab.name,
        "lesson": stage.lesson.name,
        "cursor": stage.cursor,
        "pinned": stage.pinned,
        "view": packer.pack_all(stage.view),
        "pinned_subject": packer.pack_all(stage.pinned_subject),
        "runs": [_pack_run(run, stage.position(run), packer, trimmed) for run in stage.runs],
    }


def _pack_run(
    run: Timeline, position: int, packer: Packer, trimmed: dict[Settings, Settings]
) -> dict[str, Any]:
    pins = [
        {
            "position": pin.position,
            "settings": packer.pack_all(vars(trimmed.get(pin.settings, pin.settings))),
            "state": packer.pack(pin.state),
        }
        for pin in run.pins
    ]
    return {"pins": pins, "curves": run.curves, "rows": packer.pack(run.history(position).rows)}


def _unpack_scene(packed: dict[str, Any], unpacker: Unpacker) -> Scene:
    its_lab = lab(packed["lab"])
    lesson, types = its_lab.lesson(packed["lesson"]), _types(its_lab.name)
    runs = tuple(_unpack_run(run, lesson, unpacker, types) for run in packed["runs"])
    pinned, cursor = bool(packed["pinned"]), _POSITION.parse(packed["cursor"])
    if len(runs) != 1 + bool(pinned or lesson.versus) or cursor != max(r.frontier for r in runs):
        raise ValueError("the runs do not fit the lesson")
    view = _settings(lesson, unpacker.unpack_all(packed["view"], types)).having(*LOOKING)
    subject = _settings(lesson, unpacker.unpack_all(packed["pinned_subject"], types))
    return Scene(
        Stage(
            its_lab,
            lesson,
            runs,
            cursor,
            view,
            pinned,
            subject.having(Effect.SUBJECT) if pinned else {},
        ),
        _POSITION.parse(packed["steps"]),
        bool(packed["plays"]),
        str(packed["title"]),
        str(packed["note"]),
        None if packed["enlarged"] is None else _POSITION.parse(packed["enlarged"]),
    )


def _unpack_run(
    packed: dict[str, Any], lesson: Lesson, unpacker: Unpacker, types: dict[str, type]
) -> Timeline:
    pins = tuple(
        Pin(
            _POSITION.parse(pin["position"]),
            _settings(lesson, unpacker.unpack_all(pin["settings"], types)),
            unpacker.unpack(pin["state"], types),
        )
        for pin in packed["pins"]
    )
    positions = [pin.position for pin in pins]
    if positions != sorted({0, *positions}) or not all(isinstance(p.state, State) for p in pins):
        raise ValueError("the pins are out of order")
    data = lesson.demo.prepare(pins[0].settings)
    # By name, so that a lesson can gain or lose a curve without breaking old lectures.
    rows = unpacker.unpack(packed["rows"], types)
    saved = dict(zip(packed["curves"], rows.T, strict=True))
    curves = lesson.demo(pins[0].settings, data).curves
    columns = [saved[curves[0]], *(saved.get(name, rows[:, 0] * np.nan) for name in curves[1:])]
    return Timeline(lesson.demo, data, pins, np.column_stack(columns))


def _settings(lesson: Lesson, values: dict[str, Any]) -> Settings:
    for key, declared in declarations(lesson.demo.settings_type).items():
        if isinstance(declared.kind, File) and isinstance(values.get(key), str):
            raise ValueError("a lecture must not make Lectern read this computer's files")
    return lesson.demo.settings_type().changed(values)


def _types(lab_name: str) -> dict[str, type]:
    """What a lab's scenes may hold: tables, and the records that the lab itself defines."""
    package = f"{__package__}.{lab_name}."
    own = [
        value
        for name, module in list(sys.modules.items())
        if name.startswith(package)
        for value in vars(module).values()
        if isinstance(value, type) and value.__module__ == name
        if is_dataclass(value) or hasattr(value, "_fields")
    ]
    return {kind.__name__: kind for kind in (State, Extent, Table, Column, *own)}
