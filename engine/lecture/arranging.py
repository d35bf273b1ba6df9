"""Reordering, copying, hiding and deleting scenes: functions from scenes to scenes.

Scenes are named by their identities, since a command may wait while others change the lecture.
"""

from collections.abc import Collection
from dataclasses import replace

from .pdf import PdfPage
from .scene import Scene, Scenes

Identities = Collection[object]


def entries(scenes: Scenes) -> list[range]:
    """The indices of the scenes that stand together in a list: one, or a frame's overlays."""
    starts = [i for i, scene in enumerate(scenes) if not (i and _overlays(scenes[i - 1], scene))]
    return list(map(range, starts, [*starts[1:], len(scenes)]))


def entry_at(scenes: Scenes, index: int) -> range:
    """The entry that holds this scene. It is empty if there is no such scene."""
    return next((entry for entry in entries(scenes) if index in entry), range(0))


def picked(scenes: Scenes, which: Identities) -> Scenes:
    return tuple(scene for scene in scenes if scene.identity in which)


def deleted(scenes: Scenes, which: Identities) -> Scenes:
    return tuple(scene for scene in scenes if scene.identity not in which)


def moved(scenes: Scenes, which: Identities, before: object) -> Scenes:
    """With these scenes together in front of another one, or at the end if `before` is None."""
    at = next((i for i, scene in enumerate(scenes) if scene.identity == before), len(scenes))
    return deleted(scenes[:at], which) + picked(scenes, which) + deleted(scenes[at:], which)


def shifted(scenes: Scenes, which: Identities, by: int) -> Scenes:
    """With these scenes one entry earlier (−1) or later (1), where there is room."""
    rows = [scenes[entry.start : entry.stop] for entry in entries(scenes)][::-by]
    for i in range(1, len(rows)):
        if picked(rows[i], which) and not picked(rows[i - 1], which):
            rows[i - 1], rows[i] = rows[i], rows[i - 1]
    return tuple(scene for row in rows[::-by] for scene in row)


def pasted(scenes: Scenes, after: Identities, new: Scenes) -> Scenes:
    """With new scenes after the last of these.

    A scene that was cut keeps its identity, so that it goes on following its Markdown.
    """
    at = max((i for i, s in enumerate(scenes, 1) if s.identity in after), default=len(scenes))
    taken = {scene.identity for scene in scenes}
    copies = (replace(s, identity=object()) if s.identity in taken else s for s in new)
    return (*scenes[:at], *copies, *scenes[at:])


def duplicated(scenes: Scenes, which: Identities) -> Scenes:
    return pasted(scenes, which, picked(scenes, which))


def hidden_or_shown(scenes: Scenes, which: Identities) -> Scenes:
    """With these scenes hidden; or shown, if all of them were hidden."""
    hidden = not all(scene.hidden for scene in picked(scenes, which))
    return tuple(
        replace(s, hidden=hidden) if s.identity in which and s.hidden != hidden else s
        for s in scenes
    )


def separated(scenes: Scenes, which: Identities) -> Scenes:
    """With each of these overlays as an entry of its own."""
    return tuple(
        replace(s, content=replace(s.content, label=""))
        if s.identity in which and isinstance(s.content, PdfPage) and s.content.label
        else s
        for s in scenes
    )


def _overlays(first: Scene, second: Scene) -> bool:
    """Whether they are successive overlays of a Beamer frame, whose pages share a label."""
    one, other = first.content, second.content
    return (
        isinstance(one, PdfPage)
        and isinstance(other, PdfPage)
        and one.label == other.label != ""
        and one.number < other.number
        and (one.document is other.document or one.document.path == other.document.path)
        and first.hidden == second.hidden
    )
