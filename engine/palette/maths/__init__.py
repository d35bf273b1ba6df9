"""k-means on colours: arrays in, arrays out."""
