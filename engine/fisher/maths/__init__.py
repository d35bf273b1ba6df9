"""The mathematics of KL and Fisher information: arrays in, arrays out."""
