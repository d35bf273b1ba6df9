"""Questions to do by hand. Each serves several lessons."""
