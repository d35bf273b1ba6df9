"""The panels of the handwritten digits."""
