"""Answers as a student writes them from the textbook, each with its classic mistakes.

A mistake is an edit of the answer's source: what it replaces, and with what.
"""

# ruff: noqa: E741
import numpy as np

MISTAKES = {}


def mistakes(**edits):
    def note(answer):
        MISTAKES[answer] = edits
        return answer

    return note


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def with_ones(X):
    return np.c_[np.ones(len(X)), X]


def density(X, mu, Sigma):
    squares = np.sum((X - mu) @ np.linalg.inv(Sigma) * (X - mu), axis=1)
    return np.exp(-squares / 2) / (2 * np.pi * np.sqrt(np.linalg.det(Sigma)))


def joint(X, phi, mu, Sigma):
    return np.array([phi[j] * density(X, mu[j], Sigma[j]) for j in range(len(phi))]).T


def lower_bound(w, p):
    return np.sum(w[w > 0] * (np.log(p[w > 0]) - np.log(w[w > 0])))


# Neural networks


@mistakes(
    bias_regularised_in_J=("Theta1[:, 1:] ** 2", "Theta1 ** 2"),
    bias_regularised_in_D=("R2[:, 0] = 0", "pass"),
    no_penalty_in_D=(" + lambda_ * R1", ""),
    penalty_not_over_m=("(Delta1 + lambda_ * R1) / m", "Delta1 / m + lambda_ * R1"),
    penalty_not_halved=("(2 * m)", "m"),
    no_1_over_m=("(Delta2 + lambda_ * R2) / m", "Delta2 + lambda_ * R2"),
    no_slope_of_g=(" * (z2 > 0)", ""),
    wrong_column_dropped=("(delta3 @ Theta2)[:, 1:]", "(delta3 @ Theta2)[:, :-1]"),
    sigmoid_slope_in_the_output_error=("delta3 = h - y", "delta3 = (h - y) * h * (1 - h)"),
    error_the_other_way=("delta3 = h - y", "delta3 = y - h"),
    uphill=("Theta1 - alpha", "Theta1 + alpha"),
    no_rate=("alpha * D2", "D2"),
)
def backpropagation(Theta1, Theta2, X, y, m, lambda_, alpha):
    a1 = with_ones(X)
    z2 = a1 @ Theta1.T
    a2 = with_ones(np.maximum(z2, 0))
    z3 = a2 @ Theta2.T
    h = sigmoid(z3)
    J = -np.sum(y * np.log(h) + (1 - y) * np.log(1 - h)) / m
    J += lambda_ / (2 * m) * (np.sum(Theta1[:, 1:] ** 2) + np.sum(Theta2[:, 1:] ** 2))
    delta3 = h - y
    delta2 = (delta3 @ Theta2)[:, 1:] * (z2 > 0)
    Delta1, Delta2 = delta2.T @ a1, delta3.T @ a2
    R1, R2 = Theta1.copy(), Theta2.copy()
    R1[:, 0] = 0
    R2[:, 0] = 0
    D1, D2 = (Delta1 + lambda_ * R1) / m, (Delta2 + lambda_ * R2) / m
    Theta1_new, Theta2_new = Theta1 - alpha * D1, Theta2 - alpha * D2
    return locals()


@mistakes(
    bias_regularised=("Deltab1 / m", "(Deltab1 + lambda_ * b1) / m"),
    no_penalty=(" + lambda_ * W2", ""),
    no_1_over_m=("Deltab2 / m", "Deltab2"),
    no_bias=("W1.T + b1", "W1.T"),
    bias_not_updated=("b2 - alpha * db2", "b2"),
)
def backpropagation_with_W_and_b(W1, b1, W2, b2, X, y, m, lambda_, alpha):
    a0, z1 = X, X @ W1.T + b1
    a1 = np.maximum(z1, 0)
    z2 = a1 @ W2.T + b2
    h = sigmoid(z2)
    J = -np.sum(y * np.log(h) + (1 - y) * np.log(1 - h)) / m
    J += lambda_ / (2 * m) * (np.sum(W1**2) + np.sum(W2**2))
    delta2 = h - y
    delta1 = delta2 @ W2 * (z1 > 0)
    DeltaW1, Deltab1 = delta1.T @ a0, delta1.sum(axis=0)
    DeltaW2, Deltab2 = delta2.T @ a1, delta2.sum(axis=0)
    dW1, db1 = (DeltaW1 + lambda_ * W1) / m, Deltab1 / m
    dW2, db2 = (DeltaW2 + lambda_ * W2) / m, Deltab2 / m
    W1_new, b1_new = W1 - alpha * dW1, b1 - alpha * db1
    W2_new, b2_new = W2 - alpha * dW2, b2 - alpha * db2
    return locals()


