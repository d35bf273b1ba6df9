"""Ink on the overlays of a Beamer frame, which are one slide's pauses though each is a scene."""

from dataclasses import replace

from .arranging import entries, entry_at
from .ink import Ink
from .pdf import PdfPage
from .scene import Scene, Scenes


def earlier_overlays(scenes: Scenes, index: int) -> Scenes:
    """The scenes before this one that are pages of the same frame."""
    is_page = isinstance(scenes[index].content, PdfPage)
    return scenes[entry_at(scenes, index).start : index] if is_page else ()


def staying_ink(scenes: Scenes) -> Ink:
    return tuple(stroke for scene in scenes for stroke in scene.ink if stroke.stays)


def with_earlier_ink(scenes: Scenes) -> Scenes:
    """For showing, not for saving: each overlay also has the ink of those before it."""
    shown: list[Scene] = []
    for entry in entries(scenes):
        for index in entry:
            earlier, scene = staying_ink(scenes[entry.start : index]), scenes[index]
            shown.append(replace(scene, ink=(*earlier, *scene.ink)) if earlier else scene)
    return tuple(shown)
