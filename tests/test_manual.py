"""The manual's commands and examples run, its links lead somewhere, and it stays short."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from lectern.engine.labs import TITLES, lab
from lectern.main import main
from tests import ROOT
from tests.engine.lecture.pdfs import write_pdf

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MOST_WORDS = 14_000
COURSE_FILES = "ds3_train.csv", "ex4weights.mat"  # which may not be redistributed


def tokens(page):
    blocks = MarkdownIt().enable("table").parse(page.read_text("utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def code(page, language=""):
    blocks = (token for token in tokens(page) if token.type in ("fence", "code_block"))
    return [block.content for block in blocks if block.info == language]


def anchors(page):
    """As GitHub makes them from headings."""
    parsed = tokens(page)
    headings = (parsed[i + 1].content for i, t in enumerate(parsed) if t.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def addresses(page):
    named = (token.attrGet("href") or token.attrGet("src") for token in tokens(page))
    return [address for address in named if address and "://" not in address]


def leads_somewhere(folder, address):
    name, _, anchor = address.partition("#")
    return (folder / name).exists() and (not anchor or anchor in anchors(folder / name))


COMMANDS = [
    line
    for page in PAGES
    for block in code(page)
    for line in block.replace("\\\n", "").splitlines()
    if line.startswith("lectern ")
]
PROGRAMS = [
    pytest.param(program, id=page.stem) for page in PAGES for program in code(page, "python")
]


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """With the files that the manual has told its reader to save."""
    monkeypatch.chdir(tmp_path)
    Path("descent.py").write_text(code(ROOT / "docs/own-lessons.md", "python")[0], "utf-8")
    Path("week-3.md").write_text(code(ROOT / "docs/writing.md", "markdown")[0], "utf-8")
    write_pdf(tmp_path / "slides.pdf", *"ABC")


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_runs(command, readers_folder, request, capsys):
    words = shlex.split(command.replace("assets/", f"{ROOT.as_posix()}/assets/"))[1:]
    for name in filter(command.__contains__, COURSE_FILES):
        shutil.copy(next(request.getfixturevalue("reference").rglob(name)), name)
    assert main(words) == 0
    printed = capsys.readouterr().out
    if "--out" in words:
        assert Path(words[words.index("--out") + 1]).stat().st_size
    else:
        assert json.loads(printed) if words[0] == "run" else printed


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_program_runs(program):
    exec(program, {"__name__": __name__})


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_and_their_anchors_exist(page):
    links = [page.name + link if link[0] == "#" else link for link in addresses(page)]
    assert [link for link in links if not leads_somewhere(page.parent, link)] == []


def test_the_source_names_only_pages_that_exist():
    folders = ROOT / "engine", ROOT / "gui", ROOT / "assets", ROOT / ".ci"
    files = [*ROOT.glob("*.py"), *(file for folder in folders for file in folder.rglob("*.py"))]
    source = "".join(file.read_text("utf-8") for file in files)
    named = re.findall(r"\bdocs/[\w-]+\.md(?:#[\w-]+)?", source)
    assert named and [link for link in named if not leads_somewhere(ROOT, link)] == []


def test_every_page_and_picture_can_be_reached():
    linked = {Path(link.partition("#")[0]).name for page in PAGES for link in addresses(page)}
    assert {file.name for file in (ROOT / "docs").iterdir()} <= linked


@pytest.mark.parametrize("name", TITLES)
def test_a_labs_page_names_all_its_lessons(name):
    page = (ROOT / "docs" / f"{name}.md").read_text("utf-8")
    assert [each.name for each in lab(name).lessons if f"`{each.name}`" not in page] == []


def test_it_stays_short():
    assert sum(len(page.read_text("utf-8").split()) for page in PAGES) < MOST_WORDS
