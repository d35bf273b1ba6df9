"""One pass over a text, with the rules for Markdown's own code, divisions, notes and brackets."""

import re
from collections.abc import Iterable
from textwrap import dedent
from typing import NamedTuple

from ...progress import checkpoint
from . import html, latex  # noqa: F401, for their rules
from .elements import (
    BEAMER,
    HIDING_STYLE,
    REVEAL,
    RULES,
    Definitions,
    Element,
    Mistake,
    Parts,
    Tree,
    element,
    is_private,
    resembles_notes,
    rule,
)
from .latex import NEXT_LINE

MOST_LETTERS = 10_000  # on a slide
TOO_LONG = f"This slide has more than {MOST_LETTERS:,} characters. Split it."
MOST_SCENES = 10_000
TOO_MANY = f"A lecture may have {MOST_SCENES:,} scenes."
_MARKER = r"(?:[-*+]|\d{1,9}[.)])[ \t]"
_LEAD = rf"((?:[ \t>]|{_MARKER})*+)"  # what puts a line in a list or a quotation
_VALUE = r""""[^"\n]*"|'[^'\n]*'|[^\s{}]++"""
_ATTRIBUTES = rf"\{{((?:\s*(?:[.#][\w:.-]++|-(?=[\s}}])|[\w-]++ ?= ?(?:{_VALUE})))++)\s*\}}"
_IN_PARENS = rf"\([^()\n]*\)|[^)\n]|{NEXT_LINE}"
_KEY = r"[\w-]+:(?:[ \t].*)?\n"
_YAML = rf"{_KEY}(?:\n*(?:{_KEY}|[ \t].*\n)|[#-] .*\n)*+"
_REMARK = r"(?:class|name|layout|template|count|exclude|background-\w+):.*(?:\n|\Z)"
_DASHES = r"[ \t]*-{2,}(?:[ \t]+-{2,})+[ \t]*$"
_PRIVATE_LINE = re.compile(r"(?m)^[ \t>]*(:::+[ {.]*notes\b|<(aside|div) class=.notes|\?\?\?$)")


class Scanned(NamedTuple):
    parts: Parts
    definitions: Definitions


def scan(text: str, css: str = "", made_with: str = "") -> Scanned:
    """Raises a Mistake wherever it is not clear what is private. `made_with` is "beamer"
    or "revealjs", where the text's header says so."""
    is_beamer = made_with == "beamer" or not (made_with or re.search(r"\{=html|when-format", text))
    styles = re.findall(r"(?is)<style[^<>]*>([^<]*)", text)
    return _scan(Tree(text, _hidden_by("\n".join((css, *styles))), BEAMER if is_beamer else REVEAL))


def _scan(tree: Tree) -> Scanned:
    text, at = tree.text, 0
    slide_start = slides = tries = 0  # so that a hopeless text is refused before it is all read
    next_trigger = re.compile(f"(?m)^|[{re.escape(''.join(RULES))}]").search
    while at < len(text) and (trigger := next_trigger(text, at)):
        tree.keep(at := trigger.start())
        before = tree.parts[-1] if tree.parts else ""
        _apply_rules(tree)
        last = tree.parts[-1] if tree.parts else ""
        if isinstance(last, Element) and last.kind in ("heading", "rule") and last is not before:
            slide_start, slides, tries = at, slides + 1, 0
            checkpoint("Reading the lecture", at / len(text))
        if (tries := tries + 1) > 3 * MOST_LETTERS or slides > 2 * MOST_SCENES:
            raise tree.mistake(TOO_LONG if tries > 1 else TOO_MANY, slide_start)
        at = max(tree.at, at + 1)
    tree.keep(len(text))
    _end_line(tree, is_blank=True)
    tree.abandon(0)
    return Scanned(tuple(tree.parts), tree.definitions)


