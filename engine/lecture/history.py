"""One undo history, for changes to the scenes and to the runs alike."""

from dataclasses import dataclass, replace

from ..arrays import size_of
from .snapshot import Snapshot, Tab

MOST_CHANGES = 100  # to the scenes
MOST_STAGES = 40  # changes that hold the runs too
MOST_FILE_BYTES = 64 << 20  # of files that only the history still holds


@dataclass(frozen=True)
class Change:
    before: Snapshot
    after: Snapshot
    gesture: object = None  # changes that share one, such as a drag's, are undone together
    of_ink: bool = False

    @property
    def of_scenes(self) -> bool:
        return self.before.scenes != self.after.scenes

    @property
    def is_seen(self) -> bool:
        """Whether undoing it shows on the slide, so that it is safe while presenting."""
        return self.of_ink or not self.of_scenes

    @property
    def former_tabs(self) -> dict[str, Tab]:
        """The tabs that undoing it brings back."""
        tabs = self.before.tabs
        moved = (lab for lab, tab in tabs.items() if tab is not self.after.tabs.get(lab))
        return {lab: tabs[lab] for lab in (*moved, self.before.front) if lab in tabs}

    def undoing(self, now: Snapshot) -> "Change":
        """The opposite change. It leaves from the present steps, so as to come back to them."""
        stepped = {
            lab: replace(now.tabs[lab], origin=tab.origin)
            for lab, tab in self.after.tabs.items()
            if lab in self.former_tabs and not now.tabs[lab].stage.edited_since(tab.stage)
        }
        left = replace(self.after, tabs={**self.after.tabs, **stepped})
        return Change(left, self.before, of_ink=self.of_ink)


class UndoHistory:
    def __init__(self) -> None:
        self.done: list[Change] = []
        self.undone: list[Change] = []  # the undoings, which a redo undoes in its turn

    def add(self, change: Change) -> None:
        if change.gesture is not None and self.done and self.done[-1].gesture is change.gesture:
            change = replace(change, before=self.done.pop().before)
        self.done.append(change)
        self.undone.clear()
        while self._too_heavy(change.after):
            self._lighten()
        while sum(each.of_scenes for each in self.done) > MOST_CHANGES:
            del self.done[0]

    def _too_heavy(self, now: Snapshot) -> bool:
        held = [change.before for change in self.done if change.before.tabs]
        files = set().union(*map(_files, held)) - _files(now)
        return len(held) > MOST_STAGES or sum(map(size_of, files)) > MOST_FILE_BYTES

    def _lighten(self) -> None:
        """Drop the runs from the oldest change that holds any, but keep its scenes."""
        at, oldest = next((i, each) for i, each in enumerate(self.done) if each.before.tabs)
        before, after = replace(oldest.before, tabs={}), replace(oldest.after, tabs={})
        bare = replace(oldest, before=before, after=after)
        self.done[at : at + 1] = [bare] if oldest.of_scenes else []


def _files(snapshot: Snapshot) -> set[object]:
    return {tab.stage.file.get("source") for tab in snapshot.tabs.values()} - {None}
