from PySide6.QtTest import QTest

from tests.gui.driver import as_array


def test_plus_counts_on_from_a_number_that_is_still_being_typed(app):
    app.open("em")
    app.set("seed", 3)
    control = app.window.sidebar.controls["seed"]
    control.field.setFocus()
    control.field.selectAll()
    QTest.keyClicks(control.field, "50")
    app.press(f"Raise {control.declaration.label}")
    assert app.run.settings.seed == 51


def test_only_an_error_is_written_in_the_colour_of_errors(app):
    banner, bad = app.window.banner, list(bytes.fromhex(app.view.theme.bad[1:]))
    for post in (banner.tell, banner.complain, banner.tell):
        post("Hello")
        app.settle()
        is_red = (as_array(banner.words.grab().toImage()) == bad).all(axis=2).any()
        assert is_red == (post == banner.complain)
