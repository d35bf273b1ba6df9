"""The scanner's rules for formulas, and for LaTeX outside them. What is unknown goes whole."""
# ruff: noqa: SIM905

import re

from .elements import element
from .privacy import WHITE
from .tree import Tree, rule

# Nothing inline runs on into a line that has a meaning of its own, such as the start of notes.
STRUCTURE = r"[ \t>]*(?::::|#+ |-{3,} *$|\. \. \.$|\?\?\?|[Nn]otes?:|```|<div|<aside)"
NEXT_LINE = rf"\n(?![ \t>]*$|{STRUCTURE})"
# One symbol of a formula, which never reaches into a comment or the next item of a list
_ITEM = r"(?!\n[ \t]*(?:[-*]|\d+\.) +[A-Za-z]{2})"
_TEX = rf"(?:\\text\{{[^{{}}\n]*\}}|\\.|(?!<!--)[^\\$\n]|{_ITEM}\\?{NEXT_LINE})"
_LABEL = r"(?:[ \t]*\{#([\w:.-]+)[^{}\n]*\})?"
_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_OPTIONS = r"\*?(<[^<>\n]{1,40}>)?(?:\[([^\[\]]{0,300})\](?:<[\d+-]+>)?)?"
_MATHS = "equation align alignat aligned gather gathered multline flalign eqnarray displaymath"
_DEFINES = re.compile(
    r"\\(?:(?:re)?new(?:command|environment)|providecommand|Declare[A-Z]\w+|g?def|let|definecolor)"
    r"(?![a-zA-Z])"
)
# Commands whose argument stays, to the class that they stand for
_STYLES = {"textbf": "strong", "alert": "strong", "structure": "strong", "emph": "em",
           "textit": "em", "textsl": "em", "underline": "em", "texttt": "code", "sout": "s",
           "textsuperscript": "sup", "textsubscript": "sub", "footnote": "footnote",
           "caption": "caption", "framesubtitle": "summary", "note": "notes", "pnote": "notes",
           **dict.fromkeys("only uncover visible onslide".split(), "")}  # fmt: skip
_STYLES |= dict.fromkeys("text textrm textsf textsc textnormal mbox fbox centerline".split(), "")
# Layout, with no argument and with some
_SWITCHES = """tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge centering
    raggedright raggedleft noindent indent vfill hfill smallskip medskip bigskip newpage clearpage
    pagebreak framebreak bf it tt rm em sf bfseries itshape ttfamily rmfamily normalfont selectfont
    hline toprule midrule bottomrule maketitle titlepage appendix protect relax par""".split()
_LAYOUT = """vspace hspace setlength addtolength setcounter fontsize label usepackage cline
    linespread thispagestyle""".split()
# How many arguments come before the words
_SKIPPED = {"textcolor": 1, "color": 1, "colorbox": 1, "scalebox": 1, "href": 1, "parbox": 1,
            "raisebox": 1, "resizebox": 2, "multicolumn": 2}  # fmt: skip
_NO_SIZE = r"\{\s*(0+\.?0*|0*\.0\d*)\s*[a-z]*\s*\}"  # or under a tenth
_WORDS = {"LaTeX": "LaTeX", "TeX": "TeX", "ldots": "…", "dots": "…", "quad": "\u2003",
          "qquad": "\u2003\u2003", "textbackslash": "\\"}  # fmt: skip
_ENVIRONMENTS = {
    **{name: name for name in ("itemize", "enumerate", "columns", "column", "tabular")},
    **dict.fromkeys("block alertblock exampleblock theorem lemma definition".split(), "callout"),
    **dict.fromkeys("corollary example proof quote quotation".split(), "callout"),
    **dict.fromkeys("center flushleft flushright figure table minipage".split(), ""),
    **dict.fromkeys(_SWITCHES[:10], ""),
}


