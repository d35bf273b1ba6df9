"""From the window back to text: a demo as a `lectern` block, and a lecture as Markdown."""
