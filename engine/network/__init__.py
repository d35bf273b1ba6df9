"""A neural network that learns to classify points of the plane."""
