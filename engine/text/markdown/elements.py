"""A text as a tree of elements among runs of plain Markdown, and what builds that tree."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple

from ...errors import LecternError

TOO_DEEP = "This is nested too deeply."
_ATTRIBUTE = re.compile(r"""([.#]?[\w:-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s,}]*)))?""")
_HIDDEN_CLASSES = {"hidden", "hide", "d-none", "invisible", "visually-hidden", "sr-only"}
HIDING_STYLE = re.compile(
    r"(?i)(?<![\w-])(display\s*:\s*none|visibility\s*:\s*(hidden|collapse)|color\s*:\s*transparent"
    r"|(opacity|font-size)\s*:\s*0(\.0+)?[a-z%]*\s*(;|!|$))"
)
_WHITE = re.compile(r"(?i)(?<![\w-])color\s*:\s*(white|#fff(fff)?)\b")
REVEAL, BEAMER = {"revealjs", "html", "html:js"}, {"beamer", "latex", "tex", "pdf"}


class Mistake(LecternError, ValueError):
    """It stops the reading, because going on might show the class what is private."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"Line {line}: {reason}")
        self.line, self.reason = line, reason


class Element(NamedTuple):
    """It holds no position, so a slide equals itself wherever it moves. The sources of a text's
    parts add up to that text, which gives each its line."""

    kind: str
    source: str = ""
    value: str = ""  # TeX, code, an address, a note's words or a problem's
    classes: frozenset[str] = frozenset()
    options: tuple[tuple[str, str], ...] = ()
    children: "Parts" = ()

    def option(self, *keys: str) -> str:
        return next((value for key, value in self.options if key in keys), "")

    def with_attributes(self, written: str, html: bool = False) -> "Element":
        """With those of Pandoc's `{#name .class key=value}`, or of an HTML tag."""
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
    return "".join(part if isinstance(part, str) else part.source for part in parts)


def element(kind: str, classes: str = "", value: str = "", **options: str) -> Element:
    return Element(kind, "", value, frozenset(classes.split()), tuple(options.items()))


def resembles_notes(name: str) -> bool:
    words = re.split(r"[-_]", name.lower())
    if words[0] in ("callout", "footnote", "footnotes"):
        return False
    private = {"notes", "speaker", "speakernotes", "presenter", "private", "secret"}
    return bool(private & set(words) or get_close_matches(name.lower(), ["notes"], cutoff=0.75))


@dataclass
class Definitions:
    """What one place in a text defines for the rest."""

    macros: list[tuple[int, str]] = field(default_factory=list)  # each at its offset
    links: dict[str, str] = field(default_factory=dict)
    footnotes: dict[str, Parts] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)  # an equation's, to its number


class Opened(NamedTuple):
    element: Element
    closer: str
    start: int  # in the text
    first: int  # the index of its first part


class Tree:
    """Takes a text from start to end. Each call consumes it up to `end`."""

    def __init__(
        self, text: str, hidden_classes: Iterable[str], formats: set[str], depth: int = 0
    ) -> None:
        if depth > 5:
            raise Mistake(1, TOO_DEEP)
        self.text, self.at, self.depth = text, 0, depth
        self.formats = formats  # what is written for any other format is hidden
        self.has_open_notes = bool(re.search(r"(?im)^(class:| *(\?{3}|notes?:) *$)", text))
        self.parts: list[str | Element] = []
        self.opened: list[Opened] = []
        self.definitions = Definitions()
        self.in_list, self.table_end = False, 0
        self.closed_tags = {name.lower() for name in re.findall(r"</([\w-]+)", text)}
        self.hidden_classes = _HIDDEN_CLASSES.union(hidden_classes)

    @property
    def in_latex(self) -> bool:
        return any(each.closer[0] in "}\\" for each in self.opened)

    def mistake(self, reason: str, at: int | None = None) -> Mistake:
        return Mistake(self.text.count("\n", 0, self.at if at is None else at) + 1, reason)

    def keep(self, end: int) -> None:
        """As plain Markdown."""
        if end > self.at:
            self.parts.append(self.text[self.at : end])
            self.at = end

    def add(self, end: int, new: Element) -> None:
        self.parts.append(self.judged(new)._replace(source=self.text[self.at : end]))
        self.at = end

    def drop(self, end: int, problem: str = "") -> None:
        self.parts.append(Element("hidden", self.text[self.at : end], problem))
        self.at = end

    def open(self, end: int, closer: str, new: Element) -> None:
        """A bracket stays text unless it turns out to be markup."""
        if len(self.opened) > 200:
            raise self.mistake(TOO_DEEP)
        self.opened.append(Opened(self.judged(new), closer, self.at, len(self.parts)))
        self.keep(end) if new.kind == "bracket" else self.drop(end)

    def find(self, closer: str) -> Opened | None:
        """What this would close. Only ::: reaches past a division, or past what is private."""
        for each in reversed(self.opened):
            if each.closer == closer:
                return each
            if closer != ":::" and (each.closer == ":::" or is_private(each.element)):
                break
        return None

    def close(self, end: int, opened: Opened, new: Element | None = None) -> None:
        self.abandon(self.opened.index(opened) + 1)
        self.opened.pop()
        new = self.judged(new) if new else opened.element
        opener, *inner = self.parts[opened.first :]
        if _holds_slides(new, opened.closer, inner):
            return self.drop(end)
        self.parts[opened.first :] = [
            new._replace(
                source=self.text[opened.start : end],
                value=source_of(inner) if new.kind == "notes" else new.value,
                children=(Element("hidden", source_of([opener])), *inner),
            )
        ]
        self.at = end

    def abandon(self, depth: int) -> None:
        """Give up all but so many open elements. What they hold stays where it is."""
        while len(self.opened) > depth:
            unclosed, closer, start, index = self.opened.pop()
            opener = source_of(self.parts[index : index + 1])
            reason = f"End this {opener.strip():.60} with {closer}"
            if is_private(unclosed):
                raise self.mistake(reason, start)
            if closer == ":::":
                self.parts[index] = Element("hidden", opener, reason)

    def judged(self, new: Element) -> Element:
        """As notes or as hidden, if the author's own tool would keep it from the class."""
        if not (new.classes or new.options) or new.kind in ("notes", "hidden"):
            return new
        reason, style = "", new.option("style")
        if "notes" in new.classes and new.kind != "heading":
            return new._replace(kind="notes")
        if near := next(filter(resembles_notes, new.classes), ""):
            reason = f"This is left out, since “{near:.40}” may mean private notes."
        elif _WHITE.search(style) and "background" not in style:
            reason = "White text is left out."
        elif not _quarto_shows(new, self.formats):
            if any(key.endswith(("-profile", "-meta")) for key, _ in new.options):
                reason = "This is left out, since it depends on a profile or setting of Quarto's."
        elif not (
            new.classes & self.hidden_classes
            or "#" + new.option("id") in self.hidden_classes
            or HIDING_STYLE.search(style)
            or new.option("visibility") == "hidden"
            or any(key == "hidden" for key, _ in new.options)
        ):
            return new
        if new.kind == "heading":
            return new._replace(classes=frozenset({"hidden"}))
        return Element("hidden", value=reason)


def is_private(each: Element) -> bool:
    return each.kind in ("notes", "hidden")


def _quarto_shows(new: Element, formats: set[str]) -> bool:
    """Whether its conditions surely let it show on slides."""
    rules = [(key, value) for key, value in new.options if key.startswith(("when-", "unless-"))]
    holds = all((value in {*formats, "slides"}) == key.startswith("when") for key, value in rules)
    if "content-hidden" in new.classes:
        return not holds and all(key.endswith("-format") for key, _ in rules)
    return holds or "content-visible" not in new.classes


def _holds_slides(new: Element, closer: str, inner: list[str | Element]) -> bool:
    """Whether it is a mere wrapper, whose headings and rules must still start slides."""
    if new.kind not in ("div", "span") or "callout" in " ".join(new.classes):
        return False
    kinds = [each.kind if isinstance(each, Element) else each.strip() for each in inner]
    if any(isinstance(each, Element) and each.kind == "rule" for each in inner):
        return closer != ":::" or not new.classes & {"columns", "column"}
    wraps = closer in (":::", "</section>") and new.classes <= {"cell", "markdown", "section"}
    conditional = bool(new.classes & {"content-visible", "content-hidden"})
    return "heading" in kinds and (wraps or conditional)


Rule = Callable[[Tree, re.Match[str]], object]
RULES: dict[str, list[tuple[re.Pattern[str], Rule]]] = {}


def rule(triggers: str, pattern: str) -> Callable[[Rule], Rule]:
    """Declares a rule, tried at each of these characters, or with "\\n" at the start of a line.
    One that consumes nothing leaves the text to the next."""

    def declare(function: Rule) -> Rule:
        for trigger in triggers:
            rules = RULES.setdefault(trigger, [])
            stacked = sum(each is function for _, each in rules)  # decorators apply from below
            rules.insert(len(rules) - stacked, (re.compile(pattern, re.MULTILINE), function))
        return function

    return declare
