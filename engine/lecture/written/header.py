"""A lecture's header: YAML, or Pandoc's three lines of %. Only the keys named here are used."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import yaml

from ...errors import LecternError
from ...text.markdown.reader import Problem
from ..questions import Undecided
from .folder import Folder
from .source import text_of

MOST_LETTERS = 50_000
_YAML = re.compile(r"\s*---[ \t]*\n(?![ \t]*\n)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_PERCENTS = re.compile(r"\s*(?:%.*(?:\n[ \t]+\S.*)*(?:\n|\Z))+")
# Keys under which other settings stand, with the more particular first
_PLACES = ("format", "output", "revealjs", "beamer", "beamer_presentation", "includes", "execute",
           "knitr", "opts_chunk")  # fmt: skip
_PREAMBLES = "header-includes", "include-in-header", "in_header", "include-before-body", "preamble"
_QUARTO_FILES = "_metadata.yml", "_quarto.yml"


class Header:
    def __init__(self, text: str, folder: Folder, is_quarto: bool) -> None:
        self.problems: list[Problem] = []
        self._folder, self._own = folder, dict[str, Any]()
        self.text = text  # with a header of percents blanked
        if found := _YAML.match(text):
            self._own = self._loaded(found[1], text.count("\n", 0, found.start(1)))
        elif found := _PERCENTS.match(text):
            fields = (each.strip() for each in re.split(r"(?m)^%", found[0])[1:])
            self._own = dict(zip(("title", "author", "date"), fields, strict=False))
            self.text = "\n" * found[0].count("\n") + text[found.end() :]
        self._settings = [self._own]  # the first that has a key counts
        shared = [name for name in _QUARTO_FILES if is_quarto and (folder.root / name).is_file()]
        for name in dict.fromkeys([*self._strings("metadata-files"), *shared]):
            self._settings.append(self._loaded(self._file(name), None))

    def setting(self, *keys: str) -> str:
        return next((each for key in keys for each in self._strings(key)), "")

    def says(self, key: str) -> bool:
        return self.setting(key).lower() in ("true", "yes", "fenced")

    @property
    def made_with(self) -> str:
        """beamer or revealjs, if it names a format of either kind."""
        given = (each.get(key) for each in self._settings for key in ("format", "output"))
        names = " ".join(
            n for each in given for n in _strings([*each] if isinstance(each, dict) else each)
        )
        return next(
            (each for each in ("revealjs", "beamer") if each in names), names and "revealjs"
        )

    @property
    def cover(self) -> str:
        """The Markdown of its title slide, if it has a title."""

        def words(*keys: str) -> str:
            values = (each for key in keys for each in _strings(self._own.get(key), "name"))
            return ", ".join(
                " ".join(re.sub(r"\\$", "<br>", v, flags=re.M).split()) for v in values
            )

        is_computed = words("date") in ("today", "now", "last-modified") or "`" in words("date")
        lines = words("subtitle"), words("author", "authors"), words("institute")
        paragraphs = filter(None, (*lines, "" if is_computed else words("date")))
        return words("title") and "\n\n".join([f"# {words('title')}", *paragraphs])

    def preamble(self) -> str:
        """TeX that may define macros: written in the header, or in files that it names."""
        given = "\n".join(each for key in (*_PREAMBLES, "macros") for each in self._strings(key))
        named = re.findall(r"(?m)^[^\\\n]+\.(?:tex|sty|html)$", given)
        tex = "\n".join([given, *(self._file(name) for name in named[:20])])
        for command, name in re.findall(r"\\(input|usepackage)\{([^{}]+)\}", tex)[:100]:
            name += "" if name.endswith(".tex") else ".tex" if command == "input" else ".sty"
            try:
                tex = text_of(self._folder.path(name)) + "\n" + tex
            except Undecided:
                raise
            except LecternError:  # most packages are TeX's own
                continue
        return tex

    def css(self) -> str:
        """The style sheets that it names, for what they hide."""
        named = (each for key in ("css", "theme") for each in self._strings(key))
        sheets = [self._file(name) for name in named if re.fullmatch(r"[^:]+\.s?css", name)]
        return "\n".join([*sheets[:20], *self._strings("style")])

    def citations(self, text: str) -> dict[str, str]:
        """The author and year of each entry that the text cites from its BibTeX files."""
        names = [name for name in self._strings("bibliography") if "@" in text][:20]
        files = "\n".join(self._file(name) for name in names if name.endswith(".bib"))
        cited, entries = set(re.findall(r"@(\w(?:[-:]?\w)*)", text)), re.split(r"(?m)^\s*@", files)
        keyed = ((re.match(r"\w+\s*\{\s*([^,\s]+)", entry), entry) for entry in entries)
        return {key[1]: _cited(entry) for key, entry in keyed if key and key[1] in cited}

    def filled_in(self, text: str) -> str:
        """The text with the values that Quarto's {{< meta key >}} asks for, except for one that
        could close a comment or a note that it stands in."""

        def value(found: re.Match[str]) -> str:
            given: Any = {k: v for each in reversed(self._settings) for k, v in each.items()}
            for key in found[1].split("."):
                given = given.get(key) if isinstance(given, dict) else None
            words = " ".join(given.split())[:200] if isinstance(given, str) else found[0]
            unpaired = re.sub(r"\{[^{}]*\}|\[[^][]*\]", "", words)
            closes = re.search(r"-->|:::|%%|</|\\end|\\fi|[]}]", unpaired)
            return found[0] if closes else words

        return re.sub(r"\{\{< *meta +([\w.-]+) *>\}\}", value, text)

    def _strings(self, key: str) -> Iterator[str]:
        for settings in self._settings:
            for place in _places(settings):
                yield from _strings(place.get(key), "text", "file")

    def _file(self, name: str) -> str:
        try:
            return text_of(self._folder.path(name.strip()))
        except Undecided:
            raise
        except LecternError as error:
            self.problems.append(Problem(1, str(error)))
            return ""

    def _loaded(self, text: str, line: int | None) -> dict[str, Any]:
        loaded, at = _parsed(text) if len(text) < MOST_LETTERS else (None, 0)
        if not isinstance(loaded, dict) and text.strip():
            where = 1 if line is None else line + at + 1
            self.problems.append(Problem(where, "These settings are not YAML, so are left out."))
        return loaded if isinstance(loaded, dict) else {}


@lru_cache(maxsize=8)
def _parsed(text: str) -> tuple[object, int]:
    """With every value as a string. If it is not YAML: None, and the line at fault, from 0."""
    try:
        return yaml.load(text, yaml.BaseLoader), 0
    except (yaml.YAMLError, RecursionError) as error:
        return None, getattr(getattr(error, "problem_mark", None), "line", 0)


def _cited(entry: str) -> str:
    """As in "Bishop 2006", "Hinton and Roweis 2002" or "Hastie et al. 2009"."""
    field = re.search(
        r"(?is)\b(?:author|editor)\s*=\s*(.*?)[}\"]\s*,?\s*(\n\s*(\w+\s*=|\})|$)", entry
    )
    people = re.split(r"\sand\s", re.sub(r"\\\W|[\\{}\"]", "", field[1]) if field else "")
    names = [each.split(",")[0].strip() if "," in each else each.split(" ")[-1] for each in people]
    year = re.search(r"(?i)\b(?:year|date)\s*=\W*(\d{4})", entry)
    who = " and ".join(names) if len(names) < 3 else f"{names[0]} et al."
    return f"{who:.80} {year[1] if year else ''}".strip()


def _places(settings: Mapping[str, Any], depth: int = 4) -> Iterator[Mapping[str, Any]]:
    """The settings, after those nested in them, which are the more particular."""
    themes = [key for key in list(settings)[:200] if key.endswith("-revealjs")][:2]
    for key in (*themes, *_PLACES) if depth else ():
        if isinstance(inner := settings.get(key), dict):
            yield from _places(inner, depth - 1)
    yield settings


def _strings(value: object, *keys: str) -> Iterator[str]:
    """Of a string, a mapping with one of these keys, or a list of such."""
    for each in value[:200] if isinstance(value, list) else [value]:
        for inner in map(each.get, keys) if isinstance(each, dict) else [each]:
            if isinstance(inner, str) and inner.strip():
                yield inner
