"""CommonMark with tables, and with Pandoc's dollars, pauses and divisions. HTML is only text."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from ...errors import LecternError

Node = SyntaxTreeNode
DIVISIONS = "notes", "columns", "column", "incremental"
_MARKER = re.compile(r"(?P<pause>\. \. \.)|:{3,}(?P<division>.*)")


class Mistake(LecternError, ValueError):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"Line {line}: {reason}")
        self.line, self.reason = line, reason


def parse(text: str, *, front_matter: bool = False) -> Node:
    """A division is a node with its name as `info`, and any `width` in its `meta`."""
    tokens = _parser(front_matter).parse(text)
    depth, divisions = 0, []
    for token in tokens:
        line = token.map[0] + 1 if token.map else 0
        if token.type == "division_open":
            name = re.match(r"[{\s.]*([\w-]*)", token.info)
            width = re.search(r"width=\"?([1-9]\d?)(\.\d+)?%", token.info)
            token.info, token.meta = name[1] if name else "", {"width": width and int(width[1])}
            if token.info not in DIVISIONS:
                raise Mistake(line, f"After ::: write one of {', '.join(DIVISIONS)}.")
            divisions.append((token, depth))
        elif token.type == "division_close":
            if not divisions or divisions[-1][1] != depth - 1:
                raise Mistake(line, "This ::: closes nothing. Indent it as the one that it closes.")
            opening = divisions.pop()[0]
            opening.map = [(opening.map or [0])[0], line]
        elif token.nesting < 0 and divisions and divisions[-1][1] == depth - 1:
            break
        depth += token.nesting
        if depth > 40:
            raise Mistake(line, "This is nested too deeply.")
    for opening, _ in divisions[-1:]:
        raise Mistake(
            (opening.map or [0])[0] + 1, f"End this ::: {opening.info} with a line of :::"
        )
    return Node(tokens)


def lines_of(node: Node) -> range:
    """From 1. Those of its block, if it is inline."""
    if node.parent and not node.map:
        return lines_of(node.parent)
    first, end = node.map or (0, 0)
    return range(first + 1, end + 1)


def line_of(node: Node, words: str) -> int:
    """On which these words of an inline node begin."""
    block = node
    while block.parent and not block.map:
        block = block.parent
    return lines_of(block).start + block.content[: max(block.content.find(words), 0)].count("\n")


def found(nodes: Sequence[Node], kind: str, info: str = "") -> list[Node]:
    """At any depth."""
    every = (each for node in nodes for each in node.walk())
    return [each for each in every if each.type == kind and (not info or each.info.strip() == info)]


class _Parser(MarkdownIt):
    """Nothing is ever fetched, so an address is only a name, and stays as it was written."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


def _parser(front_matter: bool) -> MarkdownIt:
    parser = _Parser("commonmark", {"html": False, "typographer": True, "maxNesting": 50})
    parser.enable(["table", "strikethrough", "smartquotes"]).disable("reference")
    parser.use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False,
               allow_blank_lines=False, double_inline=True)  # fmt: skip
    interrupts = ["paragraph", "blockquote", "list"]
    parser.block.ruler.before("table", "marker", _marker, {"alt": interrupts})
    return parser.use(front_matter_plugin) if front_matter else parser


def _marker(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """The plugin for containers would not nest them as Pandoc does, nor miss an unclosed one."""
    words = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].strip()
    if not (marker := _MARKER.fullmatch(words)):
        return False
    if not silent:
        name = (marker["division"] or "").strip(": ")
        kind = "pause" if marker["pause"] else "division_open" if name else "division_close"
        token = state.push(kind, "", 0)
        token.nesting = 0 if marker["pause"] else 1 if name else -1
        token.info, token.map, state.line = name, [line, line + 1], line + 1
    return True
