"""Pandoc's Markdown: text ─scanner─▶ elements ─syntax─▶ markdown-it's nodes ─reader─▶ blocks.

The scanner first finds whatever can reach across lines and paragraphs: code, formulas, comments,
divisions, HTML and LaTeX. markdown-it then sees one placeholder for each, and no private word.
"""
