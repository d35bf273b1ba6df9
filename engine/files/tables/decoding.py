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
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1252", "cp932", "gb18030",
)  # fmt: skip
_SAMPLE_BYTES = 200_000  # all that chardet looks at


class Text(NamedTuple):
    file: TextIO
    height: int  # in lines
    encoding: str  # empty where the file needs no guess: ASCII and Unicode


@contextmanager
def decoded(file: Any, encoding: str) -> Iterator[Text]:
    """Yields the file as text. chardet guesses the encoding unless one is given."""
    import chardet

    try:
        if file.peek(2).startswith(b"\x1f\x8b"):
            file = gzip.GzipFile(fileobj=file)
        check_kind(file, "a table of text")
        height, sample = _survey(file)
        candidates = *_CANDIDATES, locale.getencoding()
        name = encoding or chardet.detect(sample, include_encodings=candidates)["encoding"]
        if name is None:
            raise Refusal("is not a table of text. Save it as CSV or xlsx.")
        used = codecs.lookup(name).name
        file.seek(0)
        codec = "utf-8-sig" if used == "utf-8" else used
        with io.TextIOWrapper(file, codec, "strict" if encoding else "replace") as text:
            yield Text(text, height, used if encoding or not used.startswith("utf") else "")
    except UnicodeError:
        raise Refusal(f"is not written in {encoding}. Choose another encoding.") from None
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise Refusal("is damaged or cut short. Download or pack it again.") from None


def encoding_name(encoding: str) -> str:
    return f"{ENCODINGS[encoding]} ({encoding})" if encoding in ENCODINGS else encoding


def _survey(file: Any) -> tuple[int, bytes]:
    """How many lines it has, and those that are not ASCII, which rows of digits would outweigh.

    A file that is too large is refused here, before any parsing.
    """
    file.seek(0)
    lines, size, sample = 1, 0, b""
    while block := file.read(1 << 20):
        checkpoint(READING, 0)
        if len(sample) < _SAMPLE_BYTES and not _is_ascii(block):
            sample += b"".join(line for line in block.splitlines(True) if not _is_ascii(line))
        lines += block.count(b"\n") or block.count(b"\r")
        size += len(block)
        check_size(lines)
        check_bytes(size, so_far=True)
    return lines, sample


def _is_ascii(content: bytes) -> bool:
    return content.isascii() and 0 not in content  # UTF-16 is full of zeros
