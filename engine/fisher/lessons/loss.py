"""KL(P̂ ‖ P_θ) is the mean of −log P_θ less a constant, so the least KL is the most likelihood."""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...core.derivation import Sides, written
from ...core.settings import Changes, Effect, setting
from ...core.slide import Slide
from ...core.working import Working
from ...core.worksheet import Topic
from ...errors import LecternError
from ...plots.controls import Edit
from ...plots.shapes import SQUARE, STAR, Align, Key
from ...text.claims import Claim, say
from ...text.formulas import lit, matrix
from ...text.numbers import number
from .. import colours
from ..caching import once_per_state
from ..drawing.axes import axis_end
from ..drawing.bars import bar_plot
from ..drawing.light import light_line, light_plot
from ..formulas import KL_OF_DATA as KL
from ..formulas import NATS, tint
from ..homework import fit_working
from ..maths.empirical import Sample
from ..maths.families import FAMILIES, Family
from ..parameters import checked_on_sliders, with_parameter
from ..proof import Proof, ProofState, Wording
from ..settings import NumbersOrExample, family_setting, point_setting
from ..worksheets import tables as questions

EXAMPLES = {"poisson": ((1, 4, 7, 3, 4, 0, 1, 0), 6.0), "bernoulli": ((13, 7), 0.8)}  # counts, θ
ENTROPY = tint(colours.P, r"H(\hat{P})")
LIKELIHOOD = r"\sum_i \log P_θ(x^{(i)})"
LOSS = tint(colours.CROSS, rf"−\frac{{1}}{{m}} {LIKELIHOOD}")
CROSS = tint(colours.CROSS, r"−\sum_x \hat{P}(x) \log P_θ(x)")
TERMS = r"\sum_x \hat{P}(x) \log \frac{\hat{P}(x)}{P_θ(x)}"


