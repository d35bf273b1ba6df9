"""What can be exported, and how large. It is checked before any work, and without Qt."""

from pathlib import Path

from lectern.engine.errors import LecternError
from lectern.engine.lecture.scene import SUFFIX

PICTURED = {".png": "Picture", ".pdf": "Slides", ".gif": "Animation", ".mp4": "Video"}
SHORTEST_SIDE, LONGEST_SIDE = 64, 16_384
Size = tuple[int, int]


def usual_size(suffix: str) -> Size:
    return (960, 540) if suffix == ".gif" else (1920, 1080)


def check_request(target: Path, size: Size | None, notes: bool) -> None:
    suffixes = (*PICTURED, SUFFIX)
    if target.suffix.lower() not in suffixes:
        raise LecternError(f"Cannot export {target.name}. End its name in {', '.join(suffixes)}.")
    if size and not SHORTEST_SIDE <= min(size) <= max(size) <= LONGEST_SIDE:
        raise LecternError(f"Give each side from {SHORTEST_SIDE} to {LONGEST_SIDE:,} pixels.")
    if notes and target.suffix.lower() != SUFFIX:
        raise LecternError(f"Only a {SUFFIX} file can hold the notes. Leave out --notes.")
