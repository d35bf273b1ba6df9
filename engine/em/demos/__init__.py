"""The states of a fit, and the steps between them."""
