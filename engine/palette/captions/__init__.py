"""Every sentence and formula of the palette lab."""
