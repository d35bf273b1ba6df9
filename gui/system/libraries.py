"""Qt aborts, with a misleading message, where a system library is missing. So look first."""

import ctypes
import os
import sys

# Each library that Qt's wheels leave out, with its package on Debian and Ubuntu.
ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def missing_packages(x11: bool) -> list[str]:
    if sys.platform != "linux":
        return []
    needed = ALWAYS | (FOR_X11 if x11 else {})
    return [package for library, package in needed.items() if not _loads(library)]


def prepare_qt(display: bool) -> str:
    """Choose Qt's platform, and return why Qt cannot start, if it cannot."""
    if not display and sys.platform != "win32":  # there, it would lack the system's fonts
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    x11 = platform.startswith("xcb") or not (platform or os.environ.get("WAYLAND_DISPLAY"))
    if missing := missing_packages(x11):
        return (
            "Qt needs system libraries that are not installed. On Debian or Ubuntu, run: "
            f"sudo apt-get install {' '.join(missing)}"
        )
    if sys.platform == "linux" and x11 and not os.environ.get("DISPLAY"):
        return (
            "There is no display to open a window on. `lectern run` and `lectern export` need none."
        )
    return ""


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


if __name__ == "__main__":  # for ./run, which installs them
    print(*missing_packages(x11=True))
