"""A slide's pictures: images, kept as pixels, and figures, kept as PDFs so that they stay sharp."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image

from ..arrays import Bytes
from ..errors import LecternError
from ..files.images.photo import Photo
from ..files.svg import svg_as_pdf
from .members import Member, packed
from .pdf.page import PdfPage, opened, read_pdf
from .pdf.scenes import WhereAreTheNotes, slides_of

FIGURE_SUFFIXES = ".svg", ".pdf"
LARGEST_IMAGE = 2560, 1600


def read_picture(path: Path, page: int = 1) -> Member:
    from ..files.images.reader import read_photo  # so that a launch does not wait for it

    if path.suffix.lower() == ".svg":
        return _figure(PdfPage(Member(".pdf", svg_as_pdf(path), {"name": path.name}), 1))
    if path.suffix.lower() == ".pdf":
        return _figure(_page_in(read_pdf(path), page))
    return as_picture(read_photo(path))


def as_picture(photo: Photo) -> Member:
    """Bare pixels, and no more of them than a screen can show."""
    image = Image.fromarray(photo.pixels)
    image.thumbnail(LARGEST_IMAGE, Image.Resampling.LANCZOS)
    return packed(Photo(photo.name, np.asarray(image)))


def is_figure(picture: Member) -> bool:
    return picture.suffix == ".pdf"


def size_of(picture: Member) -> tuple[float, float]:
    """Its width and height in pixels. A figure has as many as any slide could use."""
    if is_figure(picture):
        page_of(picture)  # which checks its details
        return 10_000 * picture.details["aspect"], 10_000
    height, width, _ = pixels_of(picture).shape
    return width, height


@lru_cache(maxsize=12)
def pixels_of(image: Member) -> Bytes:
    try:
        pixels: Bytes = image.unpack().pixels
    except (OSError, ValueError, AttributeError) as error:
        raise LecternError(f"Its image {image.name} is damaged.") from error
    return pixels


def page_of(figure: Member) -> PdfPage:
    """The part of its PDF that a figure shows."""
    try:
        if figure.content and 1e-4 < figure.details["aspect"] < 1e4:
            return PdfPage(figure, int(figure.details["page"]), frame=figure.details["area"])
    except (KeyError, TypeError, ValueError, OverflowError):
        pass
    raise LecternError(f"Its figure {figure.name} is damaged.")


def as_seen(picture: Member) -> Member:
    """A figure as bare pixels, for students: its file may hold other pages and hidden words."""
    if not is_figure(picture):
        return picture
    details = {"name": picture.name, "aspect": picture.details.get("aspect")}
    seen = _figure(page_of(picture).pictured())
    return replace(seen, details={**seen.details, **details})  # so that ink stays in its place


def _figure(page: PdfPage) -> Member:
    with opened(page.document) as pdf:
        width, height = pdf.size(page.number)
    name = f"{page.number}-" * (page.number > 1) + page.document.name
    aspect = width * page.area.width / (height * page.area.height)
    details = {"name": name, "page": page.number, "area": tuple(page.area), "aspect": aspect}
    return replace(page.document, details=details)


def _page_in(document: Member, number: int) -> PdfPage:
    """That page; or, in a deck with notes, only the part of it that the class would see."""
    question = WhereAreTheNotes(document)
    if not 1 <= number <= question.count:
        raise LecternError(f"{document.name} has pages 1 to {question.count}.")
    # A plot may have any shape, so in a single page its shape is no sign of notes.
    is_plot = question.count == 1 and not (question.found.is_beamers or question.found.headers)
    layout = "none" if is_plot else question.answer(or_guess=False)
    for page in slides_of(document, question.count, question.found, layout):
        if page.number == number:
            return page
    raise LecternError(
        f"Page {number} of {document.name} holds private notes. Name a slide's page."
    )
