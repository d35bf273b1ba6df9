"""The neural network tab's panels."""
