"""A demo as a `lectern` block, with the fewest settings that give it again."""

import json
import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ... import batch
from ...core.setting_types import File
from ...core.settings import Changes, Effect, Settings, declarations
from ...core.stage import Stage
from ...errors import LecternError
from ..recording import rebuild, saved_settings
from ..scene import Recipe, Recording


class Side(NamedTuple):
    """One run, as a block will give it."""

    settings: Settings  # as they must be for those files
    addresses: Mapping[str, str | list[str]]  # of its files, by the settings that hold them


class Block(NamedTuple):
    text: str
    is_exact: bool  # its run is the demo's own, which it is not after most edits by hand


def block_of(recording: Recording, with_files: Callable[[Settings], Side], code: str = "") -> Block:
    """`code` is the address of an own lesson's file."""
    # One that was written as text has only settings, so it need not be run.
    stage = rebuild(replace(recording, start=0) if recording.recipe else recording)
    live = with_files(stage.settings)
    beside = with_files(stage.settings_of(stage.runs[0])) if stage.pinned else None
    changes = _changes(stage, live.settings, {})
    keys = {
        "lab": None if code else recording.lab,
        "lesson": code or recording.lesson,
        "data": live.addresses.get("source"),
        "at": None if recording.start == stage.lesson.opens_at else recording.start,
        "steps": recording.steps,
        "plays": recording.plays or None,
        "enlarged": recording.enlarged,
        "curtain": recording.curtain or None,
    }
    lines = _as_toml(keys)
    if settings := _as_toml({**changes, **live.addresses, "source": None}):
        lines += ["[set]", *settings]
    if beside:
        own = {**changes, **live.addresses}
        other = {**_changes(stage, beside.settings, changes), **beside.addresses}
        versus = {key: value for key, value in other.items() if value != own.get(key)}
        lines += ["[versus]", *_as_toml(versus)]
    recipe = Recipe(_given(live.settings), _given(beside.settings) if beside else None)
    is_exact = bool(recording.recipe) or _runs_alike(stage, replace(recording, recipe=recipe))
    if beside and live.addresses.keys() - beside.addresses.keys():
        is_exact = False  # TOML has no way to say "no file"
    return Block("\n".join(["```lectern", *lines, "```"]), is_exact)


def files_of(settings: Settings) -> dict[str, Any]:
    """The user's tables and images, by the settings that hold them."""
    declared = declarations(type(settings))
    files = ((key, each) for key, each in vars(settings).items() if each is not None)
    return {key: each for key, each in files if isinstance(declared[key].kind, File)}


def with_own_files(settings: Settings) -> Side:
    """The run, with its files named as they were opened. Two files' name is "X.csv with y.csv"."""
    names = {key: each.name.split(" with ") for key, each in files_of(settings).items()}
    return Side(settings, {k: n if len(n) == 2 else " with ".join(n) for k, n in names.items()})


def _given(settings: Settings) -> dict[str, Any]:
    return {key: each for key, each in saved_settings(settings).items() if each is not None}


def _changes(stage: Stage, wanted: Settings, given: Changes) -> dict[str, Any]:
    """`given`, and what more must be set. It takes passes, since defaults depend on settings."""
    values, changes = saved_settings(wanted), dict(given)
    for keys in (("source",), wanted.having(Effect.DATA), values, values):
        usual = stage.lab.settings(stage.lesson, changes)
        changes |= {key: values[key] for key in wanted.differences(usual) if key in keys}
    return changes


def _as_toml(values: Mapping[str, Any]) -> list[str]:
    """Numbers, strings, booleans and lists of them are written in TOML as they are in JSON."""
    given = ((key, value) for key, value in values.items() if value is not None)
    return [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in given]


def _runs_alike(stage: Stage, written: Recording) -> bool:
    """Whether the block opens and ends with the numbers that the demo has."""
    try:
        again = rebuild(written)
    except LecternError:
        return False
    later = (anchor.position > written.start for run in written.runs for anchor in run.anchors)
    ends = (written.start, written.end) if written.past_stop or any(later) else (written.start,)
    return all(_are_close(_reports(stage.seek(at)), _reports(again.seek(at))) for at in ends)


def _reports(stage: Stage) -> Any:
    """Each run's numbers, as JSON has them."""
    reports = {}
    for side, run in enumerate(stage.runs):
        at = stage.position(run)
        reports[str(side)] = batch.report(stage.demo_of(run), run.state_at(at), run.progress_at(at))
    return json.loads(batch.as_json({"step": stage.cursor, **reports}))


def _are_close(one: Any, other: Any) -> bool:
    """A saved state may come from a computer that rounds differently."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_are_close(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_are_close, one, other))
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=1e-6, abs_tol=1e-9)
    return bool(one == other)
