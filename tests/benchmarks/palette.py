"""k-means against scikit-learn and faiss, a whole file against pngquant, and memory at 50 MP."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import faiss
import imagequant
import numpy as np
from PIL import Image
from sklearn.cluster import KMeans as ScikitKMeans

from lectern.engine.assets import ASSETS
from lectern.engine.files.images.reader import read_photo
from lectern.engine.palette.data.original import Original
from lectern.engine.palette.maths.kmeans import KMeans
from lectern.engine.palette.maths.spaces import RGB
from tests.benchmarks.measure import Row, duration, race, speed_up

COUNTS = (16, 64, 256)
ITERATIONS = 30
MAIN = Path(__file__).resolve().parents[2] / "main.py"


def rows():
    small = _photograph("images/peppers-large.tiff", "astronaut.png")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large = _enlarged(folder / "large.jpg", (4240, 2830))
        for k in COUNTS:
            yield _iterations(read_photo(small).pixels, k, wanted=3, rounds=5)
        for k in COUNTS:
            yield _iterations(read_photo(large).pixels, k, wanted=10, rounds=1)
        for k in COUNTS:
            yield _quality(small, k, folder)
        if shutil.which("pngquant"):
            yield from (_whole_file(large, k, folder) for k in (16, 256))
        yield _memory(_enlarged(folder / "huge.jpg", (8660, 5774)), folder)


def _photograph(reference, shipped):
    folder = os.environ.get("LECTERN_REFERENCE_DATA")
    return Path(folder) / reference if folder else ASSETS / "photos" / shipped


def _enlarged(path, size):
    """With a camera's grain, without which it would have too few colours to be a fair test."""
    source = Image.open(_photograph("images/exif/Landscape_1.jpg", "coffee.png"))
    pixels, rng = np.array(source.resize(size)), np.random.default_rng(0)
    for row in pixels:
        row[:] = np.clip(row + rng.normal(0, 5, row.shape), 0, 255)
    Image.fromarray(pixels).save(path, quality=92)
    return path


def _psnr(original, result):
    error = np.square(np.subtract(original, result, dtype=np.float32)).mean(dtype=float)
    return 10 * np.log10(255**2 / error)


def _iterations(pixels, k, wanted, rounds):
    points, rng = pixels.reshape(-1, 3), np.random.default_rng(0)
    # Off the whole numbers, so that no pixel is tied between two centres.
    start = points[rng.choice(len(points), k)] + rng.uniform(-0.5, 0.5, (k, 3))
    images = {}

    def ours():
        original = Original("", pixels)
        kmeans, centres = KMeans(original.cloud(RGB)), start
        for _ in range(ITERATIONS):
            centres = kmeans.iterate(centres, None).centres
        palette = RGB.colours(centres)
        images["ours"] = palette, original.compressed(palette, RGB).indices()

    def scikit():
        model = ScikitKMeans(k, init=start, n_init=1, max_iter=ITERATIONS, tol=0)
        model.fit(points.astype(np.float32))
        images["scikit-learn"] = RGB.colours(model.cluster_centers_), model.labels_

    def facebook():
        floats = points.astype(np.float32)
        model = faiss.Kmeans(3, k, niter=ITERATIONS, max_points_per_centroid=len(points))
        model.train(floats, init_centroids=start.astype(np.float32))
        images["faiss"] = RGB.colours(model.centroids), model.assign(floats)[1]

    own, *peers = race(ours, scikit, facebook, rounds=rounds)
    peer, name = min(zip(peers, ("scikit-learn", "faiss"), strict=True))
    # The peers add up in single precision, so they drift a little from the exact result.
    scores = [_psnr(points, p[labels.ravel()]) for p, labels in (images["ours"], images[name])]
    assert abs(scores[0] - scores[1]) < 0.1, scores
    what = f"k-means, {ITERATIONS} iterations and the image, {len(points) / 1e6:.2g} MP, k = {k}"
    return speed_up(what, own, name, peer, wanted)


def _command(source, k, target):
    options = "--data", source, "--set", f"k={k}", "--out", target
    return [sys.executable, MAIN, "run", "palette", *options]


def _quality(source, k, folder):
    done = subprocess.run(_command(source, k, folder / "ours.png"), capture_output=True, check=True)
    image, ours = Image.fromarray(read_photo(source).pixels), json.loads(done.stdout)["psnr"]
    theirs = imagequant.quantize_pil_image(image, dithering_level=0, max_colors=k)
    peer = _psnr(image, theirs.convert("RGB"))
    what = f"PSNR with the defaults, k = {k}"
    return Row(what, f"{ours:.2f} dB", f"libimagequant {peer:.2f} dB", "no lower", ours >= peer)


def _whole_file(photo, k, folder):
    source, ours, theirs = folder / "source.png", folder / "ours.png", folder / "theirs.png"
    original = Image.open(photo)
    if not source.exists():
        original.save(source)  # pngquant reads nothing else
    commands = _command(source, k, ours), ["pngquant", "--nofs", "-f", "-o", theirs, str(k), source]
    own, peer = race(
        *(
            lambda each=each: subprocess.run(each, capture_output=True, check=True)
            for each in commands
        )
    )
    scores = [_psnr(original, Image.open(each).convert("RGB")) for each in (ours, theirs)]
    return Row(
        f"A 12 MP photograph, file to saved PNG, k = {k}",
        f"{duration(own)} ({peer / own:.1f}×), {scores[0]:.2f} dB",
        f"pngquant {duration(peer)}, {scores[1]:.2f} dB",
        "2×, at no lower PSNR",
        peer >= 2 * own and scores[0] >= scores[1],
    )


def _memory(photo, folder):
    """Through a small go-between, since a child's peak starts from its parent's."""
    peak = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = sys.executable, "-c", peak, *_command(photo, 256, folder / "ours.png")
    used = int(subprocess.run(command, capture_output=True, check=True).stdout.split()[-1])
    megabytes = used / (1e6 if sys.platform == "darwin" else 1e3)
    what = "Peak memory, 50 MP to a saved PNG, k = 256"
    return Row(what, f"{megabytes:.0f} MB", "", "under 1 GB", megabytes < 1000)
