"""A formula reduced to what it shows, for the students' copy."""

import re
from contextlib import suppress
from functools import lru_cache

from .macros import Tokens, argument, expanded, joined, tokens_of, until
from .typesetting import refusing, set_tokens

_DRAWS_WHAT_FOLLOWS = re.compile(
    r"|\\(math(bf|rm|cal|bb|sf|it)|text(bf|it)?|[dt]?frac|hat|bar|tilde|vec|bm|boldsymbol|left)"
)
_PHANTOMS = {r"\phantom": (1, 1), r"\hphantom": (1, 0), r"\vphantom": (0, 1)}  # width, height


@lru_cache(maxsize=1024)
def shown_tex(tex: str, displayed: bool = True, macros: str = "") -> str:
    """TeX that draws the same with no macros, and has no comment, label or phantom."""
    with refusing(tex):
        rest = _without_phantoms(expanded(tokens_of(tex), macros), displayed)[::-1]
        done: Tokens = []
        whole = set_tokens(rest[::-1], displayed)
        while rest:
            done.append(token := rest.pop())
            # mathra ignores some arguments, so one stays only if it makes a difference.
            if token in ("{", "[") and not _DRAWS_WHAT_FOLLOWS.fullmatch(_command_of(done)):
                held = until(rest, "]" if token == "[" else "}")
                with suppress(ValueError):
                    held *= set_tokens(done + rest[::-1], displayed) != whole
                rest += held[::-1]
        return joined(done).replace(r"\label{}", "")


def _without_phantoms(tokens: Tokens, displayed: bool) -> Tokens:
    rest, done = tokens[::-1], []
    while rest:
        if (token := rest.pop()) in _PHANTOMS:
            (wide, tall), hidden = _PHANTOMS[token], set_tokens(argument(rest), displayed)
            width, below, above = hidden.width * wide, hidden.below * tall, hidden.above * tall
            strut = rf"\rule[{-below:.3f}em]{{0em}}{{{above + below:.3f}em}}"
            done += tokens_of(rf"{{\hspace{{{width:.3f}em}}{strut}}}")
        else:
            done.append(token)
    return done


def _command_of(tokens: Tokens) -> str:
    """The command whose argument the last token may begin, or "" if it begins a script."""
    commands = (each for each in reversed(tokens) if each[0] == "\\")
    return "" if tokens[-2:-1] in (["^"], ["_"]) else next(commands, "")
