"""EM for two coins. Save this file, and Lectern shows your change."""

from dataclasses import dataclass
from math import comb

import numpy as np

from lectern.api import Caption, Lesson, lit, slider, tex

TOSSES, COLOURS = 10, ("blue", "orange")
HEADS = np.array([4, 5, 7, 8, 9])  # in each round, all tossed with one coin: but which?


def chance(heads, bias):
    return np.vectorize(comb)(TOSSES, heads) * bias**heads * (1 - bias) ** (TOSSES - heads)


@dataclass(frozen=True)
class State:
    biases: tuple  # of coins A and B
    shares: np.ndarray  # for each round, the probability that it used A
    phase: str


class TwoCoins(Lesson):
    title = "EM for two coins"
    point = "Guess which coin made each round, re-estimate the coins, and repeat."
    steps = 20
    a = slider("First guess for A", 0.6, low=0.05, high=0.95)
    b = slider("First guess for B", 0.5, low=0.05, high=0.95)

    def start(self):
        return State((self.a, self.b), np.full(len(HEADS), 0.5), "start")

    def step(self, state):
        if state.phase != "E":
            a, b = (chance(HEADS, bias) for bias in state.biases)
            return State(state.biases, a / (a + b), "E")
        biases = [np.average(HEADS / TOSSES, weights=w) for w in (state.shares, 1 - state.shares)]
        return State(tuple(biases), state.shares, "M")

    def measure(self, state):
        return {"log L": np.log(sum(chance(HEADS, p) for p in state.biases) / 2).sum()}

    def caption(self, state):
        a, b = (lit(tex(bias)) for bias in state.biases)
        if state.phase == "E":
            words = "Share each round between the coins, by how likely each makes its heads."
            rule = r"w = \frac{P(h \mid A)}{P(h \mid A) + P(h \mid B)}"
            return Caption("E-step", words, f"{rule} = {lit(tex([state.shares], 2))}", "M-step")
        if state.phase == "M":
            words = "Each coin's bias becomes the rate of heads in its shares of the rounds."
            rule = rf"\theta_A = \frac{{\sum_i w_i h_i}}{{{TOSSES} \sum_i w_i}}"
            return Caption("M-step", words, rf"{rule} = {a} \qquad \theta_B = {b}", "E-step")
        words = f"Each round is {TOSSES} tosses of one coin, and nobody noted which. Guess."
        return Caption("Two coins", words, rf"\theta_A = {a} \qquad \theta_B = {b}", "E-step")

    def draw(self, state, slide):
        title = "The five rounds, over the chance that each coin gives so many heads"
        plot, heads = slide.plot(title, (-0.5, 10.5), (0, 0.65), xlabel="heads, h"), np.arange(11)
        for i, (colour, bias) in enumerate(zip(COLOURS, state.biases, strict=True)):
            plot.bars(heads + 0.36 * i - 0.18, chance(heads, bias), colour, 0.36)
            plot.text(0, 0.46 - 0.05 * i, f"{'AB'[i]}: θ = {bias:.3f}", colour, 30, bold=True)
        rows = list(zip(HEADS, state.shares, 1 - state.shares, strict=True))
        for count, *shares in rows:
            plot.pie(count, 0.58, shares, COLOURS, 56)
        slide.table("Which coin was it?", ["heads, h", "w = P(A | h)", "P(B | h)"], rows)
        slide.curve("log L", title="Log-likelihood")
