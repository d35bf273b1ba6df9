"""Reading and writing what users bring and take away."""
