"""Lecturers' own lessons: loading their code, guarding against its mistakes, and replaying it."""
