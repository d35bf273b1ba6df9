"""Pandoc's Markdown, read into blocks: scanner ─▶ elements ─▶ syntax ─▶ reader ─▶ blocks.

The scanner first finds whatever can reach across lines and paragraphs: code, formulas, comments,
divisions, HTML and LaTeX. markdown-it then sees one placeholder for each, and no private word.
"""
