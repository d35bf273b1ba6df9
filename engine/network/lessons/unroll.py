"""Three matrices become one vector, column by column, and are reshaped from it again."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Bools, Floats
from ...core.caption import Caption
from ...core.schema import state
from ...core.scripted import ScriptedLesson
from ...core.setting_types import Integer
from ...core.settings import Effect, setting
from ...core.slide import Slide
from ...core.state import State
from ...core.working import Working
from ...core.worksheet import Topic
from ...plots.extent import Extent
from ...plots.plot import Plot
from ...text.formulas import lit, matrix, text
from ...text.numbers import count, number
from ..drawing.matrices import cells_of, centre_of, side_by_side
from ..maths.network import Network
from ..notation import plain
from ..settings import NotationSettings
from ..working import unrolling as unrolling_rule
from ..worksheets.layers import unrolling

MATRICES = 3
COLOURS = "green", "pink", "sky"  # of the matrices
# The diagram is laid out in so many pixels, and stretched to its panel.
WIDTH, HEIGHT = 1560, 570
VECTOR = Extent(40 - WIDTH / 2, WIDTH / 2 - 10, HEIGHT - 84, HEIGHT - 154)
WORDY = 44  # a cell that is wide enough for a number


@dataclass(frozen=True)
class UnrollSettings(NotationSettings):
    inputs: int = setting(2, "Inputs", Integer(1, 10), "Without any bias unit.", Effect.SUBJECT)
    units: int = setting(
        3, "Hidden units", Integer(1, 10), "In each of two hidden layers.", Effect.SUBJECT
    )
    outputs: int = setting(1, "Outputs", Integer(1, 10), "In the last layer.", Effect.SUBJECT)


class Unroll(ScriptedLesson[State]):
    title = "Unrolling"
    point = "Matrices become one vector for the optimiser, and matrices again for the network."
    conclusion = "Every weight is back in its place. The gradient is unrolled in the same order."

    settings: UnrollSettings
    shown = ("inputs", "units", "outputs", "seed")
    schema = state(State)
    worksheet = Topic(unrolling)

    phases = {
        "matrices": "the matrices",
        "column": "first column",
        **{f"unroll {j}": f"unroll matrix {j}" for j in range(1, MATRICES + 1)},
        **{f"reshape {j}": f"reshape matrix {j}" for j in range(1, MATRICES + 1)},
    }

    def arrived(self, state: State) -> State:
        """A state's phase is the same for every matrix."""
        return replace(state, phase=state.phase.split()[0])

    @cached_property
    def network(self) -> Network:
        s = self.settings
        return Network.of((s.inputs, s.units, s.units, s.outputs), "sigmoid")

    @cached_property
    def theta(self) -> Floats:
        return self.network.random_start(self.settings.seed)

    def matrix(self, state: State) -> int:
        """The number, from 0, of the matrix that this step moves."""
        return max(state.iteration - 2, 0) % MATRICES

    def moving(self, state: State) -> range:
        """The entries of θ that this step moves."""
        if state.phase in ("unroll", "reshape"):
            return range(*self.network.offsets[self.matrix(state) :][:2])
        return range(self.network.sizes[1] if state.phase == "column" else 0)

    def unrolled(self, state: State) -> Bools:
        """Which entries lie in the vector, and not in their matrix."""
        moved = np.arange(self.network.parameters) < self.moving(state).stop
        return ~moved if state.phase == "reshape" else moved

    def caption(self, state: State) -> Caption:
        return replace(self._remark(state), score=f"{self.network.parameters} parameters")

    def _remark(self, state: State) -> Caption:
        j, moving = self.matrix(state) + 1, self.moving(state)
        thetas, total = self.network.matrices(self.theta), self.network.parameters
        write, first, last = self.settings.symbols, moving.start + 1, moving.stop
        name, (rows, columns) = write.joined(j), thetas[j - 1].shape
        if state.phase == "matrices":
            parts = (part for theta in thetas for part in write.split(theta))
            sizes = " + ".join("{} × {}".format(*part.shape) for part in parts)
            biases = " and their biases" if write.apart else ""
            return Caption(
                "Matrices and a vector",
                f"The network wants three matrices{biases}, "
                f"and an optimiser one vector of {total}.",
                f"{sizes} = {lit(str(total))}",
            )
        places = text(f"{first}:{last}")
        if state.phase == "column":
            biases = plain(write.names(1)[-1])
            biases = (
                f"The vector {biases}"
                if write.apart
                else f"The first column of {biases}, its biases,"
            )
            return Caption(
                "Column by column",
                f"{biases} goes first, from top to bottom.",
                f"θ({places}) = {lit(matrix(self.theta[None, :last], 2, columns=10))}^T",
            )
        if state.phase == "unroll":
            every, own = "; ".join(map(write.unrolled, range(1, MATRICES + 1))), write.unrolled(j)
            return Caption(
                f"Unroll {name}",
                f"The {rows} × {columns} entries of {name} take places {first} to {last}.",
                rf"θ = [{every}] \qquad {f'[{own}]' if write.apart else own} = θ({lit(places)})",
            )
        (weights, values), *apart = write.parts(j, thetas[j - 1]).items()
        start = last - values.size + 1
        formulas = [
            f"{bias} = θ({text(f'{first}:{start - 1}')}) = {matrix(column, 2)}"
            for bias, column in apart
        ]
        formulas.append(
            f"{weights} = {text('reshape')}(θ({lit(text(f'{start}:{last}'))}), "
            f"{rows}, {values.shape[1]}) = {matrix(values, 2)}"
        )
        return Caption(
            f"Reshape {name}",
            f"Places {first} to {last} fill {count(rows, 'row')} and {columns} columns again, "
            "column by column.",
            r" \qquad ".join(formulas),
        )

    def draw(self, state: State, slide: Slide) -> None:
        """The matrices above and the vector below, with every parameter gliding between them."""
        back = state.phase == "reshape"
        title = "From the vector back to matrices" if back else "From matrices to one vector"
        plot = slide.panel(title, "unroll", note="columns alternate light and dark").diagram(
            (-WIDTH / 2, WIDTH / 2), (HEIGHT, 0), margin=(0, 52, 0, 0), full_size=(WIDTH, 0)
        )
        (homes, places), unrolled, moving = self._cells, self.unrolled(state), self.moving(state)
        with plot.group(margin=52):
            self._draw_frames(plot)
        for index in np.flatnonzero(unrolled).tolist():  # an empty home shows its number
            if (home := homes[index]).width >= WORDY:
                size = min(round(home.width * 0.45), 28)
                plot.text(*centre_of(home), index + 1, "muted", size, "centre")
        for index, (colour, alpha, words) in enumerate(self._looks):
            cell, key = places[index] if unrolled[index] else homes[index], f"cell {index}"
            wordy = cell.width >= WORDY
            edge = "ink" if wordy and index in moving else ""
            plot.box(
                cell[:2], cell[2:], colour, edge, width=2.5, alpha=alpha, pad=(-0.5,) * 4, key=key
            )
            if wordy:
                size = min(round(cell.width / 3), 30)
                plot.text(*centre_of(cell), words, "", size, "centre", room=cell.width - 4, key=key)

    @cached_property
    def _looks(self) -> list[tuple[str, float, str]]:
        """Each parameter's colour, its strength, and its number."""
        return [
            (colour, 0.25 if column % 2 else 0.6, number(round(value, 2), 2))
            for colour, Theta in zip(COLOURS, self.network.matrices(self.theta), strict=True)
            for column, values in enumerate(Theta.T.tolist())
            for value in values
        ]

    @cached_property
    def _boxes(self) -> list[Extent]:
        thetas = self.network.matrices(self.theta)
        side = min((VECTOR.top - 40) / max(map(len, thetas)), 104)
        return side_by_side(thetas, WIDTH, (side, side))

    @cached_property
    def _cells(self) -> tuple[list[Extent], list[Extent]]:
        """Each parameter's home in its matrix, and its place in the vector."""
        matrices = zip(self._boxes, self.network.matrices(self.theta), strict=True)
        homes = [cell for box, Theta in matrices for cell in cells_of(box, *Theta.shape)]
        return homes, cells_of(VECTOR, 1, len(homes))

    def _draw_frames(self, plot: Plot) -> None:
        """The empty matrices and the empty vector, with their names and places."""
        thetas, places = self.network.matrices(self.theta), self._cells[1]
        plot.text(6 - WIDTH / 2, centre_of(VECTOR)[1], "θ", size=34, bold=True)
        plot.box(VECTOR[:2], VECTOR[2:], edge="rule")
        for j, (box, colour) in enumerate(zip(self._boxes, COLOURS, strict=True)):
            (rows, columns), (start, end) = thetas[j].shape, self.network.offsets[j : j + 2]
            name = f"{self.settings.symbols.joined(j + 1)}   {rows} × {columns}"
            plot.text(centre_of(box)[0], 0, name, colour, 28, "centre", bold=True, shift=(0, -26))
            plot.box(box[:2], box[2:], edge="rule")
            left, right, y = places[start].left + 2, places[end - 1].right - 2, VECTOR.bottom + 40
            plot.line([left, right], [y, y], colour, 5)
            middle = min(max((left + right) / 2, 60 - WIDTH / 2), WIDTH / 2 - 60)
            plot.text(middle, y + 26, f"{start + 1}:{end}", colour, 26, "centre", bold=True)
        for index, place in enumerate(places if places[0].width >= 28 else (), 1):
            plot.text(centre_of(place)[0], VECTOR.bottom + 19, index, "muted", 20, "centre")

    def report(self, state: State) -> dict[str, Any]:
        return {
            "iterations": state.iteration,
            "layers": self.network.sizes,
            "weights": self.theta,
            **self.settings.symbols.variables(self.network.matrices(self.theta)),
        }

    def working(self, before: State | None, state: State) -> Working:
        write = self.settings.symbols
        named = write.variables(self.network.matrices(self.theta))
        if state.phase != "reshape":
            return Working().reads(**named).finds("theta", self.theta, unrolling_rule(write))
        work = Working().reads("s has each layer's units.", theta=self.theta, s=self.network.sizes)
        for j in range(1, MATRICES + 1):
            weights, *biases = (f"{name}{j}" for name in write.spelt("weights"))
            for name in biases:
                work.finds(name, named[name], f"the next s[{j + 1}] entries of theta")
            shape = f"s[{j + 1}] × " + (f"s[{j}]" if biases else f"(s[{j}] + 1)")
            work.finds(
                weights, named[weights], f"the next entries of theta, column by column, in {shape}"
            )
        return work
