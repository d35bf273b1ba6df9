import csv

import numpy as np
import pytest

from lectern.engine.assets import ASSETS
from lectern.engine.errors import LecternError
from lectern.engine.files.tables.points import guess, select
from lectern.engine.files.tables.preview import preview
from lectern.engine.files.tables.reader import parse_table, read_table
from lectern.engine.files.tables.settings import TableSettings
from lectern.engine.files.tables.settled import as_table
from lectern.engine.files.tables.table import Points

PENGUINS = ASSETS / "tables/penguins.csv"
KINDS = {
    "real": lambda i: round(np.sin(i * 7.3) * 9, 2),
    "other": lambda i: round(np.cos(i * 3.1) * 9, 2),
    "whole": lambda i: i * 37 % 101,
    "count": lambda i: i + 1,
    "year": lambda i: 2007 + i % 3,
    "binary": lambda i: i % 2,
    "few": lambda i: i % 5,
    "word": lambda i: "abc"[i % 3],
    "name": lambda i: f"n{i}",
    "same": lambda i: 7,
}


def table_of(columns):
    """From words such as `age:whole`; with no names, the table has no header."""
    names, kinds = zip(*(each.rpartition(":")[::2] for each in columns.split()), strict=True)
    rows = [",".join(str(KINDS[kind](i)) for kind in kinds) for i in range(40)]
    return parse_table("\n".join([",".join(names), *rows]), "t.csv")


@pytest.mark.parametrize(
    ("name", "expected", "points"),
    [
        ("triangle.csv", ("x_1", "x_2", "y"), 440),
        ("ds3_train.csv", ("x_1", "x_2", "z"), 1000),
        ("ex2data1.txt", ("Column 1", "Column 2", "Column 3"), 100),
        ("ex2data2.txt", ("Column 1", "Column 2", "Column 3"), 118),
        ("faithful.csv", ("eruptions", "waiting", "none"), 272),
        ("iris.csv", ("Sepal.Length", "Sepal.Width", "Species"), 150),
        ("penguins.csv", ("bill_length_mm", "bill_depth_mm", "species"), 342),
        ("penguins_raw.csv", ("Culmen Length (mm)", "Culmen Depth (mm)", "Species"), 342),
    ],
)
def test_guesses_on_real_tables(reference, name, expected, points):
    table = read_table(reference / "tables" / name)
    assert guess(table) == expected
    assert select(table).xy.shape == (2, points)
    assert np.array_equal(select(table, *expected).labels, select(table).labels)


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ("k:count a:real b:other", "a b none"),
        ("PassengerId:whole Survived:binary Pclass:few Sex:word a:real b:other", "a b Survived"),
        ("Year:year a:real b:other", "a b none"),
        ("a:real b:other year:year", "a b none"),
        ("year:count sales:real", "year sales none"),
        ("year:count sales:real class:binary", "year sales class"),
        ("site:same a:real b:other", "a b none"),
        ("y:binary a:real b:other", "a b y"),
        ("a:real cylinders:few b:other", "a b none"),
        ("a:real b:other smoker:binary weight:whole", "a b smoker"),
        ("name:name a:real b:other split:word", "a b none"),
        ("t:real y:few x:other", "x y none"),
        ("x:count y:real z:other", "x y none"),
        ("y:binary x2:real x1:other", "x1 x2 y"),
        ("a:real b:other k:few note:name site:same", "a b k"),
        ("a:real b:other z:few extra:whole", "a b z"),
        ("a:real b:few", "a b none"),
        ("sex:word a:real b:other target:few age:whole", "a b target"),
        ("number_of_birds:whole a:real b:other", "number_of_birds a none"),
    ],
)
def test_guesses(columns, expected):
    assert guess(table_of(columns)) == tuple(expected.split())


def test_guesses_without_names():
    assert guess(table_of("count year real other few")) == ("Column 3", "Column 4", "Column 5")


@pytest.mark.parametrize("header", ["", "a,b,c\n"])
def test_four_rows_of_xor(header):
    points = select(parse_table(header + "0,0,0\n0,1,1\n1,0,1\n1,1,0\n", "t"))
    assert points.xy.tolist() == [[0, 0, 1, 1], [0, 1, 0, 1]]
    assert points.labels.tolist() == [0, 1, 1, 0]


