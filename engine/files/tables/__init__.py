"""The one table reader that every lab uses, and the choice of x, y and label."""
