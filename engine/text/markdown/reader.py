"""Turns one slide's parts into blocks. Only what it has a case for can reach the class."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from textwrap import dedent
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode as Node

from ...errors import LecternError
from ..tex import typeset
from . import blocks as md
from .arranging import SOFT_BREAK, Caption, figure, group_blocks, share_of, side_by_side, tidy_spans
from .blocks import Block, Blocks, Paragraph, Span, Spans
from .code import listing
from .elements import TOO_DEEP, Definitions, Element, Mistake, Parts, source_of
from .scanner import scan
from .syntax import PLACEHOLDER, Parsed

GAP = "\u2003\u2003"  # stands for a formula that cannot be set
_STYLES = {"strong": "strong", "em": "em", "s": "s", "sup": "sup", "sub": "sub", "code": "code",
           "alert": "strong", "bold": "strong", "mark": "strong", "italic": "em"}  # fmt: skip
_BOXES = re.compile(r"callout.*|(alert|example)?block|theorem|lemma|definition|proof|example")
_NAMED = {"eq": "Equation ", "fig": "the figure", "tbl": "the table", "sec": "the section"}


class Problem(NamedTuple):
    """Something that is left off its slide. The lecture opens all the same."""

    line: int
    reason: str
    leaves_gap: bool = False


@dataclass(frozen=True)
class Context:
    """What the rest of its text means for one slide."""

    macros: str = ""
    links: tuple[tuple[str, str], ...] = ()
    footnotes: tuple[tuple[str, Parts], ...] = ()
    labels: tuple[tuple[str, str], ...] = ()
    echo: bool = False  # a chunk of code is shown, unless it says otherwise
    incremental: bool = False  # lists come an item at a time
    dialect: str = ""  # pandoc, quarto, marp, remark or slidev, where the text says so

    def with_definitions(self, given: Definitions, source: str, end: int) -> "Context":
        """Add the links, footnotes and labels that `source` names, and the macros before `end`."""
        words = " ".join(source.lower().split())
        footnotes = tuple(each for each in given.footnotes.items() if f"[^{each[0]}]" in source)
        words += "".join(source_of(parts).lower() for _, parts in footnotes)
        return replace(
            self,
            macros="\n".join((self.macros, *(tex for at, tex in given.macros if at < end))).strip(),
            links=tuple(each for each in given.links.items() if each[0].lower() in words),
            footnotes=footnotes,
            labels=tuple(each for each in given.labels.items() if each[0].lower() in words),
        )


class Contents(NamedTuple):
    """All that was understood of a slide. Lines count from its first."""

    heading: Paragraph | None
    body: Blocks
    pauses: list[int]  # their lines
    images: dict[str, int]  # each with its first line
    macros: str
    notes: str
    hidden: bool
    problems: list[Problem]


def read(parts: Parts, context: Context, title_level: int = 2) -> Contents:
    """Read one slide. A first heading of `title_level`, or a higher one, is its title."""
    reader = _Reader(context)
    heading, body = None, reader.blocks(parts, 1, Span(""))
    if body and isinstance(first := body[0], Paragraph) and 0 < first.level <= title_level:
        heading, body = first, body[1:]
    notes = "\n\n".join(words for _, words in sorted(reader.notes) if words)
    found = reader.pauses, reader.images, context.macros, notes, reader.hidden
    return Contents(heading, body, *found, sorted(set(reader.problems)))


class _Reader:
    """Walks one slide's nodes. `look` is always an empty span with the styles in force."""

    def __init__(self, context: Context) -> None:
        self.pauses: list[int] = []
        self.images: dict[str, int] = {}
        self.notes: list[tuple[int, str]] = []
        self.problems: list[Problem] = []
        self.hidden = False
        self._context, self._incremental = context, context.incremental
        self._footnotes, self._depth, self._room = 0, 0, 1.0
        self._unread = dict(context.footnotes)
        self._numbers: dict[str, Span] = {}  # of the footnotes that have been read
        self._later: list[Block] = []  # what cannot stand inside the words being read

    @property
    def step(self) -> int:
        return len(self.pauses)

    def blocks(self, parts: Parts, line: int, look: Span) -> Blocks:
        return group_blocks([*self._read(parts, line, look, inline=False), *self._postponed()])

    def _read(self, parts: Parts, line: int, look: Span, inline: bool) -> list[Span | Block]:
        parsed = Parsed(self._unhidden(parts), line, dict(self._context.links), inline)
        for element, at in parsed.private:
            self.hidden |= element.kind == "hide slide"
            if element.kind == "notes":
                first, _, rest = element.value.partition("\n")
                self.notes.append((at, f"{first}\n{dedent(rest)}".strip()))
            elif element.kind == "hidden" and element.value:
                self.problems.append(Problem(at, element.value))
        return self._all(parsed, parsed.nodes, look)

    def _unhidden(self, parts: Parts) -> Parts:
        """A hidden heading hides its slide if it is the title, and else what stands under it."""
        kept: list[str | Element] = []
        level = ""
        for part in parts:
            if (
                isinstance(part, Element)
                and part.kind == "heading"
                and (level or "9") >= part.value
            ):
                level = part.value * ("hidden" in part.classes)
                shown = (e for e in kept if isinstance(e, str) or e.kind not in ("notes", "hidden"))
                if level and not self._depth and not source_of(shown).strip():
                    self.hidden, level = True, ""
            kept.append(Element("hidden", source_of([part])) if level else part)
        return tuple(kept)

    def _all(self, parsed: Parsed, nodes: Sequence[Node], look: Span) -> list[Span | Block]:
        self._depth += 1
        if self._depth > 60 and nodes:
            raise Mistake(parsed.line_of(nodes[0]), TOO_DEEP)
        found = [each for node in nodes for each in self._node(parsed, node, look)]
        self._depth -= 1
        return found

    def _node(self, parsed: Parsed, node: Node, look: Span) -> Iterator[Span | Block]:
        step, inner = self.step, node.children
        match kind := node.type:
            case "text":
                for index, piece in enumerate(PLACEHOLDER.split(node.content)):
                    if index % 2:
                        yield from self._element(*parsed.element(piece), look)
                    elif piece:
                        yield self._span(
                            piece if "code" in look.styles else _with_dashes(piece), look
                        )
            case "text_special":  # an escaped character, or an entity
                yield self._span(node.content, look)
            case "softbreak" | "hardbreak":
                yield self._span(SOFT_BREAK if kind == "softbreak" else "\n", look)
            case "inline" | "dl" | "dd":
                yield from self._all(parsed, inner, look)
            case "strong" | "em" | "s" | "sup" | "sub":
                yield from self._all(parsed, inner, replace(look, styles=look.styles | {kind}))
            case "link":
                yield from self._all(parsed, inner, _linked(look, str(node.attrs["href"])))
            case "image":
                caption = self._spans(self._all(parsed, inner, Span("")), step)
                image = Element(kind, value=str(node.attrs["src"]))
                yield self._figure(image, parsed.line_of(node), caption)
            case "footnote_ref":
                yield from self._footnote(node.meta["label"], parsed.line_of(node))
            case "paragraph":
                blocks = group_blocks(self._all(parsed, inner, look))
                if len(blocks) > 1 and all(isinstance(each, md.Figure) for each in blocks):
                    blocks = (side_by_side(blocks),)
                yield from (*blocks, *self._postponed())
            case "dt":
                yield from group_blocks(self._all(parsed, inner, Span("", frozenset({"strong"}))))
            case "bullet_list" | "ordered_list":
                first = int(node.attrs.get("start", 1)) if kind == "ordered_list" else None
                reads = [partial(self._all, parsed, item.children, look) for item in inner]
                yield self._items(first, zip(map(parsed.line_of, inner), reads, strict=True))
            case "blockquote":
                # In Pandoc, a quoted list is no box: it is incremental if others are not.
                is_list = len(inner) == 1 and inner[0].type.endswith("_list")
                toggles = is_list and self._context.dialect in ("pandoc", "quarto")
                self._incremental ^= toggles
                quoted = group_blocks(self._all(parsed, inner, look))
                self._incremental ^= toggles
                yield from quoted if toggles else [md.Quote(step, quoted)]
            case "table":
                yield self._pipe_table(parsed, inner, look)

    def _pipe_table(self, parsed: Parsed, groups: Sequence[Node], look: Span) -> md.Table:
        def spans(cell: Node) -> Spans:
            return self._spans(self._all(parsed, cell.children, look), step, in_cell=True)

        step, rows = self.step, [row.children for group in groups for row in group.children]
        sides = (str(cell.attrs.get("style", ":left")).split(":")[1] for cell in rows[0])
        return md.Table(step, tuple(tuple(map(spans, row)) for row in rows), tuple(sides))

    def _element(self, element: Element, line: int, look: Span) -> Iterator[Span | Block]:
        kind, value, classes = element.kind, element.value, element.classes
        if kind == "pause" or classes & {"fragment", "v-click", "data-marpit-fragment"}:
            self.pauses.append(line)
        step = self.step
        match kind:
            case "words" | "break":
                yield self._span(value if kind == "words" else "\n", look)
            case "address":
                yield self._span(value, _linked(look, value))
            case "code" if self._is_computed(value):
                yield self._gap(line, "Lectern runs no code, so this value is left out.")
            case "code":
                yield self._span(value, look, "code")
            case "gap":
                yield self._gap(line, value)
            case "formula":
                yield from self._formula(value, "displayed" in classes, line, look)
            case "reference":
                yield self._reference(element, line, look)
            case "citation":
                yield from self._citation(element, line, look)
            case "listing":
                if element.option("info") == "lectern":
                    raise Mistake(
                        line, "A demo cannot be part of a slide. Give it a scene of its own."
                    )
                code, problem = listing(element, step, self._context.echo)
                self.problems += [Problem(line, problem)] * bool(problem)
                yield from [code] if code else []
            case "image":
                caption = self._spans(self._read(element.children, line, Span(""), True), step)
                yield self._figure(element, line, caption)
            case "heading":
                spans = self._spans(self._read(element.children, line, look, True), step)
                yield from [Paragraph(step, spans, int(value))] if spans else []
                if element.option("background-image", "background-iframe", "background-video"):
                    self.problems.append(Problem(line, "The slide's background is left out."))
            case "span" | "link" | "div":
                styles = look.styles | {_STYLES[each] for each in classes & _STYLES.keys()}
                look = replace(look, styles=styles)
                look = _linked(look, value) if kind == "link" else look
                before = self._incremental
                self._incremental = "incremental" in classes or (
                    before and "nonincremental" not in classes
                )
                yield from self._container(element, line, look)
                self._incremental = before

    def _container(self, element: Element, line: int, look: Span) -> Iterable[Span | Block]:
        """A span or a division. If its classes mean nothing here, it gives just its contents."""
        classes, parts, step = element.classes, element.children, self.step
        inline = not re.search(r"\n\s*(\n|[-*+] |\d+\. )", element.source)
        if "panel-tabset" in classes:  # each later tab waits for a press, as it did for a click
            parts = _with_pauses_between_headings(parts)
        self._pause(line, "details" in classes and "<summary" not in element.source.lower())
        if "footnote" in classes and element.source[0] != ".":
            return [self._add_footnote(parts, line)]
        if classes & {"aside", "footer", "footnote"}:
            earlier, inner = self._postponed(), self.blocks(parts, line, Span(""))
            self._later = earlier + [md.Footnote(step, inner)] * bool(inner)
            return []
        if classes & {"caption", "summary"}:
            spans = self._spans(self._read(parts, line, look, True), step)
            self._pause(line, element.source.lower().startswith("<summary"))
            return [Paragraph(step, spans, 3) if "summary" in classes else Caption(step, spans)]
        if classes & {"itemize", "enumerate"} and (items := _split(parts, line, "item")[1:]):
            reads = [(at, partial(self._item, e, p, at, look)) for e, p, at in items]
            return [self._items(_first_number(element), reads)]
        if "tabular" in classes:
            return self._table(parts, line, look)
        if classes & {"columns", "grid", "flex"} or element.option("layout-ncol", "layout"):
            return self._columns(element, line, look)
        if any(map(_BOXES.fullmatch, classes)) or element.option("id")[:4] in ("thm-", "def-"):
            title = self._read(scan(element.option("title", "name"))[0], line, look, True)
            head = [Paragraph(step, self._spans(title, step), 3)] if title else []
            inner = (*head, *self.blocks(parts, line, look))
            return [md.Quote(step, inner)] if inner else []
        if element.kind == "div" or not inline:
            return [Paragraph(step, ()), *self.blocks(parts, line, look)]
        return self._read(parts, line, look, inline=True)

    def _item(self, mark: Element, parts: Parts, line: int, look: Span) -> Blocks:
        self._pause(line, "fragment" in mark.classes and not self._incremental)
        label = Element("span", classes=frozenset({"strong"}), children=mark.children)
        return self.blocks((label, " ", *parts) if mark.children else parts, line, look)

    def _items(
        self, first: int | None, reads: Iterable[tuple[int, Callable[[], Iterable[Span | Block]]]]
    ) -> md.Items:
        step, items = self.step, list[md.Item]()
        for index, (line, read) in enumerate(reads):
            self._pause(line, self._incremental and index > 0)
            number = None if first is None else first + index
            items.append(md.Item(self.step, number, group_blocks(read())))
        return md.Items(step, tuple(items))

    def _table(self, parts: Parts, line: int, look: Span) -> Iterator[Block]:
        """A table in HTML, where a mark starts each cell, or in LaTeX, where marks part them."""
        step, rows = self.step, list[tuple[Spans, ...]]()
        for _, row, at in _split(parts, line, "row"):
            cells = _split(row, at, "cell")
            spans = [self._spans(self._read(p, at, look, True), step) for _, p, at in cells]
            in_html = any(mark.source.startswith("<") for mark, _, _ in cells)
            rows += [tuple(spans[in_html:])] if any(spans) else []
        if count := max(map(len, rows), default=0):
            yield md.Table(
                step, tuple(r + ((),) * (count - len(r)) for r in rows), ("left",) * count
            )

    def _columns(self, element: Element, line: int, look: Span) -> Iterator[Block]:
        """Whatever stands between two columns joins the first of them."""
        room = self._room
        kinds = ["div", "cell"] + ["span"] * element.source.startswith(".")  # as remark writes them
        kinds += ["image"] * bool(element.option("layout-ncol", "layout"))
        (_, before, _), *given = _split(element.children, line, *kinds)
        yield from self.blocks(before, line, look)
        widths = [share_of(mark.option("width"), 1) for mark, _, _ in given]
        rest = max(1 - sum(filter(None, widths)), 0.1) / max(widths.count(None), 1)
        step, columns, shares = self.step, [], [round(100 * (each or rest), 1) for each in widths]
        for (mark, parts, at), share in zip(given, shares, strict=True):
            self._room = room * share / sum(shares)
            mark = mark._replace(options=()) if mark.kind == "image" else mark
            first = at - mark.source.count("\n")
            columns.append(self.blocks((mark, *parts), first, look))
        self._room = room
        across = int(re.sub(r"\D", "", element.option("layout-ncol"))[:2] or 0) or len(given) or 1
        for at in range(0, len(given), across):
            yield md.Columns(
                step, tuple(columns[at : at + across]), tuple(shares[at : at + across])
            )

    def _figure(self, image: Element, line: int, caption: Spans) -> md.Figure:
        self.images.setdefault(image.value, line)
        found = figure(image, self.step, caption, self._room)
        shows_captions = self._context.dialect not in ("marp", "remark", "slidev")
        return found if shows_captions else replace(found, caption=())

    def _formula(self, tex: str, displayed: bool, line: int, look: Span) -> Iterator[Span | Block]:
        """An equation, a span or a gap; or nothing, if the formula only defines macros."""
        for label, number in self._context.labels:
            tex = tex.replace(rf"\eqref{{{label}}}", rf"\text{{({number})}}")
            tex = tex.replace(rf"\ref{{{label}}}", rf"\text{{{number}}}")
        if self._context.dialect == "remark":  # where TeX is escaped, to get it past Markdown
            tex = re.sub(r"\\(\\)\\(\\)|\\(\\[{}]|[_*])|(\\.)", r"\1\2\3\4", tex)
        try:
            formula = typeset(tex, displayed, self._context.macros)
        except LecternError as error:
            gap = self._gap(line, str(error))
            yield from group_blocks([gap]) if displayed else [gap]
            return
        if displayed and formula.shapes:
            yield md.Equation(self.step, tex)
            self._pause(line, len(formula.pauses))
        elif formula.shapes or formula.width:
            self._pause(line, r"\pause" in tex)  # in a line, all of it waits
            yield self._span(" ".join(tex.replace(r"\pause", " ").split()), look, "tex")

    def _reference(self, element: Element, line: int, look: Span) -> Span:
        if (number := dict(self._context.labels).get(element.value)) is None:
            return self._gap(line, f"No equation has the label {element.value:.40}.")
        return self._span(f"({number})" if "eqref" in element.classes else number, look)

    def _citation(self, element: Element, line: int, look: Span) -> Iterator[Span]:
        """A bare @name that is in no bibliography may be somebody's handle."""
        labels, bracketed = dict(self._context.labels), "bracketed" in element.classes
        words = _with_dashes(element.value)
        for key in re.findall(r"@(\w(?:[-:]?\w)*)", words):
            kind = re.split("[-:]", key)[0].lower() if re.search("[-:]", key) else ""
            known = labels.get(key) or labels.get(key.lower())
            if kind in _NAMED and (known or kind != "eq"):
                known = _NAMED[kind] + (known or "")
            elif known and not bracketed:
                known = re.sub(r"\d{4}$", r"(\g<0>)", known)
            elif not known and (bracketed or (self._context.dialect and re.search(r"[\d-]", key))):
                self.problems.append(
                    Problem(line, f"@{key:.40} is left out, as it is not defined.")
                )
                return
            words = re.sub(f"-?@{key}", (known or f"@{key}").replace("\\", ""), words, count=1)
        yield self._span(f"({words})" if bracketed else words, look)

    def _footnote(self, label: str, line: int) -> Iterator[Span]:
        if label in self._unread:
            self._numbers[label] = self._add_footnote(self._unread.pop(label), line)
        if label in self._numbers:
            yield replace(self._numbers[label], step=self.step)
        else:
            self.problems.append(Problem(line, f"There is no footnote {label:.40}."))

    def _add_footnote(self, parts: Parts, line: int) -> Span:
        """Add a footnote, and return the raised number that points to it."""
        self._footnotes += 1
        number = self._span(str(self._footnotes), Span(""), "sup")
        words = [number, self._span(" ", Span("")), *self._read(parts, line, Span(""), True)]
        self._later.append(md.Footnote(number.step, group_blocks(words)))
        return number

    def _pause(self, line: int, times: int) -> None:
        self.pauses += [line] * times

    def _is_computed(self, code: str) -> bool:
        """Whether Quarto would put a value in its place."""
        is_r = self._context.dialect == "quarto" and code.startswith("r ")
        return is_r or bool(re.match(r"\{\w+\} ", code))

    def _postponed(self) -> list[Block]:
        later, self._later = self._later, []
        return later

    def _span(self, text: str, look: Span, *styles: str) -> Span:
        return Span(text, look.styles.union(styles), look.address, self.step)

    def _gap(self, line: int, reason: str) -> Span:
        self.problems.append(Problem(line, reason, leaves_gap=True))
        return self._span(GAP, Span(""))

    def _spans(self, found: Iterable[Span | Block], step: int, in_cell: bool = False) -> Spans:
        """Flatten blocks for a place that holds only words. Those with none are postponed."""
        spans: list[Span] = []
        for each in found:
            match each:
                case Span() if in_cell and "code" in each.styles:
                    spans.append(replace(each, text=each.text.replace("\\|", "|")))
                case Span():
                    spans.append(each)
                case Paragraph(at, inner):
                    spans += (replace(s, step=s.step or at) for s in (*inner, Span("\n")))
                case md.Equation(at, tex):
                    spans.append(Span(tex, frozenset({"tex"}), step=at))
                case _:
                    self._later.append(each)
        return tidy_spans(spans, step)


