"""The words of the proof that EM climbs."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...core.demo import State
from ...core.scripted import ScriptedCaptions
from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import number
from ..demos.proof import ProofDemo


class Step(NamedTuple):
    title: str
    rule: str
    left: str
    right: str
    lights: str
    sentence: str


_OLD, _NEW = f"θ_{text('old')}", f"θ_{text('new')}"
_SUP, _OWN = f"ℓ_{text('sup')}", r"1[\tilde{z} = 1]"
_SUMMED = rf"\sum_i \log \sum_j p(x, j; θ) + α {_SUP}(θ)"
_WEIGHTED = rf"\sum_i \log \sum_j w_j \frac{{p(x, j; θ)}}{{w_j}} + α {_SUP}(θ)"
_CANCELLED = rf"\sum_i \sum_j w_j \log p(x; {_OLD}) + α {_SUP}({_OLD})"

_STEPS = (
    Step(
        "The objective",
        "Sum over the hidden label j",
        "ℓ(θ)",
        _SUMMED,
        "objective",
        "θ is the first mean. The log of a sum has no easy top, so EM climbs a bound instead.",
    ),
    Step(
        "Bring in w",
        "Multiply and divide by w",
        _SUMMED,
        _WEIGHTED,
        "weights",
        "Any positive w that sum to 1 for each point will do. The inner sum is now a mean.",
    ),
    Step(
        "The bound",
        "Jensen's inequality: log is concave",
        _WEIGHTED,
        rf"\sum_i \sum_j w_j \log \frac{{p(x, j; θ)}}{{w_j}} + α {_SUP}(θ) = B(θ)",
        "bound",
        "The log of a mean is at least the mean of the logs, so B is nowhere above ℓ.",
    ),
    Step(
        "The gap",
        "Subtract: the labels' term cancels",
        "ℓ(θ) − B(θ)",
        r"\sum_i \mathrm{KL}(w \parallel p(z \mid x; θ))",
        "gap",
        "The gap closes only where w is the posterior. Drag θ to find that place.",
    ),
    Step(
        "The E-step",
        "E-step: p(x, j) / w = p(x)",
        f"B({_OLD})",
        _CANCELLED,
        "posterior",
        "With w from Bayes' rule at the old θ, the ratio inside the log is the same for every j.",
    ),
    Step(
        "It touches",
        "Each point's w sum to 1",
        _CANCELLED,
        f"ℓ({_OLD})",
        "touch",
        "So the E-step's bound touches ℓ at the old θ, wherever that is.",
    ),
    Step(
        "The M-step",
        "M-step: set B's slope to 0",
        rf"{_NEW} = \arg\max B",
        rf"\frac{{\sum w_1 x + α \sum {_OWN} \tilde{{x}}}}{{\sum w_1 + α \sum {_OWN}}}",
        "top",
        "B is a parabola in θ. Its top is a weighted mean, in which each label counts α times.",
    ),
    Step(
        "ℓ is above B",
        "Line 3 holds for every θ",
        f"ℓ({_NEW})",
        f"B({_NEW})",
        "above",
        "Now follow the chain down from the new θ. There, ℓ is at least its bound.",
    ),
    Step(
        "B is at its top",
        "Line 7: the M-step maximises B",
        f"B({_NEW})",
        f"B({_OLD})",
        "higher",
        "The bound's top is at least as high as the bound was at the old θ.",
    ),
    Step(
        "B touched ℓ",
        "Line 6: the E-step made B touch",
        f"B({_OLD})",
        f"ℓ({_OLD})",
        "touch",
        "And at the old θ, the bound was ℓ itself.",
    ),
    Step(
        "ℓ never falls",
        "Lines 8 to 10 together",
        f"ℓ({_NEW})",
        f"ℓ({_OLD})",
        "rise",
        "Drag the old θ anywhere, or change α: ℓ cannot fall.",
    ),
)


class ProofCaptions(ScriptedCaptions[ProofDemo, State]):
    names = tuple(step.title for step in _STEPS)

    def remark(self, state: State) -> Caption:
        so_far = zip(_STEPS[: state.iteration + 1], self.demo.lines.values(), strict=False)
        lines = tuple(
            sides.line(step.rule, step.left, step.right, step.lights, 2) for step, sides in so_far
        )
        step = _STEPS[state.iteration]
        return Caption(step.title, step.sentence, self._working(state.phase), lines=lines)

    def score(self, state: State) -> str:
        return f"ℓ = {number(float(self.demo.problem.objective(self.demo.settings.old)), 2)}"

    def verdict(self, state: State) -> str:
        gain = self._rise("climbs")
        return say(
            Claim(gain >= 0.01, f"This iteration raises ℓ by {number(gain, 2)}."),
            otherwise="This iteration moves ℓ by less than 0.01.",
        )

    def _rise(self, name: str) -> float:
        """Rounding error is not worth a power of ten."""
        return round(float(self.demo.lines[name].left - self.demo.lines[name].right), 9)

    def _working(self, phase: str) -> str:
        """The numbers behind the newest line."""
        demo, problem, theta = self.demo, self.demo.problem, self.demo.settings.theta
        w, own, alpha = np.exp(demo.log_w), problem.z_tilde == 0, f"{problem.alpha:g}"
        ell, bound = (number(float(demo.lines[name].right), 2) for name in ("objective", "jensen"))
        gap, gain = (number(self._rise(name), 2) for name in ("above", "higher"))
        i = demo.example
        w1, w2 = (number(each) for each in w[:, i])
        joint = np.exp(problem.log_joint(problem.x, demo.settings.old))
        p1, p2 = (number(each, 5) for each in joint[:, i])
        old = number(float(demo.lines["touch"].right), 2)
        sums = number(w[0] @ problem.x[0], 2), number(problem.x_tilde[0, own].sum(), 2)
        labelled = float(replace(problem, alpha=1).labelled_term(theta))
        touching = f"B({_OLD}) = ℓ({_OLD}) = {lit(old)}"
        return {
            "objective": rf"{_SUP} = \sum \log p(\tilde{{x}}, \tilde{{z}}; θ) \qquad ℓ = "
            f"{number(float(problem.log_evidence(theta).sum()), 2)}"
            f" + {alpha} ({number(labelled, 2)}) = {lit(ell)}",
            "weighted": f"{text('for the circled point, ')} w_1 + w_2 = {w1} + {w2} = {lit('1')}",
            "jensen": rf"\log E_w[r] ≥ E_w[\log r], {text(' with ')} r = \frac{{p(x, j; θ)}}{{w_j}}"
            rf" \qquad B({number(theta, 2)}) = {lit(bound)}",
            "gap": f"ℓ − B = {ell} − ({bound}) = {lit(number(self._rise('jensen'), 2))}",
            "bayes": text("for the circled point, ")
            + rf"\frac{{p(x, 1)}}{{w_1}} = \frac{{{p1}}}{{{w1}}}"
            rf" = \frac{{p(x, 2)}}{{w_2}} = \frac{{{p2}}}{{{w2}}} = p(x) = "
            + lit(number(float(np.exp(problem.log_evidence(demo.settings.old)[i])), 5)),
            "touch": touching,
            "top": rf"{_NEW} = \frac{{{sums[0]} + {alpha} ({sums[1]})}}"
            f"{{{number(w[0].sum(), 2)} + {alpha} · {own.sum()}}} = {lit(number(demo.new, 2))}",
            "above": f"ℓ({_NEW}) − B({_NEW}) = {lit(gap)}",
            "higher": f"B({_NEW}) − B({_OLD}) = {lit(gain)}",
            "level": touching,
            "climbs": f"ℓ({_NEW}) − ℓ({_OLD}) = {text('the gap')} + {text('the gain in B')}"
            f" = {gap} + {gain} = {lit(number(self._rise('climbs'), 2))}",
        }[phase]
