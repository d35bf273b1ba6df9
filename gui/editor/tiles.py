"""A list view of pictures with words, in as many columns as fit."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRectF,
    QSize,
    QSizeF,
    Qt,
)
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QPixmapCache,
    QRegion,
    QResizeEvent,
)
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from lectern.engine.lecture.scene import Scene
from lectern.gui.drawing.fonts import font, metrics
from lectern.gui.drawing.theme import LIGHT, Theme
from lectern.gui.editor.thumbnails import Thumbnails
from lectern.gui.widgets.basics import delay

Index = QModelIndex | QPersistentModelIndex
Align = Qt.AlignmentFlag
ROOT = QModelIndex()
PADDING, LINE, LETTERS = 8, 21, 16  # in pixels at 1920×1080
PICTURE_SHARE = 0.48  # of a tile's width, with its words beside it


@dataclass(frozen=True)
class TileLayout:
    least_width: int  # of a tile
    lines: int = 1  # of words under the picture
    beside: bool = False  # the words stand beside the picture instead
    panel: int | None = None  # a demo's panel, counted from 1, to picture alone
    ground: str = "card"  # the theme's colour behind the tiles


@dataclass(frozen=True)
class Tile:
    scene: Scene  # the one that is pictured
    title: str
    about: str  # a tooltip, and the words under the title where there are lines for them
    number: str = ""
    stacked: bool = False  # it stands for several scenes

    @property
    def name(self) -> str:
        return f"{self.number}. " * bool(self.number) + "Hidden: " * self.scene.hidden + self.title


class TileModel(QAbstractListModel):
    tiles: Sequence[Tile] = ()
    veils_hidden = False

    def is_veiled(self, tile: Tile) -> bool:
        return tile.scene.hidden and self.veils_hidden

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.tiles)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        tile = self.tiles[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return tile.name
        if role == Qt.ItemDataRole.ToolTipRole and not self.is_veiled(tile):
            return f"<qt><b>{html.escape(tile.title)}</b><br>{html.escape(tile.about)}</qt>"
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flag = Qt.ItemFlag
        if not index.isValid():
            return flag.ItemIsDropEnabled
        return flag.ItemIsEnabled | flag.ItemIsSelectable | flag.ItemIsDragEnabled

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def replace(self, tiles: Sequence[Tile]) -> None:
        """Show these tiles. While their number stays the same, so does the selection."""
        if len(tiles) != len(self.tiles):
            self.beginResetModel()
            self.tiles = tiles
            self.endResetModel()
        elif tiles:
            self.tiles = tiles
            self.dataChanged.emit(self.index(0), self.index(len(tiles) - 1))


class TileView(QListView):
    def __init__(self, thumbnails: Thumbnails, layout: TileLayout) -> None:
        super().__init__()
        self.theme, self.scale = LIGHT, 1.0
        self.if_empty = ""  # the words that stand in for no tiles
        self.exposed = QRegion()  # Qt would paint every tile in this region's bounding box
        self.rows = TileModel(self)
        self._thumbnails, self._layout = thumbnails, layout
        self.setObjectName("tiles")
        self.setModel(self.rows)
        self.setItemDelegate(_Delegate(self))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Or else the tiles would change size as it came and went.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._ahead: list[Tile] = []
        self._idle = delay(self, 0, self._scale_ahead)
        thumbnails.changed.connect(self.viewport().update)

    @property
    def columns(self) -> int:
        return max(self.viewport().width() // self.gridSize().width(), 1)

    def restyle(self, theme: Theme, scale: float) -> None:
        self.theme, self.scale = theme, scale
        self.viewport().update()
        self._fit_tiles()

    def veil_hidden(self, veiled: bool) -> None:
        """Leave hidden scenes blank, while the class may be looking."""
        self.rows.veils_hidden = veiled
        self.viewport().update()

    def keyboardSearch(self, search: str) -> None:
        """Letters are the window's keys."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_tiles()
        super().resizeEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._fit_tiles()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        """An opaque view paints only what scrolls in. Every new style sheet takes that away."""
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        super().scrollContentsBy(dx, dy)
        coming = self.verticalOffset() + (self.viewport().height() if dy < 0 else 0)
        line = coming // self.gridSize().height() + (1 if dy < 0 else -1)
        self._ahead = [*self.rows.tiles[max(line, 0) * self.columns :][: self.columns]]
        self._idle.start()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.verticalScrollBar().setSingleStep(round(36 * self.scale))  # Qt's is a whole tile

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), self.theme.colour(self._layout.ground))
        self.exposed = event.region()
        super().paintEvent(event)
        if not self.rows.tiles:
            with QPainter(self.viewport()) as painter:
                painter.setFont(font(round(17 * self.scale)))
                painter.setPen(self.theme.muted)
                flags = Align.AlignHCenter | Qt.TextFlag.TextWordWrap
                area = self.viewport().rect().adjusted(12, 30, -12, 0)
                painter.drawText(area, flags, self.if_empty)

    def paint_tile(
        self, painter: QPainter, cell: QRectF, tile: Tile, state: QStyle.StateFlag
    ) -> None:
        theme, padding = self.theme, PADDING * self.scale
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        selected = bool(state & QStyle.StateFlag.State_Selected)
        active = selected and self.hasFocus()  # solid only while keys act on the selection
        if selected or state & QStyle.StateFlag.State_MouseOver:
            ground = QColor(theme.accent if selected else theme.rule)
            ground.setAlphaF(1 if active else 0.25)
            painter.setBrush(ground)
            painter.drawRoundedRect(cell.adjusted(1, 1, -1, -1), padding, padding)
        if state & QStyle.StateFlag.State_HasFocus and not selected:
            painter.setPen(QPen(QColor(theme.accent), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(cell.adjusted(2, 2, -2, -2), padding, padding)
        inner = cell.adjusted(padding, padding, -padding, 0)
        picture = QRectF(inner.topLeft().toPoint(), self._picture_size(cell.width()))
        self._paint_picture(painter, picture, tile)
        if self._layout.beside:
            inner.adjust(picture.width() + 1.4 * padding, -padding / 4, padding / 2, 0)
        else:
            inner.setTop(picture.bottom() + padding / 2)
        self._paint_words(painter, inner, tile, theme.card if active else "")

    def _paint_picture(self, painter: QPainter, area: QRectF, tile: Tile) -> None:
        theme, edge = self.theme, area.adjusted(-0.5, -0.5, 0.5, 0.5)
        painter.setPen(QPen(QColor(theme.rule), 1))
        painter.setBrush(QColor(theme.card))
        for depth in (2, 1, 0) if tile.stacked else (0,):
            offset = depth * max(round(3 * self.scale), 2)
            painter.drawRect(edge.translated(offset, -offset))
        if not self.rows.is_veiled(tile):
            painter.setOpacity(0.35 if tile.scene.hidden else 1)
            painter.drawPixmap(area.topLeft(), self.pixmap_of(tile.scene, area.size()))
            painter.setOpacity(1)
        if tile.scene.hidden:
            size = round(14 * self.scale)
            badge = QRectF(0, 0, metrics(size, True).horizontalAdvance("Hidden") + size, 1.6 * size)
            badge.moveBottomRight(area.adjusted(0, 0, -size / 3, -size / 3).bottomRight())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.muted))
            painter.drawRoundedRect(badge, 0.8 * size, 0.8 * size)
            painter.setPen(theme.card)
            painter.setFont(font(size, True))
            painter.drawText(badge, Align.AlignCenter, "Hidden")

    def _paint_words(self, painter: QPainter, area: QRectF, tile: Tile, ink: str) -> None:
        """The number and the title, and under them whatever else there is room for."""
        size, theme, layout = round(LETTERS * self.scale), self.theme, self._layout
        step = LINE * self.scale
        lines = max(int(area.height() / step), 1)
        own_line = bool(tile.number) and layout.beside
        indent = metrics(size, True).horizontalAdvance(f"{tile.number} ") + size / 4
        indent *= bool(tile.number) and not own_line
        bold, colour = layout.lines > 1, theme.muted if tile.scene.hidden else theme.ink
        most = lines - 1 if own_line else 1
        words = "" if self.rows.is_veiled(tile) else tile.title
        title = _wrapped(words, size, bold, area.width() - indent, most)
        about = _wrapped(tile.about, size, False, area.width(), layout.lines - 1)
        for texts, x, first, heavy, pen in (
            ((tile.number,), 0, 0, True, theme.muted),
            (title, indent, int(own_line), bold, colour),
            (about, 0, 1, False, theme.muted),
        ):
            painter.setFont(font(size, heavy))
            painter.setPen(ink or pen)
            for row, line in enumerate(texts, first):
                painter.drawText(area.topLeft() + QPointF(x, (row + 0.76) * step), line)

    def pixmap_of(self, scene: Scene, size: QSizeF) -> QPixmap:
        """Scaled once to the screen's own pixels, so that scrolling only copies it."""
        png, ratio = self._thumbnails.png(scene, self._layout.panel), self.devicePixelRatio()
        key, pixmap = f"{hash(png)} {size.width()} {ratio}", QPixmap()
        if png and not QPixmapCache.find(key, pixmap):
            pixmap.loadFromData(png)
            pixmap = pixmap.scaled(
                (size * ratio).toSize(), mode=Qt.TransformationMode.SmoothTransformation
            )
            pixmap.setDevicePixelRatio(ratio)
            QPixmapCache.insert(key, pixmap)
        return pixmap

    def _scale_ahead(self) -> None:
        """Scale one picture of the coming row between frames. A whole row would drop a frame."""
        if self._ahead:
            if self._thumbnails.has(scene := self._ahead.pop().scene, self._layout.panel):
                self.pixmap_of(scene, QSizeF(self._picture_size(self.gridSize().width())))
            self._idle.start()

    def _fit_tiles(self) -> None:
        room = self.viewport().width() - 1
        width = room // max(int(room / (self._layout.least_width * self.scale)), 1)
        words = 0 if self._layout.beside else LINE * self._layout.lines
        height = self._picture_size(width).height() + (2 * PADDING + words) * self.scale
        if (size := QSize(width, round(height))) != self.gridSize():
            self.setGridSize(size)
            self.scrollTo(self.currentIndex())

    def _picture_size(self, tile_width: float) -> QSize:
        width = tile_width - 2 * PADDING * self.scale
        width *= PICTURE_SHARE if self._layout.beside else 1
        return QSize(round(width), round(width * 9 / 16))


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: TileView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if self._view.exposed.intersects(option.rect):
            painter.save()
            tile = self._view.rows.tiles[index.row()]
            self._view.paint_tile(painter, QRectF(option.rect), tile, option.state)
            painter.restore()


@lru_cache(maxsize=1024)
def _wrapped(text: str, size: int, bold: bool, width: float, most: int) -> tuple[str, ...]:
    """At most so many lines, of which the last is cut short if need be."""
    measure, lines = metrics(size, bold), [""]
    for word in text[:300].split():
        longer = f"{lines[-1]} {word}".lstrip()
        if lines[-1] and len(lines) < most and measure.horizontalAdvance(longer) > width:
            lines.append(word)
        else:
            lines[-1] = longer
    return tuple(
        measure.elidedText(each, Qt.TextElideMode.ElideRight, width) for each in lines[:most]
    )
