"""Own lessons for tests: the manual's example, and variations on it."""

import re
from textwrap import dedent, indent

from lectern.engine.core.stage import Stage
from lectern.engine.own.loading import lab_of_file
from tests import ROOT

DESCENT = re.search(
    r"```python\n(.*?)```", (ROOT / "docs" / "own-lessons.md").read_text("utf-8"), re.DOTALL
)[1]
STEP = "        slope = np.array([2, 20]) * state.theta\n"
DRAW = '        slide.curve("J")\n'


def with_step(lines, code=DESCENT):
    """These lines come first in `step`."""
    return code.replace(STEP, indent(dedent(lines), " " * 8) + "\n" + STEP)


def with_draw(lines, code=DESCENT):
    """These lines come last in `draw`."""
    return code.replace(DRAW, DRAW + indent(dedent(lines), " " * 8) + "\n")


def line_of(words, code):
    return next(n for n, line in enumerate(code.splitlines(), 1) if words in line)


def written(folder, code=DESCENT, name="descent.py"):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(code, "utf-8")
    return folder / name


def stage_of(path, **settings):
    lab = lab_of_file(path)
    return Stage.open(lab, lab.lessons[0], settings)


def theta(step, rate=0.04, start=(-2.5, 0.8)):
    """In closed form."""
    return [start[0] * (1 - 2 * rate) ** step, start[1] * (1 - 20 * rate) ** step]


ON_A_TABLE = DESCENT.replace("slider, tex", "TableSettings, slider, tex").replace(
    "    steps = 30\n", "    steps = 30\n    takes_file = True\n    settings: TableSettings\n"
)
ON_A_TABLE = ON_A_TABLE.replace(
    "np.array([-2.5, 0.8])",
    "self.settings.table_points().xy.mean(axis=1) if self.settings.source else np.ones(2)",
)
TABLE = "a,b,student\n" + "".join(f"{i / 7},{i % 3 / 4},Person {i}\n" for i in range(15))
