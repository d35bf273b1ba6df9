import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from lectern.engine.assets import ASSETS
from lectern.engine.labs import TITLES, lab
from lectern.main import _progress_printer, main
from tests.engine.lecture.scenes import rewritten

MAIN = str(Path(__file__).parents[1] / "main.py")
PENGUINS = str(ASSETS / "tables" / "penguins.csv")


@pytest.fixture
def run(capsys):
    def run(*words):
        assert main(["run", *map(str, words)]) == 0
        return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)

    return run


def test_lessons_lists_every_lesson(capsys):
    assert main(["lessons"]) == 0
    listed = [tuple(line.split()[:2]) for line in capsys.readouterr().out.splitlines()]
    assert listed == [(name, each.name) for name in TITLES for each in lab(name).lessons]


def test_the_published_cases(run, reference, tmp_path):
    tables, out = reference / "tables", tmp_path / "peppers.png"
    assert run("network", "--data", tables / "triangle.csv")["accuracy"] == 1
    gaussian = "family=gaussian", "--set", "theta=[0,1]", "--set", "shift=[0.5,0.5]"
    fisher = run("fisher", "--set", *gaussian)
    assert (fisher["kl"], fisher["quadratic"]) == pytest.approx((0.183243, 0.375), abs=1e-6)
    em = run("em", "--data", tables / "ds3_train.csv", "--set", "k=4")
    assert em["objective"] == pytest.approx(-2344.61, abs=0.005)
    run("palette", "--data", reference / "images" / "peppers-large.tiff", "--out", out)
    assert len(Image.open(out).convert("RGB").getcolors()) == 16


@pytest.mark.parametrize("name", ["network", "em", "palette"])
@pytest.mark.parametrize("iterations", [0, 3, 300])
def test_iterations_are_exact(run, name, iterations):
    assert run(name, "--iterations", iterations)["iterations"] == iterations


def test_an_exported_lecture_reports_what_its_lab_does_at_the_opening_step(run, tmp_path):
    options, out = ["em", "--data", PENGUINS, "--set", "k=2"], str(tmp_path / "em.lectern")
    assert main(["export", *options, "--iterations", "3", "--out", out]) == 0
    words = {"title": "", "subtitle": "", "notes": "", "lab": "em", "lesson": "sandbox"}
    assert run(out) == {"scenes": [words | {"report": run(*options, "--iterations", 0)}]}


def test_a_lecture_is_exported_without_its_notes_unless_they_are_asked_for(run, tmp_path):
    def annotate(index):
        index["scenes"] = [index["scenes"][0] | {"notes": "Ask Room 4."}, {"kind": "hologram"}]

    lecture = rewritten(Path(shutil.copy(ASSETS / "sample.lectern", tmp_path)), annotate)
    for flags, notes in (([], ""), (["--notes"], "Ask Room 4.")):
        assert main(["export", str(lecture), "--out", str(tmp_path / "out.lectern"), *flags]) == 0
        demo, unknown = run(tmp_path / "out.lectern")["scenes"]
        assert (demo["notes"], unknown["lab"], unknown["report"]) == (notes, None, None)
        assert "does not know" in unknown["problem"]


def test_run_imports_no_qt_and_tells_of_skipped_rows_on_stderr():
    command = [sys.executable, "-X", "importtime", MAIN, "run", "em", "--data", PENGUINS]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert json.loads(done.stdout)["points"] == 342
    assert "PySide6" not in done.stderr
    assert "2 rows" in done.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("run svm", "no lab 'svm'"),
        ("run em --lesson nothing", "no lesson 'nothing'"),
        ("run em --set clusters=3", "no setting 'clusters'"),
        ("run em --set k=99", "from 1 to 32"),
        ("run em --set k=NaN", "from 1 to 32"),
        ("run em --set k", "KEY=VALUE"),
        ("run em --iterations -1", "whole number"),
        ("run em --data missing.csv", "does not exist"),
        ("run em --data .", "folder"),
        ("run em --data photo.png", "not a table"),
        ("run palette --data empty.png", "is empty"),
        ("run palette --data photo.png --out ./photo.png", "input"),
        ("run palette --out nowhere/out.png", "Cannot write"),
        ("run palette --out out.doc", "ends in .png"),
        ("export em --out out.doc", ".pdf"),
        ("export em --out out.png --size 99999x100", "16,384"),
        ("export empty.lectern --out out.pdf", "damaged"),
        ("export missing.lectern --out out.pdf", "No such file"),
        ("export empty.lectern --out empty.lectern", "--force"),
        ("export em --out out.pdf --notes", "--notes"),
        ("run empty.lectern --set k=2", "its own settings"),
        ("run empty.lectern --out out.csv", "use `export`"),
        (
            "export network --lesson overfitting --set optimiser=momentum --set rate=1000000 "
            "--iterations 60 --out o.png",
            "overflows",
        ),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(words, cause, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ASSETS / "photos" / "chelsea.png", "photo.png")
    for name in ("empty.png", "empty.lectern"):
        Path(name).touch()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    try:
        status = main(words.split())
    except SystemExit as leaving:
        status = leaving.code
    printed = capsys.readouterr()
    assert (status, printed.out, printed.err.count("\n")) == (2, "", 1)
    assert cause in printed.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.skipif(
    sys.platform != "linux", reason="only Linux leaves Qt's libraries to the system"
)
def test_a_missing_system_library_gets_the_install_line(capsys, monkeypatch):
    monkeypatch.setattr("lectern.gui.system.libraries.ALWAYS", {"libabsent.so.1": "libabsent1"})
    assert main([]) == 2
    assert "sudo apt-get install libabsent1" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows gives a closed pipe another error")
def test_a_reader_that_stops_early_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, MAIN, "run", "em"]
    ended = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ended.returncode, ended.stderr) == (141, b"")


def test_inner_work_does_not_hide_the_progress_of_an_export(monkeypatch, capsys):
    monkeypatch.setenv("LECTERN_PROGRESS", "1")
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr("lectern.main.time", clock)
    show = _progress_printer()
    clock.monotonic = lambda: 1
    for doing in ("Computing the steps", "Exporting", "Exporting"):
        show(doing, 0.5)
    assert capsys.readouterr().err == " 50% Computing the steps\n 50% Exporting\n"
