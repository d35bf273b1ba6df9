"""Every sentence and formula of the lab."""
