"""Rectangles on a page, as shares of its width and height from the top left."""

from collections.abc import Iterable
from typing import NamedTuple

Size = tuple[int, int]  # in pixels


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def holds(self, other: "Box") -> bool:
        """Whether the other's centre is inside this."""
        x, y = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def is_near(self, other: "Box") -> bool:
        return all(abs(a - b) < 0.005 for a, b in zip(self, other, strict=True))

    def part(self, left: float, top: float, right: float, bottom: float) -> "Box":
        """The box at these shares of this one."""
        x, y, width, height = self.left, self.top, self.width, self.height
        return Box(x + left * width, y + top * height, x + right * width, y + bottom * height)

    def relative_to(self, outer: "Box") -> "Box":
        """This box, as shares of the outer one."""
        left, right = ((x - outer.left) / outer.width for x in (self.left, self.right))
        top, bottom = ((y - outer.top) / outer.height for y in (self.top, self.bottom))
        return Box(left, top, right, bottom)


WHOLE = Box(0, 0, 1, 1)
