"""Both sides of each line of a derivation, from quantities that have been recomputed."""


def equal(value, *phases):
    return dict.fromkeys(phases, (value, value))


def taylor(r):
    exact, half = r.KL, r.quadratic
    lines = equal(exact, "kl") | equal(half, "constant", "linear", "fisher")
    return lines | {"expand": (exact, half), "result": (exact, half)}


def jensen(r):
    lines = equal(-r.KL, "mean") | equal(r.log_of_mean, "cancel")
    return lines | {
        "jensen": (-r.KL, r.log_of_mean),
        "total": (r.log_of_mean, 0),
        "result": (r.KL, 0),
    }


def chain(r):
    return equal(r.KL_joint, "joint", "product", "split", "marginal", "conditional", "result")


def loss(r):
    lines = equal(r.KL, "kl", "split", "samples") | equal(r.P_hat @ r.x, "optimum")
    return lines | {"floor": (r.KL + r.H, r.H)}


def score(r):
    lines = equal(0 * r.theta, "slope", "swap", "zero") | equal(r.I, "spread", "result")
    return lines | equal(r.mean_hessian, "quotient", "again")


def direction(r):
    lines = equal(r.g, "lagrange") | equal(r.d_star, "solve", "result") | equal(r.c, "constraint")
    lines |= {"ruler": ()}  # the extremes of a search round a circle
    lines |= {"ellipse": (r.KL, r.c), "linear": (r.gain, r.g @ r.d)}
    return lines | equal(r.lambda_, "multiplier")


def em(r):
    lines = equal(r.ell, "objective", "weighted") | equal(r.ell_old, "bayes", "touch", "level")
    lines |= equal(r.ell - r.bound, "gap") | equal(r.theta_new, "top")
    lines |= {"jensen": (r.ell, r.bound), "above": (r.ell_new, r.bound_new)}
    return lines | {"higher": (r.bound_new, r.bound_old), "climbs": (r.ell_new, r.ell_old)}


def m_step(r):
    lines = equal(r.bound_old, "bound") | equal(r.N[0], "size") | equal(r.N.sum(), "multiplier")
    lines |= equal(r.slope_mu[0], "mean slope") | equal(r.mu[0], "mean")
    lines |= equal(r.N[0] * r.Sigma[0], "scatter") | equal(r.Sigma[0], "covariance")
    lines |= equal(r.slope_inverse[0], "covariance slope") | equal(r.slope_phi[0], "weight slope")
    return lines | equal(r.phi[0], "weight") | {"result": (r.bound, r.bound_old)}


SIDES = {
    "taylor": taylor,
    "jensen": jensen,
    "chain-proof": chain,
    "loss": loss,
    "score-proof": score,
    "direction": direction,
    "proof": em,
    "m-step": m_step,
}
