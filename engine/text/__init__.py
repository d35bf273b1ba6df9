"""Numbers and formulas as words."""
