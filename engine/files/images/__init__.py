"""Reading the user's images."""
