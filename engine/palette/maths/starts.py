"""Where the centres stand before the first step."""

import numpy as np

from ...arrays import Bytes, Floats, Ints
from ...progress import checkpoint
from .cloud import Cloud
from .codes import dark_to_light
from .fixed import uniform
from .histogram import Histogram
from .kmeans import KMeans

SAMPLE = 24_000  # pixels on which starts are drawn and rehearsed
GREEDY_DRAWS = 8


def starting_centres(cloud: Cloud, k: int, start: str, seed: int, picks: Bytes) -> Floats:
    """k distinct centres or, if the image has no more colours than that, those very colours."""
    rng, counts, space = np.random.default_rng(seed), cloud.histogram.counts.ravel(), cloud.space
    if cloud.histogram.distinct <= k:
        centres = cloud.points(np.flatnonzero(counts))
    elif start == "random":
        centres = cloud.points(rng.choice(len(counts), k, False, counts / counts.sum()))
    elif start == "best":
        centres = _best_of_several(_sampled(cloud, k), k, rng)
    else:
        given = {"picked": picks[-k:], "uniform": uniform(k)}.get(start, picks[:0])
        centres = plus_plus(_sampled(cloud, k), k, rng, given=space.points(given))
        if start == "picked":
            return centres
    return centres[dark_to_light(space.colours(centres))]


def plus_plus(
    cloud: Cloud, k: int, rng: np.random.Generator, draws: int = 1, given: Floats | None = None
) -> Floats:
    """k-means++: draw each centre with probability ∝ D², the squared distance to the nearest so
    far. Its greedy form makes several `draws` each time, and keeps the one that lowers J most."""
    real = np.flatnonzero(cloud.histogram.counts)
    points, counts = cloud.points(real), cloud.histogram.counts.take(real).astype(float)
    lifted = np.vstack([points.T, np.ones(len(points)), (points**2).sum(axis=1)])

    def squared_distances(to: Floats) -> Floats:
        return np.column_stack([-2 * to, (to**2).sum(axis=1), np.ones(len(to))]) @ lifted

    def draw(weights: Floats, size: int) -> Floats:
        running = weights.cumsum()
        places: Ints = running.searchsorted(rng.random(size) * running[-1], "right")
        return points[places]

    centres = list(draw(counts, 1) if given is None or not len(given) else given)
    nearest = np.full(len(points), np.inf)
    for centre in centres:
        nearest = np.minimum(nearest, squared_distances(centre[None])[0])
    while len(centres) < k:
        checkpoint("Choosing a start", len(centres) / k)
        drawn = draw(counts * nearest.clip(0), draws)
        outcomes = squared_distances(drawn)
        best = (np.minimum(outcomes, nearest, out=outcomes) @ counts).argmin()
        centres.append(drawn[best])
        nearest = outcomes[best]
    return np.array(centres)


def _best_of_several(sample: Cloud, k: int, rng: np.random.Generator) -> Floats:
    """Luck matters most when the centres are few, and then a rehearsal costs least."""
    starts = [plus_plus(sample, k, rng, GREEDY_DRAWS) for _ in range(min(max(256 // k, 1), 8))]
    if len(starts) == 1:
        return starts[0]
    return min(starts, key=lambda start: KMeans(sample).converge(start).distortion)


def _sampled(cloud: Cloud, k: int) -> Cloud:
    histogram = cloud.histogram
    if histogram.distinct > SAMPLE:
        sample = Histogram.of(histogram.colours(histogram.sample(SAMPLE))[:, None])
        if sample.distinct > 8 * k:
            return Cloud(sample, cloud.space)
    return cloud
