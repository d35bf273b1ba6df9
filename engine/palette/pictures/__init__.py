"""What the palette lab's panels draw."""
