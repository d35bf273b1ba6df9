"""Lectern from Python: all that a lesson is written with, and a run's steps with their numbers.

See docs/own-lessons.md and docs/command-line.md.
"""

import operator
import os
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, SupportsIndex, overload

import numpy as np

from lectern.engine import batch, labs
from lectern.engine.arrays import Bools, Bytes, Floats, Ints
from lectern.engine.core import schema
from lectern.engine.core.caption import Caption
from lectern.engine.core.derivation import Line, Sides, reported, written
from lectern.engine.core.history import History
from lectern.engine.core.lab import Lab
from lectern.engine.core.lesson import Input, Lesson, Output, Versus, WholeTable
from lectern.engine.core.scripted import ScriptedLesson
from lectern.engine.core.setting_types import (
    AUTO,
    Choice,
    File,
    Flag,
    Integer,
    Layers,
    Number,
    NumberOrAuto,
    Numbers,
    SettingType,
    Several,
)
from lectern.engine.core.settings import (
    SEEDS,
    Changes,
    Effect,
    Settings,
    choice,
    setting,
    slider,
    switch,
)
from lectern.engine.core.slide import Columns, Panel, Run, Series, Slide
from lectern.engine.core.stage import Stage
from lectern.engine.core.state import State, Stop
from lectern.engine.core.working import Working
from lectern.engine.core.worksheet import (
    Answer,
    Part,
    Question,
    Topic,
    answer,
    apart,
    given,
    tenths,
)
from lectern.engine.errors import LecternError
from lectern.engine.files.tables.settings import TableSettings
from lectern.engine.files.tables.table import Points, Table
from lectern.engine.homework.steps import at_step, title_of, working_of
from lectern.engine.own.loading import lab_of_class, lab_of_file
from lectern.engine.own.source import is_lesson_file
from lectern.engine.plots import colours, controls, shapes
from lectern.engine.plots.colours import class_colour
from lectern.engine.plots.controls import Edit
from lectern.engine.plots.extent import DATA, WHOLE, Extent, Zoom, round_span, round_step
from lectern.engine.plots.figure import Figure, Scale
from lectern.engine.plots.pen import Span, paired
from lectern.engine.plots.plot import Options, Plot
from lectern.engine.plots.scatter import Dots, Scatter
from lectern.engine.plots.shapes import CIRCLE, CROSS, DIAMOND, SQUARE, STAR, TRIANGLE, Column, Key
from lectern.engine.progress import checkpoint
from lectern.engine.text import arithmetic
from lectern.engine.text.arithmetic import terms
from lectern.engine.text.claims import Claim, say, say_all
from lectern.engine.text.formulas import brackets, lit, matrix, tex, text
from lectern.engine.text.numbers import count, lowered, number, percent, raised, to_resolution

__all__ = [  # noqa: RUF022
    # A run from Python
    "steps", "Steps", "Step", "LecternError",
    # A lesson, and its states
    "Lesson", "ScriptedLesson", "State", "Stop", "Versus", "History", "Run", "checkpoint", "schema",
    "Bools", "Bytes", "Floats", "Ints",
    # Its settings and files
    "slider", "choice", "switch", "setting", "Settings", "Changes", "Effect", "SEEDS", "AUTO",
    "SettingType", "Choice", "File", "Flag", "Integer", "Number", "NumberOrAuto", "Numbers",
    "Layers",
    "Several", "Input", "Output", "TableSettings", "Table", "Points", "WholeTable",
    # Its words
    "Caption", "Claim", "say", "say_all", "Line", "Sides", "reported", "written",
    "tex", "text", "lit", "matrix", "brackets",
    "number", "percent", "count", "lowered", "raised", "to_resolution",
    # Its picture
    "Slide", "Panel", "Plot", "Options", "Series", "Columns", "Key", "Column", "Edit",
    "Extent", "Span", "Zoom", "DATA", "WHOLE", "round_span", "round_step", "paired",
    "Scatter", "Dots", "class_colour", "colours", "controls", "shapes",
    "CIRCLE", "CROSS", "DIAMOND", "SQUARE", "STAR", "TRIANGLE",
    # Its homework
    "Working", "Topic", "Question", "Part", "Answer", "Figure", "Scale",
    "answer", "given", "terms", "tenths", "apart", "arithmetic",
]  # fmt: skip

_MOST_STEPS = 10_000_000


