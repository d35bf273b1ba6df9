"""markdown-it, for paragraphs, lists, quotations, tables and emphasis. An element is one letter."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from textwrap import dedent

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.subscript import sub_plugin
from mdit_py_plugins.superscript import superscript_plugin

from .elements import TOO_DEEP, Element, Mistake, Parts, is_private, source_of

_FIRST = 0xF0000  # of the placeholders, which are for private use in Unicode
_ANY = "[\U000f0000-\U0010ffff]"
_PAD = "\u2e33"  # punctuation, which lets the stars of **Note:** close before a placeholder
PLACEHOLDER = re.compile(f"{_PAD}?({_ANY}){_PAD}?")
_TO_PAD = re.compile(rf"[^\w\s*_][*_]+(?={_ANY})|{_ANY}(?=[*_]+[^\w\s*_])")
_GONE = "\ufdd0"  # no character at all, in Unicode
_BLOCKS = "div", "heading", "listing"
_DASHES = re.compile(r" *-+( +-+)+ *")


@dataclass
class Node:
    token: Token
    line: int
    children: list["Node"] = field(default_factory=list)


class Parsed:
    """Parts as markdown-it's nodes. Notes and hidden elements are set aside first."""

    def __init__(self, parts: Parts, line: int, links: Mapping[str, str], inline: bool) -> None:
        self._elements: list[tuple[Element, int]] = []
        self.private: list[tuple[Element, int]] = []
        self._lines = [line]
        text = "".join(self._placed(parts, line))
        kept = [
            (number, row.replace(_GONE, ""))
            for number, row in zip(self._lines, text.split("\n"), strict=True)
            if "\n" not in text or _GONE not in row or row.strip(_GONE + " \t")
        ]
        self._lines, text = [number for number, _ in kept], "\n".join(row for _, row in kept)
        text = _TO_PAD.sub(rf"\g<0>{_PAD}", text if inline else dedent(text))
        references = {normalizeReference(k): {"href": v, "title": ""} for k, v in links.items()}
        parse = _PARSER.parseInline if inline else _PARSER.parse
        self.nodes = self._nested(
            parse(text, {"references": references, "parsed": self}),
            line,
        )

    def element(self, placeholder: str) -> tuple[Element, int]:
        """With its line."""
        return self._elements[ord(placeholder) - _FIRST]

    def _placed(self, parts: Parts, line: int) -> Iterator[str]:
        for part in _with_notes_gathered(parts):
            lines = source_of([part]).count("\n")
            if isinstance(part, str):
                self._lines += range(line + 1, line + lines + 1)
                yield PLACEHOLDER.sub("\ufffd", part)
            elif is_private(part) or part.kind in ("hide slide", "rule"):
                self.private.append((part, line))
                yield _GONE * (part.kind != "rule")
            else:
                self._elements.append((part, line))
                yield chr(_FIRST + len(self._elements) - 1)
            line += lines

    def _nested(self, tokens: list[Token], line: int) -> list[Node]:
        stack: list[list[Node]] = [[]]
        for token in tokens:
            line = self._lines[token.map[0]] if token.map and self._lines else line
            if token.nesting < 0:
                stack.pop()
                continue
            stack[-1].append(node := Node(token, line, self._nested(token.children or [], line)))
            if token.nesting:
                stack.append(node.children)
            if len(stack) > 30:
                raise Mistake(line, TOO_DEEP)
        return stack[0]


def _with_notes_gathered(parts: Parts) -> Iterator[str | Element]:
    """Notes that have no closer last to the end, or in remark until its next step."""
    rest = iter(parts)
    for part in rest:
        if isinstance(part, str) or part.kind != "notes follow":
            yield part
            continue
        said, steps = [], []
        for each in rest:
            if part.value == "???" and isinstance(each, Element) and each.source.strip() == "--":
                steps.append(each)
                break
            said.append(each)
        yield from (Element("notes", source_of([part, *said]), source_of(said)), *steps)


def _line(state: StateBlock, line: int) -> str:
    """With its indent, beyond that of its list."""
    return state.getLines(line, line + 1, state.blkIndent, False).expandtabs(4).rstrip()


