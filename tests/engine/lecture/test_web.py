import re
import shutil
import subprocess
from functools import cache

import pytest

from lectern.engine import labs
from lectern.engine.core.frame import frame_of
from lectern.engine.lecture.gestures import without_gestures
from lectern.engine.lecture.web.formulas import WIDEST, formula_html
from lectern.engine.lecture.web.readouts import readouts
from lectern.engine.lecture.web.resources import Resources
from lectern.engine.text.formulas import text
from lectern.engine.text.tex import as_mathml, typeset
from lectern.engine.text.tex.breaking import broken
from lectern.engine.text.tex.portable import portable_tex
from tests.engine.lecture.scenes import stage_of


@cache
def stages(lab):
    return [stage_of(lab, lesson.name) for lesson in labs.lab(lab).lessons]


def pieces(tex, widest=WIDEST):
    def flat(piece):
        return [x for each in piece for x in flat(each)] if isinstance(piece, list) else [piece]

    return [each.letters.replace(" ", "") for each in flat(broken(typeset(tex), True, widest))]


@pytest.mark.parametrize(
    ("tex", "widest", "expected"),
    [
        ("a + b = c + d", 99, ["a+b=c+d"]),
        ("a + b = c + d", 4, ["a+b", "=c+d"]),
        (r"f(a + b) + g = -1 \quad x", 4.5, ["f(a+b)", "+g", "=−1", "x"]),
        (r"\begin{aligned} a &= b \\ &= c + d \end{aligned}", 3.8, ["a=b", "=c+d"]),
        (r"a \not= b", 2, ["a", "≠b"]),
        (r"\frac{a + b}{c} = \left( d + e \right)", 1, ["(a+b)/c", "=(d+e)"]),
        (r"\color{red} a = b", 1, ["a=b"]),
    ],
)
def test_a_formula_breaks_where_a_typesetter_would(tex, widest, expected):
    assert pieces(tex, widest) == expected


def test_the_tex_to_copy_is_plain_latex():
    tex = r"\textcolor{#0072B2}{θx} \pause ≤ \lit{2×10⁻⁶} \text{λ of $α$}"
    assert " ".join(portable_tex(tex).split()) == (
        r"\textcolor[HTML]{0072B2}{\theta x} \le {2\times10^{-6}} \text{$\lambda$ of $\alpha$}"
    )


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_sets_the_tex_that_is_copied_from_any_lesson(tmp_path):
    formulas = set()
    for lab in labs.TITLES:
        for step in range(8):
            for caption in (frame_of(each.seek(step)).caption for each in stages(lab)):
                formulas |= {
                    caption.formula,
                    *(x.left + x.relation + x.right for x in caption.lines),
                }
    body = "\n".join(rf"\[ {portable_tex(each)} \]" for each in sorted(formulas))
    packages = r"\documentclass{article}\usepackage{mathtools,amssymb,xcolor}\def\cancel{}"
    (tmp_path / "a.tex").write_text(rf"{packages}\begin{{document}}{body}\end{{document}}", "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "a"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True).stdout
    assert sorted({*re.findall(rb"(?m)^! .*", said)}) == []


def test_mathml_has_the_formulas_shape_and_keeps_text_as_text():
    made = as_mathml(r"\frac{x^2_i}{3} = \lit{\begin{bmatrix}1&2\\3&4\end{bmatrix}}" + text("<b>}"))
    assert [each.text for each in made.find(".//mfrac/msubsup")] == ["x", "i", "2"]
    assert ["".join(row.itertext()) for row in made.iter("mtr")] == ["12", "34"]
    assert made.find(".//mtext").text == "<b>}"
    assert as_mathml(r"\cancel{x}").find(".//menclose//mi").text == "x"


@pytest.mark.parametrize("lab", labs.TITLES)
def test_every_lesson_keeps_its_digits_and_invites_no_gesture(lab):
    for stage in stages(lab):
        for step in range(8):
            frame = without_gestures(frame_of(stage.seek(step)))
            words = [frame.caption.title, frame.caption.sentence, frame.verdict, *frame.notices]
            for panel in frame.live.panels:
                parts = readouts(panel.title, panel, (), Resources())
                words += ("".join(each.itertext()) for each in parts)
            assert not re.search(r"(?i)\b(drag|click|hover|draw a digit)\b", " ".join(words))
        if "#" not in (formula := frame.caption.formula):
            spoken = "".join(formula_html(formula, Resources()).find(".//math").itertext())
            assert sorted(filter(str.isdigit, spoken)) == sorted(filter(str.isdigit, formula))
