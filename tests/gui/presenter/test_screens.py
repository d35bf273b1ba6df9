from types import SimpleNamespace

import pytest
from PySide6.QtCore import QObject, QRect

from lectern.gui.presenter import screens


def screen(name, x):
    return SimpleNamespace(name=lambda: name, geometry=lambda: QRect(x, 0, 1000, 800))


@pytest.mark.parametrize(
    ("plugged", "preferred", "expected"),
    [
        ({"eDP-1": 0}, "", ("eDP-1", None)),
        ({"eDP-1": 0}, "HDMI-1", ("eDP-1", None)),
        ({"eDP-1": 0, "HDMI-1": 1000}, "", ("eDP-1", "HDMI-1")),
        ({"HDMI-1": 0, "eDP-1": 1000}, "", ("eDP-1", "HDMI-1")),
        ({"EPSON": 0, "Built-in Retina Display": 1000}, "", ("Built-in Retina Display", "EPSON")),
        ({"A": 0, "B": 1000}, "", ("A", "B")),
        ({"A": 0, "B": 1000}, "A", ("B", "A")),
        ({"A": 0, "B": 1000}, screens.ALONE, ("A", None)),
        ({"eDP-1": 0, "HDMI-1": 0}, "", ("eDP-1", None)),
        ({"eDP-1": 0, "HDMI-1": 0, "DP-1": 1000}, "", ("eDP-1", None)),
    ],
)
def test_notes_go_only_on_a_screen_that_is_the_lecturers_alone(
    prepared, monkeypatch, plugged, preferred, expected
):
    parent, every = QObject(), [screen(*each) for each in plugged.items()]
    pairing = screens.Screens(parent)
    desktop = SimpleNamespace(screens=lambda: every, primaryScreen=lambda: every[0])
    monkeypatch.setattr(screens, "QGuiApplication", desktop)
    assert tuple(each and each.name() for each in pairing.pair(preferred)) == expected
    pairing.swapped = True
    swapped = tuple(each and each.name() for each in pairing.pair(preferred))
    assert swapped == (expected[::-1] if expected[1] else expected)
