"""The mathematics, in Andrew Ng's notation. It knows nothing of settings or pictures."""
