"""What mathra would set otherwise than TeX does, rewritten in TeX that it sets rightly."""

import re
import unicodedata
from functools import cache

import mathra
from PIL import ImageColor

from .macros import Tokens, argument, expanded, follows, joined, option, tokens_of, until

MACROS = r"""
\def\textbf#1{\text{\bf #1}} \def\mathbbm{\mathbb} \def\mathds{\mathbb} \def\bm{\boldsymbol}
\def\pmb{\boldsymbol} \def\bold{\mathbf} \def\xspace{} \def\label#1{} \def\qedhere{}
\def\argmax{\operatorname*{arg\,max}} \def\argmin{\operatorname*{arg\,min}}
\def\textasciicircum{^} \def\coloneqq{\mathrel{:}=} \def\eqqcolon{=\mathrel{:}}
"""
THEME_COLOURS = "red", "green", "blue", "gray", "black"  # each stands for one of the theme's
PAUSE = "⧖"  # a glyph that marks where a step ends, and is never drawn
_SYMBOLS = {
    **{"∑": r"\sum", "∏": r"\prod", "∫": r"\int", "⊙": r"\odot", "∣": r"\mid", "⋅": r"\cdot"},
    **{"⌈": r"\lceil", "⌉": r"\rceil", "⌊": r"\lfloor", "⌋": r"\rfloor"},
    **{"\\\n": "\\ ", r"\pause": rf"\textcolor{{pause}}{{\text{{{PAUSE}}}}}"},
}
_LETTERS = {r"\phi": "ϕ", r"\epsilon": "ϵ", r"\vartheta": "ϑ", r"\varrho": "ϱ", r"\varpi": "ϖ"}
_LETTERS |= {r"\partial": "∂", r"\nabla": "∇"}
_ALPHABETS = {
    **{r"\mathbf": "BOLD", r"\boldsymbol": "BOLD ITALIC", r"\mathbb": "DOUBLE-STRUCK"},
    **{r"\mathsf": "SANS-SERIF", r"\textsf": "SANS-SERIF", r"\texttt": "MONOSPACE"},
    **{r"\mathtt": "MONOSPACE", r"\textit": "ITALIC", r"\emph": "ITALIC", r"\mathrm": ""},
}
_POWERS_OF_TEN = {f"10{raised}" for raised in "⁻¹²³⁴⁵⁶⁷⁸⁹"}
_EDGE = r"\textcolor{lit}{\rule{0.3em}{0em}}"
_COLUMN_RULE = r"@{\enspace\smash{\textcolor{column}{\rule[-0.36em]{0.04em}{1.2em}}}\enspace}"


