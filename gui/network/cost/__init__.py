"""The panels that build up the cost."""
