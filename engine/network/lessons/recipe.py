"""The recipe: an architecture, then the six steps of training it, of which the last goes on."""

from dataclasses import replace

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...core.slide import Panel, Slide
from ...core.working import Working
from ...core.worksheet import Topic
from ...errors import LecternError
from ...plots.plot import Plot
from ...text.claims import Claim, say
from ...text.formulas import lit, matrix, text
from ...text.numbers import count, number
from ..drawing.curves import draw_costs
from ..drawing.diagram import DIAGRAM_HINT, Diagram
from ..drawing.focus import Focus, backwards, forwards
from ..drawing.plane import Plane
from ..drawing.shading import NEGATIVE, POSITIVE
from ..formulas import check_formula
from ..homework import check_working, epoch_working, examples_working
from ..lesson import TrainingLesson
from ..maths.check import PASS_MARK, Check
from ..notation import Notation
from ..settings import NEW_START, TEXTBOOK, TRAINABLE
from ..training import TrainingState
from ..worksheets.one_unit import gradient

STEPS = (
    "Architecture",
    "1  Random start",
    "2  Forward pass",
    "3  Cost J",
    "4  Backpropagation",
    "5  Gradient check",
    "6  Minimise J",
)
CHECK, MINIMISE = 5, 6
MOST_SHOWN = 200  # of one matrix's weights, or of the slopes
HINT = "From the forward pass to backpropagation, click any point to follow it."


