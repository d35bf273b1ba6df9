"""The chain rule: KL between joint tables is KL of the marginals plus that of the conditionals."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from ...arrays import Floats
from ...core.demo import Edit, State
from ...core.history import History
from ...core.setting_types import Numbers
from ...core.settings import Changes, Effect, Settings, setting
from ...text.formulas import lit, text
from ...text.numbers import number
from .. import choices, colours
from .. import information as info
from ..colours import tint
from ..script import Script
from ..totals import Part, Totals, ceiling

SHAPE = (2, 3)
_TABLE = Numbers(0, 1e6, shortest=6, longest=6)
_HELP = "Six probabilities: the row X = 0, then the row X = 1."
MARGINAL, CONDITIONAL = colours.GREEN, colours.PINK


@dataclass(frozen=True)
class ChainSettings(Settings):
    p: tuple[float, ...] = setting(
        (0.4, 0.2, 0.1, 0.05, 0.1, 0.15), "P(X, Y)", _TABLE, _HELP, Effect.SUBJECT
    )
    q: tuple[float, ...] = setting(
        (0.08, 0.12, 0.2, 0.3, 0.2, 0.1), "Q(X, Y)", _TABLE, _HELP, Effect.SUBJECT
    )
    unit: str = choices.unit_setting("bits")


@dataclass(frozen=True, eq=False)
class Pair:
    """Two distributions that a step compares."""

    heading: str
    outcomes: tuple[str, ...]
    p: Floats
    q: Floats


@dataclass(frozen=True, eq=False)
class ChainPicture:
    joints: Floats  # P and Q × rows × columns
    marginals: Floats
    lit_rows: tuple[int, ...]
    lit_marginals: bool
    pair: Pair
    totals: Totals


class ChainDemo(Script[ChainSettings, None]):
    settings_type = ChainSettings
    phases: ClassVar = {
        "joint": "the whole",
        "marginal": "X alone",
        "row 0": "Y given X = 0",
        "row 1": "Y given X = 1",
        "average": "average the rows",
        "sum": "add up",
    }
    moral = "The two parts add up to the whole."

    @classmethod
    def prepare(cls, settings: ChainSettings) -> None:
        return None

    @cached_property
    def joints(self) -> Floats:
        tables = {"p": self.settings.p, "q": self.settings.q}
        return np.reshape([info.distribution(*each, 6) for each in tables.items()], (2, *SHAPE))

    @cached_property
    def amounts(self) -> dict[str, Any]:
        p, q = self.joints
        given = zip(info.conditionals(p), info.conditionals(q), strict=True)
        rows = np.array([info.kl(*pair) for pair in given])
        nats = {
            "joint": info.kl(p, q),
            "marginal": info.kl(p.sum(axis=1), q.sum(axis=1)),
            "rows": rows,
            "conditional": info.weighted(p.sum(axis=1), rows).sum(),
        }
        return {name: each / choices.NATS_IN[self.settings.unit] for name, each in nats.items()}

    @property
    def notices(self) -> tuple[str, ...]:
        return info.rescaled(P=self.settings.p, Q=self.settings.q)

    def edit(self, state: State, edit: Edit) -> Changes:
        p, q = self.joints
        if edit.name == "match marginals":
            rows = np.where(q.any(axis=1, keepdims=True), info.conditionals(q), 1 / SHAPE[1])
            return {"q": (rows * p.sum(axis=1, keepdims=True)).ravel().tolist()}
        which, cell, height = edit.values
        return {"pq"[int(which)]: info.with_bar(self.joints[int(which)].ravel(), int(cell), height)}

    def _pair(self, phase: str) -> Pair:
        p, q = self.joints
        if phase == "marginal":
            return Pair("P(X) and Q(X)", ("X = 0", "X = 1"), p.sum(axis=1), q.sum(axis=1))
        if phase.startswith("row"):
            x = int(phase[-1])
            heading = f"P(Y | X = {x}) and Q(Y | X = {x})"
            outcomes = tuple(f"Y = {y}" for y in range(SHAPE[1]))
            return Pair(heading, outcomes, info.conditionals(p)[x], info.conditionals(q)[x])
        cells = tuple(f"{x}, {y}" for x, y in np.ndindex(SHAPE))
        return Pair("P(X, Y) and Q(X, Y)", cells, p.ravel(), q.ravel())

    def remark(self, state: State) -> tuple[str, str, str]:
        amounts, pair, unit = self.amounts, self._pair(state.phase), self.settings.unit
        weights, q_weights = self.joints.sum(axis=2)
        whole = tint(colours.KL, "KL(P(X, Y) ‖ Q(X, Y))")
        first = tint(MARGINAL, "KL(P(X) ‖ Q(X))")
        second = tint(CONDITIONAL, "KL(P(Y | X) ‖ Q(Y | X))")
        terms = info.kl_terms(pair.p, pair.q) / choices.NATS_IN[unit]
        added = " + ".join(map(number, terms)).replace("+ −", "− ")

        def equals(amount: float) -> str:
            return rf"= {lit(number(amount))} \, {text(unit)}"

        match state.phase:
            case "joint":
                sentence = (
                    "Treat the six cells as six outcomes, and add up P log (P / Q) over them."
                )
                return "The whole", sentence, f"{whole} = {added} {equals(amounts['joint'])}"
            case "marginal":
                sentence = "Add up each row, forgetting Y. How wrong is Q about X alone?"
                return "First part", sentence, f"{first} = {added} {equals(amounts['marginal'])}"
            case "average":
                pairs = zip(weights, amounts["rows"], strict=True)
                average = " + ".join(f"{number(w, 2)} × {number(kl)}" for w, kl in pairs)
                sentence = "Average the rows' divergences, each as often as P visits that row."
                formula = f"{second} = {average} {equals(amounts['conditional'])}"
                return "Second part", sentence, formula
            case "sum":
                parts = f"{number(amounts['marginal'])} + {number(amounts['conditional'])}"
                total = amounts["marginal"] + amounts["conditional"]
                sentence = (
                    "The error about X, plus the error about Y once X is known, is the whole."
                )
                return "The chain rule", sentence, f"{first} + {second} = {parts} {equals(total)}"
        x = int(state.phase[-1])
        sentence = f"Scale the row X = {x} to add up to 1. How wrong is Q about Y there?"
        if weights[x] == 0:
            sentence = f"P never visits the row X = {x}, so it counts for nothing."
        elif q_weights[x] == 0:
            sentence = f"Q rules out the whole row X = {x}, so whatever Y turns up costs ∞."
        formula = f"KL(P(Y | X = {x}) ‖ Q(Y | X = {x})) = {added} {equals(amounts['rows'][x])}"
        return f"Given X = {x}", sentence, formula

    def score(self, state: State) -> str:
        return f"KL {number(self.amounts['joint'])} {self.settings.unit}"

    def picture(self, state: State, history: History) -> ChainPicture:
        amounts, unit = self.amounts, self.settings.unit
        parts = [
            Part(label, colour, amounts[key], self.reached(state, phase))
            for phase, label, colour, key in (
                ("marginal", "KL of X", MARGINAL, "marginal"),
                ("average", "KL of Y given X", CONDITIONAL, "conditional"),
            )
        ]
        rows = (Part("KL of X and Y", colours.KL, amounts["joint"]),), tuple(parts)
        longest = ceiling(amounts["joint"], amounts["marginal"], least=0.6 / choices.NATS_IN[unit])
        lit_rows = {"row 0": (0,), "row 1": (1,), "average": (0, 1)}.get(state.phase, ())
        return ChainPicture(
            self.joints,
            self.joints.sum(axis=2),
            lit_rows,
            state.phase == "marginal",
            self._pair(state.phase),
            Totals(rows, longest, unit),
        )

    def report(self, state: State) -> dict[str, Any]:
        p, q = self.joints
        return {"p": p, "q": q, "unit": self.settings.unit, **self.amounts}
