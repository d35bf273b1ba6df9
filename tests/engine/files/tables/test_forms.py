"""One table, in the many forms in which people save it."""

import datetime

import numpy as np
import openpyxl
import pytest

from lectern.engine.files.tables.points import select
from lectern.engine.files.tables.reader import parse_table, read_table

PLAIN = "length,mass,kind\n1.5,-20.25,b\n2.125,30,a\n3,1234.5,b\n4.5,0.5,a\n"
XY = [[1.5, 2.125, 3, 4.5], [-20.25, 30, 1234.5, 0.5]]
HEADER, BODY = PLAIN.split("\n", 1)
GERMAN = PLAIN.replace(",", ";").replace(".", ",")
SPACED = PLAIN.replace(",", " ")
ROWS = [["length", "mass", "kind"], *zip(*XY, "baba", strict=True)]

FORMS = {
    "plain": PLAIN,
    "tabs": PLAIN.replace(",", "\t"),
    "semicolons": PLAIN.replace(",", ";"),
    "decimal commas": GERMAN,
    "decimal commas, pasted": GERMAN.replace(";", "\t"),
    "decimal commas between spaces": GERMAN.replace(";", " "),
    "decimal commas in quotes": '"'
    + GERMAN.strip().replace(";", '","').replace("\n", '"\n"')
    + '"',
    "spaces": SPACED,
    "aligned": "  " + SPACED.replace(" ", " \t  ").replace("\n", " \n  "),
    "uneven tabs": PLAIN.replace(",", "\t").replace("\t30", "\t\t30"),
    "spaces round commas": PLAIN.replace(",", " , "),
    "Windows line ends": PLAIN.replace("\n", "\r\n"),
    "doubled line ends": PLAIN.replace("\n", "\r\r\n"),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "no last line end": PLAIN.strip(),
    "blank rows": "\n\n" + PLAIN.replace("\n3", "\n  \n,,\n3") + ",,\n\n",
    "title": "Beetles of 2024,,\n,,\n" + PLAIN,
    "title over spaces": "Beetles caught on 3 of 4 days\n\n" + SPACED,
    "export details": "Exported,2024-01-31\nRows,4\nBy,Ann\n" + PLAIN,
    "separator line": "sep=;\n" + GERMAN,
    "group names": "Size,,Class\n" + PLAIN,
    "units": f"{HEADER}\nmm,kg,\n{BODY}",
    "units in brackets": f"{HEADER}\n[mm],[kg],[type]\n{BODY}",
    "comments": '# 5" rule, 1, 2\n% more\n' + PLAIN.replace("\n3", "\n#9,9,z\n// why\n3"),
    "numpy's header": "# " + SPACED,
    "numpy's header with commas": "# made today\n# " + PLAIN,
    "R's row names": '"length" "mass" "kind"\n'
    + "".join(f'"{i}" {x} {y} "{k}"\n' for i, (x, y, k) in enumerate(ROWS[1:], 1)),
    "pandas' index": f",{HEADER}\n"
    + "".join(f"{i},{row}\n" for i, row in zip((7, 2, 9, 4), BODY.split(), strict=True)),
    "Markdown": "|length|mass|kind|\n|---|---|---|\n"
    + "".join(f"| {x} | {y} | {k} |\n" for x, y, k in ROWS[1:]),
    "code fence": f"```csv\n{PLAIN}```\n",
    "trailing separators": PLAIN.replace("\n", ",\n"),
    "trailing separators below the header": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "empty first column": "," + PLAIN.replace("\n", "\n,"),
    "totals": PLAIN + "11.125,1244.75,Total\nSource: our own traps\n",
    "header repeated": PLAIN.replace("\n3", f"\n{HEADER}\n3"),
    "thousands": PLAIN.replace("1234.5", '"1,234.5"'),
    "German thousands": GERMAN.replace("1234,5", "1.234,5"),
    "French thousands": GERMAN.replace("1234,5", "1\u202f234,5"),
    "Swiss thousands": PLAIN.replace("1234.5", "1'234.5"),
    "true minus": PLAIN.replace("-", "−"),
    "ledger minus": PLAIN.replace("-20.25", "(20.25)"),
    "trailing minus": PLAIN.replace("-20.25", "20.25-"),
    "money and per cent": PLAIN.replace("-20.25", "-$20.25").replace(",30", ",30 %"),
    "exponents": PLAIN.replace("1234.5", "1.2345E+03").replace("0.5", "5.0D-01"),
    "one decimal comma": PLAIN.replace("1.5", '"1,5"'),
    "full-width digits": PLAIN.replace("30", "３０"),
    "padded labels": PLAIN.replace("30,a", "30,\xa0a\u200b "),
}


