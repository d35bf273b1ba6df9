"""The images, and what a palette makes of them."""
