"""The steps of KL and Fisher in plain numpy: from each density alone, by differences and sums."""

import math

import numpy as np

lgamma = np.vectorize(math.lgamma)
T, DT = np.linspace(-40, 40, 4001), 0.02
LINE, COUNTS = (T, DT), (np.arange(200.0), 1)
POSITIVE = np.exp(T[:2400]), np.exp(T[:2400]) * DT
_UNIT = 1 / (1 + np.exp(-T[500:-500]))


def normal(x, mu, sigma):
    return -(((x - mu) / sigma) ** 2) / 2 - np.log(sigma * np.sqrt(2 * np.pi))


FAMILIES = {  # ln p, and the points and widths over which to sum
    "gaussian": (normal, LINE),
    "gaussian-log": (lambda x, mu, s: normal(x, mu, np.exp(s)), LINE),
    "mixture": (lambda x, a, b: np.logaddexp(normal(x, a, 1), normal(x, b, 1)) - np.log(2), LINE),
    "poisson": (lambda x, rate: x * np.log(rate) - rate - lgamma(x + 1), COUNTS),
    "exponential": (lambda x, rate: np.log(rate) - rate * x, POSITIVE),
    "gamma": (lambda x, a, b: a * np.log(b) + (a - 1) * np.log(x) - b * x - lgamma(a), POSITIVE),
    "beta": (
        lambda x, a, b: (
            (a - 1) * np.log(x) + (b - 1) * np.log1p(-x) + lgamma(a + b) - lgamma(a) - lgamma(b)
        ),
        (_UNIT, _UNIT * (1 - _UNIT) * DT),
    ),
    "bernoulli": (lambda x, p: np.log(np.where(x, p, 1 - p)), (np.arange(2), 1)),
    "bernoulli-logit": (lambda x, t: x * t - np.logaddexp(0, t), (np.arange(2), 1)),
    "categorical": (lambda x, a, b: np.log([1 - a - b, a, b])[x.astype(int)], (np.arange(3), 1)),
}


def slope(f, theta, h=1e-5):
    return np.array([(f(theta + e) - f(theta - e)) / (2 * h) for e in h * np.eye(len(theta))])


class Family:
    def __init__(self, name):
        self.density, (self.x, self.dx) = FAMILIES[name]

    def log_p(self, theta, x):
        return self.density(x, *theta)

    def scores(self, theta, x):
        return slope(lambda t: self.log_p(t, x), theta)

    def hessians(self, theta, x):
        return slope(lambda t: slope(lambda u: self.log_p(u, x), t, 2e-4), theta, 2e-4)

    def mean(self, theta, values):
        return values @ (np.exp(self.log_p(theta, self.x)) * self.dx)

    def fisher(self, theta):
        s = self.scores(theta, self.x)
        return self.mean(theta, s[:, None] * s)

    def kl(self, theta, d):
        return self.mean(theta, self.log_p(theta, self.x) - self.log_p(theta + d, self.x))


def tables(v):
    P, Q, nats = v["P"], v["Q"], np.log(2) if v["unit"] == "bits" else 1

    def terms(p, values):
        return p * np.where(p > 0, values, 0)

    def kl(p, q):
        return terms(p, np.log(p / q)).sum(axis=-1) / nats

    if P.ndim == 2:
        p, q = P.sum(axis=1), Q.sum(axis=1)
        rows = kl(P / p[:, None], Q / q[:, None])
        r = {"KL_joint": kl(P, Q).sum(), "KL_marginal": kl(p, q), "KL_rows": rows}
        return r | {"KL_conditional": p @ rows}
    r = {"information": -np.log(P) / nats, "KL_terms": terms(P, np.log(P / Q)) / nats}
    r |= {"H_P": -terms(P, np.log(P)).sum() / nats, "H_PQ": -terms(P, np.log(Q)).sum() / nats}
    r |= {"KL": kl(P, Q), "KL_reverse": kl(Q, P), "mean_of_log": -kl(P, Q)}
    if "bits_P" in v:
        r |= {f"length_{of}": terms(P, v[f"bits_{of}"]).sum() for of in "PQ"}
        r["wasted"] = r["length_Q"] - r["length_P"]
    return r | {"log_of_mean": np.log(Q[P > 0].sum()) / nats}


