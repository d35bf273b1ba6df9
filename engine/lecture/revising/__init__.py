"""A lecture follows its Markdown or its PDF, and the lecturer's work stays with its slide."""
