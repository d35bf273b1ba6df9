"""Every state of one run, in bounded memory: keyframes are kept, and the rest recomputed."""

import copy
from bisect import bisect_right
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arrays import Floats, size_of
from ..errors import explain
from ..progress import checkpoint
from .history import History
from .lesson import AnyLesson, fields_of
from .settings import Changes, Settings
from .state import State
from .stepping import first_state, measures_of, next_state, progress_of

MOST_KEYFRAMES = 4096
KEYFRAME_BYTES = 24 << 20


@dataclass(frozen=True, eq=False)
class Anchor:
    """A state that cannot be recomputed (the start, an edit), and the settings from there."""

    position: int
    settings: Settings
    state: Any
    edited: frozenset[str] = frozenset()  # the state's fields that were changed by hand


class Timeline:
    """What a position holds never changes. An edit makes a new timeline, with `branch`."""

    def __init__(
        self,
        kind: type[AnyLesson],
        data: Any,
        anchors: tuple[Anchor, ...],
        rows: Floats | None = None,
    ) -> None:
        self.anchors = anchors
        self.failure = ""  # why the step after the frontier cannot be taken
        self.ignores_stop = False  # for an exact number of iterations
        self._kind, self._data = kind, data
        self._view: Changes = {}
        self._demo: tuple[Anchor, AnyLesson] | None = None
        first = measures_of(self.demo_at(self.first), anchors[0].state, self.first)
        self.curves = tuple(first)
        self._rows = np.array([[*first.values()]] if rows is None else rows, float)
        if rows is None and self.first:
            self._rows = np.pad(self._rows, ((self.first, 0), (0, 0)), constant_values=np.nan)
        self.frontier = len(self._rows) - 1  # the furthest position computed so far
        self._keyframes: dict[int, Any] = {}
        self._stride = 1
        self._recent = self.first, anchors[0].state
        self._last = self.state_at(self.frontier)
        self._stopped = self.progress_at(self.frontier).stop

    @classmethod
    def begin(cls, kind: type[AnyLesson], settings: Settings) -> "Timeline":
        data = kind.prepare(settings)
        start = first_state(kind(settings, data))
        return cls(kind, data, (Anchor(kind.first_step, settings, start),))

    @property
    def first(self) -> int:
        """The first position: 0, unless a lecture left out steps that showed erased rows."""
        return self.anchors[0].position

    @property
    def ended(self) -> bool:
        return bool((self._stopped and not self.ignores_stop) or self.failure)

    def look(self, view: Changes) -> None:
        """Set the view settings, which hold at every position."""
        if view != self._view:
            self._view, self._demo = view, None

    def demo_at(self, position: int) -> AnyLesson:
        anchor = self._anchor_at(position)
        if self._demo is None or self._demo[0] is not anchor:
            self._demo = anchor, self._kind(replace(anchor.settings, **self._view), self._data)
        return self._demo[1]

    def reach(self, position: int) -> int:
        """Compute up to a position, or to the run's end. Returns the position reached."""
        known = self.frontier
        while self.frontier < position and not self.ended:
            try:
                self._extend()
            except Exception as error:
                self.failure = explain(error)
            if position > known + 1:
                checkpoint("Computing the steps", (self.frontier - known) / (position - known))
        return self.nearest(position)

    def nearest(self, position: int) -> int:
        return min(max(position, self.first), self.frontier)

    def state_at(self, position: int) -> Any:
        anchor = self._anchor_at(position)
        known = [(anchor.position, anchor.state), self._recent]
        keyframe = position - position % self._stride
        if keyframe in self._keyframes:
            known.append((keyframe, self._keyframes[keyframe]))
        at, state = max((each for each in known if each[0] <= position), key=lambda each: each[0])
        for done in range(at + 1, position + 1):
            state = next_state(self.demo_at(position), state, done)
            self._keep(done, state)
            checkpoint("Computing the steps", (done - at) / (position - at))
        self._recent = position, state
        return state

    def progress_at(self, position: int) -> State:
        return progress_of(self.demo_at(position), self.state_at(position), position)

    def history(self, position: int) -> History:
        return History(self.curves, self._rows[: position + 1])

    def branch(self, position: int, settings: Settings, state: Any = None) -> "Timeline":
        """The same run before `position`, going on from there with other settings or state."""
        demo = self.demo_at(position)
        if demo.settings is not settings:  # otherwise, what it has cached still holds
            demo = self._kind(settings, self._data)
        old, there = self.state_at(position), self._anchor_at(position)
        edited = there.edited if there.position == position else frozenset()
        if state is None:
            state = demo.resume(old)
        else:
            edited |= {k for k, each in fields_of(state).items() if each is not getattr(old, k)}
        anchor = Anchor(position, settings, state, edited)
        new = copy.copy(self)
        new.anchors = (*(old for old in self.anchors if old.position < position), anchor)
        new.frontier, new.failure = position, ""
        new._rows = self._rows[: position + 1].copy()
        new._rows[position] = self._row(demo, state, position)
        new._stopped = progress_of(demo, state, position).stop
        new._keyframes = {at: kept for at, kept in self._keyframes.items() if at < position}
        new._stride = self._stride if position else 1
        new._recent, new._last, new._demo = (position, state), state, (anchor, demo)
        new._view = {key: getattr(settings, key) for key in self._view}
        return new

    def fail_after(self, position: int, failure: str) -> None:
        """The run ends here, because the next step cannot be shown."""
        self.frontier, self._last, self.failure = position, self.state_at(position), failure

    def twin(self) -> "Timeline":
        """An equal timeline that computes on its own."""
        new = copy.copy(self)
        new._rows, new._keyframes = self._rows.copy(), dict(self._keyframes)
        return new

    def anchors_with(self, position: int) -> list[Anchor]:
        """The anchors, and one more that holds this position's state."""
        anchor = Anchor(position, self._anchor_at(position).settings, self.state_at(position))
        others = (old for old in self.anchors if old.position != position)
        return sorted((*others, anchor), key=lambda each: each.position)

    def forget(self) -> None:
        """Free what can be recomputed, while this timeline waits in the undo history."""
        self._keyframes, self._demo = {}, None

    def _anchor_at(self, position: int) -> Anchor:
        return self.anchors[
            bisect_right(self.anchors, position, key=lambda anchor: anchor.position) - 1
        ]

    def _extend(self) -> None:
        position = self.frontier + 1
        anchor, demo = self._anchor_at(position), self.demo_at(position)
        anchored = anchor.position == position
        state = anchor.state if anchored else next_state(demo, self._last, position)
        if position == len(self._rows):
            self._rows = np.concatenate([self._rows, np.empty_like(self._rows)])
        self._rows[position] = self._row(demo, state, position)
        self._stopped = progress_of(demo, state, position).stop
        self.frontier, self._last, self._recent = position, state, (position, state)
        self._keep(position, state)

    def _row(self, demo: AnyLesson, state: Any, position: int) -> list[float]:
        measures = measures_of(demo, state, position)
        return [measures.get(name, np.nan) for name in self.curves]

    def _keep(self, position: int, state: Any) -> None:
        if position % self._stride:
            return
        self._keyframes[position] = state
        kept = len(self._keyframes)
        if kept > MOST_KEYFRAMES or (kept % 8 == 0 and kept * size_of(state) > KEYFRAME_BYTES):
            self._stride *= 2
            self._keyframes = {p: s for p, s in self._keyframes.items() if p % self._stride == 0}
