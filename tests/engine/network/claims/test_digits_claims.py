"""Every sentence about the digits, against a forward pass by hand."""

from functools import lru_cache
from types import SimpleNamespace
from unicodedata import digit

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from lectern.engine.core.frame import frame_of
from lectern.engine.plots.shapes import Box, Image, Text
from tests.engine.claims import value_of
from tests.engine.lecture.scenes import stage_of
from tests.engine.network.claims.by_hand import last_z, losses, rolled, squares
from tests.engine.network.claims.oracles import WHOLE_COST
from tests.engine.network.claims.sweep import Net, NetworkClaims
from tests.engine.network.drawn import reading_in
from tests.engine.shapes import drawn

claims = NetworkClaims()
claims.always("Draw a digit on the pad, at any size and anywhere.")
SCORE = r"(\S+) right in training(?:, (\S+) in test)?\."


def by_hand(seen):
    return _by_hand(seen.demo, seen.run.state)


@lru_cache(maxsize=1)
def _by_hand(demo, state):
    X, held = demo.data.points.xy.T, demo.data.held_out
    X, outputs = X / (X.max() if X.max() > 2 else 1), demo.data.points.labels
    thetas = rolled(state.theta, (X.shape[1], *demo.settings.hidden, 10))
    z = last_z(thetas, X)
    return SimpleNamespace(
        X=X, held=held, judged=held if held.any() else ~held, thetas=thetas,
        z=z, true=(outputs + 1) % 10, read=(z.argmax(axis=1) + 1) % 10,
        costs=losses(z, np.eye(10)[outputs]).sum(axis=1),
    )  # fmt: skip


def is_kind(hand, kind):
    return kind == ("held-out" if hand.held.any() else "training")


@claims.oracle(
    r"(\S+) images of (\d+) × \2 pixels\. (?:All are for training|(\S+) are for training, and "
    r"(\S+) held out for testing)\. The digit 0 has label 10\."
)
def _(seen, total, side, trained, held):
    hand = by_hand(seen)
    counts = [value_of(each) for each in (trained or total, held or "0")]
    shape = value_of(total), int(side) ** 2
    return hand.X.shape == shape and counts == [sum(~hand.held), sum(hand.held)]


@claims.oracle(r"Its (\d+) (columns|rows), laid end to end, make one vector of (\S+) numbers\.")
def _(seen, side, lines, n):
    x, picture = (
        by_hand(seen).X[seen.demo.chosen(seen.run.state)],
        drawn(seen.run, "digits", Image)[0].pixels[..., 0],
    )
    laid = np.concatenate(picture if lines == "rows" else picture.T) / 255
    return len(x) == int(side) ** 2 == value_of(n) and np.allclose(laid, x.clip(0, 1), atol=0.005)


@claims.oracle(
    r"Its units are sigmoids\. Its (\S+) parameters "
    r"(?:have had (\d+) epochs? of training|(are given)|start at random, within "
    r"±(\S+))\. The largest output is its answer: it reads this (\d) as (\d)\."
)
def _(seen, weights, epochs, given, reach, true, read):
    hand, state, row = by_hand(seen), seen.run.state, seen.demo.chosen(seen.run.state)
    if given and tuple(state.theta) != seen.run.settings.weights:
        return False
    if reach and not 0.11 < abs(state.theta).max() <= float(reach):
        return False
    facts = len(state.theta), state.iteration, hand.true[row], hand.read[row]
    return facts == (value_of(weights), int(epochs or 0), int(true), int(read))


@claims.oracle(rf"The network is {SCORE}")
def is_score(seen, trained, tested):
    hand = by_hand(seen)
    right = 100 * (hand.true == hand.read)
    shares = [right[part].mean() for part in (~hand.held, hand.held) if part.any()]
    written = [value_of(each) for each in (trained, tested) if each]
    return written == pytest.approx(shares, abs=0.1)


