"""A soak that passes means something only if its model and its search can fail."""

import json
import zipfile
from types import SimpleNamespace

import numpy as np
import pytest

from tests.soak import marks
from tests.soak.ledger import Ledger


def save(path, *scenes, **members):
    index = {"scenes": [{"title": title, "subtitle": note} for title, note in scenes]}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {"lecture.json": json.dumps(index), **members}.items():
            archive.writestr(name, content)
    return path


@pytest.fixture
def ledger(tmp_path):
    (tmp_path / "recovery").mkdir()
    return Ledger(tmp_path, tmp_path / "recovery")


def test_a_word_is_lost_unless_it_is_saved_or_in_a_recovery_copy(ledger, tmp_path):
    for word in ("s1w1", "s1w2", "s3w3"):
        ledger.typed(word, SimpleNamespace(alive=True))
    save(tmp_path / "talk.lectern", ("s1w1", ""))
    save(tmp_path / "recovery" / "copy.lectern", ("s1w1", "s1w2"))
    assert (ledger.lost(), ledger.unsaved(), ledger.misplaced()) == ({"s3w3"}, {"s1w2", "s3w3"}, [])
    save(tmp_path / "other.lectern", ("s3w3", "s1w2"))
    assert ledger.misplaced() == [{"s3w3", "s1w2"}]


def test_discard_gives_up_only_what_that_window_held_when_it_asked(ledger):
    one, other = SimpleNamespace(alive=True), SimpleNamespace(alive=True)
    ledger.typed("s1w1", one)
    ledger.typed("s1w2", other)
    ledger.discarded(one, ["1. s1w1"])
    ledger.typed("s1w3", one)
    assert ledger.lost() == {"s1w2", "s1w3"}


def test_every_mark_is_found_inside_a_lecture(tmp_path):
    planted, numbers = marks.planted(), np.array([*marks.NUMBERS.values()]).tobytes()
    path = save(tmp_path / "talk.lectern", (marks.FOLDER, ""), numbers=numbers, **planted)
    assert marks.in_file(path) == {*marks.TEXTS, *marks.NUMBERS, marks.COLOUR}
    assert marks.in_file(save(path, ("width", "alder"))) == set()
