"""A formula on the page: shapes to look at, MathML to hear, and TeX to copy.

It is drawn as SVG, since a phone may have no font with which to set MathML.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from ...text.elements import element
from ...text.tex import THEME_COLOURS, Formula, as_mathml, shown_tex, typeset
from ...text.tex.breaking import Piece, broken, has_rows
from ...text.tex.portable import portable_tex
from ...text.tex.typesetting import Shape, measured
from .resources import Resources

WIDEST = 13  # ems, which fit a phone even in a list
UNITS = 1000  # of the SVG, in an em
MARGIN = 0.08  # ems, above and below
_ROLES = ("bad", "good", "accent", "muted", "ink")  # of THEME_COLOURS, in their order


def formula_html(
    tex: str, resources: Resources, displayed: bool = True, macros: str = "", step: int = -1
) -> Element:
    r"""The whole of it, or what shows before the \pause numbered `step`."""
    shown = shown_tex(tex, displayed, macros)
    whole = typeset(shown, displayed)
    so_far = whole.steps[step]
    pieces = broken(whole, displayed, WIDEST)
    drawn = [_pieces(pieces, iter(so_far.shapes), resources)]
    if isinstance(pieces, list) and has_rows(whole):
        drawn = [
            element("span", _svg(whole, so_far.shapes, resources), class_="aligned"),
            element("span", *drawn[0], class_="rows"),
        ]
    spoken = as_mathml(shown) if so_far is whole else so_far.letters
    return element(
        "span",
        element("span", *drawn, aria_hidden="true"),
        element("span", spoken, class_="spoken"),
        class_="tex displayed" if displayed else "tex",
        data_tex=portable_tex(shown),
        data_letters=so_far.letters,
    )


def _pieces(piece: Piece, shown: Iterator[Shape], resources: Resources) -> Element:
    """`shown` has an item for each shape that is to be drawn, and the rest leave room."""
    if isinstance(piece, list):
        return element("span", *(_pieces(each, shown, resources) for each in piece), class_="parts")
    shapes = tuple(own for own, _ in zip(piece.shapes, shown, strict=False))
    return _svg(piece, shapes, resources)


def _svg(formula: Formula, shapes: tuple[Shape, ...], resources: Resources) -> Element:
    top, below = -formula.above - MARGIN, formula.below + MARGIN
    return element(
        "svg",
        *(_shape(each, resources) for each in sorted(shapes, key=lambda s: s.kind != "lit")),
        viewBox=_units(0, top, max(formula.width, 0.01), below - top),
        style=f"width:{formula.width:.2f}em;vertical-align:{-below:.2f}em",
    )


def _shape(shape: Shape, resources: Resources) -> Element:
    kind, left, top, right, bottom, colour, content = shape
    look = {"style": f"color:{_colour(colour, kind)}"} if colour else {}
    if kind == "glyph":
        _, low_x, low_y, high_x, high_y = measured(content)
        scale = (right - left + bottom - top) / (high_x - low_x + high_y - low_y or 1)
        size, origin = scale * UNITS, _units(left - low_x * scale, bottom + low_y * scale)
        place = f"matrix({size:.3g} 0 0 {-size:.3g} {origin})"
        return element("use", href=f"#{resources.glyph(content)}", transform=place, **look)
    if kind == "line":
        return element("path", d=f"M{_units(left, top, right, bottom)}", class_="stroke", **look)
    x, y, width, height = _units(left, top, right - left, bottom - top).split()
    if kind == "words":
        baseline = _units(bottom - 0.2 * (bottom - top))
        return element("text", content, x=x, y=baseline, font_size=height, textLength=width)
    style = {"lit": "lit", "ellipse": "stroke ring"}.get(kind)
    look |= {"class_": style} if style else {}
    return element("rect", x=x, y=y, width=width, height=height, **look)


def _colour(colour: str, kind: str) -> str:
    """As CSS, leaning to the theme so that it can be read, or read on."""
    if colour in THEME_COLOURS:
        colour = f"var(--{_ROLES[THEME_COLOURS.index(colour)]})"
    if kind == "fill":
        return f"color-mix(in srgb,{colour} 25%,var(--card))"
    is_exact = kind == "swatch" or colour.startswith("var")
    return colour if is_exact else f"color-mix(in srgb,{colour} 70%,var(--ink))"


def _units(*ems: float) -> str:
    return " ".join(str(round(each * UNITS)) for each in ems)