@claims.oracle(rf"Each tile is the weights of one (.+), rolled up .*\. The network is {SCORE}")
def _(seen, kind, *score):
    thetas, first = by_hand(seen).thetas, 1 + (seen.run.settings.notation == "theta")
    named = kind == {1: "output", 2: "hidden unit"}.get(len(thetas), f"unit of layer {first}")
    return (
        named and len(drawn(seen.run, "digits", Box)) == len(thetas[0]) and is_score(seen, *score)
    )


@claims.oracle(
    r"The diagonal counts the (\S+) images that are read rightly\. (?:Nothing lies off it|"
    r"(The commonest mistake is|No mistake is commoner than) "
    r"to read (\d) as (\d) \((\d+) times?\))\."
)
def _(seen, kind, how, true, read, times):
    hand = by_hand(seen)
    counts = confusion_matrix(hand.true[hand.judged], hand.read[hand.judged], labels=range(10))
    shown = np.array_equal(np.roll(counts, -1, (0, 1)), counts_shown(seen.run))
    np.fill_diagonal(counts, 0)
    if not how:
        return is_kind(hand, kind) and shown and not counts.any()
    alone = how.startswith("No") or (counts == counts.max()).sum() == 1
    commonest = counts[int(true), int(read)] == counts.max() == int(times) > 0
    return is_kind(hand, kind) and shown and alone and commonest


@claims.oracle(
    r"The network misreads (\S+) of (\S+) (\S+) images?\."
    r"(?: The (costliest|chosen one) is the (\d) that it reads as (\d)\.)?"
)
def _(seen, mistakes, total, kind, which, true, read):
    hand = by_hand(seen)
    wrong = hand.judged & (hand.true != hand.read)
    row = seen.demo.chosen(seen.run.state)  # the bars are this image's
    named = not true or (
        (true, read) == (str(hand.true[row]), str(hand.read[row]))
        and wrong[row]
        and (which == "costliest") == (row == (hand.costs * wrong).argmax())
    )
    counted = (value_of(mistakes), value_of(total)) == (wrong.sum(), hand.judged.sum())
    return is_kind(hand, kind) and counted and named and bool(true) == wrong.any()


@claims.oracle(r"The drawing is scaled, and centred on its centre of mass, .* reads it as (\d)\.")
def _(seen, read):
    x = reading_in(seen.run).a[0]
    return (last_z(by_hand(seen).thetas, x[None]).argmax() + 1) % 10 == int(read)


@claims.oracle(r"Pixels are divided by (\S+)\.")
def _(seen, white):
    return np.allclose(seen.demo.data.training[0][:, 1:].max() * float(white), 16)


@claims.oracle(r"Given weights may have been trained on the held-out images\.")
def _(seen):
    return bool(seen.run.settings.weights) and by_hand(seen).held.any()


claims.names(
    "Handwritten digits", "The same network, with a pixel for each input, learns to read.",
    "An image is a vector", "Learning", "What the units see", "Confusion matrix", "Your turn",
    "The worst mistakes", "Some of the images", "y = #", "From image to vector", "Accuracy",
    "(row by row|column by column)", "(row|column) #", "From pixels to an answer", "epoch",
    "white is 1, black is 0", "The ten outputs h", "(train|test)", "ink (excites|inhibits)",
    "read as", "true", "digit", "the costliest first", "Draw a digit", "scaled and centred",
    "your drawing", r"Each row of (Θ⁽¹⁾|W[1]) as an image",
)  # fmt: skip
claims.oracle(r"[ΘW]\S+: one row")(lambda seen: True)
claims.symbols(r".*\\text\{ is \}.*", r"y∈.*", "x", r"\[x_1.*", r"\\frac\{\\text\{the diag.*")


def followed(seen):
    """The pixels of the image whose outputs are shown."""
    if seen.run.state.phase == "pad" or seen.run.settings.show == "pad":
        return reading_in(seen.run).a[0]
    return by_hand(seen).X[seen.demo.chosen(seen.run.state)]


