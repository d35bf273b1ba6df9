"""How every reader refuses a file: by its name, and for its true cause."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path

from ..errors import LecternError

MOST_BYTES = 500_000_000  # once unpacked


class Refusal(LecternError):
    """Worded to follow the file's name, which `naming` puts in front."""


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


def check_bytes(size: int, *, so_far: bool = False) -> None:
    if size > MOST_BYTES:
        holds = "is too large once unpacked" if so_far else f"holds {size / 1e6:,.0f} MB"
        raise Refusal(
            f"{holds}, and the limit is {MOST_BYTES / 1e6:,.0f} MB. "
            "Save only the rows and columns that you need."
        )


def quoted(text: str) -> str:
    """A user's text inside a message."""
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def listed(items: Sequence[str], most: int) -> str:
    return ", ".join([*items[:most], "…"] if len(items) > most else items)