def steps(
    lab: str | os.PathLike[str] | type[Lesson[Any]],
    lesson: str | None = None,
    data: Any = None,
    **settings: Any,
) -> "Steps":
    """The steps of a run, from 0, the start. The settings are those of `lectern run --set`.

    `lab` is a lab's name, or your own lesson's class or file. `data` is a path or an array, or a
    pair of either for features and labels.
    """
    if isinstance(lab, type):
        if not issubclass(lab, Lesson):
            raise LecternError(f"{lab.__name__} is no lesson. It must extend lectern.api.Lesson.")
        its_lab: Lab = lab_of_class(lab)
    else:
        name = os.fspath(lab)
        its_lab = lab_of_file(Path(name)) if is_lesson_file(name) else labs.lab(name)
    changes = {
        key: value.tolist() if isinstance(value, np.ndarray | np.generic) else value
        for key, value in its_lab.spelt(settings).items()
    }
    if data is not None:
        changes["source"] = _source(data, its_lab.lesson(lesson or its_lab.file_lesson))
    if "source" in changes and not lesson:
        changes = dict(its_lab.with_source(changes))
    stage = Stage.open(its_lab, batch.choose_lesson(its_lab, lesson, changes), changes)
    for notice in stage.demo_of(stage.runs[-1]).file_notices:
        warnings.warn(notice, stacklevel=2)
    return Steps(stage)


class Step:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage

    @cached_property
    def title(self) -> str:
        return title_of(self._stage)

    @cached_property
    def numbers(self) -> dict[str, Any]:
        """Everything that the step reads and computes, by the lecture's names."""
        return working_of(self._stage).numbers

    def __repr__(self) -> str:
        return f"<Step {self._stage.cursor}: {self.title}>"

    def _repr_png_(self) -> bytes:
        """Drawn in another process, since the notebook's own may hold another Qt."""
        from lectern.engine.lecture.recording import record
        from lectern.engine.lecture.scene import Scene
        from lectern.gui.export.process import export_apart

        with tempfile.TemporaryDirectory() as folder:
            slide = Path(folder) / "slide.png"
            export_apart((Scene(record(self._stage)),), slide, ["--size=1600x900"])
            return slide.read_bytes()


class Steps(Sequence[Step]):
    """Computed only as far as is asked. `len` and a negative index run to the end."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage

    def __len__(self) -> int:
        return self._seek(_MOST_STEPS).cursor + 1

    def __iter__(self) -> Iterator[Step]:
        step = 0
        while (stage := self._seek(step)).cursor == step:
            yield Step(stage)
            step += 1

    @overload
    def __getitem__(self, index: SupportsIndex) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Step | list[Step]:
        if isinstance(index, slice):
            bounded = index.stop is not None and min(index.start or 0, index.stop) >= 0
            forwards = bounded and (index.step or 1) > 0
            known = self._seek(index.stop - 1).cursor + 1 if forwards else len(self)
            return [self[each] for each in range(known)[index]]
        step = operator.index(index)
        if step < 0 and (step := step + len(self)) < 0:
            raise IndexError(f"There is no step {index}: the run has {len(self):,} steps.")
        stage = self._seek(step)
        try:
            return Step(at_step(stage, step))
        except LecternError as past_the_end:
            raise IndexError(str(past_the_end)) from None

    def __repr__(self) -> str:
        return f"<Steps of {self._stage.lab.name}: {self._stage.lesson.title}>"

    def _seek(self, step: int) -> Stage:
        """A mistake in an own lesson is raised, where the window would stop before it."""
        stage = self._stage.seek(step)
        if stage.lab.is_own and stage.cursor < step and (mistake := stage.runs[-1].failure):
            raise LecternError(mistake)
        return stage


def _source(data: Any, lesson: type[Lesson[Any]]) -> Any:
    from lectern.engine.opening import array_source  # only now, since its readers are slow to load

    parts = data if isinstance(data, tuple | list) and data else [data]
    if all(isinstance(each, str | os.PathLike) for each in parts):
        return Path(parts[0]) if len(parts) == 1 else [Path(each) for each in parts]
    paired = isinstance(data, tuple) and len(data) == 2
    arrays = dict(zip("Xy", data if paired else [data], strict=False))
    return array_source(arrays, as_image=".png" in getattr(lesson.file_kind(), "suffixes", ()))
