"""The scanner's rules for HTML. Tags go, and the words of those that have a plain meaning stay."""
# ruff: noqa: SIM905

import re
from html import unescape
from itertools import islice

from .elements import element, is_private
from .tree import Tree, rule

# Each tag, to the class that it stands for
_STYLES = {"b": "strong", "strong": "strong", "mark": "strong", "i": "em", "em": "em", "cite": "em",
           "var": "em", "u": "em", "s": "s", "del": "s", "strike": "s", "sup": "sup", "sub": "sub",
           "code": "code", "tt": "code", "kbd": "code", "v-click": "fragment"}  # fmt: skip
_STYLES |= dict.fromkeys("span font small big abbr ins q label nobr link".split(), "")
_DIVISIONS = {"aside": "notes", "blockquote": "callout", "details": "details", "ul": "itemize",
              "ol": "enumerate", "table": "tabular", "summary": "summary", "footer": "aside",
              "figcaption": "caption", "caption": "caption", "v-clicks": "incremental"}  # fmt: skip
_DIVISIONS |= dict.fromkeys("div p center section figure main article header dl dt dd".split(), "")
# Tags whose closers may be left out, to their kinds
_MARKS = {"br": "break", "li": "item", "tr": "row", "td": "cell", "th": "cell", "p": "div"}
_IGNORED = {"hr", "wbr", "thead", "tbody", "tfoot", "col", "colgroup", "picture", "source", "meta"}
_UNSEEN = {"style", "script", "template", "noscript", "head"}
_DIRECTIVES = re.compile(  # Marp's and reveal.js's
    r"\s*(fit|\.(slide|element):.*|(_?(class|paginate|header|footer|theme|style|size|math|color"
    r"|background\w*|transition|headingDivider):.*\s*)+)\s*"
)


@rule("<", r"<!(--|[-–—]|\s+--)")
def _comment(tree: Tree, found: re.Match[str]) -> None:
    """A comment becomes notes, unless it is an instruction to another program."""
    text, start = tree.text, found.end()
    if found[1] != "--" or (end := text.find("-->", start - 2)) < 0:
        raise tree.mistake("Start a comment with <!-- and end it with -->")
    if "<!--" in text[start:end]:  # it has been put round others, if a later --> is left over
        depth = 1
        for mark in islice(re.compile("<!--|-->").finditer(text, start, end + 20_000), 99):
            if not (depth := depth + (1 if mark[0] == "<!--" else -1)):
                end = mark.start()
                break
    words = text[start:end]
    if not _DIRECTIVES.fullmatch(words):
        tree.add(end + 3, element("notes", value=words))
    elif re.search(r"(\.slide|class):.*\bhid(den|e)\b", words):
        tree.add(end + 3, element("hide slide"))
    elif re.search(r"\.element:.*(hidden|none|notes)", words):
        raise tree.mistake("Lectern cannot tell what this hides. Put that in ::: hidden instead.")
    else:
        tree.drop(end + 3)


@rule("<", r"</([a-zA-Z][\w-]*)\s*>")
def _end_tag(tree: Tree, found: re.Match[str]) -> None:
    """A tag that closes nothing is dropped, unless it may be the true end of notes."""
    name = found[1].lower()
    opened = tree.find(f"</{name}>")
    if opened and (name not in _MARKS or name == "p" or is_private(opened.element)):
        tree.close(found.end(), opened)
    elif name == "aside" or (name == "div" and _follows_notes(tree)):
        raise tree.mistake(f"This {found[0]} closes nothing, so the notes may have ended early.")
    else:
        tree.drop(found.end())


def _follows_notes(tree: Tree) -> bool:
    elements = (each for each in reversed(tree.parts[-200:]) if not isinstance(each, str))
    last = next((each for each in elements if each.kind in ("notes", "heading", "rule")), None)
    return bool(last and last.kind == "notes" and last.source.startswith("<div"))


@rule(
    "<", r"""<([a-zA-Z][\w-]*)((?:\s(?:(?<==)"[^"]{0,999}"|'[^'<]*'|[^<>\n]|\n(?!\s*\n))*+)?/?)>"""
)
def _start_tag(tree: Tree, found: re.Match[str]) -> None:
    name, written, end = found[1].lower(), unescape(found[2]), found.end()
    closed = name in tree.closed_tags and not written.endswith("/")
    known = name in _STYLES or name in _DIVISIONS or name == "a" or re.fullmatch("h[1-6]", name)
    is_surely_a_tag = name in (*_MARKS, *_IGNORED, *_UNSEEN, "aside", "div", "center", "font")
    if not (is_surely_a_tag or closed or re.search(r"=|/$|\bhidden\b", written)):
        return  # as in a<b and c>d, or <mask>
    new = element("span" if name in _STYLES else "div", _STYLES.get(name, _DIVISIONS.get(name, "")))
    new = new.with_attributes(written, html=True)
    if color := new.option("color"):
        style = f"color:{color};{new.option('style')}"
        new = new._replace(options=(("style", style), *new.options))
    if name == "img":
        tree.add(end, new._replace(kind="image", value=new.option("src")))
    elif (
        name in _MARKS
        and not is_private(tree.privacy.classify(new))
        and not (name == "p" and closed)
    ):
        tree.add(end, new._replace(kind=_MARKS[name]))
    elif written.endswith("/") and name != "aside":
        tree.drop(end, "" if known or name in _IGNORED else f"<{name:.40}> is left out.")
    elif name == "a":
        tree.open(end, "</a>", new._replace(kind="link", value=new.option("href")))
    elif re.fullmatch("h[1-6]", name):
        tree.open(end, f"</{name}>", new._replace(kind="heading", value=name[1]))
    elif known or is_private(tree.privacy.classify(new)):
        tree.open(end, f"</{name}>", new)
    elif name in _IGNORED or not (closed or name in _UNSEEN):
        tree.drop(end, "" if name in _IGNORED else f"<{name:.40}> is left out.")
    else:
        _opaque_element(tree, name, end)


@rule("<", r"""<\w+[^<>\n]{0,200}(class=["']?[\w -]*(notes|hidden)|display: ?none)""")
def _broken_tag(tree: Tree, found: re.Match[str]) -> None:
    raise tree.mistake("End this tag with >")


@rule("<", r"<(?:\?[a-z]|!\[CDATA\[|!DOCTYPE)[^<]{0,5000}?>(?<!->)")
def _declaration(tree: Tree, found: re.Match[str]) -> None:
    tree.drop(found.end())


def _opaque_element(tree: Tree, name: str, start: int) -> None:
    """Take <pre> as a listing, and leave out any other element with all that it holds."""
    depth = 1
    for tag in re.compile(rf"(?i)<(/?){name}(?![\w-])[^<>]*(?<!/)>").finditer(tree.text, start):
        if not (depth := depth + (-1 if tag[1] else 1)):
            if name != "pre":
                return tree.drop(tag.end(), "" if name in _UNSEEN else f"<{name:.40}> is left out.")
            code = re.sub(r"(?s)<!--.*?(-->|$)", "", tree.text[start : tag.start()])
            if re.search(r"<[^<>]*(hidden|none|notes)", code):
                return tree.drop(tag.end(), "This <pre> is left out, since a part of it is hidden.")
            return tree.add(
                tag.end(), element("listing", value=unescape(re.sub("<[^<>]*>", "", code)))
            )
    raise tree.mistake(f"End this <{name:.40}> with </{name:.40}>")