def assert_plain(points):
    assert points.xy.tolist() == XY
    assert points.classes == ("a", "b")
    assert points.labels.tolist() == [1, 0, 1, 0]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_points(form, tmp_path):
    path = tmp_path / "beetles.CSV"
    path.write_bytes(FORMS[form].encode())
    for table in (read_table(path), parse_table(FORMS[form], "Pasted cells")):
        assert_plain(select(table))
        assert select(table).names == ("length", "mass")


@pytest.mark.parametrize("above", ["", "Beetles\n", "4\n", "Beetles,,\n\n", "# a note\n"])
def test_a_header_is_not_needed(above):
    points = select(parse_table(above + BODY, "t"))
    assert_plain(points)
    assert points.names == ("Column 1", "Column 2")


@pytest.mark.parametrize(
    ("header", "names"),
    [("0,1,2", ("Column 1", "Column 2")), ("2019,2020,kind", ("2019", "2020"))],
)
def test_numbers_can_be_column_names(header, names):
    points = select(parse_table(f"{header}\n0.5,1.5,0\n2.5,3.5,1\n4.5,5.5,0\n", "t"))
    assert (points.names, points.xy[0].tolist()) == (names, [0.5, 2.5, 4.5])
    assert "Line 1" in points.notices[0]


@pytest.mark.parametrize("first", ["NA,2.5,a", "1.5,,a", "oops,2.5,a", "#N/A,2.5,a", "NA,NA,a"])
@pytest.mark.parametrize("header", ["", HEADER + "\n"])
def test_a_faulty_first_row_is_counted_as_skipped(header, first):
    points = select(parse_table(f"{header}{first}\n{BODY}", "t"))
    assert_plain(points)
    assert points.notices[0].startswith("Skipped 1 row ")


@pytest.mark.parametrize("rows", [3, 200])
@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *((each, "Größe;身高;é") for each in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        *((each, "Größe;mass;é") for each in ("utf-16-le", "utf-16-be")),
        ("cp1252", "Länge;Breite;a"),
        ("cp1252", "température;durée;Adélie"),
        ("cp1252", "x (µm);T (°C);Tromsø"),
        ("cp1252", "price €;area m²;it’s"),
        ("cp1252", "cost £;região;Zoë"),
        ("cp932", "身長;体重;男性"),
        ("gbk", "身高;体重;男性"),
    ],
)
def test_encodings(encoding, names, rows, tmp_path):
    x, y, label = names.split(";")
    body = "".join(f"{i},5;{i % 7},25;{label}\r\n" for i in range(rows))
    path = tmp_path / "t.csv"
    path.write_bytes(f"{x};{y};label\r\n{body}".encode(encoding))
    points = select(read_table(path))
    assert (points.names, points.classes, points.xy.shape) == ((x, y), (label,), (2, rows))


