"""What `lectern lessons LAB LESSON` prints: the names and numbers that a lecture's block takes."""

import json
import textwrap
from collections.abc import Iterator
from typing import Any

from ..core.lab import Lab
from ..core.lesson import AnyLesson
from ..core.setting_types import SettingType
from ..core.settings import Effect, declarations
from ..core.stage import Stage
from ..errors import LecternError
from .steps import title_of

MOST_LISTED = 40  # steps
WIDTH = 94  # letters in a line of help


def summary(lab: Lab, lesson: type[AnyLesson]) -> list[str]:
    stage = Stage.open(lab, lesson, {})
    heading = ": ".join(filter(None, (lesson.title, lesson.point)))
    settings = "Settings, for --set and [set]:", *_settings(stage)
    return [heading, "", *settings, "", "Steps, for --step and `at`:", *_steps(stage)]


def _settings(stage: Stage) -> Iterator[str]:
    """Each setting with its default, range and help. Those of the form come first."""
    declared = declarations(stage.lesson.settings_type)
    for key in dict.fromkeys((*stage.lesson.offered(), *declared)):
        each = declared[key]
        if each.effect is not Effect.HOVER and key != "source":  # which is --data
            yield f"  {key} = {_as_typed(getattr(stage.settings, key))}"
            words = ": ".join(filter(None, (each.label, _expected(each.kind))))
            yield textwrap.indent(textwrap.fill(f"{words}. {each.help}", WIDTH), " " * 6)


def _as_typed(value: Any) -> str:
    typed = json.dumps(value, ensure_ascii=False, default=str)
    return typed if len(typed) <= 70 else f"{typed[:69]}…"


def _expected(kind: SettingType) -> str:
    """The range, in the words with which it refuses a value."""
    try:
        kind.parse(object())
    except ValueError as expected:
        return str(expected)
    return ""


def _steps(stage: Stage) -> Iterator[str]:
    for step in range(MOST_LISTED + 1):
        if (stage := stage.seek(step)).cursor < step:
            if stage.lab.is_own and (mistake := stage.runs[-1].failure):
                raise LecternError(mistake)
            return
        yield f"  {step:3}  {title_of(stage)}"
    if not stage.finished:
        yield "    …  and so on, until the run stops"
