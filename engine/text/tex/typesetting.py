"""A formula as shapes. Only what is drawn is read from mathra's SVG, which holds the source too."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import mathra

from ...errors import LecternError
from .macros import MOST_TOKENS, Tokens, expanded, nesting, tokens_of
from .repairs import PAUSE, repaired

LARGEST, OVERHANG = 500, 12  # ems
SMALLEST = 0.1  # ems
DEEPEST, MOST_ROWS = 30, 100
UNITS = 1000  # of the SVG, in an em
_GLYPH = re.compile(r'<path id="[^"]*-(g\d+)" d="([^"]*)"')
_DRAWN = re.compile(
    r'<use href="[^"]*-(g\d+)" \w+="(?:translate\()?([^" ]+)"? (?:y=")?([^")]+)'
    r'(?:\) scale\(([^)]+)\))?"(?: fill="([^"]+)")?|<(rect|line|ellipse) ([^>]*)'
)
_SCRIPT = re.compile(r"([_^])(?:\(((?:[^()]|\([^()]*\))*)\)|([\d.]+|\w|⊤))")
_NO_SCRIPT = {r"\_": "\ue010", r"\textasciicircum": "\ue011"}
_RAISED = str.maketrans("0123456789+−()inT⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱⁿᵀᵀ")
_LOWERED = str.maketrans("0123456789+−()ijknt", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ᵢⱼₖₙₜ")


class Shape(NamedTuple):
    """In ems, rightwards and downwards from the start of the baseline. A line runs from the first
    corner to the second, and a glyph's outline is an SVG path that is stretched over the box."""

    kind: str  # glyph, rect, line, ellipse, words, swatch; or, behind the others, lit or fill
    left: float
    top: float
    right: float
    bottom: float
    colour: str = ""  # "#rrggbb", one of THEME_COLOURS, or none for that of the words around it
    content: str = ""  # a glyph's outline, or the words


@dataclass(frozen=True)
class Formula:
    """A typeset formula. Lengths are in ems, and heights are from the baseline."""

    shapes: tuple[Shape, ...]
    width: float
    above: float
    below: float
    tokens: Tokens = field(compare=False, repr=False)
    pauses: tuple[int, ...] = ()  # how many of the shapes come before each \pause
    step: int | None = None

    @property
    def steps(self) -> list["Formula"]:
        r"""What shows before each \pause, and then the whole. Nothing moves between them."""
        size = self.width, self.above, self.below
        early = enumerate(self.pauses)
        return [*(Formula(self.shapes[:n], *size, self.tokens, (), i) for i, n in early), self]

    @property
    def letters(self) -> str:
        """What it shows, on one line of plain text."""
        parts = parsed([_NO_SCRIPT.get(each, each) for each in self.tokens])["text"].split(PAUSE)
        line = " ".join("".join(parts if self.step is None else parts[: self.step + 1]).split())
        return _SCRIPT.sub(_small, line).replace("\ue010", "_").replace("\ue011", "^")


@lru_cache(maxsize=256)  # a playing run has a new formula, of some 30 KB, in every frame
def typeset(tex: str, displayed: bool = True, macros: str = "") -> Formula:
    with refusing(tex):
        if len(tex) > 20 * MOST_TOKENS:
            raise ValueError(f"it is longer than {MOST_TOKENS:,} symbols")
        if re.search(r"(?m)^(?:[^%\\\n]|\\.)*\d%(?!\n)", tex):
            raise ValueError(r"% starts a comment. For a percentage, write \%")
        return set_tokens(expanded(tokens_of(tex), macros), displayed)


def in_letters(tex: str, macros: str = "") -> str:
    return typeset(tex, False, macros).letters