@pytest.mark.parametrize("rows", [5, 3000])
@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *(("cp1252", each) for each in ("Länge;Höhe", "Größe;Gewicht", "año;tamaño", "højde;vægt")),
        ("cp932", "温度;圧力"),
        ("gbk", "温度;压力"),
    ],
)
def test_a_header_alone_tells_the_encoding(encoding, names, rows, tmp_path):
    body = "".join(f"{i * 37 % 100},{i % 89};{i % 7},{i % 53}\r\n" for i in range(rows))
    (path := tmp_path / "t.csv").write_bytes(f"{names}\r\n{body}".encode(encoding))
    assert [column.name for column in read_table(path).columns] == names.split(";")


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize(
    "time", ["2020-03-01 09:{:02}:10", "1.3.2020 9:{:02}", "20200301 10:{:02}", "09:{:02}"]
)
def test_a_column_of_times_is_not_libsvm(time, place, separator, header):
    rows = [["a", "b"]] * header + [[str(i * i % 31), str(900 + i * 7 % 43)] for i in range(30)]
    for i, row in enumerate(rows):
        row.insert(place, "time" if header and not i else time.format(i))
    points = select(parse_table("\n".join(map(separator.join, rows)), "t"))
    assert points.xy[:, 3].tolist() == [9, 921] and points.xy.shape == (2, 30)


@pytest.mark.parametrize("sort", [False, True])
@pytest.mark.parametrize(
    ("labels", "classes", "read_as"),
    [
        (("EU", "NA", "SA"), ("EU", "NA", "SA"), "a class"),
        (("NO", "NA", "YES"), ("NO", "YES"), "no label"),
        (("female", "NA", "male"), ("female", "male"), "no label"),
    ],
)
def test_na_among_labels_is_never_read_in_silence(labels, classes, read_as, sort):
    column = sorted(labels * 1200) if sort else labels * 1200
    rows = (f"{i % 17}.5,{i % 13}.5,{label}\n" for i, label in enumerate(column))
    table = parse_table("a,b,region\n" + "".join(rows), "t")
    points = select(table)
    assert points.classes == classes
    assert (points.labels < 0).sum() == 1200 * (3 - len(classes))
    assert points.notices[0].startswith(f"NA is read as {read_as}, in 1,200 rows.")
    assert not select(table, label="none").notices


@pytest.mark.parametrize(
    ("name", "values", "is_label"),
    [
        ("origin", "1211321213", True),
        ("Herkunft", "1131121131", True),
        ("children", "1211321213", False),
    ],
)
def test_kinds_that_are_numbered_are_a_label_and_counts_are_not(name, values, is_label):
    rows = (f"{i % 17}.5,{i % 13}.5,{value},car {i}\n" for i, value in enumerate(values * 6))
    points = select(parse_table(f"a,b,{name},name\n" + "".join(rows), "t"))
    assert points.classes == (("1", "2", "3") if is_label else ())


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("a,b\n1.234,1\n2.345,2", 1.234),
        ("a;b\n1,234;1\n2,345;2", 1.234),
        ("a\tb\n1,234\t1\n2,5\t2", 1.234),
        ("a\tb\n1,234\t1,5\n2,345\t2", 1.234),
        ("a\tb\n1,234\t1.5\n950\t2", 1234),
        ("a;b\n1.234;1,5\n950;2", 1234),
        ("a;b\n1.234;1.5\n2.345;2", 1.234),
        ("a\tb\n1,234\t1\n1,234,567\t2", 1234),
        ("a\tb\n12,34,567\t1\n950\t2", 1234567),
    ],
)
def test_the_rest_of_the_table_settles_a_doubtful_number(text, first):
    assert parse_table(text, "t").columns[0].values[0] == first


def test_evidence_far_down_a_column_reaches_back():
    table = parse_table("a\tb\n" + "1.250\t7\n" * 20_000 + "1.234,5\t7\n", "t")
    assert set(table.columns[0].values) == {1250, 1234.5}


def test_text_far_down_a_column_of_classes_is_a_class():
    text = "x,y,rooms\n" + "1.5,2,10\n2.5,3,2\n" * 10_000 + "3.5,4,many\n" * 2
    assert select(parse_table(text, "t")).classes == ("2", "10", "many")


