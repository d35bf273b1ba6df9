"""Bad input gets one line with its cause, and generated input nothing worse."""

import csv
import io
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lectern.engine.assets import ASSETS
from lectern.engine.errors import LecternError
from lectern.engine.files import refusals
from lectern.engine.files.tables import body
from lectern.engine.files.tables.points import select
from lectern.engine.files.tables.reader import parse_table, read_table
from lectern.engine.progress import Cancelled, watching

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def workbook_bytes(**cells):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for place, value in cells.items():
        workbook.active[place] = value
    workbook.save(file)
    return file.getvalue()


WORKBOOK = workbook_bytes(A1="x", B1="y", A2=1.5, B2=2, A3=3, B3=4)
BAD = {
    "empty.csv": (b"", "is empty"),
    "blank.csv": (b"\n \n,,\n", "no row with two numbers|is empty"),
    "header.csv": (b"Delta 15 N,Delta 13 C,kind\n", "no row with two numbers"),
    "words.txt": (b"a,b\nc,d\n", "no row with two numbers"),
    "narrow.csv": (b"x\n1.5\n2.5\n", "no row with two numbers"),
    "single.csv": (b"x\n1,5\n2,25\n", "1 column name, but 2 cells on line 2"),
    "photo.csv": ((ASSETS / "photos/rocket.jpg").read_bytes(), "not a table"),
    "renamed.csv": (WORKBOOK, "not a table"),
    "quote.csv": (b'x,y,k\n1,2,a\n3,4,"b\n5,6,c\n', "quote .* line 3"),
    "ragged.csv": (b"x,y\n1.5,2\n3,4\n5,5,6\n", "3 cells on line 4"),
    "commas.csv": (b"x,y\n1,5,2,5\n3,5,4,25\n", "decimal marks"),
    "doubt.tsv": (b"x\ty\n950\t1\n1,200\t2\n", "“1,200” on line 3.* 1200 or as 1.2000"),
    "doubt.csv": (b"x;y\n950;1\n1.200;2\n", "“1.200” on line 3"),
    "slip.tsv": (b"x\ty\n1.5\t1\n2,125\t2\n", "“2,125” on line 3"),
    "infinite.csv": (b"x,y\ninf,1\n2,-1e999\n", "finite numbers"),
    "oneline.json": (b"[" + b"1," * 100_000 + b"]", "characters on line 1"),
    "wide.csv": (b"1," * 2001 + b"1\n", "2,000 columns"),
    "empty.xlsx": (b"", "is empty"),
    "cut.xlsx": (WORKBOOK[:2000], "damaged"),
    "blank.xlsx": (workbook_bytes(), "is empty"),
    "stray.xlsx": (workbook_bytes(A1=1, B1=2, XFD1048576=3), "far outside"),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_files_are_refused_by_name_and_cause(name, tmp_path):
    content, cause = BAD[name]
    (tmp_path / name).write_bytes(content)
    with pytest.raises(LecternError, match=f"{name} .*(?:{cause})") as refusal:
        select(read_table(tmp_path / name))
    assert "\n" not in str(refusal.value)


def test_a_folder_and_a_missing_file(tmp_path):
    with pytest.raises(LecternError, match="is a folder"):
        read_table(tmp_path)
    with pytest.raises(LecternError, match=r"gone\.csv does not exist"):
        read_table(tmp_path / "gone.csv")


@pytest.mark.parametrize(
    ("row", "rows", "limit"),
    [(b"1,2\n", 2_000_200, "2,000,000 rows"), (b"1," * 19 + b"1\n", 1_300_000, "25,000,000 cells")],
    ids=["rows", "cells"],
)
def test_too_large_a_table_is_refused_before_it_is_parsed(row, rows, limit, tmp_path, monkeypatch):
    monkeypatch.delattr(body, "ColumnBuilder")
    (tmp_path / "t.csv").write_bytes(row * rows)
    with pytest.raises(LecternError, match=limit):
        read_table(tmp_path / "t.csv")


def test_a_workbook_is_measured_by_its_unpacked_size(tmp_path, monkeypatch):
    monkeypatch.setattr(refusals, "MOST_BYTES", 2_000_000)
    path = tmp_path / "t.xlsx"
    path.write_bytes(WORKBOOK)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings2.xml", bytes(3_000_000))
    with pytest.raises(LecternError, match="holds 3 MB, and the limit is 2 MB"):
        read_table(path)


def test_reading_reports_progress_and_can_be_cancelled():
    seen = []

    def watch(doing, fraction):
        seen.append(fraction)
        if fraction > 0.5:
            raise Cancelled

    with watching(watch), pytest.raises(Cancelled):
        parse_table("1.5,2.5\n" * 60_000, "t")
    assert len(seen) > 4
    assert 0.5 < seen[-1] < 0.7


def assert_sound_or_refused(read):
    try:
        points = select(read())
    except LecternError as error:
        assert "\n" not in str(error)
        return
    assert points.xy.shape == (2, len(points.labels))
    assert len(points.labels) and np.isfinite(points.xy).all()
    assert -1 <= points.labels.min() <= points.labels.max() < len(points.classes)
    assert len(set(points.classes)) == len(points.classes)


PIECES = [*',,,;\t |\n\n\n\r"#%-().012', "1.5", "1,234", "2020", "1e400", "NA", "x", "Total", "mm"]


@quick
@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=60).map("".join))
def test_any_text(text):
    assert_sound_or_refused(lambda: parse_table(text, "t"))


@quick
@given(st.lists(st.lists(st.sampled_from(["", *PIECES[11:]]), min_size=2, max_size=4), max_size=8))
def test_any_grid(rows):
    assert_sound_or_refused(lambda: parse_table("\n".join(map("\t".join, rows)), "t"))


@quick
@given(
    st.sampled_from([("t.xlsx", WORKBOOK), ("t.csv", "x;é\n1,5;2\n3;4\n".encode("utf-16"))]),
    st.integers(0, 9999),
    st.binary(max_size=12),
)
def test_any_damage(tmp_path_factory, original, place, damage):
    name, content = original
    place %= len(content)
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(content[:place] + damage + content[place + len(damage) :])
    assert_sound_or_refused(lambda: read_table(path))


@quick
@given(
    st.lists(
        st.tuples(
            st.floats(-1e100, 1e100),
            st.floats(-1e100, 1e100),
            st.sampled_from(["a b", "c,d", 'e"f', "g;h", "身高", "=1+1", "<b>x"]),
        ),
        min_size=1,
        max_size=12,
    ),
    st.sampled_from([",.", "\t.", "\t,", ";,", " .", "|."]),
    st.booleans(),
)
def test_what_was_written_is_what_is_read(rows, marks, has_header):
    file = io.StringIO()
    writer = csv.writer(file, delimiter=marks[0])
    writer.writerows([["a", "b", "kind"]] * has_header)
    writer.writerows([*(f"{v:.17e}".replace(".", marks[1]) for v in xy), k] for *xy, k in rows)
    points = select(parse_table(file.getvalue(), "t"), "1", "2", "3", wild="keep")
    labels = [points.classes[i] for i in points.labels]
    assert list(zip(*points.xy.tolist(), labels, strict=True)) == rows