def test_guesses_make_way_for_choices():
    table = table_of("a:real b:other c:whole k:binary")
    assert guess(table, x="b") == ("b", "a", "k")
    assert guess(table, y="1", label="NONE") == ("b", "a", "none")
    assert guess(table, x="K") == ("k", "a", "none")


def test_penguins_match_the_csv_module():
    with PENGUINS.open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["body_mass_g"] != "NA"]
    points = select(read_table(PENGUINS), "Body Mass (g)", "3", "SEX")
    assert points.names == ("body_mass_g", "bill_length_mm")
    assert points.xy.tolist() == [[float(row[name]) for row in rows] for name in points.names]
    assert [(*points.classes, "NA")[i] for i in points.labels] == [row["sex"] for row in rows]
    assert points.notices == (
        "Skipped 2 rows with no number in “body_mass_g” or “bill_length_mm”.",
        "NA is read as no label, in 11 rows. If it is a class, give it another name.",
    )


def test_numeric_classes_sort_by_value_and_minus_one_can_be_either():
    table = parse_table("x,y,label\n1,5,10\n2,3,-1\n4,1,2.0\n3,3,\n,1,7\n", "t")
    assert select(table, minus_one="class").classes == ("-1", "2", "10")
    assert select(table, minus_one="class").labels.tolist() == [2, 0, 1, -1]
    points = select(table, minus_one="unlabelled")
    assert (points.classes, points.labels.tolist()) == (("2", "10"), [1, -1, 0, -1])


def test_signs_and_none_can_be_classes():
    table = parse_table("x,y,none\n1,5,+\n2,-,-\n4,1,-\n3,3,None\n", "t")
    assert select(table, *guess(table)).classes == ("+", "-", "None")


def test_classes_that_differ_only_in_case_are_pointed_out():
    points = select(parse_table("x,y,label\n1,5,Aa\n2,3,aa\n", "t"))
    assert points.classes == ("Aa", "aa")
    assert "“Aa” and “aa”" in points.notices[0]


@pytest.mark.parametrize("slip", ["SETOSA", "setosa.", "ｓｅｔｏｓａ"])
def test_a_rare_spelling_joins_its_class(slip):
    points = select(parse_table("x,y,label\n" + "1,5,setosa\n2,4,b\n" * 5 + f"2,3,{slip}", "t"))
    assert (points.classes, points.labels[-1]) == (("b", "setosa"), 1)
    assert points.notices == (f"“{slip}” is read as “setosa” in 1 row.",)


def test_infinite_rows_are_skipped_and_counted():
    points = select(parse_table("x,y\n1,2\ninf,3\n4,1e200\n", "t"))
    assert points.xy.tolist() == [[1], [2]]
    assert points.notices[0].startswith("Skipped 2 rows in which")


def test_names_stay_as_written_and_repeats_can_be_told_apart():
    table = parse_table("<b>x,$\\frac{,=1+1,身高,身高\n1,2,3,4,5\n", "t")
    assert [each.name for each in table.columns] == ["<b>x", "$\\frac{", "=1+1", "身高", "身高 (5)"]


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"x": "wing"}, "no column “wing”.* 1 to 8.*“species”"),
        ({"x": "0"}, "no column “0”"),
        ({"x": "island"}, "“island” holds text"),
        ({"x": "3", "y": "3"}, "two different columns"),
        ({"label": "bill_length_mm"}, "more than 100 different values"),
    ],
)
def test_bad_choices(choice, message):
    with pytest.raises(LecternError, match=message):
        select(read_table(PENGUINS), **choice)


def test_settings_take_a_path_and_column_numbers():
    chosen = TableSettings().changed({"source": str(PENGUINS), "x": 5, "label": "none"})
    points = select(chosen.source, chosen.x, chosen.y, chosen.label)
    assert (points.names, points.classes) == (("flipper_length_mm", "bill_length_mm"), ())
    assert (points.labels == -1).all()


def test_a_lectures_table_is_previewed_when_its_last_class_has_been_erased():
    points = Points(np.array([[1.0, 2.0], [3.0, 4.0]]), np.array([0, 0]), ("a", "b"), ("u", "v"))
    settings = TableSettings(source=as_table(points, "t", "kind"), x="u", y="v", label="kind")
    assert preview(settings).classes == (("a", 2), ("b", 0))
