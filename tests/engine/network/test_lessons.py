"""Each lesson's point really happens."""

import numpy as np
import pytest
from scipy.special import expit

from lectern.engine.core.frame import frame_of
from lectern.engine.core.stage import Stage
from lectern.engine.core.state import Stop
from lectern.engine.network.data.shapes import TRIANGLE_EDGES
from lectern.engine.network.lessons import LAB
from lectern.engine.network.maths.propagation import Propagation
from lectern.engine.plots.controls import Button, Edit
from lectern.engine.plots.shapes import Arrow, Line, Markers, Text
from lectern.engine.text.numbers import number
from tests.engine.claims import Seen
from tests.engine.network.claims.oracles import Textbook
from tests.engine.network.drawn import diagram_in, plane_in, warp_in
from tests.engine.shapes import drawn, panel_named


def stage_of(name, step=0, **changes):
    return Stage.open(LAB, LAB.lesson(name), changes).seek(step)


def ending(name, **changes):
    return frame_of(stage_of(name, 10**6, **changes))


@pytest.mark.parametrize("lesson", LAB.lessons, ids=lambda lesson: lesson.name)
def test_every_lesson_has_short_captions_and_goes_back_to_the_same_state(lesson):
    stage = Stage.open(LAB, lesson, {})
    for step in range(16):
        caption = frame_of(stage.seek(step)).caption
        assert len(caption.sentence) <= 135 and len(caption.next) <= 20 and len(caption.place) <= 32
    run = stage.runs[-1]
    before = vars(run.state_at(3))
    run.forget()
    run.state_at(0)
    np.testing.assert_equal(vars(run.state_at(3)), before)


def test_one_unit_is_met_piece_by_piece_and_draws_a_straight_line():
    frames = [frame_of(stage_of("unit", step)) for step in range(5)]
    assert [bool(plane_in(frame.live).boundary) for frame in frames] == [False] * 4 + [True]
    run = frames[4].live
    plane, theta = plane_in(run), run.state.theta
    z = theta @ [1, *plane.circled]
    (ring,) = drawn(run, "sigmoid", Markers)
    assert ring.xy[:, 0] == pytest.approx((z, expit(z)))
    assert number(z) in frames[2].caption.formula and number(expit(z)) in frames[3].caption.formula
    (line,) = plane.boundary
    assert theta[0] + theta[1:] @ line == pytest.approx(0, abs=1e-4)
    assert ending("unit").live.state.accuracy > 0.9


def test_each_of_three_units_takes_one_edge_and_tips_outside_where_it_switches_on():
    frame = ending("triangle", beside="network")
    state, plane = frame.live.state, plane_in(frame.live)
    first, second = diagram_in(frame.live).thetas
    assert state.accuracy == 1 and state.stop is Stop.GOAL and frame.verdict.startswith("Goal")
    normals, edges = (m[:, 1:] / np.hypot(*m[:, 1:].T)[:, None] for m in (first, TRIANGLE_EDGES))
    cosines = normals @ edges.T
    assert sorted(cosines.argmax(axis=1)) == [0, 1, 2] and cosines.max(axis=1).min() > 0.99
    for unit, switch, tip in zip(range(3), plane.switches, plane.tips, strict=True):
        z_switch, z_tip = (first[unit, 0] + first[unit, 1:] @ line.ends for line in (switch, tip))
        assert z_switch == pytest.approx(0, abs=1e-9) and (z_tip > 0.3).all()
        assert second[0, 0] + second[0, unit + 1] * z_tip == pytest.approx(0, abs=1e-9)
    assert "bias" in frame.caption.sentence


def test_dragging_the_three_lines_onto_the_edges_solves_the_triangle():
    stage = stage_of("by-hand")
    assert frame_of(stage).live.state.accuracy < 0.8
    for unit, through in enumerate([(0.5, 0, 0.5, 4), (4, 0.5, 0, 0.5), (0, 4, 4, 0)]):
        stage = stage.edit(Edit("line", (unit, *through)))
    assert frame_of(stage).live.state.accuracy == 1


