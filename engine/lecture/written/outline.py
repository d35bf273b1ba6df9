"""Where a lecture's slides begin and end, and which are hidden."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeGuard

from ...text.markdown.elements import Element, Parts, is_private, source_of
from ...text.markdown.reader import Problem

FOREIGN = {"marp": "Marp", "remark": "remark", "slidev": "Slidev"}  # where only --- starts a slide
_HIDES = re.compile(r"(?m)^(hide|hidden|disabled|exclude|layout): *[\"']?(true|yes)")
_SLIDEV = re.compile(r"(?m)^(layout|src|clicks|hide|disabled|hideInToc|highlighter|drawings):")


@dataclass
class Section:
    """The parts of one slide."""

    line: int
    offset: int
    level: int = 0  # of the heading that begins it
    hidden: bool = False
    parts: list[str | Element] = field(default_factory=list)


def foreign_dialect(parts: Parts) -> str:
    """remark or slidev, if a slide has settings as that program writes them."""
    rules = [each for each in parts if is_rule(each)]
    if any("remark" in each.classes for each in rules):
        return "remark"
    return "slidev" if any(_SLIDEV.search(each.value) for each in rules[1:]) else ""


def heading_level(part: str | Element) -> int:
    """0 for anything but a heading that could begin a slide."""
    if isinstance(part, Element) and part.kind == "heading" and "nested" not in part.classes:
        return int(part.value)
    return 0


def shows(part: str | Element) -> bool:
    return bool(part.strip()) if isinstance(part, str) else not is_private(part)


def slide_level(parts: Parts) -> int:
    """As in Pandoc, the highest heading with content of its own; but ## counts beside #.

    Pandoc is often told `--slide-level 3`, so ### counts too where they far outnumber ##,
    and some ## only group them.
    """
    shown = [part for part in parts if shows(part) or source_of([part]).startswith(":::")]
    every, filled = Counter(map(heading_level, shown)), Counter[int]()
    for part, following in pairwise(shown):
        filled[heading_level(part)] += not (heading_level(following) or is_rule(following))
    only_groups = filled[2] < every[2] <= every[3] / 3
    if (filled[2] and not only_groups) or (filled[1] and not every[2]):
        return 2
    return next((level for level in range(3, 7) if filled[level]), 2)


def sections_of(parts: Parts, level: int) -> tuple[list[Section], list[Problem]]:
    """A rule begins one, as does a heading of this level or higher. The first may be empty."""
    rules = sum(is_rule(each) and not each.value for each in parts)
    headings = sum(0 < heading_level(each) <= level for each in parts)
    has_rules = rules and 2 * (rules + 1) > headings  # they, not headings, part its slides
    sections, problems = [Section(1, 0)], []
    line, offset = 1, 0
    hidden_under = 0  # the level of a hidden heading that groups slides
    in_notes = hidden_by_rule = False
    for part in parts:
        own, last = heading_level(part), sections[-1]
        if is_rule(part):
            in_notes, hidden_by_rule = False, bool(_HIDES.search(part.value))
            sections.append(Section(line, offset, 0, hidden_by_rule or bool(hidden_under)))
            if offset and part.value[:1].isupper():
                problems.append(Problem(line, "This is taken for YAML. Put a blank line after ---"))
        elif 0 < own <= level and in_notes and (has_rules or own > (last.level or own)):
            problems.append(Problem(line, "This is part of the notes above. Put --- before it."))
        elif 0 < own <= level and isinstance(part, Element):
            hidden_under = hidden_under if 0 < hidden_under < own else 0
            hidden_under = hidden_under or own * ("hidden" in part.classes and own < level)
            if last.level or in_notes or any(map(_has_words, last.parts)) or _is_preamble(last):
                sections.append(last := Section(line, offset))
            last.level, last.hidden, in_notes = own, hidden_by_rule or bool(hidden_under), False
        elif isinstance(part, Element) and part.kind == "notes follow":
            in_notes = True
        source = source_of([part])
        sections[-1].parts.append(part)
        line, offset = line + source.count("\n"), offset + len(source)
    return sections, problems


def is_rule(part: str | Element) -> TypeGuard[Element]:
    return isinstance(part, Element) and part.kind == "rule"


def _is_preamble(section: Section) -> bool:
    """Its notes are the title slide's, but an order to hide is for the slide that follows."""
    hides = any(isinstance(each, Element) and each.kind == "hide slide" for each in section.parts)
    return not (section.offset or hides)


def _has_words(part: str | Element) -> bool:
    return shows(part) and (isinstance(part, str) or part.kind not in ("rule", "hide slide"))
