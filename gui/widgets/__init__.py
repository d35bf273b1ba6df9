"""Controls and panels that the tabs share."""
