"""What each lesson does at a step, and what it says of it."""
