"""The panels of the logic gates."""
