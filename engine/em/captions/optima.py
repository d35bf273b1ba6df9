"""How many starts still climb, and how many reach the best ℓ."""

from dataclasses import replace
from typing import Self

from ...core.showing import Caption
from ...text.claims import Claim, say, say_all
from ...text.formulas import lit, text
from ...text.numbers import count
from ..demos.fitting import FitsState
from ..demos.optima import OptimaDemo
from .mixture import MixtureCaptions, side_by_side


class OptimaCaptions(MixtureCaptions[OptimaDemo, FitsState]):
    def caption(self, state: FitsState) -> Caption:
        going = sum(not fit.stop for fit in state.fits)
        title, sentence = "Many starts", self._opening(state)
        if state.iteration:
            title = "E and M"
            sentence = f"Each run climbs from its own start; {going} still climbing."
        place = f"iteration {state.iteration:,}"
        score = self.with_alpha(self._tally(state) if state.stop else f"{going} still climbing")
        return Caption(title, sentence, self._share(state), "iteration", place, score)

    def compare(self, state: FitsState, other: Self, other_state: FitsState) -> Caption:
        leading = other.caption(other_state) if state.stop else self.caption(state)
        # Labels add terms to ℓ, so each side is measured against its own best.
        formula = side_by_side(other._share(other_state), self._share(state))
        if not (state.stop and other_state.stop):
            sentence = "Each run climbs from its own start, and stops when ℓ stops rising."
            sentence = sentence if state.iteration else leading.sentence
            return replace(leading, sentence=sentence, formula=formula)
        helps = _help("left", other_state), _help("right", state)
        contrast = _contrast(other.demo.at_best(other_state), self.demo.at_best(state))
        sentence = " ".join(filter(None, (contrast, *helps)))
        return replace(leading, title="All have stopped", sentence=sentence, formula=formula)

    def verdict(self, state: FitsState) -> str:
        return f"Every run has stopped: {self._tally(state)}."

    def _opening(self, state: FitsState) -> str:
        redrawn = sum(fit.phase == "rescue" for fit in state.fits)
        starts = {tuple(each.mu for each in fit.mixture) for fit in state.fits}
        return say(
            Claim(
                redrawn,
                "Only the start differs. Drawn again, lest a component collapse onto its labels: "
                f"{count(redrawn, 'start')}.",
            ),
            Claim(len(starts) > 1, "The same points and the same K. Only the start differs."),
            otherwise="There is only one start here, so there can be only one ending.",
        )

    def _tally(self, state: FitsState) -> str:
        at_best, starts = sum(self.demo.at_best(state)), count(len(state.fits), "start")
        collapsed = sum(not self.demo.is_sound(fit) for fit in state.fits)
        tally = f"{at_best} of {starts} reached the best ℓ found"
        return say(
            Claim(not at_best, "every start collapsed"),
            Claim(collapsed, f"{tally}, and {collapsed} collapsed"),
            otherwise=tally,
        )

    def _share(self, state: FitsState) -> str:
        starts = len(state.fits)
        if state.stop:
            name, some = "at the best ℓ", sum(self.demo.at_best(state))
        else:
            name, some = "still climbing", sum(not fit.stop for fit in state.fits)
        return f"{text(name)} = {lit(text(f'{some} of {starts}'))}"


def _contrast(left: tuple[bool, ...], right: tuple[bool, ...]) -> str:
    lead = sum(right) * len(left) - sum(left) * len(right)
    side = "right" if lead > 0 else "left"
    return say(
        Claim(all(left + right), "No contrast here: on each side, every start ends at one ℓ."),
        Claim(lead, f"A start reaches its own side's best ℓ more often on the {side}."),
        otherwise="No contrast here: a start reaches its own side's best ℓ as often on each side.",
    )


def _help(side: str, state: FitsState) -> str:
    redrawn = sum(state.redrawn)
    helps = say_all(
        Claim(redrawn, f"{count(redrawn, 'start')} drawn again"),
        Claim(state.matched, "components matched to the labels"),
    )
    return say(Claim(helps, f"The {side} had help besides EM: {', and '.join(helps)}."))
