"""The computer that Lectern runs on. Nothing here imports Qt."""
