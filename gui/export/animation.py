"""GIF and MP4."""

from collections import deque
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from PIL import Image

from lectern.engine.errors import LecternError
from lectern.engine.lecture.pages import Page, Pages
from lectern.engine.progress import checkpoint
from lectern.gui.export.batches import draw_batches
from lectern.gui.export.page import PagePainter
from lectern.gui.export.request import MOST_PAGES
from lectern.gui.player import GLIDE_SECONDS

FRAMES_OF_A_PLAY = 100
MOST_GIF_PIXELS = 1_600_000_000  # Pillow holds every frame until the last is drawn
VIDEO_RATE = 30
BT_709 = "colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"
LAST_STEP_SECONDS = 2.0


def write_gif(pages: Pages, painter: PagePainter, path: Path) -> None:
    most = min(MOST_PAGES, MOST_GIF_PIXELS // (painter.size[0] * painter.size[1]))
    lengths = pages.lengths(FRAMES_OF_A_PLAY, most)
    drawn = deque(chain(*draw_batches(_as_frames, pages, painter, lengths)))

    def frames() -> Iterator[Image.Image]:
        while drawn:
            checkpoint("Compressing", 1 - len(drawn) / sum(lengths))
            yield drawn.popleft()  # and let go of, since Pillow keeps a copy

    rest = frames()
    with path.open("wb") as file:  # after Ctrl+C Pillow leaves it open, and Windows then keeps it
        next(rest).save(file, "GIF", save_all=True, append_images=rest, loop=0)


def _as_frames(pages: Pages, painter: PagePainter, _: int) -> list[Image.Image]:
    frames = []
    for page in pages.all(FRAMES_OF_A_PLAY):
        frames.append(painter.image(page).quantize(dither=Image.Dither.NONE))
        frames[-1].info["duration"] = 10 * round(100 * _seconds(page))
    return frames


def write_mp4(pages: Pages, painter: PagePainter, path: Path) -> None:
    try:
        from imageio_ffmpeg import get_ffmpeg_exe, write_frames

        get_ffmpeg_exe()
    except ImportError:
        raise LecternError(
            "MP4 needs Lectern's video extra: pip install 'ml-lectern[video]'. GIF needs nothing."
        ) from None
    except RuntimeError:  # the installer cannot carry it, because it is GPL
        raise LecternError(
            "MP4 needs the program ffmpeg. On Windows, run: winget install ffmpeg. "
            "GIF needs nothing."
        ) from None
    width, height = painter.size
    painter.size = width + width % 2, height + height % 2  # H.264 needs even sizes
    options = ["-crf", "18", "-preset", "veryfast", "-movflags", "+faststart"]
    # Players take an untagged video of this size for BT.709, but ffmpeg would make it BT.601.
    options += ["-vf", f"scale=out_color_matrix=bt709,setparams={BT_709}"]
    video = write_frames(
        str(path), painter.size, fps=VIDEO_RATE, quality=None, macro_block_size=2,
        ffmpeg_log_level="quiet", output_params=options,
    )  # fmt: skip
    video.send(None)
    try:
        for page in pages.all(FRAMES_OF_A_PLAY, MOST_PAGES):
            count = max(round(_seconds(page) * VIDEO_RATE), 1)
            gliding = min(count, round(GLIDE_SECONDS * VIDEO_RATE))
            painter.slide.begin_motion()
            for index in range(count):
                if index < gliding:
                    painter.slide.set_progress((index + 1) / gliding)
                    pixels = painter.image(page).tobytes()
                video.send(pixels)
    finally:
        video.close()
    _check_finished(path)


def _check_finished(video: Path) -> None:
    """The library ignores ffmpeg's exit code. The index moves to the front only at the very end."""
    with video.open("rb") as file:
        if b"moov" not in file.read(64):
            raise OSError(0, "the video could not be finished")


def _seconds(page: Page) -> float:
    """How long the page is shown."""
    if not (page.frame and page.stride):
        return LAST_STEP_SECONDS
    return min(max(page.stride / page.frame.pace, 0.04), 0.12 if page.stride > 1 else 1.5)