def logistic(v):
    X, y, theta = np.c_[np.ones(len(v["X"])), v["X"]], v["y"], v["theta"]

    def gradient(theta):
        return X.T @ (y - 1 / (1 + np.exp(-X @ theta))) / len(y)

    h = 1 / (1 + np.exp(-X @ theta))
    fisher = X.T * (h * (1 - h)) @ X / len(y)
    r = {"h": h, "g": gradient(theta), "I": fisher, "H": -fisher}
    r |= {"J": -np.log(np.where(y, h, 1 - h)).mean(), "natural": np.linalg.solve(fisher, r["g"])}
    if "halvings" in v:
        r["theta_new"] = theta + r["natural"] / 2 ** v["halvings"]
        r["theta_plain_new"] = v["theta_plain"] + v["eta_plain"] * gradient(v["theta_plain"])
    return r


def climb(v, family, r):
    theta, x, g = v["theta"], v["x"], r["g"]
    r["natural"], r["g_plain"] = np.linalg.solve(r["I"], g), family.scores(v["theta_plain"], x)
    r["g_plain"] = r["g_plain"].mean(axis=1)
    if "phi" in v:
        logs = Family("gaussian-log" if v["family"] == "gaussian" else v["family"])
        if v["family"] != "gaussian":
            logs.density = lambda x, *phi: family.density(x, *np.exp(phi))
        r["g_phi"], r["g_phi_plain"] = (logs.scores(v[k], x).mean(1) for k in ("phi", "phi_plain"))
        r["I_phi"] = logs.fisher(v["phi"])
        steps = {"theta": r["natural"], "theta_plain": r["g_plain"], "phi_plain": r["g_phi_plain"]}
        steps["phi"] = np.linalg.solve(r["I_phi"], r["g_phi"])
        return r | {f"{name}_new": v[name] + v["eta"] * step for name, step in steps.items()}
    r["eta"] = v.get("eta") or min(np.sqrt(2 * v["c"] / (g @ r["natural"])), v["most_eta"])
    r["d"] = v.get("d", r["eta"] * r["natural"] / 2 ** v.get("halvings", 0))
    plain = v.get("eta_plain", 0) * r["g_plain"] / 2 ** v.get("halvings_plain", 0)
    r |= {"d_plain": plain, "theta_plain_new": v["theta_plain"] + v.get("d_plain", plain)}
    return r | {"theta_new": theta + r["d"], "KL": family.kl(theta, r["d"])}


def recomputed(v, state):
    if "family" not in v:
        return tables(v) if "P" in v else logistic(v)
    family, theta = Family(v["family"]), v["theta"]
    if "counts" in v:
        P, log_p = v["counts"] / v["counts"].sum(), family.log_p(theta, v["x"])
        H = -P @ np.log(P)
        return {"P_hat": P, "H": H, "KL": -H - P @ log_p, "ell": v["counts"] @ log_p}
    r = {"I": family.fisher(theta), "mean_score": 0 * theta}
    r["mean_hessian"] = family.mean(theta, family.hessians(theta, family.x))
    if "d" in v:
        shifts = np.atleast_2d(v["d"])
        r["KL"] = [family.kl(theta, d) for d in shifts]
        r["quadratic"] = [d @ r["I"] @ d / 2 for d in shifts]
    if "x" not in v:
        return r
    x, s = v["x"], family.scores(theta, v["x"])
    r |= {"scores": s.T, "mean_score": s.mean(axis=1), "covariance": s @ s.T / len(x)}
    r |= {"curvature": -family.hessians(theta, x).mean(axis=-1), "g": s.mean(axis=1)}
    if "theta_plain" in v:
        return climb(v, family, r)
    if "c" in v:
        natural = np.linalg.solve(r["I"], r["g"])
        r["gain"] = (family.log_p(theta + v["d"], x) - family.log_p(theta, x)).mean()
        r["lambda_"] = np.sqrt(r["g"] @ natural / (2 * v["c"]))
        r["d_star"] = natural / r["lambda_"]
    return r
