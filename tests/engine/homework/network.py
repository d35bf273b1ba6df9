"""A network's step in plain numpy, from its inputs."""

# ruff: noqa: E741
import re

import numpy as np


def sigmoid(z):
    return np.exp(-np.logaddexp(0, -z))


G = {
    "relu": (lambda z: np.maximum(z, 0), lambda z: z > 0),
    "leaky_relu": (lambda z: np.maximum(z, z / 100), lambda z: np.where(z > 0, 1, 0.01)),
    "sigmoid": (sigmoid, lambda z: sigmoid(z) * sigmoid(-z)),
    "tanh": (np.tanh, lambda z: 1 / np.cosh(z) ** 2),
    "linear": (lambda z: z, np.ones_like),
    "step": (lambda z: z >= 0, np.zeros_like),
}


def passed(v, Thetas, X, y=None):
    """Every a, z and δ, with a row for each example, and the costs."""
    (g, slope), L = G[v.get("activation", "sigmoid")], len(Thetas) + 1
    r, a = {}, X
    for l, Theta in enumerate(Thetas, 1):
        r[f"a{l}"] = np.c_[np.ones(len(X)), a]
        z = r[f"z{l + 1}"] = r[f"a{l}"] @ Theta.T
        a = g(z)
    log_h = z - np.logaddexp.reduce(z, axis=1, keepdims=True)
    h = r["h"] = np.exp(log_h) if v["loss"] == "softmax" else sigmoid(z)
    if y is None:
        return r
    y = y.reshape(h.shape)
    logistic = y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z)
    costs = {"logistic": logistic, "softmax": -y * log_h, "squared": (h - y) ** 2}
    r["cost"] = costs[v["loss"]].sum()
    r[f"delta{L}"] = (h - y) * (2 * h * (1 - h) if v["loss"] == "squared" else 1)
    for l in range(L - 1, 1, -1):
        r[f"delta{l}"] = (r[f"delta{l + 1}"] @ Thetas[l - 1])[:, 1:] * slope(r[f"z{l}"])
    return r | {f"slopes{l}": r[f"delta{l + 1}"].T @ r[f"a{l}"] for l in range(1, L)}


def weights(Theta):
    return np.c_[np.zeros(len(Theta)), Theta[:, 1:]]


def costs(v, Thetas):
    W = np.concatenate([weights(Theta).ravel() for Theta in Thetas])
    mean = passed(v, Thetas, v["X"], v["y"])["cost"] / v["m"]
    penalty = (v["lambda_"] / 2 * W @ W + v.get("lambda1", 0) * abs(W).sum()) / v["m"]
    return {"mean_cost": mean, "penalty": penalty, "J": mean + penalty}


def rolled(theta, shapes):
    parts = np.split(theta, np.cumsum([rows * columns for rows, columns in shapes]))
    return [part.reshape(shape, order="F") for part, shape in zip(parts, shapes, strict=False)]


def epoch(v, Thetas, whole):
    r, m, batch, t = {}, v["m"], v.get("batch", v["m"]), v.get("t", 1)
    Thetas, v = list(Thetas), dict(v)
    for start in range(0, m if whole else 1, batch):
        X, y = v["X"][start : start + batch], v["y"][start : start + batch]
        back = passed(v, Thetas, X, y)
        for l, Theta in enumerate(Thetas, 1):
            penalty = v["lambda_"] * weights(Theta) + v.get("lambda1", 0) * np.sign(weights(Theta))
            step = D = back[f"slopes{l}"] / len(X) + penalty / m
            r = {f"Delta{l}": back[f"slopes{l}"], f"D{l}": D} | r
            if "t" in v:
                M = v[f"m{l}"] = 0.9 * v[f"m{l}"] + 0.1 * D
                V = v[f"v{l}"] = 0.999 * v[f"v{l}"] + 0.001 * D**2
                step = np.sqrt(1 - 0.999**t) / (1 - 0.9**t) * M / (np.sqrt(V) + 1e-8)
            elif "v1" in v:
                step = v[f"v{l}"] = 0.9 * v[f"v{l}"] + D
            Thetas[l - 1] = r[f"Theta{l}_new"] = Theta - v.get("alpha", 0) * step
        t += 1
    return r


