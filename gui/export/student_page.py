"""One HTML file that steps through a lecture, offline and on a phone."""

import base64
import io
from html import escape
from itertools import groupby
from pathlib import Path
from string import Template
from xml.etree.ElementTree import Element, tostring

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from lectern.engine.assets import ASSETS
from lectern.engine.lecture.pages import Page, Pages
from lectern.engine.lecture.transcript import transcript
from lectern.engine.text.elements import element
from lectern.gui.export.page import PagePainter

MOST_PAGES = 2000
PAGES_OF_A_PLAY = 8
BLOCK = 16  # pixels, as WebP codes them
MOST_PATCHED = 0.55  # of a picture; past that, a whole one serves the coming steps better


def write_html(pages: Pages, painter: PagePainter, path: Path) -> None:
    pictures, steps, contents = _Pictures(), [], []
    every = pages.all(PAGES_OF_A_PLAY, MOST_PAGES)
    for scene, (_, own) in enumerate(groupby(every, lambda page: page.scene), 1):
        for step, page in enumerate(own, 1):
            figure = pictures.figure(painter.image(page))
            steps.append(_section(f"scene-{scene}-step-{step}", page, figure))
        contents.append(element("li", element("a", page.heading[0], href=f"#scene-{scene}-step-1")))
    theme, (width, height) = painter.theme, painter.size
    filled = Template((ASSETS / "student_page.html").read_text("utf-8")).substitute(
        vars(theme),
        title=escape(pages.scenes[0].name),
        shape=f"{width} / {height}",
        grounds="\n".join(pictures.styles),
        contents=_as_html(contents),
        steps=_as_html(steps),
    )
    path.write_text(filled, "utf-8")


class _Pictures:
    """Most of a slide stays from step to step, so a step is a patch over an earlier picture."""

    def __init__(self) -> None:
        self.styles: list[str] = []
        self._ground: Image.Image | None = None

    def figure(self, picture: Image.Image) -> Element:
        changed = self._ground and _changed(self._ground, picture)
        patches = []
        if not changed or np.asarray(changed).mean() > 255 * MOST_PATCHED:
            self._ground = picture
            self.styles.append(f".p{len(self.styles) + 1}{{background-image:url({_uri(picture)})}}")
        elif changed.getbbox():
            picture.putalpha(changed)
            patches.append(element("img", src=_uri(picture), alt="", decoding="sync"))
        return element("figure", *patches, class_=f"p{len(self.styles)}", aria_hidden="true")


def _changed(before: Image.Image, now: Image.Image) -> Image.Image:
    """Whole blocks, and wide enough that a browser's scaling blends nothing old into them."""
    differs = Image.fromarray(np.asarray(ImageChops.difference(before, now)).any(axis=2))
    fine = differs.convert("L").reduce(4).point(lambda share: 255 * bool(share))
    blocks = fine.filter(ImageFilter.MaxFilter(3)).reduce(BLOCK // 4)
    size = blocks.width * BLOCK, blocks.height * BLOCK
    whole = blocks.point(lambda share: 255 * bool(share)).resize(size, Image.Resampling.NEAREST)
    return whole.crop((0, 0, *now.size))


def _uri(picture: Image.Image) -> str:
    picture.save(file := io.BytesIO(), "WEBP", quality=72, method=3)
    return "data:image/webp;base64," + base64.b64encode(file.getvalue()).decode()


def _section(address: str, page: Page, figure: Element) -> Element:
    title, subtitle = page.heading
    heading = element("h2", title, " ", element("small", subtitle), class_="spoken")
    # A slide's picture has its words large enough for any screen.
    words = element("div", *transcript(page), class_="words" if page.frame else "spoken")
    return element("section", heading, figure, words, id=address)


def _as_html(elements: list[Element]) -> str:
    return "\n".join(tostring(each, "unicode", method="html") for each in elements)
