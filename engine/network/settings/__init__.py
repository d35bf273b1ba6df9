"""Everything that can be set in this lab."""
