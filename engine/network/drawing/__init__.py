"""What several lessons draw: the plane of the data, the network's diagram, and the cost's curve."""
