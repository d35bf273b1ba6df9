"""Every built-in lesson, as the gallery of demos offers it."""

from dataclasses import dataclass
from functools import cache

from .. import labs
from ..core.lab import Lab
from ..core.lesson import AnyLesson
from .recording import recipe_of
from .scene import Recording, Scene
from .search import matches

PICTURED_STEPS = 200  # far enough into a run for its picture to show the point


@dataclass(frozen=True)
class Offer:
    lab: str
    lesson: str
    title: str
    point: str
    pictured: Scene  # what its picture shows

    def matches(self, query: str) -> bool:
        return matches(query, f"{labs.TITLES[self.lab]} {self.lesson} {self.title} {self.point}")


@cache
def catalogue() -> tuple[Offer, ...]:
    """In the order of the tabs. The first call is slow, since it imports every lab."""
    return tuple(_offer(lab, each) for lab in map(labs.lab, labs.TITLES) for each in lab.lessons)


def _offer(lab: Lab, lesson: type[AnyLesson]) -> Offer:
    recipe = recipe_of(lab.settings(lesson, {}), None)
    demo = Recording(
        lab.name, lesson.name, (), lesson.opens_at, {}, steps=PICTURED_STEPS, recipe=recipe
    )
    return Offer(lab.name, lesson.name, lesson.title, lesson.point, Scene(demo))