def _apply_rules(tree: Tree) -> None:
    """Until one of them consumes some text."""
    at, character = tree.at, tree.text[tree.at : tree.at + 1]
    starts_line = not at or tree.text[at - 1] == "\n"
    if at and character == "\n":
        return _end_line(tree, is_blank=starts_line)
    for pattern, apply in (*RULES["\n"] * starts_line, *RULES.get(character.strip(), ())):
        if found := pattern.match(tree.text, at):
            apply(tree, found)
            if tree.at > at:
                break


def _end_line(tree: Tree, is_blank: bool) -> None:
    if heading := tree.find("\n"):
        underline = re.compile(r"\n[=-]+[ \t]*").match(tree.text, tree.at)
        setext = underline if "underlined" in heading.element.classes else None
        tree.close(setext.end() if setext else tree.at, heading)
    while is_blank and tree.opened and tree.opened[-1].element.kind == "bracket":
        tree.opened.pop()


def _hidden_by(css: str) -> Iterable[str]:
    """The classes, and the #ids, that a style sheet hides."""
    for declared in re.sub(r"(?s)/\*.*?(\*/|\Z)", "", css).split("}"):
        *outer, selectors, style = ("{" + declared).split("{")
        if HIDING_STYLE.search(style.strip()) and "@media print" not in "".join(outer):
            last = (
                re.search(r"(?:\.|(?=#))(#?[\w-]+)\s*$", s[-100:]) for s in selectors.split(",")
            )
            yield from (found[1] for found in last if found and found[1] != "fragment")


def _inner(tree: Tree, text: str) -> Parts:
    """The parts of a text that is held inside the one being scanned."""
    try:
        inner = _scan(Tree(text, tree.hidden_classes, tree.formats, tree.depth + 1))
    except Mistake as mistake:
        raise Mistake(tree.mistake("").line + mistake.line - 1, mistake.reason) from None
    tree.definitions.macros += [(tree.at, tex) for _, tex in inner.definitions.macros]
    return inner.parts


def _after_blank(tree: Tree) -> bool:
    before = tree.text[tree.text.rfind("\n", 0, max(tree.at - 1, 0)) + 1 : tree.at]
    return not before.strip() or before.startswith(("#", ":::"))


@rule("\n", rf"(?=\S)({_MARKER}|[:~] |\(?\w{{1,3}}[.)] )?| {{1,3}}({_MARKER})")
def _note_list(tree: Tree, found: re.Match[str]) -> None:
    """In a list, an indented line is neither code nor a slide's heading."""
    marked = bool(found[1] or found[2])
    tree.in_list = marked or (tree.in_list and not _after_blank(tree))


@rule("\n", _LEAD + r"(`{3,}(?=[^`\n]*$)|~{3,})[ \t]*(.*)")
def _fence(tree: Tree, found: re.Match[str]) -> None:
    lead, fence, info = found[1], found[2], found[3].strip()
    closer = re.compile(rf"(?m)^[ \t>]*{fence[0]}{{{len(fence)},}}[ \t]*(\S.*)?$")
    last = closer.search(tree.text, found.end())
    body = tree.text[found.end() + 1 : last.start() if last else None]
    quotes_markdown = len(fence) > 3 or re.search(r"markdown|md\b", info)
    if not last or last[1] or (_PRIVATE_LINE.search(body) and not quotes_markdown):
        raise tree.mistake(
            f"End this code with a line of {fence:.20}, before any notes or other code."
        )
    margin = rf"(?m)^[ \t{'>' * ('>' in lead)}]{{0,{len(lead)}}}"
    body = re.sub(margin, "", body) if lead else body
    tree.keep(found.end(1))
    if raw := re.fullmatch(r"\{=(\w+)\}", info):
        if raw[1] not in tree.formats:
            return tree.drop(last.end())
        inner = _inner(tree, f"{{\\relax\n{body}}}" if raw[1] in BEAMER else f"\n{body}")
        return tree.add(last.end(), Element("div", children=inner))
    new = element("listing", value=body, info=info)
    attributes = re.search(r"\{\s*[.#].*", info)
    return tree.add(last.end(), new.with_attributes(attributes[0] if attributes else ""))


