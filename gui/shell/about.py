"""The About box."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from lectern.gui.system.versions import all_versions
from lectern.gui.widgets.dialogs import choose


def show_about(parent: QWidget) -> None:
    screens = (
        f"Screen {each.size().width()}×{each.size().height()} at {each.devicePixelRatio():.0%}"
        for each in QGuiApplication.screens()
    )
    words = "\n".join([*all_versions(), f"Platform {QGuiApplication.platformName()}", *screens])
    if choose(parent, words, "Copy", escape="Close") == "Copy":
        QGuiApplication.clipboard().setText(words)
