"""Builds the tree of elements, in one pass over a text. Rules declare themselves with `rule`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ...progress import checkpoint
from .elements import (
    MOST_LETTERS,
    MOST_SCENES,
    TOO_DEEP,
    TOO_LONG,
    TOO_MANY,
    Definitions,
    Element,
    Mistake,
    Parts,
    is_private,
    source_of,
)
from .privacy import Privacy


class Opened(NamedTuple):
    """An element whose closer has not come yet."""

    element: Element
    closer: str
    start: int  # in the text
    first: int  # the index of its first part


class Tree:
    """The scanner's state. A method that takes `end` consumes the text up to there."""

    def __init__(self, text: str, privacy: Privacy, depth: int = 0) -> None:
        if depth > 5:
            raise Mistake(1, TOO_DEEP)
        self.text, self.at, self.privacy, self.depth = text, 0, privacy, depth
        self.parts: list[str | Element] = []
        self.opened: list[Opened] = []
        self.definitions = Definitions()
        self.in_list = False
        self.table_end = 0  # until which lines of dashes belong to a table
        self.closed_tags = {name.lower() for name in re.findall(r"</([\w-]+)", text)}
        self.has_open_notes = bool(
            re.search(r"(?im)^(class:| *(\?{3}|(speaker )?notes?:) *$)", text)
        )

    @property
    def in_latex(self) -> bool:
        return any(each.closer[0] in "}\\" for each in self.opened)

    @property
    def in_private(self) -> bool:
        return any(is_private(each.element) for each in self.opened)

    def mistake(self, reason: str, at: int | None = None) -> Mistake:
        return Mistake(self.text.count("\n", 0, self.at if at is None else at) + 1, reason)

    def keep(self, end: int) -> None:
        """Leave the text as plain Markdown, for markdown-it."""
        if end > self.at:
            self.parts.append(self.text[self.at : end])
            self.at = end

    def add(self, end: int, new: Element) -> None:
        self.parts.append(self.privacy.classify(new)._replace(source=self.text[self.at : end]))
        self.at = end

    def drop(self, end: int, problem: str = "") -> None:
        """Leave it off the slide, and tell the lecturer of any problem."""
        self.parts.append(Element("hidden", self.text[self.at : end], problem))
        self.at = end

    def open(self, end: int, closer: str, new: Element) -> None:
        """Start an element. A bracket stays text unless it turns out to be markup."""
        if len(self.opened) > 200:
            raise self.mistake(TOO_DEEP)
        self.opened.append(Opened(self.privacy.classify(new), closer, self.at, len(self.parts)))
        self.keep(end) if new.kind == "bracket" else self.drop(end)

    def find(self, closer: str) -> Opened | None:
        """The element that this would close. Only ::: reaches past a division or a private one."""
        for each in reversed(self.opened):
            if each.closer == closer:
                return each
            if closer != ":::" and (each.closer == ":::" or is_private(each.element)):
                break
        return None

    def close(self, end: int, opened: Opened, new: Element | None = None) -> None:
        """The parts since it opened become its children, or those of `new` in its place."""
        self.abandon(self.opened.index(opened) + 1)
        self.opened.pop()
        new = self.privacy.classify(new) if new else opened.element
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
        """Give up the open elements beyond this depth. A private one is a mistake."""
        while len(self.opened) > depth:
            unclosed, closer, start, index = self.opened.pop()
            opener = source_of(self.parts[index : index + 1])
            reason = f"End this {opener.strip():.60} with {closer}"
            if is_private(unclosed):
                raise self.mistake(reason, start)
            if closer == ":::":
                self.parts[index] = Element("hidden", opener, reason)

    def inner(self, text: str) -> Parts:
        """The parts of a text that is held at this place, such as a footnote's."""
        try:
            parts = scan_tree(inner := Tree(text, self.privacy, self.depth + 1))
        except Mistake as mistake:
            raise Mistake(self.mistake("").line + mistake.line - 1, mistake.reason) from None
        self.definitions.macros += [(self.at, tex) for _, tex in inner.definitions.macros]
        return parts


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


def scan_tree(tree: Tree) -> Parts:
    """Apply the rules to the whole text, and return its parts."""
    text, at = tree.text, 0
    slide_start = slides = tries = 0  # so that a hopeless text is refused before it is all read
    next_trigger = re.compile(f"(?m)^|[{re.escape(''.join(RULES))}]").search
    while at < len(text) and (trigger := next_trigger(text, at)):
        tree.keep(at := trigger.start())
        before = tree.parts[-1] if tree.parts else ""
        _apply_rules(tree)
        last = tree.parts[-1] if tree.parts else ""
        if isinstance(last, Element) and last.kind in ("heading", "rule") and last is not before:
            slide_start, slides, tries = at, slides + 1, 0
            checkpoint("Reading the lecture", at / len(text))
        if (tries := tries + 1) > 3 * MOST_LETTERS or slides > 2 * MOST_SCENES:
            raise tree.mistake(TOO_LONG if tries > 1 else TOO_MANY, slide_start)
        at = max(tree.at, at + 1)
    tree.keep(len(text))
    _end_line(tree, is_blank=True)
    tree.abandon(0)
    return tuple(tree.parts)


def _apply_rules(tree: Tree) -> None:
    """Try those for the next character, until one of them consumes some text."""
    at, character = tree.at, tree.text[tree.at : tree.at + 1]
    starts_line = not at or tree.text[at - 1] == "\n"
    if at and character == "\n":
        return _end_line(tree, is_blank=starts_line)
    for pattern, apply in (*RULES["\n"] * starts_line, *RULES.get(character.strip(), ())):
        if found := pattern.match(tree.text, at):
            apply(tree, found)
            if tree.at > at:
                break


def _end_line(tree: Tree, is_blank: bool) -> None:
    """A heading ends with its line, and a bracket that is still open with its paragraph."""
    if heading := tree.find("\n"):
        underline = re.compile(r"\n[=-]+[ \t]*").match(tree.text, tree.at)
        setext = underline if "underlined" in heading.element.classes else None
        tree.close(setext.end() if setext else tree.at, heading)
    while is_blank and tree.opened and tree.opened[-1].element.kind == "bracket":
        tree.opened.pop()
