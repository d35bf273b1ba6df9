"""Handing out: pictures, slides and animations."""
