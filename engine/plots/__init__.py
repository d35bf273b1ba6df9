"""The shapes that a lesson draws with, in the data's coordinates."""
