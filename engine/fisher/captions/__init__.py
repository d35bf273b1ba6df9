"""Each lesson's sentences and formulas."""
