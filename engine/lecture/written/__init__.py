"""A lecture written as a Markdown file."""
