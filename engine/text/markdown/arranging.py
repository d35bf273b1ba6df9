"""Puts a stream of spans and blocks in order: paragraphs, captions, spaces and sizes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from . import blocks as md
from .blocks import Block, Blocks, Paragraph, Span, Spans
from .elements import Element

SOFT_BREAK = "\r"  # the end of a line of the source
_UNITS = {"": 1100, "px": 1100, "cm": 12, "mm": 120, "in": 4.7, "pt": 340, "em": 30}  # in a slide
_MARP = re.compile(r"bg( .*)?|(.* )?(w|h|width|height):\d\S*( .*)?")  # in place of a caption
_SIZE = re.compile(r"(?<![\w-])(w|h|left|right)(?:idth|eight)?: ?([\d.]+[\w%]*)")


@dataclass(frozen=True)
class Caption(Paragraph):
    """A caption that has not yet been joined to its figure or table."""


def group_blocks(found: Iterable[Span | Block]) -> Blocks:
    """Runs of words become paragraphs, and a caption joins what it stands beside."""
    blocks: list[Block] = []
    for _, run in groupby(found, lambda each: isinstance(each, Span) or id(each)):
        block, *_ = spans = list[Any](run)
        if isinstance(block, Span):
            step = next((span.step for span in spans if span.text.strip(" \r\n")), 0)
            block = Paragraph(step, tidy_spans(spans, step))
        last = blocks[-1] if blocks else None
        if isinstance(last, md.Table | md.Figure) and (caption := _caption(block, last)):
            blocks[-1] = replace(last, caption=caption)
        elif isinstance(block, md.Table) and last and (caption := _caption(last, block)):
            blocks[-1] = replace(block, caption=caption)
        elif not isinstance(block, Paragraph) or block.spans:
            blocks.append(block)
    return tuple(blocks)


def side_by_side(figures: Sequence[Any]) -> md.Columns:
    """Each figure's width becomes its column's, and what is left over is a margin."""
    shares = [round(100 * (each.width or 1 / len(figures)), 1) for each in figures]
    fills = round(min(sum(shares) / 100, 1), 2)
    columns = tuple((replace(each, width=fills if each.width else None),) for each in figures)
    return md.Columns(figures[0].step, columns, tuple(shares))


def _caption(block: Block, of: md.Table | md.Figure) -> Spans:
    """The block's words, if it is a caption for the other."""
    if not isinstance(block, Paragraph) or of.caption or not block.spans or block.step != of.step:
        return ()
    first, *rest = block.spans
    if isinstance(of, md.Table) and (label := re.match(r"([Tt]able)?: ", first.text)):
        return tidy_spans([replace(first, text=first.text[label.end() :]), *rest], of.step)
    return block.spans if isinstance(block, Caption) else ()


def tidy_spans(spans: Sequence[Span], step: int) -> Spans:
    """Join like spans, and collapse and trim their spaces. A soft break becomes a space, unless
    an item such as (a) follows."""
    runs: list[Span] = []
    for span in spans:
        span = replace(span, step=0) if 0 < span.step <= step else span
        if runs and "tex" not in span.styles and replace(runs[-1], text=span.text) == span:
            span = replace(span, text=runs.pop().text + span.text)
        runs.append(span)
    tidy: list[Span] = []
    for span in runs:
        text = span.text
        if not span.styles & {"tex", "code"}:
            text = re.sub(r"\r(?=(\(?([a-hA-D#]|[iv]{1,4})[.)]|\(\d\)|[*•]) )", "\n", text)
            text = re.sub(r" ?\n ?", "\n", re.sub(r"[ \t\r]+", " ", text))
            text = text.lstrip(" \n" if not tidy else " " * tidy[-1].text.endswith((" ", "\n")))
        tidy += [replace(span, text=text.replace("\r", " "))] if text else []
    while tidy and not tidy[-1].text.strip(" \n"):
        tidy.pop()
    return (*tidy[:-1], replace(tidy[-1], text=tidy[-1].text.rstrip(" \n"))) if tidy else ()


def share_of(length: str | None, room: float) -> float | None:
    """A length as a share of the room, which is itself a share of the slide's width."""
    found = re.match(r"(\d*\.?\d+)?\s*(%|\\\w+(?:width|height)|[a-z]*)", length or "")
    if not found or not (found[1] or found[2].startswith("\\")):
        return None
    whole = 100 if found[2] == "%" else _UNITS[found[2]] * room if found[2] in _UNITS else 1
    return round(min(float(found[1] or 1) / whole, 1), 3) or None


def figure(image: Element, step: int, caption: Spans, room: float) -> md.Figure:
    """An image as a figure, sized by its attributes, its style, or Marp's words."""
    sizes, words = image.option("style"), "".join(span.text for span in caption)
    if _MARP.fullmatch(words):
        sizes, caption = words, ()
    given = dict(_SIZE.findall(sizes))
    width = image.option("width") or given.get("w") or given.get("right") or given.get("left")
    height = share_of(image.option("height") or given.get("h"), 9 / 16)
    return md.Figure(step, image.value, caption, share_of(width, room), height)
