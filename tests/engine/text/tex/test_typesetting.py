"""Formulas as TeX sets them, and nothing of their source beyond what they show."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lectern.engine.errors import LecternError
from lectern.engine.text.tex import as_mathml, in_letters, shown_tex, typeset

PREAMBLE = r"""
\documentclass{beamer} \usepackage{bm} % \newcommand{\R}{SECRET}
\newcommand{\R}{\mathbb{R}} \providecommand{\R}{no} \newcommand\unused{SECRET}
\newcommand{\mat}[1]{\begin{bmatrix}#1\end{bmatrix}} \newcommand{\at}[2][i]{#2^{(#1)}}
\def\first#1#2{#1} \def\odd#1.{} \let\oldphi\phi \renewcommand{\phi}{\varphi}
\DeclareMathOperator*{\best}{best} \DeclarePairedDelimiter{\size}{\lVert}{\rVert}
\newenvironment{vect}{\begin{pmatrix}}{\end{pmatrix}} \definecolor{sea}{RGB}{0,100,200}
\newcommand{\name}{rate}
"""


def glyphs(tex):
    return [shape.content for shape in typeset(tex).shapes if shape.kind == "glyph"]


def height(formula):
    return formula.above + formula.below


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r"\R^n", r"\mathbb{R}^n"),
        (r"\mat{1 & 2 \\ 3 & 4}", r"\begin{bmatrix}1 & 2 \\ 3 & 4\end{bmatrix}"),
        (r"\at x + \at[j]{y}", "x^{(i)} + y^{(j)}"),
        (r"a \first{+}{b} c", "a + c"),
        (r"\phi \oldphi", r"\varphi 𝜙"),
        (r"\best_x \size*{w}", r"\operatorname*{best}_x \left\lVert w \right\rVert"),
        (r"\begin{vect} 1 \end{vect}", r"\begin{pmatrix} 1 \end{pmatrix}"),
        (r"\textcolor{sea}{x}", r"\textcolor[HTML]{0064C8}{x}"),
        (r"\text{the \name}", r"\text{the rate}"),
        (r"\newcommand{\own}{y} \own", "y"),
        ("a % + b\n = 5\\%", r"a = 5\%"),
        ("\\text{two\n  lines}", r"\text{two lines}"),
        ("∑_i a ⊙ b", r"\sum_i a \odot b"),
        (r"\left⌊ \text{\Large a\label{b}} \right⌋", r"\left\lfloor \text{a} \right\rfloor"),
        ("[0,100]", "[0, 100]"),
        (r"\begin{equation}\tag{1} a \end{equation}", r"a \qquad \text{(1)}"),
        (r"\begin{aligned}[t] a &= b \end{aligned}", r"\begin{aligned} a &= b \end{aligned}"),
        (r"\begin{eqnarray} a &=& b \\ &=& c \end{eqnarray}", r"a &= b \\ &= c"),
    ],
)
def test_two_spellings_are_set_alike(written, meant):
    assert typeset(written, True, PREAMBLE) == typeset(meant)


@pytest.mark.parametrize(
    ("tex", "characters"),
    [
        (r"\mathrm{d}x", "d𝑥"),
        (r"\mathbbm{1} \mathbb 1 \mathbf{0} {\bf 1}", "𝟙𝟙𝟎𝟏"),
        (r"\phi \epsilon \partial", "𝜙𝜖𝜕"),
        (r"\bm{x \theta \phi \Sigma 1 \mathrm{y}}", "𝒙𝜽𝝓𝚺𝟏𝐲"),
        (r"\mathbf{X \beta}", "𝐗𝛽"),
        (r"\textbf{a} \textit{h} \texttt{c}", "𝐚ℎ𝚌"),
        (r"\bm{\textcolor{#0072B2}{1}}", "𝟏"),
        (r"\mathbf{1 \hspace{1in} 2}", "𝟏𝟐"),
        (r"\text{if $x$}", "if𝑥"),
        (r"\operatorname{\mathbb{E}}", "𝔼"),
        (r"a \\[4pt] b \\ [c]", "𝑎𝑏[𝑐]"),
        (r"\eqref{label}", "(??)"),
    ],
)
def test_each_letter_has_the_shape_that_tex_gives_it(tex, characters):
    assert glyphs(tex) == glyphs(rf"\text{{{characters}}}")


def test_rows_are_spaced_and_bars_are_sized():
    assert height(typeset(r"a \\[4pt] b")) == pytest.approx(height(typeset(r"a \\ b")) + 0.4)
    bars = [height(typeset(size + r"\|")) for size in (r"\big", r"\Big", r"\bigg", r"\Bigg")]
    assert bars == pytest.approx([1.2, 1.8, 2.4, 3], abs=0.01)


def test_an_arrays_rule_runs_between_its_columns_from_top_to_bottom():
    formula = typeset(r"\begin{array}{c|c} 1 & 2 \\ 3 & \dfrac12 \\ 5 & 6 \end{array}")
    one, two, *_, rule = formula.shapes
    assert one.right < rule.left < rule.right < two.left
    assert (rule.top, rule.bottom) == pytest.approx((-formula.above, formula.below))


def test_a_lit_result_has_a_plate_behind_all_of_it_and_keeps_its_sign():
    plate, *inside = typeset(r"\lit{\frac{1}{2}}").shapes
    assert all(plate.left < s.left and s.right < plate.right for s in inside)
    assert all(plate.top < s.top and s.bottom < plate.bottom for s in inside)
    assert typeset(r"\lit{-1}").width == pytest.approx(typeset("-1").width + 0.6)


def test_pauses_reveal_a_derivation_and_nothing_moves():
    tex = r"\begin{align} a &= \pause -b \\ \pause &= \frac{c}{2} \pause + d \end{align}"
    steps, whole = typeset(tex).steps, typeset(tex.replace(r"\pause", ""))
    assert [step.shapes for step in steps] == [whole.shapes[:n] for n in (2, 4, 8, 10)]
    assert {(s.width, s.above, s.below) for s in steps} == {(whole.width, whole.above, whole.below)}
    letters = ["".join(filter(str.isalpha, step.letters)) for step in steps]
    assert letters == ["a", "ab", "abc", "abcd"]


@pytest.mark.parametrize(
    ("name", "read"),
    [("pmatrix", "(a)"), ("bmatrix", "[a]"), ("Bmatrix", "{a}"), ("vmatrix", "|a|"),
     ("Vmatrix", "‖a‖"), ("cases", "{a"), ("rcases", "a}"), ("matrix", "a")],
)  # fmt: skip
def test_a_screen_reader_gets_a_matrix_with_its_brackets(name, read):
    assert "".join(as_mathml(rf"\begin{{{name}}} a \end{{{name}}}").itertext()) == read


def test_a_title_gets_plain_letters():
    assert (
        in_letters(r"\theta_1^{(i)} \le \frac{a+b}{2} \in \R", PREAMBLE) == "θ₁⁽ⁱ⁾ ≤ (a + b)/2 ∈ ℝ"
    )


def test_words_in_a_subscript_stay_whole():
    assert in_letters(r"J_\text{new} + x_i y") == "J_(new) + xᵢy"


def test_words_that_the_font_lacks_are_left_to_the_window():
    assert [s.content for s in typeset(r"x = \text{身高}").shapes if s.kind == "words"] == ["身高"]


@pytest.mark.parametrize(
    "tex",
    [
        "a % SECRET\n + b",
        r"a \phantom{\text{SECRET}} b^{\vphantom{SECRET} 2} \hphantom{\frac{SECRET}{2}} c",
        r"\first{a}{SECRET} \newcommand{\spare}{SECRET}",
        r"a \label{SECRET} \usepackage[SECRET]{SECRET} \ref{SECRET}",
        r"\cfrac[SECRET]{1}{2} \smash[SECRET]{x} \begin{array}[SECRET]{p{SECRET}} 1 \end{array}",
    ],
)
def test_nothing_but_what_shows_is_given_out(tex):
    formula, shown = typeset(tex, True, PREAMBLE), shown_tex(tex, True, PREAMBLE)
    assert "SECRET" not in shown + formula.letters + repr(formula)
    assert glyphs(shown) == [each.content for each in formula.shapes if each.kind == "glyph"]
    assert typeset(shown).width == pytest.approx(formula.width, abs=0.01)


@pytest.mark.parametrize(
    ("tex", "cause"),
    [
        (r"\frac{1}{2", "matching"),
        ("p = 5%", "percentage"),
        ("x^", "missing"),
        (r"\input{notes.tex}", r"\\input"),
        (r"\odd 1.", r"\\odd"),
        (r"\color{white} 42", "hides"),
        (r"\colorbox{black}{42}", "hides"),
        (r"\color{nocolour} x", "nocolour"),
        (r"\mathllap{42 \hspace{90em}} x", "out of sight"),
        (r"\underbrace{\hspace{99999em}}", "larger"),
        (r"\left(\rule{1em}{1e30em}\right)", "larger"),
        (r"\hspace{NaNem}", "larger"),
        (r"\def\a{\a} \a", "calls itself"),
        (r"\def\a#1{\a{#1#1}} \a x", "calls itself"),
        (r"\def\a{xxxxxxxx} \def\b{\a\a\a\a\a} \def\c{\b\b\b\b\b}" + r"\c" * 50, "longer"),
        (r"\begin{array}{*{50}{*{50}{c|}}} 1 \end{array}", "columns"),
        ("{" * 2000 + "}" * 2000, "levels"),
        (r"a \\" * 1000, "rows"),
        ("x" * 100_000, "longer"),
    ],
    ids=lambda each: each[:30],
)
def test_what_cannot_be_set_rightly_is_refused(tex, cause):
    with pytest.raises(LecternError, match=f"The formula .*{cause}"):
        typeset(tex, True, PREAMBLE)


PIECES = r"""{ } { } [ ] ^ _ & \\ $ x 1 高 #1 * \text \lit \tag \bf \bm \pause \phantom{y} \color
\def \let \a \newcommand \begin{array} \end{array} {c|} \left( \right) \swatch \frac \operatorname
red \overline \xrightarrow \underbrace \binom \sqrt \textcircled \cancel \rule{1em}{1em} \limits"""


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=7).map(" ".join))
def test_any_tex_is_refused_or_has_every_form(tex):
    try:
        formula = typeset(tex)
    except LecternError:
        return
    assert len(typeset(shown_tex(tex)).shapes) == len(formula.shapes)
    assert as_mathml(tex).tag == "math" and "\\" not in formula.letters