@mistakes(
    bias_regularised=("Theta2[:, 1:] ** 2", "Theta2 ** 2"),
    a_layer_not_regularised=("np.sum(Theta1[:, 1:] ** 2) + ", ""),
    mean_over_the_outputs_too=("h)) / m", "h)) / y.size"),
    no_term_for_the_zeros=(" + (1 - y) * np.log(1 - h)", ""),
    log_to_base_10=("np.log", "np.log10"),
    no_penalty=("mean_cost + penalty", "mean_cost"),
)
def cost(Theta1, Theta2, X, y, m, lambda_):
    a1 = with_ones(X)
    z2 = a1 @ Theta1.T
    a2 = with_ones(sigmoid(z2))
    z3 = a2 @ Theta2.T
    h = sigmoid(z3)
    mean_cost = -np.sum(y * np.log(h) + (1 - y) * np.log(1 - h)) / m
    penalty = lambda_ / (2 * m) * (np.sum(Theta1[:, 1:] ** 2) + np.sum(Theta2[:, 1:] ** 2))
    J = mean_cost + penalty
    return locals()


@mistakes(
    no_bias=("a1 @ Theta1.T", "X @ Theta1[:, 1:].T"),
    weights_the_other_way=("a1 @ Theta1.T", "a1[:, [0, 2, 1]] @ Theta1.T"),
    a_step_for_the_sigmoid=("sigmoid(z2)", "z2 > 0"),
)
def gate(Theta1, X):
    a1 = with_ones(X)
    z2 = a1 @ Theta1.T
    h = sigmoid(z2)
    return locals()


@mistakes(
    bias_unit_last=("np.r_[1, x]", "np.r_[x, 1]"),
    sigmoid_for_relu=("np.maximum(z2, 0)", "sigmoid(z2)"),
    no_activation=("np.maximum(z2, 0)", "z2"),
    only_the_term_for_1=(" - (1 - y_x) * np.log(1 - h)", ""),
    only_the_term_for_0=("-y_x * np.log(h) ", ""),
)
def one_point(Theta1, Theta2, x, y_x):
    a1 = np.r_[1, x]
    z2 = Theta1 @ a1
    a2 = np.r_[1, np.maximum(z2, 0)]
    z3 = Theta2 @ a2
    h = sigmoid(z3)
    cost = np.sum(-y_x * np.log(h) - (1 - y_x) * np.log(1 - h))
    return locals()


@mistakes(
    not_accumulated=("Delta1_old + ", ""),
    slope_taken_at_a=("sigmoid(z2) * (1 - sigmoid(z2))", "sigmoid(a2[1:]) * sigmoid(-a2[1:])"),
    z_for_a=("np.outer(delta3, a2)", "np.outer(delta3, np.r_[1, z2])"),
)
def loop(Theta1, Theta2, x, y_x, Delta1_old, Delta2_old):
    a1 = np.r_[1, x]
    z2 = Theta1 @ a1
    a2 = np.r_[1, sigmoid(z2)]
    z3 = Theta2 @ a2
    h = sigmoid(z3)
    delta3 = h - y_x
    delta2 = (Theta2.T @ delta3)[1:] * sigmoid(z2) * (1 - sigmoid(z2))
    Delta1, Delta2 = Delta1_old + np.outer(delta2, a1), Delta2_old + np.outer(delta3, a2)
    return locals()


@mistakes(
    row_by_row=('"F"', '"C"'), last_layer_first=("Thetas.values()", "[*Thetas.values()][::-1]")
)
def unrolling(**Thetas):
    theta = np.concatenate([Theta.ravel("F") for Theta in Thetas.values()])
    return locals()


@mistakes(
    one_sided=("J_at(theta - e)) / (2 * epsilon)", "J) / epsilon"),
    not_halved=("(2 * epsilon)", "epsilon"),
    epsilon_assumed=("epsilon * np.eye", "1e-4 * np.eye"),
    all_moved_at_once=("np.eye(len(theta))", "np.ones((len(theta),) * 2)"),
    penalty_left_out=(" e)", " e, 0)"),
)
def gradient_check(Theta1, Theta2, X, y, m, lambda_, epsilon):
    def J_at(theta, lambda_=lambda_):
        first, second = np.split(theta, [Theta1.size])
        Thetas = first.reshape(Theta1.shape, order="F"), second.reshape(Theta2.shape, order="F")
        return cost(*Thetas, X, y, m, lambda_)["J"]

    theta = np.r_[Theta1.ravel("F"), Theta2.ravel("F")]
    J, moves = J_at(theta), epsilon * np.eye(len(theta))
    numerical = [(J_at(theta + e) - J_at(theta - e)) / (2 * epsilon) for e in moves]
    return cost(Theta1, Theta2, X, y, m, lambda_) | locals()


