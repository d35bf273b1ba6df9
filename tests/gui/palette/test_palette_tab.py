import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPointF, Qt

from lectern.engine.palette.data.original import shipped
from lectern.engine.palette.lessons import LAB
from lectern.engine.palette.pictures.view import LIT
from lectern.engine.plots.colours import hex_of
from tests.engine.palette.images import psnr, rgba, thumbnail, with_alpha

RIGHT = Qt.MouseButton.RightButton
RED, BLUE = (200, 30, 30), (20, 40, 220)


@pytest.fixture
def tab(app):
    app.open("palette")
    return app


@pytest.fixture
def flag(tmp_path):
    """Red on the left and blue on the right, each in two shades, above and below."""
    pixels = np.zeros((40, 60, 3), np.uint8)
    pixels[:, :30], pixels[:, 30:] = RED, BLUE
    pixels[20:] += 30
    Image.fromarray(pixels).save(tmp_path / "flag.png")
    return tmp_path / "flag.png"


def spot(tab, across, down, image=0):
    rect = tab.panel().images[image].rect
    return rect.topLeft() + QPointF(across * rect.width(), down * rect.height())


def test_it_opens_on_a_finished_picture_in_the_palettes_colours(tab):
    swatches, area = tab.run.picture.swatches, tab.panel().images[1].rect
    assert tab.frame.caption.title == "Assign"
    for colour, share in zip(swatches.colours, swatches.shares, strict=True):
        assert tab.count(hex_of(colour), 0, 1) > 0.4 * share * area.width() * area.height()


def test_steps_lower_the_distortion_and_back_restores_every_pixel(tab):
    before, first = tab.pixels(), tab.run.state.distortion
    tab.key("PageDown")
    assert (tab.frame.caption.title, tab.run.state.iteration) == ("Move", 1)
    assert tab.run.state.distortion < first
    assert (tab.pixels() != before).any(axis=2).mean() > 0.1
    tab.key("PageUp")
    assert (tab.pixels() == before).all()


def test_a_file_plays_to_the_end_and_is_saved_as_reported(tab, answers, tmp_path):
    pixels = thumbnail("coffee", 2)
    Image.fromarray(pixels).save(tmp_path / "cup.png")
    tab.open_file(tmp_path / "cup.png")
    tab.play_to_end()
    answers.files.append(target := tmp_path / "small.png")
    tab.press("Save the image…")
    picture = tab.run.picture
    assert len(Image.open(target).getcolors()) == 16
    assert picture.psnr == pytest.approx(psnr(pixels, rgba(Image.open(target))))
    assert picture.png_bytes == target.stat().st_size


def test_a_damaged_file_leaves_the_previous_image(tab, flag):
    tab.open_file(flag)
    flag.write_bytes(flag.read_bytes()[:60])
    tab.open_file(flag)
    assert "damaged" in tab.message
    assert tab.colour_at(spot(tab, 0.2, 0.3)).tolist() == list(RED)


def test_hovering_a_swatch_lights_its_pixels_until_the_pointer_leaves(tab, flag):
    tab.open_file(flag)
    tab.set("k", 2)
    tab.hover(tab.panel().grid.cell(0).center())
    assert tab.colour_at(spot(tab, 0.8, 0.3, 1)).tolist() == list(LIT)
    assert tab.colour_at(spot(tab, 0.2, 0.3, 1)).max() < 90
    tab.hover(tab.panel(1).axes.rect.topRight())
    assert tab.count(hex_of(LIT), 0) == 0


def test_hovering_a_pixel_gives_its_colour_centre_and_distance(tab):
    tab.hover(spot(tab, 0.5, 0.25))
    probe, centres = tab.run.picture.probe, tab.run.state.centres
    assert (probe.column, probe.row) == pytest.approx((256, 128), abs=2)
    colour = shipped("astronaut").pixels[probe.row, probe.column]
    distances = np.linalg.norm(centres - colour, axis=1)
    assert (probe.cluster, probe.distance) == (distances.argmin(), pytest.approx(distances.min()))
    assert hex_of(colour) in tab.frame.caption.formula


