"""A file that is saved again, joined with what has been done to its lecture in the window."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from ..scene import Scene, Scenes

WRITTEN = "content", "title", "subtitle", "notes"
_LIKENESSES: tuple[Callable[[Scene], Hashable], ...] = (
    lambda scene: (scene.content, scene.title),
    lambda scene: scene.content,
    lambda scene: scene.title,
)


def recognised(scenes: Scenes, before: Scenes) -> Scenes:
    """Each with the identity of the earlier scene that it is most like, or that had its place."""
    earlier: dict[int, int] = {}
    for likeness in _LIKENESSES:
        free: dict[Hashable, list[int]] = {}
        for old in sorted(set(range(len(before))) - set(earlier.values())):
            free.setdefault(likeness(before[old]), []).append(old)
        for new, scene in enumerate(scenes):
            if new not in earlier and (alike := free.get(likeness(scene))):
                earlier[new] = alike.pop(0)
    left, old = set(range(len(before))) - set(earlier.values()), -1
    for new in range(len(scenes)):
        if new not in earlier and old + 1 in left:
            left.remove(earlier.setdefault(new, old + 1))
        old = earlier.get(new, old)
    return tuple(
        _revised(before[earlier[new]], scene, before[earlier[new]]) if new in earlier else scene
        for new, scene in enumerate(scenes)
    )


def merged(before: Scenes, after: Scenes, window: Scenes) -> Scenes:
    """Where the file and the window have changed the same thing, both scenes are kept."""
    old, new, own = ({s.identity: s for s in each} for each in (before, after, window))
    reordered = [key for key in old if key in new] != [key for key in new if key in old]
    order = _woven([*new], [*own]) if reordered else _woven([*own], [*new])
    return tuple(each for key in order for each in _kept(old.get(key), new.get(key), own.get(key)))


def _kept(old: Scene | None, new: Scene | None, own: Scene | None) -> list[Scene]:
    if not (new and own):  # one side has added it, or has deleted what the other may have changed
        only = new or own
        return [only] if only and (not old or only.ink or _changes(old, only)) else []
    old = old or own
    theirs, ours = _changes(old, new), _changes(old, own)
    clash = any(theirs[key] != ours[key] for key in theirs.keys() & ours.keys())
    return [_revised(old, new, own), *([replace(own, identity=object())] if clash else [])]


def _changes(old: Scene, new: Scene) -> dict[str, object]:
    return {key: getattr(new, key) for key in WRITTEN if getattr(new, key) != getattr(old, key)}


def _revised(old: Scene, new: Scene, scene: Scene) -> Scene:
    changes = _changes(old, new)
    return replace(scene, **changes) if changes else scene  # type: ignore[arg-type]


def _woven(first: Sequence[object], second: Sequence[object]) -> list[object]:
    """What only the second has goes after its neighbour there."""
    order, at = list(first), 0
    for each in second:
        if each not in order:
            order.insert(at, each)
        at = order.index(each) + 1
    return order
