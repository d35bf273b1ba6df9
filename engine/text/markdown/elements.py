"""A text as a tree of elements, among runs of plain Markdown."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ...errors import LecternError

MOST_LETTERS = 10_000  # on a slide
TOO_LONG = f"This slide has more than {MOST_LETTERS:,} characters. Split it."
MOST_SCENES = 10_000
TOO_MANY = f"A lecture may have {MOST_SCENES:,} scenes."
TOO_DEEP = "This is nested too deeply."
_ATTRIBUTE = re.compile(r"""([.#]?[\w:-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s,}]*)))?""")


class Mistake(LecternError, ValueError):
    """An error that stops the reading, because going on might show the class what is private."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"Line {line}: {reason}")
        self.line, self.reason = line, reason


class Element(NamedTuple):
    """A piece of markup, such as a formula or a division. It holds no position, so a slide equals
    itself wherever it moves. The parts' sources add up to the text, which gives each its line.

    HTML and LaTeX come down to the same kinds and classes as Pandoc's own divisions and spans.
    """

    kind: str
    source: str = ""
    value: str = ""  # TeX, code, an address, a note's words or a problem's
    classes: frozenset[str] = frozenset()
    options: tuple[tuple[str, str], ...] = ()
    children: "Parts" = ()

    def option(self, *keys: str) -> str:
        return next((value for key, value in self.options if key in keys), "")

    def with_attributes(self, written: str, html: bool = False) -> "Element":
        """A copy with the attributes in Pandoc's `{#name .class key=value}`, or in an HTML tag."""
        classes, options = set(self.classes), list(self.options)
        for found in _ATTRIBUTE.finditer(written):
            key, value = found[1], found[2] or found[3] or found[4] or ""
            if key[0] == "#":
                options.append(("id", key[1:]))
            elif found.lastindex == 1:
                classes.add(key.lstrip(".").lower() if html else key.lstrip("."))
            elif key.lower() == "class":
                classes.update(value.split())
            else:
                options.append((key.lower().removeprefix("data-"), value))
        return self._replace(classes=frozenset(classes), options=tuple(options))


Parts = tuple[str | Element, ...]


def source_of(parts: Iterable[str | Element]) -> str:
    return "".join([part if isinstance(part, str) else part.source for part in parts])


def element(kind: str, classes: str = "", value: str = "", **options: str) -> Element:
    """A new element, to which the tree will add its source. Spaces part the classes."""
    return Element(kind, "", value, frozenset(classes.split()), tuple(options.items()))


@dataclass
class Definitions:
    """What one place in a text defines for the rest."""

    macros: list[tuple[int, str]] = field(default_factory=list)  # each at its offset
    links: dict[str, str] = field(default_factory=dict)
    footnotes: dict[str, Parts] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)  # an equation's, to its number


def is_private(each: Element) -> bool:
    return each.kind in ("notes", "hidden")
