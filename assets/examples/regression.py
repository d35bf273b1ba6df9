"""Linear regression by gradient descent. Save this file, and Lectern shows your change."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lectern.api import Caption, Lesson, lit, number, slider, tex


@dataclass(frozen=True)
class State:
    theta: np.ndarray  # the intercept and the slope
    before: np.ndarray | None = None  # θ a step ago


class Regression(Lesson):
    title = "Linear regression"
    point = "The residuals tell gradient descent which way to move the line."
    steps = 30
    rate = slider("Learning rate α", 0.15, low=0.01, high=0.8)

    @cached_property
    def points(self):
        x = np.linspace(-2, 3, 16)
        return x, 1 + 1.2 * x + self.rng.normal(0, 0.5, len(x))

    def cost(self, intercept, slope):
        errors = [intercept + slope * x - y for x, y in zip(*self.points, strict=True)]
        return np.mean(np.square(errors), axis=0) / 2

    def gradient(self, theta):
        x, y = self.points
        return np.mean((theta[0] + theta[1] * x - y) * [np.ones_like(x), x], axis=1)

    def start(self):
        return State(np.array([-2.0, -1.0]))

    def step(self, state):
        return State(state.theta - self.rate * self.gradient(state.theta), state.theta)

    def edit(self, state, edit):
        return State(np.array(edit.values))  # θ has been dragged there

    def measure(self, state):
        return {"J": self.cost(*state.theta)}

    def caption(self, state):
        old, new = state.before, state.theta
        if old is None:
            return Caption("Guess", "J is half the mean squared residual.", rf"\theta = {tex(new)}")
        rose = self.cost(*new) > self.cost(*old) + 1e-12
        words = "This α overshoots, so J rose." if rose else "θ moves against the gradient of J."
        numbers = f"{tex(old)} - {self.rate:g} {tex(self.gradient(old))} = {lit(tex(new))}"
        return Caption("A step", words, rf"\theta - \alpha \nabla J = {numbers}")

    def draw(self, state, slide):
        (x, y), (intercept, slope) = self.points, state.theta
        title = f"h(x) = θ₀ + θ₁x, with θ₀ = {number(intercept, 2)} and θ₁ = {number(slope, 2)}"
        plot = slide.plot(title, x=(-2.5, 3.5), y=(-5, 6), xlabel="x", ylabel="y")
        for at, target in zip(x, y, strict=True):
            plot.line([at, at], [target, intercept + slope * at], "orange", 3)
        plot.line([-2.5, 3.5], intercept + slope * np.array([-2.5, 3.5]), "accent", 5)
        plot.points(x, y, "ink")
        cost = slide.plot("The cost J: drag θ", x=(-3, 4), y=(-2, 4), xlabel="θ₀", ylabel="θ₁")
        cost.contours(self.cost)
        cost.trail("theta")
        cost.handle("theta")
        slide.curve("J", log=True)
