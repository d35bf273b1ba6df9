"""How every reader refuses a file: by its name, and for its true cause."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import BinaryIO

from ..errors import LecternError

MOST_BYTES = 500_000_000  # once unpacked

# How each kind of file starts
ZIP, OFFICE = (b"PK\x03\x04",), (b"\xd0\xcf\x11\xe0",)
MATLAB, NUMPY = (b"MATLAB 5", b"MATLAB 7"), (b"\x93NUMPY",)
IMAGE = b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*"
_UNPACK = "Unpack it first."
_EXPORT = "Export its table as CSV."
_SIGNATURES = {
    ZIP: "a zip archive or a workbook. Unpack it, or end its name in .xlsx.",
    OFFICE: "an old Office file. If it is a workbook, end its name in .xls.",
    (b"BZh9", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!\x1a"): f"an archive. {_UNPACK}",
    (b"\x28\xb5\x2f\xfd", b"\x1f\x9d", b"\x1f\x8b"): f"a packed file. {_UNPACK}",
    IMAGE: "an image. Open it in the palette, under an image's suffix.",
    MATLAB: "a MATLAB file. Unpacked, it opens with the suffix .mat.",
    NUMPY: "a NumPy file. Unpacked, it opens with the suffix .npy.",
    (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"):
        f"a pickle, which could run code. {_EXPORT}",
    (b"%PDF-",): "a PDF. Copy its cells, or save them as CSV.",
    (b"PAR1\x15", b"ARROW1\0"): f"a Parquet or Arrow file. {_EXPORT}",
    (b"\x89HDF",): f"an HDF5 file. {_EXPORT}",
    (b"SQLite format",): f"a database. {_EXPORT}",
    (b"RDX2\n", b"RDX3\n", b"X\n\0\0", b"$FL2", b"<stata_"): f"R, SPSS or Stata data. {_EXPORT}",
}  # fmt: skip


class Refusal(LecternError):
    """Why a file is not read, worded to follow its name, which `naming` puts in front."""


@contextmanager
def naming(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise LecternError(f"{name} {refusal}") from None
    except FileNotFoundError:
        raise LecternError(f"{name} does not exist. Check its name and folder.") from None
    except OSError as error:
        reason = error.strerror or error
        raise LecternError(f"{name} cannot be read ({reason}). Try a copy of it.") from None


@contextmanager
def opened(path: Path) -> Iterator[BufferedReader]:
    with naming(path.name or str(path)):
        if path.is_dir():
            raise Refusal("is a folder. Choose a file inside it.")
        if path.exists() and not path.is_file():  # a pipe would never answer
            raise Refusal("is not an ordinary file. Save it as one.")
        with path.open("rb") as file:
            yield file


def check_kind(file: BinaryIO, expected: str, own: tuple[bytes, ...] = ()) -> None:
    """Refuses a file that starts as another kind does. `own` is how the expected one may start."""
    file.seek(0)
    start = file.read(512)
    if start[257:262] == b"ustar" and b"\0" in start:
        raise Refusal(f"is not {expected}, but a tar archive. {_UNPACK}")
    for signatures, kind in _SIGNATURES.items():
        if start.startswith(signatures) and not start.startswith(own):
            raise Refusal(f"is not {expected}, but {kind}")


def unreadable(file: BinaryIO, expected: str, own: tuple[bytes, ...], remedy: str) -> Refusal:
    """Why a library has failed on a binary format. Damage is blamed only if nothing else fits."""
    check_kind(file, expected, own)
    file.seek(0)
    start = file.read(512)
    if not start:
        return Refusal(f"is empty. {remedy}")
    if start.lstrip().startswith(b"<"):
        return Refusal(f"is not {expected} that Lectern reads, but XML or a web page. {remedy}")
    if min(start) >= ord("\t") and b"\n" in start and not start.startswith(own):
        return Refusal(f"is not {expected}, but text. If it is a table, end its name in .csv.")
    return Refusal(f"is damaged, or is not {expected} that Lectern reads. {remedy}")


def check_bytes(size: int, *, so_far: bool = False) -> None:
    if size > MOST_BYTES:
        holds = "is too large once unpacked" if so_far else f"holds {size / 1e6:,.0f} MB"
        raise Refusal(
            f"{holds}, and the limit is {MOST_BYTES / 1e6:,.0f} MB. "
            "Save only the rows and columns that you need."
        )


def quoted(text: str) -> str:
    """A user's text in quotation marks, cut short to fit in a message."""
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def listed(items: Sequence[str], most: int) -> str:
    return ", ".join([*items[:most], "…"] if len(items) > most else items)
