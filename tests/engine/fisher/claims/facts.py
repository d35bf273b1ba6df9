"""The sweep's vocabulary for this lab, in which most words are a name with a number after it."""

import re

import numpy as np

from tests.engine.claims import Claims, value_of

NUMBER = r"(−?[\d,]+(?:\.\d+)?(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?|−?∞|undefined|\?)"
NAMES = {"gaussian-log": "Gaussian", "bernoulli-logit": "Bernoulli", "mixture": "Two Gaussians"}


class Facts(Claims):
    """In its sentences, # stands for a number and @ for any words."""

    def __init__(self, lesson):
        super().__init__("fisher")
        self.lesson = lesson
        self.always(self.lab.lesson(lesson).title, "Derivation", "Totals", "The definition")
        self.always("Pinned", "Unchanged")
        self.oracle("in (bits|nats)")(lambda seen, unit: unit_of(seen) == unit)

    def true_when(self, *sentences):
        """Decorates `judge(seen, *groups)`."""

        def register(judge):
            for sentence in sentences:
                self.oracle(_pattern(sentence))(judge)
            return judge

        return register

    def readings(self, values):
        """Words with one number, each with a function of `seen` that gives it. "?" hides it."""
        for words, value in values.items():
            self.true_when(words)(lambda seen, text, f=value: text == "?" or reads(text, f(seen)))

    def terms(self, values):
        """Sides of equations, alone or in tuples, each with a function that gives its value."""
        for sides, value in values.items():
            sides = [sides] if isinstance(sides, str) else sides
            self.term(*map(_pattern, sides))(value)

    def rules(self, *sides):
        """Sides that have no one value."""
        self.symbols(*map(_pattern, sides))

    def names_family(self, *titles):
        """Panels' titles that begin with the family's name."""

        @self.true_when(*(f"@{title}" for title in titles))
        def _(seen, name, *_):
            family = seen.run.settings.family
            return name == NAMES.get(family, family.title())

    def faults(self, frame):
        """A term with no one value may assert what is printed in it, or beside it."""
        try:
            yield from super().faults(frame)
        except AssertionError:
            yield f"false: {frame.caption.formula}"

    def false(self, steps, cases=(), **values):
        return self.sweep(self.lesson, steps, cases, **values)


def _pattern(words):
    return re.escape(words).replace(r"\#", NUMBER).replace("@", "(.*)")


def reads(written, value):
    """Whether this is the value, to the digits that are written."""
    if written == "undefined":
        return bool(np.isnan(value))
    digits, _, power = written.partition("×10")
    half = 0.505 * 10.0 ** -len(digits.partition(".")[2]) * value_of(f"1×10{power or '⁰'}")
    return value_of(written) == value or abs(value_of(written) - value) <= half + 1e-11


def unit_of(seen):
    return getattr(seen.demo, "unit", "nats")


def nats_in(seen):
    """One of the slide's unit."""
    return np.log(2) if unit_of(seen) == "bits" else 1


def reads_theta(words, theta):
    """Of words such as "μ = 0.00, σ = 1.00"."""
    numbers = re.findall(f"= {NUMBER}", words)
    return len(numbers) == len(theta) and all(map(reads, (n.rstrip(",") for n in numbers), theta))
