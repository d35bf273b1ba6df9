import codecs
import csv
import io

import numpy as np
import pytest

from lectern.engine.files.spreadsheet import write_csv
from lectern.engine.progress import Cancelled, watching


def written(header, columns):
    file = io.BytesIO()
    write_csv(file, header, columns)
    assert file.getvalue().startswith(codecs.BOM_UTF8)
    return list(csv.reader(io.StringIO(file.getvalue().decode("utf-8-sig"), newline="")))


def test_numbers_keep_every_digit_across_blocks():
    values = np.random.default_rng(0).normal(size=20_000) * 1e-7
    header, *rows = written(["x", "n"], [values, np.arange(20_000)])
    assert header == ["x", "n"]
    assert [float(x) for x, _ in rows] == values.tolist()
    assert rows[-1][1] == "19999"


def test_nan_is_an_empty_cell():
    assert written(["a", "b"], [np.array([np.nan, 1.5]), ["p", ""]])[1:] == [["", "p"], ["1.5", ""]]


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t1", '=A1&","'])
def test_text_never_becomes_a_formula(text):
    assert written([text], [np.array([text])]) == [["'" + text]] * 2


@pytest.mark.parametrize("text", ["-1", "+1", "身高", "<b>x", "$\\frac{", 'a,"b"', "a;=1", "a\nb"])
def test_other_text_is_unchanged(text):
    assert written([text], [[text]]) == [[text]] * 2


def test_writing_can_be_cancelled():
    def cancel(doing, fraction):
        if fraction > 0:
            raise Cancelled

    with watching(cancel), pytest.raises(Cancelled):
        written(["x"], [np.zeros(100_000)])
