"""What Fisher information is: the spread of the scores, and the mean curvature."""

from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...core.schema import state
from ...core.scripted import ScriptedLesson
from ...core.settings import Effect
from ...core.slide import Slide
from ...core.state import State
from ...core.working import Working
from ...core.worksheet import Topic
from ...plots.extent import DATA
from ...plots.shapes import Key
from ...text.claims import Claim, say
from ...text.formulas import lit, matrix, text
from ...text.numbers import count, number
from .. import colours
from ..drawing.axes import side_by_side
from ..drawing.densities import draw_histogram
from ..formulas import tint
from ..homework import FISHER_RULE, family_working
from ..maths.families import FAMILIES, Family
from ..parameters import checked_point, sample_from
from ..settings import along_setting, family_setting, point_setting
from ..worksheets import gaussian as questions

# How many samples each phase has
SIZES = {
    "one": 1,
    "two": 2,
    "three": 3,
    "ten": 10,
    "thirty": 30,
    "spread": 30,
    "curvature": 30,
    **{str(n): n for n in (100, 300, 1000, 3000, 10_000, 30_000, 100_000)},
}
MOST_CURVES = 30


class Draws:
    """One long sample, of which each step uses the first n."""

    def __init__(self, family: Family, theta: Floats, x: Floats) -> None:
        self.family, self.theta, self.x = family, theta, x
        self.fisher = family.fisher(theta)
        self.scores = family.score(theta, x)
        self.sizes = np.union1d(np.geomspace(1, len(x), 120).round(), [*SIZES.values()]).astype(int)
        self.means = self._running(self.scores)
        # The mean is known to be 0, so the covariance is taken about 0.
        self.covariances = self._running(self.scores[:, None] * self.scores)
        self.curvatures = -self._running(family.hessian(theta, x))

    def at(self, n: int) -> tuple[Floats, Floats, Floats]:
        """The mean score, the scores' covariance, and the negative mean Hessian."""
        i = np.searchsorted(self.sizes, n)
        return self.means[..., i], self.covariances[..., i], self.curvatures[..., i]

    def _running(self, values: Floats) -> Floats:
        blocks = np.add.reduceat(values, np.append(0, self.sizes[:-1]), axis=-1)
        means = blocks.cumsum(axis=-1) / self.sizes
        rounding = 1e-13 * abs(values[..., :1])  # what terms that cancel leave behind
        return np.where(abs(means) < rounding, 0.0, means)


