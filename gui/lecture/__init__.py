"""Preparing a lecture, and giving it."""
