"""The sweep: under any settings that a lesson offers, every word and formula on its slide is true.

A lab's tests keep a `Claims`. Whatever the sweep reads must match one of its patterns, whose oracle
judges it by a calculation of its own, never from the lesson's report. So new words fail until they
have one. A formula is cut into the sides of its equations. Arithmetic is simply done; any other
side is a term that needs a pattern too. Then each equation must hold to its printed digits.
"""

import itertools
import math
import os
import random
import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lectern.engine.core.frame import frame_of
from lectern.engine.core.setting_types import Choice, Flag, Integer, Number, Several
from lectern.engine.core.stage import Stage
from lectern.engine.errors import LecternError
from lectern.engine.labs import lab
from lectern.engine.plots.shapes import Chart, Formula, Key, Label, Line, Paragraph, Text
from tests.engine import equations
from tests.engine.shapes import every_shape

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
        self.functions = lambda seen: {}  # those that its formulas apply to numbers, such as g
        self._oracles, self._terms = [], []

    def oracle(self, pattern):
        """Decorates `judge(seen, *groups) -> bool`, for sentences that match the whole pattern."""
        return lambda judge: self._oracles.append((re.compile(pattern), judge)) or judge

    def always(self, *sentences):
        """Names, definitions and instructions, which claim nothing about the state."""
        for sentence in sentences:
            self.oracle(re.escape(sentence))(lambda seen: True)

    def term(self, *patterns):
        """Decorates `value(seen, *groups)`: what such a side of an equation really is."""
        return lambda value: self._terms.extend((re.compile(p), value) for p in patterns) or value

    def symbols(self, *patterns):
        """Sides that have no one value here, such as a rule's. Another test checks those rules."""
        self.term(*patterns)(lambda seen, *groups: None)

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
        for index, run in enumerate(frame.runs):
            seen, live = Seen(run, demos[index], frame, demos), run is frame.live
            said = [run.verdict, *((frame.caption.sentence, *frame.notices) if live else ())]
            said += filter(_has_words, _words(frame, run))
            for formula in dict.fromkeys(_formulas(frame, run)):
                yield from self._false_equations(seen, formula)
            for words in filter(None, dict.fromkeys(said)):
                judge, groups = _matching(self._oracles, words)
                if not judge:
                    yield f"no oracle: {words}"
                elif not judge(seen, *groups):
                    yield f"false: {words}"

    def unnoticed(self, frame):
        """Of some lies planted in a true frame, those that the sweep lets through."""
        assert not list(self.faults(frame))
        return [name for name, lie in _planted(frame).items() if not list(self.faults(lie))]

    def _false_equations(self, seen, formula):
        functions = {r"\log": np.log2} if "bits" in formula else {}
        functions |= self.functions(seen)
        for statement in equations.statements(formula):
            values = {}
            for place, side in list(enumerate(statement))[::2]:
                value = equations.evaluated(side, functions)
                if side and value is None:
                    oracle, groups = _matching(self._terms, side)
                    if not oracle:
                        yield f"no term: {side}"
                    elif (given := oracle(seen, *groups)) is not None:
                        value = equations.exactly(given)
                if value is not None:
                    values[place] = value
            for left, right in itertools.pairwise(values):
                relations = set(statement[left + 1 : right : 2]) - {"="} or {"="}
                if len(relations) == 1 and not equations.holds(
                    values[left], *relations, values[right]
                ):
                    yield f"false: {' '.join(statement[left : right + 1])}"


def _matching(oracles, words):
    matches = ((oracle, pattern.fullmatch(words)) for pattern, oracle in oracles)
    return next(((oracle, match.groups()) for oracle, match in matches if match), (None, ()))


def _has_words(text):
    """More than numbers and short symbols; or a relation, such as "J = 0.3"."""
    return re.search(r"[A-Za-z]{3}|[=≤≥≈]", text)


def _shown_panels(frame, run):
    return run.panels if run is frame.live else run.panels[:1]


def _words(frame, run):
    """All but the sentence. Beside another run, its name and its score head its main panel."""
    if run is frame.live:
        lesson, caption = frame.stage.lesson, frame.caption
        yield from (lesson.title, lesson.point, caption.title, *(x.rule for x in caption.lines))
    if run.name:
        yield from (run.name, run.caption.score)
    for index, panel in enumerate(_shown_panels(frame, run)):
        if index or not run.name:
            yield panel.title
            yield from (
                [panel.note] if isinstance(panel.note, str) else (k.words for k in panel.note)
            )
        for shape in (panel.picture, *every_shape(panel.picture)):
            if isinstance(shape, Text | Label | Paragraph | Line):
                yield shape.label if isinstance(shape, Line) else shape.words
            elif isinstance(shape, Chart):
                yield from (shape.x.label, shape.y.label)


def _formulas(frame, run):
    if run is frame.live:
        yield from (frame.caption.formula, frame.caption.aim)
        for line in frame.caption.lines:
            yield f"{line.left} = {line.left_value}"
            yield f"{line.right} = {line.right_value}"
            yield "" if line.far else line.in_numbers
    for panel in _shown_panels(frame, run):
        yield from (each.tex for each in every_shape(panel.picture) if isinstance(each, Formula))


def _planted(frame):
    def captioned(**changes):
        return replace(frame, caption=replace(frame.caption, **changes))

    def panelled(**changes):
        panels = *frame.live.panels[:-1], replace(frame.live.panels[-1], **changes)
        return replace(frame, runs=(*frame.runs[:-1], replace(frame.live, panels=panels)))

    formula = frame.caption.formula
    result = re.compile(r"\d+\.\d+").search(formula, formula.index(r"\lit"))
    wrong = f"{float(result[0]) + 0.7:.3f}"
    return {
        "title": captioned(title="KL is negative"),
        "equation": captioned(formula="1 = 2"),
        "rule": captioned(formula=rf"J^2 + q = {formula}"),
        "result": captioned(formula=formula[: result.start()] + wrong + formula[result.end() :]),
        "panel title": panelled(title="Every point is right"),
        "note": panelled(note="it never falls"),
        "legend": panelled(note=[Key("the worst fit", "blue")]),
    }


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
