"""The original against the result, with the palette and the bit count under them."""

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.palette.formulas import decibels
from lectern.engine.palette.pictures.photo import Compression, Photograph
from lectern.engine.palette.pictures.view import HEAT, LARGEST_ERROR
from lectern.engine.palette.settings import PaletteSettings
from lectern.engine.plots.colours import hex_of
from lectern.engine.plots.controls import Edit
from lectern.engine.plots.extent import Extent
from lectern.engine.text.numbers import count, lowered, percent
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.palette.images import PlacedImage, cells, fitted, heading
from lectern.gui.palette.swatches import WORDED, SwatchGrid, readout, strip
from lectern.gui.slide.panel import PanelView, Pointer, Response

KMeansRun = RunFrame[PaletteSettings, Compression]

HEADING, FOOTER = 32, 38
SWATCH_ROW = 54
TALLEST_PALETTE = 190  # the most that it takes of what the images leave
DIVIDER_REACH = 24


class CompressionView(PanelView[PaletteSettings, Compression]):
    images: list[PlacedImage]
    grid: SwatchGrid
    divider: float | None = None  # its x, while it is shown
    _holds_divider = False

    def paint(self, canvas: Canvas, area: QRectF, run: KMeansRun) -> None:
        picture, bottom = run.picture, area.bottom() - FOOTER
        k = len(picture.swatches.colours)
        least = SWATCH_ROW * (1 if k * WORDED[0] <= area.width() else 2)
        stage = QRectF(area.topLeft(), QPointF(area.right(), bottom - least - 10))
        # When two runs are compared, each has room for its result only.
        alone = run.settings.view == "divider" or bool(run.name)
        above = 0 if run.name and not picture.errors else HEADING
        places = cells(stage, picture.original, 1 if alone else 2, above)
        spare = 2 * (stage.bottom() - places[-1].bottom())
        taller = min(spare, TALLEST_PALETTE - least)
        self._draw_images(canvas, [place.translated(0, -taller / 2) for place in places], run)
        height = least + taller
        self.grid = SwatchGrid.within(QRectF(area.left(), bottom - height, area.width(), height), k)
        self.grid.draw(canvas, picture.swatches, lambda j: _wording(picture, j))
        x, y = area.center().x(), bottom + FOOTER / 2 + 3
        canvas.text(x, y, _bit_count(picture, area.width()), align="centre", room=area.width())
        self._draw_readout(canvas, area, run)

    def press(self, pointer: Pointer, run: KMeansRun) -> Response:
        self._holds_divider = self._at_divider(pointer.at)
        return None

    def drag(self, pointer: Pointer, run: KMeansRun) -> Response:
        if not self._holds_divider:
            return None
        rect = self.images[0].rect
        return {"divider": min(max((pointer.at.x() - rect.left()) / rect.width(), 0), 1)}

    def click(self, pointer: Pointer, run: KMeansRun) -> Response:
        if not (placed := self._image_at(pointer.at)):
            return None
        where = placed.fractions(pointer.at)
        picks = pointer.alternate or run.settings.start == "picked"
        return Edit("pick", where) if picks else {"pixel": where}

    def hover(self, at: QPointF | None, run: KMeansRun) -> Response:
        placed = None if at is None or self._at_divider(at) else self._image_at(at)
        pixel = placed.fractions(at) if placed and at is not None else ()
        return {"pointed_pixel": pixel, "pointed_swatch": self.grid.index_at(at)}

    def grabs(self, at: QPointF, run: KMeansRun) -> bool:
        picking = run.settings.start == "picked" and self._image_at(at) is not None
        return picking or self._at_divider(at)

    def _draw_images(self, canvas: Canvas, places: list[QRectF], run: KMeansRun) -> None:
        picture, divided = run.picture, run.settings.view == "divider"
        before = "Original", count(picture.source_colours, "colour")
        after = _result_heading(picture)
        if divided:
            shown = [(picture.result, ("", f"{' · '.join(before)}  |  {' · '.join(after)}"))]
        elif picture.errors:
            shown = [(picture.result, after), (picture.errors, ("", ""))]
            _error_scale(canvas, places[-1])
        else:
            shown = [(picture.original, before), (picture.result, after)]
        self.images, self.divider = [], None
        for place, (image, words) in zip(places, shown[-len(places) :], strict=True):
            placed = PlacedImage(fitted(place, image), image)
            placed.draw(canvas, f"image {len(self.images)}")
            self.images.append(placed)
            if not run.name:  # Else the card's own heading says it.
                heading(canvas, placed.rect, *words, place.width())
        if divided:
            self._draw_divider(canvas, self.images[0], run)

    def _draw_divider(self, canvas: Canvas, placed: PlacedImage, run: KMeansRun) -> None:
        rect = placed.rect
        self.divider = x = rect.left() + run.settings.divider * rect.width()
        with canvas.clipped(QRectF(rect.topLeft(), QPointF(x, rect.bottom()))):
            PlacedImage(rect, run.picture.original).draw(canvas, "under the divider")
        for colour, width in (("#000000", 6), ("#FFFFFF", 3)):
            canvas.segments([x, rect.top(), x, rect.bottom()], colour, width)
        y = rect.center().y()
        canvas.marker(QPointF(x, y), "#FFFFFF", "#000000", 36, width=2)
        for base, tip in ((x - 3, x - 12), (x + 3, x + 12)):
            canvas.polygon([base, tip, base], [y - 7, y, y + 7], "#000000")

    def _draw_readout(self, canvas: Canvas, area: QRectF, run: KMeansRun) -> None:
        picture, probe, at = run.picture, run.picture.probe, self.hovered
        if probe and (run.settings.pointing or (run.state.phase == "assign" and not run.name)):
            pixel = Extent(probe.column, probe.column + 1, probe.row + 1, probe.row)
            for placed in self.images:
                placed.outline(canvas, pixel)
        if at is None:
            return
        if (j := picture.swatches.lit) >= 0 and not self.grid.worded:
            colour, name, share = _wording(picture, j)
            readout(canvas, at, area, [(colour, f"{name}  {colour}  {share}")])
        elif run.settings.pointing and probe:
            colour, centre = hex_of(probe.colour), hex_of(probe.centre)
            rows = [
                (colour, f"pixel {colour}"),
                (centre, f"μ{lowered(probe.cluster + 1)} {centre}"),
                ("", f"distance {probe.distance:.1f}"),
            ]
            readout(canvas, at, area, rows)
        elif run.settings.pointing:
            readout(canvas, at, area, [("", "transparent")])

    def _image_at(self, at: QPointF) -> PlacedImage | None:
        return next((placed for placed in self.images if placed.rect.contains(at)), None)

    def _at_divider(self, at: QPointF) -> bool:
        rect = self.images[0].rect
        near = self.divider is not None and abs(at.x() - self.divider) < DIVIDER_REACH
        return near and rect.top() <= at.y() <= rect.bottom()