@pytest.mark.parametrize(
    ("activation", "steep", "output"),
    [
        ("step", 1, [-0.5, 1, 1, 1]),
        ("relu", 1, [-1, 20, 20, 20]),
        ("leaky_relu", 1, [-1, 20, 20, 20]),
        ("sigmoid", 20, [-10, 20, 20, 20]),
        ("tanh", 20, [40, 20, 20, 20]),
    ],
)
def test_the_revealed_solution_is_exact(activation, steep, output):
    for stage in (
        stage_of("by-hand", 3, activation=activation),
        stage_of("by-hand", activation=activation).edit(Edit("reveal")),
    ):
        run = frame_of(stage).live
        assert run.state.accuracy == 1 and bool(run.state.stop) == (activation == "step")
        assert np.array_equal(diagram_in(run).thetas[0], steep * TRIANGLE_EDGES)
        assert diagram_in(run).thetas[1].tolist() == [output]


def test_relu_trains_on_from_the_solution_and_linear_units_fail():
    relu, linear = (ending("by-hand", activation=name).live for name in ("relu", "linear"))
    assert relu.state.accuracy == 1 and relu.state.cost < 0.7 * relu.history["cost"][3]
    assert linear.history["accuracy"].max() < 0.85


def test_the_forward_pass_follows_the_clicked_point():
    stage = stage_of("forward", 10).edit(Edit("pick", (2, 2.2)))
    run = frame_of(stage).live
    x, (first, second) = plane_in(run).circled, diagram_in(run).thetas
    a = np.maximum(first @ [1, *x], 0)
    h = expit(second @ [1, *a])
    assert np.hypot(*(x - (2, 2.2))) < 0.25 and stage.finished
    assert np.hstack(diagram_in(run).focus.values) == pytest.approx([*x, *a, *h])
    assert rf"\lit{{{number(h[0])}}}" in run.caption.formula


@pytest.mark.parametrize("changes", [{}, {"hidden": (4, 3), "l2": 2, "loss": "squared"}])
def test_backpropagation_shows_the_numbers_that_training_uses(demo_of, changes):
    demo = demo_of("backprop", head_start=20, **changes)
    start = state = demo.start()
    shown = {"sum": [], "gradient": [], "weights": []}
    while (state := demo.step(state)).iteration == 0:
        focus = demo.diagram(state).focus
        if focus.numbers is not None:
            shown[focus.kind] += focus.numbers.ravel("F").tolist()
    penalty = demo.settings.l2 * demo.network.regularised * start.theta
    assert shown["gradient"] == pytest.approx((shown["sum"] + penalty) / 120)
    assert shown["gradient"] == pytest.approx(demo.report(start)["gradient"])
    assert shown["weights"] == pytest.approx(
        start.theta - demo.settings.rate * np.array(shown["gradient"])
    )
    assert shown["weights"] == state.theta.tolist()


def test_each_delta_follows_the_rule():
    diagram = diagram_in(frame_of(stage_of("backprop", 7)).live)
    (_, a, h), errors = diagram.focus.values, diagram.focus.errors
    assert errors[2] == pytest.approx(h - diagram.focus.target)
    assert errors[1] == pytest.approx(diagram.thetas[1][0, 1:] * errors[2] * (a > 0))
    assert (a > 0).tolist().count(False) == 1  # the opening point shows a unit that is off


@pytest.mark.parametrize("optimiser", ["descent", "adam", "lbfgs"])
def test_backpropagation_can_be_entered_at_any_epoch_and_changes_nothing(optimiser):
    plain = stage_of("sandbox", 8, optimiser=optimiser)
    entered = plain.seek(7).change({"stride": "backprop"})
    assert frame_of(entered.seek(8)).caption.place == "epoch 7 · part 1 of 20"
    after = frame_of(entered.seek(7 + 21)).live.state
    assert after.epoch == 8 and np.array_equal(after.theta, frame_of(plain).live.state.theta)


