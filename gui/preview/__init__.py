"""Choosing a table's columns, with its points in view."""
