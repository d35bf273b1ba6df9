"""The notices of what is compiled into Qt and vl-convert, which their wheels leave out.

They are taken from the source archives of the very versions that are installed.
"""

import io
import json
import posixpath
import re
import tarfile
import tomllib
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path
from urllib.request import urlopen

from PySide6.QtCore import qVersion

ROOT = Path(__file__).resolve().parents[2]
DOWNLOADS = (
    ROOT / "build" / "notices"
)  # kept between builds, so that only the first needs a network
QT_MODULES = "qtbase", "qtsvg", "qtimageformats"
Files = dict[str, bytes]  # an archive's, by their paths below its top folder


def third_party_notices() -> dict[str, Path]:
    """Each text, by its path in the bundle's folder `licences`."""
    texts = {}
    for name, url, choose in _sources():
        if not (folder := DOWNLOADS / name).exists():
            download(url, choose, folder)
        files = filter(Path.is_file, folder.rglob("*"))
        texts |= {file.relative_to(DOWNLOADS).as_posix(): file for file in files}
    return texts


def download(url: str, choose: Callable[[Files], list[str]], folder: Path) -> None:
    """Unpacks the chosen files. The folder appears only once it is whole."""
    print("Downloading", url, flush=True)
    with urlopen(url, timeout=300) as response:
        packed = io.BytesIO(response.read())
    with tarfile.open(fileobj=packed) as archive:
        members = (each for each in archive if each.isfile() and ".." not in each.name.split("/"))
        files = {each.name.partition("/")[2]: archive.extractfile(each).read() for each in members}
    draft = folder.with_name(f"{folder.name}.partial")
    for name in choose(files):
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_bytes(files[name])
    draft.rename(folder)


def qt_notices(files: Files) -> list[str]:
    """Qt lists each borrowed part in a qt_attribution.json, with its copyright and licence.

    That names the licence's file, or else an id, for LICENSE.ID.txt there or LICENSES/ID.txt.
    """
    chosen = [name for name in files if re.match(r"LICENSES/|src/.*/LICENSE\.", name)]
    for name in filter(re.compile(r"src/.*/qt_attribution\.json").fullmatch, files):
        chosen.append(name)
        parts = json.loads(files[name], strict=False)  # some have line breaks in their strings
        for part in parts if isinstance(parts, list) else [parts]:
            named = (
                part.get("CopyrightFile"),
                part.get("LicenseFile"),
                *part.get("LicenseFiles", ()),
            )
            paths = (posixpath.join(name, "..", each) for each in named if each)
            chosen += map(posixpath.normpath, paths)
    return chosen


def vl_convert_notices(_: Files) -> list[str]:
    return [
        f"vl-convert-python/thirdparty_{name}" for name in ("font.md", "javascript.md", "rust.yaml")
    ]


def _sources() -> Iterator[tuple[str, str, Callable[[Files], list[str]]]]:
    """For each archive: the folder for its notices, its address, and what picks them out."""
    for module in QT_MODULES:
        url = f"https://github.com/qt/{module}/archive/refs/tags/v{qVersion()}.tar.gz"
        yield f"{module}-{qVersion()}", url, qt_notices
    wanted = "vl-convert-python", version("vl-convert-python")
    locked = tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
    (package,) = (each for each in locked if (each["name"], each["version"]) == wanted)
    yield "-".join(wanted), package["sdist"]["url"], vl_convert_notices
