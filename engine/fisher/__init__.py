"""KL divergence and Fisher information, from entropy to the natural gradient."""
