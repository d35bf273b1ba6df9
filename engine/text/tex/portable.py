"""A formula as TeX that pdfLaTeX takes, with amsmath, amssymb, mathtools, cancel and xcolor."""

import re
import unicodedata

from .macros import Tokens, argument, joined, tokens_of
from .repairs import character_of

_COMMANDS = """ldots approx le ge ne propto sim gets to Rightarrow leftrightarrow in times cdot odot
    pm div sum prod int partial nabla cdots vdots ddots infty ell | mid top checkmark lceil rceil
    lfloor rfloor alpha beta gamma delta epsilon varepsilon zeta eta theta iota kappa lambda mu nu
    xi pi rho sigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi
    Psi Omega"""
_SIGNS = {character_of("\\" + name): "\\" + name for name in _COMMANDS.split()}
_SIGNS |= {"−": "-", "′": "'", "⋅": r"\cdot", "°": r"^\circ", "½": r"\tfrac12", "¼": r"\tfrac14"}
_SCRIPTS = re.compile("([⁰¹²³⁴-⁻ⁿⁱᵀ]+)|[₀-₋ᵢⱼₖₙₜ]+")


def portable_tex(shown: str) -> str:
    """What `shown_tex` gave, without Unicode's signs or what only Lectern or Beamer knows."""
    shown = re.sub(r"\\swatch\{(#\w{6})}", r"\\textcolor{\1}{\\blacksquare}", shown)
    shown = re.sub(r"\\(textcolor|color)\{#(\w{6})}", r"\\\1[HTML]{\2}", shown)
    rest = tokens_of(shown)[::-1]
    done = ""
    maths: Tokens = []
    while rest:
        if (token := rest.pop()) == r"\text":
            done += _spelt(joined(maths), "{}") + rf"\text{{{_in_text(joined(argument(rest)))}}}"
            maths = []
        elif token not in (r"\lit", r"\pause"):
            maths.append(token)
    return (done + _spelt(joined(maths), "{}")).strip()


def _in_text(words: str) -> str:
    r"""Spell the signs inside \text, where dollars switch back to mathematics."""
    parts = re.split(r"(?<!\\)\$", words)
    return "$".join(_spelt(part, "{}" if n % 2 else "${}$") for n, part in enumerate(parts))


def _spelt(tex: str, form: str) -> str:
    def script(found: re.Match[str]) -> str:
        plain = unicodedata.normalize("NFKC", found[0]).replace("−", "-")
        return form.format(f"{'^' if found[1] else '_'}{{{plain}}}")

    def sign(found: re.Match[str]) -> str:
        letter, following = found[1], found[2]
        if not (command := _SIGNS.get(letter)):
            return letter
        return form.format(command + " " * bool(following and command[-1].isalpha()))

    return re.sub(r"([^\0-~])(?=([a-zA-Z]?))", sign, _SCRIPTS.sub(script, tex))
