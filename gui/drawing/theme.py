"""The two colour schemes. Class colours are the engine's, and the same in both."""

import math
from dataclasses import dataclass
from functools import cache

from PySide6.QtGui import QColor

from lectern.engine.plots.colours import CLASS_COLOURS, hex_of, rgb_of


@dataclass(frozen=True)
class Theme:
    name: str
    ink: str  # text, and the most important line of a plot
    muted: str  # secondary text, ticks
    rule: str  # axes, borders of controls
    faint: str  # grid lines, borders of cards
    card: str
    back: str
    accent: str
    highlight: str  # behind a step's result
    good: str
    bad: str

    def __hash__(self) -> int:
        return hash(self.name)  # caches ask for every glyph, and all the colours are slow to hash

    def colour(self, name: str) -> str:
        """A shape's colour, which may be a role or a shade, as "#rrggbb"."""
        if not name or (len(name) == 7 and name[0] == "#"):
            return name
        colour, _, shade = name.partition(" ")
        if shade:
            return self.on_map(colour) if shade == "on map" else _deepened(colour, self.ink)
        role: str = getattr(self, name)
        return role

    def legible(self, colour: str) -> str:
        """A class's colour as lettering: darker or lighter, where the card would drown it."""
        return _legible(colour.upper(), self.card) if colour.upper() in CLASS_COLOURS else colour

    def on_map(self, colour: str) -> str:
        """A class's colour for a point: 3:1 against a pale tint of any class, as well."""
        return _on_map(colour, self.card)


LIGHT = Theme(
    "light", "#1A2233", "#535E72", "#AEB6C3", "#E1E5EB", "#FFFFFF",
    "#F2F4F7", "#0072B2", "#FFF0C7", "#00734F", "#B8430A",
)  # fmt: skip
DARK = Theme(
    "dark", "#F0F3F8", "#AEB8C9", "#5C687C", "#323B4B", "#1B212C",
    "#10141B", "#56B4E9", "#54461C", "#4FD1A5", "#FF9A62",
)  # fmt: skip
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}


@cache
def _legible(colour: str, card: str) -> str:
    shade, ground = QColor(colour), _luminance(QColor(card))
    # A projector washes out a dark card, so lettering on it needs the greater contrast.
    while 1 / 4 < _luminance(shade) / ground < 7:
        shade = shade.darker(104) if ground > 0.5 else shade.lighter(104)
    return shade.name()


@cache
def _on_map(colour: str, card: str) -> str:
    shade, ground = QColor(colour), _luminance(QColor(card))
    hue, saturation, value = shade.hsvHueF(), shade.hsvSaturationF(), shade.valueF()
    while 1 / 4.5 < _luminance(shade) / ground < 5.4:
        if ground < 0.5:
            shade = shade.lighter(102)
        else:
            # A darker orange would be brown, unless it turned a little towards red.
            hue, value = hue - 0.001 * (0.09 < hue < 0.13), value * 0.99
            shade = QColor.fromHsvF(hue, saturation, value)
    return shade.name()


@cache
def _deepened(colour: str, ink: str) -> str:
    pairs = zip(rgb_of(colour), rgb_of(ink), strict=True)
    return hex_of([round(0.6 * own + 0.4 * other) for own, other in pairs])


def _luminance(colour: QColor) -> float:
    """Relative luminance, plus the 0.05 for stray light that WCAG's contrast ratio adds."""
    channels = (0.2126, colour.redF()), (0.7152, colour.greenF()), (0.0722, colour.blueF())
    return 0.05 + sum(weight * math.pow(value, 2.2) for weight, value in channels)
