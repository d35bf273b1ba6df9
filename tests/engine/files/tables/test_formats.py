"""Arrays, ARFF, libsvm, gzip, encodings and pairs of files give what their CSV twin does."""

import bz2
import gzip
import io
import json
import locale
import pickle
import tarfile

import numpy as np
import pytest
from scipy import sparse
from scipy.io import savemat
from sklearn.datasets import dump_svmlight_file
from sklearn.mixture import GaussianMixture

from lectern.engine.errors import LecternError
from lectern.engine.files.arrays import read_arrays
from lectern.engine.files.tables.points import guess, select
from lectern.engine.files.tables.reader import read_table, read_tables
from lectern.engine.files.tables.settings import TableSettings
from lectern.main import main

ARFF = """% a comment
@RELATION 'two clouds'

@attribute visits integer
@ATTRIBUTE 'leaf width'\treal
@attribute "leaf height" NUMERIC
@attribute remark string
@attribute seen date "yyyy-MM-dd"
@attribute kind{'größer, älter', klein}
@DATA
"""


def csv_of(x, y):
    return "a,b,class\n" + "".join(f"{a},{b},{k}\n" for (a, b), k in zip(x, y, strict=True))


def arff_of(x, y):
    kinds = "'größer, älter'", "klein"
    return ARFF + "".join(
        f"{i % 3}, {a},{b},'it\\'s 5%',?,{kinds[k]} % note\n"
        for i, ((a, b), k) in enumerate(zip(x, y, strict=True))
    )


def sparse_arff_of(x, y):
    head = "@relation r\n@attribute a real\n@attribute b real\n@attribute k {no,yes}\n@data\n"
    return head + "".join(
        f"{{0 {a},1 {b}{',2 yes' * k}}}\n" for (a, b), k in zip(x, y, strict=True)
    )


def words(y):
    return np.array(["oak", "pine"])[y]


WRITERS = {
    "t.csv": lambda p, x, y: p.write_text(csv_of(x, y)),
    "signs.csv": lambda p, x, y: p.write_text(csv_of(x, 2 * y - 1)),
    "t.csv.gz": lambda p, x, y: p.write_bytes(gzip.compress(csv_of(x, y).encode("utf-16"))),
    "t.mat": lambda p, x, y: savemat(p, {"y": y[:, None], "X": x, "m": 60}),
    "four.mat": lambda p, x, y: savemat(p, {"X": x, "y": y * 1.0}, format="4"),
    "across.mat": lambda p, x, y: savemat(p, {"X": x.T, "y": y}, do_compression=True),
    "struct.mat": lambda p, x, y: savemat(p, {"s": {"X": x, "y": y}}),
    "sparse.mat": lambda p, x, y: savemat(p, {"fea": sparse.csc_array(x), "gnd": y}),
    "cells.mat": lambda p, x, y: savemat(p, {"meas": x, "species": words(y).astype(object)}),
    "lone.mat": lambda p, x, y: savemat(p, {"data": np.c_[x, y]}),
    "vectors.mat": lambda p, x, y: savemat(p, {"a": x[:, 0], "b": x[:, 1], "k": y}),
    "t.npy": lambda p, x, y: np.save(p, np.c_[x, y]),
    "records.npy": lambda p, x, y: np.save(p, np.rec.fromarrays([*x.T, words(y)], names="a,b,k")),
    "t.npz": lambda p, x, y: np.savez_compressed(p, X=x, y=words(y)),
    "nameless.npz": lambda p, x, y: np.savez(p, x, y),
    "one_hot.npz": lambda p, x, y: np.savez(p, X=x, Y=np.eye(2)[y]),
    "split.npz": lambda p, x, y: np.savez(p, x_test=x[:9], y_test=y[:9], x_train=x, y_train=y),
    "t.arff": lambda p, x, y: p.write_text(arff_of(x, y), encoding="utf-8"),
    "sparse.arff.gz": lambda p, x, y: p.write_bytes(gzip.compress(sparse_arff_of(x, y).encode())),
    "t_scale": lambda p, x, y: dump_svmlight_file(x, 2 * y - 1, str(p), zero_based=False),
    "zero.libsvm": lambda p, x, y: dump_svmlight_file(x, y, str(p), comment="from 0", query_id=y),
}


