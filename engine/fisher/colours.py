"""One colour for one thing, in every panel and formula of the tab."""

from ..plots.colours import CLASS_COLOURS

BLUE, ORANGE, GREEN, PINK, VERMILION, _, _, VIOLET = CLASS_COLOURS[:8]

P, Q = BLUE, ORANGE  # also p_θ and p_θ+d, and the data and the model
KL, REVERSE = VIOLET, PINK
FISHER = GREEN  # the quadratic, the ellipse and the natural gradient
PLAIN = VERMILION
CROSS = ORANGE  # cross-entropy
NEUTRAL = CLASS_COLOURS[11]
MARGINAL, CONDITIONAL = GREEN, PINK
CURVATURE = VERMILION
EXTREMES = PINK, Q  # for the least KL and the most
TABLES = ("P", P), ("Q", Q)