@mistakes(
    counted_from_0=("axis=1) + 1", "axis=1)"),
    rows_for_guesses=("(label - 1, guess - 1)", "(guess - 1, label - 1)"),
)
def confusion(Theta1, Theta2, X, label):
    h = sigmoid(with_ones(sigmoid(with_ones(X) @ Theta1.T)) @ Theta2.T)
    guess = h.argmax(axis=1) + 1
    confusion = np.zeros((10, 10))
    np.add.at(confusion, (label - 1, guess - 1), 1)
    return locals()


# KL and Fisher


@mistakes(
    nats_for_bits=("np.log2(P / Q)", "np.log(P / Q)"),
    P_and_Q_swapped=("KL = np.sum(KL_terms)", "KL = np.sum(Q * np.log2(Q / P))"),
    taken_as_symmetric=("np.sum(Q * np.log2(Q / P))", "KL"),
    ratio_upside_down=("np.log2(P / Q)", "np.log2(Q / P)"),
    cross_entropy_swapped=("P * np.log2(Q))", "Q * np.log2(P))"),
    not_weighted=("np.sum(P * information)", "np.mean(information)"),
    no_minus=("-np.log2(P)", "np.log2(P)"),
)
def entropy(P, Q):
    information = -np.log2(P)
    H_P, H_PQ = np.sum(P * information), -np.sum(P * np.log2(Q))
    KL_terms = P * np.log2(P / Q)
    KL = np.sum(KL_terms)
    KL_reverse = np.sum(Q * np.log2(Q / P))
    return locals()


@mistakes(
    weighted_by_Q=("P @ bits_Q", "Q @ bits_Q"),
    entropy_for_length=("P @ bits_P", "-P @ np.log2(P)"),
    KL_for_waste=("length_Q - length_P", "P @ np.log2(P / Q)"),
)
def codes(P, Q, bits_P, bits_Q):
    length_P, length_Q = P @ bits_P, P @ bits_Q
    H_P, KL, wasted = -P @ np.log2(P), P @ np.log2(P / Q), length_Q - length_P
    return locals()


@mistakes(
    bits_for_nats=("np.log", "np.log2"),
    log_moved_inside=("np.log(P @ (Q / P))", "mean_of_log"),
    sign_lost=("-mean_of_log", "mean_of_log"),
)
def jensen(P, Q):
    mean_of_log = P @ np.log(Q / P)
    log_of_mean, KL = np.log(P @ (Q / P)), -mean_of_log
    return locals()


@mistakes(
    averaged_over_Q=("p @ KL_rows", "q @ KL_rows"),
    not_weighted=("p @ KL_rows", "KL_rows.mean()"),
    rows_not_normalised=("P / p[:, None], Q / q[:, None]", "P, Q"),
    marginal_of_y=("kl(p, q)", "kl(P.sum(axis=0), Q.sum(axis=0))"),
)
def chain_rule(P, Q):
    def kl(P, Q):
        return np.sum(P * np.log2(P / Q), axis=-1)

    p, q = P.sum(axis=1), Q.sum(axis=1)
    KL_joint, KL_marginal = kl(P, Q).sum(), kl(p, q)
    KL_rows = kl(P / p[:, None], Q / q[:, None])
    KL_conditional = p @ KL_rows
    return locals()


@mistakes(
    mean_for_sum=("counts @ np.log(p)", "P_hat @ np.log(p)"),
    counts_ignored=("counts @ np.log(p)", "np.log(p).sum()"),
    cross_entropy_for_KL=("np.log(P_hat / p)", "np.log(1 / p)"),
    model_and_sample_swapped=("P_hat @ np.log(P_hat / p)", "p @ np.log(p / P_hat)"),
    bits_for_nats=("np.log", "np.log2"),
)
def likelihood(theta, x, counts):
    p = np.array([theta[0] ** k * np.exp(-theta[0]) / np.arange(1.0, k + 1).prod() for k in x])
    P_hat = counts / counts.sum()
    H, KL, ell = -P_hat @ np.log(P_hat), P_hat @ np.log(P_hat / p), counts @ np.log(p)
    return locals()


