"""What the lessons on two tables of probabilities, P and Q, have in common."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import ClassVar, TypeVar

import numpy as np

from ..arrays import Floats
from ..core.derivation import written
from ..core.scripted import ScriptedLesson
from ..core.settings import Changes
from ..core.slide import Slide
from ..core.state import State
from ..core.working import Working
from ..plots.controls import Edit
from ..text.numbers import number
from . import colours
from .captions.tables import rescalings
from .demos.tables import edited
from .maths import information as info
from .proof import Proof, ProofState
from .settings import OUTCOMES, TablesSettings

T = TypeVar("T", bound=State)
TABLES = ("P", colours.P), ("Q", colours.Q)


class TablesLesson(ScriptedLesson[T]):
    settings: TablesSettings

    @cached_property
    def given(self) -> tuple[Floats, Floats]:
        """P and Q, each adding up to 1."""
        p, q = self.settings.p, self.settings.q
        length = max(len(p), len(q))
        return info.distribution("p", p, length), info.distribution("q", q, length)

    @property
    def nats(self) -> float:
        """In one of the chosen unit."""
        return info.NATS_IN[self.settings.unit]

    @property
    def notices(self) -> tuple[str, ...]:
        return rescalings(self.settings.p, self.settings.q)

    def reading(self, p: Floats, q: Floats) -> Working:
        """The start of any step's homework."""
        base = "2" if self.settings.unit == "bits" else "e"
        note = f"Logarithms are to base {base}, and 0 log 0 = 0."
        return Working().reads(note, P=p, Q=q).shows(unit=self.settings.unit)


class TablesProof(TablesLesson[ProofState], Proof):
    """Some of its steps pull the tables elsewhere, until one is dragged."""

    pulls: ClassVar[Mapping[str, float]] = {}  # how far, at which phases

    def pulled(self, p: Floats, q: Floats, pull: float) -> tuple[Floats, Floats]:
        return p, q

    def pull(self, state: ProofState) -> float:
        return self.pulls.get(state.phase, 0.0) if state.by_hand is None else state.by_hand

    def tables(self, state: ProofState) -> tuple[Floats, Floats]:
        return self.pulled(*self.given, self.pull(state))

    def edit(self, state: ProofState, edit: Edit) -> Changes | tuple[ProofState, Changes]:
        p, q = tables = self.tables(state)
        changes = {"p": p.tolist(), "q": q.tolist(), **edited(tables, edit)}
        return (replace(state, by_hand=0.0), changes) if self.pull(state) else changes

    def score(self, state: ProofState) -> str:
        return f"KL {written(info.kl(*self.tables(state)) / self.nats)} {self.settings.unit}"


def draw_strips(
    slide: Slide, p: Floats, q: Floats, names: str | tuple[str, ...] = OUTCOMES
) -> None:
    """A panel with each table laid end to end, and a handle on every border."""
    hint = "Drag a border, to move probability between the outcomes on either side."
    panel = slide.panel("Probabilities", "strips", note="drag a border", hint=hint, share=0.42)
    panel.numbers = lambda: {"outcome": np.arange(1.0, len(p) + 1), "P": p, "Q": q}
    rows = panel.diagram()
    for row, ((name, colour), table) in enumerate(zip(TABLES, (p, q), strict=True)):
        area = 0, row / 2, 1, (row + 1) / 2
        strip = rows.inset(style="diagram", area=area, margin=(48, 3, 16, 5), glides=True)
        strip.text(0, 0.5, name, colour, 28, bold=True, shift=(-40, 0))
        for outcome, share, right in zip(names, table, np.cumsum(table), strict=False):
            strip.box((right - share, right), (0, 1), colour, alpha=0.3, pad=(-1, 0, -1, 0))
            value = number(share, 2 + (round(share, 3) != round(share, 2)))
            for words, bold, down in ((outcome, True, -13), (value, False, 13)):
                strip.text(right - share / 2, 0.5, words, align="centre", bold=bold,
                           shift=(0, down), room=share - 0.015, optional=True)  # fmt: skip
        for border, x in enumerate(np.cumsum(table)[:-1]):
            strip.box((x, x), (0.5, 0.5), colour, "card", radius=6, pad=(6, 16, 6, 16))
            strip.grip(x, np.nan, Edit("divide", (row, border)), reach=24)
