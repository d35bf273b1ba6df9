import json
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from lectern.engine.core.frame import frame_of
from lectern.engine.errors import LecternError
from lectern.engine.fisher import colours
from lectern.engine.fisher.maths.families import FAMILIES
from lectern.engine.plots.controls import Edit
from lectern.engine.plots.shapes import Box
from tests.engine.fisher import reading
from tests.engine.shapes import drawn


def command(*settings):
    main = Path(__file__).parents[4] / "main.py"
    options = [word for each in settings for word in ("--set", each)]
    return subprocess.run([sys.executable, main, "run", "fisher", *options], capture_output=True)


def test_the_command_line_gives_the_published_gaussian_case():
    printed = json.loads(command("family=gaussian", "theta=[0,1]", "shift=[0.5,0.5]").stdout)
    assert printed["kl"] == pytest.approx(0.183243, abs=5e-7)
    assert printed["quadratic"] == 0.375
    assert printed["fisher"] == [[1, 0], [0, 2]]


def test_the_command_line_refuses_a_shift_out_of_range():
    done = command("family=bernoulli", "theta=[0.3]", "shift=[0.8]")
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"out of range: p = 1.10" in done.stderr
    assert len(done.stderr.splitlines()) == 1


def widest_gap(run):
    """Between the two curves in view, as a share of the plot's height."""
    view, (x, kl) = reading.view(run, "shift"), reading.line(run, "shift", colour=colours.KL)
    quadratic = reading.line(run, "shift", colour=colours.FISHER)[1]
    seen = (view.left <= x) & (x <= view.right)
    assert seen.sum() > 100
    return abs(kl - quadratic)[seen].max() / view.height


def test_each_step_halves_d_and_zooms_in_until_the_curves_merge(lesson):
    runs = [frame_of(lesson("shift", step)).live for step in range(8)]
    assert [reading.shift_of(run)[1][0] for run in runs] == [0.5 / 2**step for step in range(8)]
    assert all(
        0.9 < reading.marker(run, "shift")[0] / reading.view(run, "shift").right < 1 for run in runs
    )
    assert widest_gap(runs[-1]) < 0.01 < 1 < widest_gap(runs[0])


def test_zooming_in_by_hand_merges_them_too(lesson):
    stage = lesson("shift", 0, zooms={"shift": [0.5, 0.1, 1000]})
    assert widest_gap(frame_of(stage).live) < 0.001


def test_an_iteration_is_a_notch_unless_the_shift_is_set(lesson, report):
    assert report(lesson("shift", 4, walk="grow"))["shift"] == pytest.approx([0.1, 0.1])
    assert report(lesson("shift", 0, shift=[0.3, 0.1]))["shift"] == pytest.approx([0.3, 0.1])


@pytest.mark.parametrize("family", FAMILIES)
def test_every_family_opens_where_the_error_has_slope_three(lesson, report, family):
    assert report(lesson("shift", family=family))["error_slope"] == pytest.approx(3, abs=0.05)


def test_a_symmetric_point_has_slope_four(lesson, report):
    stage = lesson("shift", 5, family="bernoulli", theta=[0.5], log_axes=True)
    assert report(stage)["error_slope"] == pytest.approx(4, abs=0.01)
    assert "16 times smaller" in frame_of(stage).caption.sentence


@pytest.mark.parametrize("family", ["gaussian", "gaussian-log"])
def test_it_says_when_the_quadratic_is_exact(lesson, family):
    frame = frame_of(lesson("shift", family=family, theta=[1, 0.7], shift=[2, 0], log_axes=True))
    assert frame.caption.title == "Exact"
    assert reading.line(frame.live, "shift", colour=colours.PLAIN).size == 0


@pytest.mark.parametrize("theta", [[0, 1], [0, 1e6 - 1]])
def test_a_tiny_error_is_not_called_exact(lesson, report, theta):
    assert not report(lesson("shift", theta=theta, shift=[0, 1e-9]))["exact"]


def test_the_trusted_range_ends_where_the_error_is_ten_percent(lesson, report):
    for d in report(lesson("shift", family="exponential"))["within_10_percent"]:
        kl = d - math.log1p(d)
        assert abs(d**2 / 2 - kl) / kl == pytest.approx(0.1, abs=5e-4)


def test_bits_divide_both_by_ln_2_but_the_report_stays_in_nats(lesson, report):
    stage = lesson("shift", 0, unit="bits")
    run = frame_of(stage).live
    heights = [reading.marker(run, "shift", fill=each)[1] for each in (colours.KL, colours.FISHER)]
    assert heights == pytest.approx([0.264364, 0.541011], abs=1e-6)
    assert report(stage)["quadratic"] == 0.375


def test_the_window_explains_what_the_command_line_refuses(lesson):
    frame = frame_of(lesson("shift", 0, family="poisson", shift=[-5]))
    assert frame.caption.title == "Out of range"
    assert drawn(frame.live, "shift", Box, fill="faint")[-1].xy[0, 0] == 3


def test_a_singular_fisher_matrix_is_explained(lesson, report):
    stage = lesson("shift", family="mixture", theta=[1, 1], shift=[1, -1])
    assert frame_of(stage).caption.title == "Singular I(θ)"
    assert report(stage)["error_slope"] == pytest.approx(4, abs=0.05)


def test_a_dragged_d_snaps_to_an_axis_and_steps_on_from_there(lesson):
    stage = lesson("shift", 3, walk="grow").edit(Edit("aim d", (0.36, 1.01)))
    d = reading.shift_of(frame_of(stage).live)[1]
    assert d == pytest.approx([0.36, 0], abs=0.005)
    assert frame_of(stage).caption.title == "Exact"
    assert reading.shift_of(frame_of(stage.seek(4)).live)[1][0] > d[0]
    assert np.array_equal(reading.shift_of(frame_of(stage.reset()).live)[1], [0, 0])


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"theta": [0, -1]}, "out of range"),
        ({"theta": [0]}, "must hold 2 numbers"),
        ({"family": "poisson", "shift": [1, 1]}, "must hold 1 number"),
        ({"family": "bernoulli", "theta": [0]}, "Fisher information is infinite"),
        ({"family": "categorical", "theta": [0.6, 0.6]}, "p₁ . p₂ < 1"),
    ],
)
def test_a_bad_theta_names_cause_and_remedy(lesson, report, changes, words):
    with pytest.raises(LecternError, match=words):
        report(lesson("shift", **changes))


def test_the_example_shift_gives_way_to_a_theta_near_the_edge(lesson, report):
    found = report(lesson("shift", 0, family="bernoulli", theta=0.9))
    assert found["shift"] == pytest.approx([0.075])
    assert found["kl"] == pytest.approx(0.9 * np.log(0.9 / 0.975) + 0.1 * np.log(0.1 / 0.025))
