"""Where k-means cuts the plane: the borders between the regions that are nearest to each mean."""

import numpy as np

from ...arrays import Floats


def cuts(means: Floats, reach: float) -> Floats:
    """For each two of these means (K × 2), the ends of their border: pairs × 2 ends × 2.

    It lies halfway between them, as far as no third mean is nearer, and within `reach` of their
    midpoint. The ends are NaN where the two share no border.
    """
    first, second = np.triu_indices(len(means), 1)
    middle, apart = (means[first] + means[second]) / 2, means[second] - means[first]
    with np.errstate(divide="ignore", invalid="ignore"):
        along = apart[:, ::-1] * [-1, 1] / np.hypot(*apart.T)[:, None]
        # At middle + t·along, a third mean is no nearer than these two while t·closing ≤ lead.
        third = means - middle[:, None]
        lead = np.square(third).sum(axis=2) - np.square(apart / 2).sum(axis=1)[:, None]
        closing = 2 * (third * along[:, None]).sum(axis=2)
        lead[np.arange(len(first)), [first, second]] = np.inf
        low = np.where(closing < 0, lead / closing, -reach).max(axis=1).clip(min=-reach)
        high = np.where(closing > 0, lead / closing, reach).min(axis=1).clip(max=reach)
    shared = (low < high) & ~((closing == 0) & (lead < 0)).any(axis=1)
    ends = np.where(shared[:, None], np.column_stack([low, high]), np.nan)
    return np.asarray(middle[:, None] + ends[..., None] * along[:, None])
