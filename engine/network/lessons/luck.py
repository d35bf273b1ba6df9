"""A hundred starts, trained at once as one stack of networks."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ...arrays import Bytes, Floats
from ...core.caption import Caption
from ...core.lesson import Lesson, Versus
from ...core.schema import ARRAY, WHOLE, Each, state
from ...core.setting_types import Choice, Integer, Number
from ...core.settings import SEEDS, Changes, Effect, setting
from ...core.slide import Series, Slide
from ...core.state import State, Stop
from ...core.working import Working
from ...plots.controls import Button, Hover, OpenLesson
from ...plots.pen import paired
from ...text.claims import Claim, say
from ...text.formulas import lit
from ...text.numbers import count, percent
from ..data.examples import Examples
from ..drawing.shading import signed
from ..drawing.view import View
from ..formulas import activation_name, at_limit
from ..maths.network import Network
from ..maths.objective import predictions, targets
from ..maths.optimisers import UPDATES, Memory
from ..maths.propagation import Propagation
from ..settings import ACTIVATION, LARGEST, OPTIMISERS, NetworkSettings, NotationSettings, without
from ..working import EXAMPLES, NetworkWorking

STARTS, POINTS = 100, 200
ACROSS, SIDE = 10, 28  # tiles in a row of the mosaic, and pixels in a tile's side
EDGES = 3
CLEAR_LEAD = 10  # starts; a smaller one may itself be luck
TRAINING = "activation", "optimiser", "rate"  # two runs that differ in these are no fair test
OPEN = "Click one to open it."


@dataclass(frozen=True, kw_only=True, eq=False)
class LuckState(State):
    thetas: Floats  # starts × parameters
    accuracies: Floats
    memory: Memory = ()
    overflowed: int = 0

    @property
    def successes(self) -> int:
        return int((self.accuracies == 1).sum())


class Luck(Lesson[LuckState]):
    title = "Luck of the start"
    point = "Success can depend on the start. Do spare units improve the odds?"

    settings: NotationSettings
    units = setting(6, "Hidden units", Integer(1, 8), "The units in the one hidden layer.")
    activation = setting("relu", "Activation", ACTIVATION, "The hidden units' function g.")
    optimiser = setting(
        "momentum",
        "Optimiser",
        Choice({name: OPTIMISERS[name] for name in UPDATES}),
        "The update rule.",
    )
    rate = setting(0.3, "Learning rate α", Number(1e-4, 3, log=True), "The size of an update.")
    epochs = setting(400, "Epoch limit", Integer(1, 5000), "How long they train.", Effect.LIVE)
    hovered = setting(
        -1,
        "Hovered start",
        Integer(-1, STARTS - 1),
        "The start under the pointer, from 0.",
        Effect.HOVER,
        in_form=False,
    )
    versus = Versus({"units": 3})
    shown = ("units", "activation", "optimiser", "rate", "epochs", "seed")
    offers = {"activation": without(ACTIVATION.options, "step", "linear")}
    schema = state(LuckState, thetas=ARRAY, accuracies=ARRAY, memory=Each(ARRAY), overflowed=WHOLE)
    curves_along = "epoch"
    pace = 50

    data: Examples
    _last: Floats | None = None  # the weights of the last forward pass

    def __init__(self, settings: NotationSettings, data: Examples) -> None:
        super().__init__(settings, data)
        self.network = Network.of((2, self.units, 1), self.activation)
        self.seeds = [(settings.seed + start) % SEEDS for start in range(STARTS)]

    @classmethod
    def prepare(cls, settings: Any) -> Examples:
        return Examples.load(NetworkSettings().changed(single_run(settings)))

    def start(self) -> LuckState:
        thetas = np.array([self.network.random_start(seed) for seed in self.seeds])
        return LuckState(thetas=thetas, accuracies=self._accuracies(thetas))

    @np.errstate(all="ignore")
    def step(self, state: LuckState) -> LuckState:
        epoch, update = state.iteration + 1, UPDATES[self.optimiser]
        y = self.data.training[1][None].astype(float)
        D = self._forward(state.thetas).backward(y) / POINTS
        thetas, memory = update(state.thetas, D, state.memory, self.rate, epoch)
        # A network that would overflow stays where it is, and the others go on.
        finite = abs(thetas).max(axis=1, keepdims=True) < math.sqrt(LARGEST)
        thetas = np.where(finite, thetas, state.thetas)
        accuracies = self._accuracies(thetas)
        state = replace(state, iteration=epoch, phase="epoch", overflowed=int((~finite).sum()))
        return self.resume(replace(state, thetas=thetas, accuracies=accuracies, memory=memory))

    def resume(self, state: LuckState) -> LuckState:
        return replace(state, stop=Stop.LIMIT if state.iteration >= self.epochs else None)

    @property
    def steps(self) -> int:
        return self.epochs

    def _accuracies(self, thetas: Floats) -> Floats:
        right = predictions(self._forward(thetas).z[3]) == self.data.training[1]
        accuracies: Floats = right.sum(axis=1) / POINTS
        return accuracies

    def _forward(self, thetas: Floats) -> Propagation:
        """Every network's forward pass. The last is kept: an epoch ends where the next begins."""
        if thetas is not self._last:
            self._propagation.forward(thetas, self.data.training[0].T)
            self._last = thetas
        return self._propagation

    @cached_property
    def _propagation(self) -> Propagation:
        return Propagation(self.network, POINTS, stack=(STARTS,))

    def measure(self, state: LuckState) -> dict[str, float]:
        return {"successes": state.successes}

    def caption(self, state: LuckState) -> Caption:
        sentence = say(
            Claim(
                state.overflowed,
                f"{state.overflowed} would overflow, and stay at their "
                "last finite weights. Lower the learning rate.",
            ),
            otherwise=f"The same data and the same training, from 100 random starts. {OPEN}",
        )
        place, score = f"epoch {state.iteration:,}", f"{state.successes} of {STARTS} reach 100%"
        return Caption("Luck of the start", sentence, self._share(state), "epoch", place, score)

    def compare(self, state: LuckState, other: Self, other_state: LuckState) -> Caption:
        caption = self.caption(state)
        runs = (other, other_state.successes), (self, state.successes)
        (few, few_won), (many, many_won) = sorted(runs, key=lambda run: run[0].units)
        alike = few.settings.differences(many.settings).keys().isdisjoint(TRAINING)
        fair = alike and not (state.overflowed or other_state.overflowed)
        clear = fair and many_won >= few_won + CLEAR_LEAD
        sentence = say(
            Claim(
                clear and few.units < EDGES <= many.units and not few_won,
                f"With {count(few.units, 'unit')} for three edges, no start succeeds. "
                f"With {many.units}, {many_won} do. {OPEN}",
            ),
            Claim(
                clear and EDGES <= few.units < many.units,
                f"Spare units are spare chances: more starts get every point right. {OPEN}",
            ),
            otherwise=caption.sentence,
        )
        formula = rf"{other._share(other_state)} \qquad {caption.formula}"
        return replace(caption, sentence=sentence, formula=formula)

    def verdict(self, state: LuckState) -> str:
        return at_limit(self.epochs)

    def _share(self, state: LuckState) -> str:
        units = count(self.units, f"{activation_name(self.activation)} unit")
        share = rf"\frac{{{state.successes}}}{{{STARTS}}}"
        return rf"P(\text{{all points right}} \mid \text{{{units}}}) ≈ {lit(share)}"

    def draw(self, state: LuckState, slide: Slide) -> None:
        hint = "Bright tiles get every point right. Click one to open it."
        plot = slide.panel(f"{STARTS} starts", "mosaic", hint=hint, share=1.5).diagram(
            (0, ACROSS), (ACROSS, 0), aspect="square", margin=(0, 0, 0, 34)
        )
        plot.image(self._mosaic(state))
        cuts = np.array([[(cut, 0), (cut, ACROSS)] for cut in range(1, ACROSS)])
        plot.lines([*cuts, *cuts[..., ::-1]], "card", 4)
        for tile, alone in self._tiles:
            opens = OpenLesson("triangle", alone, state.iteration)
            plot.chart.controls += [tile, Button(tile.xy, opens)]
        words = "bright: every point right"
        if (start := self.hovered) >= 0:
            row, column = divmod(start, ACROSS)
            plot.box((column, column + 1), (row, row + 1), edge="ink", width=3, radius=4)
            words = f"seed {self.seeds[start]}: {percent(state.accuracies[start])}"
        plot.text(ACROSS / 2, ACROSS, words, "muted", align="centre", shift=(0, 20))

        successes = Series(
            "successes", reading=lambda history, at: f"{history['successes'][at]:.0f}"
        )
        panel = slide.panel("Starts at 100%, by epoch", "successes")
        panel.curve(successes, first_span=100, y_range=lambda low, high: (0, STARTS))

    @cached_property
    def _tiles(self) -> list[tuple[Hover, Changes]]:
        """Each start's tile, and the settings that open it alone. Made once, for speed."""
        tiles: list[tuple[Hover, Changes]] = []
        for start, seed in enumerate(self.seeds):
            row, column = divmod(start, ACROSS)
            tile = Hover(paired((column, column + 1), (row, row + 1)), {"hovered": start})
            tiles.append((tile, {**single_run(self.settings), "seed": seed}))
        return tiles

    @np.errstate(all="ignore")
    def _mosaic(self, state: LuckState) -> Bytes:
        """Every start's decision, as one image. It is faint where a start has not succeeded."""
        x = View.of(self.data, self.settings.zoom).grid(SIDE, np.float32)
        z = np.empty((ACROSS, ACROSS, SIDE * SIDE), np.float32)
        for row, thetas in enumerate(state.thetas.reshape(ACROSS, ACROSS, -1)):
            z[row] = self._row_pass.forward(thetas, x, with_h=False).z[3][:, 0]
        # A tile is too small for shades of h: it shows the decision, with a soft edge.
        z *= 12 / (np.abs(z).mean(axis=2, keepdims=True).clip(max=3) + 1e-9)
        maps = np.tanh(z, out=z)
        maps[state.accuracies.reshape(ACROSS, ACROSS) < 1] *= 0.4
        tiled = maps.reshape(ACROSS, ACROSS, SIDE, SIDE).swapaxes(1, 2).reshape(ACROSS * SIDE, -1)
        return signed(tiled, 0.95)

    @cached_property
    def _row_pass(self) -> Propagation:
        """For one row of the mosaic, which stays in the processor's cache."""
        return Propagation(self.network, SIDE * SIDE, np.float32, (ACROSS,))

    def report(self, state: LuckState) -> dict[str, Any]:
        return {
            "successes": state.successes,
            "seeds": self.seeds,
            "accuracies": state.accuracies,
            "points": POINTS,
            "iterations": state.iteration,
        }

    def working(self, before: LuckState | None, state: LuckState) -> Working:
        inputs, labels = self.data.training
        work = NetworkWorking(self.settings.symbols, self.network, state.thetas, self.activation)
        work.reads("The first axis of the weights runs over the starts.")
        work.reads(EXAMPLES, X=inputs[:, 1:], y=targets(labels, 1))
        rule = "for each start, the share of the examples where its output's z ≥ 0 just if y = 1"
        work.finds("accuracies", state.accuracies, rule)
        work.finds("successes", state.successes, "how many accuracies are 1")
        if before:
            work.shows(**work.named(before.thetas, suffix="_old"))
        return work.shows(alpha=self.rate, optimiser=self.optimiser)


def single_run(settings: Any) -> Changes:
    """The settings with which `triangle` trains one of these networks, all but its seed."""
    shared = {key: getattr(settings, key) for key in (*TRAINING, "epochs", "notation")}
    data = {"dataset": "triangle", "points": POINTS, "test": 0, "standardize": True}
    training = {"hidden": (settings.units,), "batch": 0, "tolerance": 0, "goal": 0}
    return shared | data | training | {"lines": "switch"}
