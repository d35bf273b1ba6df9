"""The bar along the bottom: reset, back, play, next, the scrubber and the speed."""

from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame

from lectern.gui.lecture.clicker import Clicker
from lectern.gui.player import SPEEDS, Player
from lectern.gui.widgets.basics import Button, Combo, Slider, delay, described, label, stack


class PlayButton(Button):
    playing = False

    def show_playing(self, playing: bool) -> None:
        self.playing = playing
        self.setAccessibleName("Pause" if playing else "Play")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(QRectF(self.rect()).center())
            painter.scale(self.height() / 52, self.height() / 52)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self.palette().buttonText())
            if self.playing:
                painter.drawRects([QRectF(-10, -11, 7, 22), QRectF(3, -11, 7, 22)])
            else:
                painter.drawPolygon([QPointF(-8, -12), QPointF(13, 0), QPointF(-8, 12)])


class Transport(QFrame):
    def __init__(self, player: Player, clicker: Clicker) -> None:
        super().__init__()
        self.setObjectName("transport")
        self._player, self._clicker = player, clicker
        self.reset = Button("↺", "", player.reset, "glyph")
        described(self.reset, "Reset", "Back to the same start, with the present settings (Home)")
        self.back = Button("‹ Back", "One step back (Left or Page Up)", clicker.back)
        self.play = PlayButton("", "Play or pause (Space)", player.toggle, "play")
        self.play.show_playing(False)
        self.next = Button("Next", "One step on (Right or Page Down)", clicker.next, "next")
        self.scrubber = described(Slider(), "Position", "Drag to any step of the run.")
        self.place = label(role="place")
        self.speed = described(Combo(), "Speed", "How fast the run plays.")
        self.speed.setObjectName("speed")
        self.speed.addItems(list(SPEEDS))
        self.speed.setCurrentText("1×")
        parts = (self.reset, self.back, self.play, self.next, self.scrubber, self.place, self.speed)
        self.setLayout(stack(*parts, across=True, gap=14, grows=self.scrubber))
        self.scrubber.valueChanged.connect(player.seek)
        self.scrubber.sliderReleased.connect(self._follow)
        self.speed.currentTextChanged.connect(lambda name: setattr(player, "speed", SPEEDS[name]))
        player.playing_changed.connect(self.play.show_playing)
        # Controls are slow to paint, and nobody reads them sixty times a second.
        self._lag = delay(self, 100, self._follow)
        player.framed.connect(self._framed)
        player.playing_changed.connect(self._follow)
        clicker.changed.connect(self._follow)

    def _framed(self) -> None:
        if not self._player.playing:
            self._follow()
        elif not self._lag.isActive():
            self._lag.start()

    def _follow(self) -> None:
        frame = self._player.frame
        coming = self._clicker.coming()
        words = f"Next: {coming} ›" if coming else "Finished"
        room = self.next.width() - self.next.height() // 2
        words = self.next.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, room)
        self.next.setText(words)
        self.next.setEnabled(bool(coming))
        self.place.setText(frame.place if frame else "")
        for control in (self.reset, self.play, self.scrubber, self.speed):
            control.setEnabled(not self._player.lecture.status.still)
        if not self.scrubber.isSliderDown():
            with QSignalBlocker(self.scrubber):
                self.scrubber.setMaximum(frame.reach if frame else 0)
                self.scrubber.setValue(frame.cursor if frame else 0)
