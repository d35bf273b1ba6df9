"""Handwritten digits: the images and the network, its training, its mistakes, and a pad."""

import math
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Self

import numpy as np

from ....arrays import Floats
from ....core.caption import Caption
from ....core.lesson import Lesson, WholeTable
from ....core.setting_types import AUTO
from ....core.settings import Changes
from ....core.slide import Series, Slide
from ....core.state import Stop
from ....core.working import Working
from ....core.worksheet import Topic
from ....errors import LecternError
from ....plots.controls import Edit
from ....text.claims import Claim, say, say_all
from ....text.formulas import lit, matrix, text
from ....text.numbers import count, number, percent
from ...data.examples import Examples
from ...drawing.curves import TEST_COLOUR
from ...formulas import two_runs, whole_cost
from ...homework import epoch_working, weights_working
from ...maths.handwriting import as_image
from ...maths.lbfgs import centring
from ...maths.objective import predictions, targets
from ...maths.propagation import Propagation
from ...settings import NEW_START
from ...training import TRAINING_SCHEMA, Training, TrainingState
from ...worksheets.layers import forward
from . import one_image, sheets
from .images import DIGITS, bare_digits, holds_digits, load_digits
from .pad import draw_pad
from .reading import WORST, Reading, Results
from .settings import MOST_DRAWN, DigitsSettings
from .weights import LOAD_DIGITS, SAVE_DIGITS

START = 0.12  # the course's ε
# Each phase, and what it shows. "epoch" repeats, and "trained" is the last of them.
PHASES = {
    "start": "images",
    "unrolled": "unrolled",
    "network": "network",
    "epoch": "units",
    "trained": "units",
    "confusion": "confusion",
    "mistakes": "mistakes",
    "pad": "pad",
}
NEXT = {
    "unrolled": "unroll an image",
    "network": "the network",
    "epoch": "epoch",
    "trained": "the units as images",
    "confusion": "confusion matrix",
    "mistakes": "worst mistakes",
    "pad": "draw a digit",
}


