"""Each export of a lecture, small and ten times as large, timed as a whole command."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.inputs import write_inked, write_markdown, write_pages
from tests.benchmarks.measure import growth, lectern

STEPS = "import tests; from lectern import api; [s.numbers for s in api.steps('network')[:{}]]"
SUFFIXES = "png", "svg", "pdf", "html", "gif", "ipynb", "md", "lectern"


def rows():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def command(words, given):
            with tempfile.TemporaryDirectory() as out:
                lectern(*(word.format(given, out=Path(out, "out")) for word in words.split()))

        scenes = "10 to 100 scenes", [write_markdown(folder / f"{n}.md", n) for n in (10, 100)]
        pages = "20 to 200 pages", [write_pages(folder / f"{n}.pdf", n) for n in (20, 200)]
        inked = [write_inked(folder / f"ink-{n}.lectern", n) for n in (100, 1000)]
        for what, words, (grown, inputs) in (
            ("`run` a Markdown lecture", "run {}", scenes),
            ("`run` a PDF", "run {}", pages),
            *(
                (f"`export` as {suffix.upper()}", f"export {{}} --out {{out}}.{suffix}", scenes)
                for suffix in SUFFIXES
            ),
            ("`export` as MP4, 640×360", "export {} --size 640x360 --out {out}.mp4", scenes),
            ("`export` a handout", "export {} --handout --out {out}.pdf", scenes),
            ("`export` a worksheet's key", "export {} --key --out {out}.pdf", scenes),
            ("`export` a PDF as slides", "export {} --out {out}.pdf", pages),
            ("`export` a PDF for students", "export {} --out {out}.lectern", pages),
            ("`export` ink as PDF", "export {} --out {out}.pdf", ("100 to 1,000 strokes", inked)),
        ):
            yield growth(f"{what}, {grown}", partial(command, words), inputs)
    one_step = partial(command, "run em --iterations 0 --step 0 --set points={}")
    yield growth("`run --step`, 500 to 5,000 points", one_step, (500, 5000))
    yield growth("`api.steps`, 30 to 300 steps", _steps_in_python, (30, 300))


def _steps_in_python(count):
    subprocess.run([sys.executable, "-c", STEPS.format(count)], check=True)