@rule("\n", r"(?:    |\t)(?![ \t]*(?:[<\\]|\$\$|:::|!\[|$)).*(?:\n+(?:    |\t).*)*+")
def _indented_code(tree: Tree, found: re.Match[str]) -> None:
    in_markup = any(each.closer != ":::" for each in tree.opened) or tree.at < tree.table_end
    doubtful = re.search(rf"(?m)<!--|\\note|^{_DASHES}", found[0]) or _PRIVATE_LINE.search(found[0])
    if _after_blank(tree) and not (tree.in_list or in_markup or doubtful):
        tree.add(found.end(), element("listing", value=dedent(found[0])))


@rule("\n", _LEAD + r":{3,}(.*?)(?=<!--|$)")
def _division(tree: Tree, found: re.Match[str]) -> None:
    written = found[2].strip(": \t")
    if not written:
        if not (opened := tree.find(":::")):
            raise tree.mistake("This ::: closes nothing.")
        return tree.close(found.end(), opened)
    new = element("div").with_attributes(written)
    if "notes" not in new.classes and any(map(resembles_notes, new.classes)):
        raise tree.mistake("For private notes, write ::: notes. For the class, use another name.")
    words = re.match(r"\s*notes\s+(?=[^\s:{])", found[2])
    tree.keep(found.end(1))
    return tree.open(found.start(2) + words.end() if words else found.end(), ":::", new)


@rule("\n", r"(?i)[ \t]*(?:[:;][ :;]*[{. ]*notes?\}?|notes ?:::+)[ \t]*$")
@rule(":", r"(?<!\w):::|:::(?!\w)|:::notes")
def _stray_colons(tree: Tree, found: re.Match[str]) -> None:
    raise tree.mistake("Put three colons at the start of a line, as in ::: notes.")


@rule("\n", r"(?i)[ \t]*(\?\?\?|notes?:)[ \t]*$")
def _notes_follow(tree: Tree, found: re.Match[str]) -> None:
    """As in remark and reveal.js. In a division they last to its end, and else to the slide's."""
    if not any(is_private(each.element) for each in tree.opened):
        divisions = [n for n, each in enumerate(tree.opened, 1) if each.closer == ":::"]
        tree.abandon(max(divisions, default=0))
        tree.add(found.end(), element("notes follow", value=found[1]))


@rule("\n", rf"[ \t]*-{{3,}}[ \t]*\n(?:.+\n){{1,6}}?{_DASHES}(?:\n.*){{1,200}}?\n[ \t]*---[- ]*$")
@rule("\n", rf"{_DASHES}(?:(?:\n(?!#).*){{1,200}}?\n{_DASHES}|(?:\n.+)*)")
def _note_table(tree: Tree, found: re.Match[str]) -> None:
    """The lines of dashes in a table start no slide."""
    if tree.at >= tree.table_end:
        tree.table_end = found.end()


@rule("\n", r"\A\s*---[ \t]*\n(?![ \t]*\n)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*$")
@rule("\n", rf"---[ \t]*\n(?!class:.*\n\n)({_YAML})\n*(?:---|\.\.\.)[ \t]*$")
@rule("\n", rf"(?:\A\s*|---[ \t]*\n\n?)((?:{_REMARK})+)")
def _settings(tree: Tree, found: re.Match[str]) -> None:
    """The header, or a slide's own settings as Slidev and remark write them."""
    is_yaml = found.end() > found.end(1)
    tree.add(found.end(), element("rule", "yaml" if is_yaml else "remark", found[1]))


@rule("\n", rf"\A\s*---[ \t]*\n{_KEY}")
def _unclosed_header(tree: Tree, found: re.Match[str]) -> None:
    raise tree.mistake("End this header with a line of ---")


