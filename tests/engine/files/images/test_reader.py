import io
import struct
import sys
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms
from PySide6.QtGui import QColorSpace, QImage

from lectern.engine.assets import ASSETS
from lectern.engine.errors import LecternError
from lectern.engine.files.images.photo import Photo
from lectern.engine.files.images.reader import read_photo
from lectern.engine.progress import Cancelled, watching
from tests.engine.palette.images import psnr, rgba, thumbnail, with_alpha


def as_qt_shows(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4).astype(int)


def reread(tmp_path, image, name, **options):
    image.save(tmp_path / name, **options)
    return read_photo(tmp_path / name)


@pytest.mark.parametrize("suffix", ["png", "jpg", "tiff", "webp", "bmp", "gif", "avif", "heic"])
def test_every_format_is_read(tmp_path, suffix):
    if suffix == "heic":
        pytest.importorskip("pillow_heif").register_heif_opener()  # which can also write
    pixels = thumbnail("chelsea")
    read = reread(tmp_path, Image.fromarray(pixels), f"cat.{suffix}")
    assert (read.name, read.notices) == (f"cat.{suffix}", ())
    assert psnr(pixels, read.pixels) > 28


def test_heic_names_its_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    (tmp_path / "room.HEIC").write_bytes(b"\0\0\0\x18ftypheic")
    with pytest.raises(LecternError, match=r"ml-lectern\[heic\]"):
        read_photo(tmp_path / "room.HEIC")


def test_an_animation_gives_its_first_frame_and_says_so(tmp_path):
    red, blue = (Image.new("RGB", (4, 4), colour) for colour in ("red", "blue"))
    read = reread(tmp_path, red, "film.gif", save_all=True, append_images=[blue])
    assert (read.pixels == (255, 0, 0)).all()
    assert "first" in read.notices[0]


def test_pngsuite_looks_as_it_does_in_qt(reference):
    for path in (reference / "images/pngsuite").glob("*.png"):
        # Qt garbles deep RGB with a transparent colour, but the suite has the same in 8 bits.
        twin = "tbrn2c08.png" if path.name in ("tbbn2c16.png", "tbgn2c16.png") else path.name
        expected = as_qt_shows(QImage(str(path.with_name(twin))))
        gaps = abs(rgba(Image.fromarray(read_photo(path).pixels)) - expected)
        assert gaps[..., 3].max() <= 1, path.name
        assert gaps[expected[..., 3] > 0].max() <= 1, path.name


def test_all_eight_orientations_come_out_upright(reference):
    upright, *others = (
        read_photo(reference / f"images/exif/Landscape_{n}.jpg").pixels[::8, ::8]
        for n in range(1, 9)
    )
    assert all(psnr(upright, other) > 25 for other in others)  # Each shows its own number.


@pytest.mark.parametrize("suffix", ["png", "tiff", "webp", "avif"])
def test_orientation_is_applied_once_in_other_formats(tmp_path, suffix):
    pixels, exif = thumbnail("chelsea"), Image.Exif()
    exif[0x0112] = 6
    read = reread(tmp_path, Image.fromarray(np.rot90(pixels)), f"cat.{suffix}", exif=exif)
    assert psnr(pixels, read.pixels) > 28


def test_a_wide_gamut_profile_is_converted_as_qt_converts_it():
    path = ASSETS / "photos/rocket.jpg"  # in Adobe RGB
    expected = QImage(str(path)).convertedToColorSpace(QColorSpace.NamedColorSpace.SRgb)
    assert psnr(read_photo(path).pixels, as_qt_shows(expected)) > 45
    assert psnr(read_photo(path).pixels, np.asarray(Image.open(path))) < 35


def test_an_srgb_profile_changes_nothing():
    path = ASSETS / "photos/chelsea.png"
    assert "icc_profile" in Image.open(path).info
    assert (read_photo(path).pixels == np.asarray(Image.open(path))).all()


def test_a_profile_leaves_alpha_alone(tmp_path):
    pixels = with_alpha(thumbnail(), np.arange(128))
    profile = QColorSpace(QColorSpace.NamedColorSpace.DisplayP3).iccProfile().data()
    read = reread(tmp_path, Image.fromarray(pixels), "p3.png", icc_profile=profile)
    assert (read.pixels[..., 3] == pixels[..., 3]).all()
    assert (read.pixels != pixels).any()


def test_linear_srgb_is_not_mistaken_for_srgb(tmp_path):
    space = QColorSpace(QColorSpace.NamedColorSpace.SRgbLinear)
    space.setDescription("sRGB-elle-V4-g10")
    grey = Image.new("RGB", (2, 2), (55, 55, 55))
    read = reread(tmp_path, grey, "linear.png", icc_profile=space.iccProfile().data())
    assert abs(read.pixels.astype(int) - 128).max() <= 1


