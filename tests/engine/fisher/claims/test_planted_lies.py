from importlib import import_module

import pytest

from lectern.engine.core.frame import frame_of
from lectern.engine.fisher.lessons import LAB


@pytest.mark.parametrize("name", [each.name for each in LAB.lessons])
def test_each_lessons_sweep_notices_a_false_title_formula_and_legend(lesson, name):
    facts = import_module(f"tests.engine.fisher.claims.test_{name.replace('-', '_')}").facts
    step = {"chain-proof": 1, "score-proof": 4}.get(name, 2)  # one with a highlighted number
    assert facts.unnoticed(frame_of(lesson(name, step))) == []