def assert_same(table, x, y):
    points = select(table)
    assert np.allclose(points.xy.T, x, rtol=1e-14, atol=0)
    assert points.labels.tolist() == y.tolist()


@pytest.fixture
def run(capsys):
    def ran(lab, *arguments):
        status = main(["run", lab, *map(str, arguments)])
        out, err = capsys.readouterr()
        return json.loads(out) if status == 0 else None, err

    return ran


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_points(name, blobs, tmp_path):
    WRITERS[name](tmp_path / name, *blobs)
    assert_same(read_table(tmp_path / name), *blobs)


@pytest.mark.parametrize("name", ["t.csv", "signs.csv", "t.csv.gz", "t.mat", "t.npz", "t_scale"])
def test_every_lab_runs_on_them(name, blobs, tmp_path, run):
    WRITERS[name](tmp_path / name, *blobs)
    WRITERS["t.csv"](tmp_path / "twin.csv", *blobs)
    fitted, _ = run("em", "--data", tmp_path / name)
    oracle = GaussianMixture(2, reg_covar=0, tol=1e-9, random_state=0).fit(blobs[0])
    assert fitted["objective"] == pytest.approx(60 * oracle.score(blobs[0]), abs=1e-4)
    for lab, key in (("network", "accuracy"), ("fisher", "accuracy")):
        ours, twin = (run(lab, "--data", tmp_path / each)[0] for each in (name, "twin.csv"))
        assert ours[key] == twin[key] == 1


def test_a_lone_matrix_has_no_label(blobs, tmp_path):
    for matrix in (blobs[0], blobs[0].T):
        np.save(tmp_path / "t.npy", matrix)
        assert_same(read_table(tmp_path / "t.npy"), blobs[0], np.full(60, -1))


def test_labels_go_with_the_matrix_that_they_are_named_after(blobs, tmp_path, run):
    x, y = blobs
    path = tmp_path / "t.mat"
    savemat(path, {"Xval": x, "yval": y, "X": x + 1})
    table = read_table(path)
    assert_same(table, x + 1, np.full(60, -1))
    assert table.variables == ("X", "Xval") and "“Xval”" in table.notices[0]
    assert_same(read_table(path, variable="Xval"), x, y)
    assert run("network", "--data", path, "--set", "variable=Xval")[0]["accuracy"] == 1
    assert "use one of “X”, “Xval”" in run("em", "--data", path, "--set", "variable=Z")[1]


