"""Finds a text's elements. Here are the rules for Markdown's own; the first that consumes wins."""

import re
from textwrap import dedent

from markdown_it.common.utils import unescapeAll

from . import html, latex  # noqa: F401, for their rules
from .elements import Definitions, Element, Parts, element, is_private
from .latex import NEXT_LINE
from .privacy import BEAMER, REVEAL, Privacy, hidden_by, resembles_notes
from .tree import Tree, rule, scan_tree

_BULLET = r"[-*+]|\d{1,9}[.)]"
_MARKER = rf"(?:{_BULLET})[ \t]"
_LEAD = rf"((?:[ \t>]|{_MARKER})*+)"  # what puts a line in a list or a quotation
_VALUE = r""""[^"\n]*"|'[^'\n]*'|[^\s{}]++"""
_ATTRIBUTES = rf"\{{((?:\s*(?:[.#][\w:.-]++|-(?=[\s}}])|[\w-]++ ?= ?(?:{_VALUE})))++)\s*\}}"
_PARENS = rf"(?:\((?:\([^()\n]*\)|[^)\n]|{NEXT_LINE})*+)?"  # up to the last, if there are any
_KEY = r"[\w-]+:(?:[ \t].*)?\n"
_YAML = rf"{_KEY}(?:\n*(?:{_KEY}|[ \t].*\n)|[#-] .*\n)*+"
_REMARK = r"(?:class|name|layout|template|count|exclude|background-\w+):.*(?:\n|\Z)"
_DASHES = r"[ \t]*-{2,}(?:[ \t]+-{2,})+[ \t]*$"
_PRIVATE_LINE = re.compile(r"(?m)^[ \t>]*(:::+[ {.]*notes\b|<(aside|div) class=.notes|\?\?\?$)")
# Where a no-break space, as from a web page or Option-Space, would spoil a line's markup
_MARKUP = re.compile(rf"(?im)^[ \t]*({_BULLET}|#+|>)\xa0|^([-?:.]|.{{0,9}}notes?:)[-?:. \xa0]*$")


def scan(text: str, css: str = "", made_with: str = "") -> tuple[Parts, Definitions]:
    """A text's parts, and what it defines. Raises a Mistake if it is not clear what is private.
    `made_with` is "beamer" or "revealjs", where the text's header says so."""
    is_beamer = made_with == "beamer" or not (made_with or re.search(r"\{=html|when-format", text))
    styles = re.findall(r"(?is)<style[^<>]*>([^<]*)", text)
    hidden = frozenset(hidden_by("\n".join((css, *styles))))
    text = _MARKUP.sub(lambda found: found[0].replace("\xa0", " "), text)
    tree = Tree(text, Privacy(BEAMER if is_beamer else REVEAL, hidden))
    return scan_tree(tree), tree.definitions


def _after_blank(tree: Tree) -> bool:
    before = tree.text[tree.text.rfind("\n", 0, max(tree.at - 1, 0)) + 1 : tree.at]
    return not before.strip() or before.startswith(("#", ":::"))


@rule("\n", rf"(?=\S)({_MARKER}|[:~] |\(?\w{{1,3}}[.)] )?| {{1,3}}({_MARKER})")
def _track_list(tree: Tree, found: re.Match[str]) -> None:
    """In a list, an indented line is neither code nor a slide's heading."""
    marked = bool(found[1] or found[2])
    tree.in_list = marked or (tree.in_list and not _after_blank(tree))


@rule("\n", _LEAD + r"(`{3,}(?=[^`\n]*$)|~{3,})[ \t]*(.*)")
def _fence(tree: Tree, found: re.Match[str]) -> None:
    """Code; or with {=html} or {=latex}, markup for one format. A fence that is not closed
    would run on to the next one, and show any notes between."""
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
        if raw[1] not in tree.privacy.formats:
            return tree.drop(last.end())
        inner = tree.inner(f"{{\\relax\n{body}}}" if raw[1] in BEAMER else f"\n{body}")
        return tree.add(last.end(), Element("div", children=inner))
    new = element("listing", value=body, info=info)
    attributes = re.search(r"\{\s*[.#].*", info)
    return tree.add(last.end(), new.with_attributes(attributes[0] if attributes else ""))


@rule("\n", r"(?:    |\t)(?![ \t]*(?:[<\\]|\$\$|:::|!\[|$)).*(?:\n+(?:    |\t).*)*+")
def _indented_code(tree: Tree, found: re.Match[str]) -> None:
    """Four spaces make code, except where they only tidy HTML, LaTeX, a table or a list."""
    in_markup = any(each.closer != ":::" for each in tree.opened) or tree.at < tree.table_end
    doubtful = re.search(rf"(?m)<!--|\\note|^{_DASHES}", found[0]) or _PRIVATE_LINE.search(found[0])
    if _after_blank(tree) and not (tree.in_list or in_markup or doubtful):
        tree.add(found.end(), element("listing", value=dedent(found[0])))


