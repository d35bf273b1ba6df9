"""A lecture: scenes of plain data, the model that holds them, and their file."""
