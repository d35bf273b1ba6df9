"""Lessons in which one step is a whole palette, not half an iteration."""
