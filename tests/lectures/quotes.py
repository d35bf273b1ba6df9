"""Holds what a ready lecture says to what its demos do.

A scene's claims map phrases of its text, notes included, to what they must agree with:

    "KL is {} bits": demo.report()["kl"]    the number there is this one, rounded as printed
    "{} moves against {}": (6, 32)          several numbers
    "the right side wins": right > left     a verdict, which must be true
    "a fair 50% coin": GIVEN                numbers that come from no demo
    "it only climbs": demo.at_every_step(…) a verdict on each step, which a subtitle needs

Every number must lie in a claim. So must part of each paragraph that begins "Expect", of each line
of displayed algebra, and of each sentence of a subtitle that is not a question.
"""

import re

import numpy as np

GIVEN = object()

_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_SPELT = {word: value for value, word in enumerate(_WORDS.split())}
_DIGITS = r"[-−]?\d+(?:(?:,|\{,\})\d{3})*(?:\.\d+)?(?:e[-−]?\d+)?"
_QUOTED = rf"({_DIGITS}|(?i:{'|'.join(_SPELT)}))"
# "One" and "two" are more often grammar than measurement.
_NUMBER = re.compile(rf"{_DIGITS}|\b(?i:{'|'.join(list(_SPELT)[3:])})\b")
TIME = re.compile(r"Time: (\d+(?:\.\d+)?) minutes?\.")
_LAYOUT = re.compile(r"(?m)^\s*(\d+\. |:::.*)|<sup>\d</sup>|\[\d+pt\]")
_FORMULA = re.compile(r"\$\$.*?\$\$|\$.*?\$", re.DOTALL)
_ALGEBRA = re.compile(r"[_^](\d|\{[^{}]*\})|frac\d\d|(?<![\d.])[012](?!\.?\d)")


class EveryStep(list):
    """What a claim must agree with, at each of a scene's steps."""


def faults(text, claims):
    """Each claim that is false or not made, and each number or prediction that has no claim."""
    paragraphs = re.split(r"\n\s*\n", _LAYOUT.sub("", TIME.sub("", text)))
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
    for passage in [*re.findall(r"(?m)^Expect\b.*", text), *algebra(text)]:
        start = text.index(passage)
        if claimed.isdisjoint(range(start, start + len(passage))):
            found.append(f"Nothing checks {passage!r}.")
    for match in _NUMBER.finditer(_FORMULA.sub(_without_algebra, text)):
        if match.end() - 1 not in claimed:
            around = text[max(match.start() - 20, 0) : match.end() + 20]
            found.append(f"Nothing checks the {match[0]} in {around!r}.")
    return found


def subtitle_faults(subtitle, claims):
    """Each of its statements that no claim checks at every step."""
    checked = [phrase for phrase, truth in claims.items() if isinstance(truth, EveryStep)]
    return [
        f"Nothing checks {sentence!r} at every step."
        for sentence in re.split(r"(?<=[.?]) ", subtitle)
        if sentence.endswith(".") and not any(phrase in sentence for phrase in checked)
    ]


def algebra(text):
    """The rows of its displayed formulas."""
    return [row for shown in re.findall(r"(?s)\$\$(.*?)\$\$", text) for row in shown.split("\\\\")]


def _without_algebra(formula):
    """Indices, powers and a bare 0, 1 or 2 are notation."""
    return _ALGEBRA.sub(lambda match: " " * len(match[0]), formula[0])


def _holds(quoted, truth):
    if truth is GIVEN:
        return True
    if isinstance(truth, EveryStep):
        return bool(truth) and all(_holds(quoted, each) for each in truth)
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
