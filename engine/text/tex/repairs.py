"""What mathra would set otherwise than TeX does, rewritten in TeX that it sets rightly."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate

import mathra
from PIL import ImageColor

from .macros import Tokens, argument, expanded, follows, joined, option, tokens_of, until

MACROS = r"""
\def\textbf#1{\text{\bf #1}} \def\bold{\mathbf} \def\mathbbm{\mathbb} \def\mathds{\mathbb}
\def\bm{\boldsymbol} \def\pmb{\boldsymbol} \def\textasciicircum{^} \def\xspace{} \def\qedhere{}
\def\ref#1{\text{??}} \def\eqref#1{\text{(??)}} \def\mbox{\text} \def\textrm{\text}
\def\argmax{\operatorname*{arg\,max}} \def\argmin{\operatorname*{arg\,min}}
\def\implies{\;\Longrightarrow\;} \def\impliedby{\;\Longleftarrow\;}
\def\iff{\;\Longleftrightarrow\;} \def\Large{} \def\label#1{}
"""
THEME_COLOURS = "red", "green", "blue", "gray", "black"  # each stands for one of the theme's
PAUSE = "⧖"  # a glyph that marks where a step ends, and is never drawn
_REPLACED = {
    **{"∑": r"\sum", "∏": r"\prod", "∫": r"\int", "⊙": r"\odot", "∣": r"\mid", "⋅": r"\cdot"},
    **{"⌈": r"\lceil", "⌉": r"\rceil", "⌊": r"\lfloor", "⌋": r"\rfloor", "\\\n": "~", "\\ ": "~"},
    r"\pause": rf"\textcolor{{pause}}{{\text{{{PAUSE}}}}}",
    r"\begin{bsmallmatrix}": r"\mathinner{\scalebox{0.74}{\(\begin{bmatrix*}",
    r"\begin{bsmallmatrix*}": r"\mathinner{\scalebox{0.74}{\(\begin{bmatrix*}",
    r"\end{bsmallmatrix}": r"\end{bmatrix*}\)}}",
    r"\end{bsmallmatrix*}": r"\end{bmatrix*}\)}}",
}
_ALPHABETS = {
    **{r"\mathbf": "BOLD", r"\boldsymbol": "BOLD", r"\mathbb": "DOUBLE-STRUCK", r"\mathrm": ""},
    **{r"\mathsf": "SANS-SERIF", r"\textsf": "SANS-SERIF", r"\texttt": "MONOSPACE"},
    **{r"\mathtt": "MONOSPACE", r"\textit": "ITALIC", r"\emph": "ITALIC"},
}
_NOT_LETTERS = re.compile(r"[\d.]+(em|ex|pt|cm|mm|in|mu)|\\(text)?color(box)?(\[\w+\])?\{[^{}]*\}")
_DOUBLE_BARS = r"\|", r"\Vert", r"\lVert", r"\rVert", "‖"
_LIT_EDGE = r"\textcolor{lit}{\rule{0.3em}{0em}}"
_COLUMN_RULE = r"\smash{\textcolor{column}{\rule[-0.36em]{0.04em}{1.2em}}}"


def repaired(tokens: Tokens, foreign: list[str] | None = None) -> str:
    """The TeX to hand to mathra, in which invented colours mark parts for `typesetting`.

    Given `foreign`, it is for drawing: letters take their exact shapes, and each text that
    mathra's font lacks is moved to that list.
    """
    rest = expanded(tokens, MACROS)[::-1]
    done: Tokens = []
    environments = [""]

    def again(*parts: str) -> None:
        rest.extend(reversed(parts))

    while rest:
        token = rest.pop()
        if len(token) == 1 and token.isascii():
            done.append(token)
            continue
        match token:
            case r"\lit":
                again("{", _LIT_EDGE, "{", *argument(rest), "}", _LIT_EDGE, "}")
            case r"\swatch":
                square = r"\,\rule[-.24em]{1em}{1em}\,"
                done.append(rf"\textcolor{{swatch{_colour(rest)}}}{{{square}}}")
            case r"\color" | r"\textcolor" | r"\colorbox":
                done.append(f"{token}{{{_visible(_colour(rest), token)}}}")
            case r"\\":  # mathra would drop any brackets after it, spacing and mathematics alike
                if gap := re.match(r"\[ ?(-?[\d.]+ ?[a-z]{2}) ?\]", "".join(rest[:-16:-1])):
                    option(rest)
                    done.append(rf"\raisebox{{-.36em}}{{$\rule[-{gap[1]}]{{0em}}{{0em}}$}}")
                done.append(r"\\[]")
            case r"\tag":  # at the end of its row, wherever it was written
                form = "{}" if follows(rest, "*") else "({})"
                label = tokens_of(rf"\qquad\text{{{form.format(joined(argument(rest)))}}}")
                again(*until(rest, r"\\", token), *"&&" * ("align" in environments[-1]), *label)
            case r"\operatorname":  # mathra keeps only the letters of the name, even a command's
                star, name = "*" * follows(rest, "*"), argument(rest)
                if all(map(str.isalnum, name)):
                    done += token, star, "{", *name, "}"
                else:
                    limits = [] if star else [r"\nolimits"]
                    again(r"\mathop", "{", r"\mathrm", "{", *name, "}", "}", *limits)
            case r"\SIlist" | r"\qtylist" | r"\SIproduct" | r"\qtyproduct":
                raise ValueError(f"unsupported command: {token}")  # they repeat without limit
            case r"\nolimits" if done[-1:] == ["}"]:
                done.append(r"\!{}")
            case r"\limits" if done[-1:] == ["_"]:
                done.insert(-1, token)
            case "×" if re.match("10[⁻¹²³⁴-⁹]", "".join(rest[:-4:-1])):
                done.append("{×}")  # within one number, as `number` writes it
            case r"\text":
                words = argument(rest)
                if foreign is not None and not all(map(_in_font, words)):
                    done.append(_room_for(joined([token, "{", *words, "}"]), foreign))
                elif any(each in ("$", r"\(", *_ALPHABETS) for each in words):
                    done.append(token)
                    again("{", *words, "}")
                else:  # an empty formula makes mathra's letters put a script's words in brackets
                    in_script = foreign is None and not {"_", "^"}.isdisjoint(done[-2:])
                    done += token, "{", *words, "$$" * in_script, "}"
            case _ if token.startswith(r"\begin{"):
                environments.append(token)
                done += _REPLACED.get(token, token), _opening(token[7:-1].rstrip("*"), rest)
            case _ if token.startswith(r"\end{") or foreign is None:
                del environments[max(len(environments) - token.startswith(r"\end{"), 1) :]
                done.append(_REPLACED.get(token, token))
            case _ if re.match(r"\\[bB]igg?[lrm]?$", token) and rest and rest[-1] in _DOUBLE_BARS:
                rest.pop()  # the font has too few sizes of it
                done.append(rf"{token}|\mkern-1.5mu{token}|")
            case r"\bf":
                done.append(token)
                again(*_lettered(until(rest, "&", r"\\", token), r"\mathbf"))
            case _ if token in _ALPHABETS:
                done.append(token)
                again("{", *_lettered(argument(rest), token), "}")
            case _ if (letter := character_of(token)) in {*"ϕϵϑϰϱϖ∂"}:
                done.append(_styled(letter, "ITALIC"))
            case _:
                done.append(_REPLACED.get(token, token))
    tex = re.sub(r"([(\[]\d+,)(\d{3}[)\]])", r"\1 \2", joined(done))  # [0,100] is no thousand
    return rf"\relax {tex}"  # so that nothing is taken for MathML or an outer delimiter


def _opening(environment: str, rest: Tokens) -> str:
    """Take what an environment starts with, and return what mathra needs in its place."""
    if environment in ("aligned", "gathered") and re.match(r"\[[tbc]\]", "".join(rest[:-4:-1])):
        option(rest)
    if environment == "eqnarray":  # as an alignment, with no & after each relation
        rest += tokens_of(re.sub(r"(&(?:(?!\\\\)[^&])*)&", r"\1 ", joined(until(rest))))[::-1]
    if environment not in ("array", "subarray", "tabular"):
        return ""
    _, columns = option(rest), joined(argument(rest))
    columns = re.sub(r"\*\{(\d\d?)\}\{([^{}]*)\}", lambda many: many[2] * int(many[1]), columns)
    if "*" in columns or len(columns) > 100:
        raise ValueError("an array has too many columns")

    def rules(bars: re.Match[str]) -> str:  # mathra's own are drawn below the array
        return r"@{\enspace" + r"\;".join([_COLUMN_RULE] * len(bars[0])) + r"\enspace}"

    return "{" + re.sub(r"\|+", rules, columns) + "}"


def _lettered(tokens: Tokens, command: str) -> Tokens:
    r"""The argument of \mathbf or the like, with Unicode's letters where mathra's are wrong."""
    style, all_bold = _ALPHABETS[command], command == r"\boldsymbol"

    def lettered(token: str) -> str:
        letter = character_of(token)
        if not command.startswith((r"\math", r"\bold")):
            return _styled(token, style)
        if "α" <= letter <= "ϵ" or letter == "∂":
            return _styled(letter, "BOLD ITALIC" if all_bold else "ITALIC")
        if letter.isdigit() or "Α" <= letter <= "Ω" or (all_bold and letter == "∇"):
            return _styled(letter, style)
        return r"\mathbf" if all_bold and token == r"\mathrm" else token

    starts, line = accumulate(map(len, tokens), initial=0), "".join(tokens)
    kept = {at for found in _NOT_LETTERS.finditer(line) for at in range(*found.span())}
    return [t if at in kept else lettered(t) for t, at in zip(tokens, starts, strict=False)]


@lru_cache(maxsize=1024)
def character_of(token: str) -> str:
    r"""The character that a command such as \alpha stands for. Any other token, as it is."""
    with suppress(ValueError):
        if len(letters := mathra.render(token, strict=True)["text"]) == 1 < len(token):
            return letters
    return token


@lru_cache(maxsize=1024)
def _styled(letter: str, style: str) -> str:
    """Unicode's mathematical form of the character in this style, where it has one."""
    try:
        name = re.sub("LATIN |GREEK |LETTER |LUNATE ", "", unicodedata.name(letter))
        return unicodedata.lookup(f"MATHEMATICAL {style} {name}")
    except (KeyError, TypeError, ValueError):
        return "ℎ" if (letter, style) == ("h", "ITALIC") else letter