@mistakes(
    sigma_not_squared=("/ sigma**2", "/ sigma"),
    in_terms_of_the_variance=("np.diag([1, 2]) / sigma**2", "np.diag([sigma**2, 0.5]) / sigma**4"),
    not_halved=("d @ I @ d / 2", "d @ I @ d"),
    KL_the_other_way=("sigma, new =", "new, sigma ="),
    quadratic_for_KL=("return locals()", "return locals() | {'KL': quadratic}"),
)
def shift(theta, d):
    sigma = theta[1]
    I = np.diag([1, 2]) / sigma**2
    quadratic = d @ I @ d / 2
    sigma, new = theta[1], theta[1] + d[1]
    KL = np.log(new / sigma) + (sigma**2 + d[0] ** 2) / (2 * new**2) - 1 / 2
    return locals()


@mistakes(
    mu_left_out=("x - mu", "x"),
    sigma_not_squared=("r / sigma**2", "r / sigma"),
    n_minus_1=("/ len(x)", "/ (len(x) - 1)"),
    centred=("scores.T @ scores / len(x)", "np.cov(scores.T, bias=True)"),
    hessian_not_negated=("curvature = np", "curvature = -np"),
)
def score(theta, x):
    mu, sigma = theta
    r = x - mu
    scores = np.c_[r / sigma**2, r**2 / sigma**3 - 1 / sigma]
    mean_score, covariance = scores.mean(axis=0), scores.T @ scores / len(x)
    across, down = 2 * r.mean() / sigma, 3 * np.mean(r**2) / sigma**2 - 1
    curvature = np.array([[1, across], [across, down]]) / sigma**2
    I = np.diag([1, 2]) / sigma**2
    return locals()


def gaussian_gradient(theta, x):
    r, sigma = x - theta[0], theta[1]
    return np.array([r.mean() / sigma**2, np.mean(r**2) / sigma**3 - 1 / sigma])


@mistakes(
    c_not_doubled=("(2 * c)", "c"),
    no_root=("np.sqrt", ""),
    I_not_inverted=("np.linalg.solve(I, g)", "I @ g"),
    plain_direction=("natural / lambda_", "g / lambda_"),
)
def direction(theta, x, d, c):
    def mean_log(mu, sigma):
        return np.mean(-(((x - mu) / sigma) ** 2) / 2 - np.log(sigma))

    g, I, KL = gaussian_gradient(theta, x), shift(theta, d)["I"], shift(theta, d)["KL"]
    gain, natural = mean_log(*theta + d) - mean_log(*theta), np.linalg.solve(I, g)
    lambda_ = np.sqrt(g @ natural / (2 * c))
    d_star = natural / lambda_
    return locals()


@mistakes(
    I_not_inverted=("np.linalg.solve(I, g)", "I @ g"),
    sum_for_mean=("g = gaussian", "g = len(x) * gaussian"),
    downhill=("theta + d", "theta - d"),
    no_rate=("eta * natural", "natural"),
    one_gradient_for_both=("gaussian_gradient(theta_plain, x)", "g"),
)
def natural_step(x, theta, theta_plain, eta, halvings, eta_plain, halvings_plain):
    g = gaussian_gradient(theta, x)
    I, g_plain = np.diag([1, 2]) / theta[1] ** 2, gaussian_gradient(theta_plain, x)
    natural = np.linalg.solve(I, g)
    d, d_plain = eta * natural / 2**halvings, eta_plain * g_plain / 2**halvings_plain
    theta_new, theta_plain_new, KL = theta + d, theta_plain + d_plain, shift(theta, d)["KL"]
    return locals()


@mistakes(
    h_squared=("h * (1 - h)", "h * h"),
    sign_in_the_sigmoid=("sigmoid(x @ theta)", "sigmoid(-x @ theta)"),
    labels_swapped_in_J=("np.where(y, h, 1 - h)", "np.where(y, 1 - h, h)"),
    no_1_over_m=("@ x / len(y)", "@ x"),
    gradient_of_the_loss=("(y - h)", "(h - y)"),
)
def logistic(X, y, theta):
    x = with_ones(X)
    h = sigmoid(x @ theta)
    J, g = -np.log(np.where(y, h, 1 - h)).mean(), x.T @ (y - h) / len(y)
    I = x.T * (h * (1 - h)) @ x / len(y)
    natural = np.linalg.solve(I, g)
    return locals()


# EM