@pytest.mark.parametrize("profile", [b"nonsense", ImageCms.createProfile("LAB")])
def test_an_unusable_profile_is_mentioned(tmp_path, profile):
    data = profile if isinstance(profile, bytes) else ImageCms.ImageCmsProfile(profile).tobytes()
    read = reread(tmp_path, Image.fromarray(thumbnail()), "odd.png", icc_profile=data)
    assert (read.pixels == thumbnail()).all()
    assert "profile" in read.notices[0]


def test_cmyk_looks_as_it_does_in_qt(reference):
    path = reference / "images/pil_sample_cmyk.jpg"
    assert psnr(read_photo(path).pixels, as_qt_shows(QImage(str(path)))) > 40


@pytest.mark.parametrize(
    "samples",
    [np.uint16([[0, 32896, 65535]]), np.float32([[0, 0.502, 1]]), np.int32([[0, 502, 1000]])],
)
def test_deep_grey_is_scaled_and_not_clipped(tmp_path, samples):
    read = reread(tmp_path, Image.fromarray(samples), "deep.tiff")
    assert read.pixels[0].tolist() == [[0] * 3, [128] * 3, [255] * 3]


def test_deep_grey_in_which_zero_is_white(tmp_path):
    image = Image.fromarray(np.uint16([[0, 65535]]))
    read = reread(tmp_path, image, "scan.tiff", tiffinfo={262: 0})
    assert read.pixels[0, :, 0].tolist() == [255, 0]


def test_deep_channels_that_are_stored_apart(tmp_path):
    pixels = thumbnail()
    planes = pixels.transpose(2, 0, 1).astype(np.uint16) * 257
    options = {"photometric": "rgb", "planarconfig": "separate"}
    pytest.importorskip("tifffile").imwrite(tmp_path / "planes.tif", planes, **options)
    assert (read_photo(tmp_path / "planes.tif").pixels == pixels).all()


def test_broken_exif_data_does_not_lose_the_image(tmp_path):
    read = reread(tmp_path, Image.fromarray(thumbnail()), "a.png", exif=b"Exif\0\0nonsense")
    assert (read.pixels == thumbnail()).all()
    assert "EXIF" in read.notices[0]


def test_lab_is_converted(tmp_path):
    pixels = thumbnail()
    assert (
        psnr(pixels, reread(tmp_path, Image.fromarray(pixels).convert("LAB"), "a.tif").pixels) > 40
    )


def test_an_opaque_alpha_channel_is_dropped(tmp_path):
    assert reread(tmp_path, Image.new("RGBA", (2, 2), "red"), "red.png").pixels.shape == (2, 2, 3)


def png_header(width, height):
    chunk = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    checked = struct.pack(">I", 13) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return b"\x89PNG\r\n\x1a\n" + checked + b"\0\0\0\0IDAT"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"x,y\n1,2\n", "not an image, but text"),
        (b"%PDF-1.7\n", "not an image, but a PDF"),
        ((ASSETS / "photos/rocket.jpg").read_bytes()[:30_000], "damaged"),
        ((ASSETS / "photos/coffee.png").read_bytes()[:30_000], "damaged"),
        (png_header(12_000, 11_000), "120 megapixels"),
        (png_header(10**5, 10**5), "120 megapixels"),
    ],
    ids=["empty", "text", "PDF", "cut JPEG", "cut PNG", "too large", "far too large"],
)
def test_bad_files_get_a_clear_message(tmp_path, data, cause):
    (tmp_path / "bad.png").write_bytes(data)
    with pytest.raises(LecternError, match=f"bad.png .*{cause}"):
        read_photo(tmp_path / "bad.png")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    for path, cause in ((tmp_path / "nothing.png", "does not exist"), (tmp_path, "is a folder")):
        with pytest.raises(LecternError, match=f"{path.name} {cause}"):
            read_photo(path)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "WEBP", "BMP", "GIF"])
def test_damage_anywhere_gives_pixels_or_a_message(tmp_path, kind):
    file, rng, refused = io.BytesIO(), np.random.default_rng(0), 0
    Image.fromarray(thumbnail(stride=64)).save(file, kind)
    for _ in range(40):
        data = np.frombuffer(file.getvalue(), np.uint8).copy()
        data[rng.integers(0, 60, 2)] = rng.integers(0, 4, 2)
        data.tofile(tmp_path / "damaged")
        try:
            assert read_photo(tmp_path / "damaged").pixels.dtype == np.uint8
        except LecternError:
            refused += 1
    assert refused


def test_reading_can_be_cancelled():
    def cancel(doing, fraction):
        if fraction > 0.5:
            raise Cancelled

    with watching(cancel), pytest.raises(Cancelled):
        read_photo(ASSETS / "photos/coffee.png")


@pytest.mark.parametrize("pixels", [np.zeros((2, 2), np.uint8), np.zeros((2, 2, 3)), None])
def test_a_lecture_cannot_bring_malformed_pixels(pixels):
    with pytest.raises(LecternError, match="no RGB pixels"):
        Photo("x.png", pixels)
