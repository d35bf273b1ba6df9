"""PDFs written by hand, with nothing compressed, so that a search of their bytes finds words."""

import io

import numpy as np
from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    StreamObject,
    TextStringObject,
)

WIDE = 640, 360
BEAMER, BEAMER_WIDE = (362.835, 272.126), (453.543, 255.118)
TOPICS = {
    "A": "Mixtures|several hidden sources explain one sample|each has weight mean and spread",
    "B": "Expectation|compute responsibilities given parameters|Bayes rule applies to all points",
    "C": "Maximisation|refit components using soft counts|closed form updates exist here",
    "D": "Convergence|likelihood never falls between iterations|local optima remain a danger",
    "E": "Summary|read chapter nine before Thursday|exercises are due next week",
    "X": "Jensen|concave logarithm gives lower bound|equality holds at the posterior",
}


def slide(words, note=None, size=WIDE, colour=(0.2, 0.2, 0.7), extra=""):
    """Lines are parted by "|". With a note it is double width, and the right half is red."""
    width, height = size
    title, *lines = TOPICS.get(words, words).split("|")
    drawn = "{} {} {} rg ".format(*colour) + f"0 {height - 50} {width} 50 re f 1 g "
    drawn += _text(20, height - 34, 22, title) + "0 g "
    drawn += "".join(_text(30, height - 90 - 24 * i, 15, line) for i, line in enumerate(lines))
    if note is not None:
        drawn += f"1 0 0 rg {width} 0 {width} {height} re f 0 g "
        drawn += _text(1.76 * width, height - 10, 5, title)  # as Beamer heads its notes
        drawn += _text(width + 20, height - 30, 9, "2 January") + _text(width + 20, 200, 15, note)
    return (width * (1 if note is None else 2), height), drawn + extra


def writer_of(*pages):
    writer = PdfWriter()
    font = names(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica")
    for size, drawn in (slide(page) if isinstance(page, str) else page for page in pages):
        page, stream = writer.add_blank_page(*size), StreamObject()
        stream.set_data(drawn.encode())
        page.replace_contents(stream)
        page[NameObject("/Resources")] = names(Font=names(F=font))
    return writer


def write_pdf(path, *pages):
    writer_of(*pages).write(file := io.BytesIO())
    path.write_bytes(file.getvalue())
    return path


def _text(x, y, size, words):
    return f"BT /F {size} Tf {x} {y} Td ({words}) Tj ET "


def names(**keys):
    return DictionaryObject(
        {NameObject(f"/{k}"): NameObject(v) if type(v) is str else v for k, v in keys.items()}
    )


def annotate(writer, page, kind, rect=(20, 20, 200, 120), look=None, **keys):
    """`look` is the drawing that it carries. Lists of numbers and strings are PDF's own."""

    def value(plain):
        if isinstance(plain, str):
            return TextStringObject(plain)
        return ArrayObject(FloatObject(v) if np.isscalar(v) else value(v) for v in plain)

    entries = {key: value(plain) for key, plain in {"Rect": rect, **keys}.items()}
    if look:
        stream = StreamObject()
        stream.update(names(Subtype="/Form", BBox=value(rect)))
        stream.set_data(look.encode())
        entries["AP"] = names(N=writer._add_object(stream))
    writer.add_annotation(page, names(Type="/Annot", Subtype=f"/{kind}", **entries))


def beamer_frame(words, size=BEAMER):
    title, *lines = TOPICS.get(words, words).split("|")
    drawn = "0.2 0.2 0.7 rg " + _text(8.5, size[1] - 21, 14, title) + "0 g "
    return drawn + "".join(_text(28.35, 150 - 14 * i, 11, line) for i, line in enumerate(lines))


def beamer_note(note, words, template, size=BEAMER):
    """Laid out as by Beamer's template of that name, for the frame with these words."""
    width, height = size
    share, drawn = {"default": 0.25, "compressed": 0.125}.get(template, 0), ""
    if share:
        left, foot = width * (1 - share), height * (1 - share)
        drawn += f"0.8 g 0 {foot} {width} {height * share} re f "
        drawn += f"1 g {left} {foot} {width * share} {height * share} re f "
        drawn += f"q {share} 0 0 {share} {left} {foot} cm {beamer_frame(words, size)} Q "
        drawn += _text(28.35, height - 12, 8, "The talk")
    if template == "own":
        return _text(90, 120, 16, note)
    return drawn + "0 g " + _text(28.35, height * (1 - share) - 14, 11, note)


def write_beamer(path, layout, template, frames, size=BEAMER):
    """`frames` are (number, words, note): overlays share a number, and a note may be empty."""
    (width, height), pages, labels = size, [], []
    for number, words, note in frames:
        shown, private = beamer_frame(words, size), beamer_note(note, words, template, size)
        labels.append(number)
        if layout == "pages":
            pages += [(size, shown), (size, private)][: 2 if note else 1]
            labels += [len(pages)] if note else []
            continue
        x, y = (width, 0) if layout in ("left", "right") else (0, height)
        near, far = (private, shown) if layout in ("left", "bottom") else (shown, private)
        pages.append(((width + x, height + y), f"q {near} Q q 1 0 0 1 {x} {y} cm {far} Q"))
    writer = writer_of(*pages)
    for index, label in enumerate(labels):
        writer.set_page_label(index, index, prefix=str(label))
    writer.write(path)
    return path


def two_high(top, bottom):
    """A page of double height, with nothing to tell which half is the slide."""
    return (400, 600), _text(30, 520, 18, top) + _text(30, 220, 18, bottom)


def portrait(*lines, extra=""):
    return (595, 842), extra + "".join(_text(60, 400 - 30 * i, 12, s) for i, s in enumerate(lines))


def with_overlays(path, last="E"):
    """Three frames, labelled as Beamer labels them. The second has three overlays."""
    lines = TOPICS["B"].split("|")
    writer = writer_of("A", *("|".join(lines[:shown]) for shown in (1, 2, 3)), last)
    for page, frame in enumerate("12223"):
        writer.set_page_label(page, page, prefix=frame)
    writer.write(path)
    return path