@mistakes(
    no_phi=("w = p / p.sum(axis=1, keepdims=True)", "w = p / phi / (p / phi).sum(1)[:, None]"),
    not_normalised=(" / p.sum(axis=1, keepdims=True)", ""),
    normalised_over_the_points=("axis=1, keepdims", "axis=0, keepdims"),
    no_determinant=("joint(X, phi,", "joint(X, phi * np.linalg.det(Sigma) ** 0.5,"),
    no_correlation=("mu, Sigma)\n", "mu, Sigma * np.eye(2))\n"),
    mean_for_sum=("np.sum(np.log", "np.mean(np.log"),
    largest_for_sum=("np.log(p.sum(axis=1))", "np.log(p.max(axis=1))"),
)
def e_step(X, phi, mu, Sigma):
    p = joint(X, phi, mu, Sigma)
    w = p / p.sum(axis=1, keepdims=True)
    ell = np.sum(np.log(p.sum(axis=1)))
    return locals()


@mistakes(
    N_minus_1=("gaps) / N[:, None, None]", "gaps) / (N[:, None, None] - 1)"),
    mean_over_all_the_points=("w.T @ X / N[:, None]", "w.T @ X / len(X)"),
    phi_not_normalised=("N / len(X)", "N"),
    about_the_mean_of_all=("X[:, None] - mu", "X[:, None] - X.mean(axis=0) + 0 * mu"),
    hard_assignments=("N = w.sum", "w = np.eye(w.shape[1])[w.argmax(axis=1)]; N = w.sum"),
    weights_squared=('jab", w,', 'jab", w**2,'),
    bound_taken_for_ell=("lower_bound(w, p)", "np.log(p.sum(axis=1)).sum()"),
)
def m_step(X, w):
    N = w.sum(axis=0)
    phi, mu = N / len(X), w.T @ X / N[:, None]
    gaps = X[:, None] - mu
    Sigma = np.einsum("ij,ija,ijb->jab", w, gaps, gaps) / N[:, None, None]
    p = joint(X, phi, mu, Sigma)
    bound, ell = lower_bound(w, p), np.log(p.sum(axis=1)).sum()
    return locals()


@mistakes(
    no_alpha=("w + alpha * own", "w + own"),
    alpha_twice=("w + alpha * own", "w + alpha**2 * own"),
    labels_ignored=("w + alpha * own", "w"),
    no_alpha_in_phi=("(m + alpha * m_tilde)", "(m + m_tilde)"),
    no_alpha_in_ell=("alpha * np.log(p[own])", "np.log(p[own])"),
    labels_counted_from_0=("np.arange(w.shape[1]) + 1", "np.arange(w.shape[1])"),
    labelled_points_counted_twice=("p[z == 0].sum", "p.sum"),
)
def labelled_m_step(X, z, alpha, w):
    own, m, m_tilde = z[:, None] == np.arange(w.shape[1]) + 1, np.sum(z == 0), np.sum(z > 0)
    weights = w + alpha * own
    N = weights.sum(axis=0)
    phi, mu = N / (m + alpha * m_tilde), weights.T @ X / N[:, None]
    gaps = X[:, None] - mu
    Sigma = np.einsum("ij,ija,ijb->jab", weights, gaps, gaps) / N[:, None, None]
    p = joint(X, phi, mu, Sigma)
    labels = np.sum(alpha * np.log(p[own]))
    bound, ell = lower_bound(w, p) + labels, np.log(p[z == 0].sum(axis=1)).sum() + labels
    return locals()


@mistakes(
    old_mu_in_Sigma=("gaps = X[:, None] - mu\n", "gaps = X[:, None] - mu_old\n"),
    Sigma_not_inverted=("np.linalg.inv(Sigma_old)", "Sigma_old"),
    no_Sigma_in_the_slope=("np.linalg.inv(Sigma_old)", "np.array([np.eye(2)] * 2)"),
    new_phi_in_the_slope=("N / phi_old", "N / found['phi']"),
)
def derived_m_step(X, z, alpha, w, phi_old, mu_old, Sigma_old):
    found = labelled_m_step(X, z, alpha, w)
    weights, N, mu = found["weights"], found["N"], found["mu"]
    gaps = X[:, None] - mu
    Sigma = np.einsum("ij,ija,ijb->jab", weights, gaps, gaps) / N[:, None, None]
    pulls = np.einsum("ij,ija->ja", weights, X[:, None] - mu_old)
    slope_mu = np.einsum("jab,jb->ja", np.linalg.inv(Sigma_old), pulls)
    slope_inverse, slope_phi = N[:, None, None] * (Sigma_old - Sigma) / 2, N / phi_old
    return found | locals()


