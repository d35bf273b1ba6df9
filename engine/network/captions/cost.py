"""What is said as the cost is built up."""

from ...core.scripted import ScriptedCaptions
from ...core.showing import Caption
from ...text.claims import Claim, say, say_all
from ...text.formulas import lit, text
from ...text.numbers import count, number
from ..demos.cost import CostDemo, Terms
from ..demos.training import WeightsState

LOSS = r"\left(−y_k \log h_k − (1 − y_k) \log(1 − h_k)\right)"


class CostCaptions(ScriptedCaptions[CostDemo, WeightsState]):
    names = (
        "where y = 1", "where y = 0", "labels as vectors", "all the outputs",
        "all the examples", "the weights", "the penalty", "the whole cost",
    )  # fmt: skip
    fixed_verdict = "Training looks for the Θ that makes J least."

    def remark(self, state: WeightsState) -> Caption:
        terms, i = self.demo.terms(state), self.demo.example(state)
        K, sums = terms.y.shape[1], terms.costs.sum(axis=1)
        match state.phase:
            case "one" | "zero":
                return _one_output(terms, int(state.phase == "one"), i)
            case "recode":
                label = text(self.demo.classes[terms.labels[i]])
                vector = ", ".join(f"{y:g}" for y in terms.y[i])
                return Caption(
                    "A target for each output",
                    say(
                        Claim(
                            K == 1, "Two classes need just one output, whose target is the label."
                        ),
                        otherwise=f"There are {K} outputs, so each label becomes a vector: 1 for "
                        "its own class, and 0 for every other.",
                    ),
                    f"y^{{({i + 1})}} = {label} → {lit(f'[{vector}]^T')}",
                )
            case "outputs":
                return Caption(
                    "One example",
                    f"Example {i + 1} costs the sum over its {count(K, 'output')}. In each term, y "
                    "switches one of the two logs on and the other off.",
                    rf"{text('cost')}^{{({i + 1})}} = \sum_k {LOSS} = "
                    f"{_added(terms.costs[i].tolist())} = {lit(number(sums[i]))}",
                )
            case "mean":
                parts = [*sums.tolist(), *([terms.unlisted] if terms.m > len(sums) else [])]
                return Caption(
                    "The mean over the examples",
                    f"Add up the costs of all {count(terms.m, 'example')}, and divide by m.",
                    rf"\frac{{1}}{{m}} \sum_i {text('cost')}^{{(i)}}"
                    rf" = \frac{{{_added(parts, 7)}}}{{{terms.m:,}}} = {lit(number(terms.mean))}",
                )
            case "biases":
                biases = sum(map(len, terms.thetas))
                weights = self.demo.network.parameters - biases
                return Caption(
                    "Which weights pay",
                    f"The penalty counts {count(weights, 'weight')}. It leaves out column 0 of "
                    f"each Θ, with {count(biases, 'bias', 'biases')} in all.",
                    rf"\frac{{λ}}{{2m}} \sum_l \sum_i \sum_{{{lit('j ≥ 1')}}} "
                    r"\left(Θ_{ij}^{(l)}\right)^2",
                )
            case "penalty":
                return Caption(
                    "The penalty",
                    say(
                        Claim(terms.l2 == 0, "With λ = 0, the weights cost nothing."),
                        otherwise="Each weight is squared, so one twice as large costs four times "
                        "as much.",
                    ),
                    rf"\frac{{λ}}{{2m}} \sum Θ^2 = \frac{{{terms.l2:g}}}{{2 · {terms.m:,}}}"
                    rf" \left({_added(terms.squares, 7)}\right)"
                    f" = {lit(number(sum(terms.penalties)))}",
                )
        penalty = sum(terms.penalties)
        return Caption(
            "The whole cost",
            f"The examples give {number(terms.mean)}, and the weights {number(penalty)}. "
            "λ sets the balance between fitting the data and keeping the weights small.",
            whole_cost(terms.mean, penalty, terms.J),
        )

    def score(self, state: WeightsState) -> str:
        return f"J = {number(self.demo.terms(state).J)}"

    @property
    def notices(self) -> tuple[str, ...]:
        return say_all(Claim(self.demo.settings.standardised, "Inputs are standardised."))


def whole_cost(mean: float, penalty: float, J: float) -> str:
    return (
        rf"J(Θ) = \frac{{1}}{{m}} \sum_i \sum_k {LOSS} + \frac{{λ}}{{2m}} \sum Θ^2"
        f" = {number(mean)} + {number(penalty)} = {lit(number(J))}"
    )


def _one_output(terms: Terms, y: int, example: int) -> Caption:
    i, k = terms.first(y, example)
    h, cost = number(terms.h[i, k]), lit(number(terms.costs[i, k]))
    return Caption(
        f"One output, where y = {y}",
        f"Output {k + 1} of example {i + 1} should be {y}, and is {h}. "
        f"Its cost is 0 at h = {y}, and grows without limit as h nears {1 - y}.",
        rf"−\log h = −\log {h} = {cost}" if y else rf"−\log(1 − h) = −\log(1 − {h}) = {cost}",
    )


def _added(values: list[float], most: int = 5) -> str:
    words = [*map(number, values)]
    return " + ".join(words if len(words) <= most else [*words[: most - 2], "⋯", words[-1]])