def _formula(tree: Tree, end: int, tex: str, classes: str = "", label: str = "") -> None:
    """Add a formula. With a label it takes the next number, unless it has a tag of its own."""
    labels, own = tree.definitions.labels, re.findall(r"\\tag\*?\{([^{}]*)\}", tex)

    def numbered(found: re.Match[str]) -> str:
        labels[found[1]] = own.pop(0) if (tagged := bool(own)) else str(len(labels) + 1)
        return "" if tagged else rf"\tag{{{labels[found[1]]}}}"

    if "\n" in tex and re.compile("[ *-]*>").match(
        tree.text, tree.text.rfind("\n", 0, tree.at) + 1
    ):
        tex = re.sub(r"\n[ \t]*>", "\n", tex)
    tex = re.sub(r"(?s)<!--.*?(?:-->|$)|(\\.)|(?<!\d)%[^\n]*", r"\1", tex)
    tex += label and f"\n\\label{{{label}}}"
    if _DEFINES.search(tex):
        tree.definitions.macros.append((tree.at, tex))
    tex = re.sub(r"\\label\{([^{}]*)\}", numbered, tex) if classes else tex
    tex = tex.strip()
    ends_in_space = (len(tex) - len(tex.rstrip("\\"))) % 2
    tree.add(end, element("formula", classes, tex + " {}" * ends_in_space))


@rule("$", rf"\$\$((?:{_TEX}|\$(?!\$)|<!--.*?-->)++)\$\${_LABEL}")
@rule("$", rf"\$\$(?=\s*\\|[ \t]*$)((?:[^$\n]|\$(?!\$)|\n(?!{STRUCTURE}))++)\$\${_LABEL}")
def _displayed(tree: Tree, found: re.Match[str]) -> None:
    """`$$…$$`, with any label of Quarto's. Blank lines are allowed if it plainly opens TeX."""
    _formula(tree, found.end(), found[1], "displayed", found[2] or "")


@rule("$", rf"\$\$(?:.|{NEXT_LINE})*+")
def _unclosed(tree: Tree, found: re.Match[str]) -> None:
    """The rest of its paragraph is source, so it leaves a gap."""
    if "<!--" in found[0] or "\\note" in found[0]:
        raise tree.mistake("This $$ is not closed.")
    tree.add(found.end(), element("gap", value="This $$ is not closed."))


@rule("$", rf"\$(?!\s)({_TEX}++)(?:(?<!\s)|(?<=\\ ))\$(?!\d)")
def _inline(tree: Tree, found: re.Match[str]) -> None:
    """As in Pandoc: no space inside either dollar, and no digit after the second."""
    _formula(tree, found.end(), found[1])


@rule("\\", rf"\\(\()((?:(?!\\[()])(?:{_TEX}|\$))++)\\\)")
@rule("\\", rf"\\(\[)((?:(?!\\[][])(?:{_TEX}|\$))++)\\\]")
def _bracketed(tree: Tree, found: re.Match[str]) -> None:
    r"""`\(…\)` or `\[…\]`. Round mere words, or as in \[1\], they are only escaped brackets."""
    words = r"(?=.*[^\W\d]{3})\w[\w ,.:;'?!-]*(?<! )" + r"|[\d,-]+|\.\.\." * (found[1] == "[")
    if "_" in found[2] or not re.fullmatch(words, found[2]):
        _formula(tree, found.end(), found[2], "displayed" * (found[1] == "["))


@rule("\\", r"\\(begin|end)\s*\{([\w ]+)\*?\}" + _OPTIONS)
def _environment(tree: Tree, found: re.Match[str]) -> None:
    name, end = found[2], found.end()
    if found[1] == "end":
        end = tree.text.index("}", tree.at) + 1
        opened = tree.find(rf"\end{{{name}}}")
        tree.close(end, opened) if opened else tree.drop(end)
    elif name in _ENVIRONMENTS:
        takes_one = name in ("column", "tabular", "minipage") or name.endswith("block")
        given = re.compile(rf"\s*{_GROUP}" * takes_one).match(tree.text, end)
        argument, classes = given[0].strip()[1:-1] if given else "", _ENVIRONMENTS[name]
        title = argument if takes_one else name.title() * ("quot" not in name)
        classes += " incremental" if "<+" in found[0] else _overlay(found[3])
        new = element("div", classes, width=argument, title=title)
        tree.open(given.end() if given else end, rf"\end{{{name}}}", new)
    else:
        last = _matching(tree, tree.at, rf"\\(?:(begin)|end)\s*\{{{name}\*?\}}", rf"\end{{{name}}}")
        whole = tree.text[tree.at : last.end()]
        if name in ("verbatim", "lstlisting", "Verbatim"):
            code = tree.text[end : last.start()]
            if re.search(r"\\(textcolor|color|only|uncover|phantom)\b", code):
                return tree.drop(last.end(), "This listing is left out, since it holds LaTeX.")
            tree.add(last.end(), element("listing", value=code))
        elif name in _MATHS.split() or re.fullmatch(r".?matrix|cases|array", name):
            if re.search(rf"\n{STRUCTURE}", whole):
                raise tree.mistake(rf"End this with \end{{{name}}}")
            _formula(tree, last.end(), whole, "displayed")
        else:
            tree.drop(
                last.end(), "" if name == "comment" else f"The environment {name} is left out."
            )


