"""The families of distributions. A new one is a subclass of Family and a line here."""

from .continuous import Beta, Exponential, Gamma, Gaussian
from .discrete import Bernoulli, Categorical, Poisson
from .family import Family
from .mixture import Mixture
from .unconstrained import Unconstrained

__all__ = ["FAMILIES", "Family", "Unconstrained"]

FAMILIES: dict[str, Family] = {
    "gaussian": Gaussian(),
    "gaussian-log": Unconstrained(Gaussian()),
    "bernoulli": Bernoulli(),
    "bernoulli-logit": Unconstrained(Bernoulli()),
    "poisson": Poisson(),
    "exponential": Exponential(),
    "beta": Beta(),
    "gamma": Gamma(),
    "categorical": Categorical(),
    "mixture": Mixture(),
}
