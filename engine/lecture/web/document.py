"""The scenes, their resources, the style and the script, joined into one file."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from html import escape
from string import Template

from ...assets import ASSETS
from .article import Written


def document(scenes: Sequence[Written], colours: Mapping[str, str], scheme: str) -> str:
    """`colours` are the theme's, by their roles, and `scheme` is light or dark."""
    html, style, script = (
        (ASSETS / "student_page" / f"page.{kind}").read_text("utf-8")
        for kind in ("html", "css", "js")
    )
    pictures = {k: v for scene in scenes for k, v in scene.resources.pictures.items()}
    glyphs = {k: v for scene in scenes for k, v in scene.resources.glyphs.items()}
    theme = "".join(f";--{role}:{colour}" for role, colour in colours.items())
    return Template(html).substitute(
        title=escape(scenes[0].name),
        style=f":root{{color-scheme:{scheme}{theme}}}\n{style}",
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        scenes="\n".join(scene.html for scene in scenes),
        contents="\n".join(
            f'<li><a href="#scene-{number}">{escape(scene.name)}</a></li>'
            for number, scene in enumerate(scenes, 1)
        ),
        glyphs="\n".join(f'<path id="{name}" d="{path}"/>' for name, path in glyphs.items()),
        pictures="\n".join(f".{k}{{background-image:url({v})}}" for k, v in pictures.items()),
    )