@rule("\n", r" {0,3}(?:([-*_])\1{2,}|([-*_])(?: \2){2,})[ \t]*$")
def _rule(tree: Tree, found: re.Match[str]) -> None:
    if tree.at >= tree.table_end:
        tree.add(found.end(), element("rule"))


@rule("\n", _LEAD + r"(\. \. \.|--)[ \t\\]*$")
def _pause(tree: Tree, found: re.Match[str]) -> None:
    if found[2] != "--" or not found[1]:
        tree.keep(found.end(1))
        tree.add(found.end(), element("pause", "block", found[2]))


@rule("\n", _LEAD + r"(#{1,6})(?:[ \t]+|$)")
def _heading(tree: Tree, found: re.Match[str]) -> None:
    nested = found[1].strip() or (found[1] and tree.in_list)
    tree.in_list = tree.in_list and bool(nested)
    tree.keep(found.end(1))
    tree.open(found.end(), "\n", element("heading", "nested" * bool(nested), str(len(found[2]))))


@rule("\n", rf" {{0,3}}(?!{_MARKER}|[<>|:\\.]|!\[|\$\$)(?=\S.*\n(=+|-{{3,}})[ \t]*$)")
def _underlined_heading(tree: Tree, found: re.Match[str]) -> None:
    """Where --- ends a slide's notes, it must not make a title of their last line."""
    ends_notes = found[1] == "---" and tree.has_open_notes
    if _after_blank(tree) and tree.at >= tree.table_end and not ends_notes:
        tree.open(found.end(), "\n", element("heading", "underlined", "21"[found[1][0] == "="]))


@rule("\n", rf" {{0,3}}\[\^([^\s\]]+)\]:(.*(?:(?!\n ?\[\^){NEXT_LINE}.*|\n+(?:    |\t).*)*+)")
def _footnote(tree: Tree, found: re.Match[str]) -> None:
    if not any(is_private(each.element) for each in tree.opened):
        tree.definitions.footnotes[found[1]] = _inner(tree, re.sub(r"\n[ \t]+", "\n", found[2]))
    tree.drop(found.end())


@rule("\n", rf"""[ \t]*\[[^][\n]*\]:[ \t]*(?:#|<>)(?=[\s("'])\s*((?:\((?:{_IN_PARENS})*+)?.*)""")
@rule("\n", r"[ \t]*\[(?://|comment|#)\]:(.*)")
def _link_as_comment(tree: Tree, found: re.Match[str]) -> None:
    tree.add(found.end(), element("notes", value=re.sub(r"""^[("']|[)"']\s*$""", "", found[1])))


@rule(
    "\n", r""" {0,3}\[([^][\n]+)\]:\s*(?:<([^<>\n]*)>|(\S+))(?:\s+["'(].*["')])?(?: *\{.*\})? *$"""
)
def _link_definition(tree: Tree, found: re.Match[str]) -> None:
    tree.definitions.links.setdefault(found[1], found[2] or found[3] or "")
    tree.drop(found.end())


@rule("%", r"(?<!\S)%%(?!%)((?s:.){0,5000}?)%%(?!\S)")  # Obsidian's
@rule("{", r"\{(?:>>|/\*|%-? *comment *-?%\})((?s:.)*?)(?:<<\}|\*/\}|endcomment *-?%\}|\Z)")
@rule("\n", rf"\^ (.*(?:{NEXT_LINE}.*)*+)")  # Deckset's
def _other_comment(tree: Tree, found: re.Match[str]) -> None:
    tree.add(found.end(), element("notes", value=found[1].removesuffix("{% ")))


@rule("\n", r"\A\s*\+\+\+\n(?s:.)*?\n\+\+\+$")  # a header in TOML
@rule("\n", r"::\w+::[ \t]*$")
@rule("{", r"\{\{<\s*(\w+)[^{}\n]*\}\}")
def _shortcode(tree: Tree, found: re.Match[str]) -> None:
    """Quarto's, and Slidev's slots."""
    name = found[1] if found.lastindex else ""
    tree.drop(found.end(), f"The shortcode {name} is left out." if name else "")


