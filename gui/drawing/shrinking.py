"""Shapes made smaller, for a plot that has less room than its `full_size`."""

from PySide6.QtCore import QRectF

from lectern.engine.plots import shapes
from lectern.engine.plots.shapes import Chart, Shape

# Nothing shrinks below these, so that it still reads from the back row.
LEAST_TEXT, LEAST_LINE, LEAST_MARKER = 20, 5, 6


def fitted_to(rect: QRectF, chart: Chart) -> list[Shape]:
    """The chart's shapes, at the size that suits this plot."""
    sides = zip((rect.width(), rect.height()), chart.full_size, strict=True)
    scale = min((side / full for side, full in sides if full), default=1)
    return [_shrunk(shape, scale) for shape in chart.shapes] if scale < 1 else chart.shapes


def _shrunk(shape: Shape, scale: float) -> Shape:
    def down_to(least: float, size: float) -> float:
        return max(size * scale, min(size, least))

    match shape:
        case shapes.Text(shift=(x, y)) | shapes.Label(shift=(x, y)):
            size = round(down_to(LEAST_TEXT, shape.size))
            return shape._replace(size=size, shift=(x * scale, y * scale))
        case shapes.Markers(shift=(x, y)):
            shift = x * scale, y * scale
            return shape._replace(size=down_to(LEAST_MARKER, shape.size), shift=shift)
        case shapes.Cloud():
            return shape._replace(size=down_to(LEAST_MARKER, shape.size))
        case shapes.Line() | shapes.Arrow():
            return shape._replace(width=down_to(LEAST_LINE, shape.width))
        case shapes.Box(pad=(left, top, right, bottom)):
            pad = left * scale, top * scale, right * scale, bottom * scale
            return shape._replace(pad=pad, radius=shape.radius * scale)
        case shapes.Group():
            return shape._replace(shapes=[_shrunk(each, scale) for each in shape.shapes])
    return shape
