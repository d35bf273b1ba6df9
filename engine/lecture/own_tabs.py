"""An own lesson's tab, when its code is first run and whenever that is saved again."""

from contextlib import suppress
from dataclasses import replace

from ..core.frame import frame_of
from ..core.stage import Stage
from ..errors import LecternError
from ..own.loading import OwnLab
from .own_runs import ReplayLab, record_own, run_again
from .snapshot import Snapshot, Tab


def opened_tab(now: Snapshot, lab: OwnLab) -> Tab:
    """A new tab for this code; or, if one shows this file already, that one at the same step."""
    if tab := reloaded_tab(now, lab):
        return tab
    tab = Tab(lab)
    tab.show(tab.stage)
    return tab


def reloaded_tab(now: Snapshot, lab: OwnLab) -> Tab | None:
    """The tab that shows this file, at the same step of the new code. It may raise its mistake."""
    tab = now.tabs.get(lab.name)
    if not (tab and _can_run(tab.stage, lab)):
        return None
    before, origin = tab.stage, tab.origin
    stage = _carried(before, lab)

    def alike(old: Stage) -> Stage:
        """`old` on the new code. It shares the tab's runs if it did, or it would seem edited."""
        if not before.edited_since(old):
            same_look = before.looks_like(old)
            return replace(stage, view=stage.view if same_look else {**stage.view, **old.view})
        with suppress(LecternError):
            return _carried(old, lab)
        return stage

    if origin:
        ignored = origin.ignored and alike(origin.ignored)
        origin = replace(origin, stage=alike(origin.stage), ignored=ignored)
    tab = replace(tab, origin=origin)
    tab.show(stage)
    return tab


def on_latest_code(now: Snapshot) -> Snapshot:
    """The snapshot with every tab on its file's latest code, since an undo may bring back older."""
    for name, tab in now.tabs.items():
        lab = tab.stage.lab
        if isinstance(lab, OwnLab) and lab.file.lab and lab.file.lab is not lab:
            with suppress(LecternError):
                now = replace(now, tabs={**now.tabs, name: reloaded_tab(now, lab.file.lab) or tab})
    return now


def _can_run(stage: Stage, lab: OwnLab) -> bool:
    if isinstance(stage.lab, ReplayLab):
        recording = stage.lab.recording
        file = recording.file if recording.runs or recording.recipe else None
    else:
        file = stage.lab.file if isinstance(stage.lab, OwnLab) else None
    return file is not None and file.path == lab.file.path


def _carried(stage: Stage, lab: OwnLab) -> Stage:
    """The stage, computed by new code. What was dragged is let go if that code fails on it."""
    recording = record_own(stage)
    if any(anchor.state for run in recording.runs for anchor in run.anchors):
        with suppress(LecternError):
            return frame_of(run_again(recording, lab)).stage
    runs = (
        replace(run, anchors=tuple(replace(anchor, state={}) for anchor in run.anchors))
        for run in recording.runs
    )
    return frame_of(run_again(replace(recording, runs=tuple(runs)), lab)).stage
