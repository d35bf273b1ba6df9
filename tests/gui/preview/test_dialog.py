import threading

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox
from shiboken6 import isValid

from lectern.engine.assets import ASSETS
from lectern.engine.files.tables import settings as table_settings
from lectern.engine.files.tables.reader import parse_table, read_table
from lectern.engine.files.tables.settings import TableSettings
from lectern.engine.plots.colours import CLASS_RGB, rgb_of
from lectern.gui.drawing.theme import LIGHT
from lectern.gui.preview.dialog import TablePreview
from tests.gui.driver import as_array

PENGUINS = read_table(ASSETS / "tables/penguins.csv")


@pytest.fixture
def show(app):
    def opened(table=PENGUINS, columns=("", "", ""), settle=True):
        x, y, label = columns
        settings = TableSettings(source=table, x=x, y=y, label=label)
        dialog = TablePreview(app.window, app.window.engine, settings, LIGHT, 1)
        dialog.open()
        if settle:
            app.settle()
        return dialog

    return opened


@pytest.fixture
def busy(app):
    """Holds the engine up until it is set."""
    release = threading.Event()
    app.window.engine.submit(lambda: release.wait(30), lambda _: None)
    yield release
    release.set()


def columns_of(dialog):
    return {key: dialog.chosen[key] for key in dialog.combos}


def colour_at(dialog, x, y):
    pixels = as_array(dialog.plot.grab().toImage())
    at = dialog.plot.graph.getViewBox().mapViewToScene(QPointF(x, y)).toPoint()
    return pixels[at.y(), at.x()]


def test_it_opens_on_the_guess_and_counts_skipped_rows(show):
    dialog = show()
    shown = [combo.currentText() for combo in dialog.combos.values()]
    assert shown == ["bill_length_mm", "bill_depth_mm", "species"]
    assert dialog.summary.text() == "342 points in 3 classes · 2 rows skipped"
    assert dialog.notices.isVisible() and "Skipped 2 rows" in dialog.notices.text()
    assert dialog.plot.preview.classes == (("Adelie", 151), ("Chinstrap", 68), ("Gentoo", 123))
    for index, bird in enumerate([(32.1, 15.5), (58, 17.8), (59.6, 17)]):
        assert abs(colour_at(dialog, *bird) - CLASS_RGB[index]).max() < 10


def test_choosing_columns_redraws_and_enter_accepts(app, show):
    dialog = show()
    app.choose(dialog.combos["y"], "body_mass_g")
    app.choose(dialog.combos["label"], "sex")
    assert dialog.isVisible() and dialog.plot.preview.unlabelled == 9
    assert abs(colour_at(dialog, 59.6, 6050) - CLASS_RGB[1]).max() < 10
    QTest.keyClick(dialog.combos["label"], Qt.Key.Key_Return)
    assert dialog.result() == dialog.DialogCode.Accepted
    assert columns_of(dialog) == {"x": "bill_length_mm", "y": "body_mass_g", "label": "sex"}


def test_a_wild_row_is_marked_and_one_click_puts_it_back(app, show):
    rows = "".join(f"{20 + i % 11}.5,{i % 7}.5\n" for i in range(40))
    dialog = show(parse_table(f"{rows}2450,3\n", "t"))
    assert dialog.summary.text() == "40 points · 1 row skipped"
    assert "2450 on line 41" in dialog.notices.text()
    right = dialog.plot.preview.dots.extent.right
    assert right < 32 and abs(colour_at(dialog, right, 3) - rgb_of(LIGHT.bad)).max() < 10
    app.press("Put back 1 wild value")
    assert (dialog.summary.text(), dialog.chosen["wild"]) == ("41 points", "keep")
    app.press("Leave out wild values")
    assert dialog.chosen["wild"] == "auto" and dialog.isVisible()


