import io
import json

import imagequant
import numpy as np
import pytest
from PIL import GimpPaletteFile, Image
from scipy.ndimage import uniform_filter
from scipy.spatial.distance import cdist
from sklearn.datasets import load_sample_image

from lectern.engine.errors import LecternError
from lectern.engine.files.images.reader import read_photo
from lectern.engine.palette.base import write_gimp, write_hex
from lectern.engine.palette.settings import STARTS
from lectern.engine.progress import Cancelled, watching
from lectern.main import main
from tests.engine.palette.images import photo, psnr, rgba, run, saved, thumbnail, with_alpha


@pytest.mark.parametrize(
    "changes",
    [{}, {"iterations": 0}, {"iterations": 2}, {"space": "oklab"}, {"dither": True}, {"k": 256}],
)
def test_the_report_describes_the_saved_file(changes):
    pixels = thumbnail()
    demo, state = run(pixels, **changes)
    report, image = demo.report(state), saved(demo, state)
    assert (image.mode, image.size) == ("P", (128, 128))
    assert image.getpalette() == report["palette"].ravel().tolist()
    assert report["psnr"] == pytest.approx(psnr(pixels, rgba(image)), abs=1e-9)
    counts = np.bincount(np.asarray(image).ravel(), minlength=len(report["shares"]))
    assert report["shares"] == pytest.approx(counts / 128**2)


def test_each_saved_pixel_has_the_nearest_colour_even_in_mid_run():
    pixels = thumbnail()
    demo, state = run(pixels, iterations=1, start="random")
    nearest = cdist(pixels.reshape(-1, 3), demo.palette(state), "sqeuclidean").argmin(axis=1)
    assert (np.asarray(saved(demo, state)).ravel() == nearest).all()


def test_dithering_trades_error_in_each_pixel_for_accuracy_on_average():
    pixels = thumbnail("rocket", 2)
    plain, dithered = (rgba(saved(*run(pixels, k=8, dither=d)))[..., :3] for d in (False, True))
    blurred = [uniform_filter(each.astype(float), (7, 7, 1)) for each in (pixels, plain, dithered)]
    assert psnr(pixels, dithered) < psnr(pixels, plain)
    assert psnr(blurred[0], blurred[2]) > psnr(blurred[0], blurred[1]) + 1


@pytest.mark.filterwarnings("ignore::DeprecationWarning:imagequant")
@pytest.mark.parametrize("k", [16, 64, 256])
@pytest.mark.parametrize("name", ["china.jpg", "flower.jpg"])
def test_the_defaults_are_at_least_as_good_as_libimagequant(name, k):
    pixels = load_sample_image(name)
    peer = imagequant.quantize_pil_image(Image.fromarray(pixels), dithering_level=0, max_colors=k)
    assert psnr(pixels, rgba(saved(*run(pixels, k=k)))) >= psnr(pixels, rgba(peer))


@pytest.mark.parametrize("space", ["rgb", "oklab"])
@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("colours", [1, 5, 16])
def test_few_colours_are_reproduced_exactly(colours, start, space):
    pixels = (np.arange(colours)[None, :, None] * [1, 0, 0] + [3, 200, 7]).astype(np.uint8)
    demo, state = run(pixels, k=16, start=start, space=space, dither=True)
    assert (rgba(saved(demo, state))[..., :3] == pixels).all()
    assert len(np.unique(state.centres, axis=0)) == len(state.centres) == colours
    assert (demo.report(state)["psnr"], state.distortion) == (np.inf, 0)


@pytest.mark.parametrize("dither", [False, True])
def test_hidden_colours_have_no_say(dither):
    pixels = with_alpha(thumbnail(), np.arange(128) // 43 * 100)
    other = pixels.copy()
    other[:, :43, :3] = 0, 255, 0
    (demo, state), second = run(pixels, dither=dither), run(other, dither=dither)
    assert demo.compressed(state).png == second[0].compressed(second[1]).png
    assert demo.report(state)["psnr"] == pytest.approx(psnr(pixels, rgba(saved(demo, state))))


@pytest.mark.parametrize(("levels", "mode"), [(2, "P"), (8, "P"), (128, "RGBA")])
def test_alpha_is_saved_untouched(levels, mode):
    pixels = with_alpha(thumbnail(), np.arange(128) % levels * 255 // (levels - 1))
    demo, state = run(pixels)
    image = saved(demo, state)
    assert image.mode == mode
    assert (rgba(image)[..., 3] == pixels[..., 3]).all()
    assert demo.report(state)["psnr"] == pytest.approx(psnr(pixels, rgba(image)))


def test_a_fully_transparent_image_is_refused():
    with pytest.raises(LecternError, match="fully transparent"):
        run(np.zeros((3, 3, 4), np.uint8))


def test_palettes_can_be_read_back():
    demo, state = run(thumbnail(), k=5)
    as_hex, for_gimp = io.BytesIO(), io.BytesIO()
    write_hex(demo, state, as_hex)
    write_gimp(demo, state, for_gimp)
    expected = demo.palette(state).tobytes()
    assert bytes.fromhex(as_hex.getvalue().decode().replace("#", "")) == expected
    assert GimpPaletteFile.GimpPaletteFile(io.BytesIO(for_gimp.getvalue())).palette == expected


def test_work_can_be_cancelled_anywhere_and_taken_up_again():
    pixels, calls = thumbnail(), []
    with watching(lambda doing, fraction: calls.append(doing)):
        expected = rgba(saved(*run(pixels, start="kmeans++")))
    assert {"Counting colours", "Choosing a start", "Recolouring", "Packing the PNG"} <= set(calls)
    source = photo(pixels)
    for place in dict.fromkeys(calls):

        def cancel(doing, fraction, place=place):
            if doing == place:
                raise Cancelled

        with watching(cancel), pytest.raises(Cancelled):
            saved(*run(source, start="kmeans++"))
    assert (rgba(saved(*run(source, start="kmeans++"))) == expected).all()


def command(capsys, *words):
    assert main(["run", "palette", *map(str, words)]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_bird_takes_65920_bits(reference, capsys):
    report = command(capsys, "--data", reference / "images/bird_small.png", "--set", "k=16")
    assert (report["original_bits"], report["bits"]) == (393_216, 65_920)


def test_the_small_peppers_give_the_large_ones_their_palette(reference, capsys, tmp_path):
    small, large = (reference / f"images/peppers-{size}.tiff" for size in ("small", "large"))
    target = tmp_path / "peppers.png"
    report = command(capsys, "--data", large, "--set", f"fit_on={small}", "--out", target)
    assert report["palette"] == command(capsys, "--data", small)["palette"]
    image = Image.open(target)
    assert (image.size, len(image.getcolors())) == ((512, 512), 16)
    assert report["psnr"] == pytest.approx(psnr(read_photo(large).pixels, rgba(image)))


def test_all_of_pngsuite_compresses(reference):
    paths = sorted((reference / "images/pngsuite").glob("*.png"))
    assert len(paths) > 150
    for path in paths:
        source = read_photo(path)
        demo, state = run(source, start="kmeans++")
        report, result = demo.report(state), rgba(saved(demo, state))
        assert report["psnr"] == pytest.approx(psnr(source.pixels, result)), path.name
        assert (report["psnr"] == np.inf) == (report["colours"] <= 16), path.name
        assert (result[..., 3] == rgba(Image.fromarray(source.pixels))[..., 3]).all(), path.name