def repaired(tokens: Tokens, foreign: list[str] | None = None) -> str:
    """Given `foreign`, it is for drawing: letters take their exact shapes, and each text that
    mathra's font lacks is moved to that list. Invented colours mark parts for `typesetting`."""
    rest, done = expanded(tokens, MACROS)[::-1], []
    while rest:
        token = rest.pop()
        match token:
            case _ if len(token) == 1 and token.isascii():
                done.append(token)
            case r"\lit":
                rest += ["}", _EDGE, "}", *argument(rest)[::-1], "{", _EDGE, "{"]
            case r"\swatch":
                done.append(
                    rf"\textcolor{{swatch{_colour(rest)}}}{{\,\rule[-.24em]{{1em}}{{1em}}\,}}"
                )
            case r"\color" | r"\textcolor":
                done.append(f"{token}{{{_colour(rest)}}}")
            case r"\colorbox":
                done.append(f"{token}{{fill{_colour(rest)}}}")
            case r"\\" if rest[-1:] == ["["]:
                depth = joined(option(rest) or []).strip()
                done.append(rf"\raisebox{{-.36em}}{{$\rule[-{depth}]{{0em}}{{0em}}$}}\\[]")
            case r"\\":
                done.append(r"\\[]")  # or it would swallow a row that starts with a bracket
            case r"\begin{array}":
                _, columns = option(rest), joined(argument(rest))
                columns = re.sub(r"\|+", lambda bars: _COLUMN_RULE, columns)
                done.append(f"{token}{{{columns}}}")
            case r"\begin{bsmallmatrix}" | r"\begin{bsmallmatrix*}":
                done.append(r"\mathinner{\scalebox{0.74}{\(\begin{bmatrix*}")
            case r"\end{bsmallmatrix}" | r"\end{bsmallmatrix*}":
                done.append(r"\end{bmatrix*}\)}}")
            case "×" if joined(rest[:-4:-1]) in _POWERS_OF_TEN:
                done.append("{×}")  # within one number, as `number` writes it
            case r"\tag":
                form = "{}" if follows(rest, "*") else "({})"
                label = tokens_of(rf"\qquad\text{{{form.format(joined(argument(rest)))}}}")
                row = until(rest, r"\\", "}", *(each for each in rest if each[:5] == r"\end{"))
                rest += [*row, *["&", "&"] * ("&" in row or "&" in done), *label][::-1]
            case r"\operatorname":
                star, name = "*" * follows(rest, "*"), joined(argument(rest))
                plain, limits = rf"{token}{star}{{{name}}}", "" if star else r"\nolimits"
                if name.isalnum():
                    done.append(plain)
                else:
                    rest += tokens_of(rf"\mathop{{\mathrm{{{name}}}}}{limits}")[::-1]
            case r"\nolimits" if done[-1:] == ["}"]:
                done.append(r"\!{}")
            case r"\bf" | r"\rm":
                alphabet = r"\mathbf" if token == r"\bf" else r"\mathrm"
                rest += _lettered(until(rest, "}", "&", r"\\"), alphabet)[::-1]
                done.append(token)
            case r"\text":
                words = argument(rest)
                if foreign is not None and not all(map(_in_font, words)):
                    done.append(_room_for(joined([token, "{", *words, "}"]), foreign))
                elif any(each in ("$", r"\(", *_ALPHABETS) for each in words):
                    rest += ["}", *words[::-1], "{"]
                    done.append(token)
                else:
                    done += token, "{", *words, "}"
            case _ if foreign is None:
                done.append(_SYMBOLS.get(token, token))
            case _ if token in _ALPHABETS:
                rest += ["}", *_lettered(argument(rest), token)[::-1], "{"]
                done.append(token)
            case _:
                letter = _LETTERS.get(token, token)
                slanted = letter in {*"ϕϵϑϱϖ∂"}
                done.append(_styled(letter, "ITALIC") if slanted else _SYMBOLS.get(token, token))
    return joined(done)


def _lettered(tokens: Tokens, command: str) -> Tokens:
    """With the characters that mathra would leave plain put in the command's alphabet."""
    style, is_text = _ALPHABETS[command], not command.startswith((r"\math", r"\bold"))
    letters = (_LETTERS.get(each, each) for each in tokens)
    return [
        _styled(each, style) if is_text or each in {*"0123456789", *_LETTERS.values()} else each
        for each in letters
    ]


@cache
def _styled(letter: str, style: str) -> str:
    """Unicode's mathematical form of the character in this style, where it has one."""
    if len(letter) == 1:
        name = re.sub("LATIN |GREEK |LETTER |LUNATE ", "", unicodedata.name(letter, ""))
        style = style.replace(" ITALIC", "") if letter in "0123456789∇" and " " in style else style
        try:
            return unicodedata.lookup(f"MATHEMATICAL {style} {name}")
        except KeyError:
            return "ℎ" if (letter, style) == ("h", "ITALIC") else letter
    return letter


def _colour(rest: Tokens) -> str:
    """Take a colour in any of xcolor's usual forms. Returns "#rrggbb", or a theme's colour."""
    model, name = joined(option(rest) or []), joined(argument(rest)).strip()
    if model in ("rgb", "RGB", "gray"):
        levels = [float(each) * (1 if model == "RGB" else 255) for each in name.split(",")]
        name = bytes(round(min(max(each, 0), 255)) for each in levels * 3)[:3].hex()
    name = ("#" * bool(model) + name).lower().replace("grey", "gray")
    return name if name in THEME_COLOURS else "#" + bytes(ImageColor.getrgb(name)[:3]).hex()


@cache
def _in_font(character: str) -> bool:
    return character.isascii() or not mathra.render(rf"\text{{{character}}}")["warnings"]


def _room_for(text: str, foreign: list[str]) -> str:
    """A box about as wide as the words, in which the window will write them in another font."""
    foreign.append(words := mathra.render(text)["text"])
    width = sum(1 if unicodedata.east_asian_width(each) in "WF" else 0.55 for each in words)
    box = rf"\rule[-.2em]{{{width + 0.2:.2f}em}}{{1em}}"
    return rf"\textcolor{{words{len(foreign) - 1}}}{{{box}}}"
