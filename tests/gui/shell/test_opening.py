import shutil
import sys
from itertools import cycle

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication
from scipy.io import savemat

from lectern.engine.assets import ASSETS
from tests.engine.lessons import essence
from tests.gui.driver import LEFT, PLAIN

PENGUINS, PHOTO = ASSETS / "tables" / "penguins.csv", ASSETS / "photos" / "rocket.jpg"
CONTROL = Qt.KeyboardModifier.ControlModifier


def drop(app, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    how = Qt.DropAction.CopyAction, data, LEFT, PLAIN
    QApplication.sendEvent(app.window, QDragEnterEvent(QPoint(900, 400), *how))
    QApplication.sendEvent(app.window, QDropEvent(QPointF(900, 400), *how))
    app.settle()


def test_a_dropped_table_is_previewed_and_opens_in_the_tab_in_front(app):
    app.open("em")
    drop(app, PENGUINS)
    app.accept_preview()
    assert (app.frame.stage.lab.name, app.run.settings.source.name) == ("em", "penguins.csv")
    assert any("2 rows" in notice for notice in app.frame.file_notices)
    app.press("Close file")
    assert app.run.settings.source is None


@pytest.mark.parametrize(
    ("labels", "lab"),
    [("0 1", "network"), ("-1 -1 1", "network"), ("-1 -1 -1 0 1", "em"), ("NA", "em")],
)
def test_a_table_named_at_launch_opens_where_its_labels_suit(app, tmp_path, labels, lab):
    rows = zip(np.random.default_rng(0).normal(size=(60, 2)), cycle(labels.split()))
    path = tmp_path / "points.csv"
    path.write_text("a,b,label\n" + "".join(f"{x},{y},{label}\n" for (x, y), label in rows))
    app.window.opener.open(path, at_launch=True)
    app.settle()
    assert (app.frame.stage.lab.name, app.run.settings.source.name) == (lab, "points.csv")


@pytest.fixture
def pair(tmp_path):
    labels = np.arange(40) % 2
    np.savetxt(tmp_path / "x.dat", np.random.default_rng(0).normal(size=(40, 2)) + labels[:, None])
    np.savetxt(tmp_path / "y.dat", 2 * labels - 1)
    return [tmp_path / "y.dat", tmp_path / "x.dat"]


@pytest.mark.parametrize("lab", ["network", "em", "fisher"])
@pytest.mark.parametrize("how", ["dropped", "chosen"])
def test_features_and_labels_open_together(app, answers, pair, lab, how):
    app.open(lab)
    if how == "dropped":
        drop(app, *pair)
    else:
        answers.files.append(pair)
        app.key("O", modifier=CONTROL)
    app.accept_preview()
    assert (app.frame.stage.lab.name, app.run.settings.source.name) == (lab, "x.dat with y.dat")
    assert app.run.settings.table_points().classes == ("-1", "1")


def test_a_file_with_no_suffix_opens_as_what_it_holds(app, tmp_path):
    app.open("palette")
    drop(app, shutil.copy(PENGUINS, tmp_path / "birds"))
    app.accept_preview()
    assert app.run.settings.source.name == "birds"
    drop(app, shutil.copy(PHOTO, tmp_path / "rocket"))
    assert (app.frame.stage.lab.name, app.run.settings.source.name) == ("palette", "rocket")


def test_no_dropped_file_is_ignored(app, pair):
    for paths, cause in [
        ((PENGUINS, PHOTO), "An image opens alone"),
        ((PENGUINS, ASSETS / "sample.lectern"), "A lecture opens alone"),
        ((PENGUINS, *pair), "3 files"),
        ((PENGUINS, pair[0]), "344 rows, but y.dat has 40 labels"),
    ]:
        drop(app, *paths)
        assert cause in app.message


def test_the_preview_reads_the_file_again_in_another_encoding(app, tmp_path):
    rows = "".join(f"{i},5;{i * i % 7},25;{i % 5},5\n" for i in range(20))
    (tmp_path / "t.csv").write_bytes(f"μήκος;μάζα;ύψος\n{rows}".encode("cp1253"))
    app.open("em")
    drop(app, tmp_path / "t.csv")
    dialog = QApplication.activeModalWidget()
    assert "not Unicode" in dialog.notices.text()
    app.choose(dialog.combos["y"], dialog.combos["y"].itemData(2))
    app.choose(dialog.readings["encoding"], "utf-8")
    assert "not written in utf-8" in dialog.error.text()
    app.choose(dialog.readings["encoding"], "cp1253")
    assert not dialog.notices.isVisible()
    app.accept_preview()
    assert app.run.settings.table_points().names == ("μήκος", "ύψος")


def test_the_preview_offers_the_variables_that_fit_then_and_later(app, tmp_path):
    x = np.random.default_rng(0).normal(size=(30, 2))
    savemat(tmp_path / "t.mat", {"X": x, "Xval": x + 1, "yval": np.arange(30) % 2})
    app.open("em")
    drop(app, tmp_path / "t.mat")
    app.accept_preview()
    assert app.run.settings.label == "none"
    app.window.opener.choose_columns()
    app.settle()
    app.choose(QApplication.activeModalWidget().readings["variable"], "Xval")
    app.accept_preview()
    assert app.run.settings.label == "yval"
    assert np.array_equal(app.run.settings.table_points().xy.T, x + 1)


def test_an_image_goes_to_its_own_tab_and_stays_through_its_lessons(app, answers):
    answers.files.append(PHOTO)
    app.key("O", modifier=CONTROL)
    assert app.window.top.tabs["palette"].isChecked()
    app.open("palette", "bits")
    assert app.run.settings.source.name == "rocket.jpg"
    assert app.window.preferences.recent == [str(PHOTO)]


def test_pasted_cells_are_a_table_even_with_a_picture_of_them(app):
    data = QMimeData()
    data.setText(
        "a\tb\tkind\n" + "".join(f"{i / 7}\t{i % 5}.5\t{'xy'[i > 9]}\n" for i in range(20))
    )
    data.setImageData(QImage(str(PHOTO)))
    app.window.opener.take(data)
    app.settle()
    app.accept_preview()
    assert [column.name for column in app.run.settings.source.columns] == ["a", "b", "kind"]


def test_a_pasted_image_keeps_its_pixels(app):
    path = ASSETS / "photos" / "coffee.png"
    QApplication.clipboard().setImage(QImage(str(path)))
    app.key("V", modifier=CONTROL)
    QApplication.clipboard().clear()
    assert np.array_equal(app.run.settings.source.pixels, Image.open(path))


@pytest.mark.parametrize("name", ["a.csv", "a.png", "a.xlsx", "a.lectern", "<b>a.bin"])
@pytest.mark.parametrize("fault", ["empty", "binary", "cut short", "folder", "missing"])
def test_a_bad_file_gets_a_message_and_the_screen_stays(app, tmp_path, name, fault):
    if "<" in name and sys.platform == "win32":
        pytest.skip("Windows allows no such name")
    path = tmp_path / name
    if fault == "folder":
        path.mkdir()
    elif fault != "missing":
        noise = np.random.default_rng(0).bytes(4000)
        path.write_bytes({"empty": b"", "binary": noise}.get(fault, PHOTO.read_bytes()[:9000]))
    before = essence(app.frame)
    drop(app, path)
    assert name in app.message
    assert "Error" not in app.message
    assert essence(app.frame) == before


def test_saving_a_result_never_replaces_the_source_unasked(app, answers, tmp_path):
    source = shutil.copy(ASSETS / "photos" / "chelsea.png", tmp_path / "cat.png")
    original = source.read_bytes()
    drop(app, source)
    button = f"{app.frame.stage.lesson.outputs[0].label}…"
    answers.files += [tmp_path / "cat", tmp_path / "small"]
    answers.choices.append("Cancel")
    app.press(button)
    app.press(button)
    assert source.read_bytes() == original
    assert len(Image.open(tmp_path / "small.png").convert("RGB").getcolors()) == 16
