"""The steps of EM and of k-means in plain numpy, from their inputs."""

import numpy as np


def log_joint(X, phi, mu, Sigma):
    gaps = X[:, None] - mu
    squares = np.einsum("ija,jab,ijb->ij", gaps, np.linalg.inv(Sigma), gaps)
    return np.log(phi) - np.log(2 * np.pi) - np.linalg.slogdet(Sigma)[1] / 2 - squares / 2


def evidence(logs):
    return np.logaddexp.reduce(logs, axis=1, keepdims=True)


def bound(w, logs):
    return (w[w > 0] * (logs[w > 0] - np.log(w[w > 0]))).sum()


def weights(v):
    """Each point's w, or alpha on its label."""
    return v["w"] + v.get("alpha", 0) * (np.c_[v.get("z", 0)] == np.arange(v["w"].shape[1]) + 1)


def slopes(v, r):
    pulls = np.einsum("ij,ija->ja", weights(v), v["X"][:, None] - v["mu_old"])
    old = log_joint(v["X"], v["phi_old"], v["mu_old"], v["Sigma_old"])
    return {
        "slope_mu": np.einsum("jab,jb->ja", np.linalg.inv(v["Sigma_old"]), pulls),
        "slope_inverse": r["N"][:, None, None] * (v["Sigma_old"] - r["Sigma"]) / 2,
        "slope_phi": r["N"] / v["phi_old"],
        "bound_old": bound(v["w"], old) + ((weights(v) - v["w"]) * old).sum(),
    }


def m_step(v):
    X, w, shape = v["X"], weights(v), v["covariance"]
    N = w.sum(axis=0)
    mu = w.T @ X / N[:, None]
    Sigma = np.einsum("ij,ija,ijb->jab", w, X[:, None] - mu, X[:, None] - mu) / N[:, None, None]
    if shape in ("shared", "kmeans"):
        Sigma[:] = np.average(Sigma, axis=0, weights=N)
    if shape in ("spherical", "kmeans"):
        Sigma = np.einsum("jaa,bc->jbc", Sigma, np.eye(2) / 2)
    Sigma *= np.eye(2) if shape == "diagonal" else 1
    if "floor" in v:
        units = np.outer(v["spread"], v["spread"])
        values, axes = np.linalg.eigh(Sigma / units)
        Sigma = axes * np.maximum(values, v["floor"])[:, None] @ axes.mT * units
    phi = np.ones(len(N)) / len(N) if shape == "kmeans" else N / N.sum()
    return {"N": N, "phi": phi, "mu": mu, "Sigma": Sigma}


def proof(v):
    def logs(X, theta):
        mu = np.array([[theta, 0], [v["other"], 0]])
        return log_joint(X, 0.5, mu, np.array([v["sigma"] ** 2 * np.eye(2)] * 2))

    old, given = logs(v["X"], v["theta_old"]), v["alpha"] * np.eye(2)[v["z_tilde"] - 1]
    w = np.exp(old - evidence(old))
    new = np.average(np.r_[v["X"], v["X_tilde"]][:, 0], weights=np.r_[w, given][:, 0])
    r = {"w": w, "theta_new": new}
    for at, theta in (("", v["theta"]), ("_old", v["theta_old"]), ("_new", new)):
        labels = (given * logs(v["X_tilde"], theta)).sum()
        r[f"ell{at}"] = evidence(logs(v["X"], theta)).sum() + labels
        r[f"bound{at}"] = bound(w, logs(v["X"], theta)) + labels
    return r


def em(v, state):
    if "X_tilde" in v:
        return proof(v)
    X, r = v["X"], {}
    if "w" in v and "Sigma" in v:  # only one mean's x is learnt
        (x, y), mu, S = np.average(X, 0, weights(v)[:, 0]), v["mu_old"].copy(), v["Sigma"][0]
        mu[0, 0] = x + (mu[0, 1] - y) * S[0, 1] / S[1, 1]
        r = {"mu": mu}
    elif "w" in v:
        r = m_step(v)
        r |= slopes(v, r) if "phi_old" in v else {}
    logs = log_joint(X, *((v | r)[name] for name in ("phi", "mu", "Sigma")))
    z, K, hard = v.get("z", np.zeros(len(X), int)), logs.shape[1], v["covariance"] == "kmeans"
    given = v.get("alpha", 0) * (z[:, None] == np.arange(K) + 1)
    labels, free = (given * logs).sum(), z == 0
    w = np.eye(K)[logs.argmax(axis=1)] if hard else np.exp(logs - evidence(logs))
    r["w"] = np.where(free[:, None], w, 0)
    r["ell"] = (logs.max(axis=1) if hard else evidence(logs))[free].sum() + labels
    if "w" in v:
        r["bound"] = bound(v["w"][free], logs[free]) + labels
    if "p" in v:
        r["BIC"], r["AIC"] = (price * v["p"] - 2 * v["ell_all"] for price in (np.log(v["m"]), 2))
    return r


def palette(v, state):
    X, n, r = v["X"], v["n"], {}
    mu = v.get("mu", v.get("palette", v.get("mu_old"))).astype(float)
    c = v["c"] - 1 if "c" in v else ((X[:, None] - mu) ** 2).sum(axis=2).argmin(axis=1)
    r["c"] = c + 1
    if "taken" in v:
        taken = v["taken"] - 1
        n = np.r_[n - np.isin(np.arange(len(n)), taken), np.ones(len(taken))]
        X, c = np.r_[X, X[taken]], np.r_[c, v["revived"] - 1]
    N = np.bincount(c, n, len(mu))
    for j in np.flatnonzero(N) if "mu_old" in v else ():
        mu[j] = np.average(X[c == j], 0, n[c == j])
    J = np.average(((X - mu[c]) ** 2).sum(axis=1), weights=n)
    r |= {"N": N, "mu": mu, "J": J, "mse": J / 3}
    if "palette" in v:
        r["psnr"] = 10 * np.log10(255**2 / v.get("mse", J / 3))
        r["bits_before"] = 24 * v["pixels"]
        r["bits_after"] = v["pixels"] * np.ceil(np.log2(v["k"])) + 24 * v["k"]
    return r