def test_the_opening_update_puts_the_circled_point_right():
    before, after = (frame_of(stage_of("backprop", step)) for step in (3, 16 + 3))
    assert before.caption.sentence.endswith("wrongly.") and after.caption.sentence.endswith(
        "rightly."
    )
    assert "lowers J" in frame_of(stage_of("backprop", 15)).caption.sentence
    assert "raises J" in frame_of(stage_of("backprop", 13, rate=30, head_start=0)).caption.sentence


def test_the_recipe_takes_its_six_steps_in_order_and_learns():
    titles = [frame_of(stage_of("recipe", step)).caption.title for step in range(8)]
    assert "".join(title[0] for title in titles) == "C12345T6"
    assert ending("recipe").live.state.accuracy > 0.9


def test_the_lectures_three_matrices_unroll_to_its_places():
    sentences = [
        frame_of(stage_of("unroll", step, inputs=10, units=10)).caption.sentence
        for step in (2, 3, 4)
    ]
    assert [each.split("places ")[1] for each in sentences] == [
        "1 to 110.",
        "111 to 220.",
        "221 to 231.",
    ]


def test_the_check_opens_on_a_wide_secant_that_closes_on_the_tangent():
    runs = [frame_of(stage_of("gradient-check", step)).live for step in range(4)]

    def slope(run, width):
        (line,) = drawn(run, "section", Line, width=width)
        return np.ptp(line.xy[1]) / np.ptp(line.xy[0])

    gaps = [abs(slope(run, 8) - slope(run, 5)) for run in runs]
    (probes,) = drawn(runs[0], "section", Markers)
    assert np.ptp(probes.xy[0]) > runs[0].picture.view.width / 2
    assert gaps[0] > 1000 * gaps[3] and len({run.picture.view for run in runs}) == 1


def test_the_check_passes_and_its_error_is_a_v():
    run = ending("gradient-check").live
    assert len(drawn(run, "unrolled", Text, words="✓")) == len(run.state.theta)
    errors = panel_named(run, "epsilon").numbers()["error"]
    assert errors.min() < 1e-10 and min(errors[0], errors[-1]) > 1e-5


@pytest.mark.parametrize(
    ("changes", "faulty", "title"),
    [
        ({}, [], "The gradient is right"),
        ({"bug": "slope"}, [1], "A bug at Θ⁽¹⁾"),
        ({"bug": "slope", "bug_layer": 2}, [1, 2], "A bug at Θ⁽²⁾"),
        ({"bug": "bias", "bug_layer": 3}, [3], "A bug at Θ⁽³⁾"),
        ({"bug": "bias", "l2": 0}, [], "The gradient is right"),
        ({"epsilon": 0.5}, [], "No bug, but a poor ε"),
        ({"epsilon": 1e-13}, [], "No bug, but a poor ε"),
        ({"activation": "relu", "init": "zeros"}, [], "Not all checked"),
        ({"activation": "relu", "bug": "slope", "epsilon": 0.03}, [], "Not all checked"),
        ({"bug": "bias", "epsilon": 1e-13}, [1], "A bug at Θ⁽¹⁾"),
    ],
)
def test_the_check_finds_the_layer_of_a_bug_and_only_of_a_bug(demo_of, changes, faulty, title):
    demo = demo_of("gradient-check", **changes)
    state = demo.edit(demo.start(), Edit("verdict"))
    assert demo.report(state)["faulty_matrices"] == faulty
    assert demo.caption(state).title == title


def test_zeros_stay_alike_and_a_random_start_does_not():
    zeros, random = ending("symmetry").runs
    rows = diagram_in(zeros).thetas[0]
    assert abs(rows).min() > 0.5 and (rows == rows[0]).all()
    assert zeros.caption.score.startswith("1 distinct") and zeros.state.accuracy < 0.85
    assert random.caption.score.startswith("3 distinct") and random.state.accuracy == 1


@pytest.mark.parametrize("activation", ["relu", "tanh"])
def test_from_zeros_these_units_never_move(activation):
    frame = frame_of(stage_of("symmetry", 50, activation=activation))
    assert not diagram_in(frame.runs[0]).thetas[0].any()
    assert "have not moved" in frame.caption.sentence


