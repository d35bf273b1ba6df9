"""A page's annotations: marks on the page are drawn, and sticky notes are private."""

import ctypes
from collections.abc import Iterator
from typing import Any

from pypdfium2 import raw

_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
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
            _draw_black_box(page, annotation)
        elif kind in _LINES and not raw.FPDFAnnot_HasKey(annotation, b"AP"):
            _draw_lines(page, annotation, kind)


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


def _draw_black_box(page: Any, annotation: Any) -> None:
    """As a stamp, which lies over every other annotation."""
    raw.FPDFAnnot_GetRect(annotation, box := raw.FS_RECTF())
    size = box.right - box.left, box.top - box.bottom
    path = raw.FPDFPageObj_CreateNewRect(box.left, box.bottom, *size)
    raw.FPDFPageObj_SetFillColor(path, 0, 0, 0, 255)
    raw.FPDFPath_SetDrawMode(path, raw.FPDF_FILLMODE_WINDING, False)
    stamp = raw.FPDFPage_CreateAnnot(page, raw.FPDF_ANNOT_STAMP)
    raw.FPDFAnnot_SetRect(stamp, box)
    raw.FPDFAnnot_AppendObject(stamp, path)
    raw.FPDFPage_CloseAnnot(stamp)


def _draw_lines(page: Any, annotation: Any, kind: int) -> None:
    """On the page itself, under any annotation that covers it. One in a layer may be hidden."""
    if raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN or raw.FPDFAnnot_HasKey(annotation, b"OC"):
        return
    if kind == raw.FPDF_ANNOT_LINE:
        points = (raw.FS_POINTF * 2)()
        raw.FPDFAnnot_GetLine(annotation, points[0], points[1])
    else:
        points = (raw.FS_POINTF * raw.FPDFAnnot_GetVertices(annotation, None, 0))()
        raw.FPDFAnnot_GetVertices(annotation, points, len(points))
    if not points:
        return
    path = raw.FPDFPageObj_CreateNewPath(points[0].x, points[0].y)
    for point in points[1:]:
        raw.FPDFPath_LineTo(path, point.x, point.y)
    if is_polygon := kind == raw.FPDF_ANNOT_POLYGON:
        raw.FPDFPath_Close(path)
    is_filled = is_polygon and raw.FPDFAnnot_HasKey(annotation, b"IC")
    raw.FPDFPath_SetDrawMode(path, raw.FPDF_FILLMODE_WINDING if is_filled else 0, True)
    raw.FPDFPageObj_SetStrokeColor(path, *_rgba(annotation, raw.FPDFANNOT_COLORTYPE_Color))
    raw.FPDFPageObj_SetFillColor(path, *_rgba(annotation, raw.FPDFANNOT_COLORTYPE_InteriorColor))
    width = ctypes.c_float(1)
    raw.FPDFAnnot_GetBorder(annotation, ctypes.c_float(), ctypes.c_float(), width)
    raw.FPDFPageObj_SetStrokeWidth(path, width)
    raw.FPDFPage_InsertObject(page, path)


def _rgba(annotation: Any, which: int) -> list[int]:
    channels = [ctypes.c_uint() for _ in "rgba"]
    raw.FPDFAnnot_GetColor(annotation, which, *channels)
    return [*(each.value for each in channels[:3]), 255]