def test_the_meaning_of_minus_one_is_shown_and_can_be_changed(app, show):
    assert not any(each.isVisible() for each in (*show().readings.values(), show().wild))
    dialog = show(parse_table("".join(f"{i}.5,{i % 7}.5,{i % 2 * 2 - 1}\n" for i in range(9)), "t"))
    assert dialog.readings["minus_one"].currentText() == "A class"
    app.choose(dialog.readings["minus_one"], "unlabelled")
    assert (dialog.plot.preview.unlabelled, dialog.chosen["minus_one"]) == (5, "unlabelled")


def test_present_settings_are_shown_and_the_axes_swap(app, show):
    dialog = show(columns=("5", "BODY_MASS_G", "none"))
    app.choose(dialog.combos["x"], "body_mass_g")
    assert columns_of(dialog) == {"x": "body_mass_g", "y": "flipper_length_mm", "label": "none"}
    assert dialog.combos["y"].currentText() == "flipper_length_mm"
    assert dialog.combos["x"].findData("species") == -1


def test_a_bad_choice_is_explained_in_place_until_it_is_mended(app, show):
    dialog = show()
    app.choose(dialog.combos["label"], "bill_length_mm")
    assert dialog.error.isVisible() and "more than 100" in dialog.error.text()
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    assert dialog.isVisible() and not dialog.ok.isEnabled()
    app.choose(dialog.combos["label"], "none")
    assert not dialog.error.isVisible()
    app.press(dialog.ok)
    assert dialog.result() == dialog.DialogCode.Accepted


def test_settings_that_name_no_column_can_be_mended(app, show):
    dialog = show(columns=("wing", "", ""))
    assert "no column “wing”" in dialog.error.text()
    app.choose(dialog.combos["y"], "body_mass_g")
    assert columns_of(dialog) == {"x": "bill_length_mm", "y": "body_mass_g", "label": "species"}


@pytest.mark.parametrize("keys", [["Return"], ["Return", "Escape"]])
def test_a_hurried_enter_waits_for_the_answer(app, show, busy, keys):
    dialog = show(settle=False)
    for key in keys:
        QTest.keyClick(dialog, getattr(Qt.Key, f"Key_{key}"))
    assert not dialog.ready and not dialog.result()
    busy.set()
    app.settle()
    assert not dialog.isVisible()
    assert bool(dialog.result()) == (keys == ["Return"])


def test_an_answer_after_closing_does_no_harm(app, show, busy):
    dialog = show(settle=False)
    dialog.deleteLater()
    app.wait(lambda: not isValid(dialog))
    busy.set()
    app.settle()
    assert not dialog.ready and QApplication.activeModalWidget() is None


def test_many_points_are_selected_and_rasterised_on_the_engine_thread(show, monkeypatch):
    threads, select = [], table_settings.select
    monkeypatch.setattr(
        table_settings,
        "select",
        lambda *choice: threads.append(threading.current_thread().name) or select(*choice),
    )
    dialog = show(parse_table("".join(f"{i % 97}.5,{i % 89}.5\n" for i in range(9000)), "t"))
    assert threads == ["engine"]
    assert dialog.plot.preview.dots.image is not None
    pixels = as_array(dialog.plot.grab().toImage())
    assert (pixels == CLASS_RGB[0]).all(axis=2).sum() > 20_000


def test_names_stay_text_and_do_not_widen_the_dialog(show):
    long = "$\\frac{" * 200
    dialog = show(parse_table(f"<b>x,{long},身高\n1,2,=1+1\n3,,b\n5,7,=1+1\n6,1,b\n", "<i>t"))
    assert columns_of(dialog) == {"x": "<b>x", "y": long, "label": "身高"}
    assert "“<b>x”" in dialog.notices.text()
    assert dialog.notices.textFormat() == Qt.TextFormat.PlainText
    assert dialog.width() == 1180
    controls = dialog.findChildren(QComboBox) + dialog.findChildren(QAbstractButton)
    assert all(each.accessibleName() and each.toolTip() for each in controls)
