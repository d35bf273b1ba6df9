"""The gamma function's kin, from SciPy, which is slow to import and so is imported on use."""

import numpy as np

from ....arrays import Floats


def log_gamma(a: Floats) -> Floats:
    from scipy.special import gammaln

    return np.asarray(gammaln(a))


def digamma(a: Floats) -> Floats:
    from scipy.special import psi

    return np.asarray(psi(a))


def trigamma(a: Floats) -> Floats:
    from scipy.special import zeta

    return np.asarray(zeta(2.0, a))


def log_gamma_excess(a: Floats, d: Floats) -> Floats:
    """log Γ(a + d) − log Γ(a) − d ψ(a). For small d that cancels, so its series takes over."""
    from scipy.special import zeta

    powers = np.arange(8.0, 1, -1).reshape(-1, *[1] * np.ndim(a))
    series = np.zeros(np.shape(d))
    for coefficient in zeta(powers, a) / powers:
        series = coefficient - d * series
    direct = log_gamma(a + d) - log_gamma(a) - d * digamma(a)
    return np.where(abs(d) < 0.02 * a, d**2 * series, direct)