def net_of(seen):
    hand, row = by_hand(seen), seen.demo.chosen(seen.run.state)
    net = Net(hand.thetas, x=np.r_[1, followed(seen)])
    net.more = {"h": net.h, **{f"h_{{{k}}}": h for k, h in enumerate(net.h, 1)}}
    net.more |= {"y": hand.true[row] or 10, "n": hand.X.shape[1], r"\text{cost}": hand.costs[row]}
    net.more |= {r"\arg\max_kh_k": net.forward[0][net.L].argmax() + 1}
    net.more |= {r"\text{accuracy}": (hand.true == hand.read)[hand.judged].mean()}
    return net


claims.nets[""] = net_of


@claims.term(r"J\(.*\)", WHOLE_COST)
def _(seen, *_):
    hand = by_hand(seen)
    return (hand.costs[~hand.held].sum() + seen.run.settings.l2 / 2 * squares(hand.thetas)) / sum(
        ~hand.held
    )


@claims.oracle(r"A ([\d-]+) network")
def _(seen, name):
    return name == "-".join(map(str, (by_hand(seen).X.shape[1], *seen.run.settings.hidden, 10)))


@claims.said("read as #")
def _(seen, digit):
    net = net_of(seen)
    return (net.forward[0][net.L].argmax() + 1) % 10 == int(digit)


@claims.said("#, read as #")
def _(seen, true, read):
    hand = by_hand(seen)
    return (
        true != read and (hand.judged & (hand.true == int(true)) & (hand.read == int(read))).any()
    )


@claims.oracle(r"(?:test (\S+), )?train (\S+)")
def _(seen, tested, trained):
    return is_score(seen, trained, tested)


@claims.said("# × # pixels")
def _(seen, rows, columns):
    return int(rows) * int(columns) == by_hand(seen).X.shape[1]


@claims.oracle(r"x(\S+) = (\S+)")
def _(seen, i, value):
    return (
        abs(followed(seen)[int("".join(str(digit(c)) for c in i)) - 1] - value_of(value)) < 0.0051
    )


@claims.oracle(r"The (\S+) images, counted|Misread (\S+) images")
def _(seen, *kinds):
    return is_kind(by_hand(seen), "".join(filter(None, kinds)))


@claims.said("No mistakes", "Every image is read rightly.")
def _(seen):
    hand = by_hand(seen)
    return (hand.true == hand.read)[hand.judged].all()


def test_every_sentence_is_true(small_digits):
    seven = 0.2, 0.2, 1, 0.7, 0.2, 0, 0.4, 0.9, 0
    cases = (
        {"hidden": [], "weights": [*np.sin(range(4010))], "drawing": seven},
        {"source": small_digits, "test": 0, "by_rows": True, "drawing": seven, "epochs": 2},
        {"show": "network"},
        {"epochs": 2},
    )
    values = {"hidden": [(), (1,), (9, 5)], "epochs": [1, 2], "white": ["auto"]}
    assert claims.sweep("digits", range(8), cases, **values) == []


def counts_shown(run):
    counts = np.zeros((10, 10), int)
    for cell in drawn(run, "digits", Text, size=24):
        read, true = cell.xy[:, 0].astype(int)
        counts[true, read] = int(cell.words)
    return counts


def test_the_words_and_the_bars_follow_the_chosen_mistake():
    second = frame_of(stage_of("network", "digits", 0, show="mistakes")).live.picture.controls[1]
    frame = frame_of(stage_of("network", "digits", 0, show="mistakes", **second.action))
    (ring,) = drawn(frame.live, "digits", Box, edge="accent")
    assert np.array_equal(ring.xy, second.xy) and not list(claims.faults(frame))


def test_a_network_that_makes_no_mistakes_is_not_said_to(small_digits):
    stage = stage_of("network", "digits", 1000, source=small_digits, test=0, l2=0)
    assert frame_of(stage).live.state.accuracy == 1
    frames = (frame_of(stage.seek(stage.cursor - back)) for back in range(4))
    assert [fault for frame in frames for fault in claims.faults(frame)] == []
