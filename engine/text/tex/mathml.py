"""A formula as MathML, which a screen reader speaks."""

from typing import Any
from xml.etree.ElementTree import Element

from ..elements import element
from .typesetting import parsed, typeset

_VARIANTS = {"upright": "normal", "calligraphic": "script"}
_IN_TEXT = str.maketrans(" ", "\N{NO-BREAK SPACE}", "\ue000\ue001")  # mathra marks bold with these
_BRACKETS = {"p-matrix": "()", "b-matrix": "[]", "brace-matrix": "{}", "v-matrix": "||",
             "v-v-matrix": "‖‖", "cases": "{ ", "r-cases": " }"}  # fmt: skip


def as_mathml(tex: str) -> Element:
    return element("math", _node(parsed(typeset(tex).tokens)["tree"]), displaystyle="true")


def _node(node: dict[str, Any]) -> Element:
    """One node of mathra's tree. Those that only adjust their base give just the base."""

    def parts(*keys: str) -> list[Element]:
        return [_node(node[key]) for key in keys if isinstance(node.get(key), dict)]

    match node:
        case {"type": "phantom" | "space"} | {"type": "colored", "color": "lit" | "pause"}:
            return element("mspace", width=f"{node.get('em', 0):.2f}em")
        case {"type": "colored", "color": colour} if colour.startswith("swatch"):
            return element("mtext", "■", mathcolor=colour.removeprefix("swatch"))
        case {"type": "number", "value": value}:
            return element("mn", value)
        case {"type": "identifier" | "function", "name": name}:
            style = node.get("variant")
            look = {"mathvariant": _VARIANTS.get(style, style)} if style else {}
            return element("mi", name + "\N{THIN SPACE}" * (len(name) > 1), **look)
        case {"type": "row", "children": children}:
            return element("mrow", *map(_node, children))
        case {"type": "text", "value": words}:
            return element("mtext", words.translate(_IN_TEXT))
        case {"type": "math"}:
            return _node(node["value"])
        case {"type": "text" | "delimited", "parts": inner}:
            pieces = list(map(_node, inner))
            for index, middle in enumerate(node.get("middles", ())):
                pieces.insert(2 * index + 1, element("mo", middle))
            return _fenced(node.get("open"), node.get("close"), *pieces)
        case {"type": "fraction"}:
            bare = {} if node.get("rule", True) else {"linethickness": "0"}
            return element("mfrac", *parts("num", "den"), **bare)
        case {"type": "root"}:
            return element("mroot" if node.get("index") else "msqrt", *parts("radicand", "index"))
        case {"type": "scripts"}:
            tag = "m" + "sub" * bool(node.get("sub")) + "sup" * bool(node.get("sup"))
            return element(tag, *parts("base", "sub", "sup"))
        case {"type": "accent", "accent": accent}:
            return element("mover", *parts("base"), element("mo", accent), accent="true")
        case {"type": "bar" | "brace", "above": above}:
            sign = element("mo", "_" if node["type"] == "bar" else "⏞" if above else "⏟")
            marked = element(tag := "mover" if above else "munder", *parts("base"), sign)
            return element(tag, marked, *parts("label")) if node.get("label") else marked
        case {"type": "stacked" | "arrow"}:
            tag = "m" + "under" * bool(node.get("below")) + "over" * bool(node.get("above"))
            base = parts("base") or [element("mo", node["symbol"])]
            return element("mrow" if tag == "m" else tag, *base, *parts("below", "above"))
        case {"type": "canceled"}:
            return element("menclose", *parts("base"), notation="updiagonalstrike")
        case {"type": "table", "rows": rows, "shape": shape}:
            lines = (element("mtr", *(element("mtd", _node(c)) for c in row)) for row in rows)
            left, right = tuple(_BRACKETS.get(shape, "  "))
            return _fenced(left.strip(), right.strip(), element("mtable", *lines))
        case {"symbol": symbol}:
            return element("mo", symbol, stretchy="false")
    return element("mrow", *parts("base", "unit"))


def _fenced(left: str | None, right: str | None, *inner: Element) -> Element:
    before, after = ([element("mo", each)] if each else [] for each in (left, right))
    return element("mrow", *before, *inner, *after)
