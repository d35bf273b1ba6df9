"""What the panels draw, in the file's units."""
