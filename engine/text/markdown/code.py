"""Code on a slide. A chunk of Quarto's is never run, and is shown only where Quarto echoes it."""

import re
from functools import lru_cache

from pygments.lexer import Lexer
from pygments.lexers import get_all_lexers, get_lexer_by_name
from pygments.token import Token

from .blocks import Code, Span
from .elements import Element

_ROLES = {Token.Comment: "comment", Token.Keyword: "keyword", Token.Operator.Word: "keyword",
          Token.String: "string", Token.Number: "number"}  # fmt: skip
_OPTION = re.compile(r"(?m)^[ \t]*(?:#|//|%%|--) ?\|.*\n?")
_LANGUAGES = {alias for _, aliases, *_ in get_all_lexers(plugins=False) for alias in aliases}


def listing(element: Element, step: int, echo: bool) -> tuple[Code | None, str]:
    """The highlighted code, or None if it is not shown; and any problem to tell the lecturer."""
    code, info, problem = element.value, element.option("info"), ""
    if re.match(r"\{[a-zA-Z]", info):
        written = "\n".join((info, *_OPTION.findall(code))).lower()
        options = dict(re.findall(r"\b(echo|include|eval|output)\s*[=:]\s*([^\s,}]+)", written))
        given = {key: value in ("true", "t", "yes", "fenced") for key, value in options.items()}
        if all(given.get(key, True) for key in ("include", "eval", "output")):
            problem = "Lectern runs no code, so what this chunk would print or draw is left out."
        is_diagram = re.match(r"\{(mermaid|dot|tikz|ojs|css|js)\b", info)
        if not (given.get("echo", echo and not is_diagram) and given.get("include", True)):
            return None, problem
        code = _OPTION.sub("", code)
    names = re.findall(r"[\w+#-]+", info.lower())[:1]
    language = next((name for name in names if name in _LANGUAGES), "")
    code = code.expandtabs(4).rstrip().lstrip("\n")
    tokens = _lexer(language).get_tokens(code) if language else [(Token.Text, code)]
    spans = tuple(
        Span(text, frozenset({"code", *(role for each, role in _ROLES.items() if kind in each)}))
        for kind, text in tokens
    )
    return Code(step, spans, language) if code else None, problem


@lru_cache
def _lexer(language: str) -> Lexer:
    return get_lexer_by_name(language, ensurenl=False)
