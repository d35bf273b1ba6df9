"""From a file's bytes to its text, perhaps through gzip, and within the limits."""

import codecs
import gzip
import io
import locale
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TextIO

from ...progress import checkpoint
from ..refusals import Refusal, check_bytes
from .sheet import READING, check_size

ENCODINGS = {
    "utf-8": "Unicode",
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "koi8-r": "Russian",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "mac-roman": "Western, Mac",
    "cp850": "Western, DOS",
}
# A table has too few words to tell one single-byte code page from another: offered them all,
# the detector takes "Länge" for Thai.
_CANDIDATES = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1252", "cp932", "gb18030",
)  # fmt: skip
_BYTES_AT_ONCE = 5_000_000  # the detector holds the GIL for about 3 ms a megabyte

_UNPACK = "Unpack it first."
_EXPORT = "Export its table as CSV."
_SIGNATURES = {
    (b"PK\x03\x04",): "a zip archive or a workbook. Unpack it, or end its name in .xlsx.",
    (b"\xd0\xcf\x11\xe0",): "an old Office file. If it is a workbook, end its name in .xls.",
    (b"BZh9", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!\x1a"): f"an archive. {_UNPACK}",
    (b"\x28\xb5\x2f\xfd", b"\x1f\x9d", b"\x1f\x8b"): f"a packed file. {_UNPACK}",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*"): "an image. Open it in the palette.",
    (b"MATLAB 5", b"MATLAB 7"): "a MATLAB file. Unpacked, it opens with the suffix .mat.",
    (b"\x93NUMPY",): "a NumPy file. Unpacked, it opens with the suffix .npy.",
    (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"):
        f"a pickle, which could run code. {_EXPORT}",
    (b"%PDF-",): "a PDF. Copy its cells, or save them as CSV.",
    (b"PAR1\x15", b"ARROW1\0"): f"a Parquet or Arrow file. {_EXPORT}",
    (b"\x89HDF",): f"an HDF5 file. {_EXPORT}",
    (b"SQLite format",): f"a database. {_EXPORT}",
    (b"RDX2\n", b"RDX3\n", b"X\n\0\0", b"$FL2", b"<stata_"): f"R, SPSS or Stata data. {_EXPORT}",
}  # fmt: skip


class Text(NamedTuple):
    file: TextIO
    height: int  # in lines
    encoding: str  # empty where the file needs no guess: ASCII and Unicode


@contextmanager
def decoded(file: Any, encoding: str) -> Iterator[Text]:
    """The encoding is guessed unless it is given."""
    try:
        if file.peek(2).startswith(b"\x1f\x8b"):
            file = gzip.GzipFile(fileobj=file)
        _check_kind(file.read(512))
        height, accents = _survey(file)
        file.seek(accents or 0)
        used = codecs.lookup(encoding or _guess(file)).name
        is_plain = not encoding and (accents is None or used.startswith("utf"))
        file.seek(0)
        codec = "utf-8-sig" if used == "utf-8" else used
        with io.TextIOWrapper(file, codec, "strict" if encoding else "replace") as text:
            yield Text(text, height, "" if is_plain else used)
    except UnicodeError:
        raise Refusal(f"is not written in {encoding}. Choose another encoding.") from None
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise Refusal("is damaged or cut short. Download or pack it again.") from None


def encoding_name(encoding: str) -> str:
    return f"{ENCODINGS[encoding]} ({encoding})" if encoding in ENCODINGS else encoding


def _check_kind(start: bytes) -> None:
    if start[257:262] == b"ustar" and b"\0" in start:
        raise Refusal(f"is not a table of text, but a tar archive. {_UNPACK}")
    for signatures, kind in _SIGNATURES.items():
        if start.startswith(signatures):
            raise Refusal(f"is not a table of text, but {kind}")


def _survey(file: Any) -> tuple[int, int | None]:
    """Its lines, and about where it stops being ASCII. Too much is refused before any parsing."""
    file.seek(0)
    lines, size, accents = 1, 0, None
    while block := file.read(_BYTES_AT_ONCE // 4):
        checkpoint(READING, 0)
        if accents is None and not block.isascii():
            accents = size
        lines += block.count(b"\n") or block.count(b"\r")
        size += len(block)
        check_size(lines)
        check_bytes(size, so_far=True)
    return lines, accents


def _guess(file: Any) -> str:
    import chardet

    encoding = chardet.detect(
        file.read(_BYTES_AT_ONCE + 1),  # the extra byte shows that the text goes on
        max_bytes=_BYTES_AT_ONCE,
        include_encodings=(*_CANDIDATES, locale.getencoding()),
        prefer_superset=True,
    )["encoding"]
    if encoding is None:
        raise Refusal("is not a table of text. Save it as CSV or xlsx.")
    return encoding
