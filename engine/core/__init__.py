"""What every lab is made of: a pure step, and the timeline that runs it."""
