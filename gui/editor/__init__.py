"""Preparing a lecture: its scenes as pictures, their words and notes, and the gallery of demos."""
