"""What shapes cannot express: the network's diagram, the painting tools and the drawing pad."""
