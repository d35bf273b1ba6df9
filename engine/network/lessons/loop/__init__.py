"""Backpropagation as the lecture's loop: one example at a time, with Δ adding up."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ....arrays import Floats
from ....core.caption import Caption
from ....core.schema import state
from ....core.scripted import ScriptedLesson
from ....core.setting_types import Choice, Integer, Number
from ....core.settings import Effect, setting
from ....core.slide import Slide
from ....core.state import State
from ....core.working import Working
from ....core.worksheet import Topic
from ....text.claims import Claim, say
from ....text.formulas import lit, matrix
from ....text.numbers import count, number
from ...drawing.diagram import Diagram
from ...drawing.focus import Focus, backwards, forwards
from ...formulas import assigned, compact, layers_named, units_named
from ...maths.network import Network
from ...maths.objective import Objective
from ...maths.propagation import Propagation
from ...notation import Notation
from ...settings import ACTIVATION, NotationSettings
from ...working import NetworkWorking
from ...worksheets.layers import backward, forward
from ...worksheets.one_unit import gradient
from .tiles import LEFT, RIGHT, Tiles, sheet_in

X = np.array([[1.0, 1, 1], [1, 0, 1], [1, 1, 0], [1, 0, 0]])  # examples × (1, x₁, x₂)
Y = np.array([1, 0, 0, 1])  # x₁ XNOR x₂


def code(write: Notation) -> list[tuple[int, str, tuple[str, ...]]]:
    """The pseudocode: each line's depth, its formula, and the phases that run it."""
    a, delta, W = write.a, write.delta, write.penalised(2)
    (Delta, *Delta_b), (D, *db) = (write.names("l", kind) for kind in ("sum", "gradient"))
    add = [f"{Delta} ← {Delta} + {delta('l+1')} ({a('l')})^T"]
    add += [f"{name} ← {name} + {delta('l+1')}" for name in Delta_b]
    mean = [f"{D} ← ({Delta} + λ {write.penalised('l')}) / m"]
    mean += [f"{name} ← {Delta_b[0]} / m" for name in db]
    return [
        (0, rf"{', '.join([Delta, *Delta_b])} ← 0 \text{{ for every }} l", ("zero",)),
        (0, r"\text{for } i = 1 \text{ to } m:", ()),
        (1, rf"{a(1)} ← x^{{(i)}}, \text{{ forward to }} {a(2)}, {a(3)}", ("forward", "pass")),
        (1, f"{delta(3)} ← {a(3)} − y^{{(i)}}", ("output error", "pass")),
        (1, f"{delta(2)} ← ({W})^T {delta(3)} ⊙ g'({write.z(2)})", ("hidden error", "pass")),
        (1, r", \; ".join(add), ("add",)),
        (0, r", \quad ".join(mean), ("gradient",)),
    ]


class Turn(NamedTuple):
    """One step of the lesson."""

    phase: str
    example: int  # from 0
    added: int  # how many examples Δ holds

    @property
    def in_loop(self) -> bool:
        return self.phase not in ("zero", "gradient")


# The first example goes line by line, and the others in two presses.
TURNS = (
    Turn("zero", 0, 0),
    *(Turn(phase, 0, 0) for phase in ("forward", "output error", "hidden error")),
    Turn("add", 0, 1),
    *(turn for i in range(1, len(Y)) for turn in (Turn("pass", i, i), Turn("add", i, i + 1))),
    Turn("gradient", len(Y) - 1, len(Y)),
)
PHASE_NAMES = {
    "zero": "Δ = 0",
    "forward": "forward pass",
    "output error": "the output's error",
    "hidden error": "the hidden errors",
    "pass": "next example",
    "add": "add to Δ",
    "gradient": "the gradient",
}


