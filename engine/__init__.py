"""The mathematics and the timeline. Nothing here imports Qt."""
