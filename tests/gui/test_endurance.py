import os
import subprocess
import sys
from pathlib import Path

import pytest

from lectern.engine.assets import ASSETS
from lectern.engine.lecture.file import read_lecture
from tests.soak.hurried import Soak

ROOT = Path(__file__).parents[2]


def launched(script, home, *arguments):
    """`main` in a process of its own, running `script` once the first picture is there."""
    command = [sys.executable, "-m", "tests.scripted", script, *map(str, arguments)]
    environment = {**os.environ, "LECTERN_HOME": str(home)}
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, timeout=120)


def test_features_and_labels_open_together_at_launch(tmp_path):
    (tmp_path / "x.dat").write_text("".join(f"{i / 7} {i % 5}.5\n" for i in range(20)))
    (tmp_path / "y.dat").write_text("0\n1\n" * 10)
    done = launched("print_source_and_die", tmp_path, tmp_path / "x.dat", tmp_path / "y.dat")
    assert done.stdout.strip() == b"x.dat with y.dat"


def test_a_hurried_random_user_meets_no_fault(app, tmp_path):
    (tmp_path / "files").mkdir()
    app.window.resize(1280, 720)
    assert Soak(app, 0, tmp_path / "files").run(400) == []


@pytest.mark.parametrize("file", ["tables/penguins.csv", "photos/coffee.png", "sample.lectern"])
@pytest.mark.parametrize("script", ["close_at_once", "close_mid_run"])
def test_closing_in_the_middle_of_work_exits_cleanly(tmp_path, script, file):
    done = launched(script, tmp_path, ASSETS / file)
    assert (done.returncode, b"Traceback" in done.stderr) == (0, False)


def test_unsaved_scenes_are_recovered_after_a_kill(tmp_path):
    assert launched("add_scene_and_die", tmp_path).returncode != 0
    recovered = launched("print_scenes_and_die", tmp_path).stdout.split()
    assert recovered == [b"1", b"Lecture", b"unsaved"]


def test_a_kill_during_a_save_leaves_the_old_lecture(tmp_path):
    lecture = tmp_path / "talk.lectern"
    lecture.write_bytes((ASSETS / "sample.lectern").read_bytes())
    scenes = len(read_lecture(lecture).scenes)
    assert launched("die_while_saving", tmp_path, lecture).returncode != 0
    assert lecture.read_bytes() == (ASSETS / "sample.lectern").read_bytes()
    recovered = launched("print_scenes_and_die", tmp_path, lecture).stdout.split()
    assert recovered == [b"%d" % (scenes + 1), b"talk", b"unsaved"]
