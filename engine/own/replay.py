"""A run's slides as data, and a lesson that shows them again without the code that drew them.

The slides are lines of JSON: a `Contents`, then a `Page` for each step that it lists. An array
stands there as its place among the packed arrays, where each is stored once.
"""

import hashlib
import json
import math
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, is_dataclass, replace
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from ..core.caption import Caption
from ..core.frame import Frame
from ..core.lesson import Lesson, Versus
from ..core.setting_types import Integer
from ..core.settings import Settings, setting
from ..core.slide import Slide
from ..core.state import State, Stop
from ..core.working import Working
from ..errors import LecternError
from ..plots.shapes import Chart
from .drawings import KIND, Card, check_size, conforming, field_names, within

MOST_BYTES = 100 << 20  # of one scene's slides and packed arrays
MOST_PAGE_BYTES = 200 << 20  # of one slide's arrays, unpacked
MOST_PAGES = 5_000
_DTYPES = "|b1", "|u1", "<i8", "<f8"


class Side(NamedTuple):
    """One run's part of a slide."""

    caption: Caption
    verdict: str
    cards: tuple[Card, ...]


class Page(NamedTuple):
    caption: Caption
    notices: tuple[str, ...]
    pace: float
    sides: tuple[Side, ...]


class Contents(NamedTuple):
    title: str
    point: str
    steps: tuple[int, ...]
    names: tuple[str, ...]  # of the runs
    ends: tuple[int, ...]  # each run's last step


class Recorder:
    """Takes frames in the order of their steps, and keeps only what the class sees of them."""

    def __init__(self) -> None:
        self.size = 0
        self._pages: list[str] = []
        self._arrays = bytearray()
        self._packed: dict[object, dict[str, Any]] = {}
        self._contents: Contents | None = None

    def add(self, frame: Frame) -> None:
        sides = (Side(r.caption, r.verdict, tuple(map(Card.of, r.panels))) for r in frame.runs)
        page = Page(frame.caption, frame.notices, frame.pace, tuple(sides))
        known = len(self._arrays)
        text = json.dumps(self._plain(page), separators=(",", ":"))
        self.size += len(text) + 1 + len(self._arrays) - known
        if self.size > MOST_BYTES - (1 << 20) or len(self._pages) == MOST_PAGES:
            del self._arrays[known:]
            raise LecternError(
                f"A scene keeps at most {MOST_PAGES:,} slides and {MOST_BYTES >> 20} MB of an own "
                "lesson. Give it fewer steps, or let it play."
            )
        self._pages.append(text)
        stage, before = frame.stage, self._contents
        self._contents = Contents(
            stage.lesson.title,
            stage.lesson.point,
            (*(before.steps if before else ()), frame.cursor),
            tuple(run.name for run in frame.runs),
            tuple(map(stage.position, stage.runs)),
        )

    def finished(self) -> tuple[bytes, bytes]:
        """The slides, and their arrays."""
        lines = json.dumps(self._plain(self._contents)), *self._pages
        return "\n".join(lines).encode(), bytes(self._arrays)

    def _plain(self, value: Any) -> Any:
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, np.ndarray):
            return self._array(value)
        if is_dataclass(value) or hasattr(value, "_fields"):
            names = (name for name in field_names(type(value)) if name != "controls")
            return {KIND: type(value).__name__} | {n: self._plain(getattr(value, n)) for n in names}
        return [self._plain(each) for each in value]

    def _array(self, array: Any) -> dict[str, Any]:
        if array.dtype.str not in _DTYPES:
            array = array.astype("<f8" if array.dtype.kind == "f" else "<i8")
        raw = array.tobytes()
        key = array.dtype.str, array.shape, hashlib.sha256(raw).digest()
        if key not in self._packed:
            start = len(self._arrays)
            self._arrays += zlib.compress(raw, 1)
            self._packed[key] = {"array": key[0], "shape": key[1], "at": (start, len(self._arrays))}
        return self._packed[key]


