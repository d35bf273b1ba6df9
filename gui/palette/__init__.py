"""The panels of the k-means palette lab."""
