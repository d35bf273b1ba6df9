"""Markdown and TeX, as lecturers write them."""
