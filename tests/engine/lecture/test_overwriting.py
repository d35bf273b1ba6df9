"""No export destroys a lecture's source or the lecturer's work, and hidden scenes are in none."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader

from lectern.engine.errors import LecternError
from lectern.engine.lecture import archive
from lectern.engine.lecture.file import read_lecture, write_lecture
from lectern.engine.lecture.ink import Stroke
from lectern.engine.lecture.scene import SideWords
from lectern.engine.lecture.slide import TextSlide
from lectern.main import main
from tests import ROOT
from tests.engine.lecture.pdfs import write_pdf
from tests.engine.lecture.scenes import holds

DEMO = '```lectern\nlab = "{}"\nsteps = 1\n{}\n```\n'


@pytest.fixture(autouse=True)
def in_a_folder(qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def export(words):
    return main(["export", *words.split()])


def is_refused(words, capsys):
    """And with --force it is not."""
    target = Path(words.split("--out ")[1].split()[0])
    before = target.read_bytes()
    refused = export(words) == 2 and target.read_bytes() == before
    told = "--force" in capsys.readouterr().err
    return refused and told and export(f"{words} --force") == 0 and target.read_bytes() != before


def save(source, name="talk.lectern", **changes):
    write_lecture(
        tuple(replace(s, **changes) for s in read_lecture(Path(source)).scenes), Path(name)
    )


@pytest.mark.parametrize("since", ["moved", "renamed", "made again"])
@pytest.mark.parametrize("options", ["", "--worksheet"])
def test_a_saved_lectures_pdf_is_not_replaced(capsys, since, options):
    write_pdf(pdf := Path("talk.pdf"), *"AB")
    Path("talk.md").write_text("![](talk.pdf)\n\n## Demo\n" + DEMO.format("em", ""))
    save("talk.md")
    Path("moved").mkdir()
    pdf = pdf.rename("other.pdf" if since == "renamed" else "moved/talk.pdf")
    if since == "made again":
        write_pdf(pdf, *"ABC")
    assert is_refused(f"talk.lectern --out {pdf} {options}", capsys)


def test_a_saved_lectures_images_are_not_replaced(capsys):
    for name in ("plot.png", "photo.png"):
        Image.effect_noise((30, 20), 60).save(name)
    photo = DEMO.format("palette", 'data = "photo.png"')
    Path("talk.md").write_text(f"## A\n{photo}## B\n![](plot.png)")
    assert export("talk.md --out plot.png") == 2
    save("talk.md")
    assert is_refused("talk.lectern --out plot.png", capsys)
    assert is_refused("talk.lectern --out photo.png", capsys)


def test_a_pdf_that_lectern_did_not_make_is_not_replaced_by_a_lab(capsys):
    write_pdf(Path("slides.pdf"), "A")
    assert is_refused("em --iterations 0 --out slides.pdf", capsys)


@pytest.mark.parametrize(
    "suffix", ["pdf", "png", "svg", "html", "gif", "lectern", "lectern --notes"]
)
def test_an_earlier_export_is_replaced_even_under_a_sources_name(suffix):
    write_pdf(Path("talk.pdf"), "A")
    Image.new("RGB", (9, 9)).save("talk.png")
    Path("talk.md").write_text("![](talk.pdf)\n\n## B\n![](talk.png)")
    save("talk.md", notes="mine", ink=(Stroke(0, "pen", "#000000", (1600, 900), (5, 5)),))
    Path("out").mkdir()
    assert [export(f"talk.lectern --size 320x180 --out out/talk.{suffix}") for _ in "12"] == [0, 0]


@pytest.mark.parametrize("how", ["saved", "with notes", "format 2", "damaged", "itself"])
def test_a_lecture_with_the_lecturers_work_is_not_replaced(capsys, how):
    Path("t.md").write_text("## A\n::: notes\nmine\n:::")
    if how == "with notes":
        export("t.md --out t.lectern --notes")
    elif how == "format 2":
        shutil.copy(ROOT / "tests/fixtures/format2/slides/slides.lectern", "t.lectern")
    else:
        save("t.md", "t.lectern", notes="")
    if how == "damaged":
        Path("t.lectern").write_bytes(Path("t.lectern").read_bytes()[:99])
    assert is_refused(f"{'t.lectern' if how == 'itself' else 't.md'} --out t.lectern", capsys)


def test_a_hidden_scene_is_in_no_export_but_the_lecturers_own(capsys):
    demos = "## Shown\n" + DEMO.format("em", "") + "## SECRET\n" + DEMO.format("network", "")
    Path("t.md").write_text(demos + "## SECRET\nwords")
    first, *others = read_lecture(Path("t.md")).scenes
    write_lecture((first, *(replace(s, hidden=True) for s in others)), Path("t.lectern"))
    for name in ("a.pdf", "a.html", "a.ipynb", "a.lectern", "own.lectern --notes", "b.pdf --key"):
        assert export(f"t.lectern --out {name}") == 0
    assert len(PdfReader("a.pdf").pages) == 2
    asked = [page.get_textpage().get_text_range()[:20] for page in pypdfium2.PdfDocument("b.pdf")]
    assert len(asked) == 2 and "E-step" in asked[0] and "M-step" in asked[1]
    assert "SECRET" not in Path("a.html").read_text("utf-8") + Path("a.ipynb").read_text()
    assert not holds(Path("a.lectern"), "SECRET")
    capsys.readouterr()
    main(["run", "own.lectern"])
    assert [s.get("hidden") for s in json.loads(capsys.readouterr().out)["scenes"]] == [None, 1, 1]
    save("t.md", hidden=True)
    assert export("talk.lectern --out a.pdf") == 2 and "hidden" in capsys.readouterr().err


def test_too_much_json_is_called_that(monkeypatch):
    Path("t.md").write_text("## A")
    save("t.md", notes="x" * 2_000_000)
    monkeypatch.setattr(archive, "MOST_JSON", 1 << 20)
    for action in (lambda: save("t.md", notes="x" * 2_000_000), lambda: save("talk.lectern")):
        with pytest.raises(LecternError, match="more than 1 MB of text, ink and settings"):
            action()


def test_a_copy_whose_only_notes_are_beside_a_demo_is_not_replaced(capsys):
    Path("talk.md").write_text("## A\n" + DEMO.format("em", ""))
    save("talk.md", side_words=SideWords(TextSlide("Shown. <!-- Ask first. -->")))
    assert export("talk.lectern --notes --out own.lectern") == 0
    assert is_refused("talk.lectern --out own.lectern", capsys)
