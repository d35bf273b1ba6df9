from importlib import import_module

import pytest

from lectern.engine.core.frame import frame_of
from lectern.engine.fisher.lessons import LAB


@pytest.fixture(params=[each.name for each in LAB.lessons])
def name(request):
    return request.param


@pytest.fixture
def facts(name):
    return import_module(f"tests.engine.fisher.claims.test_{name.replace('-', '_')}").facts


def test_the_words_over_two_runs_are_true(lesson, name, facts):
    assert [*facts.faults(frame_of(lesson(name, 1).compare().seek(4)))] == []


def test_each_lessons_sweep_notices_a_false_title_formula_and_legend(lesson, name, facts):
    step = {"chain-proof": 1, "score-proof": 4}.get(name, 2)  # one with a highlighted number
    assert facts.unnoticed(frame_of(lesson(name, step))) == []
