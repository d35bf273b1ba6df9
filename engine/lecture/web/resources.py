"""The pictures and glyphs that the page holds once, however often it shows them."""

import base64
import hashlib
import io
from dataclasses import dataclass, field

from PIL import Image

LARGEST_PICTURE = 4096, 4096


@dataclass
class Resources:
    """Each is named after its content, so those of different scenes can be merged."""

    pictures: dict[str, str] = field(default_factory=dict)  # data: addresses, by CSS class
    glyphs: dict[str, str] = field(default_factory=dict)  # SVG paths, by id

    def picture(self, image: Image.Image) -> str:
        """The CSS class that has it as its background."""
        image.thumbnail(LARGEST_PICTURE)
        if (name := _name("p", image.tobytes())) not in self.pictures:
            image.save(file := io.BytesIO(), "WEBP", quality=66, method=2)
            encoded = base64.b64encode(file.getvalue()).decode()
            self.pictures[name] = f"data:image/webp;base64,{encoded}"
        return name

    def glyph(self, outline: str) -> str:
        """The id of its path."""
        self.glyphs[name := _name("g", outline.encode())] = outline
        return name


def _name(kind: str, content: bytes) -> str:
    return kind + hashlib.sha256(content).hexdigest()[:12]
