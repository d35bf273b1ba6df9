"""Two screens: the slide for the class, and the laptop for the lecturer."""
