"""Each kind of worksheet in plain numpy, from its printed inputs to its answers, both in order."""

import numpy as np


def g(z):
    return 1 / (1 + np.exp(-z))


HIDDEN = {
    "sigmoid": (g, lambda a: a * (1 - a)),
    "tanh": (np.tanh, lambda a: 1 - a**2),
    "ReLU": (lambda z: np.maximum(z, 0), lambda a: a > 0),
}


def unit(theta, *x):
    z = theta[0] + np.array(x) @ theta[1:]
    return z, g(z), z >= 0


def gate(theta):
    z, _, on = unit(theta, (0, 0), (0, 1), (1, 0), (1, 1))
    return z, on


def log_loss(h, y):
    return -y * np.log(h) - (1 - y) * np.log(1 - h)


def cost(theta, a, b, c, y, l2):
    h, penalty = unit(theta, a, b, c)[1], l2 / 6 * (theta[1:] @ theta[1:])
    return h, log_loss(h, y), penalty, log_loss(h, y).mean() + penalty


def gradient(theta, a, b, c, y, l2):
    def J(moved):
        return cost(moved, a, b, c, y, l2)[3]

    D = np.concatenate([J(theta + e) - J(theta - e) for e in 1e-6 * np.eye(3)]) / 2e-6
    return unit(theta, a, b, c)[1], 3 * D - l2 * theta * (0, 1, 1), D


def check(theta, x, y, epsilon, *, j):
    h = np.concatenate([unit(theta + s * epsilon * np.eye(3)[j], x)[1] for s in (1, -1, 0)])
    J = log_loss(h[:2], y)
    return h, J, (J[0] - J[1]) / (2 * epsilon), (h[2] - y) * x[j - 1]


def forward(first, second, x, *, hidden):
    z = first.reshape(2, 3) @ np.r_[1, x]
    a = HIDDEN[hidden][0](z)
    return z, a, second @ np.r_[1, a], g(second @ np.r_[1, a])


def backward(first, second, x, a, h, y, *, hidden):
    _, exact_a, _, exact_h = forward(first, second, x, hidden=hidden)
    np.testing.assert_allclose(np.r_[a, h], np.r_[exact_a, exact_h], rtol=0, atol=5e-4)
    delta = second[1:] * (h - y) * HIDDEN[hidden][1](a)
    return h - y, delta, (h - y) * a, np.outer(delta, x)


def unrolling(s, i, j):
    shapes = [(int(s[k + 1]), int(s[k]) + 1) for k in range(3)]
    matrices = [np.zeros(shape) for shape in shapes]
    matrices[1][int(i[0]) - 1, int(j[0])] = 1
    theta = np.concatenate([each.ravel("F") for each in matrices])
    return [each.size for each in matrices], len(theta), theta.argmax() + 1


def kl(p, q):
    return p @ np.log(p / q)


def entropy(p, q, *, nats):
    return (np.array([-p @ np.log(p), -p @ np.log(q), kl(p, q), kl(q, p)]) / nats,)


def chain_rule(p, q, *, nats):
    P, Q = p.reshape(2, 2), q.reshape(2, 2)
    rows = [kl(a / a.sum(), b / b.sum()) for a, b in zip(P, Q, strict=True)]
    return (np.r_[kl(P.sum(1), Q.sum(1)), rows, kl(p, q)] / nats,)


def likelihood(p, rate):
    q = rate ** np.arange(3) * np.exp(-rate) / (1, 1, 2)
    return q, -p @ np.log(q), -p @ np.log(p), kl(p, q)


def log_density(theta, x):
    return -(((x - theta[0]) / theta[1]) ** 2) / 2 - np.log(theta[1] * np.sqrt(2 * np.pi))


def score(theta, x):
    steps = 1e-6 * np.eye(2)
    return np.array([log_density(theta + e, x) - log_density(theta - e, x) for e in steps]) / 2e-6


def mean(theta, of):
    x = np.linspace(-20, 20, 4001)
    return np.trapezoid(of(x) * np.exp(log_density(theta, x)), x)


def fisher(theta):
    return mean(theta, lambda x: score(theta, x) ** 2)


def shift(theta, d):
    exact = mean(theta, lambda x: log_density(theta, x) - log_density(theta + d, x))
    return fisher(theta), fisher(theta) @ d**2 / 2, exact


def scores(theta, x):
    return score(theta, x).T, (score(theta, x) ** 2).mean(axis=1)


def natural_step(theta, x, c):
    slope = score(theta, x).mean(axis=1)
    natural = slope / fisher(theta)
    rate = np.sqrt(2 * c / (slope @ natural))
    return slope, natural, rate, rate * natural


def squared(x, mu):
    return ((np.array(x)[:, None] - np.array(mu)) ** 2).sum(axis=2)


def e_step(phi, variances, first, second, *x):
    p = phi * np.exp(-squared(x, (first, second)) / (2 * variances)) / (2 * np.pi * variances)
    return p, p[:, 0] / p.sum(axis=1), np.log(p.sum(axis=1)).sum()


def m_step(a, b, c, d, w, alpha=()):
    x, w = np.array([a, b, c, d]), np.r_[w, alpha]
    sigma = np.cov(x.T, aweights=w, bias=True)[np.triu_indices(2)]
    return w.sum(), w.sum() / (3 + alpha if len(alpha) else 4), np.average(x, 0, w), sigma


def top_of_bound(*given):
    *x, w, alpha, mu, variance = given
    w = np.r_[w, alpha]
    return w @ (x - mu) / variance, w.sum(), np.average(x, 0, w), w.sum() / (3 + alpha)


def hard(first, second, *x):
    z = squared(x, (first, second)).argmin(axis=1) + 1
    return z, *move(*x, z)


def assign(*rows):
    d = squared(rows[:3], rows[3:])
    return d, d.argmin(axis=1) + 1, d.min(axis=1).mean()


def move(*rows):
    return [np.array(rows[:-1])[rows[-1] == j].mean(axis=0) for j in (1, 2)]


def bits(w, h, k):
    each = np.ceil(np.log2(k))
    return 24 * w * h, each, w * h * each + 24 * k, 24 * w * h / (w * h * each + 24 * k)