class Score(ScriptedLesson[State]):
    title = "What Fisher information is"
    point = "As n grows, scores average to 0, and their mean square and curvature tend to I(θ)."
    conclusion = "As n grows, the scores' mean square and the mean curvature both tend to I(θ)."

    family = family_setting()
    theta = point_setting("θ", "What the samples are drawn from.")
    along = along_setting(
        "Parameter drawn", "The pictures vary this one. The formulas show them all.", Effect.VIEW
    )
    preset = {"seed": 24}
    shown = ("family", "along", "seed")
    worksheet = Topic(questions.scores)

    data: Draws
    schema = state(State)
    phases = {phase: count(n, "sample") for phase, n in SIZES.items()}
    phases |= {"spread": "their spread", "curvature": "the curvature"}
    pace = 1

    @classmethod
    def prepare(cls, settings: Any) -> Draws:
        family = FAMILIES[settings.family]
        theta = checked_point(family, "theta", settings.theta or family.example)
        return Draws(family, theta, sample_from(family, theta, max(SIZES.values()), settings.seed))

    @property
    def varied(self) -> int:
        """The index of the parameter that the pictures vary."""
        return 0 if self.along == "first" else len(self.data.theta) - 1

    def report(self, state: State) -> dict[str, Any]:
        n = SIZES[state.phase]
        names = "mean_score", "score_covariance", "negative_mean_hessian"
        estimates = dict(zip(names, self.data.at(n), strict=True))
        return {"theta": self.data.theta, "samples": n, **estimates, "fisher": self.data.fisher}

    def score(self, state: State) -> str:
        return count(SIZES[state.phase], "sample")

    def caption(self, state: State) -> Caption:
        draws, n = self.data, SIZES[state.phase]
        mean, covariance, curvature = map(_entries, draws.at(n))
        fisher = f"{tint(colours.FISHER, 'I(θ)')} = {_entries(draws.fisher)}"
        spread = tint(colours.P, rf"{text('mean')} \, s s^T")
        bend = tint(colours.CURVATURE, rf"−{text('mean')} \, ∇^2 \ln p")
        average = rf"\frac{{1}}{{{n}}} \sum"
        if n <= 3:
            x = self._outcome(n - 1)
            symbols = ", ".join(text(symbol) for symbol in draws.family.symbols)
            return Caption(
                "The score",
                f"Draw x = {x}. Its score is the slope of its log-likelihood: its pull on θ.",
                rf"s = ∇_{{{symbols}}} \ln p_θ({x}) = {lit(_entries(draws.scores[:, n - 1]))}",
            )
        if state.phase == "spread":
            return Caption(
                "Their spread",
                "Steep slopes say much about θ. Their mean square estimates "
                "the Fisher information I(θ).",
                rf"{spread} = {average} s s^T = {lit(covariance)} \quad {fisher}",
            )
        if state.phase == "curvature":
            return Caption(
                "The curvature",
                "Now ignore the slopes, and ask how sharply the curves bend on average.",
                rf"{bend} = −{average} ∇^2 \ln p_θ(x) = {lit(curvature)} \quad {fisher}",
            )
        scores, symbol = draws.scores[self.varied, :n], draws.family.symbols[self.varied]
        one_way = Claim(
            not scores.min() < 0 < scores.max(),
            f"No two of these {n:,} samples pull {symbol} opposite ways. "
            "The pulls cancel only once the other outcomes come up.",
        )
        if not self.reached(state, "spread"):
            both_ways = f"Samples pull {symbol} both ways. At the true θ, they cancel on average."
            return Caption(
                "The mean score",
                say(one_way, otherwise=both_ways),
                rf"\bar{{s}} = {average} ∇ \ln p_θ(x) = {lit(mean)} \quad E[s] = 0",
            )
        return Caption(
            count(n, "sample"),
            say(
                one_way,
                otherwise="The mean score tends to 0, "
                "while spread and curvature tend to the same I(θ).",
            ),
            rf"\bar{{s}} = {mean} \quad {spread} = {lit(covariance)} \quad "
            rf"{bend} = {lit(curvature)} \quad {fisher}",
        )

    def _outcome(self, index: int) -> str:
        return number(self.data.x[index], 0 if self.data.family.discrete else 3)

    def draw(self, state: State, slide: Slide) -> None:
        self._draw_fan(state, slide, self.varied)
        self._draw_scores(state, slide, self.varied)
        self._draw_estimates(state, slide, self.varied)

    def _draw_fan(self, state: State, slide: Slide, i: int) -> None:
        """Each sample's log-likelihood against parameter i, less its value at θ."""
        draws, n = self.data, SIZES[state.phase]
        family, theta, fisher = draws.family, draws.theta, draws.fisher[i, i]
        axis, reach = np.eye(len(theta))[i], 0.8 * max(fisher, 1e-12) ** -0.5
        back, forth = np.minimum(0.9 * family.room(theta, np.outer(axis, [-1, 1])), reach)
        note = count(n, "sample") if n <= MOST_CURVES else f"{MOST_CURVES} of {n:,} samples"
        panel = slide.panel(f"{family.name}: each sample's log-likelihood", "fan", note=note)
        plot = panel.plot(
            (theta[i] - back, theta[i] + forth),
            (-1, 0.8),
            xlabel=family.symbols[i],
            ylabel="change from θ, in nats",
            zoom=DATA,
        )
        d, drawn = np.linspace(*plot.view[:2], 25) - theta[i], draws.x[: min(n, MOST_CURVES)]
        moved, x = (theta[:, None] + np.outer(axis, d))[..., None], theta[i] + d
        fan = (family.log_density(moved, drawn) - family.log_density(theta, drawn)).T
        curves = {f"sample {index}": np.stack([x, y]) for index, y in enumerate(fan, 1)}
        panel.numbers = lambda: side_by_side(family.symbols[i], curves)

        few, bent = n <= 3, self.reached(state, "curvature")
        plot.vertical(theta[i], "rule")
        with plot.group(fades=n >= 3):  # a curve that comes alone is bold, and needs no fade
            paths = (xy.T for xy in curves.values())
            plot.lines(paths, colours.P, 3 if few else 2.2, alpha=0.25 if bent else 0.55)
            if few:
                plot.line(x, fan[-1], colours.P, 6)
        if few:
            score = draws.scores[i, n - 1]
            plot.line(x, (score * d).clip(-9, 9), "ink", dashed=True)
            words = f"slope = score = {number(score)}"
            plot.label(theta[i], plot.view.top, words, "ink", "centre", size=26)
            for index, y in enumerate(fan):
                words = f"x = {self._outcome(index)}"
                plot.label(x[-1], y[-1], words, colours.P, "right", shift=(0, -22), size=22)
        if bent:
            mean, _, curvature = draws.at(n)
            own, limit = np.clip(
                [mean[i] * d - curvature[i, i] * d**2 / 2, -fisher * d**2 / 2], -9, 9
            )
            plot.line(x, own, colours.CURVATURE, 7)
            plot.line(x, limit, colours.FISHER, 5, dashed=True)
            words = "mean slope and bend"
            plot.label(x[0], own[0], words, colours.CURVATURE, shift=(0, 36), size=23)
            plot.label(x[-1], limit[-1], "−½ I(θ) d²", colours.FISHER, shift=(0, 36), size=23)
        plot.marker(theta[i], 0, "ink", "card", 18)

    def _draw_scores(self, state: State, slide: Slide, i: int) -> None:
        """A histogram, with its mean and its spread."""
        draws, n, spread_known = self.data, SIZES[state.phase], self.reached(state, "spread")
        means, covariance, _ = draws.at(n)
        mean, variance = means[i], covariance[i, i]
        reach = 4 * max(draws.fisher[i, i], 1e-12) ** 0.5
        if draws.family.discrete:  # the score of a rare outcome is far out, and must show
            outcomes = np.linspace(*draws.family.bulk(draws.theta), 3).round()
            reach = max(reach, 1.1 * abs(draws.family.score(draws.theta, outcomes)[i]).max())
        counts, edges = np.histogram(draws.scores[i, :n], 41, (-reach, reach))
        bins = np.stack([(edges[1:] + edges[:-1]) / 2, counts / max(counts.max(), 3)])
        note = f"mean {number(mean)}" + f", mean square {number(variance)}" * spread_known
        panel = slide.panel(f"Scores for {draws.family.symbols[i]}", "scores", note=note)
        panel.numbers = lambda: side_by_side("score", {"height": bins})
        plot = panel.plot((-reach, reach), (0, 1.3), xlabel="s", yticks=())
        draw_histogram(plot, bins, colours.P, 0.6)
        plot.vertical(0, "rule")
        plot.line([mean, mean], [0, 1.12], "ink", 4)
        if spread_known:
            for end in (-(variance**0.5), variance**0.5):
                plot.arrow((0, 1.12), (end, 1.12), colours.P)
            plot.label(variance**0.5, 1.12, "spread", colours.P, shift=(14, 0))
        plot.label(mean, 0.85, "mean", "ink", shift=(12, 0))

    def _draw_estimates(self, state: State, slide: Slide, i: int) -> None:
        """The mean square and the curvature against n."""
        draws, fisher, most = self.data, self.data.fisher[i, i], len(self.data.x)
        keys = Key("mean square", colours.P), Key("curvature", colours.CURVATURE)
        running = {"spread": draws.covariances, "curvature": draws.curvatures}
        trails = {
            key: np.stack([draws.sizes, each[i, i]])[:, draws.sizes <= SIZES[state.phase]]
            for key, (phase, each) in zip(keys, running.items(), strict=True)
            if self.reached(state, phase)
        }
        panel = slide.panel("Two roads to I(θ)", "estimates", note=keys)
        panel.numbers = lambda: side_by_side("n", {key.words: xy for key, xy in trails.items()})
        fit = [*trails.values(), np.array([[1, most], [fisher, fisher]])]
        plot = panel.plot((1, most), (0, 2 * fisher), xlabel="n", xlog=True, fit=fit, glides=False)
        plot.horizontal(fisher, colours.FISHER, 3.5)
        for key, (n, estimate) in trails.items():
            plot.line(n, estimate, key.colour)
            plot.marker(n[-1], estimate[-1], key.colour)
        words = f"I(θ) for {draws.family.symbols[i]}: {number(fisher)}"
        plot.label(plot.view.right, fisher, words, colours.FISHER, shift=(0, -30))

    def working(self, before: State | None, state: State) -> Working:
        draws, n = self.data, SIZES[state.phase]
        mean, covariance, curvature = draws.at(n)
        work = family_working(self.family, theta=draws.theta, x=draws.x[:n])
        work.finds("scores", draws.scores[:, :n].T, "a row s = ∇ ln p(x; theta) for each x")
        work.finds("mean_score", mean, "the mean of s")
        work.finds("covariance", covariance, "the mean of s sᵀ")
        work.finds("curvature", curvature, "the mean of −∇² ln p(x; theta)")
        return work.finds("I", draws.fisher, FISHER_RULE)


def _entries(values: Floats) -> str:
    return number(values.item()) if values.size == 1 else matrix(values)
