"""Which elements the author's own tool would keep from the class. In doubt, it is kept back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from .elements import Element

REVEAL = frozenset({"revealjs", "html", "html:js"})
BEAMER = frozenset({"beamer", "latex", "tex", "pdf"})
_HIDING_CLASSES = {"hidden", "hide", "d-none", "invisible", "visually-hidden", "sr-only"}
_HIDING_STYLE = re.compile(
    r"(?i)(?<![\w-])(display\s*:\s*none|visibility\s*:\s*(hidden|collapse)|color\s*:\s*transparent"
    r"|color\s*:\s*(#(\w{6}00|\w{3}0)\b|(rgb|hsl)a?\(([^,)]*,[^,)]*,[^,)]*,|[^/)]*/)[ 0.%]+\))"
    r"|(opacity|font-size)\s*:\s*(0|0?\.0+)[a-z%]*\s*(;|!|$))"
)
WHITE = r"white|#?fff(?:fff)?|(?:rgba?\()?255, ?255, ?255|\w+!0"  # the last is xcolor's 0% tint
_WHITE = re.compile(rf"(?i)(?<![\w-])color\s*:\s*({WHITE})\b")


@dataclass(frozen=True)
class Privacy:
    formats: frozenset[str]  # the deck's own. What is written for any other is hidden.
    hidden_by_css: frozenset[str]  # classes, and #ids

    def classify(self, element: Element) -> Element:
        """The element itself if the class may see it; otherwise notes, or a hidden element."""
        if not (element.classes or element.options) or element.kind in ("notes", "hidden"):
            return element
        if "notes" in element.classes and element.kind != "heading":
            return element._replace(kind="notes")
        doubt = self._doubt(element)
        if not (doubt or self._hides(element)):
            return element
        if element.kind == "heading":  # its slide stays, as a hidden scene
            return element._replace(classes=element.classes | {"hidden"})
        return Element("hidden", value=doubt)

    def _hides(self, element: Element) -> bool:
        names = {*element.classes, "#" + element.option("id")}
        return bool(
            names & _HIDING_CLASSES
            or names & self.hidden_by_css
            or "notes" in names
            or _HIDING_STYLE.search(element.option("style"))
            or element.option("visibility") == "hidden"
            or any(key == "hidden" for key, _ in element.options)
            or not self._quarto_shows(element)
        )

    def _doubt(self, element: Element) -> str:
        """Why it is kept back though it might be meant for the class, for the lecturer to read."""
        style, is_heading = element.option("style"), element.kind == "heading"
        names = *sorted(element.classes), *["notes"] * (element.option("id") == "notes")
        if not is_heading and (name := next(filter(resembles_notes, names), "")):
            return f"This is left out, since “{name:.40}” may mean private notes."
        if _WHITE.search(style) and "background" not in style and not is_heading:
            return "White text is left out."
        depends = any(key.endswith(("-profile", "-meta")) for key, _ in element.options)
        if depends and not self._quarto_shows(element):
            return "This is left out, since it depends on a profile or setting of Quarto's."
        return ""

    def _quarto_shows(self, element: Element) -> bool:
        """Whether its conditions surely let it show on slides."""
        rules = [each for each in element.options if each[0].startswith(("when-", "unless-"))]
        ours = self.formats | {"slides"}
        holds = all((value in ours) == key.startswith("when") for key, value in rules)
        if "content-hidden" in element.classes:
            return not holds and all(key.endswith("-format") for key, _ in rules)
        return holds or "content-visible" not in element.classes


@lru_cache(maxsize=256)
def resembles_notes(name: str) -> bool:
    words = re.split(r"[-_]", name.lower())
    if words[0] in ("callout", "footnote", "footnotes"):
        return False
    private = {"notes", "speaker", "speakernotes", "presenter", "private", "secret"}
    return bool(private & set(words) or get_close_matches(name.lower(), ["notes"], cutoff=0.75))


def hidden_by(css: str) -> Iterator[str]:
    """The classes, and the #ids, that a style sheet hides."""
    for declared in re.sub(r"(?s)/\*.*?(\*/|\Z)", "", css).split("}"):
        *outer, selectors, style = ("{" + declared).split("{")
        if _HIDING_STYLE.search(style.strip()) and "@media print" not in "".join(outer):
            for selector in selectors.split(","):
                last = re.search(r"(?:\.|(?=#))(#?[\w-]+)\s*$", selector[-100:])
                if last and last[1] != "fragment":
                    yield last[1]
