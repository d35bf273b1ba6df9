"""Reads a slide's TeX as a student with a calculator would, and checks it to its printed digits."""

import itertools
import re
from typing import NamedTuple

import numpy as np

RELATIONS = {"=": "=", "≈": "≈", "≤": "≤", "≥": "≥", "<": "≤", ">": "≥", r"\approx": "≈"}
RELATIONS |= {r"\le": "≤", r"\leq": "≤", r"\ge": "≥", r"\geq": "≥", "←": "=", r"\leftarrow": "="}
BREAKS = {r"\quad", r"\qquad", ",", ":", ";", "⇒", "→", r"\to", r"\Rightarrow"}
NEARLY = 0.1  # what ≈ allows, as a share of the larger side
UNITS = "nats|bits?|dB"

_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?"
_TOKEN = re.compile(
    rf"\\text\{{(?:[^{{}}\\]|\\.|\{{\}})*\}}|\\(?:begin|end)\{{[^}}]*\}}(?:\[\w\])?"
    rf"|\\[A-Za-z]+|\\.|{_NUMBER}|\S"
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-", ",")
_OPENS, _CLOSES = ("{", "(", "[", r"\{", r"\begin"), ("}", ")", "]", r"\}", r"\end")
_IGNORED = {r"\,", r"\;", r"\!", "\\ ", r"\left", r"\right", r"\displaystyle"}


class Value(NamedTuple):
    """A number or a matrix, and how far the rounding of what is printed can have moved it."""

    at: np.ndarray
    slack: np.ndarray


class NotArithmetic(Exception):
    pass


def statements(tex):
    """Each as its sides, with a relation between each two: ["x", "=", "1 + 1", "=", "2"]."""
    found, depth = [[[]]], 0
    for token in _bare(tex):
        depth += token.startswith(_OPENS) - token.startswith(_CLOSES)
        if not depth and token in BREAKS:
            found.append([[]])
        elif not depth and token in RELATIONS:
            found[-1] += [RELATIONS[token], []]
        else:
            found[-1][-1].append(token)
    joined = ([_joined(part) if isinstance(part, list) else part for part in s] for s in found)
    return [each for each in joined if any(each)]


def evaluated(side, functions=None):
    """A side's Value, or None if it is more than arithmetic. `functions` gives those such as g."""
    tokens = _TOKEN.findall(side)
    try:
        with np.errstate(all="ignore"):
            at = _Reader(tokens, functions).whole()
            nudged = (
                _Reader(tokens, functions, (index, sign)).whole()
                for index, token in enumerate(tokens)
                if re.fullmatch(_NUMBER, token) and "." in token
                for sign in (-1, 1)
            )
            moves = [np.nan_to_num(abs(each - at), nan=0, posinf=np.inf) for each in nudged]
    except (NotArithmetic, ValueError):
        return None
    return Value(at, sum(map(np.maximum, moves[::2], moves[1::2]), np.zeros_like(at)))


def holds(left, relation, right):
    """Between two Values. Where a matrix has dots for some entries, those are not compared."""
    zero = any(each.at.size == 1 and not each.at.any() for each in (left, right))  # of any shape
    if left.at.shape != right.at.shape:
        left, right = _aligned(left, right)
    if left.at.shape != right.at.shape and not zero:
        return False
    with np.errstate(invalid="ignore"):
        size = np.nan_to_num(np.maximum(abs(left.at), abs(right.at)), posinf=0)
        slack = 1.01 * (left.slack + right.slack) + size * (NEARLY if relation == "≈" else 1e-9)
        over = np.nan_to_num(left.at - right.at, nan=0, posinf=np.inf, neginf=-np.inf)
    gap = over if relation == "≤" else -over if relation == "≥" else abs(over)
    return bool((gap <= slack + 1e-11).all())


def exactly(value):
    """An oracle's number, vector or matrix."""
    at = np.array(value, float)
    return Value(at := at.reshape(-1, 1) if at.ndim < 2 else at, np.zeros_like(at))


def _aligned(left, right):
    """A row for a column, and an abridged matrix's first and last entries for a whole one's."""
    if 1 in left.at.shape and 1 in right.at.shape:
        left, right = (Value(*(part.reshape(-1, 1) for part in each)) for each in (left, right))
    for axis in (0, 1):
        short, long = sorted((left, right), key=lambda each: each.at.shape[axis])
        count = short.at.shape[axis]
        if count > 2 and np.isnan(short.at.take(-2, axis)).all():
            cut = Value(*(part.take([*range(count - 1), -1], axis) for part in long))
            left, right = (left, cut) if short is left else (cut, right)
    return left, right


def _bare(tex):
    """Its tokens, without colours, highlights, swatches, spaces and units."""
    tex = re.sub(r"\\swatch\{#\w+\}|\\textcolor\{#?\w+\}(?=\{)", r"\\lit", tex)
    tex = re.sub(rf"\\text\{{ ?(−?{_NUMBER})?(\\%)? ?({UNITS})?\}}", r"{\1\2}", tex)
    tex = re.sub(r"\\lit(?!\{)|(?<![}\w^_])\{\}", "", tex)
    kept, dropped = [], []
    for before, token in itertools.pairwise(["", *_TOKEN.findall(tex)]):
        if token == "{":
            dropped.append(before in (r"\lit", r"\cancel") or not _takes_argument(kept))
        if token not in _IGNORED | {r"\lit", r"\cancel"} and not (
            (token == "{" and dropped[-1]) or (token == "}" and dropped.pop())
        ):
            kept.append(token)
    return kept


def _takes_argument(kept):
    last = kept[-1] if kept else ""
    spaced = last in BREAKS or last in RELATIONS or last == r"\\" or last.startswith(r"\begin")
    return last in ("^", "_", "}") or (last.startswith("\\") and not spaced and "{" not in last)


def _joined(tokens):
    """With a space only where two tokens would otherwise be read as one."""
    words = ""
    for before, token in itertools.pairwise(["", *tokens]):
        letters = re.fullmatch(r"\\[A-Za-z]+", before) and token[0].isalpha()
        words += " " * bool(letters or (before[-1:].isdigit() and token[0].isdigit())) + token
    return words


class _Reader:
    """Arithmetic on matrices, of which a number is 1 × 1. It can nudge one printed number."""

    def __init__(self, tokens, functions, nudge=(None, 0)):
        self.tokens, self.at, self.nudge = [*tokens, ""], 0, nudge
        self.functions = {r"\ln": np.log, r"\log": np.log, r"\exp": np.exp, r"\tanh": np.tanh}
        self.functions |= {"σ": lambda z: 1 / (1 + np.exp(-z)), **(functions or {})}

    def whole(self):
        value = self.sum()
        self.expect("")
        return value

    def take(self, *wanted):
        if found := self.tokens[self.at] in wanted:
            self.at += self.at < len(self.tokens) - 1
        return found

    def expect(self, token):
        if not self.take(token):
            raise NotArithmetic

    def sum(self):
        value = self.product()
        while (sign := self.tokens[self.at]) in ("+", "−", "-") and self.take(sign):
            value = value + self.product() * (1 if sign == "+" else -1)
        return value

    def product(self):
        value = -self.power() if self.take("−", "-") else self.power()
        ends = ("", "+", "−", "-", "&", r"\\", "|", "‖", "⌉", *_CLOSES)
        while not (self.tokens[self.at] in ends or self.tokens[self.at].startswith(r"\end")):
            if self.take("⊙", r"\odot"):
                value = value * self.power()
            elif self.take("/"):
                value = value / self.power()
            else:
                signed = self.take("×", "·", r"\cdot", r"\times") and self.take("−")
                other = -self.power() if signed else self.power()
                value = value * other if 1 in (value.size, other.size) else value @ other
        return value

    def power(self):
        value = self.atom()
        while self.take("^"):
            if self.take("T"):
                value = value.T
            elif (exponent := self.atom()).item() == -1 and value.size > 1:
                value = np.linalg.inv(value)
            else:
                value = value**exponent
        return value / 100 if self.take(r"\%") else value

    def atom(self):
        index, token = self.at, self.tokens[self.at]
        self.take(token)
        if re.fullmatch(_NUMBER, token):
            digits, _, power = token.translate(_RAISED).partition("×10")
            half = 0.5 * 10.0 ** -len(digits.partition(".")[2])
            moved = float(digits) + half * self.nudge[1] * (index == self.nudge[0])
            return np.array([[moved * 10.0 ** int(power or 0)]])
        constants = {"½": 0.5, "∞": np.inf, r"\infty": np.inf, "e": np.e, "π": np.pi}
        if token in (constants := constants | dict.fromkeys("⋯⋮⋱", np.nan)):
            return np.array([[constants[token]]])
        brackets = {"(": (")", lambda x: x), "{": ("}", lambda x: x), "[": ("]", lambda x: x)}
        brackets |= {"|": ("|", abs), "‖": ("‖", np.linalg.norm), "⌈": ("⌉", np.ceil)}
        if token in brackets:
            (closing, of), value = brackets[token], self.sum()
            self.expect(closing)
            return np.atleast_2d(of(value))
        if token in (r"\frac", r"\tfrac", r"\dfrac"):
            return self.atom() / self.atom()
        if token == r"\sqrt":
            return np.sqrt(self.atom())
        if token == r"\log" and self.take("_"):
            return 1 / np.log(self.atom()) * np.log(self.power())
        if token in self.functions:
            return np.atleast_2d(self.functions[token](self.atom()))
        if "matrix" in token and token.startswith(r"\begin"):
            return self.matrix()
        raise NotArithmetic

    def matrix(self):
        rows = [[]]
        while True:
            if self.tokens[self.at] != "&":  # a swatch has left an empty cell
                rows[-1].append(self.sum().item())
            if self.take(r"\\"):
                rows.append([])
            elif not self.take("&"):
                break
        if not self.tokens[self.at].startswith(r"\end"):
            raise NotArithmetic
        self.take(self.tokens[self.at])
        return np.array(rows)