@pytest.mark.parametrize("activation", ["relu", "leaky_relu", "tanh"])
def test_the_random_start_succeeds_with_other_units_too(activation):
    assert ending("symmetry", activation=activation).live.state.accuracy == 1


@pytest.mark.parametrize(
    "changes", [{}, {"hidden": (5, 3), "batch": 50}, {"optimiser": "lbfgs"}, {"optimiser": "adam"}]
)
def test_twins_stay_exactly_alike_however_the_processor_rounds(trained, monkeypatch, changes):
    backward, dice = Propagation.backward, np.random.default_rng(0)

    def badly_rounded(self, y):
        sums = backward(self, y)
        return sums * (1 + 1e-15 * dice.normal(size=sums.shape))

    monkeypatch.setattr(Propagation, "backward", badly_rounded)
    demo, state = trained("symmetry", 100, init="zeros", **changes)
    *hidden, output = demo.network.matrices(state.theta)
    assert all(each.any() and (each == each[0]).all() for each in hidden)
    assert np.ptp(output[0, 1:]) == 0
    gradient = demo.training.objective.evaluate(state.theta)[1]
    assert gradient == pytest.approx(demo.report(state)["gradient"], abs=1e-12)


def test_a_twin_whose_weight_is_changed_goes_its_own_way():
    stage = stage_of("sandbox", 2, init="zeros", hidden=(3,), activation="sigmoid")
    rows = diagram_in(frame_of(stage.edit(Edit("weight", (1, 0, 3, 2.0))).seek(9)).live).thetas[0]
    assert (rows[0] == rows[1]).all() and (rows[0] != rows[2]).all()


def test_nearly_every_start_that_misses_the_triangle_is_told_why():
    frames = [ending("triangle", seed=seed) for seed in range(8)]
    failed = [frame.caption for frame in frames if frame.live.state.accuracy < 0.97]
    assert len(failed) > 4 and all("Try a new start" in each.sentence for each in failed)


@pytest.mark.parametrize("step", [0, 500])
def test_one_vs_all_opens_on_a_point_whose_outputs_do_not_add_up_to_one(step):
    stage = stage_of("one-vs-all", step)
    assert stage.demo.h(stage.state).sum() < 0.7


def test_each_one_vs_all_output_is_high_on_its_own_class():
    run = ending("one-vs-all").live
    maps, dots = diagram_in(run).maps[-1], plane_in(run).view.training
    assert run.state.accuracy > 0.95 and len(maps) == 4
    for k in range(4):
        x, y = (dots.xy[:, dots.shapes == k].mean(axis=1) + 4) / 8 * maps.shape[1]
        assert maps[:, -int(y), int(x), 3].argmax() == k


def test_lambda_trades_training_accuracy_for_test_accuracy():
    frame = ending("overfitting")
    free, held = (run.state for run in frame.runs)
    assert free.accuracy == 1 > held.accuracy
    assert held.test_accuracy > free.test_accuracy + 0.05 and held.test_cost < free.test_cost / 2
    assert "overfits" in frame.caption.sentence


@pytest.mark.parametrize("hidden", [(8,), (3,), (6, 2)])
def test_in_the_hidden_layer_a_straight_line_parts_the_classes(hidden):
    warp = warp_in(ending("hidden-space", hidden=hidden).live)
    (line,) = warp.boundary
    (x, y), (across, up) = line[:, 0], line[:, -1] - line[:, 0]

    def side(xy):
        return (xy[0] - x) * up - (xy[1] - y) * across

    assert side(line) == pytest.approx(0, abs=1e-6)
    assert len(set((side(warp.dots.xy) > 0) == warp.dots.shapes)) == 1


