import tracemalloc

import numpy as np
import pytest

from lectern.engine.core.frame import frame_of, veiled_frame
from lectern.engine.core.history import History
from lectern.engine.plots.controls import Edit
from tests.engine.core.walk import PAIR, Walk, stage


def places(stage):
    return [run.state.x for run in frame_of(stage).runs]


def test_any_position_is_the_same_however_it_is_reached():
    run = stage().seek(30_000)
    for position in np.random.default_rng(0).integers(0, 30_000, 50).tolist():
        run = run.seek(position)
        assert places(run) == [position]
        assert frame_of(run).live.history["x"].tolist() == list(range(position + 1))


def test_scrubbing_a_long_run_recomputes_few_steps():
    run = stage().seek(100_000)
    before = Walk.steps_taken
    assert places(run.seek(54_321)) == [54_321]
    assert Walk.steps_taken - before < 64


def test_memory_is_bounded_however_large_the_states():
    tracemalloc.start()
    run = stage(ballast=1_000_000).seek(500)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 50e6
    assert places(run.seek(123)) == [123]


def test_a_live_setting_takes_effect_from_the_cursor():
    run = stage().seek(20).seek(5).change({"rate": 10})
    assert [places(run.seek(at)) for at in (7, 4, 5, 6)] == [[25], [4], [5], [15]]
    assert (run.seek(4).settings.rate, run.seek(5).settings.rate) == (1, 10)


def test_a_view_setting_keeps_the_run_and_holds_everywhere():
    before = stage().seek(20).seek(5)
    after = before.change({"doubled": True})
    assert after.runs == before.runs
    assert frame_of(after.seek(3)).live.picture == 6


def test_other_settings_restart_and_new_data_clears_what_was_tied_to_it():
    run = stage().seek(5).edit(Edit("flag", (1.0,)))
    assert run.change({"seed": 1}).cursor == 0
    assert run.change({"seed": 1}).settings.flags == (1,)
    assert run.change({"origin": 3}).settings.flags == ()


def test_reset_keeps_the_settings_and_drops_later_edits():
    run = stage(origin=2).seek(5).change({"rate": 3}).edit(Edit("move", (40,))).seek(9).reset()
    assert (run.cursor, places(run), places(run.seek(6))) == (0, [2], [20])


def test_a_run_stops_by_itself_and_goes_on_if_the_goal_moves():
    run = stage(goal=7).advance(100, 10)
    assert (run.cursor, run.finished, frame_of(run).reach) == (7, True, 7)
    assert run.change({"goal": 9}).seek(100).cursor == 9


@pytest.mark.parametrize("known", [0, 3, 500])
@pytest.mark.parametrize("steps", [0, 1, 5, 200])
def test_playing_takes_just_the_steps_asked_for(known, steps):
    assert stage().seek(known).seek(2).advance(steps, 10).cursor == 2 + steps


def test_a_failing_step_leaves_the_last_good_state_and_says_why():
    frame = frame_of(stage(cliff=3).seek(10))
    assert (frame.live.state.x, frame.finished, frame.failure) == (3, True, "It fell off.")
    assert frame_of(frame.stage.seek(2)).failure == ""


def test_two_runs_step_together_and_the_first_to_end_waits():
    pair = stage(PAIR, goal=30)
    assert [places(pair.seek(at)) for at in (2, 5, 99)] == [[20, 2], [30, 5], [30, 30]]
    assert [run.name for run in frame_of(pair).runs] == ["Rate: 10", "Rate: 1"]


def test_a_lessons_two_runs_share_every_change_but_their_difference():
    assert places(stage(PAIR).change({"origin": 5, "rate": 2}).seek(1)) == [15, 7]
    assert places(stage(PAIR).seek(1).edit(Edit("move", (50,))).seek(2)) == [60, 51]


def test_a_pinned_run_is_untouched_by_changes():
    run = stage().seek(9).compare().seek(3).change({"rate": 5})
    assert places(run.seek(5)) == [5, 13]
    assert places(run.change({"origin": 7}).seek(1)) == [1, 12]
    assert places(run.seek(5).compare()) == [13]


def test_a_subject_holds_at_every_step_and_can_be_compared():
    run = stage().seek(4).compare().change({"offset": 5})
    assert [each.picture for each in frame_of(run).runs] == [4, 9]
    assert frame_of(run.seek(1)).live.picture == 6


def test_the_curtain_keeps_the_picture_and_hides_the_result():
    frame = veiled_frame(stage().seek(41))
    assert (frame.cursor, frame.live.picture) == (41, 41)
    assert frame.caption.formula.startswith("x = ")
    assert "42" not in frame.caption.formula


def test_a_thinned_curve_keeps_its_ends_and_its_spikes():
    y = np.zeros(100_003)
    y[[777, 31_337, 100_001]] = 9, -5, 4
    x, thinned = History(("x", "y"), np.c_[np.arange(len(y)), y]).curve("y")
    assert len(x) < 400
    assert {0, 777, 31_337, 100_001, 100_002} <= set(x)
    assert (thinned == y[x.astype(int)]).all()


def test_a_curve_has_every_step_of_the_part_that_is_zoomed_in_on():
    steps = np.arange(100_000.0)
    x, _ = History(("x", "y"), np.c_[steps, steps]).curve("y", (500.5, 510.5))
    assert x.tolist() == list(range(500, 512))
