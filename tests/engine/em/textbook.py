"""EM as a textbook has it, in the file's units, to judge the captions by."""

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.special import logsumexp, softmax

from tests.engine.claims import value_of

COURSE_ALPHA = {1: 1, 2: 1, 3: 2, 4: 5}


class Fit:
    """Takes only the points and the parameters from the demo."""

    def __init__(self, demo, mixture):
        self.settings, cloud, units = demo.settings, demo.fitter.cloud, demo.data.units
        self.x, self.labels, self.truth = cloud.xy.T, cloud.labels, cloud.truth
        self.given, self.spread = self.labels >= 0, units.spread
        self.phi = np.array([each.phi for each in mixture])
        self.mu, self.sigma = units.means(mixture), units.covariances(mixture)
        self.hard, self.alpha = self.settings.method == "kmeans", self.settings.alpha
        if self.alpha == "auto":
            sizes = np.unique(self.labels[self.given], return_counts=True)[1]
            self.alpha = COURSE_ALPHA.get(min(sizes, default=0), 20)
        self.guided = bool(self.alpha and self.given.any())

    @property
    def log_joint(self):
        variances, axes = np.linalg.eigh(self.sigma)
        squares = ((self.x - self.mu[:, None]) @ axes) ** 2 / variances[:, None]
        peaks = np.log(np.maximum(self.phi, 1e-300) / (2 * np.pi * variances.prod(axis=1) ** 0.5))
        return peaks[:, None] - squares.sum(axis=2) / 2

    @property
    def objective(self):
        logs = self.log_joint
        free = logs.max(axis=0) if self.hard else logsumexp(logs, axis=0)
        own = logs[self.labels[self.given], self.given].sum() if self.guided else 0
        return free[~self.given].sum() + self.alpha * own

    @property
    def w(self):
        logs, js = self.log_joint, np.arange(len(self.phi))[:, None]
        w = js == logs.argmax(axis=0) if self.hard else softmax(logs, axis=0)
        return np.where(self.given, self.alpha * (js == self.labels), w)

    @property
    def floored(self):
        least = np.linalg.eigvalsh(self.sigma / (self.spread * self.spread.T))[:, 0]
        return np.flatnonzero(least < 1.01 * max(self.settings.floor, 1e-12)).tolist()

    def clamped(self, sigma):
        """With no eigenvalue below the floor, in units of the data's spread."""
        scale = self.spread * self.spread.T
        variances, axes = np.linalg.eigh(sigma / scale)
        return axes * np.maximum(variances, max(self.settings.floor, 1e-12)) @ axes.T * scale

    @property
    def accuracy(self):
        scored = ~self.given if (~self.given).any() else self.given
        found, truth = self.log_joint.argmax(axis=0)[scored], self.truth[scored]
        if self.guided:
            return (found == truth).mean()
        counts = np.zeros((len(self.phi), truth.max() + 1))
        np.add.at(counts, (found, truth), 1)
        return counts[linear_sum_assignment(counts, maximize=True)].sum() / len(truth)

    def climb_unaided(self):
        """Plain EM from here, by the rule of a trial run."""
        before, floor = -np.inf, max(self.settings.floor, 1e-12)
        for _ in range(100):
            logs = self.log_joint
            ell = (logs.max(axis=0) if self.hard else logsumexp(logs, axis=0)).sum()
            if ell - before < 1e-5 * len(self.x):
                break
            before, w = ell, softmax(logs * (1e9 if self.hard else 1), axis=0) + 1e-300
            self.phi, self.mu = w.mean(axis=1), w @ self.x / w.sum(axis=1)[:, None]
            d = self.x - self.mu[:, None]
            sigma = np.einsum("jn,jna,jnb->jab", w / w.sum(axis=1)[:, None], d, d)
            shape = self.settings.covariance
            if self.hard or shape == "shared":
                sigma[:] = np.tensordot(self.phi, sigma, 1)
            if self.hard or shape == "spherical":
                sigma = np.trace(sigma, axis1=1, axis2=2)[:, None, None] / 2 * np.eye(2)
            elif shape == "diagonal":
                sigma *= np.eye(2)
            self.phi = np.full_like(self.phi, 1 / len(w)) if self.hard else self.phi
            scale = self.spread * self.spread.T
            variances, axes = np.linalg.eigh(sigma / scale)
            self.sigma = axes * np.maximum(variances, floor)[:, None] @ axes.swapaxes(1, 2) * scale
        return self


def reads(written, value, slack=1e-6):
    """Whether a slide's number is this value, to its last digit."""
    digits, _, power = written.rstrip("%").partition("×")
    unit = 10.0 ** -len(digits.partition(".")[2]) * (value_of(f"1×{power}") if power else 1)
    return abs(value_of(written) - value) <= 0.51 * unit + slack
