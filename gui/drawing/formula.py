"""Typesets a small subset of TeX, fast enough to lay out live numbers at every frame."""

import unicodedata
from functools import cache, lru_cache

from PySide6.QtCore import QRectF

from lectern.engine.text.formulas import UPRIGHT, in_tokens, untext
from lectern.gui.drawing import boxes
from lectern.gui.drawing.boxes import AXIS, EM, Box
from lectern.gui.drawing.canvas import SHARE_LEFT, Align, Canvas
from lectern.gui.drawing.marks import Bounds, bounds_of, rect_of

_RELATIONS = frozenset("=≈≠<>≤≥←→⇒⇔∝∈∼≡")
_OPERATORS = frozenset("+−×·⊙±÷")
_OPENERS = frozenset("([⌈⌊,;")
_DEPTH = {"{": 1, "}": -1}
_SPACES = {r"\,": 0.17, r"\;": 0.28, r"\ ": 0.28, r"\quad": 1.0, r"\qquad": 2.0}
_BEFORE_UNARY = _OPENERS | _RELATIONS | _OPERATORS | _SPACES.keys()


def draw_formula(
    canvas: Canvas, area: QRectF, tex: str, align: Align = "left", size: float = EM
) -> None:
    """Centred in the area's height, and shrunk if it would not fit."""
    canvas.reuse(_draw, bounds_of(area), tex, align, size)


def _draw(canvas: Canvas, bounds: Bounds, tex: str, align: Align, size: float) -> None:
    area, box = rect_of(bounds), typeset(tex)
    height = box.above + box.below
    scale = min(size / EM, area.width() / max(box.width, 1), area.height() / max(height, 1))
    if scale <= 0:
        return
    # In steps, so that changing digits neither make it shiver nor miss the glyph cache.
    scale = int(scale * 40) / 40 or scale
    half = area.height() / scale / 2
    baseline = min(max(AXIS * EM, box.above - half), half - box.below)
    left = area.left() + (area.width() - box.width * scale) * SHARE_LEFT[align]
    with canvas.placed(left, area.center().y(), scale):
        box.draw(canvas, 0, baseline, canvas.theme.ink)


@lru_cache(maxsize=128)
def typeset(tex: str) -> Box:
    return _group(tuple(in_tokens(tex)[::-1]), EM)


def _row(tokens: list[str], size: int) -> Box:
    parts: list[Box] = []
    previous = "("
    while tokens and tokens[-1] not in ("}", "&", r"\\"):
        token = tokens[-1].replace("-", "−")
        box = _scripts(_atom(tokens, size), tokens, size)
        unary = previous in _BEFORE_UNARY
        before = after = 0.0
        if token in _RELATIONS:
            before = after = 0.28
        elif token in _OPERATORS and not unary:
            before = after = 0.22
        elif token in (",", ";", ":") and tokens[-1:] != [")"]:
            after = 0.22
        elif token in UPRIGHT or token in "∑∏∫":
            before = 0 if unary else 0.17
            after = 0 if tokens and tokens[-1] in "([" else 0.17
        tight = 1 if size > EM * 0.72 else 0.3
        spaced = (Box(before * size * tight), box, Box(after * size * tight))
        parts += spaced if before or after else (box,)
        previous = token
    return boxes.row(parts)


def _scripts(base: Box, tokens: list[str], size: int) -> Box:
    found: dict[str, Box] = {}
    while tokens and tokens[-1] in "^_" and tokens[-1] not in found:
        mark = tokens.pop()
        found[mark] = _atom(tokens, max(round(size * 0.68), 17))
    return boxes.scripted(base, found.get("^"), found.get("_"), size) if found else base


def _atom(tokens: list[str], size: int) -> Box:
    if tokens[-1] in "^_":
        return Box(0)
    token = tokens.pop()
    if token == "{":
        return _group(_braced(tokens), size)
    if token in _SPACES:
        return Box(_SPACES[token] * size)
    if token.startswith("\\") and len(token) > 2:
        return _command(token, tokens, size)
    return boxes.glyphs(_lettered(token.removeprefix("\\")), size)


def _braced(tokens: list[str]) -> tuple[str, ...]:
    """Take the tokens up to the brace that closes one just taken."""
    depth = 1
    for index in reversed(range(len(tokens))):
        depth += _DEPTH.get(tokens[index], 0)
        if not depth:
            inner = tuple(tokens[index + 1 :])
            del tokens[index:]
            return inner
    raise ValueError("a formula lacks a }")


@lru_cache(maxsize=512)
def _group(inner: tuple[str, ...], size: int) -> Box:
    """From frame to frame, most of a formula stays as it was."""
    box = _row(tokens := list(inner), size)
    if tokens:
        raise ValueError(f"stray {tokens[-1]!r} in a formula")
    return box


def _command(token: str, tokens: list[str], size: int) -> Box:
    name, _, argument = token[1:].partition("{")
    match name:
        case "text":
            return boxes.glyphs(untext(argument[:-1]), size)
        case "colour":
            return boxes.coloured(_atom(tokens, size), argument[:-1])
        case "swatch":
            return boxes.swatch(argument[:-1], size)
        case "frac":
            smaller = round(size * 0.9)
            return boxes.fraction(_atom(tokens, smaller), _atom(tokens, smaller), size)
        case "sqrt":
            return boxes.root(_atom(tokens, size), size)
        case "hat" | "tilde" | "bar":
            return boxes.accented(_atom(tokens, size), name, size)
        case "paren":
            return boxes.parenthesised(_atom(tokens, size), size)
        case "lit":
            return boxes.highlighted(_atom(tokens, size), size)
        case "cancel":
            return boxes.struck(_atom(tokens, size), size)
        case "matrix":
            cell_size = round(size * 0.76)
            return boxes.matrix(_cells(tokens, cell_size), size, cell_size)
    raise ValueError(f"unknown command {token} in a formula")


def _cells(tokens: list[str], cell_size: int) -> list[list[Box]]:
    _expect(tokens, "{")
    cells = [[_row(tokens, cell_size)]]
    while tokens and tokens[-1] != "}":
        if tokens.pop() != "&":
            cells.append([])
        cells[-1].append(_row(tokens, cell_size))
    _expect(tokens, "}")
    return cells


def _expect(tokens: list[str], wanted: str) -> None:
    if not tokens or tokens.pop() != wanted:
        raise ValueError(f"a formula lacks a {wanted}")


@cache
def _italic(letter: str) -> str:
    if letter == "h":
        return "ℎ"  # Unicode keeps this one apart, as Planck's constant
    name = unicodedata.name(letter).replace("LATIN ", "").replace("GREEK ", "")
    return unicodedata.lookup(f"MATHEMATICAL ITALIC {name.replace('LETTER ', '')}")


def _lettered(token: str) -> str:
    if len(token) == 1 and ((token.isascii() and token.isalpha()) or "α" <= token <= "ω"):
        return _italic(token)
    return {"-": "−", "'": "′", "*": "∗"}.get(token, token)
