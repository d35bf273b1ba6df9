"""The palette lab's states and steps."""
