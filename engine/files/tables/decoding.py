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
from ..refusals import Refusal, check_bytes, check_kind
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
        check_kind(file, "a table of text")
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

    # Rows of digits would outweigh the few words that tell. A NUL marks UTF-16.
    lines = (file.read(_BYTES_AT_ONCE) + file.readline(100_000)).splitlines(keepends=True)
    encoding = chardet.detect(
        b"".join([line for line in lines if not line.isascii() or 0 in line] or lines),
        max_bytes=_BYTES_AT_ONCE,
        include_encodings=(*_CANDIDATES, locale.getencoding()),
        prefer_superset=True,
    )["encoding"]
    if encoding is None:
        raise Refusal("is not a table of text. Save it as CSV or xlsx.")
    return encoding
