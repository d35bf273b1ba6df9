"""The words for minimum KL as maximum likelihood."""

from ...core.showing import Caption, Captions
from ...text.formulas import lit
from ...text.numbers import count, number
from .. import colours
from ..data import named
from ..demos.likelihood import LikelihoodDemo, LikelihoodState
from .formulas import NATS, tint


class LikelihoodCaptions(Captions[LikelihoodDemo, LikelihoodState]):
    fixed_verdict = "The θ with the least KL is the θ with the greatest likelihood."

    def caption(self, state: LikelihoodState) -> Caption:
        sample, m = self.demo.data, len(self.demo.data.x)
        kl, likelihood = sample.judged(state.theta)
        at = named(sample.family, sample.member(state.theta))
        divergence, ell = (
            tint(colours.KL, r"\mathrm{KL}(\hat{P} \parallel P_θ)"),
            tint(colours.Q, "ℓ(θ)"),
        )
        match state.phase:
            case "sample":
                top = int(sample.counts.argmax())
                drawn = ", ".join(f"{x:.0f}" for x in sample.x[:10]) + (", …" if m > 10 else "")
                title, following = "The empirical distribution", "KL to the model"
                sentence = f"Draw {count(m, 'outcome')}, and give each value its share of them."
                share = rf"\frac{{{sample.counts[top]}}}{{{m}}}"
                share += f" = {lit(number(sample.empirical[top]))}"
                formula = rf"x = {drawn} \quad \hat{{P}}({sample.values[top]:.0f}) = {share}"
            case "kl":
                title, following = "How far is the model?", "the likelihood"
                sentence = f"Guess {at}, and measure KL from the data's bars to the model's."
                terms = r"\sum \hat{P}(x) \ln \frac{\hat{P}(x)}{P_θ(x)}"
                formula = f"{divergence} = {terms} = {lit(number(kl))} {NATS}"
            case "likelihood":
                title, following = "How likely is the data?", "move θ"
                sentence = (
                    "A different question, it seems. Yet its curve is the first one upside down."
                )
                terms = r"\sum_i \ln P_θ(x^{(i)}) = m \sum \hat{P}(x) \ln P_θ(x)"
                formula = f"{ell} = {terms} = {lit(number(likelihood, 2))} {NATS}"
            case "slide":
                title, following = "One falls as the other rises", "move θ"
                sentence = f"Now {at}. They differ only by a fixed factor and the data's entropy."
                formula = (
                    rf"{divergence} = −\frac{{{ell}}}{{m}} − H(\hat{{P}}) = "
                    rf"\frac{{{number(-likelihood, 2)}}}{{{m}}} − {number(sample.entropy)} = "
                    f"{lit(number(kl))} {NATS}"
                )
            case _:
                title, following = "The same optimum", ""
                sentence = (
                    "Fitting by maximum likelihood is finding the model nearest to the data in KL."
                )
                if sample.on_edge:
                    sentence = (
                        "Some outcome never came up, so both optima lie at the edge of θ's range."
                    )
                least, most = (
                    ", \\,".join(map(number, sample.member(best).round(6)))
                    for best in (sample.least_kl, sample.most_likely)
                )
                formula = (
                    rf"\arg\min \, {divergence} = {lit(least)} \quad "
                    rf"\arg\max \, {ell} = {lit(most)}"
                )
        place, score = f"step {state.iteration}", f"KL {number(kl)} nats"
        return Caption(title, sentence, formula, following, place, score)