@rule("\n", _LEAD + r":{3,}(.*?)(?=<!--|$)")
def _division(tree: Tree, found: re.Match[str]) -> None:
    """`::: name` or `::: {attributes}` opens one, and bare colons close the innermost."""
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
    """Such as `:: notes`, whose words the class would otherwise see."""
    raise tree.mistake("Put three colons at the start of a line, as in ::: notes.")


@rule("\n", r"(?i)[ \t]*(\?\?\?|(?:speaker )?notes?:)[ \t]*$")
def _notes_follow(tree: Tree, found: re.Match[str]) -> None:
    """remark's ??? or reveal.js's Note:. The notes last to the end of the division or slide."""
    if not tree.in_private:
        divisions = [n for n, each in enumerate(tree.opened, 1) if each.closer == ":::"]
        tree.abandon(max(divisions, default=0))
        tree.add(found.end(), element("notes follow", value=found[1]))


@rule("\n", rf"[ \t]*-{{3,}}[ \t]*\n(?:.+\n){{1,6}}?{_DASHES}(?:\n.*){{1,200}}?\n[ \t]*---[- ]*$")
@rule("\n", rf"{_DASHES}(?:(?:\n(?!#).*){{1,200}}?\n{_DASHES}|(?:\n.+)*)")
def _track_table(tree: Tree, found: re.Match[str]) -> None:
    """The lines of dashes in a table start no slide."""
    if tree.at >= tree.table_end:
        tree.table_end = found.end()


@rule("\n", r"\A\s*---[ \t]*\n(?![ \t]*\n)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*$")
@rule("\n", rf"---[ \t]*\n(?!class:.*\n\n)({_YAML})\n*(?:---|\.\.\.)[ \t]*$")
@rule("\n", rf"(?:\A\s*|---[ \t]*\n\n?|--\n(?=exclude:))((?:{_REMARK})+)")
def _settings(tree: Tree, found: re.Match[str]) -> None:
    """The header, or a slide's own settings as Slidev and remark write them."""
    is_yaml = found.end() > found.end(1)
    tree.add(found.end(), element("rule", "yaml" if is_yaml else "remark", found[1]))


@rule("\n", rf"\A\s*---[ \t]*\n{_KEY}")
def _unclosed_header(tree: Tree, found: re.Match[str]) -> None:
    raise tree.mistake("End this header with a line of ---")


@rule("\n", r" {0,3}(?:([-*_])\1{2,}|([-*_])(?: \2){2,})[ \t]*$")
def _rule(tree: Tree, found: re.Match[str]) -> None:
    """A line such as ---, which starts a slide."""
    if tree.at >= tree.table_end:
        tree.add(found.end(), element("rule"))


@rule("\n", _LEAD + r"(\. \. \.|--)[ \t\\]*$")
def _pause(tree: Tree, found: re.Match[str]) -> None:
    """Pandoc's dots, or remark's dashes."""
    if found[2] != "--" or not found[1]:
        tree.keep(found.end(1))
        tree.add(found.end(), element("pause", "block", found[2]))


@rule("\n", _LEAD + r"(#{1,6})(?:[ \t]+|$)")
def _heading(tree: Tree, found: re.Match[str]) -> None:
    """`## Words`. One in a list or a quotation starts no slide."""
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
    """`[^label]: words`, with the lines that continue it."""
    if not tree.in_private:
        tree.definitions.footnotes[found[1]] = tree.inner(re.sub(r"\n[ \t]+", "\n", found[2]))
    tree.drop(found.end())


@rule("\n", _LEAD + rf"""\[[^][\n]*\]: *(?:(?:#|<>)(?=[\s("'])\s*|(?=\(.*\)$))({_PARENS}.*)""")
@rule("\n", _LEAD + r"\[(?://|comment|#)\]:(.*)")
def _link_as_comment(tree: Tree, found: re.Match[str]) -> None:
    """`[//]: # (words)`"""
    tree.add(found.end(), element("notes", value=re.sub(r"""^[("']|[)"']\s*$""", "", found[2])))


@rule(
    "\n", r""" {0,3}\[([^][\n]+)\]:\s*(?:<([^<>\n]*)>|(\S+))(?:\s+["'(].*["')])?(?: *\{.*\})? *$"""
)
def _link_definition(tree: Tree, found: re.Match[str]) -> None:
    """`[label]: address "title"`"""
    tree.definitions.links.setdefault(found[1], found[2] or found[3] or "")
    tree.drop(found.end())


