"""Holds what a ready lecture says to what its demos do.

A scene's claims map phrases of its text, notes included, to what they must agree with:

    "KL is {} bits": demo.report()["kl"]    the number there is this one, rounded as printed
    "{} moves against {}": (6, 32)          several numbers
    "the right side wins": right > left     a verdict, which must be true
    "a fair 50% coin": GIVEN                numbers that come from no demo

Every number must lie in a claim, and so must part of each paragraph that begins "Expect".
"""

import re
from functools import cached_property

import numpy as np

from lectern.engine.assets import ASSETS
from lectern.engine.core.frame import frame_of
from lectern.engine.lecture.recording import rebuild
from lectern.engine.lecture.written.manuscript import Manuscript

GIVEN = object()

_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_SPELT = {word: value for value, word in enumerate(_WORDS.split())}
_DIGITS = r"[-−]?\d+(?:(?:,|\{,\})\d{3})*(?:\.\d+)?(?:e[-−]?\d+)?"
_QUOTED = rf"({_DIGITS}|(?i:{'|'.join(_SPELT)}))"
# "One" and "two" are more often grammar than measurement.
_NUMBER = re.compile(rf"{_DIGITS}|\b(?i:{'|'.join(list(_SPELT)[3:])})\b")
_TIME = re.compile(r"Time: (\d+(?:\.\d+)?) minutes?\.")
_LAYOUT = re.compile(r"(?m)^\s*(\d+\. |:::.*)")
_FORMULA = re.compile(r"\$\$.*?\$\$|\$.*?\$", re.DOTALL)
_ALGEBRA = re.compile(r"[_^](\d|\{[^{}]*\})|frac\d\d|(?<![\d.])[012](?!\.?\d)")


class Demo:
    """A scene's runs. A step is counted as `at` counts it, and is by default the scene's last."""

    def __init__(self, recording):
        self.recording, self._opening = recording, rebuild(recording)

    def stage(self, step=None):
        return self._opening.seek(self.recording.end if step is None else step)

    def frame(self, step=None):
        return frame_of(self.stage(step))

    def report(self, step=None, side=-1):
        """What `lectern run` prints. Side 0 is the left of two."""
        stage = self.stage(step)
        run = stage.runs[side]
        return stage.demo_of(run).report(run.state_at(stage.position(run)))

    @property
    def settings(self):
        return self._opening.settings


class Lecture:
    def __init__(self, name):
        self.path, self._demos = ASSETS / "lectures" / name, {}

    @cached_property
    def scenes(self):
        scenes = Manuscript.read(self.path).scenes
        by_title = {scene.title: scene for scene in scenes}
        assert len(by_title) == len(scenes), "two scenes have one title"
        return by_title

    def demo(self, title):
        if title not in self._demos:
            self._demos[title] = Demo(self.scenes[title].recording)
        return self._demos[title]

    @property
    def minutes(self):
        times = {title: _TIME.findall(scene.notes) for title, scene in self.scenes.items()}
        assert not [title for title, found in times.items() if len(found) != 1]
        return sum(float(found[0]) for found in times.values())

    def faults(self, title, claims):
        scene = self.scenes[title]
        shown = f"{title}\n\n{scene.subtitle}" if scene.recording else scene.content.text
        return faults(f"{shown}\n\n{scene.notes}", claims)


def faults(text, claims):
    """Each claim that is false or not made, and each number or prediction that has no claim."""
    paragraphs = re.split(r"\n\s*\n", _LAYOUT.sub("", _TIME.sub("", text)))
    text = "\n".join(" ".join(each.split()) for each in paragraphs)
    found, claimed = [], set()
    for phrase, truth in claims.items():
        pattern = _QUOTED.join(map(re.escape, re.split(r"\{\}", phrase)))
        matches = list(re.finditer(rf"(?<!\d)(?<!\d[.,]){pattern}(?![.,]?\d)", text))
        if not matches:
            found.append(f"It does not say {phrase!r}.")
        for match in matches:
            claimed.update(range(*match.span()))
            if not _holds(match.groups(), truth):
                found.append(f"It says {match[0]!r}, but the demo gives {truth}.")
    for match in re.finditer(r"(?m)^Expect.*", text):
        if claimed.isdisjoint(range(*match.span())):
            found.append(f"Nothing checks {match[0]!r}.")
    for match in _NUMBER.finditer(_FORMULA.sub(_without_algebra, text)):
        if match.end() - 1 not in claimed:
            around = text[max(match.start() - 20, 0) : match.end() + 20]
            found.append(f"Nothing checks the {match[0]} in {around!r}.")
    return found


def _without_algebra(formula):
    """Indices, powers and a bare 0, 1 or 2 are notation."""
    return _ALGEBRA.sub(lambda match: " " * len(match[0]), formula[0])


def _holds(quoted, truth):
    if truth is GIVEN:
        return True
    if not quoted:
        return isinstance(truth, bool | np.bool_) and bool(truth)
    return all(map(_rounds_to, np.ravel(truth), quoted)) and np.size(truth) == len(quoted)


def _rounds_to(value, printed):
    if printed.lower() in _SPELT:
        return value == _SPELT[printed.lower()]
    printed = re.sub(r"[{,}]", "", printed).replace("−", "-")
    digits, _, exponent = printed.partition("e")
    last_place = 10.0 ** (int(exponent or 0) - len(digits.partition(".")[2]))
    return abs(value - float(printed)) <= last_place * 0.500001