def _colour(rest: Tokens) -> str:
    """Take a colour in any of xcolor's usual forms. Returns "#rrggbb", or a theme's colour."""
    model, name = joined(option(rest) or []), joined(argument(rest)).strip()
    if model in ("rgb", "RGB", "gray"):
        levels = [float(each) * (1 if model == "RGB" else 255) for each in name.split(",")]
        name = bytes(round(min(max(each, 0), 255)) for each in levels * 3)[:3].hex()
    # Of a tint such as red!50, only the hue counts, since the theme decides on lightness.
    name = "white" if name.endswith("!0") else name
    name = ("#" * bool(model) + name).lower().replace("grey", "gray").partition("!")[0]
    return name if name in THEME_COLOURS else "#" + bytes(ImageColor.getrgb(name)[:3]).hex()


def _visible(colour: str, command: str) -> str:
    """Refuses white ink and black boxes, which hide words that a theme's colours would show."""
    levels, behind = ImageColor.getrgb(colour), command == r"\colorbox"
    if max(levels) < 32 if behind else min(levels) > 224:
        raise ValueError(r"its colour hides a part. Use \phantom for that")
    return "fill" * behind + colour


@lru_cache(maxsize=1024)
def _in_font(character: str) -> bool:
    return character.isascii() or not mathra.render(rf"\text{{{character}}}")["warnings"]


def _room_for(text: str, foreign: list[str]) -> str:
    """A box about as wide as the words, in which the window will write them in another font."""
    foreign.append(words := mathra.render(text)["text"])
    width = sum(1 if unicodedata.east_asian_width(each) in "WF" else 0.55 for each in words)
    box = rf"\rule[-.2em]{{{width + 0.2:.2f}em}}{{1em}}"
    return rf"\textcolor{{words{len(foreign) - 1}}}{{{box}}}"
