"""What a slide's Markdown says, as plain values. Each part knows the step at which it appears."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pygments.lexers import get_lexer_by_name
from pygments.token import Token
from pygments.util import ClassNotFound

from .mathml import in_letters, mathml
from .syntax import Mistake, Node, line_of, lines_of

_ROLES = {Token.Comment: "comment", Token.Keyword: "keyword", Token.Operator.Word: "keyword",
          Token.String: "string", Token.Number: "number"}  # fmt: skip


@dataclass(frozen=True)
class Span:
    text: str
    styles: frozenset[str] = frozenset()  # strong, em, s, link, code, tex, or a role in code


Spans = tuple[Span, ...]


@dataclass(frozen=True)
class Block:
    step: int


Blocks = tuple[Block, ...]


@dataclass(frozen=True)
class Paragraph(Block):
    spans: Spans
    level: int = 0  # of a heading


@dataclass(frozen=True)
class Equation(Block):
    tex: str


@dataclass(frozen=True)
class Code(Block):
    spans: Spans


@dataclass(frozen=True)
class Figure(Block):
    name: str
    caption: Spans


@dataclass(frozen=True)
class Item(Block):
    number: int | None  # None for a bullet
    blocks: Blocks


@dataclass(frozen=True)
class Items(Block):
    items: tuple[Item, ...]


@dataclass(frozen=True)
class Quote(Block):
    blocks: Blocks


@dataclass(frozen=True)
class Table(Block):
    rows: tuple[tuple[Spans, ...], ...]  # the first is its head
    aligned: tuple[str, ...]  # left, center or right


@dataclass(frozen=True)
class Columns(Block):
    columns: tuple[Blocks, ...]
    shares: tuple[float, ...]


class Reader:
    """Turns nodes into blocks, and keeps count of what it has met."""

    def __init__(self) -> None:
        self.pauses: list[int] = []  # their lines
        self.formulas: dict[tuple[str, bool], int] = {}  # TeX and whether displayed, to its line
        self.images: dict[str, int] = {}  # each with its first line
        self._incremental = False

    @property
    def step(self) -> int:
        return len(self.pauses)

    def blocks(self, nodes: Sequence[Node]) -> Blocks:
        return tuple(block for node in nodes for block in self._blocks(node))

    def spans(self, nodes: Sequence[Node], styles: frozenset[str] = frozenset()) -> Spans:
        return tuple(span for node in nodes for span in self._spans(node, styles))

    def _blocks(self, node: Node) -> Iterator[Block]:
        step, line = self.step, lines_of(node).start
        match node.type, node.info.strip():
            case "pause", _:
                self.pauses.append(line)
            case "heading", _:
                yield Paragraph(step, self.spans(node.children), int(node.tag[1]))
            case "paragraph", _:
                yield from self._paragraph(node.children[0].children)
            case "math_block", _:
                yield Equation(step, self._tex(node, displayed=True))
            case "fence", "lectern":
                raise Mistake(line, "A demo cannot be part of a slide. Give it a scene of its own.")
            case "fence" | "code_block", language:
                yield Code(step, _highlighted(node.content.expandtabs(4).rstrip(), language))
            case "bullet_list" | "ordered_list", _:
                yield Items(step, tuple(self._items(node)))
            case "blockquote", _:
                yield Quote(step, self.blocks(node.children))
            case "table", _:
                rows = [row.children for part in node.children for row in part.children]
                cells = tuple(tuple(self.spans(cell.children) for cell in row) for row in rows)
                sides = (str(cell.attrs.get("style", ":left")).split(":")[1] for cell in rows[0])
                yield Table(step, cells, tuple(sides))
            case "division", "notes":
                raise Mistake(line, "Private notes go in the scene's notes, not on its slide.")
            case "division", "columns":
                yield self._columns(node)
            case "division", name:
                before, self._incremental = self._incremental, name == "incremental"
                yield from self.blocks(node.children)
                self._incremental = before

    def _items(self, node: Node) -> Iterator[Item]:
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            if self._incremental and item is not node.children[0]:
                self.pauses.append(lines_of(item).start)
            numbered = node.type == "ordered_list"
            yield Item(self.step, number if numbered else None, self.blocks(item.children))

    def _columns(self, node: Node) -> Columns:
        step, columns, widths = self.step, [], []
        for child in node.children:
            if child.type == "pause":
                self.pauses.append(lines_of(child).start)
            elif (child.type, child.info) == ("division", "column"):
                columns.append(self.blocks(child.children))
                widths.append(child.meta["width"])
            else:
                raise Mistake(lines_of(child).start, "Put this inside a ::: column.")
        rest = max(100 - sum(filter(None, widths)), 10) / max(widths.count(None), 1)
        return Columns(step, tuple(columns), tuple(width or rest for width in widths))

    def _paragraph(self, nodes: Sequence[Node]) -> Iterator[Block]:
        """An image or a displayed formula stands apart from the words round it."""
        apart = [i for i, n in enumerate(nodes) if n.type in ("image", "math_inline_double")]
        parts: list[Block] = []
        for start, end in zip([-1, *apart], [*apart, len(nodes)], strict=True):
            if spans := _stripped(self.spans(nodes[start + 1 : end])):
                parts.append(Paragraph(self.step, spans))
            parts += map(self._apart, nodes[end : end + 1])
        if len(parts) > 1 and all(isinstance(each, Figure) for each in parts):
            yield Columns(self.step, tuple((each,) for each in parts), (1,) * len(parts))
        else:
            yield from parts

    def _apart(self, node: Node) -> Block:
        if node.type != "image":
            return Equation(self.step, self._tex(node, displayed=True))
        name = str(node.attrs["src"])
        self.images.setdefault(name, line_of(node, name))
        return Figure(self.step, name, self.spans(node.children))

    def _spans(self, node: Node, styles: frozenset[str]) -> Iterator[Span]:
        match node.type:
            case "text" | "text_special":
                if "$$" in node.content:
                    reason = "This $$ is not closed. Leave a blank line before it, and none inside."
                    raise Mistake(line_of(node, "$$"), reason)
                if ":::" in node.content:  # or notes would be shown to the class
                    raise Mistake(line_of(node, ":::"), "Put this ::: at the start of a line.")
                yield Span(_with_dashes(node.content), styles)
            case "softbreak" | "hardbreak":
                yield Span(" " if node.type == "softbreak" else "\n", styles)
            case "code_inline":
                yield Span(node.content, styles | {"code"})
            case "math_inline" | "math_inline_double":
                yield Span(self._tex(node, displayed=False), styles | {"tex"})
            case "image":
                raise Mistake(line_of(node, "!["), "An image goes in a paragraph of its own.")
            case _:
                yield from self.spans(node.children, styles | {node.type} - {"inline"})

    def _tex(self, node: Node, displayed: bool) -> str:
        tex = node.content.strip()
        try:
            mathml(tex, displayed)
        except ValueError as error:
            raise Mistake(line_of(node, tex), f"The formula {error}.") from None
        self.formulas.setdefault((tex, displayed), line_of(node, tex))
        return tex


def plain(spans: Spans) -> str:
    words = (in_letters(mathml(s.text, False)) if "tex" in s.styles else s.text for s in spans)
    return " ".join("".join(words).split())


def _with_dashes(words: str) -> str:
    """As Pandoc sets them, but an option such as --seed stays as it is."""
    return re.sub(r"(?<=\w)--(?=\w)|(?<= )--(?= )", "–", re.sub(r"(?<!-)---(?!-)", "—", words))


def _stripped(spans: Spans) -> Spans:
    kept = [index for index, span in enumerate(spans) if span.text.strip()]
    if not kept:
        return ()
    first, *rest = spans[kept[0] : kept[-1] + 1]
    return replace(first, text=first.text.lstrip()), *rest


def _highlighted(code: str, language: str) -> Spans:
    try:
        tokens = get_lexer_by_name(language, ensurenl=False).get_tokens(code)
    except ClassNotFound:
        tokens = [(Token.Text, code)]
    return tuple(
        Span(text, frozenset({"code", *(role for each, role in _ROLES.items() if kind in each)}))
        for kind, text in tokens
    )