@mistakes(
    soft=("np.eye(len(phi))[p.argmax(axis=1)]", "p / p.sum(axis=1, keepdims=True)"),
    sum_for_largest=("p.max(axis=1)", "p.sum(axis=1)"),
)
def hard_e_step(X, phi, mu, Sigma):
    p = joint(X, phi, mu, Sigma)
    w, ell = np.eye(len(phi))[p.argmax(axis=1)], np.log(p.max(axis=1)).sum()
    return locals()


@mistakes(
    no_alpha=("alpha * (z_tilde", "1 * (z_tilde"),
    w_at_the_wrong_theta=("p(X, theta_old)\n", "p(X, theta)\n"),
    no_entropy_in_the_bound=("lower_bound(w, p(X, at))", "np.sum(w * np.log(p(X, at)))"),
)
def proof(X, X_tilde, z_tilde, alpha, sigma, other, theta, theta_old):
    def p(X, theta):
        return joint(X, [0.5, 0.5], [[theta, 0], [other, 0]], [sigma**2 * np.eye(2)] * 2)

    given = alpha * (z_tilde[:, None] == [1, 2])
    w = p(X, theta_old)
    w /= w.sum(axis=1, keepdims=True)
    theta_new = np.average(np.r_[X, X_tilde][:, 0], weights=np.r_[w, given][:, 0])
    found = {"w": w, "theta_new": theta_new}
    for name, at in (("", theta), ("_old", theta_old), ("_new", theta_new)):
        labels = np.sum(given * np.log(p(X_tilde, at)))
        found[f"ell{name}"] = np.log(p(X, at).sum(axis=1)).sum() + labels
        found[f"bound{name}"] = lower_bound(w, p(X, at)) + labels
    return found


@mistakes(
    log_to_base_10=("np.log(m)", "np.log10(m)"),
    ell_not_doubled=("np.log(m) - 2 * ell_all", "np.log(m) - ell_all"),
    components_for_parameters=("2 * p", "2 * np.arange(1, len(p) + 1)"),
)
def criteria(X, phi, mu, Sigma, ell_all, p, m):
    BIC, AIC = p * np.log(m) - 2 * ell_all, 2 * p - 2 * ell_all
    return e_step(X, phi, mu, Sigma) | {"BIC": BIC, "AIC": AIC}


# k-means


@mistakes(
    counted_from_0=("    return", "    c = c - 1\n    return"),
    city_blocks=("squares.argmin", "abs(X[:, None] - mu).sum(axis=2).argmin"),
    distance_not_squared=("squares.min(axis=1)", "squares.min(axis=1) ** 0.5"),
    colours_for_pixels=("np.bincount(c - 1, n,", "np.bincount(c - 1, None,"),
    sum_for_mean=(" / n.sum()", ""),
)
def assign(X, n, mu):
    squares = np.sum((X[:, None] - mu) ** 2, axis=2)
    c = squares.argmin(axis=1) + 1
    N, J = np.bincount(c - 1, n, len(mu)), n @ squares.min(axis=1) / n.sum()
    return locals()


@mistakes(
    colours_for_pixels=("0, n[c == j]", "0"),
    J_at_the_old_centres=("mu[c - 1]", "mu_old[c - 1]"),
    centres_rounded=("    J =", "    mu = mu.round(); J ="),
)
def move(X, n, c, mu_old):
    clusters = range(1, len(mu_old) + 1)
    N = [n[c == j].sum() for j in clusters]
    mu = np.array([np.average(X[c == j], 0, n[c == j]) for j in clusters])
    J = n @ np.sum((X - mu[c - 1]) ** 2, axis=1) / n.sum()
    return locals()


@mistakes(
    not_rounded_up=("np.ceil(np.log2(k))", "np.log2(k)"),
    rounded_down=("np.ceil", "np.floor"),
    palette_not_counted=(" + 24 * k", ""),
    error_per_pixel_not_per_channel=(" / 3", ""),
    peak_not_squared=("255**2", "255"),
    natural_log=("np.log10", "np.log"),
)
def bits(X, n, palette, pixels, k):
    found = assign(X, n, palette)
    c, mse = found["c"], found["J"] / 3
    psnr = 10 * np.log10(255**2 / mse)
    bits_before, bits_after = 24 * pixels, pixels * np.ceil(np.log2(k)) + 24 * k
    return locals()