class Loop(ScriptedLesson[State]):
    title = "The loop over examples"
    point = "Every example adds its slopes to Δ, and their mean makes the gradient."
    conclusion = "That is the slope of J along every weight."

    settings: NotationSettings
    units = setting(
        2, "Hidden units", Integer(1, 3), "The units in the one hidden layer.", Effect.SUBJECT
    )
    activation = setting(
        "sigmoid",
        "Activation",
        Choice({name: ACTIVATION.options[name] for name in ("sigmoid", "tanh")}),
        "The hidden units' function g.",
        Effect.SUBJECT,
    )
    l2 = setting(
        1.0,
        "Regularisation λ",
        Number(0, 30),
        "Adds λ/m of each weight to its slope. Biases are left out.",
        Effect.SUBJECT,
    )
    preset = {"seed": 4}
    shown = ("units", "activation", "l2", "seed")
    schema = state(State)
    worksheet = Topic(
        gradient, {"forward": forward, "output error": backward, "hidden error": backward}
    )

    phases = {f"{turn.phase} {turn.example}": PHASE_NAMES[turn.phase] for turn in TURNS}

    @property
    def write(self) -> Notation:
        return self.settings.symbols

    def arrived(self, state: State) -> State:
        """A state's phase is the same for every example."""
        return replace(state, phase=TURNS[state.iteration].phase)

    @cached_property
    def network(self) -> Network:
        return Network.of((2, self.units, 1), self.activation)

    @cached_property
    def theta(self) -> Floats:
        return self.network.random_start(self.settings.seed)

    @cached_property
    def passes(self) -> list[Propagation]:
        """Each example's pass, forwards and back."""
        passes = [Propagation(self.network, 1).forward(self.theta, x[:, None]) for x in X]
        for passed, y in zip(passes, Y, strict=True):
            passed.backward(np.array([[y]]))
        return passes

    def Delta(self, added: int) -> list[Floats]:
        """Δ⁽¹⁾ and Δ⁽²⁾, once they hold so many examples."""
        Delta = self.network.matrices(np.zeros_like(self.theta))
        for passed in self.passes[:added]:
            for layer, total in enumerate(Delta, 1):
                total += passed.Delta[layer]
        return Delta

    @cached_property
    def D(self) -> Floats:
        """The unrolled gradient, from the code that trains."""
        return Objective(self.network, X, Y, self.l2).evaluate(self.theta)[1]

    def caption(self, state: State) -> Caption:
        score = f"{count(TURNS[state.iteration].added, 'example')} in Δ"
        return replace(self._remark(state), score=score)

    def _remark(self, state: State) -> Caption:
        phase, i, added = TURNS[state.iteration]
        passed, title, write = self.passes[i], f"Example {i + 1}", self.write
        a, last, delta = write.a, write.delta(3), write.delta(2)
        x, units = (each[int(write.apart) :] for each in passed.with_bias[1:3])
        h = number(passed.h.item())
        forward = rf"{a(1)} = {matrix(x, 0)} \quad {a(2)} = {matrix(units)} \quad {a(3)} ="
        output, hidden = lit(number(passed.delta[3].item())), lit(matrix(passed.delta[2]))
        match phase:
            case "zero":
                sums = (write.parts(j, each, "sum") for j, each in enumerate(self.Delta(0), 1))
                return Caption(
                    "Start from zero",
                    "Each Δ has an entry for every edge, and will gather every example's slopes.",
                    r" \qquad ".join(assigned(parts, 0) for parts in sums),
                )
            case "forward":
                named = units_named(self.network.sizes, self.activation)
                sentence = f"The example goes forward through {named}. Every layer keeps its a."
                return Caption(f"{title}, forward", sentence, f"{forward} {lit(h)}")
            case "output error":
                formula = f"{last} = {a(3)} − y^{{({i + 1})}} = {h} − {Y[i]} = {output}"
                return Caption(
                    f"{title}, the error", "The output's error is its a less y.", formula
                )
            case "hidden error":
                slope = matrix(passed.slope[2](passed.a[2]))
                formula = (
                    f"{delta} = ({write.penalised(2)})^T {last} ⊙ g'({write.z(2)}) = "
                    f"{matrix(passed.Theta_T[2])} "
                    f"× ({number(passed.delta[3].item())}) ⊙ {slope} = {hidden}"
                )
                sentence = (
                    "The error flows back to the hidden units. The biases and inputs have no δ."
                )
                return Caption(f"{title}, backward", sentence, formula)
            case "pass":
                formula = (
                    rf"{forward} {h} \qquad {last} = {h} − {Y[i]} = {output} "
                    rf"\quad {delta} = {hidden}"
                )
                sentence = "Forward and back again. No weight moves in the loop."
                return Caption(title, sentence, formula)
            case "add":
                return self._addition(i, added)
        return self._gradient()

    def _addition(self, i: int, added: int) -> Caption:
        passed, write = self.passes[i], self.write
        (name, after), *biases = write.parts(1, self.Delta(added)[0], "sum").items()
        before, x = write.split(self.Delta(added - 1)[0])[0], write.split(passed.with_bias[1].T)[0]
        formula = (
            f"{name} ← {name} + {write.delta(2)} ({write.a(1)})^T = {matrix(before)} + "
            f"{matrix(passed.delta[2])} {matrix(x, 0)} = {lit(matrix(after))}"
        )
        for name, after in biases:
            formula += rf" \qquad {name} ← {name} + {write.delta(2)} = {lit(matrix(after))}"
        sentence = "Each entry of Δ gains the δ where its edge ends, times the a where it starts."
        sentence += say(Claim(not x.all(), " An input of 0 adds nothing."))
        return Caption(f"Example {i + 1} joins Δ", sentence, formula)

    def _gradient(self) -> Caption:
        l2, write = self.l2, self.write
        weights = write.split(self.network.matrices(self.theta * self.network.regularised)[0])[0]
        (name, D), *biases = write.parts(1, self.network.matrices(self.D)[0], "gradient").items()
        sums, Delta = write.names(1, "sum"), write.split(self.Delta(len(Y))[0])[0]
        rule, numbers = rf"\frac{{1}}{{m}} {sums[0]}", rf"\frac{{1}}{{4}} {matrix(Delta)}"
        if l2:
            rule += rf" + \frac{{λ}}{{m}} {write.penalised(1)}"
            numbers += rf" + \frac{{{compact(l2)}}}{{4}} {matrix(weights)}"
        formula = f"{name} = {rule} = {numbers} = {lit(matrix(D))}"
        for name, D in biases:
            formula += rf" \qquad {name} = \frac{{1}}{{m}} {sums[1]} = {lit(matrix(D))}"
        sentence = say(
            Claim(l2, f"Divide by m = 4, and add (λ/m) {write.W}, but not to the biases."),
            otherwise="Divide by m = 4. With λ = 0 there is nothing to add.",
        )
        return Caption("After the loop", sentence, formula)

    def draw(self, state: State, slide: Slide) -> None:
        turn = TURNS[state.iteration]
        self._draw_tiles(turn, slide)
        _draw_code(code(self.write), turn, slide)
        title = f"Example {turn.example + 1}" if turn.in_loop else "Network"
        diagram = Diagram(self.network.matrices(self.theta), self._focus(turn), symbols=self.write)
        slide.panel(
            title, "example", note=layers_named(self.network.sizes, self.activation)
        ).custom(diagram)

    def _focus(self, turn: Turn) -> Focus:
        passed, y = self.passes[turn.example], Y[None, [turn.example]].astype(float)
        match turn.phase:
            case "zero":
                return Focus()
            case "forward":
                return replace(forwards(passed, 2), layer=2)
            case "output error":
                return replace(backwards(passed, y, 2), layer=2)
            case "gradient":
                return Focus(matrix=0, numbers=self.network.matrices(self.D)[0], kind="gradient")
        return replace(backwards(passed, y, 1), layer=1)

    def _draw_tiles(self, turn: Turn, slide: Slide) -> None:
        """For each matrix: this example's tile and the pile, or at last the pile and D."""
        title = f"{count(turn.added, 'tile')} in each pile"
        panel = slide.panel(title, "ledger", note="orange +, blue −", share=1.45)
        plot = sheet_in(panel, self.units)
        for j, D in enumerate(self.network.matrices(self.D), 1):
            tiles = Tiles(plot, self.write, j, self.passes)
            if turn.phase == "gradient":
                tiles.draw_pile(turn.added, LEFT - 50)
                tiles.draw_arrow("÷ m", "+ penalty" if self.l2 else "", RIGHT + 32)
                tiles.draw_gradient(D)
                continue
            if turn.in_loop:
                known = turn.phase != "forward" and (j == 2 or turn.phase != "output error")
                tiles.draw_product(turn.example, known, flies=turn.phase != "add")
            if turn.phase == "add":
                tiles.draw_arrow("add")
            tiles.draw_pile(turn.added)

    def report(self, state: State) -> dict[str, Any]:
        sums = self.write.variables(self.Delta(TURNS[state.iteration].added), "sum")
        return {
            "iterations": state.iteration,
            "X": X[:, 1:],
            "y": Y,
            "weights": self.theta,
            **sums,
            "gradient": self.D,
        }

    def working(self, before: State | None, state: State) -> Working:
        work = NetworkWorking(self.write, self.network, self.theta, self.activation)
        turn = TURNS[state.iteration]
        if turn.phase == "gradient":
            objective = work.examples(X, Y, self.l2)
            work.cost(objective, errors=True)
            work.gradient(objective, len(Y))
            return work
        work.shows(X=X[:, 1:], y=Y[:, None], i=turn.example + 1)
        if turn.phase != "zero":
            passed = self.passes[turn.example]
            work.reads("x is example i, and y_x its target.", x=X[turn.example, 1:])
            work.reads(y_x=Y[[turn.example]]).forward(passed, passed.L, "x")
            work.backward(passed, {"forward": 4, "output error": 3}.get(turn.phase, 2), "x", "y_x")
        Delta = np.concatenate([each.ravel("F") for each in self.Delta(turn.added)])
        if turn.phase == "add":
            work.reads(**self.write.variables(self.Delta(turn.added - 1), "sum", "_old"))
            rule = self.write.spelt("sum")[0] + "{l}_old + {delta} {a}ᵀ"
            work.finds_each(Delta, "sum", rule, "Deltab{l}_old + {delta}")
        elif turn.phase == "zero":
            work.finds_each(Delta, "sum", f"zeros, in the shape of {work.W}{{l}}", "zeros, as b{l}")
        else:
            work.shows(**work.named(Delta, "sum"))
        return work


def _draw_code(lines: Sequence[tuple[int, str, tuple[str, ...]]], turn: Turn, slide: Slide) -> None:
    """The pseudocode, with the lines that this step runs lit."""
    note = f"i = {turn.example + 1} of m = {len(Y)}" if turn.in_loop else ""
    plot = slide.panel("Backpropagation", "code", note=note, share=1.15).diagram(y=(len(lines), 0))
    lit = [line for line, (*_, phases) in enumerate(lines) if turn.phase in phases]
    plot.box((0, 1), (lit[0], lit[-1] + 1), "highlight", radius=8, key="lit")
    for line, (depth, formula, _) in enumerate(lines):
        plot.formula((0, 1), (line, line + 1), formula, 31, "left", (-10 - 40 * depth, 4, 0, 4))