def test_blank_pixels_are_not_the_axes(tmp_path):
    x = np.random.default_rng(0).random((200, 8))
    x[:, 0], x[3:, 1], x[60:, 2] = 0, 0, 0
    savemat(tmp_path / "t.mat", {"X": x, "y": np.arange(200) // 20 + 1})
    assert guess(read_table(tmp_path / "t.mat")) == ("Column 4", "Column 5", "y")


def test_arff_gives_its_names_and_its_class(blobs, tmp_path):
    WRITERS["t.arff"](tmp_path / "t.arff", *blobs)
    table = read_table(tmp_path / "t.arff")
    assert guess(table) == ("leaf width", "leaf height", "kind")
    assert select(table).classes == ("größer, älter", "klein")
    assert table.columns[3].levels == ("it's 5%",)


def test_what_libsvm_leaves_out_is_zero(tmp_path):
    (tmp_path / "t").write_text("+1 1:0.5 3:2\n-1\n\n-1 2:7 # a comment\n" * 700 + "1 4:1\n")
    table = read_table(tmp_path / "t")
    rows = np.array([each.values for each in table.columns]).T.tolist()
    assert rows[:3] == [[0.5, 0, 2, 0, 1], [0, 0, 0, 0, -1], [0, 7, 0, 0, -1]]
    assert (rows[-1], table.lines[-1]) == ([0, 0, 0, 1, 1], 2801)


LABEL_FILES = {
    "y.dat": lambda y: "".join(f"   {k:.7e}\n" for k in y),
    "named.csv": lambda y: "kind\n" + "\n".join(words(y)),
    "spaced.txt": lambda y: "\n".join(f"tall {word}" for word in words(y)),
    "keyed.csv": lambda y: "id,kind\n" + "\n".join(f"{i},{k}" for i, k in enumerate(words(y))),
    "indexed.csv": lambda y: ",kind\n" + "\n".join(f"{i},{k}" for i, k in enumerate(y)),
    "along.txt": lambda y: " ".join(map(str, y)),
    "one_hot.txt": lambda y: "\n".join(f"{1 - k} {k}" for k in y),
    "preamble.pa": lambda y: "PARTITIONING\n2\n60\n--------\n" + "\n".join(map(str, y + 1)),
}


@pytest.mark.parametrize("name", LABEL_FILES)
def test_features_and_labels_in_two_files_in_either_order(name, blobs, tmp_path):
    paths = [tmp_path / "x.dat", tmp_path / name]
    np.savetxt(paths[0], blobs[0])
    paths[1].write_text(LABEL_FILES[name](blobs[1]))
    assert_same(read_tables(paths), *blobs)
    assert_same(read_tables(paths[::-1]), *blobs)


def test_no_named_file_is_ignored(blobs, tmp_path, run):
    x, y, short = (tmp_path / name for name in ("x.npy", "y.npy", "short.txt"))
    np.save(x, blobs[0])
    np.save(y, blobs[1])
    np.savetxt(short, blobs[1][:-1])
    assert run("network", "--data", x, "--data", y)[0]["accuracy"] == 1
    assert run("fisher", "--data", x, "--set", f"source={y}")[0]["accuracy"] == 1
    for lab, files, cause in [
        ("em", (x, short), "x.npy has 60 rows, but short.txt has 59 labels"),
        ("em", (x, x), "both have several columns"),
        ("em", (x, y, short), "3 files"),
        ("em", (y,), "open it with its features"),
        ("palette", (x, y), "one file"),
    ]:
        report, error = run(lab, *(word for file in files for word in ("--data", file)))
        assert report is None and cause in error


def test_labels_in_another_order_are_refused(tmp_path):
    (tmp_path / "x.csv").write_text("id,a,b\n1,0.5,2\n2,1.5,3\n3,2.5,1\n")
    (tmp_path / "y.csv").write_text("id,kind\n2,oak\n1,pine\n3,oak\n")
    with pytest.raises(LecternError, match="differ in “id”"):
        read_tables([tmp_path / "x.csv", tmp_path / "y.csv"])


@pytest.fixture
def russian(tmp_path):
    rows = "".join(f"{i},5;{i * i % 7},25;{'ель' if i % 2 else 'дуб'}\n" for i in range(20))
    (tmp_path / "t.csv").write_bytes(f"длина;масса;вид\n{rows}".encode("cp1251"))
    return tmp_path / "t.csv"


def test_a_guessed_encoding_is_named_and_a_given_one_is_used(russian, run, monkeypatch):
    monkeypatch.setattr(locale, "getencoding", lambda: "UTF-8")
    assert "Western (cp1252)" in run("em", "--data", russian)[1]
    report, notices = run("em", "--data", russian, "--set", "encoding=cp1251", "--set", "x=масса")
    assert report and not notices
    assert "not written in utf-8" in run("em", "--data", russian, "--set", "encoding=utf-8")[1]
    assert "text encoding" in run("em", "--data", russian, "--set", "encoding=rot13")[1]


def test_the_systems_code_page_is_a_candidate(russian, monkeypatch):
    monkeypatch.setattr(locale, "getencoding", lambda: "cp1251")
    table = read_table(russian)
    assert guess(table) == ("длина", "масса", "вид")
    assert "Cyrillic (cp1251)" in table.notices[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "cp1252"])
def test_the_encoding_is_known_wherever_its_first_accent_comes(encoding, tmp_path):
    text = f"#{'-' * 999}\n" * 6000 + "1,2,café\n3,4,café\n"
    (tmp_path / "t.csv").write_bytes(text.encode(encoding))
    table = read_table(tmp_path / "t.csv")
    assert (table.columns[2].levels, bool(table.notices)) == (("café",), encoding == "cp1252")


def test_how_to_read_a_file_does_no_harm_once_it_is_read(russian):
    table = read_table(russian)
    settings = TableSettings().changed({"source": table, "encoding": "utf-8", "variable": "X"})
    assert settings.source is table and settings.table_points().xy.shape == (2, 20)


def saved(write, *values, **named):
    write(file := io.BytesIO(), *values, **named)
    return file.getvalue()


def tarred(file):
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("t.csv"))


