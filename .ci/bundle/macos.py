"""What the Mac app declares of itself, and the check that it is true."""

import re
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution

OLDEST = 13
_LECTURE = "org.lectern.lecture"
INFO_PLIST = {
    "CFBundleExecutable": "Lectern",
    "LSBackgroundOnly": False,  # PyInstaller would go by lectern-cli, which has a console
    "LSMinimumSystemVersion": f"{OLDEST}.0",
    # Finder's own PATH lacks Homebrew's folders, and so its ffmpeg.
    "LSEnvironment": {"PATH": "/usr/bin:/bin:/usr/sbin:/sbin:/opt/homebrew/bin:/usr/local/bin"},
    "NSHighResolutionCapable": True,
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Lectern lecture",
            "CFBundleTypeRole": "Editor",
            "LSItemContentTypes": [_LECTURE],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _LECTURE,
            "UTTypeDescription": "Lectern lecture",
            "UTTypeConformsTo": ["public.data"],
            "UTTypeTagSpecification": {"public.filename-extension": ["lectern"]},
        }
    ],
}


def refuse_newer_builds(libraries: Iterable[Distribution]) -> None:
    """Stop if Python or a wheel needs a later macOS. Installers take the newest that will run."""
    needs = {"Python": int(float(sysconfig.get_config_var("MACOSX_DEPLOYMENT_TARGET") or 0))}
    for library in libraries:
        tags = re.findall(r"macosx_(\d+)_", library.read_text("WHEEL") or "")
        needs[library.name] = min(map(int, tags), default=0)
    if newer := [name for name, version in needs.items() if version > OLDEST]:
        sys.exit(f"Not built for macOS {OLDEST}: {', '.join(newer)}. See docs/installing.md.")
