"""Immediate-mode drawing: the same calls paint the window, a picture and a PDF page."""