class Recipe(TrainingLesson):
    title = "The recipe"
    point = "Choose an architecture, then take six steps from a random start towards a minimum."

    preset = (
        TEXTBOOK
        | {"dataset": "blobs", "classes": 3, "points": 150, "noise": 0.3, "hidden": (4,)}
        | {"activation": "sigmoid", "optimiser": "lbfgs", "l2": 0.1, "epochs": 60}
    )
    shown = ("dataset", "classes", "hidden", "activation", "optimiser", "l2")
    more = ("points", "noise", "features", "rate", "epochs", "data_seed", "notation", "seed")
    offers = TRAINABLE
    buttons = NEW_START
    worksheet = Topic(gradient)

    prelude = {
        "start": "architecture",
        "random": "random start",
        "forward": "forward pass",
        "cost": "cost",
        "backward": "backpropagation",
        "check": "gradient check",
        "check off": "check off",
    }
    route = []  # it has its own way through an epoch
    pace = 4

    def start(self) -> TrainingState:
        if not self.training.m:
            raise LecternError("The recipe needs training points. Choose other data.")
        return super().start()

    @property
    def steps(self) -> int:
        return len(self.prelude) - 1 + min(self.settings.epochs, 1000)

    def check(self, state: TrainingState) -> Check:
        key = state.theta.tobytes(), self.settings.l2, self.settings.l1
        return self.examples.keep("check", key, lambda: self.training.check(state.theta))

    def caption(self, state: TrainingState) -> Caption:
        caption = super().caption(state)
        return replace(caption, next="minimise") if state.phase == "check off" else caption

    def remark(self, state: TrainingState) -> Caption:
        write = self.write
        match state.phase:
            case "start":
                return self._architecture()
            case "random":
                return self._random(state)
            case "forward":
                return self._forward(state)
            case "cost":
                sentence = f"J says how wrong h is, over all {self.training.m:,} examples."
                return Caption("3. Compute the cost", sentence, self.cost_formula(state))
            case "backward":
                D = self.training.objective.evaluate(state.theta)[1]
                return Caption(
                    "4. Backpropagate",
                    f"Every example's δ flows back, and the sums give all {len(D):,} slopes of J.",
                    rf"{write.names('l', 'sum')[0]} = \sum_i "
                    rf"{write.delta('l+1')} ({write.a('l')})^T \qquad "
                    rf"{write.slopes} = \frac{{∂J}}{{∂θ}} = {lit(matrix(D[None], columns=6))}^T",
                )
            case "check":
                return self._check(state)
            case "check off":
                n = self.network.parameters
                return Caption(
                    "Turn the check off",
                    f"It computes J {2 * n:,} times for one gradient, "
                    "which backpropagation gets from one pass forward and one back.",
                    rf"2 × {n:,} {text(' parameters')} = {lit(f'{2 * n:,}')} {text(' passes')}",
                )
        return replace(super().remark(state), title="6. Minimise J")

    def _architecture(self) -> Caption:
        sizes, classes = self.network.sizes, len(self.examples.points.classes)
        outputs = say(
            Claim(sizes[-1] == 1, "2 classes need one output"),
            otherwise=f"{classes} classes get {classes} outputs",
        )
        layers = r" \quad ".join(f"{self.write.s(j)} = {size}" for j, size in enumerate(sizes, 1))
        return Caption(
            "Choose an architecture",
            f"{sizes[0]} features make {sizes[0]} inputs, and {outputs}. "
            f"It has {self.units_named}.",
            rf"{layers} \qquad {lit(f'{self.network.parameters:,}')} {text(' parameters')}",
        )

    def _random(self, state: TrainingState) -> Caption:
        ranges = (
            f"ε^{{{self.write.raised.format(j)}}} = {lit(number(reach))}"
            for j, reach in enumerate(self.network.start_ranges, 1)
        )
        drawn = np.array_equal(state.theta, self.network.random_start(self.settings.seed))
        sentence = say(
            Claim(drawn, "Every weight is drawn from [−ε, ε], so that no two units start alike."),
            otherwise="The recipe draws every weight from [−ε, ε]. These weights came another way.",
        )
        sizes = f"{self.write.s('l')} + {self.write.s('l+1')}"
        rule = rf"ε = \frac{{\sqrt{{6}}}}{{\sqrt{{{sizes}}}}} \qquad "
        return Caption("1. Start at random", sentence, rule + r" \quad ".join(ranges))

    def _forward(self, state: TrainingState) -> Caption:
        write, passed = self.write, self.walkthrough(state).passed
        output = text("softmax") if self.settings.loss == "softmax" else "σ"
        hidden = rf"{write.a('l+1')} = g({write.weighted('l')}) \qquad " if passed.L > 2 else ""
        return Caption(
            "2. Propagate forward",
            f"Each example goes through {self.units_named} to its h. This is the circled one.",
            f"{hidden}h = {output}({write.weighted(passed.L - 1)}) = "
            f"{lit(matrix(passed.h.T, columns=6))}" + ("^T" if len(passed.h) > 1 else ""),
        )

    def _check(self, state: TrainingState) -> Caption:
        check, D = self.check(state), self.write.slopes
        kinks = int(check.kinks.sum())
        sentence = say(
            Claim(check.difference >= PASS_MARK, f"At ε = 0.0001, the secants and {D} differ."),
            Claim(
                kinks,
                f"The secants agree with {D}, but kinks leave {count(kinks, 'slope')} unchecked.",
            ),
            otherwise=f"The secants agree with {D}, so backpropagation can be trusted.",
        )
        return Caption("5. Check the gradient", sentence, check_formula(self.write, check))

    def plane(self, state: TrainingState) -> Plane:
        plane = super().plane(state)
        if state.phase in ("forward", "cost", "backward"):
            return replace(plane, circled=self.walkthrough(state).xy[:, 0])
        if state.phase == "start":
            return replace(plane.without_network(), title="The data")
        return plane

    def diagram(self, state: TrainingState) -> Diagram:
        diagram, last = super().diagram(state), len(self.network.sizes) - 1
        match state.phase:
            case "start":  # there are no weights yet
                thetas = self.network.matrices(np.zeros_like(state.theta))
                return replace(diagram, thetas=thetas, focus=Focus(sizes=True))
            case "forward" | "cost":
                walk = self.walkthrough(state)
                y = walk.y[:, 0] if state.phase == "cost" else None
                focus = replace(forwards(walk.passed, last), layer=last, target=y)
            case "backward":
                walk = self.walkthrough(state)
                focus = replace(backwards(walk.passed, walk.y, 1), layer=1)
            case "random" | "check" | "check off":
                focus = Focus()
            case _:
                return diagram
        return replace(diagram, focus=focus)

    @np.errstate(all="ignore")
    def draw(self, state: TrainingState, slide: Slide) -> None:
        diagram = self.diagram(state)
        note = diagram.note(bool(slide.other))
        panel = slide.panel("The recipe", "recipe", note=note, hint=DIAGRAM_HINT, share=2.3)
        panel.custom(replace(diagram, beside=_draw_steps(panel, state.phase).chart))

        def evidence(title: str, name: str = "evidence") -> Panel:
            panel = slide.panel(title, name, hint=HINT)
            panel.numbers = lambda: slide.history.columns
            return panel

        match state.phase:
            case "random":
                panel = evidence("The start, in [−ε, ε]")
                _draw_start(panel, self.write, diagram.thetas, self.network.start_ranges)
            case "check":
                panel = evidence(f"Secants against {self.write.slopes}")
                _draw_slopes(panel, self.write, self.check(state))
            case "check off":
                _draw_passes(evidence("Passes for one gradient"), self.network.parameters)
            case phase if phase in self.prelude:
                plane = self.plane(state)
                plane.draw_on(plane.axes(evidence(plane.title).plot))
            case _:
                plane = self.plane(state)
                plane.draw_on(plane.axes(slide.panel(plane.title, "plane", share=1.8).plot))
                # 0.2 saved this curve's zoom as "evidence 2", and later releases as "evidence".
                name = "evidence 2" if "evidence 2" in dict(self.settings.zooms) else "evidence"
                draw_costs(evidence(f"Cost {self.write.J}", name))

    def working(self, before: TrainingState | None, state: TrainingState) -> Working:
        if state.phase == "check":
            return check_working(self.training, state, self.check(state), None)
        if state.phase not in ("start", "random", "forward", "cost"):
            return epoch_working(self.training, before, state)
        work, objective = examples_working(self.training, state)
        work.cost(objective)
        return work.shows(epsilon_init=self.network.start_ranges)


