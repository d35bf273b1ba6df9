"""Codes for "missing", lone far values and −1 do not spoil a run, and honest values stay."""

import numpy as np
import pytest

from lectern.engine import batch
from lectern.engine.files.tables.points import select
from lectern.engine.files.tables.reader import parse_table
from lectern.engine.files.tables.table import Table
from lectern.engine.files.tables.wild import find_wild
from lectern.engine.labs import lab


def table_of(xy, labels):
    rows = "".join(f"{a},{b},{k}\n" for (a, b), k in zip(xy, labels, strict=True))
    return parse_table(f"a,b,class\n\n{rows}", "t.csv")


def report(lab_name, table):
    lesson = lab(lab_name).lesson(lab(lab_name).file_lesson)
    settings = lab(lab_name).settings(lesson, {"source": table})
    demo = lesson.demo(settings, lesson.demo.prepare(settings))
    return demo.report(batch.run(demo, None))


@pytest.mark.parametrize(
    ("rows", "value", "notice"),
    [
        (
            range(2, 60, 8),
            -999,
            "8 rows in which “a” is -999, a code for “missing”: first on line 5",
        ),
        ([9], 9999, "1 row in which “a” is 9999, a code for “missing”: on line 12"),
        ([4, 40], 99.9, "2 rows in which “a” is 99.9"),
        (range(0, 60, 6), -200, "10 rows in which “a” is -200, a code"),
        ([9], 20317, "far from the rest of “a”: 20317 on line 12"),
        ([9], -203.1, "-203.1 on line 12"),
    ],
)
def test_every_lab_runs_as_if_the_wild_rows_were_not_there(blobs, rows, value, notice):
    xy, labels = blobs
    clean = table_of(np.delete(xy, rows, axis=0), np.delete(labels, rows))
    xy[rows, 0] = value
    table = table_of(xy, labels)
    points = select(table)
    assert np.array_equal(points.xy, select(clean).xy)
    assert np.array_equal(points.wild.T, xy[rows])
    assert notice in points.notices[0]
    assert np.array_equal(select(table, wild="keep").xy.T, xy)
    assert report("network", table)["accuracy"] == report("fisher", table)["accuracy"] == 1
    assert report("em", table)["objective"] == report("em", clean)["objective"]


def test_a_table_that_knows_no_lines_gives_the_row(blobs):
    blobs[0][9, 1] = 1e6
    assert "in row 10" in select(Table("t", table_of(*blobs).columns)).notices[0]


def test_one_wild_value_does_not_hide_another(blobs):
    values = np.r_[blobs[0][:, 0], 999, 999, -9999, 20317, 2140, -500]
    codes, far = find_wild(values)
    assert (codes.tolist(), far.tolist()) == ([-9999, 999], [-500, 2140, 20317])


def test_a_code_in_single_precision(blobs):
    values = np.r_[blobs[0][:, 0], 99.9].astype(np.float32).astype(float)
    assert find_wild(values)[0] == pytest.approx([99.9])


def test_a_negative_code_needs_no_distance_among_positive_values():
    incomes = np.random.default_rng(0).lognormal(10, 1, 200)
    assert find_wild(np.r_[incomes, -999])[0].tolist() == [-999]


HONEST = {
    "incomes": lambda random, n: random.lognormal(10, 1.2, n).round(),
    "wealth": lambda random, n: 2e4 * (1 + random.pareto(1.16, n)),
    "returns": lambda random, n: random.standard_t(3, n),
    "ages to 99": lambda random, n: np.r_[random.integers(18, 90, n), 99, 99],
    "prices": lambda random, n: random.choice([99, 149, 199, 299, 499, 799, 999], n),
    "mostly nothing": lambda random, n: random.normal(900, 9, n) * (random.random(n) < 0.8),
    "round salaries": lambda random, n: random.choice([20_000, 30_000, 40_000, 100_000], n),
    "doses": lambda random, n: random.choice([0, 1, 2, 3, 4, 5, 100], n),
    "a far cluster": lambda random, n: random.normal(size=n) + 500 * (np.arange(n) < n / 20),
}


@pytest.mark.parametrize("kind", HONEST)
def test_honest_values_stay(kind):
    random = np.random.default_rng(1)
    columns = (HONEST[kind](random, n) * 1.0 for n in (200, 500, 3000) for _ in range(10))
    assert not any(len(found) for column in columns for found in find_wild(column))


@pytest.mark.parametrize("filled", [10, 15, 25])
def test_a_heavy_tail_among_many_zeros_stays(filled):
    random = np.random.default_rng(2)
    for _ in range(100):
        claims = np.r_[np.zeros(285), random.lognormal(7, 1.5, filled).round()]
        assert not len(find_wild(claims)[1])


def test_a_typo_among_many_zeros_is_found():
    weights = np.r_[np.zeros(285), np.random.default_rng(2).normal(70, 9, 40).round(), 7200]
    assert find_wild(weights)[1].tolist() == [7200]


def test_a_code_among_the_labels_is_no_class(blobs):
    xy, labels = blobs
    labels[:3] = 999
    points = select(table_of(xy, labels))
    assert (points.classes, points.labels[:4].tolist()) == (("0", "1"), [-1, -1, -1, 0])
    assert select(table_of(xy, labels), wild="keep").classes == ("0", "1", "999")


@pytest.mark.parametrize(
    ("labels", "meaning"),
    [
        ((-1, 1), "class"),
        ((-1, -1, -1, -1, 1), "class"),
        ((-1, 0), "class"),
        ((-1, 0, 1), "class"),
        ((-2, -1, 0, 1, 2), "class"),
        ((-1, -1, -1, 0, 1), "unlabelled"),
        ((-1, 0, 1, 2, 3), "unlabelled"),
        ((-1,), "unlabelled"),
    ],
)
def test_what_minus_one_means(blobs, labels, meaning):
    table = table_of(blobs[0], np.resize(labels, 60))
    points = select(table)
    assert points.minus_one == meaning
    assert ("-1" in points.classes) == (meaning == "class")
    assert any("no label" in each for each in points.notices) == (meaning == "unlabelled")
    assert "-1" in select(table, minus_one="class").classes
    assert "-1" not in select(table, minus_one="unlabelled").classes