def _block_element(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """On a line of its own, it ends the paragraph or list before it."""
    words = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].strip()
    if not re.fullmatch(_ANY, words):
        return False
    element = state.env["parsed"].element(words)[0]
    if (is_block := element.kind in _BLOCKS or "block" in element.classes) and not silent:
        state.push("paragraph_open", "p", 1).map = [line, line + 1]
        token = state.push("inline", "", 0)
        token.content, token.children, state.line = words, [], line + 1
        state.push("paragraph_close", "p", -1)
    return bool(is_block)


def _aligned_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Pandoc's simple, multiline and grid tables, for which there is no plugin."""
    if not any("--" in _line(state, n) for n in range(start, min(start + 2, end))):
        return False

    def widened(found: re.Match[str]) -> str:  # so that each cell stays under its dashes
        return found[0].ljust(len(state.env["parsed"].element(found[1])[0].source), _GONE)

    lines = [PLACEHOLDER.sub(widened, _line(state, n)) for n in range(start, min(start + 200, end))]
    if re.fullmatch(r" *\+([-=:]+\+)+", lines[0]):
        count = next(
            (n for n, s in enumerate(lines) if s.strip()[:1] not in ("+", "|")), len(lines)
        )
        lines, edges = lines[:count], [found.end() for found in re.finditer(r"\+", lines[0])]
        cuts = [(left, right - 1) for left, right in pairwise(edges)]
        groups = re.split(r"(?m)^ *\+.*\n?", "\n".join(lines))
        rows = [list[str]()] * (not any("+=" in s or "+:=" in s for s in lines))
        rows += [group.splitlines() for group in groups if group]
        sides = ["left"] * len(cuts)
    else:
        framed = bool(re.fullmatch(r" *-{3,}", lines[0]))
        under = next(
            (n for n, s in enumerate(lines[: 7 if framed else 2]) if _DASHES.fullmatch(s)), -1
        )
        if under < 0:
            return False
        ends = (n for n, s in enumerate(lines) if n > under and re.fullmatch(r" *--[- ]*", s))
        blank = next((n for n, s in enumerate(lines) if n > under and not s), len(lines))
        last = next(ends, blank) if framed or not under else min(next(ends, blank), blank)
        body, count = lines[under + 1 : last], last + bool(lines[last : last + 1] > [""])
        several = framed or "" in body
        groups = "\n".join(body).split("\n\n") if several else body
        rows = [lines[framed:under], *(group.splitlines() for group in groups if group)]
        dashes = [found.span() for found in re.finditer("-+", lines[under])]
        cuts = list(pairwise([0, *(left for left, _ in dashes[1:]), 10**6]))
        model = next((row[0] for row in rows if row), "")
        sides = [_side(model[left:right].ljust(right - left)) for left, right in dashes]
    state.line = start + count
    state.push("table_open", "table", 1).map = [start, state.line]
    state.push("tbody_open", "tbody", 1)
    for row in rows:
        state.push("tr_open", "tr", 1)
        for (left, right), side in zip(cuts, sides, strict=True):
            state.push("td_open", "td", 1).attrs = {"style": f"text-align:{side}"}
            token = state.push("inline", "", 0)
            words = " ".join(each[left:right].strip() for each in row).replace(_GONE, "")
            token.content, token.children = words.strip(), []
            state.push("td_close", "td", -1)
        state.push("tr_close", "tr", -1)
    state.push("tbody_close", "tbody", -1)
    state.push("table_close", "table", -1)
    return True


def _side(heading: str) -> str:
    return "left" if heading[0] != " " else "center" if heading[-1] == " " else "right"


class _Parser(MarkdownIt):
    """Nothing is ever fetched, so an address is only a name, and stays as it was written."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


_PARSER = _Parser("commonmark", {"html": False, "typographer": True, "maxNesting": 40})
_PARSER.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
_PARSER.use(deflist_plugin).use(sub_plugin).use(superscript_plugin)
_PARSER.enable(["table", "strikethrough", "smartquotes"])
_PARSER.disable(["code", "fence", "backticks", "heading", "lheading", "reference", "footnote_def"])
_PARSER.block.ruler.before("table", "aligned_table", _aligned_table)
_PARSER.block.ruler.before(
    "table", "block_element", _block_element, {"alt": ["paragraph", "blockquote", "list"]}
)
