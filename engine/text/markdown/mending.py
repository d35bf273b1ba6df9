"""Where latex2mathml and ziamath would not set a formula as TeX does, its MathML is mended."""

import re
from xml.etree.ElementTree import Element

ARGUMENTS = {
    **dict.fromkeys(("mfrac", "mroot", "msub", "msup", "munder", "mover"), 2),
    **dict.fromkeys(("msubsup", "munderover"), 3),
}
RELATIONS = {*"=<>≤≥≠≈≡∼≃≅∝∈∉⊂⊆⊃⊇∣∥⊥≪≫≺≻⪯⪰←→↔⇐⇒⇔⟵⟶⟸⟹⟺↦≔≜:", ":="}
BINARIES = {*"+−±∓×÷·⋅∘∗⊙⊗⊕∪∩∧∨∖"}
OPENING, CLOSING, BARS = {*"([{⟨⌊⌈"}, {*")]}⟩⌋⌉"}, {*"|‖"}
LARGE = {*"∑∏∐⋃⋂"}
TAKES_LIMITS = re.compile(r"(arg\s*)?(max|min)|sup|inf|lim.*")
UNDER = {"msub": "munder", "msubsup": "munderover"}
VARIANTS = {
    "bold": "bold normal",
    "double-struck": "double",
    "sans-serif": "sans",
    "monospace": "mono",
}
ACCENTS = {"^": "ˆ\u0302", "~": "˜\u0303"}  # over one letter, and over several
OVERHANGING = {*"FP"}
EM = 0.75  # ziamath's is a third too wide


def mend(root: Element, displayed: bool) -> None:
    for element in list(root.iter()):
        _enclose_matrices(element)
        _accent(element)
        _clear_subscript(element)
    for element in root.iter():
        _symbol(element)
        _lengths(element)
    _limits(root, displayed)
    for element in list(root.iter()):
        _space(element)


def _enclose_matrices(parent: Element) -> None:
    """Each in a row with its brackets, which otherwise grow to fit their tallest neighbour."""
    for index in reversed(range(len(parent) - 2)):
        three = parent[index : index + 3]
        matrix = [each.tag for each in three] == ["mo", "mtable", "mo"]
        if matrix and three[0].text in OPENING | BARS | {"∣"}:
            row = Element("mrow")
            row.extend(three)
            for bracket in three[::2]:
                bracket.attrib.update(stretchy="true", fence="true")
            parent[index : index + 3] = [row]


def _accent(element: Element) -> None:
    if element.tag == "mover" and (accents := ACCENTS.get(element[-1].text or "")):
        element[-1].text = accents[len("".join(element[0].itertext())) > 1]
        if element[-1].text == "˜":  # ziamath takes it for a script, and shrinks it
            element.set("accent", "true")


def _clear_subscript(element: Element) -> None:
    """ziamath tucks it so far under these letters that it touches them, unless a space leads."""
    if element.tag in ("msub", "msubsup") and element[0].text in OVERHANGING:
        row = Element("mrow")
        row.extend([Element("mspace", width="0.01em"), element[1]])
        element[1] = row


def _symbol(element: Element) -> None:
    text = element.text or ""
    if variant := VARIANTS.get(element.get("mathvariant", "")):
        element.set("mathvariant", variant)
    if element.tag in ("mo", "mi", "mtext") and not text:  # ziamath would drop what it holds
        element.tag = "mrow" if len(element) or element.tag == "mtext" else element.tag
    elif element.tag == "mtext":
        element.text = re.sub(r"\\([&%$#_{}])", r"\1", text)
    elif text == "~":
        element.tag, element.text = "mo", "∼"
    elif text in {*"ϵϑϰϕϱϖ∂"}:
        element.attrib.setdefault("mathvariant", "italic")
    elif text in RELATIONS | BINARIES | OPENING | CLOSING | BARS | {*"↑↓/"}:
        element.tag = "mo"
        if not {"fence", "minsize", "accent"} & element.attrib.keys():  # TeX waits to be asked
            element.attrib.setdefault("stretchy", "false")


def _lengths(element: Element) -> None:
    for key in ("width", "minsize", "maxsize"):
        if length := re.fullmatch(r"(-?\d*\.?\d+)em", element.get(key, "")):
            element.set(key, f"{float(length[1]) * EM}em")
    if element.tag == "mtable":
        aligned = element.get("displaystyle") == "true"
        element.set("columnspacing", "0em 1.2em" if aligned else "0.7em")
        element.set("rowspacing", "0.4em" if aligned else "0.3em")


def _limits(element: Element, displayed: bool) -> None:
    """Under a sum or a max on display, and beside it in a line or a fraction."""
    base = element[0].text or "" if len(element) else ""
    if base in LARGE or TAKES_LIMITS.fullmatch(base):
        tags = UNDER if displayed else {under: beside for beside, under in UNDER.items()}
        element.tag = tags.get(element.tag, element.tag)
    if element.text in LARGE and not displayed:
        element.set("displaystyle", "false")
    for child in element:
        asked = element.tag == "mstyle" and element.get("displaystyle")
        _limits(child, asked == "true" if asked else displayed and element.tag != "mfrac")


def _space(row: Element) -> None:
    """Room round relations, binary operators and named functions, and none after a sign."""
    parts = list(row)
    for before, each, after in zip([None, *parts], parts, [*parts[1:], None], strict=False):
        if each.tag == "mo" and (room := _room(before, each, after)):
            for side, mu in zip(("lspace", "rspace"), room, strict=True):
                script = row.tag in ARGUMENTS and before is not None
                each.set(side, f"{mu * EM}mu" if mu and not script else "0")
        base = each[0].text or "" if each.tag in ARGUMENTS and each.tag != "mfrac" else ""
        named = len(base) > 1 and base[0].isalpha() and each[0].tag in ("mi", "mo")
        named |= base in LARGE and each.tag in UNDER
        named |= each.tag == "mo" and (each.text or "").isalpha() and len(each.text or "") > 1
        if named and after is not None and row.tag not in ARGUMENTS and after.text not in OPENING:
            row.insert(list(row).index(after), Element("mspace", width=f"{3 * EM}mu"))


def _room(before: Element | None, each: Element, after: Element | None) -> tuple[int, int] | None:
    """On its left and its right, in eighteenths of an em."""
    text = each.text
    if text in RELATIONS or (text in BINARIES and after is not None and after.text == "="):
        left = before is None or before.text not in RELATIONS | BINARIES
        right = after is None or after.text not in RELATIONS
        return 5 * left, 5 * right
    if text in BINARIES:
        ends = CLOSING | BARS | {*"!′∞…⋯"}
        return (
            (4, 4) if before is not None and (before.tag != "mo" or before.text in ends) else (0, 0)
        )
    if text in (",", ";"):
        return 0, 0 if before is None and after is None else 3
    return (0, 0) if text in OPENING | CLOSING | BARS | {*"/∂∇"} else None