@rule("\\", r"\\columns(begin|end)\b")
def _columns(tree: Tree, found: re.Match[str]) -> None:
    """Macros that many define, to keep Pandoc reading Markdown inside Beamer's columns."""
    if found[1] == "begin":
        tree.open(found.end(), "columnsend", element("div", "columns"))
    elif opened := tree.find("columnsend"):
        tree.close(found.end(), opened)


@rule("\\", r"\\(?:newif\s*\\[a-zA-Z]+|verb\*?([^a-zA-Z\s])(.{0,500}?)\1)")
def _verbatim(tree: Tree, found: re.Match[str]) -> None:
    tree.add(found.end(), element("code", value=found[2]) if found[1] else element("hidden"))


@rule("\\", r"\\if(?!f\b|thenelse)[a-zA-Z]*")
def _conditional(tree: Tree, found: re.Match[str]) -> None:
    """Lectern cannot tell which branch TeX would take, so it shows neither."""
    last = _matching(tree, tree.at, r"\\(?:(if(?!f\b|thenelse))|fi(?![a-zA-Z]))", r"\fi")
    plain = found[0] == r"\iffalse" and r"\else" not in tree.text[tree.at : last.end()]
    tree.drop(last.end(), "" if plain else rf"All from {found[0]:.40} to \fi is left out.")


@rule("\\", _DEFINES.pattern + r"\*?\s*(?:\\[a-zA-Z@]+(?:#\d)*(?:\s*=?\s*\\[a-zA-Z@]+)?)?")
def _definition(tree: Tree, found: re.Match[str]) -> None:
    r"""`\newcommand` and its kind, kept for the formulas that follow."""
    end = _after_arguments(tree, found.end())
    tree.definitions.macros.append((tree.at, tree.text[tree.at : end]))
    tree.drop(end)


@rule("\\", r"\\([a-zA-Z]+)" + _OPTIONS + r"(\s*\{([^{}]*)\})?")
def _command(tree: Tree, found: re.Match[str]) -> None:
    r"""`\name<overlay>[options]{argument}`"""
    name, argument, overlay = found[1], found[5] or "", _overlay(found[2])
    end = found.start(4) if found[4] else found.end()
    skipped = re.compile(rf"(?:\s*{_GROUP}){{{_SKIPPED.get(name, 0)}}}").match(tree.text, end)
    brace = skipped and re.compile(r"[ \t]*\n?[ \t]*\{").match(tree.text, skipped.end())
    white = name.endswith("color") and re.fullmatch(rf"bg|1, ?1, ?1|{WHITE}", argument.lower())
    sizes = found[0] + (skipped[0] if skipped else "")
    tiny = name in ("scalebox", "resizebox", "fontsize") and re.search(_NO_SIZE, sizes)
    unseen = f"{'White text' if white else 'Text of no size'} is left out." if white or tiny else ""
    if name == "pause" or (name == "onslide" and not brace):
        tree.add(end + 2 * (found[4] == "{}"), element("pause"))
    elif name == "note" and not brace:
        raise tree.mistake(r"Put the note in braces, as in \note{…}.")
    elif name in ("newline", "linebreak", "item"):
        if "hidden" in overlay:
            raise tree.mistake(
                "Lectern cannot tell what this hides. Put that in a comment instead."
            )
        kind, label = "item" if name == "item" else "break", found[3] or ""
        children = tree.inner(rf"{{\relax {label}}}") if label else ()
        tree.add(end, element(kind, overlay)._replace(children=children))
    elif name == "includegraphics":
        new = element("image", overlay, argument).with_attributes(found[3] or "")
        tree.add(found.end(), new)
    elif name in ("eqref", "ref", "url", "column"):
        kind = {"url": "address", "column": "cell"}.get(name, "reference")
        tree.add(found.end(), element(kind, name, argument, width=argument))
    elif name in _WORDS:
        tree.add(found.end(1) + 2 * (found[4] == "{}"), element("words", value=_WORDS[name]))
    elif unseen and name in ("color", "fontsize"):  # to the end of its group, or of its paragraph
        rest = re.compile(rf"(?:{_GROUP}|(?!\\end\b)[^{{}}\n]|\n(?!\s*$))*+", re.MULTILINE)
        tree.drop((rest.match(tree.text, end) or found).end(), unseen)
    elif brace and not unseen and (name in _STYLES or name in _SKIPPED or name in _SWITCHES):
        kind, classes = "link" if name == "href" else "span", _STYLES.get(name, "") + overlay
        tree.open(brace.end(), "}", element(kind, classes, argument * (name == "href")))
    elif name in _SWITCHES or (name == "color" and found[4]):
        tree.drop(found.end() if name == "color" else found.end(1))
    else:
        problem = unseen or rf"The command \{name:.40} is left out."
        tree.drop(_after_arguments(tree, end), "" if name in _LAYOUT else problem)


