import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from pypdf import PdfReader

from lectern.engine.core.frame import frame_of
from lectern.engine.lecture.file import read_lecture, write_lecture
from lectern.engine.lecture.ink import BOARD, Stroke
from lectern.main import main
from tests.engine.lecture.scenes import stage_of

pytestmark = pytest.mark.usefixtures("prepared")
LECTURE = """# Words

First, [a paper](https://example.org/a_(b)é) and [no link](file:///etc/passwd)

. . .

Second

# Hidden {visibility="hidden"}

# EM

```lectern
lab = "em"
lesson = "steps"
at = 0
steps = 3
```

# Proof

```lectern
lab = "fisher"
lesson = "jensen"
at = 0
steps = 7
```
"""
BEAMER = r"""\documentclass{beamer} \begin{document}
\begin{frame}{Same} One \pause two \only<2>{replaced}\only<3>{three} \end{frame}
\begin{frame}{Same} Four \end{frame}
\begin{frame}[noframenumbering]{Extra} Five \pause six \end{frame}
\end{document}"""


def handout(lecture, *options):
    out = lecture.with_name("handout.pdf")
    assert main(["export", str(lecture), "--handout", "--out", str(out), *options]) == 0
    return out


def words_of(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(pdf).pages]


@pytest.fixture
def lecture(tmp_path):
    (tmp_path / "week.md").write_text(LECTURE, "utf-8")
    return tmp_path / "week.md"


def test_each_scene_comes_once_as_it_ends_with_its_number_and_links(lecture):
    text, demo, proof = pages = words_of(out := handout(lecture))
    assert [page[-1] for page in pages] == ["1", "2", "3"]
    assert "First" in text
    assert "Second" in text
    assert frame_of(stage_of("em", "steps").seek(3)).caption.sentence in demo
    lines = frame_of(stage_of("fisher", "jensen").seek(7)).caption.lines
    assert len(lines) == 5
    assert all(line.rule in proof for line in lines)
    links = {each.get_object()["/A"]["/URI"] for each in PdfReader(out).pages[0]["/Annots"]}
    assert links == {"https://example.org/a_%28b%29%C3%A9"}


@pytest.mark.parametrize(("lab", "lesson"), [("fisher", "direction"), ("em", "m-step")])
def test_a_derivation_is_whole_however_long(tmp_path, lab, lesson):
    block = f'```lectern\nlab = "{lab}"\nlesson = "{lesson}"\nat = 0\nsteps = 10\n```'
    (tmp_path / "a.md").write_text(f"# Proof\n\n{block}")
    words, stage = " ".join(words_of(handout(tmp_path / "a.md"))), stage_of(lab, lesson)
    rules = {line.rule for n in range(11) for line in frame_of(stage.seek(n)).caption.lines}
    assert len(rules) > 5
    assert [rule for rule in rules if rule[:25].strip() not in words] == []


def test_it_has_the_ink_of_every_pause_and_the_board(lecture):
    def has_ink(pdf):
        with pypdfium2.PdfDocument(pdf.read_bytes()) as document:
            pixels = (np.array(page.render(1).to_pil()) for page in document)
            return [bool((each == (255, 0, 255)).all(axis=2).any()) for each in pixels]

    ink = (Stroke(n, "pen", "#ff00ff", (1640, 922), (100, 500, 900, 500)) for n in (0, BOARD))
    inked = replace(read_lecture(lecture).scenes[0], ink=tuple(ink))
    write_lecture((inked,), saved := lecture.with_suffix(".lectern"))
    assert has_ink(handout(saved)) == [True, True]
    assert has_ink(handout(saved, "--no-ink")) == [False]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_of_a_beamer_frame_it_has_the_last_overlay(tmp_path):
    (tmp_path / "deck.tex").write_text(BEAMER)
    for _ in range(2):
        subprocess.run(["pdflatex", "deck"], cwd=tmp_path, input=b"", capture_output=True)
    first, second, third = words_of(handout(tmp_path / "deck.pdf"))
    assert "three" in first
    assert "Four" in second
    assert "six" in third


def test_it_is_only_a_pdf(lecture, capsys):
    assert main(["export", str(lecture), "--handout", "--out", str(lecture.parent / "a.html")]) == 2
    assert "End its name in .pdf" in capsys.readouterr().err


def test_the_window_exports_it(app, answers, lecture):
    app.window.files.open(lecture)
    app.settle()
    answers.files.append(out := lecture.with_name("out.pdf"))
    app.menu("File", "Export", "Handout (PDF)…")
    assert [page[-1] for page in words_of(out)] == ["1", "2", "3"]