class PhotographView(PanelView[object, Photograph]):
    def paint(self, canvas: Canvas, area: QRectF, run: RunFrame[object, Photograph]) -> None:
        image = run.picture.image
        PlacedImage(fitted(area, image), image).draw(canvas, "original")


def _result_heading(picture: Compression) -> tuple[str, str]:
    colours = count(len(picture.swatches.colours), "colour")
    assigned = picture.swatches.shares is not None
    return colours, f"PSNR {decibels(picture.psnr)}" if assigned else "not yet assigned"


def _wording(picture: Compression, j: int) -> tuple[str, str, str]:
    shares = picture.swatches.shares
    share = "" if shares is None else percent(shares[j]) if shares[j] else "empty"
    return hex_of(picture.swatches.colours[j]), f"μ{lowered(j + 1)}", share


def _bit_count(picture: Compression, room: float) -> str:
    bits, size = picture.bits, picture.png_bytes
    words = f"{bits.after:,} bits"
    if room > 760:
        words = f"{bits.pixels:,} × {bits.each} + 24 × {bits.k} = {words}"
    if size is None:
        return f"{words}, from {bits.before:,}"
    return f"{words} ({-(-bits.after // 8):,} bytes) · PNG {size:,} bytes"


def _error_scale(canvas: Canvas, place: QRectF) -> None:
    y, width = place.top() - 17, min(150, place.width() / 3)
    bar = QRectF(place.center().x() - width / 2 + 20, y - 8, width, 16)
    strip(canvas, bar, HEAT)
    zero = canvas.text(bar.left() - 8, y, "0", align="right")
    canvas.text(zero.left() - 14, y, "Error", align="right", bold=True)
    canvas.text(bar.right() + 8, y, f"{LARGEST_ERROR}+")
