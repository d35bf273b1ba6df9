"""Tables shaped like well-known ones, whose right columns a reader sees at once."""

import numpy as np
import pytest

from lectern.engine.files.tables.points import guess
from lectern.engine.files.tables.reader import parse_table
from lectern.engine.labs import lab

N = 240
ROW = np.arange(N)
RANDOM = np.random.default_rng(0)
A, B, C = RANDOM.normal(30, 5, (3, N)).round(2)
FLAG, OTHER_FLAG = RANDOM.integers(2, size=(2, N))
SCORE, OTHER_SCORE = RANDOM.integers(1, 11, (2, N))
SERIAL = RANDOM.choice(900_000, N, replace=False) + 100_000
COUNT = RANDOM.poisson(1.5, N) + 1
INCOME = RANDOM.lognormal(11, 0.6, N).astype(int)


def pick(*words):
    return RANDOM.choice(words, N)


def table_of(columns):
    """A dictionary has a header, and a list has none."""
    named = isinstance(columns, dict)
    rows = zip(*(columns.values() if named else columns), strict=True)
    lines = [",".join(map(str, row)) for row in [*([columns] * named), *rows]]
    return parse_table("\n".join(lines), "t")


TICKETS = np.where(ROW % 4, SERIAL.astype(str), np.char.add("PC ", SERIAL.astype(str)))
NAMED = {
    "a ticket": ({"Age": A, "Ticket": TICKETS, "Fare": B, "Survived": FLAG}, "Age Fare Survived"),
    "a numeric ticket": ({"age": A, "ticket": SERIAL, "fare": B}, "age fare none"),
    "a rising key": ({"code": np.sort(SERIAL), "a": SCORE, "b": OTHER_SCORE * 0.5}, "a b none"),
    "an income": ({"income": INCOME, "age": A, "spent": B}, "income age none"),
    "an outcome": ({"survived": FLAG, "a": A, "b": B, "class": pick(*"FST")}, "a b survived"),
    "a train flag": ({"a": A, "b": B, "train": pick("T", "F")}, "a b none"),
    "a split": ({"a": A, "b": B, "sick": FLAG, "group": pick("Train", "Test")}, "a b sick"),
    "a count": ({"a": A, "b": B, "smoker": pick("No", "Yes"), "size": COUNT}, "a b smoker"),
    "only a count": ({"a": A, "b": B, "children": ROW % 5}, "a b none"),
    "types in runs": ({"a": A, "b": B, "type": ROW // 80}, "a b type"),
    "types apart": ({"a": A + 30 * (ROW % 3), "b": B, "type": ROW % 3}, "a b type"),
    "dummies": ({"x_1": FLAG, "x_2": 1 - FLAG, "x_3": A, "x_4": B, "y": C}, "x_3 x_4 none"),
    "gaps": ({"a": np.where(ROW % 5 < 3, A, np.nan), "b": B, "c": C}, "b c none"),
    "gaps in x": ({"x": np.where(ROW % 5, np.nan, A), "y": B, "c": C}, "y c none"),
    "codes": ({"a": np.where(ROW % 5, -999, A), "b": B, "c": C}, "b c none"),
    "a deck": ({"a": A, "b": B, "sex": pick(*"fm"), "deck": pick(*"AB", *[""] * 8)}, "a b sex"),
}


@pytest.mark.parametrize("case", NAMED)
def test_with_a_header(case):
    columns, expected = NAMED[case]
    assert guess(table_of(columns)) == tuple(expected.split())


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ([np.sort(SERIAL), SCORE, OTHER_SCORE, 2 + 2 * FLAG], (2, 3, 4)),
        ([SERIAL, pick("M", "B"), A, B, C], (3, 4, 2)),
        ([SERIAL, SERIAL[::-1], ROW // 80], (1, 2, 3)),
        ([A, B, ROW * 7 % 30 + 1], (1, 2, None)),
    ],
    ids=["identifier", "identifier and diagnosis", "large coordinates", "days"],
)
def test_without_a_header(columns, expected):
    assert guess(table_of(columns)) == tuple(f"Column {i}" if i else "none" for i in expected)


@pytest.mark.parametrize("classes", [15, 31])
@pytest.mark.parametrize("in_turns", [False, True])
def test_many_clusters_each_get_a_component(classes, in_turns):
    labels = ROW % classes if in_turns else np.sort(ROW % classes)
    table = table_of([A + 60 * (labels % 6), B + 60 * (labels // 6), labels + 1])
    em = lab("em")
    assert em.settings(em.lesson("sandbox"), {"source": table}).k == classes
    assert em.claims(table)