@rule("%", r"(?<!\S)%%(?!%)((?s:.){0,5000}?)%%(?!\S)")  # Obsidian's
@rule("{", r"\{::comment\s*\}((?s:.)*?)(?:\{:/(?:comment)?\}|\Z)")  # kramdown's
@rule("{", r"\{(?:>>|/\*|%-? *comment *-?%\})((?s:.)*?)(?:<<\}|\*/\}|endcomment *-?%\}|\Z)")
@rule("\n", rf"\^ (.*(?:{NEXT_LINE}.*)*+)")  # Deckset's
def _other_comment(tree: Tree, found: re.Match[str]) -> None:
    """A comment in another tool's syntax becomes notes."""
    tree.add(found.end(), element("notes", value=found[1].removesuffix("{% ")))


@rule("\n", r"\A\s*\+\+\+\n(?s:.)*?\n\+\+\+$")  # a header in TOML
@rule("\n", r"::\w+::[ \t]*$")  # a slot of Slidev's
@rule("\n", r"(?<=\n--\n)(?:count|class|name):.*")  # a setting for one of remark's steps
@rule("{", r"\{\{<\s*(\w+)[^{}\n]*\}\}")
def _instruction(tree: Tree, found: re.Match[str]) -> None:
    """An instruction to another program, such as Quarto's {{< video … >}}."""
    name = found[1] if found.lastindex else ""
    tree.drop(found.end(), f"The shortcode {name} is left out." if name else "")


@rule("`", rf"(`++)((?:(?!\1(?!`))(?:`++|[^`\n]|{NEXT_LINE}(?![ \t]*<!--))){{1,2000}}+)\1")
def _code(tree: Tree, found: re.Match[str]) -> None:
    """`words`, with any attributes after it."""
    after = re.compile(rf"{_ATTRIBUTES}|\{{=\w+\}}|").match(tree.text, found.end())
    assert after
    code = re.sub(r"^ (.*\S.*) $", r"\1", re.sub(r"\n\s*", " ", found[2]))
    new = element("hidden") if "{=" in after[0] else element("code", value=code)
    tree.add(after.end(), new.with_attributes(after[1] or ""))


@rule("`", r"`+")
@rule("<", r"<[a-zA-Z][\w+.-]+:[^\s<>]*>")
def _plain(tree: Tree, found: re.Match[str]) -> None:
    """Stray backticks and <https://…>, in which no other rule is to look."""
    tree.keep(found.end())


@rule("[", r"\[([^][@\n]{0,40}(?<![\w.])-?@\w[^][\n]*)\](?![({\[])")
@rule("@", r"(?<![\w./])(@\w(?:[-:]?\w)*+)")
def _citation(tree: Tree, found: re.Match[str]) -> None:
    """`[@key]` or `@key`: a citation, or Quarto's reference to an equation or a figure."""
    tree.add(found.end(), element("citation", "bracketed" * (found[0][0] == "["), found[1]))


@rule(".", r"(?<![\w)./])((?:\.[a-zA-Z][\w-]*+)++)\[")
def _remark_class(tree: Tree, found: re.Match[str]) -> None:
    """`.center[…]`"""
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
    """With `(address "title")` it ends a link or an image, and with `{attributes}` a span."""
    if not (opened := tree.find("]")):
        return
    opener, address = opened.element.value, found[1] if found[2] is None else found[2].strip()
    if opened.element.kind != "bracket":
        tree.close(tree.at + 1, opened)
    elif opener == "^[" and address is None:
        tree.close(tree.at + 1, opened, element("span", "footnote"))
    elif address is not None or (found[3] and tree.text[opened.start - 1 : opened.start] != "]"):
        kind = "span" if address is None else "image" if opener == "![" else "link"
        new = element(kind, value=unescapeAll(address or ""))
        tree.close(found.end(), opened, new.with_attributes(found[3] or ""))
    else:
        tree.opened.remove(opened)


@rule("{", _ATTRIBUTES)
def _attributes(tree: Tree, found: re.Match[str]) -> None:
    """`{…}` after a heading applies to it. After a caption or a reference, it goes unused."""
    if heading := tree.find("\n"):
        new = tree.privacy.classify(heading.element.with_attributes(found[1]))
        tree.opened[tree.opened.index(heading)] = heading._replace(element=new)
    elif is_private(tree.privacy.classify(element("span").with_attributes(found[1]))):
        raise tree.mistake("Lectern cannot tell what this hides. Put that in [brackets] before it.")
    elif not re.search(r"(^|\s)[.#][a-zA-Z]|width|height|\bfig-", found[1]):
        return  # as in {k=3}
    tree.drop(found.end())


@rule(
    "{", r"\{(?=[^{}\n]{0,200}\})[^{}\n]*(\.hidden|\.notes|visibility|display: ?none|(?<=\{)hidden)"
)
def _mistyped_attributes(tree: Tree, found: re.Match[str]) -> None:
    raise tree.mistake('These attributes are mistyped. Write {.hidden} or {visibility="hidden"}.')


@rule("#", r"(?<=[ \t])#+(?=[ \t]*(\{.*)?$)")
def _closing_hashes(tree: Tree, found: re.Match[str]) -> None:
    if tree.find("\n"):
        tree.drop(found.end())
