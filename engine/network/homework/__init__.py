"""What students take home from this lab."""
