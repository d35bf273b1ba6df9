"""The points of a run, and their units."""
