"""The notation and the network's shape, in the real window."""

from lectern.engine.network.lessons import LAB
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.network import focus, weights


def test_the_notation_follows_the_lecturer_to_other_lessons_and_launches(app, relaunch):
    app.open("network", "backprop")
    app.seek(7)
    app.set("notation", "wb")
    assert (app.frame.cursor, app.frame.caption.title) == (7, "Backward pass, layer 1")
    for lesson in LAB.lessons:
        assert "notation" in lesson.offered()
    app.open("network", "loop")
    assert app.run.settings.notation == "wb"
    again = relaunch()
    again.settle()
    assert again.run.settings.notation == "wb"


def test_the_diagram_is_labelled_in_the_notation(app, monkeypatch):
    written, text = [], Canvas.text
    for module in (focus, weights):
        monkeypatch.setattr(module, "draw_formula", lambda _, __, tex, *___: written.append(tex))
    monkeypatch.setattr(
        Canvas, "text", lambda *args, **style: (written.append(args[3]), text(*args, **style))[1]
    )
    app.open("network", "forward")
    app.set("notation", "wb")
    written.clear()
    app.seek(3)
    app.draw_afresh()
    words = " ".join(written)
    assert "W^{[1]}" in words and "b₁[1] = " in words and "Θ" not in words


def test_the_form_spells_out_the_networks_shape(app):
    control = app.window.sidebar.controls["hidden"]
    assert control.meaning.text() == "one hidden layer of 3 units"
    app.set("hidden", "4, 2")
    assert control.meaning.text() == "hidden layers of 4 and 2 units"
