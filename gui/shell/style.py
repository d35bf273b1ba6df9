"""The look of Qt's own controls, for a theme and a magnification."""

import re

from PySide6.QtGui import QColor, QPalette

from lectern.engine.assets import ASSETS
from lectern.gui.drawing.theme import Theme


def palette(theme: Theme) -> QPalette:
    made, roles = QPalette(QColor(theme.card), QColor(theme.card)), QPalette.ColorRole
    colours = {
        theme.ink: (roles.WindowText, roles.Text, roles.ButtonText),
        theme.card: (roles.Base, roles.HighlightedText),
        theme.back: (roles.AlternateBase,),
        theme.muted: (roles.PlaceholderText,),
        theme.accent: (roles.Highlight, roles.Accent),
    }
    for colour, used_for in colours.items():
        for role in used_for:
            made.setColor(role, QColor(colour))
    made.setColor(QPalette.ColorGroup.Disabled, roles.Text, QColor(theme.rule))
    return made


def style_sheet(theme: Theme, scale: float) -> str:
    sheet = re.sub(r"\$(\w+)", lambda name: getattr(theme, name[1]), _SHEET)
    return re.sub(r"(\d+)u", lambda size: f"{max(round(int(size[1]) * scale), 1)}px", sheet)


# Lengths in u are pixels at 1920×1080.
_SHEET = """
QWidget { font-family: Inter; font-size: 19u; color: $ink; }
QMenuBar, QMenu, QToolTip, QFileDialog, QFileDialog QWidget { font-size: 15px; }
QMenuBar { background: $card; }
QMenuBar::item:selected, QMenu::item:selected { background: $faint; }
QMenu { background: $card; border: 1px solid $rule; padding: 4px; }
QMenu::item { padding: 5px 22px 5px 12px; }
QMenu::item:disabled { color: $rule; }
QToolTip { background: $card; color: $ink; border: 1px solid $rule; padding: 6px; }
QDialog { background: $card; }
#top { background: $card; border-bottom: 1px solid $faint; padding: 0 20u 0 12u; }
#transport { background: $card; border-top: 1px solid $faint; padding: 12u 22u; }
#side { background: $card; border: none; border-right: 1px solid $faint; }
#form, #scenes { background: $card; padding: 14u 18u; }
#scenes { border-left: 1px solid $faint; }
#floating { background: $card; border: 2u solid $accent; border-radius: 10u; padding: 8u 14u; }
#floating[error="true"] { border-color: $bad; }
#floating[error="true"] QLabel { color: $bad; }
#alert { background: $bad; color: $card; font-weight: 600; border: none; padding: 0;
    border-radius: 14u; min-width: 30u; max-width: 30u; min-height: 30u; max-height: 30u; }
#name { color: $muted; font-size: 18u; }
#aside { color: $muted; font-size: 17u; }
#letterbox { background: $back; }
#clock { font-size: 34u; font-weight: 600; border: none; padding: 0; }
#warning { color: $bad; font-size: 22u; font-weight: 600; }
#private { font-size: 19u; padding: 2u 6u; }
#differs { color: $accent; font-size: 17u; }
#heading { font-size: 22u; font-weight: 600; }
#place { font-size: 20u; min-width: 400u; max-width: 400u; }
QPushButton, QComboBox, QLineEdit, QSpinBox, QListWidget, QPlainTextEdit {
    background: $card; border: 1px solid $rule; border-radius: 8u; padding: 7u 12u;
}
QPushButton { padding: 8u 16u; outline: none; }
QPushButton:hover, QComboBox:hover { background: $back; }
QPushButton:focus, QComboBox:focus, QLineEdit:focus, QListWidget:focus { border-color: $accent; }
QPushButton:focus { background: $highlight; }
QPushButton:checked { border-color: $accent; color: $accent; }
QPushButton:disabled { color: $muted; border-color: $faint; }
QComboBox { combobox-popup: 0; padding-right: 0; }
QComboBox::drop-down { border: none; width: 30u; }
QComboBox QAbstractItemView { background: $card; border: 1px solid $rule; outline: none; }
QAbstractItemView::item { padding: 6u 8u; }
QAbstractItemView::item:selected { background: $accent; color: $card; }
QListWidget { font-size: 17u; padding: 4u; }
#source { font-family: "JetBrains Mono"; font-size: 17u; padding: 2u 4u; }
#editor { background: $card; border-top: 1px solid $faint; padding: 10u 14u; }
#source:focus, #private:focus { border-color: $accent; }
#strip { background: $card; padding: 12u 2u 0 8u; }
#pane { background: $card; padding: 12u; }
#overview { background: $back; padding: 14u 4u 0 14u; }
#tiles { background: transparent; border: none; outline: none; }
#tiles QScrollBar { background: transparent; }
#tiles QScrollBar::handle:disabled { background: transparent; }
#strip QPushButton, #strip QLineEdit, #pane QPushButton, #pane QLineEdit, #pane QComboBox {
    font-size: 17u; padding: 6u 10u;
}
#strip QLineEdit QToolButton { padding: 0; }
#controls { min-width: 390u; max-width: 390u; }
#controls QCheckBox { font-size: 17u; }
#steps { min-width: 64u; max-width: 64u; }
#search { min-width: 320u; max-width: 320u; }
QSplitter::handle { background: $faint; }
QSplitter::handle:horizontal { width: 1px; }
QSplitter::handle:vertical { height: 1px; }
#value { border-color: transparent; padding: 2u; min-width: 76u; max-width: 76u; }
#value:hover, #value:focus { border-color: $accent; }
#small { padding: 8u 0; min-width: 38u; max-width: 38u; }
#fold { border: none; padding: 6u 0; color: $muted; text-align: left; }
#link { border: none; padding: 6u 2u; color: $accent; text-decoration: underline; }
#glyph { border: none; font-size: 28u; padding: 2u 8u; color: $muted; }
#next { font-size: 20u; font-weight: 600; min-width: 300u; max-width: 300u; }
#speed { min-width: 72u; }
#primary, #play { background: $accent; color: $card; border-color: $accent; font-weight: 600; }
#primary:focus, #play:focus { background: $ink; }
#primary:disabled { background: $faint; color: $muted; border-color: $faint; }
#play { border: none; padding: 0; border-radius: 25u;
    min-width: 52u; max-width: 52u; min-height: 52u; max-height: 52u; }
#tab { border: none; border-bottom: 4u solid transparent; border-radius: 0;
    padding: 15u 20u 11u 20u; font-size: 22u; font-weight: 600; color: $muted; }
#tab:checked { color: $ink; border-bottom-color: $accent; }
QCheckBox { spacing: 8u; outline: none; }
QCheckBox::indicator { width: 20u; height: 20u; border: 2u solid $rule; border-radius: 5u; }
QCheckBox::indicator:checked { background: $accent; border-color: $accent; image: url("TICK"); }
QCheckBox::indicator:focus { border-color: $ink; }
QSlider { min-height: 28u; }
QSlider::groove { height: 6u; background: $faint; border-radius: 2u; }
QSlider::sub-page { background: $accent; border-radius: 2u; }
QSlider::handle { background: $accent; width: 22u; margin: -8u 0; border-radius: 10u; }
QSlider::handle:focus { background: $ink; }
QProgressBar { background: $faint; border: none; max-height: 8u; min-width: 220u; }
QProgressBar::chunk { background: $accent; }
QScrollBar:vertical { background: $card; width: 10u; }
QScrollBar::handle { background: $rule; border-radius: 4u; min-height: 30u; }
QScrollBar::add-line, QScrollBar::sub-line { height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
""".replace("TICK", (ASSETS / "icons" / "tick.svg").as_posix())
