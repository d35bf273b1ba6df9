import numpy as np
from scipy import stats

from lectern.engine.fisher import colours
from lectern.engine.plots.shapes import Box
from tests.engine.fisher import reading
from tests.engine.fisher.claims import blackboard as board
from tests.engine.fisher.claims.facts import Facts, reads
from tests.engine.shapes import drawn

facts = Facts("loss")
facts.names_family(": KL and the loss")
facts.always(
    *("Data as a distribution", "From the data to the model", "The usual loss", "Counts"),
    *("The log of a ratio is a difference", "Each sample weighs 1/m", "The entropy has no θ in it"),
    "The empirical distribution gives each outcome its share of the m samples. "
    "Drag the counts, and θ.",
    "Every θ gives a model, and KL says how badly it fits.",
)


def counts(seen):
    return np.array([box.xy[1, 1] for box in drawn(seen.run, "counts", Box, fill=colours.P)])


def theta(seen):
    return reading.marker(seen.run, "loss", fill=colours.KL)[0]


def loss(seen, at=None):
    x = np.repeat(np.arange(len(counts(seen))), counts(seen).astype(int))
    return -board.log_p(seen.run.settings.family, [theta(seen) if at is None else at], x).mean()


def entropy(seen):
    return stats.entropy(counts(seen))


def kl(seen):
    return loss(seen) - entropy(seen)


def fitted(seen):
    return np.average(np.arange(len(counts(seen))), weights=counts(seen))


def least_kl(seen):
    return loss(seen, fitted(seen)) - entropy(seen)


KL, LOSS = r"\mathrm{KL}(\hat{P}\parallel P_θ)", r"−\frac{1}{m}\sum_i\log P_θ(x^{(i)})"
facts.readings({"cross-entropy #": loss, "loss #": loss, "entropy #": entropy})
facts.terms(
    {
        r"\hat{P}": lambda seen: counts(seen) / counts(seen).sum(),
        ("λ", "p"): theta,
        (rf"\arg\min_θ{KL}", r"\arg\max_θ\sum_i\log P_θ(x^{(i)})"): fitted,
        (
            KL,
            r"\sum_x\hat{P}(x)\log\frac{\hat{P}(x)}{P_θ(x)}",
            r"−\sum_x\hat{P}(x)\log P_θ(x)−H(\hat{P})",
            rf"{LOSS}−H(\hat{{P}})",
        ): kl,
        (LOSS, rf"H(\hat{{P}})+{KL}"): loss,
        r"H(\hat{P})": entropy,
    }
)


@facts.true_when("seen", "expected by the model")
def _(seen):
    expected = [box.xy[1, 1] for box in drawn(seen.run, "counts", Box, fill=colours.Q)]
    chances = np.exp(board.log_p(seen.run.settings.family, [theta(seen)], np.arange(len(expected))))
    given = seen.run.settings.counts
    return np.allclose(expected, counts(seen).sum() * chances) and given == tuple(
        counts(seen)[: len(given)]
    )


@facts.true_when(
    "KL from the data is the mean negative log-likelihood, less a floor that no model beats.",
    "KL is 0 only for a perfect fit, and to lower it is to raise the likelihood.",
    "To weigh outcomes by their counts is to average over samples: "
    "this is the mean negative log-likelihood.",
    "A constant apart",
    "The cross-entropy is KL lifted by the data's entropy, which is the same at every θ.",
    "The same optimum",
    "Lifting a curve does not move its lowest point: the least KL is the greatest likelihood.",
    "KL ≥ 0, in line 3",
    "floor",
)
def _(seen):
    thetas, kls, losses = (each[10:-10:20] for each in reading.numbers(seen.run, "loss").values())
    right = np.allclose(losses, [loss(seen, each) for each in thetas])
    return right and np.allclose(losses - kls, entropy(seen)) and least_kl(seen) > -1e-12


@facts.true_when(
    "No model's loss is below the data's entropy. This family gets down to it, "
    "by matching the data."
)
def _(seen):
    return least_kl(seen) < 1e-12


@facts.true_when(
    "No model's loss is below the data's entropy. This family cannot match the data, "
    "and its best is # nats above."
)
def _(seen, least):
    return least_kl(seen) > 0 and reads(least, least_kl(seen))


facts.readings({"KL # nats": kl})


def test_every_word_is_true():
    cases = [
        {"counts": [5]},
        {"counts": [0, 0, 0, 0, 0, 0, 0, 9]},
        {"family": "bernoulli", "counts": [0, 4]},
        {"family": "bernoulli", "counts": [15, 1]},
    ]
    assert facts.false(range(6), cases, counts=[[1, 2], [9, 0]], theta=[[0.05], [0.9]]) == []
