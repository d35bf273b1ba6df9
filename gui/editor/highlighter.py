"""Colours for a slide's Markdown. They only guide the eye: the engine's reader judges the text."""

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat, QTextDocument

from lectern.gui.drawing.theme import LIGHT, Theme

# Within a line: a pattern, its colour in the theme, and whether it is bold. Later ones prevail.
_SPANS = [
    (QRegularExpression(pattern), colour, bold)
    for pattern, colour, bold in (
        (r"^#{1,6} .*", "accent", True),
        (r"^\s*([-*+>]|\d+[.)])(?= )|\|", "accent", True),
        (r"\*\*[^*]+\*\*", "accent", True),
        (r"!?\[[^\]]*\]\([^)]*\)", "accent", False),
        (r"(?<!\\)\$[^$]+\$", "good", False),
        (r"`[^`]+`", "bad", False),
        (r"^\. \. \.\s*$|\\pause\b|^:::.*", "bad", True),
    )
]
# Across lines: what opens it, what closes it, and its colour. Private words are muted.
_BLOCKS = [
    (QRegularExpression(opening), QRegularExpression(closing), colour)
    for opening, closing, colour in (
        (r"<!--", r"-->", "muted"),
        (r"^:::+\s*\{?\.?notes\b", r"^:::+\s*$", "muted"),
        (r"^\s*(```|~~~)", r"^\s*(```|~~~)", "bad"),
        (r"\$\$", r"\$\$", "good"),
    )
]
_OUTSIDE = -1  # the state of a line that ends in no block


class MarkdownHighlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self._theme = LIGHT

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme
        self.rehighlight()

    def highlightBlock(self, text: str) -> None:
        for pattern, colour, bold in _SPANS:
            found = pattern.globalMatch(text)
            while found.hasNext():
                span = found.next()
                self._colour(span.capturedStart(), span.capturedEnd(), colour, bold)
        self.setCurrentBlockState(self._colour_blocks(text, self.previousBlockState()))

    def _colour_blocks(self, text: str, inside: int) -> int:
        """Returns the index of the block in which the line ends."""
        start = at = 0
        while True:
            if inside == _OUTSIDE:
                openings = ((block[0].match(text, at), i) for i, block in enumerate(_BLOCKS))
                found = [
                    (m.capturedStart(), m.capturedEnd(), i) for m, i in openings if m.hasMatch()
                ]
                if not found:
                    return _OUTSIDE
                start, at, inside = min(found)
            _, closing, colour = _BLOCKS[inside]
            if not (end := closing.match(text, at)).hasMatch():
                self._colour(start, self.currentBlock().length(), colour)
                return inside
            self._colour(start, at := end.capturedEnd(), colour)
            inside = _OUTSIDE

    def _colour(self, start: int, end: int, colour: str, bold: bool = False) -> None:
        look = QTextCharFormat()
        look.setForeground(QColor(self._theme.colour(colour)))
        look.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
        self.setFormat(start, end - start, look)