@contextmanager
def refusing(tex: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        start, cause = " ".join(tex[:200].split()), re.sub(r"^column \d+: ", "", str(error))
        start = start[:40] + "…" * (len(start) > 40)
        raise LecternError(f"The formula “{start}” cannot be set: {cause:.100}.") from error


def parsed(tokens: Tokens) -> Any:
    """mathra's "text" and "tree" of a formula that `set_tokens` has accepted."""
    return mathra.render(repaired(tokens))


def set_tokens(tokens: Tokens, displayed: bool) -> Formula:
    """Sets TeX whose macros have been expanded. Raises a ValueError."""
    depths = accumulate(map(nesting, tokens))
    if max(depths, default=0) > DEEPEST or tokens.count(r"\\") > MOST_ROWS:
        raise ValueError(f"it has more than {DEEPEST} levels of braces or {MOST_ROWS} rows")
    shapes, *size = _drawn([each for each in tokens if each != r"\pause"], displayed)
    pauses: list[int] = []
    if r"\pause" in tokens:  # a marker would disturb the spacing, so it is only counted
        marked = enumerate(_drawn(tokens, displayed)[0])
        pauses = [index for index, shape in marked if shape.colour == "pause"]
    counts = tuple(index - earlier for earlier, index in enumerate(pauses))
    return Formula(tuple(shapes), size[0], size[1], size[2], tokens, counts)


def _drawn(tokens: Tokens, displayed: bool) -> tuple[list[Shape], float, float, float]:
    foreign: list[str] = []
    svg = mathra.tex_to_svg(repaired(tokens, foreign), display=displayed, strict=True)
    _, top, width, height = (float(each) / UNITS for each in svg.split('"', 6)[5].split())
    if not abs(width) + abs(height) < LARGEST or svg.count("<use ") > 2 * MOST_TOKENS:
        raise ValueError(f"it is larger than {LARGEST} em")
    shapes = _shapes(svg[svg.index("</metadata>") :], foreign)
    left, right, high, low = -OVERHANG, width + OVERHANG, top - OVERHANG, top + height + OVERHANG
    if not all(
        left < s.left and s.right < right and high < s.top and s.bottom < low for s in shapes
    ):
        raise ValueError("a part of it is moved out of sight")
    plates = [shape for shape in shapes if shape.kind == "lit"]
    above, below = max([-top, *(-p.top for p in plates)]), top + height
    return shapes, max(width, 0), above, max([below, *(p.bottom for p in plates)])


def _shapes(svg: str, foreign: list[str]) -> list[Shape]:
    outlines, shapes, lit_from = dict(_GLYPH.findall(svg)), [], None
    for glyph, across, up, size, colour, kind, attributes in _DRAWN.findall(svg):
        if glyph:
            if float(size or 1) < SMALLEST:
                raise ValueError("a part of it is too small to see")
            outline, left, low, right, high = measured(outlines[glyph])
            x, y, scale = float(across) / UNITS, float(up) / UNITS, float(size or 1) / UNITS
            box = x + left * scale, -y - high * scale, x + right * scale, -y - low * scale
            shapes.append(Shape("glyph", *box, colour, outline))
            continue
        values = dict(re.findall(r'(\w+)="([^"]*)"', attributes))
        x, y, a, b = (float(each) / UNITS for each in list(values.values())[:4])
        colour = values.get("stroke", values.get("fill", "")).replace("currentColor", "")
        box = x, -y - b, x + a, -y
        if kind != "rect":
            box = (x, -y, a, -b) if kind == "line" else (x - a, -y - b, x + a, b - y)
            shapes.append(Shape(kind, *box, colour))
        elif colour == "lit" and lit_from is None:
            lit_from = len(shapes)
            shapes.append(Shape("lit", x, -y - 0.7, x, 0.14 - y))
        elif colour == "lit" and lit_from is not None:
            ys = [y for shape in shapes[lit_from:] for y in (shape.top, shape.bottom)]
            plate = shapes[lit_from]._replace(top=min(ys) - 0.15, bottom=max(ys) + 0.15)
            shapes[lit_from], lit_from = plate._replace(right=x + a), None
        elif colour == "column":  # an array's rule comes in a piece for each row
            joins = shapes and shapes[-1].kind == "rect" and shapes[-1].left == x
            shapes.append(Shape("rect", x, shapes.pop().top if joins else box[1], *box[2:]))
        elif colour.startswith("words"):
            shapes.append(Shape("words", *box, "", foreign[int(colour[5:])]))
        elif a and b:
            kind = next((each for each in ("fill", "swatch") if colour.startswith(each)), kind)
            shapes.append(Shape(kind, *box, colour.removeprefix(kind)))
    return shapes


@cache
def measured(outline: str) -> tuple[str, float, float, float, float]:
    """One copy of the outline, and the left, bottom, right and top of its points."""
    numbers = [float(each) for each in re.findall(r"-?[\d.]+", outline)] or [0, 0]
    return outline, min(numbers[::2]), min(numbers[1::2]), max(numbers[::2]), max(numbers[1::2])


def _small(found: re.Match[str]) -> str:
    """A superscript or subscript in Unicode's small characters, if it has them all."""
    small = _RAISED if found[1] == "^" else _LOWERED
    script = (found[2] or found[3] or "").replace(" ", "")
    return script.translate(small) if all(ord(each) in small for each in script) else found[0]