def _with_dashes(words: str) -> str:
    """With -- and --- as Pandoc's dashes, except in an address or an option such as --seed."""
    pattern = r"://\S*|(?<!-)---(?!-)|(?<=\w)--(?=\w)|(?<!\S)--(?!\S)"
    return re.sub(pattern, lambda found: {"--": "–", "---": "—"}.get(found[0], found[0]), words)


def _first_number(items: Element) -> int | None:
    """The number that starts a list in HTML or LaTeX, or None for bullets."""
    start = re.fullmatch(r"\d{1,6}", items.option("start"))
    return int(start[0] if start else 1) if "enumerate" in items.classes else None


def _linked(look: Span, address: str) -> Span:
    is_safe = re.fullmatch(r"(?i)(https?://|mailto:)[^\x00-\x1f<>]+", address)
    return Span("", look.styles | {"link"}, address if is_safe else "")


def _split(parts: Parts, line: int, *kinds: str) -> list[tuple[Element, Parts, int]]:
    """What comes before any element of these kinds; then each, with what follows and its line."""
    groups = [(Element("hidden"), list[str | Element](), line)]
    for part in parts:
        line += source_of([part]).count("\n")
        if isinstance(part, Element) and part.kind in kinds:
            groups.append((part, [], line))
        else:
            groups[-1][1].append(part)
    return [(mark, tuple(following), at) for mark, following, at in groups]


def _with_pauses_between_headings(parts: Parts) -> Parts:
    (_, start, _), *tabs = _split(parts, 0, "heading")
    paused = [each for heading, under, _ in tabs for each in (Element("pause"), heading, *under)]
    return *start, *paused[1:]
