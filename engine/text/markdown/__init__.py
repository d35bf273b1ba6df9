"""Pandoc's Markdown: text ─scanner─▶ elements ─syntax─▶ markdown-it's nodes ─reader─▶ blocks.

The scanner first finds whatever can reach across lines and paragraphs: code, formulas, comments,
divisions, HTML and LaTeX. markdown-it then sees one placeholder for each, and no private word.
Its plugins for these would not do: they cut a formula at a table's bar or a line's "+", take
`width=50%` for no attribute, and end notes at an inner `:::` or a comment at a blank line.
"""