class Loss(Proof):
    title = "Why KL is a loss"
    point = (
        "KL from the data is the mean negative log-likelihood, less a floor that no model beats."
    )
    conclusion = "KL is 0 only for a perfect fit, and to lower it is to raise the likelihood."

    family = family_setting(EXAMPLES)
    counts: tuple[float, ...] = setting(
        (),
        "Counts",
        NumbersOrExample(0, 99, longest=8, whole=True),
        "How often the outcomes 0, 1, 2, … were seen, or the word example.",
        Effect.SUBJECT,
        tied_to_data=True,
    )
    theta = point_setting("θ", "The model that is judged.", Effect.SUBJECT)
    shown = ("family",)
    more = ("counts", "theta")
    worksheet = Topic(questions.likelihood)

    phases = {
        "data": "the data",
        "kl": "KL",
        "split": "split the log",
        "samples": "count the samples",
        "optimum": "the optimum",
        "floor": "the floor",
    }
    aim = rf"\arg\min_θ {KL} = \arg\max_θ {LIKELIHOOD}"
    wordings = {
        "kl": Wording("The definition", KL, TERMS, "kl"),
        "split": Wording(
            "The log of a ratio is a difference", "", f"{CROSS} − {ENTROPY}", "entropy"
        ),
        "samples": Wording("Each sample weighs 1/m", "", f"{LOSS} − {ENTROPY}", "samples"),
        "optimum": Wording(
            "The entropy has no θ in it",
            rf"\arg\min_θ {KL}",
            rf"\arg\max_θ {LIKELIHOOD}",
            "optimum",
        ),
        "floor": Wording("KL ≥ 0, in line 3", LOSS, ENTROPY, "floor"),
    }

    @property
    def model(self) -> Family:
        return FAMILIES[self.family]

    @cached_property
    def guess(self) -> Floats:
        """The θ that is judged."""
        return checked_on_sliders(self.model, self.theta or EXAMPLES[self.family][1:])

    @cached_property
    def seen(self) -> tuple[int, ...]:
        """How often each outcome was seen."""
        example = EXAMPLES[self.family][0]
        counts = tuple(map(int, self.counts or example))
        if len(counts) > len(example) or not any(counts):
            raise LecternError(f"counts must hold at most {len(example)} numbers, not all 0.")
        return counts + (0,) * (len(example) - len(counts))

    @property
    def sample(self) -> Sample:
        return _sample(self.model, self.seen)

    @once_per_state
    def sides(self, state: ProofState) -> dict[str, Sides]:
        sample, kl = self.sample, self.numbers(state)["kl"]
        seen, log_model = sample.empirical, self.model.log_density(self.guess, sample.values)
        terms = float(seen @ np.log(seen / np.exp(log_model)))
        split = -sample.entropy - float(seen @ log_model)
        loss = -float(self.model.log_density(self.guess, sample.x).mean())
        return {
            "kl": Sides(kl, "=", terms),
            "split": Sides(terms, "=", split),
            "samples": Sides(split, "=", loss - sample.entropy),
            # The two searches are good to six places.
            "optimum": Sides(round(sample.least_kl, 5), "=", round(sample.most_likely, 5)),
            "floor": Sides(loss, "≥", sample.entropy),
        }

    @once_per_state
    def numbers(self, state: ProofState) -> dict[str, Any]:
        kl, log_likelihood = self.sample.kl_and_likelihood(float(self.guess[0]))
        return {
            "counts": self.seen,
            "theta": self.guess,
            "kl": kl,
            "log_likelihood": log_likelihood,
            "entropy": self.sample.entropy,
        }

    def edit(self, state: ProofState, edit: Edit) -> Changes:
        if edit.name == "slide":
            return with_parameter(self.model, self.guess, 0, edit.values[1])
        counts = list(self.seen)
        counts[min(int(edit.values[0]), len(counts) - 1)] = min(round(edit.values[-1]), 99)
        return {"counts": counts} if any(counts) else {}

    def remark(self, state: ProofState) -> Caption:
        known, result = self.numbers(state), self.result(state)
        m, (symbol,) = sum(self.seen), self.model.symbols
        loss, entropy = written(-known["log_likelihood"] / m), written(known["entropy"])
        least = self.sample.kl_and_likelihood(self.sample.least_kl)[0]
        match state.phase:
            case "data":
                return Caption(
                    "Data as a distribution",
                    "The empirical distribution gives each outcome its share of the m samples. "
                    "Drag the counts, and θ.",
                    rf"\hat{{P}} = \frac{{1}}{{{m}}} {matrix([self.seen], 0, columns=8)}",
                )
            case "kl":
                return Caption(
                    "From the data to the model",
                    "Every θ gives a model, and KL says how badly it fits.",
                    rf"{symbol} = {written(self.guess, 2)}: \quad {KL} = {result}{NATS}",
                )
            case "split":
                return Caption(
                    "A constant apart",
                    "The cross-entropy is KL lifted by the data's entropy, "
                    "which is the same at every θ.",
                    f"{KL} = {tint(colours.CROSS, loss)} − {tint(colours.P, entropy)} "
                    f"= {result}{NATS}",
                )
            case "samples":
                return Caption(
                    "The usual loss",
                    "To weigh outcomes by their counts is to average over samples: "
                    "this is the mean negative log-likelihood.",
                    rf"{LOSS} = \frac{{{written(-known['log_likelihood'])}}}{{{m}}} "
                    f"= {lit(loss)}{NATS}",
                )
            case "optimum":
                return Caption(
                    "The same optimum",
                    "Lifting a curve does not move its lowest point: "
                    "the least KL is the greatest likelihood.",
                    rf"\arg\min_θ {KL} = \arg\max_θ {LIKELIHOOD} = {result}",
                )
        return Caption(
            "Why KL is a loss",
            say(
                Claim(
                    least < 1e-6,
                    "No model's loss is below the data's entropy. This family gets down to it, "
                    "by matching the data.",
                ),
                otherwise="No model's loss is below the data's entropy. This family cannot match "
                f"the data, and its best is {written(least)} nats above.",
            ),
            f"{LOSS} = {ENTROPY} + {KL} = {loss} ≥ {result}{NATS}",
        )

    def draw(self, state: ProofState, slide: Slide) -> None:
        slide.derivation()
        self._draw_curves(state, slide)
        self._draw_counts(slide)

    def _curves_at(self, thetas: Floats) -> Floats:
        """Rows of θ, KL and the mean loss."""
        thetas = thetas.clip(1e-9, self.model.parameters[0].high - 1e-9)
        loss = -self.sample.log_likelihood(thetas) / len(self.sample.x)
        return np.array([thetas, self.sample.kl(thetas), loss])

    def _draw_curves(self, state: ProofState, slide: Slide) -> None:
        """KL and the loss over θ, the entropy apart."""
        (parameter,), entropy = self.model.parameters, self.sample.entropy
        marked = self._curves_at(np.array([self.guess[0], self.sample.least_kl]))
        (theta, kl, loss), (best, least, lowest) = marked.T.tolist()
        top = axis_end(1.05 * loss, least=2 * np.ceil(lowest + 0.1))
        title = f"{self.model.name}: KL and the loss"
        panel = slide.panel(title, "loss", note="in nats", hint="Drag θ along the axis.")
        plot = panel.plot(parameter.view, (0, top), xlabel=parameter.symbol, glides=False)
        x, kls, losses = self._curves_at(np.linspace(*plot.view[:2], 200))
        panel.numbers = lambda: {parameter.symbol: x, "KL": kls, "loss": losses}

        lights = {
            "kl": ([theta, theta], [0, kl]),
            "entropy": ([theta, theta], [kl, loss]),
            "samples": (x, losses),
            "optimum": ([best, best], [0, lowest]),
            "floor": (plot.view[:2], [entropy, entropy]),
        }
        if slide.caption.lit in lights:
            light_line(plot, *lights[slide.caption.lit])
        plot.line(x, kls, colours.KL, 4)
        plot.line([theta, theta], [0, kl], colours.KL, 7)
        if self.reached(state, "split"):
            plot.band(x, kls, losses, colours.P, 0.1)
            plot.line(x, losses, colours.CROSS, 4)
            plot.line([theta, theta], [kl, loss], colours.P, 7)
            plot.marker(theta, loss, colours.CROSS, size=20)
        if self.reached(state, "floor"):
            plot.horizontal(entropy, colours.P, 4)
            plot.label(best, entropy, "floor", colours.P, "right", shift=(-16, 24), size=22)
        if self.reached(state, "optimum"):
            plot.line([best, best], [0, lowest], "ink", 2, dashed=True)
            plot.marker([best, best], [least, lowest], "ink", size=24, shape=STAR)
        plot.handle((theta, kl), colours.KL, edit=Edit("slide", (0,)))

        side: Align = "left" if theta < plot.view.left + 0.7 * plot.view.width else "right"
        aside = 22 if side == "left" else -22
        words = f"KL {number(kl)}" if self.reached(state, "kl") else "KL"
        plot.label(theta, kl, words, colours.KL, side, shift=(aside, 22), size=24)
        if self.reached(state, "split"):
            name = "loss" if self.reached(state, "samples") else "cross-entropy"
            words = f"{name} {number(loss)}"
            plot.label(theta, loss, words, colours.CROSS, "centre", shift=(0, -36), size=24)
            words = f"entropy {number(entropy)}"
            plot.label(theta, (kl + loss) / 2, words, colours.P, side, shift=(aside, 0), size=24)

    def _draw_counts(self, slide: Slide) -> None:
        outcomes = np.arange(len(self.seen), dtype=float)
        expected = sum(self.seen) * np.exp(self.model.log_density(self.guess, outcomes))
        panel = slide.panel(
            "Counts",
            "counts",
            note=[Key("seen", colours.P, SQUARE), Key("expected by the model", colours.Q, SQUARE)],
            hint="Drag the top of a bar, to change how often that outcome was seen.",
            share=0.55,
        )
        top = 1.1 * axis_end(*self.seen, *expected, least=10)
        plot = bar_plot(panel, [f"{x:.0f}" for x in outcomes], (0, top))
        if slide.caption.lit == "samples":
            light_plot(plot)
        plot.bars(outcomes - 0.2, self.seen, colours.P, 0.36)
        plot.bars(outcomes + 0.2, expected, colours.Q, 0.36)
        plot.marker(outcomes - 0.2, self.seen, "card", colours.P, 18)
        for x, times in enumerate(self.seen):
            plot.grip(x - 0.2, times, Edit("count", (x,)), reach=34)

    def working(self, before: ProofState | None, state: ProofState) -> Working:
        return self.with_line(fit_working(self.family, self.sample, float(self.guess[0])), state)


# Dragging θ makes a new lesson at every frame, while the searches for the optimum stay the same.
@lru_cache(maxsize=4)
def _sample(family: Family, counts: tuple[int, ...]) -> Sample:
    x = np.repeat(np.arange(len(counts), dtype=float), counts)
    return Sample(family, np.array(family.example), x)