class Digits(Lesson[TrainingState]):
    title = "Handwritten digits"
    point = "The same network, with a pixel for each input, learns to read."

    settings: DigitsSettings
    shown = ("show", "hidden", "train_on", "l2", "test", "by_rows")
    buttons = NEW_START | {"Wipe the pad": Edit("wipe")}
    takes_file = True
    whole_table = WholeTable(holds_digits, bare_digits)
    inputs = (LOAD_DIGITS,)
    outputs = (SAVE_DIGITS,)
    schema = TRAINING_SCHEMA
    worksheet = Topic(forward)
    curves_along = "epoch"

    data: Examples

    def __init__(self, settings: DigitsSettings, data: Examples) -> None:
        super().__init__(settings, data)
        self.training = Training(settings.training, data)
        self.network = self.training.network
        pixels = data.keep("mean", None, lambda: data.training[0][:, 1:].mean(axis=0))
        means = pixels, *(np.full(units, 0.5) for units in settings.hidden)
        self.training.preconditioner = partial(centring, self.network, means)
        self.side = math.isqrt(self.network.sizes[0])
        self.tested = bool(data.held_out.any())
        self.trains = settings.train_on or not settings.weights
        self._point = settings.point % len(data.held_out)

    @classmethod
    def prepare(cls, settings: DigitsSettings) -> Examples:
        return load_digits(settings)

    def start(self) -> TrainingState:
        given, wanted = self.settings.weights, self.network.parameters
        if given and len(given) != wanted:
            raise LecternError(
                f"A {self.network.name} network, for images of {self.side} × {self.side}, has "
                f"{wanted:,} weights, but {len(given):,} are given. Use the images and the hidden "
                "layers that they came from, or take a random start."
            )
        random = np.random.default_rng(self.settings.seed).uniform(-START, START, wanted)
        return self.training.rescored(TrainingState(theta=np.array(given) if given else random))

    def step(self, state: TrainingState) -> TrainingState:
        phase = self.next_phase(state)
        if phase != "epoch":
            return replace(state, phase=phase, stop=Stop.ENDED if phase == "pad" else None)
        state = self.training.epoch(replace(state, stop=None))
        return replace(state, phase="trained", stop=None) if state.stop else state

    def next_phase(self, state: TrainingState) -> str:
        if state.phase == "network" and not self.trains:
            return "trained"
        phases = [*PHASES, "epoch"]  # `--iterations` trains on past the end
        return "epoch" if state.phase == "epoch" else phases[phases.index(state.phase) + 1]

    def resume(self, state: TrainingState) -> TrainingState:
        state = self.training.rescored(state)
        if self.trains and state.epoch:
            return replace(state, phase="epoch")
        return replace(state, stop=Stop.ENDED if state.phase == "pad" else None)

    def edit(self, state: TrainingState, edit: Edit) -> Changes:
        match edit.name:
            case "reseed":
                return {"seed": self.settings.next_seed, "weights": ()}
            case "wipe":
                return {"drawing": ()}
            case "draw":
                if len(self.settings.drawing) >= 3 * MOST_DRAWN:
                    raise LecternError("The pad is full. Wipe it first.")
                return {"drawing": (*self.settings.drawing, *edit.values)}
        raise LecternError(f"This lesson has nothing to {edit.name}.")

    def measure(self, state: TrainingState) -> dict[str, float]:
        return state.measures

    @property
    def pace(self) -> float:
        return 20 if self.trains else 0.4

    def pace_at(self, state: TrainingState) -> float:
        return self.pace if state.phase == "epoch" else 0.4

    @property
    def steps(self) -> int:
        return 5 + (self.settings.epochs if self.trains else 1)

    def is_blank(self, state: TrainingState) -> bool:
        return state.phase == "pad" and not self.strokes

    @property
    def white(self) -> float:
        """What the file's pixels are divided by."""
        return float(self.data.inputs.spread[0, 0])

    def view(self, state: TrainingState) -> str:
        """Which picture is up."""
        return PHASES[state.phase] if self.settings.show == AUTO else self.settings.show

    def x_of(self, row: int) -> Floats:
        return self.data.points.xy[:, row] / self.white

    def as_image(self, x: Floats) -> Floats:
        """The square image of an unrolled x. Leading axes stack images."""
        image = x.reshape(*x.shape[:-1], self.side, self.side)
        return image if self.settings.by_rows else image.mT

    @cached_property
    def strokes(self) -> list[Floats]:
        """The strokes on the pad, each as points × (across, down)."""
        drawing = self.settings.drawing
        points = np.reshape(drawing[: len(drawing) // 3 * 3], (-1, 3))
        return [each for each in np.split(points[:, :2], points[:, 2].nonzero()[0]) if len(each)]

    @cached_property
    def _drawn(self) -> Floats:
        return as_image(self.strokes, self.side).ravel("C" if self.settings.by_rows else "F")

    def chosen(self, state: TrainingState) -> int:
        """The image whose outputs are shown. Beside the mistakes, it is one of them."""
        if self.view(state) != "mistakes":
            return self._point
        results = self.results(state)
        worst: list[int] = results.rows[results.mistakes[:WORST]].tolist()
        return worst[0] if worst and self._point not in worst else self._point

    def followed(self, state: TrainingState) -> Propagation:
        """The forward pass of the chosen image, or of the drawing while the pad is shown."""
        x = self._drawn if self.view(state) == "pad" else self.x_of(self.chosen(state))
        return Propagation(self.network, 1).forward(state.theta, np.r_[1, x][:, None])

    def results(self, state: TrainingState) -> Results:
        def judged() -> Results:
            inputs, labels = self.data.test if self.tested else self.data.training
            passed = Propagation(self.network, len(labels)).forward(state.theta, inputs.T)
            costs = passed.costs(targets(labels, len(DIGITS)).T).sum(axis=0)
            rows = np.flatnonzero(self.data.held_out == self.tested)
            return Results(rows, labels, passed.h, predictions(passed.z[passed.L]), costs)

        return self.data.keep("results", state, judged)

    def reading(self, state: TrainingState) -> Reading:
        """What the network makes of the chosen image, or of the drawing."""
        passed, drawn = self.followed(state), self.view(state) == "pad"
        a = [layer[1:, 0] for layer in passed.with_bias[1:]]
        label = None if drawn else int(self.data.points.labels[self.chosen(state)])
        guess = None if drawn and not self.strokes else int(passed.z[passed.L].argmax())
        return Reading(self.as_image(a[0]), a, label, guess)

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
            remarks[self.view(state)](state),
            next="" if state.stop else NEXT[self.next_phase(state)],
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
        return say_all(
            Claim(self.white != 1, f"Pixels are divided by {self.white:g}."),
            Claim(
                self.settings.weights and self.tested,
                "Given weights may have been trained on the held-out images.",
            ),
        )

    @property
    def file_notices(self) -> tuple[str, ...]:
        return self.data.points.notices

    def _images(self, state: TrainingState) -> Caption:
        side = self.side
        total, m = len(self.data.held_out), self.training.m
        split = say(
            Claim(self.tested, f"{m:,} are for training, and {total - m:,} held out for testing."),
            otherwise="All are for training.",
        )
        return Caption(
            "Handwritten digits",
            f"{count(total, 'image')} of {side} × {side} pixels. {split} The digit 0 has label 10.",
            rf"X \text{{ is }} m × n = {lit(f'{m:,} × {side * side:,}')}"
            r" \qquad y ∈ \{1, 2, …, 10\}",
        )

    def _unrolled(self, state: TrainingState) -> Caption:
        side, lines = self.side, "rows" if self.settings.by_rows else "columns"
        return Caption(
            "An image is a vector",
            f"Its {side} {lines}, laid end to end, make one vector of {side * side:,} numbers.",
            rf"x = [x_1, x_2, …, x_{{{side * side}}}]^T \qquad"
            rf" n = {side} × {side} = {lit(f'{side * side:,}')}",
        )

    def _network(self, state: TrainingState) -> Caption:
        network = self.network
        weights = say(
            Claim(state.epoch, f"have had {count(state.epoch, 'epoch')} of training"),
            Claim(self.settings.weights, "are given"),
            otherwise=f"start at random, within ±{START}",
        )
        sizes = (
            rf"{name} \text{{ is }} {len(part)} × {part.shape[1]}"
            for layer, Theta in enumerate(network.matrices(state.theta), 1)
            for name, part in self.settings.symbols.parts(layer, Theta).items()
        )
        label = DIGITS[self.data.points.labels[self.chosen(state)]]
        guess, largest = self._answer(state)
        return Caption(
            f"A {network.name} network",
            f"Its units are sigmoids. Its {network.parameters:,} parameters {weights}. "
            f"The largest output is its answer: it reads this {label} as {guess}.",
            r" \qquad ".join([*sizes, largest]),
        )

    def _units(self, state: TrainingState) -> Caption:
        settings = self.settings
        kind = (
            "hidden unit"
            if len(settings.hidden) == 1
            else f"unit of layer {settings.symbols.number(2)}"
        )
        penalty = self.training.objective.penalty(state.theta)
        return Caption(
            "Learning" if state.phase == "epoch" else "What the units see",
            f"Each tile is the weights of one {kind if settings.hidden else 'output'}, "
            f"rolled up as an image. The network is {self.score(state)}.",
            whole_cost(settings.symbols, state.cost - penalty, penalty, state.cost),
        )

    def _confusion(self, state: TrainingState) -> Caption:
        confusion = self.results(state).confusion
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
        results = self.results(state)
        images = count(len(results.labels), f"{self._kind} image")
        if not len(results.mistakes):
            return Caption("No mistakes", f"The network misreads 0 of {images}.", "")
        shown = results.rows.searchsorted(self.chosen(state))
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
        if not self.strokes:
            return Caption("Your turn", "Draw a digit on the pad, at any size and anywhere.", "")
        h = matrix(self.followed(state).h.T.round(2), 2, columns=10)
        guess, largest = self._answer(state)
        return Caption(
            "Your turn",
            "The drawing is scaled, and centred on its centre of mass, as MNIST's images are. "
            f"The network reads it as {guess}.",
            rf"h = {h}^T \quad {largest}",
        )

    @property
    def _kind(self) -> str:
        return "held-out" if self.tested else "training"

    def _answer(self, state: TrainingState) -> tuple[str, str]:
        """The digit that the followed image is read as, and the formula that picks it."""
        winner = self.reading(state).guess or 0
        return DIGITS[winner], rf"\arg\max_k \, h_k = {lit(str(winner + 1))}"

    def draw(self, state: TrainingState, slide: Slide) -> None:
        hint = "Click an image to see its outputs. Draw on the pad; the right button wipes it."
        panel = slide.panel(name="digits", hint=hint, share=1.75)
        reading, settings, write = self.reading(state), self.settings, self.settings.symbols
        thetas, chosen = self.network.matrices(state.theta), self.chosen(state)

        def image_at(row: int) -> Floats:
            return self.as_image(self.x_of(row))

        match self.view(state):
            case "images":
                sheets.draw_samples(panel, self.data.points.labels, image_at, chosen)
            case "unrolled":
                one_image.draw_unrolled(panel, reading, settings.by_rows, settings.hovered)
            case "network":
                one_image.draw_network(panel, write, reading, thetas)
            case "units":
                weights = self.as_image(thetas[0][:, 1:])
                sheets.draw_units(panel, write, weights, are_outputs=not settings.hidden)
            case "confusion":
                sheets.draw_confusion(panel, self.results(state), self._kind)
            case "mistakes":
                sheets.draw_mistakes(panel, self.results(state), self._kind, image_at, chosen)
            case "pad":
                draw_pad(panel, self.strokes, reading)
        one_image.draw_outputs(slide, reading)
        self._draw_accuracy(slide)

    def _draw_accuracy(self, slide: Slide) -> None:
        def curve(name: str, label: str, colour: str) -> Series:
            return Series(
                name, label, colour, reading=lambda history, at: percent(history[name][at])
            )

        series = [curve("test accuracy", "test", TEST_COLOUR)] if self.tested else []
        series.append(curve("accuracy", "train", "accent"))
        note = ", ".join(f"{each.label} {percent(slide.history[each.name][-1])}" for each in series)
        hint = "Hover to read the accuracy at any epoch."
        panel = slide.panel(
            "Accuracy", "digit accuracy", note="" if slide.other else note, hint=hint
        )
        # With room above 1 for a label, but not for a tick
        panel.curve(*series, xlabel="epoch", first_span=25, y_range=lambda low, high: (0, 1.19))

    def report(self, state: TrainingState) -> dict[str, Any]:
        confusion = self.results(state).confusion
        return self.training.report(
            state, l2=self.settings.l2, white=self.white, confusion=confusion
        )

    def working(self, before: TrainingState | None, state: TrainingState) -> Working:
        if state.phase in ("epoch", "trained"):
            return epoch_working(self.training, before, state)
        work = weights_working(self.training, state)
        if state.phase in ("confusion", "mistakes"):
            results = self.results(state)
            inputs, _ = self.data.test if self.tested else self.data.training
            work.reads("X has a row for each image that is judged.", X=inputs[:, 1:])
            work.reads("label and guess number the outputs from 1.", label=results.labels + 1)
            work.finds(
                "h", results.h.T, "the sigmoid outputs of a forward pass, a row for each image"
            )
            work.finds("guess", results.guesses + 1, "the largest output")
            rule = "how many images have each label (the row) and each guess (the column)"
            return work.finds("confusion", results.confusion, rule)
        passed = self.followed(state)
        x = passed.with_bias[1][1:, 0]
        work.reads("x is the image on show, unrolled.", x=x).forward(passed, passed.L, "x")
        return work.shows(image=self.as_image(x))
