"""A slide's contents as Markdown that stands alone, and reads back as the same blocks."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from textwrap import indent

from ..text.markdown import blocks as md
from ..text.markdown.blocks import Blocks, Span, Spans
from ..text.markdown.reader import Contents
from ..text.tex import typeset

_MARKS = {"strong": "**", "em": "*", "s": "~~", "sup": "", "sub": ""}  # or else an HTML tag
_SPECIAL = re.compile(
    r"(?P<plain>(?<= )\[[\w ,.-]*\](?=[ ,.]))|[][\\`*$~^|{}\"'\n\u00a0\u2003]|!$"
    r"|(?<![^\W_])_|_(?![^\W_])|<(?! )|&(?=[\w#])|@(?=\w+[-:])|:(?=:)|-(?=-)|(?<!\S)#"
)
_ENTITIES = {"[": "&#91;", "\\": "&#92;", "\n": "<br>", "\u00a0": "&nbsp;", "\u2003": "&emsp;"}
_STARTS_BLOCK = re.compile(
    r"^(\d+(?=[.)])|[a-z-]+(?=:)|(?i:(?:speaker )?notes?)(?=:$)|(?=[-+#>:;=?.%]))"
)


def as_markdown(
    contents: Contents,
    names: Mapping[str, str],
    tex: Callable[[str, bool], str] = lambda tex, displayed: tex,
) -> str:
    """Images take these names, or leave a gap, and each formula is as `tex` rewrites it."""
    writer, heading = _Writer(names, tex, contents.macros), contents.heading
    title = [*writer.pauses(heading.step), writer.heading(heading, 1)] if heading else []
    body = [*writer.blocks(contents.body), *writer.pauses(len(contents.pauses))]
    return "\n\n".join([*title, *body]) + "\n"


def as_address(name: str) -> str:
    """As it is written in `![](…)`."""
    is_plain = re.fullmatch(r"[\w.:/?=#%&+@~-]*", name)
    return name if is_plain else "<" + re.sub(r"[<>\\]", r"\\\g<0>", name) + ">"


class _Writer:
    def __init__(self, names: Mapping[str, str], tex: Callable[[str, bool], str], macros: str):
        self._names, self._tex, self._macros, self._step = names, tex, macros, 0

    def pauses(self, step: int, mark: str = ". . .") -> list[str]:
        """As many as lead to this step."""
        missing, self._step = step - self._step, max(step, self._step)
        return [mark] * missing

    def heading(self, block: md.Paragraph, highest: int) -> str:
        return f"{'#' * max(block.level, highest)} {self._spans(block.spans)}"

    def blocks(self, blocks: Blocks) -> Iterator[str]:
        other = False  # two lists in a row need different markers, or they would be one
        for block in blocks:
            yield from (pauses := self.pauses(block.step))
            other = other and not pauses
            yield self._items(block, other) if isinstance(block, md.Items) else self._block(block)
            other = isinstance(block, md.Items) and not other

    def _block(self, block: md.Block) -> str:
        match block:
            case md.Paragraph(level=0, spans=spans):
                return _STARTS_BLOCK.sub(lambda start: start[0] + "\\", self._spans(spans))
            case md.Paragraph():
                return self.heading(block, 3)
            case md.Equation(tex=tex):
                self._step += len(typeset(tex, True, self._macros).pauses)
                lines = filter(None, map(str.strip, self._tex(tex, True).split("\n")))
                tex = re.sub(r"(?m)(?<!\\)\\$", r"\\ {}", "\n".join(lines))
                return f"$$\n{tex}\n$$" if re.search(r"[\n%]|^\$|\$$", tex) else f"$${tex}$$"
            case md.Code(spans=spans, language=language):
                code = "".join(span.text for span in spans)
                runs = re.findall("`{3,}|:::|\\?{3}|<[ad][si]", code)  # or it might seem unclosed
                fence = "`" * max([3, *(len(run) + 1 for run in runs)])
                return f"{fence}{language}\n{code}\n{fence}"
            case md.Figure(name=name, caption=caption, width=width, height=height):
                given = {"width": width, "height": height}.items()
                size = " ".join(f'{key}="{100 * share:g}%"' for key, share in given if share)
                address = as_address(self._names.get(name, ""))
                return f"![{self._spans(caption)}]({address})" + (size and f"{{{size}}}")
            case md.Quote(blocks=inner) if all(isinstance(b, md.Paragraph) for b in inner):
                return indent("\n\n".join(self.blocks(inner)) or " ", "> ", bool)
            case md.Quote(blocks=inner):
                return self._division("callout", inner)
            case md.Footnote(blocks=inner):
                return self._division("aside", inner)
            case md.Table(rows=rows, aligned=aligned, caption=caption):
                sides = {"left": "---", "center": ":-:", "right": "--:"}
                head, *body = ([self._spans(cell, in_cell=True) for cell in row] for row in rows)
                cells = head, [sides[each] for each in aligned], *body
                table = "\n".join(f"| {' | '.join(row)} |" for row in cells)
                return f"{table}\n\nTable: {self._spans(caption)}" if caption else table
        assert isinstance(block, md.Columns)
        pairs = zip(block.shares, block.columns, strict=True)
        columns = [self._division(f'{{.column width="{w:g}%"}}', inner) for w, inner in pairs]
        return "\n".join([":::: columns", *columns, "::::"])

    def _division(self, name: str, inner: Blocks) -> str:
        return "\n".join([f"::: {name}", "\n\n".join(self.blocks(inner)), ":::"])

    def _items(self, block: md.Items, other: bool) -> str:
        lines = []
        for item, following in zip(block.items, [*block.items[1:], block], strict=True):
            marker = "-*"[other] if item.number is None else f"{item.number}{'.)'[other]}"
            text = "\n\n".join([*self.blocks(item.blocks), *self.pauses(following.step)])
            lines.append(f"{marker} {indent(text, ' ' * (len(marker) + 1)).lstrip()}".rstrip())
        return "\n".join(lines)

    def _spans(self, spans: Spans, in_cell: bool = False, done: tuple[str, ...] = ()) -> str:
        """Each run that shares a style is written inside that style's marks."""

        def outermost(span: Span) -> tuple[str, str]:
            left = (each for each in ("link", *_MARKS) if each in span.styles and each not in done)
            return next(left, ""), span.address

        runs = [(key, tuple(run)) for key, run in groupby(spans, outermost)]
        text = ""
        for index, ((style, address), run) in enumerate(runs):
            after = "".join(later[0].text[0] for _, later in runs[index + 1 : index + 2])
            if not style:
                following = [*(span.text[0] for span in run[1:]), after]
                text += "".join(map(self._span, run, following, [in_cell] * len(run)))
                continue
            inner = self._spans(run, in_cell, (*done, style))
            is_apart = text[-1:] in ("", " ", "(") and after in ("", *" ,.;:)") and not done
            if style == "link":
                text += f"[{inner}]({as_address(address)})"
            elif _MARKS[style] and is_apart and inner == inner.strip():
                text += _MARKS[style] + inner + _MARKS[style]
            else:
                text += f"<{style}>{inner}</{style}>"
        return text

    def _span(self, span: Span, after: str, in_cell: bool) -> str:
        pauses = "".join(self.pauses(span.step, r"\pause{}"))
        if "tex" in span.styles:
            tex = " ".join(re.sub(r"(\\.)|%.*", r"\1", self._tex(span.text, False)).split())
            tex = re.sub(r"(?<!\\)\\$", r"\\ {}", tex) or "{}"
            return pauses + (rf"\( {tex} \)" if "$" in tex or after.isdigit() else f"${tex}$")
        if "code" in span.styles:
            code = span.text.replace("|", r"\|") if in_cell else span.text
            return pauses + "<br>".join(map(_code, code.split("\n")))
        return pauses + _SPECIAL.sub(_escaped, span.text)


def _escaped(found: re.Match[str]) -> str:
    return found["plain"] or _ENTITIES.get(found[0]) or "\\" + found[0]


def _code(code: str) -> str:
    ticks = "`" * max([1, *(len(run) + 1 for run in re.findall("`+", code))])
    space = " " * bool(code.strip() and re.search("^[` ]|[` ]$", code))
    return code and ticks + space + code + space + ticks
