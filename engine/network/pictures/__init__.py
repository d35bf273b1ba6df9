"""What the panels draw, ready to be drawn."""
