"""The panels of the KL and Fisher tab."""
