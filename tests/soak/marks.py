"""A table and an image with private things planted in them, and the search for those things."""

import io
import zipfile

import numpy as np
from PIL import Image, PngImagePlugin
from pypdf import PdfReader

SECRET = "Secret"
PRIVATE = "Zanzibar"  # in every private note
FOLDER = f"{SECRET}Folder"
TEXTS = [
    SECRET + place
    for place in ("Folder", "Heading", "UnusedCell", "SkippedCell", "SkippedLabel", "Metadata")
]
NUMBERS = {"an unused number": 61.8033988, "a skipped row's number": 2.7182818}
COLOUR, HIDDEN_RGB = "the colour under transparent pixels", (201, 17, 183)
COLUMNS = {"x": "width", "y": "height", "label": "kind"}
# Named as the lesson is, so that a careless suggestion for an output's name replaces them.
TABLE, IMAGE = "sandbox.csv", "sandbox.png"


def planted():
    """The files' names and content."""
    return {TABLE: _table(), IMAGE: _image()}


def in_text(text):
    return {each for each in (*TEXTS, PRIVATE) if each.lower() in text.lower()}


def in_file(path):
    found = set()
    for name, content in _parts(path):
        found |= in_text(content.decode("latin-1").replace("\0", ""))  # UTF-16 and UTF-32 too
        found |= {what for what, number in NUMBERS.items() if _has_number(content, number)}
        if name.endswith(".png"):
            image = Image.open(io.BytesIO(content))
            pixels = np.asarray(image.convert("RGBA"))[..., :3]
            found |= in_text(str(image.info))
            if (pixels == HIDDEN_RGB).all(axis=2).any():
                found.add(COLOUR)
    return found


def holds_number(path, number):
    return any(_has_number(content, number) for _, content in _parts(path))


def _has_number(content, number):
    return repr(number).encode() in content or np.float64(number).tobytes() in content


def _parts(path):
    yield path.name, path.read_bytes()
    if path.suffix == ".lectern":
        with zipfile.ZipFile(path) as archive:
            yield from ((name, archive.read(name)) for name in archive.namelist())
    elif path.suffix == ".pdf":
        pdf = PdfReader(path)
        texts = [str(pdf.metadata), *(page.extract_text() for page in pdf.pages)]
        yield "text", "".join(texts).encode()


def _table():
    unused, skipped = NUMBERS.values()
    points = np.random.default_rng(0).normal(size=(40, 2)).round(2)
    rows = [
        [x + 4 * (i % 2), y, ("alder", "birch")[i % 2], f"{SECRET}UnusedCell{i}", unused + i]
        for i, (x, y) in enumerate(points.tolist())
    ]
    rows[3][4] = f"{SECRET}UnusedCell"  # a notice would quote it
    rows[7][:3] = f"{SECRET}SkippedCell", skipped, f"{SECRET}SkippedLabel"
    heading = [*COLUMNS.values(), "student", f"{SECRET}Heading"]
    return "".join(",".join(map(str, row)) + "\n" for row in (heading, *rows)).encode()


def _image():
    down, across = np.mgrid[:24, :32]
    pixels = np.dstack([4 * across, 10 * down, 4 * across, 0 * down + 255]).astype(np.uint8)
    pixels[8:16, 8:24] = *HIDDEN_RGB, 0
    exif, texts, file = Image.Exif(), PngImagePlugin.PngInfo(), io.BytesIO()
    exif[0x013B] = f"{SECRET}Metadata"
    texts.add_text("Author", f"{SECRET}Metadata")
    Image.fromarray(pixels).save(file, "PNG", exif=exif, pnginfo=texts)
    return file.getvalue()