@rule("`", rf"(`++)((?:(?!\1(?!`))(?:`++|[^`\n]|{NEXT_LINE}(?![ \t]*<!--))){{1,2000}}+)\1")
def _code(tree: Tree, found: re.Match[str]) -> None:
    after = re.compile(rf"{_ATTRIBUTES}|\{{=\w+\}}|").match(tree.text, found.end())
    assert after
    code = re.sub(r"^ (.*\S.*) $", r"\1", re.sub(r"\n\s*", " ", found[2]))
    new = element("hidden") if "{=" in after[0] else element("code", value=code)
    tree.add(after.end(), new.with_attributes(after[1] or ""))


@rule("`", r"`+")
@rule("<", r"<[a-zA-Z][\w+.-]+:[^\s<>]*>")
def _plain(tree: Tree, found: re.Match[str]) -> None:
    tree.keep(found.end())


@rule("[", r"\[([^][@\n]{0,40}(?<![\w.])-?@\w[^][\n]*)\](?![({\[])")
@rule("@", r"(?<![\w./])(@\w(?:[-:]?\w)*+)")
def _citation(tree: Tree, found: re.Match[str]) -> None:
    """Or one of Quarto's references to an equation or a figure."""
    tree.add(found.end(), element("citation", "bracketed" * (found[0][0] == "["), found[1]))


@rule(".", r"(?<![\w)./])((?:\.[a-zA-Z][\w-]*+)++)\[")
def _remark_class(tree: Tree, found: re.Match[str]) -> None:
    tree.open(found.end(), "]", element("span", found[1].replace(".", " ")))


@rule("[!^", r"[!^]?\[")
def _open_bracket(tree: Tree, found: re.Match[str]) -> None:
    tree.open(found.end(), "]", Element("bracket", value=found[0]))


@rule(
    "]",
    r"""\](?:\(\s*+(?:<((?:\\.|[^<>\n])*+)>|((?:(?!\s+["'])(?:\\.|[^()\n]|\([^()\n]*\)))*+))"""
    rf"""(?:\s+(?:"(?:\\.|[^\n]){{0,999}}?"|'[^\n]{{0,999}}?'))?\s*\))?(?:{_ATTRIBUTES})?""",
)
def _close_bracket(tree: Tree, found: re.Match[str]) -> None:
    if not (opened := tree.find("]")):
        return
    opener, address = opened.element.value, found[1] if found[2] is None else found[2].strip()
    if opened.element.kind != "bracket":
        tree.close(tree.at + 1, opened)
    elif opener == "^[" and address is None:
        tree.close(tree.at + 1, opened, element("span", "footnote"))
    elif address is not None or (found[3] and tree.text[opened.start - 1 : opened.start] != "]"):
        kind = "span" if address is None else "image" if opener == "![" else "link"
        new = element(kind, value=re.sub(r"\\([^\w\s])", r"\1", address or ""))
        tree.close(found.end(), opened, new.with_attributes(found[3] or ""))
    else:
        tree.opened.remove(opened)


@rule("{", _ATTRIBUTES)
def _attributes(tree: Tree, found: re.Match[str]) -> None:
    if heading := tree.find("\n"):
        new = tree.judged(heading.element.with_attributes(found[1]))
        tree.opened[tree.opened.index(heading)] = heading._replace(element=new)
    elif is_private(tree.judged(element("span").with_attributes(found[1]))):
        raise tree.mistake("Lectern cannot tell what this hides. Put that in [brackets] before it.")
    elif not re.search(r"(^|\s)[.#][a-zA-Z]|width|height|\bfig-", found[1]):
        return  # as in {k=3}
    tree.drop(found.end())


@rule("#", r"(?<=[ \t])#+(?=[ \t]*(\{.*)?$)")
def _closing_hashes(tree: Tree, found: re.Match[str]) -> None:
    if tree.find("\n"):
        tree.drop(found.end())
