"""Where a formula may be broken into lines, on a narrow screen."""

import re
from contextlib import suppress
from itertools import accumulate

from .macros import Tokens, nesting
from .typesetting import Formula, set_tokens

# A piece is a formula, or pieces that had better stay on one line.
Piece = Formula | list["Piece"]

_ROWS = re.compile(r"\\begin\{(align|aligned|gather|gathered|split|multline|eqnarray|equation)\*?}")
_RELATION = r"[=<>≈≤≥≠←→⇒∝∼]|\\(not|approx|[lgn]eq?|equiv|sim|propto|to|gets|iff|implies|\w*arrow)"
_SUM, _PRODUCT = r"[-+−±]|\\pm", r"[×·⋅⊙]|\\(cdot|times|odot)"
# From the best place to the worst: the sign at which to break, and whether inside brackets too.
_BREAKS = (
    (r"\\\\", True),
    (r"\\q?quad", True),
    (_RELATION, False),
    (_SUM, False),
    (rf"{_PRODUCT}|,|\\text", False),
    (rf"{_RELATION}|{_SUM}|{_PRODUCT}|,", True),
    (r"\\([dt]?frac|sum|prod|int|left|lit|log|begin\{.*)|[(\[]", True),
)
_ENDS_A_LINE = re.compile(r",|\\\\|\\q?quad")
_TAKES_NEXT = rf"[_^:]|\\(left|right|middle|[bB]igg?[lrm]?|math\w+|[dt]?frac)|{_SUM}|{_PRODUCT}"


def broken(formula: Formula, displayed: bool, widest: float) -> Piece:
    """The formula in pieces of at most `widest` ems, or whole if they would draw otherwise."""
    if formula.width > widest:
        with suppress(ValueError):
            tokens = _unaligned([each for each in formula.tokens if each != r"\pause"])
            pieces = _pieces(tokens, displayed, widest, 0, False)
            if _signs(pieces) == _signs(formula):  # as they are not, if a colour spans a break
                return pieces
    return formula


def has_rows(formula: Formula) -> bool:
    """Whether it is set in rows, whose alignment is lost when it is broken."""
    return r"\\" in formula.tokens and r"\\" in _outermost(_unaligned(formula.tokens))


def _pieces(tokens: Tokens, displayed: bool, widest: float, level: int, goes_on: bool) -> Piece:
    if level:
        # After an empty group, a leading sign keeps the spaces that it had.
        whole = set_tokens(["{", "}"] * goes_on + tokens, displayed)
        if whole.width <= widest:
            return whole
    for deeper, (pattern, inside_brackets) in enumerate(_BREAKS[level:], level + 1):
        if len(parts := _cut(tokens, pattern, inside_brackets)) > 1:
            with suppress(ValueError):  # a cut has parted a command from its argument
                return [
                    _pieces(part, displayed, widest, deeper, goes_on or _goes_on(parts[:number]))
                    for number, part in enumerate(parts)
                ]
    return whole if level else set_tokens(tokens, displayed)


def _goes_on(earlier: list[Tokens]) -> bool:
    return bool(earlier) and not _ENDS_A_LINE.fullmatch(earlier[-1][-1])


def _cut(tokens: Tokens, pattern: str, inside_brackets: bool) -> list[Tokens]:
    parts: list[Tokens] = [[]]
    brackets, last = 0, ""
    for token, outer in zip(tokens, _outermost(tokens), strict=True):
        breaks = re.fullmatch(pattern, outer) and (inside_brackets or brackets <= 0)
        is_held = last in ("", "(", "[") or re.fullmatch(f"{_RELATION}|{_TAKES_NEXT}", last)
        if breaks and _ENDS_A_LINE.fullmatch(token):
            parts[-1] += [token] * (token != r"\\")
            parts.append([])
        elif breaks and not is_held:
            parts.append([token])
        else:
            parts[-1].append(token)
        brackets += (outer in ("(", "[", r"\{")) - (outer in (")", "]", r"\}"))
        last = last if outer == " " else outer or "group"
    return [part for part in parts if "".join(part).strip(" {}")]


def _outermost(tokens: Tokens) -> Tokens:
    r"""The tokens, with an empty one for each that lies in a group or after a \left."""
    steps = (nesting(each) + (each == r"\left") - (each == r"\right") for each in tokens)
    depths = accumulate(steps, initial=0)
    return ["" if depth else token for token, depth in zip(tokens, depths, strict=False)]


def _unaligned(tokens: Tokens) -> Tokens:
    """What an environment of rows holds, if that is the whole formula."""
    filled = [index for index, token in enumerate(_outermost(tokens)) if token.strip()]
    if len(filled) != 1 or not _ROWS.fullmatch(tokens[filled[0]]):
        return tokens
    end = max(index for index, token in enumerate(tokens) if token.startswith(r"\end{"))
    inner = tokens[filled[0] + 1 : end]
    inner = [" " if top == "&" else t for t, top in zip(inner, _outermost(inner), strict=True)]
    return _unaligned(inner)


def _signs(piece: Piece) -> list[tuple[str, str, str]]:
    if isinstance(piece, list):
        return [sign for each in piece for sign in _signs(each)]
    return [(shape.kind, shape.content, shape.colour) for shape in piece.shapes]
