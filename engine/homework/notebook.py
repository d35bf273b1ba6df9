"""Steps as a Jupyter notebook of exercises, which needs only numpy."""

import base64
import io
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..assets import ASSETS
from ..core.scripted import ScriptedLesson
from ..core.stage import Stage
from ..core.working import Working
from ..errors import LecternError
from ..files.atomic import replacing
from ..lecture.pages import Pages
from ..lecture.scene import Scene
from ..progress import checkpoint
from .code import PYTHON_NAMES, as_numpy, left_out, one_line, too_large, with_variable_names
from .further import further_cases
from .steps import title_of, working_of

CANDIDATES = 24  # the first steps of a scene, among which its exercise is chosen
MOST_PRINTED = 1000  # numbers in an input; a larger one is packed
LIGHT = 50_000  # numbers in all, up to which an exercise is preferred to a heavier one
# The check and the cells need these, so an input of that name must not replace them.
NOTEBOOK_NAMES = PYTHON_NAMES | {
    *("step", "answers", "large", "unpacked", "fault", "faults", "report", "further", "check"),
    *(
        "base64",
        "copy",
        "io",
        "abs",
        "any",
        "dict",
        "float",
        "len",
        "next",
        "print",
        "range",
        "tuple",
    ),
}
FURTHER = (
    "The check also runs your function on further numbers, which show mistakes that these may "
    "hide. So take every value and size from its arguments."
)
Cell = dict[str, Any]


class Exercise(NamedTuple):
    """A step that could be set."""

    stage: Stage
    work: Working

    @property
    def needed(self) -> dict[str, Any]:
        """The inputs and the results, which the notebook must hold."""
        return {name: self.work.numbers[name] for name in (*self.work.inputs, *self.work.rules)}

    @property
    def merit(self) -> tuple[int, ...]:
        """For ranking steps: the best has the most to work out on little data, and concludes."""
        stage, needed = self.stage, self.needed
        light = sum(map(np.size, needed.values())) <= LIGHT
        concludes = light and stage.finished and issubclass(stage.lesson, ScriptedLesson)
        return not too_large(needed), light, stage.cursor > 0, len(self.work.rules), concludes


def write_notebook(pages: Pages, target: Path) -> list[str]:
    """An exercise for each demo, or for one step of the last. Returns why any is left out."""
    demos = [scene for scene in pages.scenes if scene.recording]
    demos = demos if pages.step is None else demos[-1:]
    cells: list[Cell] = []
    problems = []
    for done, scene in enumerate(demos):
        checkpoint("Exporting", done / len(demos))
        try:
            cells += _cells(scene, _best_exercise(pages, scene))
        except LecternError as problem:
            problems.append(f"{scene.name}: {problem}")
    if not cells:
        raise LecternError(problems[0] if problems else "Only a demo makes an exercise. Add one.")
    check = (ASSETS / "notebook_check.py").read_text("utf-8")
    opening = "# Exercises from Lectern\n\nRun each cell in turn. The first sets up the check."
    cells = [_markdown(opening), _code(check.strip(), hidden=True), *cells]
    notebook = {
        "cells": [{"id": f"cell-{number}", **cell} for number, cell in enumerate(cells, 1)],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    with replacing(target) as draft:
        draft.write_text(json.dumps(notebook, indent=1), "ascii")
    return problems


def _best_exercise(pages: Pages, scene: Scene) -> Exercise:
    assert scene.recording
    stage, step = pages.cache.stage(scene.recording), pages.step
    steps = pages.steps(scene, CANDIDATES) if step is None else [pages.checked(scene, step)]
    exercises = (Exercise(each, working_of(each)) for each in map(stage.seek, steps))
    best = max(exercises, key=lambda each: each.merit)
    for name in too_large(best.needed):
        raise LecternError(left_out(name, best.needed[name]))
    return best


def _cells(scene: Scene, exercise: Exercise) -> Iterator[Cell]:
    stage, work = exercise.stage, with_variable_names(exercise.work, NOTEBOOK_NAMES)
    inputs = {name: work.numbers[name] for name in work.inputs}
    heading = _plain(scene.title or stage.lesson.title)
    step = _plain(f"Step {stage.cursor}: {title_of(stage)}")
    notes = "\n\n".join(work.notes)
    yield _markdown(f"## {heading}\n\n**{step}**\n\n### The inputs\n\n{notes}".strip())
    large = {name: each for name, each in inputs.items() if np.size(each) > MOST_PRINTED}
    if large:
        lines = (f'{name} = large["{name}"]  # {_shape(each)}' for name, each in large.items())
        yield _code("\n".join([f"large = unpacked({_packed(large)!r})", *lines]), hidden=True)
    lines = (
        f"# {name} is {_shape(each)}, from the cell above" if name in large
        else f"{name} = {as_numpy(each)}"
        for name, each in inputs.items()
    )  # fmt: skip
    yield _code("\n".join(lines))
    rules = "\n".join(f"- `{name}` = {rule}" for name, rule in work.rules.items())
    counting = "Rows, columns and classes count from 1 here, as on the slides, but from 0 in numpy."
    cases = further_cases(*exercise)
    turn = f"### Your turn\n\n{FURTHER}" if cases else "### Your turn"
    yield _markdown(f"### The formulas\n\n{rules}\n\n{counting}\n\n{turn}")
    blanks = "".join(f"    {name} = None  # {_shape(work.numbers[name])}\n" for name in work.rules)
    returned = ", ".join(f"{name}={name}" for name in work.rules)
    yield _code(f"def step({', '.join(inputs)}):\n{blanks}    return dict({returned})")
    answers = [{"results": _packed_from(work, work.rules)}] + [
        {"inputs": _packed_from(case, work.inputs), "results": _packed_from(case, work.rules)}
        for case in cases
    ]
    yield _code(f"answers = {answers!r}", hidden=True)
    yield _code(f"check(step, answers, {', '.join(f'{name}={name}' for name in inputs)})")


def _shape(value: Any) -> str:
    shape = np.shape(value)
    if len(shape) > 1:
        return " × ".join(map(str, shape))
    return f"a vector of {shape[0]}" if shape else "a number"


def _packed(arrays: dict[str, Any]) -> str:
    """As text that the check's `unpacked` reads."""
    np.savez_compressed(buffer := io.BytesIO(), **arrays)
    return base64.b64encode(buffer.getvalue()).decode()


def _packed_from(work: Working, names: Iterable[str]) -> str:
    return _packed({name: work.numbers[name] for name in names})


def _plain(words: str) -> str:
    """The words, escaped so that neither Markdown, HTML nor MathJax acts on them."""
    marks = r"[&<>\[\]`*_\\#~@$]|:(?=/)"
    return re.sub(marks, lambda mark: f"<span>&#{ord(mark[0])};</span>", one_line(words))


def _markdown(source: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def _code(source: str, hidden: bool = False) -> Cell:
    metadata = {"jupyter": {"source_hidden": True}} if hidden else {}
    blank: Cell = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata, "source": source, **blank}
