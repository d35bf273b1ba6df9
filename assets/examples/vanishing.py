"""Vanishing gradients in a deep stack. Save this file, and Lectern shows your change."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lectern.api import Caption, Lesson, choice, lit, number, slider, tex

LAYERS, UNITS = 10, 100
ACTIVATIONS = {  # each with its slope
    "sigmoid": (lambda z: 1 / (1 + np.exp(-z)), lambda z: 1 / (2 + 2 * np.cosh(z))),
    "tanh": (np.tanh, lambda z: 1 - np.tanh(z) ** 2),
    "ReLU": (lambda z: np.maximum(z, 0), lambda z: 1.0 * (z > 0)),
}


@dataclass(frozen=True)
class State:
    delta: np.ndarray  # the gradient of the cost, at the layer that it has reached
    lengths: tuple  # of each gradient so far, from the last layer back


class Vanishing(Lesson):
    title = "Vanishing gradients"
    point = "Each layer multiplies the gradient by a factor, and the factors compound."
    steps = LAYERS - 1
    activation = choice("Activation g", *ACTIVATIONS)
    gain = slider("Scale of the weights", 1.4, low=0.5, high=3, help="Their deviation, times √n.")

    @cached_property
    def forward(self):
        """Each layer's weights W and sums z, for one random input."""
        a, layers = self.rng.normal(size=UNITS), []
        for weights in self.rng.normal(0, self.gain / np.sqrt(UNITS), (LAYERS, UNITS, UNITS)):
            layers.append((weights, weights @ a))
            a = ACTIVATIONS[self.activation][0](weights @ a)
        return layers

    def start(self):
        return State(np.ones(UNITS) / np.sqrt(UNITS), (1.0,))

    def step(self, state):
        (_, z), (weights, _) = self.forward[-len(state.lengths) - 1 :][:2]
        delta = weights.T @ state.delta * ACTIVATIONS[self.activation][1](z)
        return State(delta, (*state.lengths, np.linalg.norm(delta)))

    def caption(self, state):
        at, length = LAYERS + 1 - len(state.lengths), state.lengths[-1]
        delta = rf"\|\delta^{{({at})}}\|"
        if at == LAYERS:
            return Caption("The last layer", "A gradient starts back from here.", f"{delta} = 1")
        words = f"Its weights and slopes multiply the length by {length / state.lengths[-2]:.2f}."
        rule = rf"\|(W^{{({at + 1})}})^\top \delta^{{({at + 1})}} \odot g'(z^{{({at})}})\|"
        return Caption(f"Back to layer {at}", words, f"{delta} = {rule} = {lit(tex(length))}")

    def draw(self, state, slide):
        title, layers = "The gradient's length ‖δ‖", LAYERS - np.arange(len(state.lengths))
        ticks = [(n, n) for n in range(1, LAYERS + 1)]
        plot = slide.plot(title, (0.4, 10.6), (1e-9, 1e4), xlabel="layer", xticks=ticks, ylog=True)
        plot.horizontal(1)
        plot.bars(layers, state.lengths, "blue")
        plot.label(layers[-1], state.lengths[-1], number(state.lengths[-1]), "ink", "right")
        slope, z = ACTIVATIONS[self.activation][1], self.forward[-len(state.lengths)][1]
        units = slide.plot(f"The slopes g′(z) in layer {layers[-1]}", (-6, 6), (0, 1.1), xlabel="z")
        units.line(np.linspace(-6, 6, 241), slope(np.linspace(-6, 6, 241)), "muted")
        units.points(z, slope(z), "orange")
