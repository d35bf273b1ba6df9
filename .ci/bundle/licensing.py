"""The licence texts of exactly what a bundle carries.

The build stops if one is missing, or if anything is under the plain GPL.
"""

import re
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

TEXTS = Path(__file__).resolve().parent / "licences"
# Libraries that come without their licence, by their files' names, and the text that we keep.
KEPT_TEXTS = {
    r"PySide6|shiboken6|libheif|libde265": "LGPL-3.0.txt",
    r"libgcc|libstdc\+\+": "GCC-runtime-exception.txt",
    r"winpthread": "winpthreads.txt",
    r"libcrypto": "OpenSSL.txt",
    r"ffi[-.]": "libffi.txt",
    r"libbz2": "bzip2.txt",
    r"liblzma": "liblzma.txt",
    r"libexpat": "expat.txt",
    r"zlib1?\.dll": "zlib.txt",
    r"(vcruntime|msvcp|vcomp)140|ucrtbase|api-ms-win": "README.txt",
}
# Programs and libraries under the plain GPL that travel in wheels with a freer licence.
GPL_FILES = re.compile(
    r"ffmpeg-|libx26[45]|lib(readline|gdbm)|Qt6?(Charts|Graphs|Lottie|Quick3D)|VirtualKeyboard",
    re.IGNORECASE,
)
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_PYTHONS_OWN = re.compile(r"(lib)?python[\d.]*(\.dll|\.dylib|\.so[\d.]*)?", re.IGNORECASE)

Entry = tuple[str, str, str]  # PyInstaller's: the name in the bundle, the source, and the kind


def libraries_in(entries: Iterable[Entry]) -> list[Distribution]:
    """The installed libraries that these files come from."""
    owners = {}
    for library in distributions():
        for file in library.files or ():
            owners[Path(str(file.locate()))] = owners[Path(file)] = library
    found = {}
    for name, source, kind in entries:
        # A compiled module's source is in the build folder, so it is known by its name.
        library = owners.get(Path(source)) or owners.get(Path(re.sub(r"\.pyc$", ".py", name)))
        if kind != "SYMLINK" and GPL_FILES.search(Path(name).name):
            sys.exit(f"{name} is under the plain GPL. Leave it out in lectern.spec.")
        if library:
            found[library.name] = library
        elif kind == "BINARY" and not (_PYTHONS_OWN.fullmatch(Path(name).name) or _is_kept(name)):
            sys.exit(f"{name} has no licence text. Add one to {TEXTS}, and to KEPT_TEXTS.")
    return [*found.values(), distribution("pyinstaller")]  # whose loader starts the program


def licence_entries(libraries: Iterable[Distribution], notices: dict[str, Path]) -> list[Entry]:
    """The bundle's folder `licences`: `notices`, the texts we keep, Python's and each library's."""
    texts = notices | {name: TEXTS / name for name in ("GPL-3.0.txt", *KEPT_TEXTS.values())}
    texts["Python.txt"] = _pythons_licence()
    for library in libraries:
        if library.name != "ml-lectern":
            texts |= _texts_of(library)
    if missing := [name for name, path in texts.items() if not path.is_file()]:
        sys.exit(f"These licence texts are missing: {', '.join(missing)}.")
    return [(str(Path("licences", name)), str(path), "DATA") for name, path in texts.items()]


def _is_kept(name: str) -> bool:
    return any(re.search(pattern, name, re.IGNORECASE) for pattern in KEPT_TEXTS)


def _pythons_licence() -> Path:
    folders = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    found = (path for folder in folders for path in folder.glob("LICENSE*.txt"))
    return next(found, folders[0] / "LICENSE.txt")


def _texts_of(library: Distribution) -> dict[str, Path]:
    if _is_plain_gpl(library):
        sys.exit(f"{library.name} is under the plain GPL. Leave it out in lectern.spec.")
    texts = {
        "/".join((f"{library.name}-{library.version}", *file.parts[1:])): Path(str(file.locate()))
        for file in library.files or ()
        if _LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc", ".pyi")
    }
    if not (texts or _is_kept(library.name)):
        sys.exit(f"{library.name} has no licence text in its wheel.")
    return texts


def _is_plain_gpl(library: Distribution) -> bool:
    """Whether it states the GPL, with no exception and no lesser licence to choose."""
    about = library.metadata
    stated = [about.get("License-Expression", ""), about.get("License", "").partition("\n")[0]]
    stated += [each for each in about.get_all("Classifier", []) if each.startswith("License")]
    words = " ".join(stated)
    return "GPL" in words and not re.search("LGPL|exception", words, re.IGNORECASE)
