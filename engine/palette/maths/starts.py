"""Where the centres stand before the first step."""

import numpy as np

from ...arrays import Bytes, Floats, Ints
from ...progress import checkpoint
from .cloud import SAMPLE, Cloud
from .codes import dark_to_light
from .fixed import uniform
from .kmeans import KMeans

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
    # In whole blocks, where the repeats that fill them have a count of 0 and are never drawn.
    counts = cloud.histogram.counts.ravel().astype(float)
    points = cloud.points(np.arange(len(counts)))
    lifted = np.vstack([points.T, np.ones(len(points)), (points**2).sum(axis=1)])

    def squared_distances(to: Floats) -> Floats:
        return np.column_stack([-2 * to, (to**2).sum(axis=1), np.ones(len(to))]) @ lifted

    def draw(weights: Floats, size: int) -> Floats:
        """First a block, then a colour in it: quicker than a running total of every weight."""
        blocks = weights.reshape(cloud.histogram.counts.shape)
        starts = np.append(0, blocks.sum(axis=1).cumsum())
        targets = rng.random(size) * starts[-1]
        chosen = starts.searchsorted(targets, "right") - 1
        passed = blocks[chosen].cumsum(axis=1) > (targets - starts[chosen])[:, None]
        places: Ints = chosen * len(blocks[0]) + passed.argmax(axis=1)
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
    """The greedy k-means++ start that ends best. Few centres get more tries, as luck matters."""
    starts = [plus_plus(sample, k, rng, GREEDY_DRAWS) for _ in range(min(max(256 // k, 1), 8))]
    if len(starts) == 1:
        return starts[0]
    return min(starts, key=lambda start: KMeans(sample).converge(start).distortion)


def _sampled(cloud: Cloud, k: int) -> Cloud:
    sample = cloud.sample if cloud.histogram.distinct > SAMPLE else cloud
    return sample if sample.histogram.distinct > 8 * k else cloud
