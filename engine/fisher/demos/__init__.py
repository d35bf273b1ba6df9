"""The states and steps of each lesson."""