def test_the_warp_carries_the_boundary_from_where_it_was_to_the_straight_line():
    stage = stage_of("hidden-space", 2000)
    flat, nearly, whole = (warp_in(frame_of(stage.change({"warp": t})).live) for t in (0, 0.999, 1))
    assert flat.boundary[0][:, ::4] == pytest.approx(stage.demo.plane(stage.state).boundary[0])
    start, end = whole.boundary[0][:, [0, -1]].T
    normal = (end - start)[::-1] * [1, -1] / np.hypot(*(end - start))
    assert np.ptp(normal @ flat.boundary[0]) > 1
    assert normal @ nearly.boundary[0] == pytest.approx(normal @ start, abs=0.02)
    across, up = (np.gradient(whole.grid[0], axis=axis) for axis in (0, 2))
    assert (across[:, 0] * up[:, 1] > across[:, 1] * up[:, 0]).all()  # the grid never folds


def test_linear_units_leave_the_grid_as_it_was():
    warp = warp_in(ending("hidden-space", activation="linear", dataset="blobs").live)
    assert np.diff(warp.grid, 2) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("changes", [{}, {"classes": 3}, {"zoom": (0.3, 0.5, 2)}])
def test_just_the_wrong_points_in_view_are_ringed(changes):
    frame = frame_of(stage_of("sandbox", 1, points=50, **changes))
    plane, demo = plane_in(frame.live), frame.stage.demo_of(frame.stage.runs[0])
    xy, labels = demo.examples.points.xy, demo.examples.points.labels
    hits = Textbook(Seen(frame.live, demo, frame, ())).hits(np.c_[0 * labels + 1, xy.T], labels)
    left, right, bottom, top = plane.view.extent
    shown = (left <= xy[0]) & (xy[0] <= right) & (bottom <= xy[1]) & (xy[1] <= top)
    assert plane.wrong.size and np.array_equal(plane.wrong, xy[:, shown & ~hits])


def test_the_largest_output_wins_even_where_two_round_to_one():
    changes = {"hidden": (), "classes": 3, "weights": (50, 60, -5, 0, 0, 0, 0, 0, 0)}
    frame = frame_of(Stage.open(LAB, LAB.lesson("one-vs-all"), changes))
    assert frame.caption.formula.endswith(r"\text{1}}")


def test_spare_units_improve_the_odds_and_a_start_opens_as_the_same_run(trained):
    three, six = ending("luck").runs
    assert 15 < three.state.successes < 50 and six.state.successes > 75
    for start in (0, 41):
        opens = [each for each in three.picture.controls if type(each) is Button][start].action
        _, alone = trained(opens.name, **opens.changes)
        assert alone.theta == pytest.approx(three.state.thetas[start], abs=1e-6)


def test_the_question_hides_the_ground_ahead_and_where_the_step_lands():
    asked = frame_of(stage_of("high-rate", 0))
    assert all(run.panel.numbers()["length"].max() == 0 for run in asked.runs)
    assert asked.caption.formula.count(r"\lit{?}") == 2


def test_too_high_a_rate_leaps_the_valley_and_loses_to_a_good_one():
    opening = frame_of(stage_of("high-rate", 1))
    assert "α = 1, the step goes downhill. At α = 15, the step leaps" in opening.caption.sentence
    assert [drawn(run, "valley", Arrow)[0].colour for run in opening.runs] == ["good", "bad"]
    good, high = ending("high-rate").runs
    for before, after in zip(opening.runs, (good, high), strict=True):
        balls = drawn(before, "valley", Markers, size=22)
        assert [ball.xy[1, 0] for ball in balls] == pytest.approx(after.history["cost"][1:3])
    assert (np.diff(good.history["cost"][1:]) < 0).all() and good.state.accuracy > 0.99
    assert (np.diff(high.history["cost"]) > 0).sum() > 30
    assert (high.history["cost"][2:] > good.history["cost"][2:]).mean() > 0.95


def test_an_overflow_stops_at_the_last_finite_state_and_a_lower_rate_goes_on():
    stage = stage_of("sandbox", 500, activation="linear", rate=50, batch=0)
    run = frame_of(stage).live
    assert "overflow" in run.verdict and np.isfinite(run.history["cost"]).all()
    assert np.array_equal(run.state.theta, stage.runs[0].state_at(stage.cursor - 1).theta)
    assert not stage.seek(1).change({"rate": 1e-6}).seek(20).finished
    assert run.caption.title == "Overflow"
