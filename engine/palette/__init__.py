"""The k-means palette lab: a photograph compressed to k colours."""