@rule("\\", r"\\\\(\[[-\d.]+\w\w\])?")
def _double_backslash(tree: Tree, found: re.Match[str]) -> None:
    if tree.in_latex or not tree.text[found.end() : found.end() + 1].strip("\n"):
        tree.add(found.end(), element("row" if _in_tabular(tree) else "break"))


@rule("\\", r"\\([ \t]*$|.)")
def _escape(tree: Tree, found: re.Match[str]) -> None:
    if not tree.text[found.end() : found.end() + 1].strip("\n") and not found[1].strip():
        tree.add(found.end(), element("break"))
    elif found[1] == " " or (found[1] in ",;!" and tree.in_latex):
        tree.add(found.end(), element("words", value="\u00a0"))
    else:
        tree.keep(found.end())


@rule("{}%&~", r".")
def _special(tree: Tree, found: re.Match[str]) -> None:
    """These characters are plain text, except inside LaTeX."""
    mark, end = found[0], found.end()
    if mark == "{" and (tree.in_latex or re.match(r"\\[a-z]{2}", tree.text[end : end + 3], re.I)):
        tree.open(end, "}", element("span"))
    elif mark == "}" and (opened := tree.find("}")):
        late = re.compile(r"<[\d+.-][^<>\s]{0,40}>|<[a-z]+:0>").match(tree.text, end)  # \only{…}<2>
        new = opened.element.with_attributes(_overlay(late[0])) if late else None
        tree.close(late.end() if late else end, opened, new)
    elif mark == "%" and tree.in_latex and not tree.text[tree.at - 1].isdigit():
        line_end = tree.text.find("\n", end) % (len(tree.text) + 1)
        tree.add(line_end, element("notes", value=tree.text[end:line_end]))
    elif mark == "&" and _in_tabular(tree):
        tree.add(end, element("cell"))
    elif mark == "~" and tree.in_latex:
        tree.add(end, element("words", value="\u00a0"))


def _in_tabular(tree: Tree) -> bool:
    return bool(tree.opened) and tree.opened[-1].closer == r"\end{tabular}"


def _overlay(written: str | None) -> str:
    """The class that stands for Beamer's <2->, and for its <0> or <handout>."""
    if written and re.search(r"(beamer|presentation|all): *0\b", written):
        return " hidden"
    if not written or re.match(r"<(1\b|-)", written):
        return ""
    return " fragment" if re.match(r"<[1-9+.]", written) else " hidden"


def _matching(tree: Tree, start: int, pattern: str, closer: str) -> re.Match[str]:
    """The closer of what opens here. The pattern finds both, with a first group for an opener."""
    depth = 0
    for found in re.compile(rf"{pattern}|(\\.|\n[ \t]*%.*)").finditer(tree.text, start):
        if not found[2] and not (depth := depth + (1 if found[1] else -1)):
            return found
    raise tree.mistake(f"End this with {closer}")


def _after_arguments(tree: Tree, end: int) -> int:
    opener = re.compile(r"(?:\[[^\[\]]{0,300}\])+|[ \t]*\n?[ \t]*(\{)")
    while found := opener.match(tree.text, end):
        end = _matching(tree, found.start(1), r"(\{)|\}", "}").end() if found[1] else found.end()
    return end
