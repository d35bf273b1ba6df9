"""A lecture holds what its scenes show, and nothing else of the user's files."""

import shutil

import numpy as np
import pytest
from PIL import Image

from lectern.engine.assets import ASSETS
from lectern.engine.core.frame import frame_of
from lectern.engine.lecture.recording import rebuild
from lectern.engine.plots.controls import Edit
from tests.engine.lecture.scenes import frame_at, holds, members, reopened, scene_of, stage_of
from tests.engine.lessons import plain

ERASED, SKIPPED, UNLABELLED = 2.7182818, 3.1415926, 1.4142135
FIRST = {"em": 1, "network": 0}  # the number of a table's first point


@pytest.fixture
def table(tmp_path):
    random = np.random.default_rng(0)
    rows = [f"{x:.3f},{y:.3f},{'ab'[int(x > 0)]},UNUSED" for x, y in random.normal(size=(60, 2))]
    rows[0] = f"{ERASED},1,b,UNUSED"
    rows += [f"{SKIPPED},REFUSED,RARE,UNUSED"]
    path = tmp_path / "ward.csv"
    path.write_text("\n".join(["height,weight,group,illness", *rows]))
    return path


def shown(frame):
    return frame.caption, plain((frame.live.state, frame.live.history.rows, frame.live.picture))


def test_files_are_held_once_and_nothing_of_where_they_came_from(tmp_path):
    private = tmp_path / "private-folder"
    private.mkdir()
    exif = Image.Exif()
    exif[0x013B] = "A Photographer"
    Image.open(ASSETS / "photos" / "chelsea.png").save(private / "room.jpg", exif=exif)
    shutil.copy(ASSETS / "tables" / "penguins.csv", private)
    photo = stage_of("palette", "sandbox", source=private / "room.jpg")
    stages = photo, photo, stage_of("em", "sandbox", source=private / "penguins.csv")
    shutil.rmtree(private)
    for stage, after in zip(stages, reopened(tmp_path, *map(scene_of, stages)), strict=True):
        assert frame_at(after, stage.cursor).caption == frame_of(stage).caption
    path = tmp_path / "talk.lectern"
    assert sum(name.endswith(".png") for name in members(path)) == 1
    words = "private-folder", "Photographer", "Torgersen", "Adelie"
    assert [each for each in words if holds(path, each)] == ["Adelie"]


@pytest.mark.parametrize("lesson", ["em choosing", "network sandbox", "fisher logistic"])
def test_unused_and_skipped_cells_reach_neither_the_slide_nor_the_lecture(table, tmp_path, lesson):
    stage = stage_of(*lesson.split(), source=table)
    frame = frame_of(stage)
    assert "REFUSED" in " ".join(frame.file_notices)
    assert "REFUSED" not in repr((frame.notices, frame.caption))
    reopened(tmp_path, scene_of(stage))
    marks = "illness", "UNUSED", "REFUSED", "RARE", SKIPPED, ERASED
    assert [each for each in marks if holds(tmp_path / "talk.lectern", each)] == [ERASED]


def test_a_lesson_that_ignores_labels_does_not_save_them(table, tmp_path):
    for lesson, saved in (("choosing", False), ("sandbox", True)):
        reopened(tmp_path, scene_of(stage_of("em", lesson, source=table)))
        assert holds(tmp_path / "talk.lectern", "group") == saved


@pytest.mark.parametrize(
    ("lesson", "uses"), [("em sandbox", True), ("network unit", False), ("fisher logistic", False)]
)
def test_a_row_with_no_label_is_kept_only_by_a_lab_that_shows_it(table, tmp_path, lesson, uses):
    table.write_text(f"{table.read_text()}\n{UNLABELLED},0,,UNUSED")
    reopened(tmp_path, scene_of(stage_of(*lesson.split(), source=table)))
    assert holds(tmp_path / "talk.lectern", UNLABELLED) == uses


@pytest.mark.parametrize("erased_at", [0, 2, 4])
@pytest.mark.parametrize(
    ("lab", "changes"),
    [("em", {"reveal": 3}), ("em", {"covariance": "spherical"}), ("network", {"test": 0.3})],
)
def test_an_erased_row_is_left_out_and_the_scene_replays_without_it(
    table, tmp_path, lab, changes, erased_at
):
    stage = stage_of(lab, "sandbox", erased_at, source=table, **changes)
    stage = stage.change({"erased": [FIRST[lab]]}).seek(4)
    (after,) = reopened(tmp_path, scene_of(stage))
    assert not holds(tmp_path / "talk.lectern", ERASED)
    for position in (4, 6, erased_at):
        assert shown(frame_at(after, position)) == shown(frame_of(stage.seek(position)))
    rebuilt = rebuild(after.recording)
    assert (rebuilt.seek(0).cursor, frame_of(rebuilt.reset()).cursor) == (erased_at, 0)


@pytest.mark.parametrize("lab", ["em", "network"])
def test_more_can_be_erased_from_a_reopened_scene(table, tmp_path, lab):
    original = stage_of(lab, "sandbox", 0, source=table, erased=[FIRST[lab] + 5])
    (once,) = reopened(tmp_path, scene_of(original))
    rub = Edit("erase", (ERASED, 1, 1e-4, 1e-4))
    (twice,) = reopened(tmp_path, scene_of(rebuild(once.recording).edit(rub)))
    assert not holds(tmp_path / "talk.lectern", ERASED)
    assert shown(frame_at(twice, 2)) == shown(frame_of(original.edit(rub).seek(2)))


def test_every_row_can_be_erased_in_favour_of_painted_points(table, tmp_path):
    painted = np.random.default_rng(0).normal(size=40).tolist()
    stage = stage_of("em", "sandbox", 0, source=table)
    stage = stage.change({"painted": painted, "erased": list(range(1, 61))})
    (after,) = reopened(tmp_path, scene_of(stage))
    assert shown(frame_at(after, 2)) == shown(frame_of(stage.seek(2)))


@pytest.mark.parametrize("why", ["erased later", "beside it"])
def test_a_row_that_the_class_sees_is_kept_with_every_step(table, tmp_path, why):
    stage = stage_of("em", "sandbox", source=table)
    if why == "erased later":
        stage = stage.change({"erased": [1]}).seek(1)
    else:
        stage = stage.compare().change({"erased": [1]})
    (after,) = reopened(tmp_path, scene_of(stage))
    assert holds(tmp_path / "talk.lectern", ERASED)
    for position in (0, 4):
        before, now = frame_of(stage.seek(position)), frame_at(after, position)
        assert shown(now) == shown(before)
        assert [run.name for run in now.runs] == [run.name for run in before.runs]


def test_the_colour_under_transparent_pixels_is_not_saved(tmp_path):
    pixels = np.random.default_rng(0).integers(100, 256, (20, 20, 4), np.uint8)
    pixels[:5] = 9, 87, 65, 0
    Image.fromarray(pixels).save(tmp_path / "cut.png")
    reopened(tmp_path, scene_of(stage_of("palette", "sandbox", source=tmp_path / "cut.png")))
    assert not holds(tmp_path / "talk.lectern", [9, 87, 65])
    assert holds(tmp_path / "talk.lectern", pixels[9, 9, :3].tolist())
