"""Questions on paper, and their keys."""
