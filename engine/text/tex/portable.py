"""A formula as TeX that pdfLaTeX takes, with amsmath, amssymb, mathtools, cancel and xcolor."""

import re
import unicodedata

from .macros import Tokens, argument, joined, tokens_of

_SIGNS = {
    **{"−": "-", "′": "'", "…": r"\ldots", "½": r"\tfrac{1}{2}", "¼": r"\tfrac{1}{4}"},
    **{"≈": r"\approx", "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "∝": r"\propto", "∼": r"\sim"},
    **{"←": r"\gets", "→": r"\to", "⇒": r"\Rightarrow", "↔": r"\leftrightarrow", "∈": r"\in"},
    **{"×": r"\times", "·": r"\cdot", "⋅": r"\cdot", "⊙": r"\odot", "±": r"\pm", "÷": r"\div"},
    **{"∑": r"\sum", "∏": r"\prod", "∫": r"\int", "∂": r"\partial", "∇": r"\nabla"},
    **{"⋯": r"\cdots", "⋮": r"\vdots", "⋱": r"\ddots", "∞": r"\infty", "ℓ": r"\ell"},
    **{"‖": r"\|", "∣": r"\mid", "⊤": r"\top", "°": r"^\circ", "✓": r"\checkmark"},
    **{"⌈": r"\lceil", "⌉": r"\rceil", "⌊": r"\lfloor", "⌋": r"\rfloor", "λ": r"\lambda"},
    **{"φ": r"\varphi", "ϕ": r"\phi", "ε": r"\varepsilon", "ϵ": r"\epsilon", "Λ": r"\Lambda"},
}
_GREEK = "αβγδζηθικμνξπρστυχψωΓΔΘΞΠΣΦΨΩ"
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
    """Between dollars, it is mathematics again."""
    parts = re.split(r"(?<!\\)\$", words)
    return "$".join(_spelt(part, "{}" if n % 2 else "${}$") for n, part in enumerate(parts))


def _spelt(tex: str, form: str) -> str:
    def script(found: re.Match[str]) -> str:
        plain = unicodedata.normalize("NFKC", found[0]).replace("−", "-")
        return form.format(f"{'^' if found[1] else '_'}{{{plain}}}")

    def sign(found: re.Match[str]) -> str:
        letter, following = found[1], found[2]
        command = _SIGNS.get(letter)
        if letter in _GREEK:
            name = unicodedata.name(letter).split()[-1]
            command = "\\" + (name.title() if letter.isupper() else name.lower())
        if not command:
            return letter
        return form.format(command + " " * bool(following and command[-1].isalpha()))

    return re.sub(r"([^\0-~])(?=([a-zA-Z]?))", sign, _SCRIPTS.sub(script, tex))
