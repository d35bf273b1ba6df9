"""One demo for each lesson: its settings, its steps, its words and its picture."""
