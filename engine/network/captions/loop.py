"""What is said at each line of the loop."""

from ...core.demo import State
from ...core.scripted import ScriptedCaptions
from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, matrix
from ...text.numbers import count, number
from ..demos.loop import TURNS, LoopDemo, Y

_NAMES = {
    "zero": "Δ = 0",
    "forward": "forward pass",
    "output error": "error δ⁽³⁾",
    "hidden error": "error δ⁽²⁾",
    "pass": "next example",
    "add": "add to Δ",
    "gradient": "gradient D",
}


class LoopCaptions(ScriptedCaptions[LoopDemo, State]):
    names = tuple(_NAMES[turn.phase] for turn in TURNS)
    fixed_verdict = "D is the slope of J along every weight."

    def remark(self, state: State) -> Caption:
        phase, i, added = TURNS[state.iteration]
        passed, title = self.demo.passes[i], f"Example {i + 1}"
        x, h = matrix(passed.with_bias[1], 0), number(passed.h.item())
        forward = (
            rf"a^{{(1)}} = {x} \quad a^{{(2)}} = {matrix(passed.with_bias[2])} \quad a^{{(3)}} ="
        )
        output, hidden = lit(number(passed.delta[3].item())), lit(matrix(passed.delta[2]))
        match phase:
            case "zero":
                first, second = (matrix(each, 0) for each in self.demo.Delta(0))
                return Caption(
                    "Start from zero",
                    "Each Δ has the size of its Θ, and will gather every example's slopes.",
                    rf"Δ^{{(1)}} = {first} \qquad Δ^{{(2)}} = {second}",
                )
            case "forward":
                sentence = "The example goes forward, and every layer keeps its a."
                return Caption(f"{title}, forward", sentence, f"{forward} {lit(h)}")
            case "output error":
                formula = f"δ^{{(3)}} = a^{{(3)}} − y^{{({i + 1})}} = {h} − {Y[i]} = {output}"
                return Caption(
                    f"{title}, the error", "The output's error is its a less y.", formula
                )
            case "hidden error":
                slope = matrix(passed.slope[2](passed.a[2]))
                formula = (
                    "δ^{(2)} = (Θ^{(2)})^T δ^{(3)} ⊙ g'(z^{(2)}) = "
                    f"{matrix(passed.Theta_T[2])} "
                    f"× ({number(passed.delta[3].item())}) ⊙ {slope} = {hidden}"
                )
                sentence = "The error flows back to the hidden layer. The inputs have no δ."
                return Caption(f"{title}, backward", sentence, formula)
            case "pass":
                formula = (
                    rf"{forward} {h} \qquad δ^{{(3)}} = {h} − {Y[i]} = {output} "
                    rf"\quad δ^{{(2)}} = {hidden}"
                )
                sentence = "Forward and back again, with the same Θ: no weight moves in the loop."
                return Caption(title, sentence, formula)
            case "add":
                return self._addition(i, added)
        return self._gradient()

    def score(self, state: State) -> str:
        return f"{count(TURNS[state.iteration].added, 'example')} in Δ"

    def _addition(self, i: int, added: int) -> Caption:
        passed = self.demo.passes[i]
        before, after = self.demo.Delta(added - 1)[0], self.demo.Delta(added)[0]
        formula = (
            f"Δ^{{(1)}} ← Δ^{{(1)}} + δ^{{(2)}} (a^{{(1)}})^T = {matrix(before)} + "
            f"{matrix(passed.delta[2])} {matrix(passed.with_bias[1].T, 0)} = {lit(matrix(after))}"
        )
        silent = not passed.with_bias[1].all()
        sentence = "Each entry of Δ gains the δ where its edge ends, times the a where it starts."
        sentence += say(Claim(silent, " An input of 0 adds nothing."))
        return Caption(f"Example {i + 1} joins Δ", sentence, formula)

    def _gradient(self) -> Caption:
        demo, l2 = self.demo, self.demo.settings.l2
        weights = demo.network.matrices(demo.theta * demo.network.regularised)[0]
        rule, numbers = r"\frac{1}{m} Δ^{(1)}", rf"\frac{{1}}{{4}} {matrix(demo.Delta(len(Y))[0])}"
        if l2:
            rule += r" + \frac{λ}{m} Θ^{(1)}_{j≥1}"
            numbers += rf" + \frac{{{l2:.3g}}}{{4}} {matrix(weights)}"
        sentence = say(
            Claim(l2, "Divide by m = 4, and add (λ/m) Θ to every column but the biases'."),
            otherwise="Divide by m = 4. With λ = 0 there is nothing to add.",
        )
        formula = (
            f"D^{{(1)}} = {rule} = {numbers} = {lit(matrix(demo.network.matrices(demo.D)[0]))}"
        )
        return Caption("After the loop", sentence, formula)