def test_quoted_cells_keep_separators_quotes_and_line_breaks():
    table = parse_table('x,y,kind\n1,2,"a, ""b"""\n3,4,"two\n# lines"\n5,6,5" nail\n', "t")
    assert table.columns[2].levels == ('5" nail', 'a, "b"', "two # lines")


def test_a_class_called_average_is_no_total():
    points = select(parse_table("grade,x,y\naverage,1,2\ngood,2,5\ngood,4,4\naverage,3,1\n", "t"))
    assert points.labels.tolist() == [0, 1, 1, 0]


def test_what_is_left_out_is_reported_with_its_line():
    text = "x,y\n1.5,2\nabout 3,4\n5.5\n6.5,7\n8.5,9\nMean,5\n"
    assert select(parse_table(text, "t")).notices == (
        "Skipped 2 rows with no number in “x” or “y”.",
        "Cells are missing from 1 row, first on line 4.",
        "Totals or notes are left out, from line 7 on.",
        "In “x”, text is read as empty in 1 cell, first “about 3” on line 3.",
    )


def test_a_gap_between_spaces_does_not_shift_the_columns():
    points = select(parse_table("x y c\n1.5 2.5 0\n3.5 1\n4.5 5.5 1\n6.5 7.5 0\n", "t"))
    assert points.xy.tolist() == [[1.5, 4.5, 6.5], [2.5, 5.5, 7.5]]


def test_free_text_is_not_all_kept():
    text = "name,x,y\n" + "".join(f"n{i},{i}.5,1\n" for i in range(20_000))
    table = parse_table(text, "t")
    assert len(table.columns[0].levels) <= 1001
    assert np.nanmax(table.columns[0].values) < len(table.columns[0].levels)
    assert select(table).xy.shape == (2, 20_000)


def test_a_workbook_is_read_from_its_first_visible_table(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read me first", 2024])
    hidden = workbook.create_sheet("Old")
    hidden.append([9, 9])
    hidden.sheet_state = "hidden"
    sheet = workbook.create_sheet("Beetles")
    for row in [[], ["Beetles"], [], *ROWS]:
        sheet.append([None, *row, datetime.date(2024, 1, 31) if len(row) > 1 else None])
    sheet["C6"] = "30"
    sheet["B9"], sheet["C9"] = "#DIV/0!", 1
    workbook.save(tmp_path / "t.xlsx")
    points = select(read_table(tmp_path / "t.xlsx"))
    assert_plain(points)
    assert points.notices[0].startswith("Skipped 1 row ")
    assert "Read the sheet “Beetles”." in points.notices


def test_a_workbooks_numbers_are_never_in_doubt(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [["a", "b", "ok"], [1.234, "1,5", True], [2.345, "2,5", False]]:
        workbook.active.append(row)
    workbook.save(tmp_path / "t.xlsx")
    points = select(read_table(tmp_path / "t.xlsx"), label="ok")
    assert (points.xy.tolist(), points.classes) == ([[1.234, 2.345], [1.5, 2.5]], ("False", "True"))


def test_a_columns_usual_unit_is_dropped_and_no_other_is():
    rows = "".join(f"{i}.5 cm,{i * i % 37}kg,{5 + i % 2 * 5} mg\n" for i in range(400))
    points = select(parse_table(f"length,mass,dose\n{rows}2.5 cm,300 g,5 mg\n3,4kg,5 mg\n", "t"))
    assert points.xy.tolist() == [[i + 0.5 for i in range(400)], [i * i % 37 for i in range(400)]]
    assert points.classes == ("10 mg", "5 mg")
    assert "“3 (no unit)” on line 403" in points.notices[1] and "“300 g”" in points.notices[2]


@pytest.mark.parametrize(("start", "names"), [(43891, ("a", "b")), (0, ("time", "a"))])
def test_a_spreadsheets_serial_dates_are_no_measurement(start, names):
    rows = "".join(f"{start + i / 8},{i % 7}.5,{i % 11}.5\n" for i in range(30))
    assert select(parse_table("time,a,b\n" + rows, "t")).names == names
