"""What is said of the gates. Whatever the weights have been dragged to, it names their gate."""

from ...arrays import Floats
from ...core.scripted import ScriptedCaptions
from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit
from ...text.numbers import number
from ..demos.gates import GATES, XNOR, GatesDemo
from ..demos.training import WeightsState
from ..maths.gates import NAMES, bits, truth_inputs


def short(value: float) -> str:
    """Weights are mostly whole numbers."""
    return f"{value + 0:.4g}".replace("-", "−")


class GatesCaptions(ScriptedCaptions[GatesDemo, WeightsState]):
    names = (
        "a neuron", "the logistic unit",
        *["new weights"] * 4,  # which gate they make is for the class to say
        "try XNOR", "why it fails", "two hidden units", "join them",
    )  # fmt: skip
    fixed_verdict = "A layer makes new features, and the next layer combines them."

    def remark(self, state: WeightsState) -> Caption:
        passed, goal = self.demo.passed(state), GATES[state.phase].goal
        found = bits(passed.z[passed.L][0])
        match state.phase:
            case "neuron":
                return Caption(
                    "A neuron",
                    "Dendrites bring signals in. The cell body adds them up, and if that is "
                    "enough, sends a spike down its axon.",
                    r"\text{inputs } x \quad → \quad \text{a weighted sum } z"
                    r" \quad → \quad \text{an output } h = g(z)",
                )
            case "unit":
                return Caption(
                    "The logistic unit",
                    "It weighs its inputs, adds a bias, and squashes that sum z to between 0 and "
                    "1 with the sigmoid g.",
                    rf"g(z) = \frac{{1}}{{1 + e^{{−z}}}} \qquad {self._working(state)}",
                )
            case "attempt":
                return Caption(
                    "Can one unit do XNOR?",
                    f"XNOR is 1 where x₁ = x₂. This unit gets {_agreeing(found, XNOR)} of its 4 "
                    "rows right. Drag the weights, and try for all 4.",
                    self._working(state),
                )
            case "proof":
                return Caption(
                    "No line can",
                    "On both diagonals, z has the same sum. XNOR needs that sum to be at "
                    "least 0 for its 1s, and below 0 for its 0s.",
                    "z(0, 0) + z(1, 1) = z(0, 1) + z(1, 0) = 2Θ_{10} + Θ_{11} + Θ_{12}"
                    f" = {lit(short(passed.z[2][0, 0] + passed.z[2][0, 3]))}",
                )
            case "hidden":
                one, two = map(bits, passed.z[2])
                shared = Claim({one, two} == {"0001", "1000"}, " Each finds one of XNOR's two 1s.")
                return Caption(
                    "Two units, two lines",
                    f"Unit a₁ is {NAMES[one]}, and a₂ is {NAMES[two]}.{say(shared)}",
                    r" \qquad ".join(self._unit(state, 2, i, f"a_{i + 1}", False) for i in (0, 1)),
                )
        name = NAMES[goal].replace("x₁", "").replace("x₂", "").strip()
        missed = f" It matches {name} in {_agreeing(found, goal)} of {len(goal)} rows."
        return Caption(
            say(Claim(found == goal, name), otherwise=f"Aiming for {name}"),
            f"The outputs round to {', '.join(found)}, which is {NAMES[found]}."
            + say(
                Claim(found != goal, missed),
                Claim(goal == XNOR, f" Three units do what one cannot: h is {self._last(state)}."),
            ),
            self._working(state),
        )

    def score(self, state: WeightsState) -> str:
        passed = self.demo.passed(state)
        return ", ".join(NAMES[bits(z)] for z in passed.z[passed.L])

    def _last(self, state: WeightsState) -> str:
        """The gate that the output unit makes of its own two inputs."""
        weights = self.demo.network(state).matrices(state.theta)[-1][0]
        return NAMES[bits(weights @ truth_inputs(len(weights) - 1))].replace("x", "a")

    def _working(self, state: WeightsState) -> str:
        return self._unit(state, len(self.demo.network(state).sizes), 0, "h", True)

    def _unit(self, state: WeightsState, layer: int, unit: int, name: str, in_full: bool) -> str:
        passed, row = self.demo.passed(state), self.demo.row(state)
        weights, a = passed.Theta[layer - 1][unit], passed.with_bias[layer - 1][1:, row]
        symbols = [f"{'x' if layer == 2 else 'a'}_{j + 1}" for j in range(len(a))]
        values = [f" · {short(each) if layer == 2 else number(round(each, 3))}" for each in a]
        equals = "=" if layer == 2 else "≈"  # since a is rounded
        numbers = f" {equals} g({_sum(weights, values)})" if in_full else ""
        z, h = passed.z[layer][unit, row], passed.a[layer][unit, row]
        return (
            f"{name} = g({_sum(weights, symbols)}){numbers}"
            f" {equals} g({short(z)}) ≈ {lit(f'{h:.3f}')}"
        )


def _sum(weights: Floats, inputs: list[str]) -> str:
    terms = zip(weights[1:], inputs, strict=True)
    return short(weights[0]) + "".join(f" {'−+'[int(w >= 0)]} {short(abs(w))}{x}" for w, x in terms)


def _agreeing(found: str, goal: str) -> int:
    return sum(map(str.__eq__, found, goal))
