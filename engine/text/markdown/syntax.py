"""markdown-it's pass, for paragraphs, lists, tables and emphasis. An element is a placeholder."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise, takewhile
from textwrap import dedent

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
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
_GONE = "\ufdd0"  # a noncharacter, which marks where something private has been taken out
_BLOCKS = "div", "heading", "listing"
_DASHES = re.compile(r" *-+( +-+)+ *")
# Each row's lines, head first; each column's start and end, and its ":-:"; how many lines it takes
_Table = tuple[list[list[str]], list[tuple[int, int]], list[str], int]


class Parsed:
    """Parts as markdown-it's nodes. `private` holds notes and hidden elements, with their lines."""

    def __init__(self, parts: Parts, line: int, links: Mapping[str, str], inline: bool) -> None:
        self._elements: list[tuple[Element, int]] = []
        self.private: list[tuple[Element, int]] = []
        self._first_line, self._lines = line, [line]  # the source's number for each parsed line
        text = "".join(self._with_placeholders(parts, line))
        kept = [
            (number, row.replace(_GONE, ""))
            for number, row in zip(self._lines, text.split("\n"), strict=True)
            if "\n" not in text or _GONE not in row or row.strip(_GONE + " \t")
        ]
        self._lines, text = [number for number, _ in kept], "\n".join(row for _, row in kept)
        text = _TO_PAD.sub(rf"\g<0>{_PAD}", text if inline else dedent(text))
        references = {normalizeReference(k): {"href": v, "title": ""} for k, v in links.items()}
        parse = _PARSER.parseInline if inline else _PARSER.parse
        tokens = parse(text, {"references": references, "parsed": self})
        if deep := next(filter(_is_too_deep, tokens), None):
            raise Mistake(self._lines[deep.map[0]] if deep.map else line, TOO_DEEP)
        self.nodes = SyntaxTreeNode(tokens).children

    def element(self, placeholder: str) -> tuple[Element, int]:
        """The element that a placeholder stands for, and its line."""
        return self._elements[ord(placeholder) - _FIRST]

    def line_of(self, node: SyntaxTreeNode) -> int:
        while not node.map and node.parent and not node.parent.is_root:
            node = node.parent
        return self._lines[node.map[0]] if node.map and self._lines else self._first_line

    def _with_placeholders(self, parts: Parts, line: int) -> Iterator[str]:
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


def _is_too_deep(token: Token) -> bool:
    """Past its own limit, markdown-it would drop the contents in silence."""
    return token.level >= 30 or any(map(_is_too_deep, token.children or ()))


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
    """A line's text, without the indent of the list that it is in."""
    return state.getLines(line, line + 1, state.blkIndent, False).expandtabs(4).rstrip()


def _block_element(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A division, heading or listing on a line of its own ends the paragraph or list before it."""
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
    """Pandoc's grid, simple and multiline tables have no plugin, so they become pipe tables."""
    if not any("--" in _line(state, n) for n in range(start, min(start + 2, end))):
        return False

    def widened(found: re.Match[str]) -> str:  # so that each cell stays under its dashes
        return found[0].ljust(len(state.env["parsed"].element(found[1])[0].source), _GONE)

    lines = [PLACEHOLDER.sub(widened, _line(state, n)) for n in range(start, min(start + 200, end))]
    if not (table := _grid_table(lines) or _dashed_table(lines)):
        return False
    rows, columns, alignments, length = table
    head, *body = ([" ".join(s[a:b].strip() for s in row) for a, b in columns] for row in rows)
    piped = ("|".join(c.replace("|", r"\|") for c in row) for row in (head, alignments, *body))
    text = "\n".join(f"|{row}|" for row in piped).replace(_GONE, "")
    state.line, first = start + length, len(state.tokens)
    state.md.block.parse(text, state.md, state.env, state.tokens)
    for token in state.tokens[first:]:
        token.map = [start, state.line]
    return True


def _grid_table(lines: list[str]) -> _Table | None:
    if not re.fullmatch(r" *\+([-=:]+\+)+", lines[0]):
        return None
    lines = list(takewhile(lambda line: line.strip().startswith(("+", "|")), lines))
    columns = [found.span() for found in re.finditer(r"[-=:]+", lines[0])]
    groups = re.split(r"(?m)^ *\+.*\n?", "\n".join(lines))
    rows = [group.splitlines() for group in groups if group]
    under_head = next((line for line in lines if re.match(r" *\+:?=", line)), "")
    borders = ((under_head or lines[0])[left:right] for left, right in columns)
    alignments = [f"{':' * b.startswith(':')}-{':' * b.endswith(':')}" for b in borders]
    return rows if under_head and rows else [[], *rows], columns, alignments, len(lines)


def _dashed_table(lines: list[str]) -> _Table | None:
    """A simple or a multiline table, whose columns are marked by a line of dashes."""
    framed = bool(re.fullmatch(r" *-{3,}", lines[0]))
    under = next((n for n, s in enumerate(lines[: 7 if framed else 2]) if _DASHES.fullmatch(s)), -1)
    if under < 0:
        return None
    ends = (n for n, s in enumerate(lines) if n > under and re.fullmatch(r" *--[- ]*", s))
    blank = next((n for n, s in enumerate(lines) if n > under and not s), len(lines))
    last = next(ends, blank) if framed or not under else min(next(ends, blank), blank)
    body = lines[under + 1 : last]
    groups = "\n".join(body).split("\n\n") if framed or "" in body else body
    rows = [lines[framed:under], *(group.splitlines() for group in groups if group)]
    dashes = [found.span() for found in re.finditer("-+", lines[under])]
    columns = list(pairwise([0, *(left for left, _ in dashes[1:]), 10**6]))
    top = next((row[0] for row in rows if row), "")  # its words' places give the alignment
    cells = (top[left:right].ljust(right - left) for left, right in dashes)
    alignments = ["-" if c[0] != " " else ":-:" if c[-1] == " " else "-:" for c in cells]
    return rows, columns, alignments, last + any(lines[last : last + 1])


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
_PARSER.disable("text_join")  # so that an escaped dash can be told from a plain one
_PARSER.block.ruler.before("table", "aligned_table", _aligned_table)
_PARSER.block.ruler.before(
    "table", "block_element", _block_element, {"alt": ["paragraph", "blockquote", "list"]}
)
