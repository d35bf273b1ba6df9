"""The two colour schemes. Class colours are the engine's, and the same in both."""

from dataclasses import dataclass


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


LIGHT = Theme(
    "light", "#1A2233", "#535E72", "#AEB6C3", "#E1E5EB", "#FFFFFF",
    "#F2F4F7", "#0072B2", "#FFF0C7", "#00734F", "#B8430A",
)  # fmt: skip
DARK = Theme(
    "dark", "#F0F3F8", "#AEB8C9", "#5C687C", "#323B4B", "#1B212C",
    "#10141B", "#56B4E9", "#54461C", "#4FD1A5", "#FF9A62",
)  # fmt: skip
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}
