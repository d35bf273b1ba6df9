"""The earlier form of a lesson, in three classes. It goes when the last lab has left it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib import import_module
from typing import Any, Generic, TypeVar

from ..plots.controls import Edit
from .caption import Caption
from .lesson import Lesson
from .settings import Settings
from .slide import Slide
from .state import State, Stop

__all__ = ["AnyDemo", "D", "Demo", "Edit", "S", "State", "Stop", "T", "old_lesson"]

S = TypeVar("S", bound=Settings)
D = TypeVar("D")
T = TypeVar("T", bound=State)


class Demo(Lesson[T], Generic[S, D, T]):
    settings: S
    data: D

    @property
    def curves(self) -> tuple[str, ...]:
        return ("iteration",)

    def measure(self, state: T) -> Any:
        return (state.iteration,)

    @property
    def horizon(self) -> int:
        return 60

    @property
    def steps(self) -> int:
        return self.horizon

    def draw(self, state: T, slide: Slide) -> None:
        raise NotImplementedError


AnyDemo = Demo[Any, Any, Any]


def old_lesson(
    name: str,
    title: str,
    point: str,
    demo: Any,
    panels: Sequence[str],
    shown: Any,
    more: Any = None,
    *,
    captions: Any,
    pictures: Any,
    **rest: Any,
) -> Any:
    lab = demo.__module__.split(".")[2]

    def table(module: str, key: str) -> Any:
        found = getattr(import_module(f"lectern.engine.{lab}.{module}"), key)
        return next(found[kind] for kind in demo.__mro__ if kind in found)

    class Old(demo):  # type: ignore[misc]
        @cached_property
        def _words(self) -> Any:
            return captions(self)

        @cached_property
        def _pictures(self) -> Any:
            return pictures(self)

        def measure(self, state: Any) -> Mapping[str, float]:
            return dict(zip(self.curves, super().measure(state), strict=True))

        def caption(self, state: Any) -> Caption:
            return self._words.caption(state)  # type: ignore[no-any-return]

        def compare(self, state: Any, other: Any, other_state: Any) -> Any:
            return self._words.compare(state, other._words, other_state)

        def verdict(self, state: Any) -> Any:
            return self._words.verdict(state)

        @property
        def notices(self) -> Any:
            return self._words.notices

        @property
        def curves_along(self) -> Any:
            return self.curves[0]

        def working(self, before: Any, state: Any) -> Any:
            return table("homework.workings", "WORKINGS")(self, before, state)

        def draw(self, state: Any, slide: Slide) -> None:
            picture = self._pictures.picture(state, slide.history)
            for each in panels:
                panel = slide.panel("", each)
                panel.picture, panel.old_lab = picture, lab

    own = {"name": name, "title": title, "point": point, "shown": shown, "more": more}
    own |= {"captions": captions, "pictures": pictures, "panels": panels, **rest}
    own |= {"schema": table("schema", "SCHEMAS")}
    own["worksheet"] = import_module(f"lectern.engine.{lab}.worksheets").TOPICS.get(name)
    for key, value in own.items():
        setattr(Old, key, value)
    return Old
