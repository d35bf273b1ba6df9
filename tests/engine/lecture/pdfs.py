"""PDFs written by hand, with nothing compressed, so that a search of their bytes finds words."""

import io

from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, StreamObject

WIDE = 640, 360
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
    font = _names(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica")
    for size, drawn in (slide(page) if isinstance(page, str) else page for page in pages):
        page, stream = writer.add_blank_page(*size), StreamObject()
        stream.set_data(drawn.encode())
        page.replace_contents(stream)
        page[NameObject("/Resources")] = _names(Font=_names(F=font))
    return writer


def write_pdf(path, *pages):
    writer_of(*pages).write(file := io.BytesIO())
    path.write_bytes(file.getvalue())
    return path


def _text(x, y, size, words):
    return f"BT /F {size} Tf {x} {y} Td ({words}) Tj ET "


def _names(**keys):
    return DictionaryObject(
        {NameObject(f"/{k}"): NameObject(v) if isinstance(v, str) else v for k, v in keys.items()}
    )
