"""Read an image as a viewer shows it: upright, in sRGB, eight bits a channel."""

import io
import struct
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms, ImageFile, ImageOps, TiffImagePlugin, UnidentifiedImageError

from ...arrays import Bytes
from ...errors import LecternError
from ...progress import checkpoint
from .. import arrays
from ..refusals import IMAGE, Refusal, opened, unreadable
from .arrays import read_array_photo
from .depth import depth_notices
from .photo import Photo, check_size, too_large, without_idle_alpha
from .samples import flattened, is_planar, layout_of

HEIC_SUFFIXES = (".heic", ".heif")
SUFFIXES = (
    ".png", ".jpg", ".jpeg", ".jfif", ".tif", ".tiff", ".webp", ".bmp", ".gif", ".avif",
    *HEIC_SUFFIXES, *arrays.SUFFIXES,
)  # fmt: skip
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "AVIF")
STRIP_PIXELS = 1 << 19

# Pillow scales these PNG samples to eight bits, but not the colour that marks transparency.
_KEY_SCALES = {"L;2": 85, "L;4": 17, "RGB;16B": 1 / 256}

# Pillow's usual 16 MB blocks come from the heap, and are zeroed while it holds the GIL, which
# stalls the window. Blocks this large come from the system, zeroed already.
Image.core.set_block_size(64 << 20)  # type: ignore[attr-defined]


def read_photo(path: Path) -> Photo:
    if path.suffix.lower() in arrays.SUFFIXES:
        return read_array_photo(path)
    with opened(path), _WatchedFile(path) as file, warnings.catch_warnings(action="ignore"):
        try:
            return _decode(file, path)
        except (LecternError, MemoryError):
            raise
        except Image.DecompressionBombError:
            raise too_large(path.name) from None
        except UnidentifiedImageError:
            remedy = "Use 8- or 16-bit PNG, JPEG, TIFF, WebP, BMP, GIF, AVIF or HEIC."
            raise unreadable(file, "an image", IMAGE, remedy) from None
        except Exception as error:  # Decoders raise many kinds.
            raise Refusal(f"is damaged ({error}). Copy or export it again.") from error


class _WatchedFile(io.BufferedReader):
    """Reports how far a decoder has read, which also lets it be cancelled."""

    def __init__(self, path: Path) -> None:
        super().__init__(io.FileIO(path))
        self._doing, self._size = f"Reading {path.name}", path.stat().st_size

    def read(self, size: int | None = -1, /) -> bytes:
        checkpoint(self._doing, min(self.tell() / (self._size + 1), 1))
        return super().read(size)


def _decode(file: io.BufferedReader, path: Path) -> Photo:
    image = _open(file, path)
    check_size(path.name, *image.size)
    notices = []
    if image.format != "MPO" and getattr(image, "is_animated", False):
        notices.append(f"{path.name} has several frames. This is the first.")
    layout, key = layout_of(image), image.info.get("transparency")
    _scale_transparent_colour(image)
    image.load()
    try:
        ImageOps.exif_transpose(image, in_place=True)
    except (SyntaxError, struct.error):  # What Pillow raises for a broken EXIF block.
        notices.append(f"The EXIF data of {path.name} is unreadable, so it may not be upright.")
    flat, bits = flattened(image, file, layout, key)
    notices += depth_notices(path.name, bits)
    try:
        to_srgb = _colour_transform(flat, image.info.get("icc_profile"))
    except (ImageCms.PyCMSError, OSError):
        to_srgb = _colour_transform(flat, None)
        notices.append(f"The colour profile of {path.name} is unusable. It is read as sRGB.")
    return Photo(path.name, _pixels(flat, to_srgb), tuple(notices))


def _open(file: io.BufferedReader, path: Path) -> ImageFile.ImageFile:
    image = Image.open(file, formats=_formats(path))
    if not is_planar(image):
        return image
    # Pillow's own decoder scrambles 16-bit channels that are stored one after another.
    TiffImagePlugin.READ_LIBTIFF = True
    try:
        return Image.open(file, formats=["TIFF"])
    finally:
        TiffImagePlugin.READ_LIBTIFF = False


def _formats(path: Path) -> tuple[str, ...]:
    if path.suffix.lower() not in HEIC_SUFFIXES:
        return FORMATS
    try:
        from pi_heif import register_heif_opener
    except ImportError:
        raise Refusal("needs Lectern's heic extra: pip install 'ml-lectern[heic]'.") from None
    register_heif_opener()
    return (*FORMATS, "HEIF")


def _scale_transparent_colour(image: ImageFile.ImageFile) -> None:
    if image.format == "PNG" and "transparency" in image.info:
        scale = _KEY_SCALES.get(layout_of(image))
        if scale:
            key = (np.array(image.info["transparency"]) * scale).astype(int).tolist()
            image.info["transparency"] = tuple(key) if image.mode == "RGB" else key


def _colour_transform(
    image: Image.Image, profile: bytes | None
) -> Callable[[Image.Image], Image.Image]:
    """A function that converts a strip of the image to sRGB."""
    mode = {"1": "L", "L": "L", "LA": "L", "CMYK": "CMYK"}.get(image.mode, "RGB")
    if profile and image.mode != "LAB":
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
        if mode != "RGB" or _changes_colours(transform):
            return lambda strip: transform.apply(strip.convert(mode))
    return lambda strip: strip if strip.mode == "RGB" else strip.convert("RGB")


def _changes_colours(transform: ImageCms.ImageCmsTransform) -> bool:
    """False between two sRGB profiles, where the transform would only add rounding errors."""
    chart = (51 * np.indices((6, 6, 6)).T).reshape(1, -1, 3)
    converted = transform.apply(Image.fromarray(chart.astype(np.uint8)))
    return bool(abs(np.asarray(converted) - chart).max() > 2)


def _pixels(image: Image.Image, to_srgb: Callable[[Image.Image], Image.Image]) -> Bytes:
    """The image as an array, converted in strips so that a large one is never held three times."""
    width, height = image.size
    has_alpha = image.has_transparency_data
    pixels = np.empty((height, width, 4 if has_alpha else 3), np.uint8)
    rows = max(STRIP_PIXELS // width, 1)
    for top in range(0, height, rows):
        checkpoint("Converting colours", top / height)
        strip = image.crop((0, top, width, min(top + rows, height)))
        pixels[top : top + rows, :, :3] = np.asarray(to_srgb(strip))
        if has_alpha:
            pixels[top : top + rows, :, 3] = np.asarray(strip.convert("RGBA").getchannel("A"))
    return without_idle_alpha(pixels)