MAT = saved(savemat, {"X": np.eye(9)})
RECORDS = saved(np.save, np.array([(1, 2, "cat"), (3, 4, "dog")], "f8,f8,<U3"))
REFUSED = {
    "numpy.mat": (RECORDS, "not a MATLAB file, but a NumPy file"),
    "matlab.npy": (MAT, "not a NumPy file, but a MATLAB file"),
    "text.npy": (b"1,2\n3,4\n", "but text"),
    "empty.npy": (b"", "is empty"),
    "empty.mat": (b"", "is empty"),
    "text.xlsx": (b"1,2\n3,4\n", r"not a workbook, but text.*\.csv"),
    "page.xls": (b"<html><table></table></html>", "a web page"),
    "slides.ods": (b"%PDF-1.7\n", "but a PDF"),
    "garbled.npy": (RECORDS[:-4] + b"\xff" * 4, "damaged: its text"),
    "new.mat": (b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM", r"7\.3.*'-v7'"),
    "octave.mat": (b"# Created by Octave 9\n# name: X\n", "Octave's own.*'-v7'"),
    "cut.mat": (MAT[:300], "damaged"),
    "words.mat": (saved(savemat, {"a": "text"}), "no array of numbers"),
    "complex.mat": (saved(savemat, {"a": np.eye(3) * 1j}), "complex"),
    "uneven.mat": (saved(savemat, {"X": np.eye(5), "y": [1, 2, 1]}), "5 rows in “X”, but 3 in"),
    "image.npy": (saved(np.save, np.zeros((4, 4, 3))), "an image"),
    "number.npy": (saved(np.save, 3.0), "single numbers"),
    "cut.npz": (saved(np.savez, np.eye(9))[:300], "damaged"),
    "mat.csv": (MAT, "a MATLAB file"),
    "cut.csv.gz": (gzip.compress(b"1,2\n" * 999)[:-9], "cut short"),
    "t.tar.gz": (saved(tarred), "tar archive"),
    "t.bz2": (bz2.compress(b"1,2\n"), "an archive"),
    "t.pkl": (pickle.dumps([1]), "a pickle"),
    "t.json": (b'{\n"a": "b"\n}\n', "JSON"),
    "labels.dat": (b"0\n1\n1\n", "only one column"),
    "open.arff": (b"@relation r\n@attribute a real\n1\n", "@data"),
    "odd.arff": (b"@relation r\n@attribute a odd\n@data\n1\n", "@attribute line"),
    "falling.svm": (b"1 1:2 2:3\n1 1:2\n-1 2:1 1:4\n", "libsvm format on line 3"),
    "wide.svm": (b"1 1:2 2000000000:3\n", "2,000 columns"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_true_cause(name, tmp_path):
    content, cause = REFUSED[name]
    (tmp_path / name).write_bytes(content)
    with pytest.raises(LecternError, match=f"^{name} .*{cause}"):
        read_table(tmp_path / name)


class Trap:
    def __reduce__(self):
        return pytest.fail, ("it was unpickled",)


def test_nothing_is_unpickled(tmp_path):
    objects = np.array([Trap()])
    np.save(tmp_path / "objects.npy", objects)
    (tmp_path / "pickle.npy").write_bytes(pickle.dumps(Trap()))
    for name in ("objects.npy", "pickle.npy"):
        with pytest.raises(LecternError, match="could run code"):
            read_table(tmp_path / name)
    np.savez(tmp_path / "mixed.npz", about=objects, X=np.eye(3))
    assert list(read_arrays(tmp_path / "mixed.npz")) == ["X"]
