"""On Linux: Lectern in this user's list of applications, and as what opens a lecture."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from string import Template

from lectern.engine.assets import ASSETS
from lectern.engine.errors import LecternError

_DATABASES = {"update-mime-database": "mime", "update-desktop-database": "applications"}


def own_command() -> list[str]:
    """What starts this very copy of Lectern."""
    frozen = getattr(sys, "frozen", False)
    return [sys.executable] if frozen else [sys.executable, str(ASSETS.parent / "main.py")]


def add_to_desktop() -> list[Path]:
    if sys.platform != "linux":
        raise LecternError("This command is for Linux. Elsewhere, the installer does its work.")
    share = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    sources = {
        "applications": "desktop/lectern.desktop",
        "mime/packages": "desktop/lectern.xml",
        "icons/hicolor/scalable/apps": "icons/lectern.svg",
    }
    command, written = " ".join(map(_quoted, own_command())), []
    for folder, source in sources.items():
        (share / folder).mkdir(parents=True, exist_ok=True)
        written.append(target := share / folder / Path(source).name)
        text = Template((ASSETS / source).read_text("utf-8")).substitute(command=command)
        target.write_text(text, "utf-8")
    for updater, folder in _DATABASES.items():
        if shutil.which(updater):
            subprocess.run([updater, share / folder], capture_output=True)
    return written


def _quoted(word: str) -> str:
    """An entry escapes an argument once for its quotes, and once more as a string."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", word).replace("\\", "\\\\").replace("%", "%%")
    return f'"{escaped}"'
