"""The figures that several lessons draw."""
