"""Fewer bits in a 16-bit file, and the colours under transparent pixels."""

import struct
import zlib

import numpy as np
import pytest
import tifffile
from PIL import Image, ImageCms

from lectern.engine.errors import LecternError
from lectern.engine.files.images.photo import Photo
from lectern.engine.files.images.reader import read_photo
from tests.engine.palette.images import thumbnail, with_alpha

PIXELS = thumbnail()[:, :100]
GREY = PIXELS[..., :1]
PLANES = {"planarconfig": "separate"}


def deepened(pixels, bits):
    return np.rint(pixels * ((2**bits - 1) / 255)).astype(np.uint16)


def png(folder, samples, **chunks):
    """Written by hand, since Pillow writes no 16-bit colour."""
    height, width, bands = samples.shape
    header = struct.pack(">IIBBBBB", width, height, 16, (0, 4, 2, 6)[bands - 1], 0, 0, 0)
    rows = np.ascontiguousarray(samples, ">u2").view(np.uint8).reshape(height, -1)
    filtered = np.insert(np.diff(rows, axis=0, prepend=np.uint8(0)), 0, 2, axis=1)
    data = b"\x89PNG\r\n\x1a\n"
    parts = {"IHDR": header, **chunks, "IDAT": zlib.compress(filtered.tobytes()), "IEND": b""}
    for kind, body in parts.items():
        named = kind.encode() + body
        data += struct.pack(">I", len(body)) + named + struct.pack(">I", zlib.crc32(named))
    (folder / "deep.png").write_bytes(data)
    return read_photo(folder / "deep.png")


def tiff(folder, samples, **options):
    photometric = "minisblack" if samples.shape[2] == 1 else "rgb"
    samples = samples.transpose(2, 0, 1) if "planarconfig" in options else samples.squeeze()
    tifffile.imwrite(folder / "deep.tif", samples, photometric=photometric, **options)
    return read_photo(folder / "deep.tif")


@pytest.mark.parametrize("bits", [8, 10, 12, 14, 16])
@pytest.mark.parametrize("pixels", [GREY, PIXELS], ids=["grey", "colour"])
@pytest.mark.parametrize(
    ("write", "options"),
    [
        (png, {}),
        (tiff, {}),
        (tiff, {"byteorder": ">", "rowsperstrip": 7}),
        (tiff, {"compression": "zlib", "predictor": True}),
        (tiff, {"tile": (48, 48)}),
    ],
)
def test_white_is_that_of_the_depth_in_use(tmp_path, write, options, pixels, bits):
    read = write(tmp_path, deepened(pixels, bits), **options)
    assert (read.pixels == pixels).all()
    assert [f"{bits}-bit" in notice for notice in read.notices] == [True] * (bits < 16)


@pytest.mark.parametrize("order", "<>")
def test_planes_that_are_stored_apart(tmp_path, order):
    samples = deepened(PIXELS, 12)
    assert (tiff(tmp_path, samples, byteorder=order, **PLANES).pixels == PIXELS).all()
    with pytest.raises(LecternError, match="compressed 16-bit planes"):
        tiff(tmp_path, samples, compression="zlib", **PLANES)


def test_orientation_turns_both_bytes(tmp_path):
    exif, turned = Image.Exif(), deepened(np.rot90(PIXELS), 12)
    exif[274] = 6
    assert (png(tmp_path, turned, eXIf=exif.tobytes()[6:]).pixels == PIXELS).all()
    assert (tiff(tmp_path, turned, extratags=[(274, "H", 1, 6)]).pixels == PIXELS).all()


@pytest.mark.parametrize("pixels", [GREY, PIXELS], ids=["grey", "colour"])
def test_a_file_that_says_it_is_dark_stays_dark(tmp_path, pixels):
    dark, bands = deepened(pixels, 12), pixels.shape[2]
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for read in (
        png(tmp_path, dark, sBIT=bytes([16] * bands)),
        png(tmp_path, dark & 0xFFF0, sBIT=bytes([12] * bands)),
        png(tmp_path, dark, sRGB=b"\0"),
        png(tmp_path, deepened(pixels // 17, 16)),
        tiff(tmp_path, dark, extratags=[(281, "H", bands, [65535] * bands)]),
        tiff(tmp_path, dark, iccprofile=profile),
    ):
        assert read.pixels.max() in (15, 16)
        assert not any("-bit" in notice for notice in read.notices)


def test_a_stated_depth_is_believed_over_the_brightest_value(tmp_path):
    dim = deepened(PIXELS // 5, 12)
    assert (png(tmp_path, dim, sBIT=bytes([12] * 3)).pixels == PIXELS // 5).all()
    assert (tiff(tmp_path, dim, extratags=[(281, "H", 3, [4095] * 3)]).pixels == PIXELS // 5).all()


@pytest.mark.parametrize("opaque", [4095, 65535])
@pytest.mark.parametrize("pixels", [GREY, PIXELS], ids=["grey", "colour"])
def test_a_hidden_colour_has_no_say_in_the_depth(tmp_path, pixels, opaque):
    samples = deepened(pixels, 12)
    samples[:9] = 60_000
    alpha = np.where(samples[..., :1] == 60_000, 0, opaque)
    wanted = with_alpha(np.broadcast_to(pixels, PIXELS.shape), 255)
    wanted[:9] = 0
    assert (png(tmp_path, np.dstack([samples, alpha])).pixels == wanted).all()
    key = struct.pack(">H", 60_000) * pixels.shape[2]
    assert (png(tmp_path, samples, tRNS=key).pixels == wanted).all()


def test_a_photo_holds_nothing_under_its_transparent_pixels(tmp_path):
    pixels = with_alpha(PIXELS, np.arange(100) % 3)
    given = pixels.copy()
    Image.fromarray(pixels).save(tmp_path / "erased.png")
    for made in (Photo("pasted", np.asfortranarray(pixels)), read_photo(tmp_path / "erased.png")):
        assert (made.pixels == pixels * (pixels[..., 3:] > 0)).all()
    assert Photo("pasted", pixels).pixels is not pixels
    assert (pixels == given).all()
