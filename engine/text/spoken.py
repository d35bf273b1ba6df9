"""A caption's formula as MathML, which a browser sets and a screen reader speaks."""

from xml.etree.ElementTree import Element

from .formulas import UPRIGHT, in_tokens, untext

_ACCENTS = {"hat": "^", "tilde": "~", "bar": "¯"}
_SCRIPTED = {"^": "msup", "_": "msub", "_^": "msubsup"}


def as_mathml(formula: str) -> Element:
    return element("math", _row(in_tokens(formula)[::-1]))


def element(tag: str, *parts: Element | str, **attributes: str) -> Element:
    """Strings go in as text, whatever they hold."""
    made = Element(tag, {key.rstrip("_").replace("_", "-"): v for key, v in attributes.items()})
    for part in parts:
        if isinstance(part, Element):
            made.append(part)
        elif len(made):
            made[-1].tail = (made[-1].tail or "") + part
        else:
            made.text = (made.text or "") + part
    return made


def _row(tokens: list[str]) -> Element:
    row = element("mrow")
    while tokens and tokens[-1] not in ("}", "&", r"\\"):
        base, scripts = _atom(tokens), {}
        while tokens and tokens[-1] in "^_" and tokens[-1] not in scripts:
            mark = tokens.pop()
            scripts[mark] = _atom(tokens)
        marks = sorted(scripts, reverse=True)
        row.append(
            element(_SCRIPTED["".join(marks)], base, *map(scripts.pop, marks)) if marks else base
        )
    return row


def _atom(tokens: list[str]) -> Element:
    if tokens[-1] in "^_":
        return element("mrow")
    token = tokens.pop()
    if token == "{":
        row = _row(tokens)
        tokens.pop()
        return row
    if token.startswith("\\") and token[1].isalpha():
        return _command(token, tokens)
    if token in (r"\,", r"\;", r"\ "):
        return element("mspace", width="0.2em")
    if token in UPRIGHT or token.isalpha():
        return element("mi", token)
    if token[0].isdigit():
        return element("mn", token)
    return element("mo", token.removeprefix("\\").replace("-", "−"), stretchy="false")


def _command(token: str, tokens: list[str]) -> Element:
    name, _, argument = token[1:].partition("{")
    match name:
        case "text":
            return element("mtext", untext(argument[:-1]).replace(" ", "\N{NO-BREAK SPACE}"))
        case "colour" | "lit" | "cancel":
            return element("mrow", _atom(tokens), class_=name)
        case "swatch":
            return element("mtext", "■", mathcolor=argument[:-1])
        case "frac":
            return element("mfrac", _atom(tokens), _atom(tokens))
        case "sqrt":
            return element("msqrt", _atom(tokens))
        case "hat" | "tilde" | "bar":
            return element("mover", _atom(tokens), element("mo", _ACCENTS[name]), accent="true")
        case "paren":
            return element("mrow", element("mo", "("), _atom(tokens), element("mo", ")"))
        case "matrix" | "lines":
            table = element("mtable")
            while (before := tokens.pop()) != "}":
                if before != "&":
                    table.append(element("mtr"))
                table[-1].append(element("mtd", _row(tokens)))
            bracketed = element("mrow", element("mo", "["), table, element("mo", "]"))
            return bracketed if name == "matrix" else table
    return element("mspace", width="1em")
