"""The sweep: under any settings that a lesson offers, every sentence on its slide is true.

A lab's tests keep a `Claims`. Each sentence that the sweep meets must match one of its patterns,
whose oracle then judges it by a calculation of its own. So a new sentence fails until it has one.
"""

import math
import os
import random
import re
from typing import NamedTuple

from lectern.engine.core.frame import frame_of
from lectern.engine.core.setting_types import Choice, Flag, Integer, Number, Several
from lectern.engine.core.stage import Stage
from lectern.engine.errors import LecternError
from lectern.engine.labs import lab

TRIALS = int(os.environ.get("LECTERN_SWEEP", 12))  # of random settings, for each lesson


class Seen(NamedTuple):
    """What an oracle judges."""

    run: object  # the RunFrame that the sentence is about; in a comparison, the right-hand one
    demo: object  # its demo, for the data
    frame: object
    demos: tuple  # of every run, left first


class Claims:
    def __init__(self, lab_name):
        self.lab = lab(lab_name)
        self._oracles = []

    def oracle(self, pattern):
        """Decorates `judge(seen, *groups) -> bool`, for sentences that match the whole pattern."""
        return lambda judge: self._oracles.append((re.compile(pattern), judge)) or judge

    def always(self, *sentences):
        """Definitions and instructions, which claim nothing about the state."""
        for sentence in sentences:
            self.oracle(re.escape(sentence))(lambda seen: True)

    def sweep(self, lesson_name, positions, cases=(), **values):
        """The false sentences. `values` lists what to try of a setting, in place of its range."""
        lesson, dice = self.lab.lesson(lesson_name), random.Random(lesson_name)
        trials = [{}, *cases, *(_drawn(lesson, dice, values) for _ in range(TRIALS))]
        faults = {}
        for changes in trials:
            try:
                stage = Stage.open(self.lab, lesson, changes)
                frames = [frame_of(stage.seek(position)) for position in positions]
            except LecternError as refusal:
                faults.setdefault(f"offered but refused: {refusal}", changes)
                continue
            for frame in frames:
                for fault in self.faults(frame):
                    faults.setdefault(fault, (changes, frame.cursor))
        return [f"{fault}  {where}" for fault, where in faults.items()]

    def faults(self, frame):
        demos = tuple(map(frame.stage.demo_of, frame.stage.runs))
        said = [(-1, words) for words in (frame.caption.sentence, *frame.notices)]
        said += [(index, run.verdict) for index, run in enumerate(frame.runs)]
        for index, words in filter(lambda each: each[1], said):
            seen = Seen(frame.runs[index], demos[index], frame, demos)
            matches = ((judge, pattern.fullmatch(words)) for pattern, judge in self._oracles)
            judge, match = next((each for each in matches if each[1]), (None, None))
            if not judge:
                yield f"no oracle: {words}"
            elif not judge(seen, *match.groups()):
                yield f"false: {words}"


def value_of(written):
    """A number as a slide writes it."""
    raised = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--", ",%")
    return float(written.replace("×10", "e").replace("∞", "inf").translate(raised))


def _drawn(lesson, dice, values):
    """A few of the settings that the form offers, at values that it offers."""
    keys = dice.sample(lesson.offered(), min(dice.randint(1, 3), len(lesson.offered())))
    options = {key: values.get(key) or _options(lesson.declaration(key).kind, dice) for key in keys}
    return {key: dice.choice(each) for key, each in options.items() if each}


def _options(kind, dice):
    match kind:
        case Several():
            return [dice.sample(list(kind.options), dice.randint(0, 2))]
        case Choice():
            return list(kind.options)
        case Flag():
            return [True, False]
        case Integer():
            return [dice.randint(kind.low, min(kind.high, kind.low + 300))]
        case Number():
            low, high = kind.soft or (kind.low, kind.high)
            if kind.log and low > 0:
                return [
                    low,
                    high,
                    *(math.exp(dice.uniform(math.log(low), math.log(high))) for _ in "ab"),
                ]
            return [low, high, dice.uniform(low, high), dice.uniform(low, high)]
    return []
