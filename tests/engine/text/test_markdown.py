"""One slide's Markdown: what it is read as, and that it can be written back."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lectern.engine.lecture.slide import TextSlide
from lectern.engine.lecture.slide_markdown import as_markdown
from lectern.engine.text.markdown import blocks as md
from lectern.engine.text.markdown.blocks import Span, plain, walk
from lectern.engine.text.markdown.elements import Mistake


def body(text):
    return TextSlide(text).contents.body


def formulas(text):
    found = []
    for block in walk(body(text)):
        rows = getattr(block, "rows", [[getattr(block, "spans", ())]])
        found += (s.text for row in rows for cell in row for s in cell if "tex" in s.styles)
        found += [f"$${' '.join(block.tex.split())}"] if isinstance(block, md.Equation) else []
    return found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"10$\times$ faster, 2$\sigma$, for $5 or $6", [r"\times", r"\sigma"]),
        ("$$a$$ and so $$b$$", ["$$a", "$$b"]),
        ("The total is\n$$\na\n+ b\n- c\n$$", ["$$a + b - c"]),
        ("The total is\n$$\na + b\n=\nc\n$$", ["$$a + b = c"]),
        ("> $$\n> a\n> > b\n> $$", ["$$a > b"]),
        (r"\(\mu_1\) is \[ a \], not \[1\] or \[some words\]", [r"\mu_1", "$$a"]),
        (r"$$0 \text{ for every $x$ here}$$", [r"$$0 \text{ for every $x$ here}"]),
        (
            "\\begin{align}\na &= b \\\\[4pt]\n\\end{align}",
            [r"$$\begin{align} a &= b \\[4pt] \end{align}"],
        ),
        ("$$\n\\begin{equation}\na\n\\end{equation}\n$$", [r"$$\begin{equation} a \end{equation}"]),
        ("| a |\n|---|\n| $p(y|x)$ |\n| $|w|$ |\n| $\\|w\\|$ |", ["p(y|x)", "|w|", r"\|w\|"]),
        ("\\newcommand{\\vx}{\\mathbf{x}}\n\n$\\vx^T$", [r"\vx^T"]),
        (r"$$\frac{df}{dx} \bigg\vert_{0}$$", [r"$$\frac{df}{dx} \bigg\vert_{0}"]),
        (r"$\big\| \mathrm{d} \mathbbm{1}$", [r"\big\| \mathrm{d} \mathbbm{1}"]),
        (
            "$$\n\\begin{matrix}\n--- & a\n\\end{matrix}$$",
            [r"$$\begin{matrix} --- & a \end{matrix}"],
        ),
        ("`$a$` and \\$b$", []),
    ],
)
def test_formulas_are_found_whole(text, expected):
    assert formulas(text) == expected and not TextSlide(text).problems


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("Some [red words]{.alert} and [more]{#a key='b c'}.", "Some **red words** and more."),
        ("## Title {.smaller #a} ##", "## Title"),
        ("Title\n-----\ntext", "## Title\ntext"),
        ("::: {.callout-note}\nBox.\n:::\n::: {.fragment}\nThen.\n:::", "> Box.\n\n. . .\n\nThen."),
        ('::: {.callout-tip title="T"}\nBox.\n:::', "> ### T\n> Box."),
        ("**Note:**<br>$x$**(y)**", "<b>Note:</b><br>$x$<b>(y)</b>"),
        ("Which?\n(a) this\n(b) that", "Which?<br>(a) this<br>(b) that"),
        ("```{=html}\n<b>a</b>\n```\n```{=latex}\nb\n```", "**a**"),
        ("```{=latex}\n\\emph{b}\n```", "*b*"),
        ("::: panel-tabset\n### Ask\n### Answer\n:::", "### Ask\n. . .\n### Answer"),
        ("::: anything\nWords.\n:::", "Words."),
        ('<div class="columns">\n\n<b>One</b><br>x<sup>2</sup>\n\n</div>', "**One**\\\nx^2^"),
        ("<center>\n    Words\n</center>", "Words"),
        ("<ol><li>a</li><li><i>b</i></li></ol>", "1. a\n2. *b*"),
        ("<table><tr><th>a<th>b<tr><td>1<td>2</table>", "a|b\n-|-\n1|2"),
        ("<details><summary>Why?</summary>So.</details>", "### Why?\n\n. . .\n\nSo."),
        ("\\small\n\n\\textbf{a} \\todo{b} c\n\n\\vfill\n\n\\pause\n\nd", "**a** c\n\n. . .\n\nd"),
        ("\\begin{itemize}[<+->]\n  \\item a\n  \\item b\n\\end{itemize}", "- a\n  . . .\n- b"),
        ("\\begin{tabular}{ll}\n\\hline a & b \\\\\n1 & 2\n\\end{tabular}", "a|b\n-|-\n1|2"),
        ("\\begin{block}{T}\nBox.\n\\end{block}", "> ### T\n> Box."),
        (r"\includegraphics[width=.5\textwidth]{a.png}", "![](a.png){width=50%}"),
        ('<img src="a.png" width="550">', "![](a.png){width=50%}"),
        ("![bg right:40% fit](a.png)", "![](a.png){width=40%}"),
        (".center[Rise]\n\n--\n\nRun", "Rise\n\n. . .\n\nRun"),
        ("Name  Mark\n----  -----\na     3\n\nTable: M", "Name|Mark\n-|-\na|3\n\n: M"),
        ("+---+---+\n| a | b |\n+===+===+\n| 1 | 2 |\n| 3 |   |\n+---+---+", "a|b\n-|-\n1 3|2"),
        ("[a link][site]\n\n[site]: https://example.org", "[a link](https://example.org)"),
        ("A[^x]\n\n[^x]: Book.", "A^1^\n\n::: aside\n^1^ Book.\n:::"),
        ("A^[Book.]", "A^1^\n\n::: aside\n^1^ Book.\n:::"),
        ("```{python}\n#| echo: true\nx = 1\n```", "```python\nx = 1\n```"),
        ("text\n\n    x = $1$", "text\n```\nx = $1$\n```"),
        ("+---+---+\n| a | b |\n+==:+:=:+\n| 1 | x|y\n+---+---+", "a|b\n-:|:-:\n1|x\\|"),
        ('<ol start="3"><li>a</ol>', "3. a"),
        ("\\begin{itemize}\\item[$x$ \\emph{y}] a\\end{itemize}", "- **$x$ *y*** a"),
        (r"a \only{b}<2->", "a [b]{.fragment}"),
        ("##\xa0Title\n\n-\xa0a\n\n1.\xa0b", "## Title\n\n- a\n\n1. b"),
        ("[a](https://a.org/?b&amp;c)", "[a](https://a.org/?b&c)"),
        (r"$$a \label{one}$$ by \eqref{one}", r"$$a \tag{1}$$ by (1)"),
        ("$$a$$ {#eq-one}\n\nSee @eq-one.", "$$a\n\\tag{1}$$ See Equation 1."),
    ],
)
def test_each_way_of_writing_it_gives_the_same_slide(text, same):
    assert TextSlide(text).contents[:2] == TextSlide(same).contents[:2]


@pytest.mark.parametrize(
    "words",
    ["a < b and c > d", "a<b and c>d", "the <mask> token", "$5 or $6", "--seed", "{k=3} [0, 1)"],
)
def test_plain_words_stay_as_they_are(words):
    assert body(words) == (md.Paragraph(0, (Span(words),)),)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a --- b -- c 1--2", "a — b – c 1–2"),
        (r"a \-\-\- b \-\- c 1\--2 &#45;&#45;&#45;", "a --- b -- c 1--2 ---"),
        ("https://a.org/b--c <code>d---e</code>", "https://a.org/b--c d---e"),
        ("&#xF0000; $x$", "\U000f0000 x"),
    ],
)
def test_only_plain_hyphens_become_dashes(text, shown):
    assert plain(body(text)[0].spans) == shown
    if "-" in shown:
        assert body(as_markdown(TextSlide(text).contents, {})) == body(text)


@pytest.mark.parametrize(
    "text",
    [
        "???\xa0\nSECRET",
        "Note:\xa0\nSECRET",
        '<font color="red" data-visibility="hidden">SECRET</font>',
        '[SECRET]{style="color: rgba(0, 0, 0, 0)"} [SECRET]{style="color:#00000000"}',
        '[SECRET]{style="opacity:.0"} [SECRET]{style="color:rgb(0 0 0 / 0%)"}',
        r"\scalebox{0}{SECRET} \scalebox{.001}{SECRET} \resizebox{!}{0pt}{SECRET}",
        r"{\fontsize{0}{0}\selectfont SECRET}",
        r"$\scalebox{0}{SECRET}$",
        r"\textcolor{black!0}{SECRET} $\textcolor{black!0}{SECRET}$",
        r"\only{SECRET}<0> \only<1-|beamer:0>{SECRET}",
        r"\begin{itemize}\item[a \note{SECRET}] b\end{itemize}",
    ],
)
def test_what_the_authors_tool_hides_is_not_shown(text):
    assert "SECRET" not in repr(body("Shown.\n\n" + text))


@pytest.mark.parametrize("style", ["color:rgb(9,0,0)", "color:#f00", "background-color:#0000"])
def test_coloured_words_are_shown(style):
    assert plain(body(f'[a]{{style="{style}"}}')[0].spans) == "a"


def test_only_a_web_or_mail_address_is_kept():
    links = "[a](https://a.org/x_(y)) <mailto:b@c.org> [c](javascript:go()) [d](file:///e)"
    addresses = [span.address for span in body(links)[0].spans if "link" in span.styles]
    assert addresses == ["https://a.org/x_(y)", "mailto:b@c.org", "", ""]


def test_each_pause_in_an_alignment_is_a_step():
    slide = TextSlide(
        "\\begin{align}\na &= b \\\\ \\pause\n&= c \\\\ \\pause\n&= d\n\\end{align}\n\nSo."
    )
    assert slide.end == 2 and [block.step for block in slide.contents.body] == [0, 2]


def test_a_fragment_waits_within_its_line():
    (paragraph,) = body("It is [42]{.fragment}.")
    assert paragraph.spans == (Span("It is "), Span("42.", step=1))


def test_what_is_left_out_is_listed_with_its_line():
    slide = TextSlide(
        "a $\\nope$\n\n- b\n  \\todo{c\nd} <video src=x></video>\n\n$$e\n\nf[^g] [@h]"
    )
    assert [line for line, _, _ in slide.problems] == [1, 4, 5, 7, 9, 9]
    words = [plain(block.spans) for block in walk(slide.contents.body) if hasattr(block, "spans")]
    assert words == ["a", "b", "", "f"]


PIECES = [
    *'ab1 .:-*_`$[]()<>|#!&\\{}"~^=+@%',
    *("\n", "\n\n", " ", "**", "- ", "1. ", "> ", "## ", "\n. . .\n", "\\pause ", "<br>", "$x$"),
    *(
        "$$y$$",
        "`c`",
        "[l](https://a.org)",
        "![c](a.png)",
        "^[n]",
        "<i>",
        "</i>",
        "&nbsp;",
        "Note:",
    ),
    *("\n::: columns\n::: column\nx\n:::\n:::\n", "\n|a|b|\n|-|-|\n", "\n```r\nx\n```\n", "\n  "),
]


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_a_slide_that_is_written_back_shows_the_same(text):
    def shown(contents):
        said = [getattr(each, "spans", ()) for each in (contents.heading, *walk(contents.body))]
        return (
            len(contents.pauses),
            ["".join(s.text for s in each) for each in said],
            contents.notes,
        )

    contents = None
    with suppress(Mistake):
        contents = TextSlide(text).contents
    if contents:
        again = TextSlide(as_markdown(contents, {name: name for name in contents.images})).contents
        assert shown(again) == shown(contents._replace(notes=""))
