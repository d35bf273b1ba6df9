"""An SVG, converted once to a PDF, which PDFium can then draw at any size on any thread."""

import multiprocessing
import re
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from .refusals import Refusal, opened

MOST_BYTES = 30_000_000
SVG = "http://www.w3.org/2000/svg"
MOST_SECONDS = 10  # to draw one that has filters
LAST_FONT = "'Liberation Sans'"  # which the converter carries
_FONTS = re.compile(r"\bfont(-family)?\s*:[^;}!]+")
_FILTER = re.compile(r"""\bfilter(?=(="|\s*:\s*)[\w-]+\()""")  # in use, as an attribute or a style


def svg_as_pdf(path: Path) -> bytes:
    """The SVG as a PDF. The converter runs no script, and is given no address to follow."""
    with opened(path) as file:
        if len(content := file.read(MOST_BYTES + 1)) > MOST_BYTES:
            raise Refusal(f"is larger than {MOST_BYTES // 10**6} MB. Save it as a PNG.")
        try:
            root = ElementTree.fromstring(content)  # which reads no DTD and no external entity
            root.attrib.setdefault("font-family", "sans-serif")
            for element in root.iter():
                _remove_links(element)
                _add_last_font(element)
                _refuse_html(element)
            return _converted(_without_shadows(root))
        except multiprocessing.TimeoutError:
            raise Refusal(f"takes over {MOST_SECONDS} seconds to draw. Save it as a PNG.") from None
        except (ElementTree.ParseError, ValueError, LookupError, RuntimeError) as error:
            raise Refusal("is damaged or is not an SVG. Save it again, or as a PDF.") from error


def _converted(svg: str) -> bytes:
    from vl_convert import svg_to_pdf

    if not _FILTER.search(svg):
        return svg_to_pdf(svg)
    # A large blur can take minutes, and only a process can be ended.
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply_async(svg_to_pdf, (svg,)).get(MOST_SECONDS)


def _remove_links(element: Element) -> None:
    """Remove its links to other files, as a browser does with an SVG that is an image."""
    if not element.tag.startswith("{"):  # as in one that was copied out of a web page
        element.tag = f"{{{SVG}}}{element.tag}"
    for key, address in element.items():
        # To an image, even "#a" is the name of a file.
        inner = address.startswith("#") and not element.tag.lower().endswith("image")
        if key.endswith("href") and not (inner or _is_embedded_picture(address)):
            del element.attrib[key]


def _add_last_font(element: Element) -> None:
    """Add a fallback font, since the converter drops words whose fonts this computer lacks."""
    if families := element.get("font-family"):
        element.set("font-family", f"{families}, {LAST_FONT}")
    if style := element.get("style"):
        element.set("style", _FONTS.sub(rf"\g<0>, {LAST_FONT}", style))
    if element.tag.endswith("}style") and element.text:
        element.text = _FONTS.sub(rf"\g<0>, {LAST_FONT}", element.text)


def _refuse_html(element: Element) -> None:
    """Words in HTML would be missing from the figure, unless a `switch` has them as plain text."""
    html = element.findall("{*}foreignObject") if not element.tag.endswith("}switch") else []
    if any("".join(each.itertext()).strip() for each in html):
        raise Refusal("has its words as HTML, which Lectern cannot draw. Save it as a PDF.")


def _without_shadows(root: Element) -> str:
    """The SVG's text without drop shadows, which are slow and blurry. Other filters may hide."""
    shadows = {
        each.get("id")
        for each in root.iterfind(".//{*}filter")
        if each.findall("{*}feOffset") or each.findall("{*}feDropShadow")
    }
    text = ElementTree.tostring(root, "unicode")
    return re.sub(r"url\(#([^()]+)\)", lambda url: "none" if url[1] in shadows else url[0], text)


def _is_embedded_picture(address: str) -> bool:
    """Whether it holds a bitmap. An embedded SVG could name a file in its turn."""
    kinds = "png", "jpeg", "jpg", "gif", "webp"
    return address.strip().startswith(tuple(f"data:image/{kind};base64," for kind in kinds))
