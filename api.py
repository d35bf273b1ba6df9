"""Lectern from Python: a run's steps, with their numbers and their slides. See docs/students.md."""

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
from lectern.engine.core.stage import Stage
from lectern.engine.errors import LecternError
from lectern.engine.homework.steps import at_step, title_of, working_of
from lectern.engine.lecture.recording import record
from lectern.engine.lecture.scene import MOST_STEPS, Scene
from lectern.engine.opening import array_source

__all__ = ["LecternError", "Step", "Steps", "steps"]


def steps(lab: str, lesson: str | None = None, data: Any = None, **settings: Any) -> "Steps":
    """The steps of a run, from 0, the start. The settings are those of `lectern run --set`.

    `data` is a path or an array, or a pair of either for features and labels.
    """
    its_lab = labs.lab(lab)
    changes = {
        key: value.tolist() if isinstance(value, np.ndarray | np.generic) else value
        for key, value in settings.items()
    }
    if data is not None:
        changes["source"] = _source(data, lab)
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
        return self._stage.seek(MOST_STEPS).cursor + 1

    def __iter__(self) -> Iterator[Step]:
        stage, step = self._stage, 0
        while (stage := stage.seek(step)).cursor == step:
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
            known = self._stage.seek(index.stop - 1).cursor + 1 if forwards else len(self)
            return [self[each] for each in range(known)[index]]
        step = operator.index(index)
        if step < 0 and (step := step + len(self)) < 0:
            raise IndexError(f"There is no step {index}: the run has {len(self):,} steps.")
        try:
            return Step(at_step(self._stage, step))
        except LecternError as past_the_end:
            raise IndexError(str(past_the_end)) from None

    def __repr__(self) -> str:
        return f"<Steps of {self._stage.lab.name}: {self._stage.lesson.title}>"


def _source(data: Any, lab: str) -> Any:
    parts = data if isinstance(data, tuple | list) and data else [data]
    if all(isinstance(each, str | os.PathLike) for each in parts):
        return Path(parts[0]) if len(parts) == 1 else [Path(each) for each in parts]
    paired = isinstance(data, tuple) and len(data) == 2
    return array_source(dict(zip("Xy", data if paired else [data], strict=False)), lab)
