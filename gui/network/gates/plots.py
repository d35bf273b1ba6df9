"""A gate's rows as the corners of a square, and as places on the sigmoid."""

from PySide6.QtCore import QRectF

from lectern.engine.network.captions.gates import short
from lectern.engine.network.demos.gates import XNOR
from lectern.engine.network.pictures.gates import PLANE, SIGMOID, GatesPicture
from lectern.engine.network.pictures.shading import NEGATIVE, POSITIVE, UNIT_COLOURS
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas

COLOURS = NEGATIVE, POSITIVE


def paint_plane(canvas: Canvas, area: QRectF, picture: GatesPicture, diagonals: bool) -> None:
    """Each corner shows the output that is wanted there, and is ringed if it gets the other."""
    assert picture.shading is not None
    theme, goal = canvas.theme, [*map(int, picture.goal or XNOR)]
    axes = Axes(canvas, area, picture.plane, "x₁", "x₂", square=True, plot=PLANE)
    axes.image(picture.shading)
    several, size = len(picture.lines) > 1, min(max(axes.rect.width() / 9, 34), 56)
    for unit, line in enumerate(picture.lines):
        axes.line(line[0], line[1], UNIT_COLOURS[unit] if several else theme.ink, 5)
    if diagonals:
        axes.line([0, 1], [0, 1], POSITIVE, 5, dashed=True)
        axes.line([0, 1], [1, 0], NEGATIVE, 5, dashed=True)
        axes.marker(0.5, 0.5, theme.ink, size=22)
    for (x1, x2), wanted, z in zip(picture.a[0].T.tolist(), goal, picture.z.max(0), strict=True):
        if not axes.shows(x1, x2):
            continue
        at = axes.point(x1, x2)
        with canvas.clipped(axes.rect):
            if (z >= 0) != wanted:
                canvas.marker(at, edge=theme.bad, size=size * 1.65, width=5)
            canvas.marker(at, theme.card, theme.legible(COLOURS[wanted]), size, wanted, 5)
            canvas.text(at.x(), at.y(), str(wanted), "", round(size * 0.62), "centre", bold=True)
        if diagonals:
            shift = 0, size * (-1.3 if x2 else 1.3)
            axes.label(x1, x2, f"z = {short(z)}", COLOURS[wanted], "centre", shift=shift, size=28)
    if diagonals:
        total = picture.z[0, 0] + picture.z[0, 3]
        axes.label(0.5, 0.5, f"both sums: {short(total)}", shift=(24, 0), size=26)


def paint_sigmoid(canvas: Canvas, area: QRectF, picture: GatesPicture) -> None:
    theme = canvas.theme
    axes = Axes(canvas, area, picture.graph, "z", "h", plot=SIGMOID)
    axes.horizontal(0.5, theme.rule)
    axes.line(picture.sigmoid[0], picture.sigmoid[1], theme.ink, 4)
    for z, h in zip(picture.z[0].tolist(), picture.a[-1][0].tolist(), strict=True):
        axes.marker(z, h, COLOURS[z >= 0], theme.card, 22, int(z >= 0))
    z, h = float(picture.z[0, picture.row]), float(picture.a[-1][0, picture.row])
    axes.marker(z, h, edge=theme.ink, size=38)
    shift = (0, 42) if z >= 0 else (0, -42)
    axes.label(z, h, f"g({short(z)}) ≈ {h:.2f}", "", "left" if z >= 0 else "right", shift=shift)
