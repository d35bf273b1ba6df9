"""What a slide shows, as plain values. Each part knows the step at which it appears."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..numbers import lowered, raised
from ..tex import in_letters


@dataclass(frozen=True)
class Span:
    text: str
    styles: frozenset[str] = frozenset()  # strong, em, s, sup, sub, link, code, tex, a code role
    address: str = ""  # of a link: http, https or mailto
    step: int = 0  # if a pause has come since its block began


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
    r"""A displayed formula. Each \pause in it is one more step."""

    tex: str


@dataclass(frozen=True)
class Code(Block):
    spans: Spans
    language: str = ""


@dataclass(frozen=True)
class Figure(Block):
    name: str  # a gap is left if the slide has no such picture
    caption: Spans = ()
    width: float | None = None  # as a share of its column's
    height: float | None = None  # as a share of the slide's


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
class Footnote(Block):
    """Small print. It stands where it comes to show, and is drawn at the slide's foot."""

    blocks: Blocks


@dataclass(frozen=True)
class Table(Block):
    rows: tuple[tuple[Spans, ...], ...]  # the first is its head, which may be empty
    aligned: tuple[str, ...]  # left, center or right
    caption: Spans = ()


@dataclass(frozen=True)
class Columns(Block):
    columns: tuple[Blocks, ...]
    shares: tuple[float, ...]


def walk(blocks: Blocks) -> Iterator[Block]:
    """Each block, and then those inside it."""
    for block in blocks:
        yield block
        match block:
            case Item(_, _, inner) | Items(_, inner) | Quote(_, inner) | Footnote(_, inner):
                yield from walk(inner)
            case Columns(_, columns):
                yield from walk(sum(columns, ()))


def plain(spans: Spans, macros: str = "") -> str:
    """The spans as one line of plain text, with formulas in Unicode."""

    def letters(span: Span) -> str:
        if "tex" in span.styles:
            return in_letters(span.text, macros)
        script = raised if "sup" in span.styles else lowered if "sub" in span.styles else str
        return script(span.text)

    return " ".join("".join(map(letters, spans)).split())
