import pytest

from lectern.engine.text.markdown.mathml import in_letters, mathml
from lectern.engine.text.markdown.tex import typeset


def height(tex):
    formula = typeset(tex, True)
    return formula.above + formula.below


def outlines(tex):
    return typeset(tex, True).svg


@pytest.mark.parametrize(
    ("tex", "reason"),
    [
        (r"\frac{a}", "lacks an argument"),
        (r"{a", "{ with no }"),
        (r"a}", "} with no {"),
        (r"x^", "unfinished"),
        (r"\left( x", "unfinished"),
        (r"\thetta", "thetta"),
        (r"a & b", "has &"),
        (r"\begin{tikzpicture}a\end{tikzpicture}", "tikzpicture"),
        (r"\def\a{\a\a}\a", "no macros"),
        (r"\input{notes.tex}", "input"),
        (r"\textcolor{url(x)}{a}", "colour"),
        ("{" * 30 + "x" + "}" * 30, "too deeply"),
        (r"5% of x", "hides the rest"),
        (r"\text{if $x>0$}", "inside"),
        ("x" * 2001, "2,000"),
    ],
)
def test_a_slip_is_named(tex, reason):
    with pytest.raises(ValueError, match=reason):
        mathml(tex, True)


@pytest.mark.parametrize(
    ("tex", "same"),
    [
        (r"\phi", "𝜙"),
        (r"\epsilon", "𝜖"),
        (r"\mathbb E", r"\mathbb{E}"),
        (r"\operatorname*{arg\,min}_j", r"\arg\min_j"),
        (r"\mathbf{1}", "𝟏"),
        (r"\mathbf{xy}", "{𝐱𝐲}"),
        (r"a \mathrel{+}= b", "a += b"),
        (r"\begin{aligned}a&=b\\\end{aligned}", r"\begin{aligned}a&=b\end{aligned}"),
        (r"a \not= b", r"a \neq b"),
    ],
)
def test_spellings_that_tex_sets_alike(tex, same):
    assert outlines(tex) == outlines(same)


@pytest.mark.parametrize(
    "tex", [r"a \mathrel{+}= b", r"\mathop{E}_x a b", r"a \mathbin{*} b c\text{}"]
)
def test_no_symbol_is_dropped(tex):
    assert outlines(tex).count("<path") == 4


def test_a_matrix_keeps_its_own_brackets_beside_a_tall_fraction():
    row, tall = r"\begin{bmatrix}a&b\end{bmatrix}", r"\dfrac{\dfrac{a}{b}}{\dfrac{c}{d}}"
    apart = typeset(row, True).width + typeset(tall, True).width
    assert height(tall + row) == pytest.approx(height(tall), abs=0.01)
    assert typeset(tall + row, True).width == pytest.approx(apart, abs=0.25)


def test_limits_go_under_only_on_display():
    for tex in (r"\max_k a", r"\sum_{i=1}^n a"):
        assert typeset(tex, True).below > typeset(tex, False).below + 0.1
        assert typeset(tex, True).width < typeset(tex, False).width


def test_a_sign_is_closer_than_a_subtraction():
    def width(tex):
        return typeset(tex, True).width

    assert width("a=-b") - width("a=b") < width("a=c-b") - width("a=cb") - 0.3


@pytest.mark.parametrize(
    ("tex", "words"),
    [
        (r"\theta^T x = 0", "θᵀx = 0"),
        (r"\frac{a+b}{2}", "(a + b)/2"),
        (r"e^{-z} x_1", "e^(−z)x₁"),
        (r"\text{a<b \& c}", "a<b & c"),
    ],
)
def test_a_formula_in_plain_letters_keeps_its_meaning(tex, words):
    assert " ".join(in_letters(mathml(tex, False)).split()) == words


def test_a_subscript_stands_clear_of_a_p():
    def added(letter):
        return typeset(rf"{letter}_\theta", False).width - typeset(letter, False).width

    assert added("P") > 0.9 * added("Q")
