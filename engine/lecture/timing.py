"""How long a lecture takes, by the times that are written in its notes."""

import re

from ..text.numbers import count
from .scene import Scenes, without_hidden

_TIME = re.compile(r"^Time: (\d{1,4}(?:\.\d+)?) min", re.IGNORECASE | re.MULTILINE)


def planned_time(scenes: Scenes) -> str:
    """In words, for the scenes that are not hidden. It is empty if no note gives a time."""
    times = [_TIME.findall(scene.all_notes) for scene in without_hidden(scenes)]
    if not any(times):
        return ""
    minutes = sum(float(each) for found in times for each in found)
    untimed = f", and {count(times.count([]), 'scene')} with no time" if [] in times else ""
    return f"{minutes:g} minute{'s' * (minutes != 1)} by the notes{untimed}."
