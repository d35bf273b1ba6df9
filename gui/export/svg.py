"""A slide or a panel as SVG, which looks the same in a program that lacks our fonts."""

from functools import partial
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PySide6.QtCore import QBuffer, QRect, QSize
from PySide6.QtGui import QFont, QPainter, QPainterPath
from PySide6.QtSvg import QSvgGenerator

from lectern.engine.lecture.pages import Pages
from lectern.gui.drawing.fonts import font
from lectern.gui.export.page import Drawing, PagePainter
from lectern.gui.export.request import Size

SVG = "http://www.w3.org/2000/svg"
ElementTree.register_namespace("", SVG)
ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")


def write_svg(pages: Pages, painter: PagePainter, path: Path) -> None:
    page = pages.last()
    path.write_bytes(svg_of(partial(painter.paint, page=page), painter.size, page.heading[0]))


def svg_of(draw: Drawing, size: Size, title: str) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(72)  # at which Qt takes a font's pixels as they are
    generator.setSize(QSize(*size))
    generator.setViewBox(QRect(0, 0, *size))
    generator.setTitle(title)
    with QPainter(generator) as paper:
        draw(paper)
    root = ElementTree.fromstring(buffer.data().data())
    root.attrib |= {"width": str(size[0]), "height": str(size[1])}
    for group in list(root.iter(f"{{{SVG}}}g")):
        for text in group.findall(f"{{{SVG}}}text"):
            group.insert(list(group).index(text), _outlined(text))
            text.set("fill-opacity", "0")  # it stays, to be found, copied and read aloud
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True))


def _outlined(text: Element) -> Element:
    said, face = text.attrib, QFont(font(round(float(text.attrib["font-size"]))))
    face.setFamilies(said["font-family"].split(","))
    face.setWeight(QFont.Weight(int(said["font-weight"])))
    face.setItalic(said["font-style"] != "normal")
    outline = QPainterPath()
    outline.addText(float(said["x"]), float(said["y"]), face, text.text or "")
    points = map(outline.elementAt, range(outline.elementCount()))
    moves = "".join(f"{'MLC '[each.type.value]}{each.x:.2f},{each.y:.2f}" for each in points)
    paint = {key: said[key] for key in ("fill", "fill-opacity", "stroke")}
    return Element(f"{{{SVG}}}path", paint | {"fill-rule": "nonzero", "d": moves})
