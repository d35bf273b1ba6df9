"""What stops a build of the installer or the app."""

import io
import json
import runpy
import tarfile
from importlib.metadata import Distribution
from pathlib import Path

import pytest

from tests import ROOT

LICENSING = runpy.run_path(ROOT / ".ci" / "bundle" / "licensing.py")
MACOS = runpy.run_path(ROOT / ".ci" / "bundle" / "macos.py")
NOTICES = runpy.run_path(ROOT / ".ci" / "bundle" / "notices.py")


def wheel(folder, licence="MIT", text="LICENSE", tags=("any",), name="thing"):
    (info := folder / "thing-1.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 1\nLicense-Expression: {licence}\n")
    (info / "WHEEL").write_text("".join(f"Tag: py3-none-{tag}\n" for tag in tags))
    (info / "RECORD").write_text(f"{info.name}/{text},,\n")
    (info / text).write_text("Words")
    return Distribution.at(info)


@pytest.mark.parametrize("licence", ["MIT", "LGPL-3.0-only OR GPL-3.0-only"])
def test_a_librarys_licence_goes_into_the_bundle(tmp_path, licence):
    entries = LICENSING["licence_entries"]([wheel(tmp_path, licence)], {})
    texts = {Path(name): Path(source).read_bytes() for name, source, _ in entries}
    assert texts[Path("licences/thing-1/LICENSE")] == b"Words"
    assert b"PYTHON SOFTWARE FOUNDATION" in texts[Path("licences/Python.txt")]


@pytest.mark.parametrize(
    ("changes", "reason"), [({"text": "README"}, "no licence"), ({"licence": "GPL-3.0"}, "GPL")]
)
def test_a_library_needs_a_licence_text_that_is_not_the_gpl(tmp_path, changes, reason):
    with pytest.raises(SystemExit, match=reason):
        LICENSING["licence_entries"]([wheel(tmp_path, **changes)], {})


def test_qt_needs_none_in_its_wheels_which_on_macos_have_none(tmp_path):
    entries = LICENSING["licence_entries"]([wheel(tmp_path, text="README", name="shiboken6")], {})
    assert Path("licences/LGPL-3.0.txt") in [Path(name) for name, _, _ in entries]


@pytest.mark.parametrize(
    ("name", "reason"),
    [("stray.dll", "no licence"), ("ffmpeg-win-x86_64-v7.exe", "GPL"), ("libx265.dll", "GPL")],
)
def test_a_binary_from_elsewhere_stops_the_build(name, reason):
    with pytest.raises(SystemExit, match=reason):
        LICENSING["libraries_in"]([(name, name, "BINARY")])


def qt_source(folder, *named):
    parts = [
        {"LicenseId": "MIT AND ISC"},
        {"LicenseFile": "../README.ijg"},
        {"LicenseFiles": named},
    ]
    texts = "LICENSES/MIT.txt", "src/a/LICENSE.ISC.txt", "src/README.ijg"
    files = dict.fromkeys([*texts, "src/a/A", "src/a/a.c"], "Words")
    files["src/a/qt_attribution.json"] = json.dumps(parts)
    with tarfile.open(folder / "qt.tar.gz", "w:gz") as archive:
        for name, text in files.items():
            (member := tarfile.TarInfo(f"qtbase-6/{name}")).size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return (folder / "qt.tar.gz").as_uri()


def test_the_texts_that_qts_source_names_are_taken_and_none_of_its_code(tmp_path):
    NOTICES["download"](qt_source(tmp_path, "A"), NOTICES["qt_notices"], out := tmp_path / "out")
    taken = {path.name for path in out.rglob("*") if path.is_file()}
    assert taken == {"MIT.txt", "LICENSE.ISC.txt", "README.ijg", "A", "qt_attribution.json"}


def test_a_text_that_qts_source_lacks_stops_this_build_and_the_next(tmp_path):
    with pytest.raises(KeyError, match="src/a/B"):
        NOTICES["download"](qt_source(tmp_path, "B"), NOTICES["qt_notices"], tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_wheel_for_a_later_macos_stops_the_build(tmp_path):
    with pytest.raises(SystemExit, match="thing"):
        MACOS["refuse_newer_builds"]([wheel(tmp_path, tags=["macosx_14_0_arm64"])])
