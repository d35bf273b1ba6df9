"""What can be exported, and how large. It is checked before any work, and without Qt."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from lectern.engine.errors import LecternError
from lectern.engine.lecture.scene import SUFFIX

PICTURED = {
    ".png": "Picture",
    ".svg": "Drawing",
    ".pdf": "Slides",
    ".html": "Page for students",
    ".gif": "Animation",
    ".mp4": "Video",
}
NOTEBOOK, MARKDOWN = ".ipynb", ".md"
OF_ONE_STEP = ".png", ".svg"
IN_BATCHES = ".pdf", ".html", ".gif"  # these are drawn on several cores
ON_PAPER = ".pdf", *OF_ONE_STEP
SHORTEST_SIDE, LONGEST_SIDE = 64, 16_384
MOST_PAGES = 5000
NO_SCENES = "This lecture has no scenes. Add one, and export again."
Size = tuple[int, int]


@dataclass(frozen=True)
class Look:
    """The options of an export that is drawn."""

    theme: str = "light"
    size: Size | None = None
    panel: int | None = None  # counted from 1, and drawn alone
    handout: bool = False  # each scene once, as it ends

    def size_for(self, suffix: str) -> Size:
        usual = {".gif": (960, 540), ".html": (1600, 900)}.get(suffix, (1920, 1080))
        return self.size or ((1200, 900) if self.panel else usual)

    @property
    def options(self) -> list[str]:
        """As `lectern export` takes them."""
        size = self.size and "{}x{}".format(*self.size)
        given = {"theme": self.theme, "size": size, "panel": self.panel}
        words = [f"--{name}={value}" for name, value in given.items() if value]
        return words + ["--handout"] * self.handout


def check_request(target: Path, look: Look, notes: bool, step: int | None) -> None:
    suffixes = (*PICTURED, NOTEBOOK, SUFFIX, MARKDOWN)
    if target.suffix.lower() not in suffixes:
        raise LecternError(f"Cannot export {target.name}. End its name in {', '.join(suffixes)}.")
    if look.handout and target.suffix.lower() != ".pdf":
        raise LecternError(f"{target.name} cannot be a handout. End its name in .pdf.")
    if look.size and not SHORTEST_SIDE <= min(look.size) <= max(look.size) <= LONGEST_SIDE:
        raise LecternError(f"Give each side from {SHORTEST_SIDE} to {LONGEST_SIDE:,} pixels.")
    if notes and target.suffix.lower() not in (SUFFIX, MARKDOWN):
        raise LecternError(f"Only {SUFFIX} and {MARKDOWN} files hold notes. Leave out --notes.")
    if step is not None and target.suffix.lower() not in (*OF_ONE_STEP, NOTEBOOK):
        raise LecternError("--step chooses the step of a PNG, an SVG or a notebook. Leave it out.")


def check_worksheet(target: Path, options: Mapping[str, object]) -> None:
    if target.suffix.lower() not in ON_PAPER:
        endings = ", ".join(ON_PAPER)
        raise LecternError(f"{target.name} cannot be a worksheet. End its name in {endings}.")
    defaults = {"data": [], "theme": "light", "notes": False}
    for name in (*defaults, "iterations", "size", "panel"):
        if options[name] != defaults.get(name):
            what = "A worksheet is a white page with a few numbers of its own"
            raise LecternError(f"{what}. Leave out --{name}.")
