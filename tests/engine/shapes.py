"""Reads what a lesson has drawn."""

from lectern.engine.plots.shapes import Chart, Group


def panel_named(run, name):
    return next(panel for panel in run.panels if panel.name == name)


def every_shape(picture):
    """At any depth, and in the charts that a custom picture holds."""
    if isinstance(picture, Chart | Group):
        inside = picture.shapes
    else:
        parts = picture if isinstance(picture, tuple) else getattr(picture, "__dict__", {}).values()
        inside = [each for each in parts if isinstance(each, Chart)]
    for shape in inside:
        yield shape
        yield from every_shape(shape)


def drawn(run, panel, kind, **style):
    """The shapes of this kind and style in a panel, from the back."""
    found = (each for each in every_shape(panel_named(run, panel).picture) if type(each) is kind)
    return [each for each in found if all(getattr(each, key) == style[key] for key in style)]
