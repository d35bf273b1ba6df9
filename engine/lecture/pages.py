"""Scenes as the row of pages that an export shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..core.frame import Frame, frame_of
from ..errors import LecternError
from ..progress import checkpoint
from .gestures import without_gestures
from .ink import BOARD, Ink, on_step
from .scene import MOST_STEPS, Board, Recording, Scene, Scenes, Still, Unreadable
from .scene_cache import SceneCache

LONGEST_OPENING = 20  # steps


@dataclass(frozen=True)
class Page:
    """One step of a scene: a demo's frame, or else a still."""

    scene: Scene | None
    frame: Frame | None = None
    still: Still | None = None
    step: int = 0
    stride: float = 0  # the steps from here to the scene's next page; 0 on its last
    revealed: int = MOST_STEPS  # the pauses passed in the words beside its demo

    @property
    def ink(self) -> Ink:
        return on_step(self.scene.placed_ink, self.step) if self.scene else ()

    @property
    def heading(self) -> tuple[str, str]:
        return (self.scene.name, self.scene.subtitle) if self.scene else ("", "")


@dataclass(frozen=True)
class Pages:
    scenes: Scenes
    cache: SceneCache
    step: int | None = None  # of the last scene, for a picture that is not of its last step

    def first(self) -> Page:
        scene = self.scenes[0]
        return replace(next(self._pages_at(scene, [scene.content.start])), revealed=0)

    def last(self) -> Page:
        scene = self.scenes[-1]
        step = self._spread(scene, 2)[-1] if self.step is None else self.checked(scene, self.step)
        page = next(self._pages_at(scene, [step]))
        if page.frame and self.step is None and step > scene.content.start and not page.ink:
            stage = page.frame.stage
            if stage.demo_of(stage.runs[-1]).is_blank(page.frame.live.state):
                return next(self._pages_at(scene, [step - 1]))
        if scene.side_words and self.step is not None and step < self._spread(scene, 2)[-1]:
            return replace(page, revealed=scene.side_words.due(at_end=False))
        return page

    def steps(self, scene: Scene, most: int = MOST_STEPS) -> range:
        """The steps that a scene shows, up to `most` of them."""
        start, end = scene.content.start, min(scene.content.end, scene.content.start + most - 1)
        if scene.recording:
            end = self.cache.stage(scene.recording).seek(end).cursor
        return range(min(start, end), end + 1)

    def checked(self, scene: Scene, step: int) -> int:
        if step not in self.steps(scene, max(step - scene.content.start, 0) + 1):
            first, last = self.steps(scene)[0], self.steps(scene)[-1]
            raise LecternError(f"There is no step {step:,}. Use one from {first:,} to {last:,}.")
        return step

    def lengths(self, of_a_play: int, most: int) -> list[int]:
        """How many pages each scene has, or a few more. They are refused if there are too many."""

        def length(scene: Scene, checked: bool) -> int:
            pauses = scene.side_words.slide.end if scene.side_words else 0
            return pauses + len(self._positions(scene, of_a_play, checked))

        for checked in (False, True):  # runs may end early, but it is slow to find out
            if (total := sum(lengths := [length(each, checked) for each in self.scenes])) <= most:
                return lengths
        raise LecternError(
            f"That is {total:,} steps, and the limit for this format and size is {most:,}. "
            "Export fewer steps."
        )

    def all(self, of_a_play: int, most: int = MOST_STEPS) -> Iterator[Page]:
        """Every step; but of a scene that plays, so many at most, from its start to its end."""
        total = sum(self.lengths(of_a_play, most))
        pages = (
            page
            for each in self.scenes
            for page in _with_pauses(self._pages_at(each, self._positions(each, of_a_play)))
        )
        for done, page in enumerate(pages):
            checkpoint("Exporting", done / total)
            yield page

    def _positions(self, scene: Scene, of_a_play: int, checked: bool = True) -> Sequence[int]:
        """The steps to export. They include each that has ink, and last an inked board."""
        spread, inked = self._spread(scene, of_a_play, checked), {each.step for each in scene.ink}
        if scene.recording and inked - {BOARD}:
            spread = sorted({*spread, *inked} - {BOARD})
        return [*spread, BOARD] if BOARD in inked else spread

    def _spread(self, scene: Scene, of_a_play: int, checked: bool = True) -> Sequence[int]:
        if not scene.recording:
            return range(scene.content.end + 1)
        start, end = scene.recording.start, scene.recording.end
        try:
            end = self.cache.stage(scene.recording).seek(end).cursor if checked else end
        except LecternError:
            end = start
        start = min(start, end)  # a written demo may ask to open past the end of its run
        if not scene.recording.plays or end - start < of_a_play:
            return range(start, end + 1)
        spread = [start + round((end - start) * i / (of_a_play - 1)) for i in range(of_a_play)]
        return sorted({*self._opening(scene.recording, end), *spread}) if checked else spread

    def _opening(self, recording: Recording, end: int) -> Iterator[int]:
        """The steps that introduce a run before its first iteration, each of which says its own."""
        stage = self.cache.stage(recording)
        for position in range(recording.start, min(end, recording.start + LONGEST_OPENING)):
            if stage.seek(position).progress.iteration:
                return
            yield position

    def _pages_at(self, scene: Scene, positions: Sequence[int]) -> Iterator[Page]:
        if positions[-1] == BOARD:
            yield from self._pages_at(scene, positions[:-1])
            yield Page(scene, None, Board(), BOARD)
            return
        if isinstance(scene.content, Still):
            scene.content.prepare()
            yield from (Page(scene, None, scene.content, step) for step in positions)
            return
        try:
            stage = self.cache.stage(scene.content)
        except LecternError as problem:
            yield Page(scene, still=Unreadable(str(problem)))
            return
        stride = (positions[-1] - positions[0]) / max(len(positions) - 1, 1)
        for position in positions:
            frame = without_gestures(frame_of(stage.seek(position)))
            yield Page(scene, frame, None, position, stride if position < positions[-1] else 0)


def _with_pauses(pages: Iterator[Page]) -> Iterator[Page]:
    """One scene's pages, with one more for each pause in the words beside its demo."""
    revealed = 0
    for page in pages:
        if page.frame and page.scene and (words := page.scene.side_words):
            due = words.due(at_end=not page.stride)
            yield from (replace(page, revealed=n, stride=0) for n in range(revealed, due))
            page = replace(page, revealed=(revealed := due))
        yield page
