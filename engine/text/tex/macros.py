"""TeX as tokens, with its comments gone and its macros expanded.

mathra's own macros brace their arguments, which breaks a matrix, and it draws comments.
"""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

MOST_TOKENS = 5000
_TOKEN = re.compile(
    r"%[^\n]*\s*|([\t\r\n]\s*)|(\\begin|\\end)\s*(\{[^{}]*\})|(\\[a-zA-Z]+)\s*|(\\[\s\S]|#[1-9]|.)"
)
Tokens = list[str]  # those still to be read are kept in reverse, so that `pop` takes the next


class Macro(NamedTuple):
    body: Tokens
    arguments: int = 0
    default: Tokens | None = None  # of a first argument that is optional


def tokens_of(tex: str) -> Tokens:
    r"""Characters and commands. `\begin{name}` is one token, and a line's end is a space."""
    tokens = (" " if gap else "".join(parts) for gap, *parts in _TOKEN.findall(tex))
    return list(filter(None, tokens))


def joined(tokens: Tokens) -> str:
    """The tokens as TeX, with a space wherever a letter would run into a command's name."""
    return re.sub(r"(\\[a-zA-Z]+)\0(?=[a-zA-Z])", r"\1 ", "\0".join(tokens)).replace("\0", "")


@lru_cache(maxsize=1024)
def nesting(token: str) -> int:
    """1 if it opens a group or an environment, and -1 if it closes one."""
    return token.startswith(("{", r"\begin{")) - token.startswith(("}", r"\end{"))


def follows(rest: Tokens, token: str) -> bool:
    """Whether this token comes next, after any spaces. If so, it is taken."""
    while rest and rest[-1].isspace():
        rest.pop()
    return rest[-1:] == [token] and bool(rest.pop())


def until(rest: Tokens, *ends: str) -> Tokens:
    """Take the tokens up to the end of the group, or to the first of these in no inner group."""
    taken: Tokens = []
    depth = 0
    while rest and (depth or rest[-1] not in ends):
        if (depth := depth + nesting(rest[-1])) < 0:
            break
        taken.append(rest.pop())
    return taken


def argument(rest: Tokens) -> Tokens:
    """Take one token, or what a pair of braces holds."""
    if not follows(rest, "{"):
        if not rest or rest[-1] == "}":
            raise ValueError("missing argument")
        return [rest.pop()]
    taken: Tokens = []
    depth = 1
    while rest:
        if not (depth := depth + (rest[-1] == "{") - ((token := rest.pop()) == "}")):
            return taken
        taken.append(token)
    raise ValueError("'{' without a matching '}'")


def option(rest: Tokens) -> Tokens | None:
    """Take what a pair of square brackets holds, if one comes next."""
    if not follows(rest, "["):
        return None
    taken = until(rest, "]")
    if not follows(rest, "]"):
        raise ValueError("'[' without a matching ']'")
    return taken


def expanded(tokens: Tokens, macros: str) -> Tokens:
    """The tokens with every macro expanded: the formula's own, and those defined in `macros`."""
    known, rest, work = dict(_defined_in(macros)), tokens[::-1], 0
    done: Tokens = []
    while len(done) + len(rest) <= MOST_TOKENS and work < 10 * MOST_TOKENS:
        while rest and len(rest[-1]) == 1:
            done.append(rest.pop())
        if not rest:
            return done
        if macro := known.get(token := rest.pop()):
            values = []
            if macro.default is not None:
                follows(rest, "*")
                values.append(macro.default if (given := option(rest)) is None else given)
            values += (argument(rest) for _ in range(macro.arguments - len(values)))
            given_as = {f"#{number}": value for number, value in enumerate(values, 1)}
            body = chain.from_iterable(given_as.get(each, [each]) for each in macro.body)
            rest += (new := list(islice(body, MOST_TOKENS + 1)))[::-1]
            work += len(new) + len(macro.body) + 1
        elif token in (r"\color", r"\textcolor", r"\colorbox") and rest[-1:] == ["{"]:
            colour = known.get("colour " + joined(name := argument(rest)))
            done.append(token)
            rest += (colour.body if colour else ["{", *name, "}"])[::-1]
            work += len(name)
        elif not _define(token, rest, known):
            done.append(token.rstrip("\0"))
    raise ValueError(f"it is longer than {MOST_TOKENS:,} symbols, or a macro calls itself")


@lru_cache(maxsize=16)
def _defined_in(macros: str) -> dict[str, Macro]:
    known: dict[str, Macro] = {}
    rest = tokens_of(macros)[::-1]
    while rest:
        with suppress(ValueError):  # a formula that uses the macro will say that it is unknown
            _define(rest.pop(), rest, known)
    return known


def _define(command: str, rest: Tokens, known: dict[str, Macro]) -> bool:
    """Whether the command is a definition. If so, it is taken and added to those known."""

    def name() -> str:
        return joined(argument(rest)).strip()

    match command[1:]:
        case "newcommand" | "renewcommand" | "providecommand" | "DeclareRobustCommand":
            follows(rest, "*")
            new, count, default = name(), int(joined(option(rest) or ["0"])), option(rest)
            macro = Macro(argument(rest), count, default)
            known[new] = known.get(new, macro) if command == r"\providecommand" else macro
        case "newenvironment" | "renewenvironment":
            new, count, default = name(), int(joined(option(rest) or ["0"])), option(rest)
            known[rf"\begin{{{new}}}"] = Macro(argument(rest), count, default)
            known[rf"\end{{{new}}}"] = Macro(argument(rest))
        case "def" | "gdef" | "edef" | "xdef":
            new, parameters, body = name(), joined(until(rest, "{")).strip(), argument(rest)
            if not "#1#2#3#4#5#6#7#8#9".startswith(parameters):
                raise ValueError(rf"\def{new} has delimited parameters")
            known[new] = Macro(body, len(parameters) // 2)
        case "let":
            new, _, old = name(), follows(rest, "="), name()
            known[new] = known.get(old, Macro([old + "\0"]))  # no later definition has this name
        case "DeclareMathOperator":
            star, new = ["*"] * follows(rest, "*"), name()
            known[new] = Macro([r"\operatorname", *star, "{", *argument(rest), "}"])
        case "DeclarePairedDelimiter":
            new, left, right = name(), argument(rest), argument(rest)
            known[new] = Macro([r"\left", *left, "#2", r"\right", *right], 2, [])
        case "definecolor":
            new, model, value = name(), name(), name()
            known[f"colour {new}"] = Macro(tokens_of(f"[{model}]{{{value}}}"))
        case _:
            return False
    return True