def _draw_steps(panel: Panel, phase: str) -> Plot:
    """The list of steps, with this one lit."""
    phases = [*Recipe.prelude]  # one for each step, but two for the check
    lit = min(phases.index(phase), CHECK) if phase in phases else MINIMISE
    width = 0.34 if panel.run.name else 0.26  # two runs share the slide
    plot = panel.diagram(y=(len(STEPS) + 0.4, 0), area=(0, 0, width, 1))
    plot.box((0, 1), (lit, lit + 1), "highlight", radius=10, key="lit")
    for index, words in enumerate(STEPS):
        off = index == CHECK and (phase == "check off" or lit == MINIMISE)
        colour, shift = "ink" if index <= lit and not off else "muted", (12, -12 if off else 0)
        plot.text(0, index + 0.5, words, colour, 26, bold=index == lit, shift=shift, room=0.93)
        if off:
            plot.text(0, index + 0.5, "now off", "bad", 24, bold=True, shift=(42, 16))
    return plot


def _draw_start(
    panel: Panel, write: Notation, thetas: list[Floats], start_ranges: tuple[float, ...]
) -> None:
    """A band for each matrix, with a dot for each of its weights."""
    widest = 1.3 * max(*start_ranges, *(float(abs(Theta).max()) for Theta in thetas))
    plot = panel.plot((-widest, widest), (0, len(thetas)), xlabel="weight", yticks=(), glides=False)
    for j, (Theta, reach) in enumerate(zip(thetas, start_ranges, strict=True)):
        top, bottom = len(thetas) - j - 0.22, len(thetas) - j - 0.92
        plot.box((-reach, reach), (bottom, top), "highlight")
        for x, words in ((-reach, "−ε"), (0, write.name(j + 1)), (reach, "ε")):
            plot.label(x, top, words, align="centre", shift=(0, -18), size=24)
        weights = Theta.ravel()[:MOST_SHOWN]
        y = np.linspace(bottom, top, len(weights) + 2)[1:-1]
        for chosen, colour in ((weights > 0, POSITIVE), (weights <= 0, NEGATIVE)):
            plot.marker(weights[chosen], y[chosen], colour, "card", 20)


def _draw_slopes(panel: Panel, write: Notation, check: Check) -> None:
    """Each parameter's secant against its entry of D."""
    slopes = np.stack([check.gradient, check.numerical])[:, ~check.kinks]
    reach = 1.15 * float(abs(slopes).max(initial=0)) or 1
    span = -reach, reach
    plot = panel.plot(
        span, span, xlabel=write.slopes, ylabel="secant", aspect="square", glides=False
    )
    plot.line(span, span, "muted", 3, dashed=True)
    plot.marker(slopes[0, :MOST_SHOWN], slopes[1, :MOST_SHOWN], "accent", "card", 20)
    plot.label(-reach, reach, "on the line, they agree", "muted", shift=(10, 20))


def _draw_passes(panel: Panel, parameters: int) -> None:
    """Two bars: the passes that the check needs, and those that backpropagation does."""
    plot = panel.diagram((0, 2 * parameters), margin=(10, 0, 10, 0))
    for name, passes, colour, top in (
        ("Gradient check", 2 * parameters, "bad", -110),
        ("Backpropagation", 2, "good", 60),
    ):
        plot.text(0, 0.5, f"{name}: {passes:,}", colour, 28, bold=True, shift=(0, top - 26))
        plot.box((0, passes), (0.5, 0.5), colour, pad=(1, -top, 1, top + 80))