def test_clicks_pick_the_starting_colours(tab, flag):
    tab.open_file(flag)
    tab.set("k", 2)
    tab.click(spot(tab, 0.2, 0.2), RIGHT)
    tab.click(spot(tab, 0.8, 0.2))
    assert tab.run.state.centres.tolist() == [list(RED), list(BLUE)]
    tab.key("PageDown", 2)
    assert tab.run.state.centres.tolist() == (np.array([RED, BLUE]) + 15).tolist()


def test_the_divider_uncovers_the_original(tab, flag):
    tab.open_file(flag)
    tab.set("k", 2)
    tab.set("view", "divider")
    tab.play_to_end()
    assert tab.colour_at(spot(tab, 0.7, 0.2)).tolist() == [each + 15 for each in BLUE]
    tab.drag(spot(tab, 0.5, 0.9), spot(tab, 0.9, 0.9))
    assert tab.run.settings.divider == pytest.approx(0.9, abs=0.01)
    assert tab.colour_at(spot(tab, 0.7, 0.2)).tolist() == list(BLUE)


def test_the_error_map_is_dark_where_nothing_is_lost(tab, flag):
    tab.open_file(flag)
    tab.set("view", "error")
    assert tab.colour_at(spot(tab, 0.2, 0.3, 1)).max() < 10
    tab.set("k", 2)
    assert max(tab.colour_at(spot(tab, 0.2, down, 1)).max() for down in (0.3, 0.8)) > 150


def test_both_images_zoom_and_pan_together_down_to_single_pixels(tab):
    tab.wheel(spot(tab, 0.33, 0.7), 40)
    before = tab.panel().images[0].image.window
    tab.drag(spot(tab, 0.6, 0.5, 1), spot(tab, 0.3, 0.5, 1))
    original, result = tab.panel().images
    assert original.image.window == result.image.window
    assert original.image.window.left == pytest.approx(before.left + 0.3 * before.width, abs=0.1)
    assert before.width < 12
    tab.hover(spot(tab, 0.5, 0.5, 1))
    probe = tab.run.picture.probe
    assert tab.colour_at(spot(tab, 0.5, 0.5)).tolist() == probe.colour.tolist()


def test_dragging_turns_the_cloud_and_leaves_the_run_alone(tab):
    before, middle, state = tab.pixels(1), tab.panel(1).axes.rect.center(), tab.run.state
    tab.drag(middle, middle + QPointF(100, 50))
    assert tab.run.settings.turn == pytest.approx((40, 20), abs=1)
    assert (tab.pixels(1) != before).any(axis=2).mean() > 0.05
    assert (tab.run.state.centres == state.centres).all()
    tab.click(middle, RIGHT)
    assert tab.run.settings.turn == (0, 0)


def test_transparent_pixels_show_a_chequerboard(tab, tmp_path):
    pixels = with_alpha(np.full((20, 20, 3), RED), np.arange(20) // 10 * 255)
    Image.fromarray(pixels).save(tmp_path / "half.png")
    tab.open_file(tmp_path / "half.png")
    tab.hover(spot(tab, 0.2, 0.8))
    assert tab.run.picture.probe is None
    assert np.ptp(tab.colour_at(spot(tab, 0.2, 0.2, 1))) == 0
    assert tab.colour_at(spot(tab, 0.8, 0.2, 1)).tolist() == list(RED)


def test_a_click_moves_the_magnifier(tab):
    tab.open("palette", "bits")
    tab.click(tab.panel().placed.rect.center())
    picture = tab.run.picture
    assert picture.patch.extent.left == pytest.approx(298, abs=2)
    assert tab.count(hex_of(picture.colours[0, 0]), 0, 0) > 4000


@pytest.mark.parametrize("size", [(1, 1), (900, 2), (2, 900)])
def test_every_lesson_draws_odd_images(tab, tmp_path, size):
    Image.fromarray(thumbnail()).resize(size).save(tmp_path / "odd.png")
    for lesson in LAB.lessons:
        tab.open("palette", lesson.name)
        tab.open_file(tmp_path / "odd.png")
        tab.seek(10**6)
        assert tab.frame.finished
        assert not tab.message


def test_a_centre_in_the_plane_is_dragged_and_the_cells_follow(app):
    app.open("palette", "plane")
    app.drag(app.grips()[0], app.axes().point(-2, 1))
    assert app.run.state.centres[0] == pytest.approx([-2, 1], abs=0.03)
    before = app.pixels(0)
    app.key("Right")
    assert (app.pixels(0) != before).any(axis=2).mean() > 0.3
