"""The exported notebook's own check passes the textbook's answer, and catches each classic mistake.

Most scenes here are chosen to hide mistakes: λ = 0, α = 1, P = Q, σ = 1, one component, θ = 0.
"""

import inspect
import json

import numpy as np
import pytest

from lectern.main import main
from tests.engine.homework import textbook

UNIFORM = "--set p=[1,1,1,1] --set q=[1,1,1,1]"
SCENES = [
    (textbook.backpropagation, "network --lesson backprop"),
    (textbook.backpropagation, "network --lesson triangle --set init=zeros --set rate=1"),
    (textbook.backpropagation_with_W_and_b, "network --lesson backprop --set notation=wb"),
    (textbook.cost, "network --lesson cost --set l2=0 --step 1"),
    (textbook.gate, "network --lesson gates --step 0"),
    (textbook.one_point, "network --lesson backprop --step 4"),
    (textbook.loop, "network --lesson loop --step 4"),
    (textbook.unrolling, "network --lesson unroll --set units=1 --step 1"),
    (textbook.gradient_check, "network --lesson recipe --set l2=0 --step 5"),
    (textbook.confusion, "network --lesson digits --set epochs=1 --step 4"),
    (textbook.entropy, "fisher --lesson entropy"),
    (textbook.entropy, f"fisher --lesson entropy {UNIFORM}"),
    (textbook.codes, "fisher --lesson codes"),
    (textbook.jensen, f"fisher --lesson jensen {UNIFORM} --set unit=nats"),
    (textbook.chain_rule, "fisher --lesson chain --set p=[1,1,1,1,1,1] --set q=[1,1,1,1,1,1]"),
    (textbook.likelihood, "fisher --lesson likelihood --set samples=1"),
    (textbook.likelihood, "fisher --lesson loss"),
    (textbook.shift, "fisher --lesson shift --set shift=[0.5,0]"),
    (textbook.score, "fisher --lesson score"),
    (textbook.direction, "fisher --lesson direction --set family=gaussian"),
    (textbook.natural_step, "fisher --lesson natural --set family=gaussian --set rule=rate"),
    (textbook.logistic, "fisher --lesson logistic --step 0"),
    (textbook.e_step, "em --step 1"),
    (textbook.e_step, "em --set k=1 --step 1"),
    (textbook.m_step, "em"),
    (textbook.m_step, "em --set k=1 --set points=100000 --step 2"),
    (textbook.labelled_m_step, "em --lesson labels"),
    (textbook.labelled_m_step, "em --lesson labels --set alpha=1"),
    (textbook.derived_m_step, "em --lesson m-step"),
    (textbook.hard_e_step, "em --set method=kmeans --set k=1 --step 1"),
    (textbook.proof, "em --lesson proof --set reveal=0 --set theta=1 --set old=1"),
    (textbook.criteria, "em --lesson choosing --set k=2"),
    (textbook.assign, "palette --set k=2 --step 1"),
    (textbook.move, "palette --step 2"),
    (textbook.bits, "palette --lesson bits --set k=4"),
]


@pytest.fixture
def checked(tmp_path, capsys):
    """Exports a scene, and returns what its notebook prints of an answer, perhaps once edited."""

    def export(scene):
        assert main(["export", *scene.split(), "--out", str(tmp_path / "a.ipynb")]) == 0
        cells = json.loads((tmp_path / "a.ipynb").read_text("utf-8"))["cells"]
        *setting_up, checking = (cell["source"] for cell in cells if cell["cell_type"] == "code")
        exec("\n".join(setting_up), notebook := {})

        def printed(answer, old="", new=""):
            source = inspect.getsource(answer)
            source = source[source.index("\ndef ") :]
            assert old in source
            exec(source.replace(old, new), student := dict(vars(textbook)))
            capsys.readouterr()
            with np.errstate(all="ignore"):
                exec(checking, notebook | {"step": student[answer.__name__]})
            return capsys.readouterr().out

        return printed

    return export


@pytest.mark.parametrize(("answer", "scene"), SCENES, ids=[scene for _, scene in SCENES])
def test_the_textbook_passes_and_every_classic_mistake_is_caught(checked, answer, scene):
    printed = checked(scene)
    assert (said := printed(answer)).endswith("All correct.\n"), said
    edits = textbook.MISTAKES[answer]
    assert [name for name, edit in edits.items() if " is off" not in printed(answer, *edit)] == []


def test_every_answer_is_tried():
    assert {answer for answer, _ in SCENES} == textbook.MISTAKES.keys()


def test_a_mistake_that_the_step_hides_is_shown_with_the_numbers_that_reveal_it(checked):
    printed, answer = checked("network --lesson backprop"), textbook.backpropagation
    said = printed(answer, *textbook.MISTAKES[answer]["bias_regularised_in_D"])
    own, _, further = said.partition("Right on this step's numbers, but not on further(answers, 1)")
    assert "✗" not in own
    assert "lambda_ = 1.5" in further
    assert "✗ D2 is off in 1 of 6 entries. At index [0, 0]" in further
    assert "Begin with D2" in further


def test_five_significant_figures_pass(checked):
    rounded = "{k: np.vectorize(lambda v: float(f'{v:.5g}'))(v) for k, v in locals().items()}"
    assert "All correct" in checked("fisher --lesson entropy")(
        textbook.entropy, "locals()", rounded
    )


def test_an_answer_that_assumes_a_size_is_told_so(checked, capsys):
    with pytest.raises(IndexError):
        checked("em --step 1")(textbook.e_step, "    return", "    w[:, 3]\n    return")
    assert "Does it take every size from its inputs?" in capsys.readouterr().out