class Slides:
    """What a `Recorder` made, or what claims to be that. A page is checked when it is wanted."""

    def __init__(self, lines: bytes, arrays: bytes) -> None:
        self._arrays = arrays
        self.page = lru_cache(8)(self._page)
        with _as_damage():
            _require(len(lines) + len(arrays) <= MOST_BYTES and lines.count(b"\n") <= MOST_PAGES)
            first, *self._lines = lines.split(b"\n")
            self.contents: Contents = conforming(Contents, json.loads(first), "The list of slides")
            _, _, steps, names, ends = self.contents
            _require(list(steps) == sorted(set(steps)) and len(steps) == len(self._lines))
            _require(len(names) == len(ends) <= 2 and max(ends) == steps[-1] and steps[0] >= 0)

    def at(self, step: int) -> Page:
        """This step's slide, or the last one kept before it, since a long play keeps only some."""
        return self.page(max(bisect_right(self.contents.steps, step) - 1, 0))

    def _page(self, index: int) -> Page:
        room = MOST_PAGE_BYTES

        def unpacked(plain: dict[str, Any]) -> Any:
            nonlocal room
            if "array" not in plain:
                return {key: each for key, each in plain.items() if key != "controls"}
            _require(plain["array"] in _DTYPES and min(plain["shape"], default=0) >= 0)
            size = math.prod(plain["shape"]) * np.dtype(plain["array"]).itemsize
            _require((room := room - size) >= 0)
            raw = zlib.decompressobj().decompress(self._arrays[slice(*plain["at"])], size + 1)
            return np.frombuffer(raw, plain["array"]).reshape(plain["shape"])

        with _as_damage():
            plain = json.loads(self._lines[index], object_hook=unpacked)
            page: Page = conforming(Page, plain, "A slide")
            _require(len(page.sides) == len(self.contents.names) and 0 < page.pace < math.inf)
            for side in page.sides:
                check_size(side.cards)
        return page


@dataclass(frozen=True)
class ReplaySettings(Settings):
    side: int = setting(-1, "Side", Integer(-1, 0), "Which of two runs.", in_form=False)


class Replay(Lesson[State]):
    """Shows recorded slides. `replaying` makes a subclass for each scene."""

    settings: ReplaySettings
    more = ()
    slides: ClassVar[Slides]
    file_name: ClassVar[str]

    def start(self) -> State:
        return self._at(self.first_step)

    def step(self, state: State) -> State:
        return self._at(state.iteration + 1)

    @property
    def steps(self) -> int:
        return self.slides.contents.steps[-1]

    def caption(self, state: State) -> Caption:
        return self._side(state).caption

    def compare(self, state: State, other: Self, other_state: State) -> Caption:
        return self.slides.at(max(state.iteration, other_state.iteration)).caption

    def verdict(self, state: State) -> str:
        return self._side(state).verdict

    @property
    def notices(self) -> tuple[str, ...]:
        return self.slides.page(0).notices

    @property
    def file_notices(self) -> tuple[str, ...]:
        return (f"This is a recording. It is live when {self.file_name} is beside the lecture, "
                "and you have let it run.",)  # fmt: skip

    @property
    def pace(self) -> float:
        return self.slides.page(0).pace

    def pace_at(self, state: State) -> float:
        return self.slides.at(state.iteration).pace

    def draw(self, state: State, slide: Slide) -> None:
        for card in self._side(state).cards:
            picture = conforming(Card, card, "A panel").picture  # a copy, to zoom
            for chart in within([picture]):
                if isinstance(chart, Chart) and chart.zoom:
                    zoom = self.settings.zoom_of(chart.zoom)
                    chart.view = chart.view.zoomed(zoom, (), chart.x.log, chart.y.log)
            slide.panel(card.title, card.name, note=card.note, share=card.share).custom(picture)

    def report(self, state: State) -> dict[str, Any]:
        return {"recorded": True, "caption": self.caption(state).title}

    def working(self, before: State | None, state: State) -> Working:
        raise LecternError(f"A recording has no numbers. They need {self.file_name} to be run.")

    def _at(self, step: int) -> State:
        ended = step >= self.slides.contents.ends[self.settings.side]
        return replace(State(), iteration=step, stop=Stop.ENDED if ended else None)

    def _side(self, state: State) -> Side:
        return self.slides.at(state.iteration).sides[self.settings.side]


def replaying(slides: Slides, name: str, file_name: str) -> type[Replay]:
    title, point, steps, names, _ = slides.contents
    versus = Versus({"side": 0}, (names[0], names[1])) if len(names) > 1 else None
    members = {"name": name, "title": title, "point": point, "first_step": steps[0]}
    members |= {"versus": versus, "slides": slides, "file_name": file_name}
    return type("Replay", (Replay,), members)


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # damage can surface as any error at all
        raise LecternError("Its recorded slides are damaged.") from error
