"""What is said of the digits, by the picture that is up."""

from dataclasses import replace
from typing import Self

import numpy as np

from ...core.showing import Caption, Captions
from ...text.claims import Claim, say, say_all
from ...text.formulas import lit, matrix, text
from ...text.numbers import count, number, percent
from ..data.digits import DIGITS
from ..demos.digits import START, DigitsDemo
from ..demos.training import TrainingState
from .cost import whole_cost
from .sandbox import two_runs

NEXT = {
    "unrolled": "unroll an image",
    "network": "the network",
    "epoch": "epoch",
    "trained": "the units as images",
    "confusion": "confusion matrix",
    "mistakes": "worst mistakes",
    "pad": "draw a digit",
}


class DigitsCaptions(Captions[DigitsDemo, TrainingState]):
    def caption(self, state: TrainingState) -> Caption:
        remarks = {
            "images": self._images,
            "unrolled": self._unrolled,
            "network": self._network,
            "units": self._units,
            "confusion": self._confusion,
            "mistakes": self._mistakes,
            "pad": self._pad,
        }
        return replace(
            remarks[self.demo.view(state)](state),
            next="" if state.stop else NEXT[self.demo.next_phase(state)],
            place=f"epoch {state.epoch:,}",
            score=self.score(state),
        )

    def score(self, state: TrainingState) -> str:
        tested = "" if state.test_accuracy is None else f", {percent(state.test_accuracy)} in test"
        return f"{percent(state.accuracy)} right in training{tested}"

    def verdict(self, state: TrainingState) -> str:
        return f"The network is {self.score(state)}."

    def compare(self, state: TrainingState, other: Self, other_state: TrainingState) -> Caption:
        scores = other.score(other_state), self.score(state)
        return two_runs(self.caption(state), scores, other_state, state)

    @property
    def notices(self) -> tuple[str, ...]:
        demo = self.demo
        return say_all(
            Claim(demo.white != 1, f"Pixels are divided by {demo.white:g}."),
            Claim(
                demo.settings.weights and demo.tested,
                "Given weights may have been trained on the held-out images.",
            ),
        )

    def _images(self, state: TrainingState) -> Caption:
        demo, side = self.demo, self.demo.side
        total, m = len(demo.data.held_out), demo.training.m
        split = say(
            Claim(demo.tested, f"{m:,} are for training, and {total - m:,} held out for testing."),
            otherwise="All are for training.",
        )
        return Caption(
            "Handwritten digits",
            f"{count(total, 'image')} of {side} × {side} pixels. {split} The digit 0 has label 10.",
            rf"X \text{{ is }} m × n = {lit(f'{m:,} × {side * side:,}')}"
            r" \qquad y ∈ \{1, 2, …, 10\}",
        )

    def _unrolled(self, state: TrainingState) -> Caption:
        side, lines = self.demo.side, "rows" if self.demo.settings.by_rows else "columns"
        return Caption(
            "An image is a vector",
            f"Its {side} {lines}, laid end to end, make one vector of {side * side:,} numbers.",
            rf"x = [x_1, x_2, …, x_{{{side * side}}}]^T \qquad"
            rf" n = {side} × {side} = {lit(f'{side * side:,}')}",
        )

    def _network(self, state: TrainingState) -> Caption:
        demo, network = self.demo, self.demo.network
        weights = say(
            Claim(state.epoch, f"have had {count(state.epoch, 'epoch')} of training"),
            Claim(demo.settings.weights, "are given"),
            otherwise=f"start at random, within ±{START}",
        )
        sizes = (
            rf"Θ^{{({layer})}} \text{{ is }} {len(Theta)} × {Theta.shape[1]}"
            for layer, Theta in enumerate(network.matrices(state.theta), 1)
        )
        label = DIGITS[demo.data.points.labels[demo.chosen(state)]]
        return Caption(
            f"A {network.name} network",
            f"Its {network.parameters:,} weights {weights}. "
            f"The largest output is its answer: it reads this {label} as {self._guess(state)}.",
            r" \qquad ".join([*sizes, self._largest(state)]),
        )

    def _units(self, state: TrainingState) -> Caption:
        demo, settings = self.demo, self.demo.settings
        kind = "hidden unit" if len(settings.hidden) == 1 else "unit of layer 2"
        penalty = demo.training.objective.penalty(state.theta)
        return Caption(
            "Learning" if state.phase == "epoch" else "What the units see",
            f"Each tile is the weights of one {kind if settings.hidden else 'output'}, "
            f"rolled up as an image. The network is {self.score(state)}.",
            whole_cost(state.cost - penalty, penalty, state.cost),
        )

    def _confusion(self, state: TrainingState) -> Caption:
        confusion = self.demo.results(state).confusion
        right, total = int(confusion.trace()), int(confusion.sum())
        wrong = confusion - np.diag(confusion.diagonal())
        true, guess = divmod(int(wrong.argmax()), 10)
        pair = f"{DIGITS[true]} as {DIGITS[guess]} ({count(int(wrong.max()), 'time')})"
        worst = say(
            Claim(right == total, "Nothing lies off it."),
            Claim((wrong == wrong.max()).sum() == 1, f"The commonest mistake is to read {pair}."),
            otherwise=f"No mistake is commoner than to read {pair}.",
        )
        return Caption(
            "Confusion matrix",
            f"The diagonal counts the {self._kind} images that are read rightly. {worst}",
            rf"\text{{accuracy}} = \frac{{\text{{the diagonal}}}}{{\text{{all}}}}"
            rf" = \frac{{{right:,}}}{{{total:,}}} = {lit(text(percent(right / total)))}",
        )

    def _mistakes(self, state: TrainingState) -> Caption:
        results = self.demo.results(state)
        images = count(len(results.labels), f"{self._kind} image")
        if not len(results.mistakes):
            return Caption("No mistakes", f"The network misreads 0 of {images}.", "")
        shown = results.rows.searchsorted(self.demo.chosen(state))
        true, guess = results.labels[shown], results.guesses[shown]
        h_true, h_guess = (f"h_{{{k + 1}}} = {number(results.h[k, shown])}" for k in (true, guess))
        which = say(Claim(shown == results.mistakes[0], "costliest"), otherwise="chosen one")
        return Caption(
            "The worst mistakes",
            f"The network misreads {len(results.mistakes):,} of {images}. "
            f"The {which} is the {DIGITS[true]} that it reads as {DIGITS[guess]}.",
            rf"y = {true + 1} \qquad {h_true} \qquad {h_guess} \qquad"
            rf" \text{{cost}} = {lit(number(results.costs[shown]))}",
        )

    def _pad(self, state: TrainingState) -> Caption:
        if not self.demo.strokes:
            return Caption("Your turn", "Draw a digit on the pad, at any size and anywhere.", "")
        h = matrix(self.demo.followed(state).h.T.round(2), 2, columns=10)
        return Caption(
            "Your turn",
            "The drawing is scaled, and centred on its centre of mass, as MNIST's images are. "
            f"The network reads it as {self._guess(state)}.",
            rf"h = {h}^T \quad {self._largest(state)}",
        )

    @property
    def _kind(self) -> str:
        return "held-out" if self.demo.tested else "training"

    def _winner(self, state: TrainingState) -> int:
        passed = self.demo.followed(state)
        return int(passed.z[passed.L].argmax())

    def _guess(self, state: TrainingState) -> str:
        return DIGITS[self._winner(state)]

    def _largest(self, state: TrainingState) -> str:
        return rf"\arg\max_k \, h_k = {lit(str(self._winner(state) + 1))}"
