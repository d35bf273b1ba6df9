import os
import shlex
import subprocess
import sys
from configparser import ConfigParser

import imageio_ffmpeg
import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QAction, QFileOpenEvent, QGuiApplication
from PySide6.QtWidgets import QFileDialog

from lectern.engine.assets import ASSETS
from lectern.engine.errors import LecternError
from lectern.engine.files.atomic import replacing
from lectern.gui.app import FileOpenFilter
from lectern.gui.system.versions import own_version
from lectern.main import main
from tests import ROOT
from tests.gui.lecture.steps import add


def test_the_version_is_printed_and_about_copies_the_libraries_too(app, answers, capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"lectern {own_version()}\n"
    answers.choices.append("Copy")
    app.menu("Help", "About Lectern")
    lines = QGuiApplication.clipboard().text().splitlines()
    assert {f"Lectern {own_version()}", f"numpy {np.__version__}"} < set(lines)


def test_piped_output_loses_no_letter_in_any_code_page(tmp_path):
    def run(*words):
        environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
        command = [sys.executable, ROOT / "main.py", *words]
        return subprocess.run(command, capture_output=True, env=environment, encoding="utf-8")

    assert "λ" in run("lessons").stdout
    assert "λ 講義.csv" in run("run", "em", "--data", tmp_path / "λ 講義.csv").stderr


def test_dialogs_start_in_the_lectures_folder_and_show_either_case(
    app, answers, monkeypatch, tmp_path
):
    (folder := tmp_path / "Лекция 1 講義").mkdir()
    add(app, "One")
    answers.files.append(folder / "week.lectern")
    app.menu("File", "Save lecture")
    asked = []
    for dialog, nothing in (("getSaveFileName", ""), ("getOpenFileNames", [])):
        monkeypatch.setattr(QFileDialog, dialog, lambda *a, n=nothing: asked.append(a) or (n, ""))
    app.menu("File", "Save a copy for students…")
    app.menu("File", "Open…")
    assert [each[2] for each in asked] == [str(folder / "week-students.lectern"), str(folder)]
    assert {"*.jpg", "*.JPG"} < set(asked[1][3].split())


@pytest.mark.parametrize("as_url", [True, False])
def test_a_dropped_web_address_is_called_one(app, as_url):
    data, address = QMimeData(), "https://example.org/cat.png"
    data.setUrls([QUrl(address)]) if as_url else data.setText(address)
    app.window.opener.take(data)
    app.settle()
    assert "web address" in app.message


def test_a_file_from_finder_opens_and_macos_moves_only_quit_and_about(app):
    FileOpenFilter(app.window).eventFilter(
        app.window, QFileOpenEvent(str(ASSETS / "sample.lectern"))
    )
    app.wait(lambda: app.window.lecture.scenes)
    actions = [a for menu in app.window.menus.named.values() for a in menu.actions()]
    plain = [each for each in actions if not (each.isSeparator() or each.menu())]
    moved = {each.text() for each in plain if each.menuRole() != QAction.MenuRole.NoRole}
    assert moved == {"Quit", "About Lectern"}
    assert {"Copy", "Paste"} < {each.text() for each in plain}


def test_a_video_is_bt709_and_keeps_its_colours(prepared, tmp_path):
    for name in ("a.mp4", "a.png"):
        words = "palette", "--iterations", "0", "--size", "640x360", "--out", str(tmp_path / name)
        assert main(["export", *words]) == 0
    frames = imageio_ffmpeg.read_frames(str(tmp_path / "a.mp4"))
    assert "bt709" in next(frames)["pix_fmt"]
    last = np.frombuffer(list(frames)[-1], np.uint8).reshape(360, 640, 3).astype(int)
    assert abs(last - Image.open(tmp_path / "a.png")).mean() < 3


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows keeps an open file in place")
def test_a_file_that_is_open_elsewhere_is_refused_before_the_work(tmp_path):
    (target := tmp_path / "a.pdf").write_text("old")
    with target.open(), pytest.raises(LecternError, match="Close it there"), replacing(target):
        pytest.fail("the work began")
    assert target.read_text() == "old"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has desktop entries")
def test_the_desktop_entry_starts_this_copy_and_claims_lectures(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert main(["desktop"]) == 0
    entry = ConfigParser(interpolation=None)
    entry.read(tmp_path / "applications" / "lectern.desktop")
    *command, files = shlex.split(entry["Desktop Entry"]["Exec"])
    assert files == "%F"
    assert subprocess.check_output([*command, "--version"]).startswith(b"lectern ")
    kind = entry["Desktop Entry"]["MimeType"].rstrip(";")
    assert kind in (tmp_path / "mime" / "packages" / "lectern.xml").read_text()
    assert list(tmp_path.glob(f"icons/**/{entry['Desktop Entry']['Icon']}.svg"))
