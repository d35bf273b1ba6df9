"""What import-linter cannot say without naming every lab."""

import ast

import pytest

from lectern.engine.labs import TITLES
from tests import ROOT

FRAME_FOR_MATHS = {"arrays", "errors", "progress"}


def imported(file):
    """Our modules that a file imports, each as its names from `engine` or `gui` on."""
    package = file.relative_to(ROOT).parent.parts
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            start = ("lectern", *package[: len(package) - node.level + 1]) if node.level else ()
            module = (*start, *filter(None, (node.module or "").split(".")))
            if module[0] == "lectern":
                yield from ((*module[1:], alias.name) for alias in node.names)


@pytest.mark.parametrize("top", ["engine", "gui"])
def test_few_files_lie_loose_and_only_a_lab_imports_itself(top):
    assert len(list((ROOT / top).glob("*.py"))) <= 8
    for file in (ROOT / top).rglob("*.py"):
        labs = {names[1] for names in imported(file)} & TITLES.keys()
        assert labs <= {file.relative_to(ROOT).parts[1]}, file


@pytest.mark.parametrize("lab", TITLES)
def test_a_labs_mathematics_stands_alone(lab):
    for file in (ROOT / "engine" / lab / "maths").rglob("*.py"):
        for names in imported(file):
            assert names[1] in FRAME_FOR_MATHS or names[1:3] == (lab, "maths"), file
