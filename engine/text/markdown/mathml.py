"""TeX as MathML. latex2mathml forgives too much, so the TeX is checked too."""

import html
import re
from xml.etree.ElementTree import Element

from .mending import ARGUMENTS, mend

MOST_LETTERS = 2000
MOST_WORK = 60_000  # ziamath sets a row twice, so each level of nesting doubles its time
ENVIRONMENTS = re.compile(r"(small|[pbBvV])?matrix|align(ed|\*)?|gather(ed|\*)?|array|cases|split")
COLOURS = "red", "green", "blue", "gray"  # each stands for one of the theme's
SYNONYMS = {
    r"(\\(?:begin|end))\{align(?:ed)?\}": r"\1{align*}",
    r"(\\(?:begin|end))\{gather(?:ed|\*)?\}": r"\1{matrix}",
    r"\\operatorname\*?\{arg(?:\\.| )*(max|min)\}|\\arg\s*\\(max|min)": r"\\arg\1\2 ",
    r"\\operatorname\*": r"\\operatorname",
    r"\\tag\{([^{}]*)\}": r"\\qquad\\text{(\1)}",
    r"\\not\s*=": r"\\neq ",
    r"\\not\s*\\in\b": r"\\notin ",
    r"\\mathrel\{([+-])\}=": r"\1=",
    r"\\bmod\b": r"\\;\\mathrm{mod}\\;",
}
_ACCENTS = dict(zip("ˆ˜¯˙→", "\u0302\u0303\u0304\u0307\u20d7", strict=True))
_RAISED = str.maketrans("0123456789+−()inT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱⁿᵀ")
_LOWERED = str.maketrans("0123456789+−()ijknt", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ᵢⱼₖₙₜ")


def mathml(tex: str, displayed: bool) -> Element:
    """Raises a ValueError, worded to follow "The formula"."""
    from latex2mathml.converter import convert_to_element  # so that a launch does not wait for it

    _check_source(tex)
    for pattern, synonym in SYNONYMS.items():
        tex = re.sub(pattern, synonym, tex)
    try:
        root = convert_to_element(tex, display="block" if displayed else "inline")
    except Exception as error:  # it has a kind of error for each slip
        raise ValueError("is unfinished, or has a part out of place") from error
    del root.attrib["xmlns"]
    for element in root.iter():
        element.text = element.text and html.unescape(element.text)
        _check(element)
    mend(root, displayed)
    if any(len(each) != ARGUMENTS.get(each.tag, len(each)) for each in root.iter()):
        raise ValueError("lacks an argument")
    if _work(root) > MOST_WORK:
        raise ValueError("is nested too deeply. Split it")
    return root


def in_letters(element: Element) -> str:
    """On one line of plain text, for a title or a subtitle."""
    parts = [in_letters(each) for each in element]
    match element.tag:
        case "mfrac":
            return "/".join(map(_bracketed, parts))
        case "msqrt":
            return "√" + _bracketed("".join(parts))
        case "mover" if parts[1] in _ACCENTS:
            return parts[0] + _ACCENTS[parts[1]]
        case "msub" | "munder":
            return parts[0] + _script(parts[1], "_", _LOWERED)
        case "msup" | "mover":
            return parts[0] + _script(parts[1], "^", _RAISED)
        case "msubsup" | "munderover":
            return parts[0] + _script(parts[1], "_", _LOWERED) + _script(parts[2], "^", _RAISED)
        case "mtable" | "mtr":
            return ("; " if element.tag == "mtable" else " ").join(parts)
        case "mspace":
            return " "
    before, after = (" " * (element.get(side, "0") != "0") for side in ("lspace", "rspace"))
    return before + (element.text or "") + "".join(parts) + after


def _bracketed(part: str) -> str:
    return part if len(part) == 1 or part.isdecimal() else f"({part})"


def _script(part: str, sign: str, small: dict[int, int]) -> str:
    part = part.replace(" ", "")
    if all(ord(letter) in small or letter in "′″" for letter in part):
        return part.translate(small)
    return sign + _bracketed(part)


def _check_source(tex: str) -> None:
    if len(tex) > MOST_LETTERS:
        raise ValueError(f"has more than {MOST_LETTERS:,} characters. Split it")
    if macro := re.search(r"\\(def|(re)?newcommand|newenvironment|DeclareMathOperator)\b", tex):
        raise ValueError(f"has {macro[0]}, and Lectern has no macros. Write it out")
    if re.search(r"\d ?%", tex):
        raise ValueError("has a %, which hides the rest of its line. Write \\%")
    depth = 0
    for token in re.findall(r"\\.|[{}]", tex):
        depth += (token == "{") - (token == "}")
        if depth < 0:
            raise ValueError("has a } with no {")
    if depth:
        raise ValueError("has a { with no }")
    for name in re.findall(r"\\begin\{(.*?)\}", tex):
        if not ENVIRONMENTS.fullmatch(name):
            raise ValueError(f"has the environment {name}, which Lectern does not know")


def _check(element: Element) -> None:
    if element.tag != "mtext" and re.match(r"\\\w|&", element.text or ""):
        raise ValueError(f"has {element.text}, which Lectern does not know there")
    if element.tag == "mtext" and re.search(r"(?<!\\)\$|\\[A-Za-z]", element.text or ""):
        raise ValueError("has TeX inside \\text. End the \\text before it")
    if len(element) < ARGUMENTS.get(element.tag, 0):
        raise ValueError("lacks an argument")
    colour = element.get("mathcolor") or element.get("mathbackground")
    if colour and not (colour in COLOURS or re.fullmatch(r"#[0-9A-Fa-f]{6}", colour)):
        raise ValueError(f"has the colour {colour}. Use {', '.join(COLOURS)} or one like #0072B2")


def _work(element: Element) -> int:
    return 1 + sum(map(_work, element)) * (2 if element.tag in ("mrow", "mtd") else 1)
