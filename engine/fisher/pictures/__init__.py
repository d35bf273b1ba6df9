"""What each lesson's panels draw."""