def checked(v, Thetas, theta):
    def J(i, shift):
        moved = theta + shift * (np.arange(len(theta)) == i)
        return costs(v, rolled(moved, [each.shape for each in Thetas]))["J"]

    e, i = v["epsilon"], v.get("i", 1) - 1
    secants = [(J(j, e) - J(j, -e)) / (2 * e) for j in range(len(theta))]
    return {"J_plus": J(i, e), "J_minus": J(i, -e), "secant": secants[i], "numerical": secants}


def downhill(v):
    places = np.c_[v.get("theta0", v.get("b")), v.get("theta1", v.get("w1"))]
    X, y = np.c_[np.ones(len(v["x"])), v["x"]], v["y"]
    h = sigmoid(places @ X.T)
    r = {"J": (-y * np.log(h) - (1 - y) * np.log(1 - h)).mean(axis=1)}
    if "batch" not in v:
        return r
    seen = slice(None), v["batch"] - 1, slice(None)
    slopes = np.array([((row - y)[:, None] * X)[i].mean(0) for row, i in zip(h, seen, strict=True)])
    steps = slopes + np.outer([0, 0, 0.9], v["v"])
    return r | {"slopes": slopes, "places": places - v["alpha"] * steps}


def recomputed(v, state):
    if hasattr(state, "velocity"):
        return downhill(v)
    return in_wb(v, state) if v.get("notation") == "wb" else in_theta(v, state)


def in_wb(v, state):
    """Θ is [b W], a has no 1 in front, and the layers count from 0."""
    joined = dict(v)
    for name in v:
        if found := re.fullmatch(r"(|Delta|v|m)W(\d\w*)", name):
            stem, rest = found.groups()
            both = np.concatenate([v[f"{stem}b{rest}"][..., None], v[name]], axis=-1)
            joined[f"{stem or 'Theta'}{rest}"] = both
    r, stems = {}, {"Theta": "", "Delta": "Delta", "D": "d"}
    for name, value in in_theta(joined, state).items():
        stem, l, rest = re.fullmatch(r"(\D+)(\d?)(.*)", name).groups()
        if stem in stems:
            r[f"{stems[stem]}W{l}{rest}"], r[f"{stems[stem]}b{l}{rest}"] = value[:, 1:], value[:, 0]
        else:
            renumbered = f"{stem}{int(l) - 1}" if stem in ("a", "z", "delta") else name
            r[renumbered] = value[:, 1:] if stem in ("a", "slopes") else value
    return r


def in_theta(v, state):
    if "s" in v:
        Thetas = rolled(v["theta"], list(zip(v["s"][1:], v["s"] + 1, strict=False)))
        return {f"Theta{l}": Theta for l, Theta in enumerate(Thetas, 1)}
    Thetas = [v[f"Theta{l}"] for l in range(1, 9) if f"Theta{l}" in v]
    if Thetas[0].ndim == 3:
        outputs = (passed(v, each, v["X"])["z3"] for each in zip(*Thetas, strict=True))
        accuracies = np.array([np.mean((z >= 0) == v["y"]) for z in outputs])
        return {"accuracies": accuracies, "successes": (accuracies == 1).sum()}
    r = {"theta": np.concatenate([Theta.ravel("F") for Theta in Thetas])}
    r |= {f"Delta{l}": 0 * Theta for l, Theta in enumerate(Thetas, 1)}
    if "x" in v:
        r |= passed(v, Thetas, v["x"][None], v.get("y_x"))
        olds = [l for l in (1, 2) if f"Delta{l}_old" in v]
        return r | {f"Delta{l}": v[f"Delta{l}_old"] + r[f"slopes{l}"] for l in olds}
    if "X" in v:
        r |= passed(v, Thetas, v["X"], v.get("y"))
    if "label" in v:
        guess = r["h"].argmax(axis=1) + 1
        confusion = np.histogram2d(v["label"], guess, np.arange(11) + 0.5)[0]
        return r | {"guess": guess, "confusion": confusion}
    if "y" in v:
        r |= costs(v, Thetas) | epoch(v, Thetas, whole=state.phase in ("epoch", "trained"))
    return r | (checked(v, Thetas, r["theta"]) if "epsilon" in v else {})
