"""What the pen leaves on a step."""

from dataclasses import dataclass

import numpy as np

BOARD = -1  # the step that a scene's blank board counts as


@dataclass(frozen=True)
class Stroke:
    step: int
    tool: str  # "pen" or "highlighter"
    colour: str
    page: tuple[float, ...]  # the slide's width and height, at which the ink meets what it marks
    points: tuple[float, ...]  # x, y, x, y, …

    def __post_init__(self) -> None:
        sized = len(self.page) == 2 and all(100 <= side <= 20_000 for side in self.page)
        if not (sized and self.points and len(self.points) % 2 == 0):
            raise ValueError("a stroke needs a page, and pairs of points")

    def passes(self, x: float, y: float, reach: float) -> bool:
        points = np.reshape(self.points, (-1, 2)) - (x, y)
        along = np.diff(points, axis=0, append=points[-1:])
        lengths = np.maximum((along**2).sum(axis=1), 1e-9)
        shares = np.clip(-(points * along).sum(axis=1) / lengths, 0, 1)
        return bool(np.hypot(*(points + shares[:, None] * along).T).min() <= reach)


Ink = tuple[Stroke, ...]


def on_step(ink: Ink, step: int) -> Ink:
    return tuple(stroke for stroke in ink if stroke.step == step)
