"""States, and the steps between them."""
