"""A lesson's shapes, turned into marks."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import assert_never

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.plots import shapes
from lectern.engine.plots.colours import hex_of, rgb_of
from lectern.engine.plots.extent import Extent
from lectern.engine.plots.scatter import Dots
from lectern.engine.plots.shapes import Chart, Moving, Shape
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.drawing.formula import draw_formula
from lectern.gui.drawing.scales import Scale, place_plot
from lectern.gui.drawing.shrinking import fitted_to
from lectern.gui.drawing.table import draw_table

Placed = list[tuple[Chart, Axes]]
LINE_LABEL_SIZE = 19
SNAP = 3  # pixels: what may only creep jumps when it is this near, and so is painted once


def draw_chart(canvas: Canvas, around: QRectF, chart: Chart) -> Placed:
    """Draw a chart. Returns it and the charts within it, each with its axes."""
    view = Extent(*canvas.glide(chart.key, chart.view).tolist()) if chart.key else chart.view
    area = _area_of(chart, around)
    framed = area.width() < chart.bare_below
    axes = Axes(
        canvas,
        area,
        view,
        chart.x.label,
        chart.y.label,
        equal=chart.aspect == "equal",
        square=chart.aspect == "square",
        log_x=chart.x.log,
        log_y=chart.y.log,
        whole_x=chart.x.whole,
        grid=chart.grid,
        bare=framed or chart.style != "axes",
        clips=chart.style != "diagram",
        x_ticks=chart.x.ticks,
        y_ticks=chart.y.ticks,
        plot=chart.zoom,
    )
    if framed:
        canvas.box(axes.rect, edge=canvas.theme.rule, width=1.5)
    drawn = fitted_to(axes.rect, chart)
    return [(chart, axes), *_draw_shapes(axes, drawn, at_rest=view == chart.view)]


def label_lines(axes: Axes, chart: Chart) -> None:
    """Name each line above its end, or below the lowest of several, clear of its wiggles."""
    lines = [s for s in chart.shapes if isinstance(s, shapes.Line) and s.label and s.xy.size]
    for rank, line in enumerate(sorted(lines, key=lambda each: -each.xy[1, -1])):
        x, y = line.xy
        across, down = axes.pixels(x, y)
        reach = axes.rect.right() - text_width(line.label, LINE_LABEL_SIZE, True) - 14
        beside = y[(across > reach) & (abs(down - down[-1]) < 70)]
        below = 0 < rank == len(lines) - 1 and down[-1] < axes.rect.bottom() - 40
        height = (beside.min if below else beside.max)(initial=y[-1])
        colour, shift = axes.canvas.theme.colour(line.colour), (14, 22 if below else -22)
        axes.label(x[-1], height, line.label, colour, shift=shift, size=LINE_LABEL_SIZE)


def box_of(axes: Axes, xy: Floats, pad: shapes.Sides = (0, 0, 0, 0)) -> QRectF:
    """The rectangle between two corners, padded outwards."""
    left, top, right, bottom = pad
    return axes.area(Extent(*xy.ravel().tolist())).adjusted(-left, -top, right, bottom)


def _area_of(chart: Chart, around: QRectF) -> QRectF:
    (left, top, right, bottom), margin = chart.area, chart.margin
    width, height = around.width(), around.height()
    area = around.adjusted(left * width, top * height, (right - 1) * width, (bottom - 1) * height)
    area.adjust(margin[0], margin[1], -margin[2], -margin[3])
    if 0 < chart.max_height < area.height():
        area.setHeight(chart.max_height)
    return area


def _lined_up(axes: Axes, chart: Chart, siblings: Sequence[Shape]) -> Chart:
    """The chart, with margins that give it the same left and right edges as its siblings."""

    def rect_for(each: Chart) -> QRectF:
        sides = (each.view[:2], each.x), (each.view[2:], each.y)
        x, y = (Scale.of(*span, a.log, a.label, a.ticks, a.whole) for span, a in sides)
        return place_plot(_area_of(each, axes.rect), x, y, None)[0]

    rects = {each: rect_for(each) for each in siblings if isinstance(each, Chart) and each.lines_up}
    left, top, right, bottom = chart.margin
    left += max(each.left() for each in rects.values()) - rects[chart].left()
    right += rects[chart].right() - min(each.right() for each in rects.values())
    return replace(chart, margin=(left, top, right, bottom))


def _draw_shapes(axes: Axes, drawn: Sequence[Shape], at_rest: bool = True) -> Placed:
    placed: Placed = []
    ride = None  # a place on a track, and where it is meanwhile
    for shape in sorted(drawn, key=lambda each: isinstance(each, shapes.Label)):  # those on top
        match shape:
            case Chart():
                inset = _lined_up(axes, shape, drawn) if shape.lines_up else shape
                placed += draw_chart(axes.canvas, axes.rect, inset)
            case shapes.Group() if at_rest:
                axes.group(_draw_shapes, shape.shapes, fade=shape.fade, margin=shape.margin)
            case shapes.Group():  # its pixels would serve for one frame only
                _draw_shapes(axes, shape.shapes)
            case shapes.Image():
                _draw_image(axes, shape)
            case shapes.Cloud():
                _draw_cloud(axes, shape)
            case shapes.Table():
                placed.append(draw_table(axes.canvas, axes.rect, shape))
            case shapes.Track(_, key, share):
                places = share, float(axes.canvas.glide(key, share))
                ride = [shape.point(each)[:, None] for each in places]
            case _ if ride and (riding := (shape.xy == ride[0]).all(axis=0)).any():
                _draw_moving(axes, shape, np.where(riding, ride[1], shape.xy))
            case shapes.Label() | shapes.Text(slides=True):  # these make way for earlier ones
                _draw_moving(axes, shape, _glided(axes, shape))
            case _:
                xy = _glided(axes, shape)
                same = axes.identity, type(shape), xy.tobytes(), shape[2:]
                axes.canvas.keep(same, _draw_moving, axes, shape, xy)
    return placed


def _draw_image(axes: Axes, image: shapes.Image) -> None:
    covers = image.covers
    if image.comes_from:
        axes.canvas.motion.enter(key := f"image at {covers}", image.comes_from)
        covers = Extent(*axes.canvas.glide(key, covers).tolist())
    axes.image(image.pixels, covers, smooth=image.smooth, fade=image.fade)


def _draw_cloud(axes: Axes, cloud: shapes.Cloud) -> None:
    dots, size, colour = cloud.dots, cloud.size, axes.canvas.theme.colour(cloud.colour)
    if cloud.look == "solid":
        axes.dots(dots, size, cloud.fade, colour)
    elif cloud.look == "ring":  # they are few, and differ at every step
        axes.stamp(dots.xy, rgb_of(colour) if colour else dots.colours, 0, round(size), "ring")
    else:
        axes.group(_draw_on_map, dots, size, cloud.look == "hollow", fade=cloud.fade, margin=size)


def _draw_on_map(axes: Axes, dots: Dots, size: float, hollow: bool) -> None:
    """Points in the shades of their colours that stand out from a pale map."""
    colours, image = dots.colours.copy(), None if dots.image is None else dots.image.copy()
    for rgb in set(map(tuple, dots.colours.tolist())):
        shade = rgb_of(axes.canvas.theme.on_map(hex_of(rgb)))
        colours[(dots.colours == rgb).all(axis=1)] = shade
        if image is not None and dots.image is not None:
            opaque = np.array([*rgb, 255], np.uint8).view(np.uint32)
            image[dots.image.view(np.uint32)[..., 0] == opaque, :3] = shade
    if image is None:
        outlines = 0 if dots.shapes is None else dots.shapes
        axes.stamp(dots.xy, colours, outlines, size, "hollow" if hollow else "solid")
    else:
        axes.image(image, dots.extent, smooth=False)


def _glided(axes: Axes, shape: Moving) -> Floats:
    canvas = axes.canvas
    if isinstance(shape, shapes.Ellipse | shapes.Badge):
        xy: Floats = np.rint(2 * shape.xy / axes.pixel) * axes.pixel / 2
        return canvas.glide(shape.key, xy, SNAP * axes.pixel) if shape.key else xy
    if not (shape.key and shape.xy.size):
        return shape.xy
    if isinstance(shape, shapes.Line) and shape.grows:
        xy = shape.xy.copy()
        xy[:, -1:] = canvas.glide(shape.key, shape.xy[:, -1:], SNAP * axes.pixel)
        return xy
    return canvas.glide(shape.key, shape.xy)


def _draw_moving(axes: Axes, shape: Moving, xy: Floats) -> None:
    canvas, colour = axes.canvas, axes.canvas.theme.colour
    match shape:  # the commonest first
        case shapes.Text():
            _draw_text(axes, shape, *xy.ravel().tolist())
        case shapes.Markers(_, _, fill, edge, size, outline, width, shift):
            for x, y in xy.T.tolist():
                if (at := axes.shown_at(x, y, shift)) is not None:
                    canvas.marker(at, colour(fill), colour(edge), size, outline, width)
        case shapes.Line(_, _, ink, width, dashed, alpha):
            axes.line(xy[0], xy[1], colour(ink), width, dashed=dashed, alpha=alpha)
        case shapes.Ellipse(_, _, ink, width):
            across, up = _outline(xy, axes.pixel)
            axes.line(across, up, colour(ink), width)
        case shapes.Badge():
            _draw_badge(axes, shape, *xy[:, 0].tolist())
        case shapes.Pie(_, _, shares, inks, size):
            if axes.shows(*xy[:, 0]):
                at = axes.point(*xy[:, 0])
                area = QRectF(at, at).adjusted(-size, -size, size, size)
                canvas.group(area, _draw_pie, at, shares, inks, size)
        case shapes.Label(_, _, words, ink, size, align, shift):
            axes.label(xy[0, 0], xy[1, 0], words, colour(ink), align, shift=shift, size=size)
        case shapes.Box(_, _, fill, edge, width, radius, alpha, pad):
            box = box_of(axes, xy, pad)
            if axes.clips and not any(pad):
                box &= axes.rect
            if box.isValid() and (not (axes.clips and any(pad)) or axes.shows(*xy.mean(axis=1))):
                canvas.box(box, colour(fill), colour(edge), width, radius=radius, alpha=alpha)
        case shapes.Polygon(_, _, fill, alpha):
            axes.polygon(xy[0], xy[1], colour(fill), alpha)
        case shapes.Arrow(_, _, ink, width):
            tail, tip = xy.T.tolist()
            axes.arrow(tail, tip, colour(ink), width)
        case shapes.Paragraph(_, _, words, ink, size, align):
            canvas.paragraph(box_of(axes, xy), words, colour(ink), size, align)
        case shapes.Formula(_, _, tex, points, align, pad):
            if axes.shows(*xy.mean(axis=1)):
                draw_formula(canvas, box_of(axes, xy, pad), tex, align, points)
        case _:
            assert_never(shape)


def _outline(xy: Floats, pixel: Floats) -> Floats:
    """An ellipse as a polygon that stays within half a pixel of it at any zoom."""
    radii = xy[:, 1:] - xy[:, :1]
    sides = (
        4 * math.ceil(min(0.9 * np.fmax.reduce(abs(radii / pixel), None, initial=0) ** 0.5, 511))
        + 4
    )
    return xy[:, :1] + radii @ _circle(sides)


@lru_cache(256)
def _circle(sides: int) -> Floats:
    turn = np.linspace(0, 2 * np.pi, sides + 1)
    return np.array([np.cos(turn), np.sin(turn)])


def _draw_badge(axes: Axes, badge: shapes.Badge, x: float, y: float) -> None:
    if not axes.shows(x, y):
        return
    canvas, place = axes.canvas, axes.point(x, y)
    at, colour = place + QPointF(*badge.shift), canvas.theme.colour(badge.colour)
    if at != place:
        canvas.segments([place.x(), place.y(), at.x(), at.y()], colour, 2)
    canvas.badge(at, badge.words, colour, badge.size)


def _draw_pie(
    canvas: Canvas, at: QPointF, shares: Sequence[float], colours: Sequence[str], size: float
) -> None:
    canvas.marker(at, canvas.theme.card, canvas.theme.card, size + 6, width=5)
    edges = 2 * np.pi * np.cumsum([0, *shares])
    for colour, first, last in zip(colours, edges, edges[1:], strict=False):
        if last - first > 0.01:
            turn = np.linspace(first, last, 25)
            x, y = np.append(np.sin(turn), 0) * size / 2, np.append(np.cos(turn), 0) * size / 2
            canvas.polygon(at.x() + x, at.y() - y, canvas.theme.colour(colour))
    canvas.marker(at, "", canvas.theme.ink, size, width=3.5)


def _draw_text(axes: Axes, text: shapes.Text, x: float, y: float) -> None:
    room = text.room * axes.rect.width() / abs(axes.extent.width) - text.pad
    at, colour = axes.shown_at(x, y, text.shift), axes.canvas.theme.colour
    if at is None or (text.optional and text_width(text.words, text.size, text.bold) > room):
        return
    if text.slides:
        at.setX(axes.slide(at.x(), text_width(text.words, text.size, text.bold)))
        room = axes.rect.right() - at.x() + 0.5
    look = colour(text.colour), text.size, text.align
    axes.canvas.text(
        at.x(), at.y(), text.words, *look, bold=text.bold, room=room, plate=colour(text.plate)
    )
