"""A page's annotations: marks on the page are drawn, and sticky notes are private."""

import ctypes
from collections.abc import Iterator
from typing import Any

from pypdfium2 import raw

_LINES = {raw.FPDF_ANNOT_LINE, raw.FPDF_ANNOT_POLYLINE, raw.FPDF_ANNOT_POLYGON}
_DRAWN = _LINES | {
    raw.FPDF_ANNOT_INK,
    raw.FPDF_ANNOT_SQUARE,
    raw.FPDF_ANNOT_CIRCLE,
    raw.FPDF_ANNOT_HIGHLIGHT,
    raw.FPDF_ANNOT_UNDERLINE,
    raw.FPDF_ANNOT_SQUIGGLY,
    raw.FPDF_ANNOT_STRIKEOUT,
    raw.FPDF_ANNOT_STAMP,
    raw.FPDF_ANNOT_WATERMARK,
    raw.FPDF_ANNOT_REDACT,
}


def sticky_notes(page: Any) -> list[str]:
    """The text of each sticky note, and of each text box that is not drawn."""
    notes = (
        _contents(annotation)
        for annotation, kind in _annotations(page)
        if kind in (raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_FREETEXT)
        and not _is_drawn(annotation, kind)
    )
    return list(filter(None, notes))


def prepare_for_drawing(page: Any) -> None:
    """Hide what is not to be drawn, and give a look to what PDFium has none for. In memory only."""
    for annotation, kind in _annotations(page):
        if not _is_drawn(annotation, kind):
            raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
        elif kind == raw.FPDF_ANNOT_REDACT:  # marked for removal, but not yet removed
            raw.FPDFAnnot_GetRect(annotation, box := raw.FS_RECTF())
            size = f"{box.right - box.left:f} {box.top - box.bottom:f}"
            _set_appearance(annotation, f"0 g {box.left:f} {box.bottom:f} {size} re f")
        elif kind in _LINES and not raw.FPDFAnnot_HasKey(annotation, b"AP"):
            _draw_lines(annotation, kind)


def _annotations(page: Any) -> Iterator[tuple[Any, int]]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        try:
            yield annotation, raw.FPDFAnnot_GetSubtype(annotation)
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def _is_drawn(annotation: Any, kind: int) -> bool:
    if kind == raw.FPDF_ANNOT_FREETEXT:
        return bool(raw.FPDFAnnot_HasKey(annotation, b"AP"))
    return kind in _DRAWN


def _contents(annotation: Any) -> str:
    size = raw.FPDFAnnot_GetStringValue(annotation, b"Contents", None, 0)
    buffer = (raw.FPDF_WCHAR * (size // 2))()
    raw.FPDFAnnot_GetStringValue(annotation, b"Contents", buffer, size)
    return "\n".join(bytes(buffer)[:-2].decode("utf-16-le", "replace").splitlines()).strip()


def _draw_lines(annotation: Any, kind: int) -> None:
    if kind == raw.FPDF_ANNOT_LINE:
        points = (raw.FS_POINTF * 2)()
        raw.FPDFAnnot_GetLine(annotation, points[0], points[1])
    else:
        points = (raw.FS_POINTF * raw.FPDFAnnot_GetVertices(annotation, None, 0))()
        raw.FPDFAnnot_GetVertices(annotation, points, len(points))
    width = ctypes.c_float(1)
    raw.FPDFAnnot_GetBorder(annotation, ctypes.c_float(), ctypes.c_float(), width)
    stroke = _colour(annotation, raw.FPDFANNOT_COLORTYPE_Color)
    fill = _colour(annotation, raw.FPDFANNOT_COLORTYPE_InteriorColor)
    path = " ".join(f"{p.x:f} {p.y:f} {'l' if i else 'm'}" for i, p in enumerate(points))
    closed = "b" if raw.FPDFAnnot_HasKey(annotation, b"IC") else "s"
    ending = closed if kind == raw.FPDF_ANNOT_POLYGON else "S"
    # The appearance is cut to this rectangle, which for a level line may have no height.
    raw.FPDFAnnot_GetRect(annotation, box := raw.FS_RECTF())
    (left, right), (bottom, top) = sorted((box.left, box.right)), sorted((box.bottom, box.top))
    room = width.value
    raw.FPDFAnnot_SetRect(
        annotation, raw.FS_RECTF(left - room, top + room, right + room, bottom - room)
    )
    _set_appearance(annotation, f"{stroke} RG {fill} rg {width.value:f} w {path} {ending}")


def _colour(annotation: Any, which: int) -> str:
    channels = [ctypes.c_uint() for _ in "rgba"]
    raw.FPDFAnnot_GetColor(annotation, which, *channels)
    return " ".join(f"{each.value / 255:f}" for each in channels[:3])


def _set_appearance(annotation: Any, operators: str) -> None:
    wide = (raw.FPDF_WCHAR * (len(operators) + 1))(*operators.encode("ascii"))
    raw.FPDFAnnot_SetAP(annotation, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL, wide)
