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


SIDES = {
    "taylor": taylor,
    "jensen": jensen,
    "chain-proof": chain,
    "loss": loss,
    "score-proof": score,
    "direction": direction,
    "proof": em,
}
