"""Whole decks in Pandoc's and Quarto's Markdown, and their structure against Pandoc's own."""

import json
import re
import shutil
import subprocess

import pytest
from PIL import Image

from lectern.engine.errors import LecternError
from lectern.engine.lecture.file import read_lecture
from lectern.engine.text.markdown import blocks as md
from lectern.engine.text.markdown.blocks import plain, walk

needs_pandoc = pytest.mark.skipif(not shutil.which("pandoc"), reason="Pandoc is not installed")


@pytest.fixture
def deck(tmp_path):
    def read(text, suffix=".md", **files):
        for name, content in files.items():
            (tmp_path / name.replace("_dot_", ".")).write_text(content, "utf-8")
        (tmp_path / f"talk{suffix}").write_text(text, "utf-8")
        return read_lecture(tmp_path / f"talk{suffix}").manuscript

    return read


def pandoc(text, *options):
    done = subprocess.run(
        ["pandoc", *options], input=text.encode(), capture_output=True, check=True
    )
    return done.stdout.decode()


def words(scene):
    contents = scene.content.contents
    return [plain(b.spans, contents.macros) for b in walk(contents.body) if hasattr(b, "spans")]


@needs_pandoc
@pytest.mark.parametrize(
    "text",
    [
        "---\ntitle: Lines\nauthor: A\n---\n\n## First\n\nText.",
        "% Lines\n% A\n% Spring\n\n## First\n\nText.",
        "# Course\n\n## Part\n\n### One\n\n- a\n\n### Two\n\n- b",
        "# Part\n\n## One\n\ntext\n\n### Within\n\nmore\n\n## Two\n\n### Within\n\ntext",
        "# One\n\n- a\n\n### Within\n\nb\n\n# Two\n\n- b",
        "Before.\n\n## One {.smaller #a}\n\na\n\n---\n\nb\n\n* * *\n\n## Two\n\nc",
        "Part\n====\n\nOne\n---\n\na\n\n```\n## code\n---\n```\n\n> ## quoted",
        "## One\n\na\n\n::: notes\nso\n\n## said\n:::\n\n<!--\n## gone\n-->\n\n## Two\n\nb",
        "## One\n\nName  Mark\n----  ----\na     3\n\n## Two\n\n----  ---\na     3\n----  ---",
        "## One\n\n-------\nA   B\n--- ---\na   b\n\nc   d\n-------\n\ntext",
    ],
)
def test_slides_begin_where_pandocs_do(deck, text):
    slides = pandoc(text, "--standalone", "--to=dzslides", "--metadata=pagetitle:x")
    slides = re.sub(r'(?s)<div class="notes".*?</div>|<!--.*?-->', "", slides)
    starts = re.findall(r"<section[^>]*>\s*(?:<h\d[^>]*>(.*?)</h\d>)?", slides)
    assert [scene.title for scene in deck(text).scenes] == starts


def census(node):
    """The formulas, images, links, tables and footnotes in Pandoc's tree, in order."""
    match node:
        case {"t": "Math", "c": [{"t": kind}, tex]}:
            yield kind, " ".join(tex.split())
        case {"t": "Image", "c": [_, _, [address, _]]}:
            yield "Image", address
        case {"t": "Link", "c": [_, _, [address, _]]}:
            yield "Link", address
        case {"t": "Note"}:
            yield "Note", ""
        case {"t": "Table", "c": [_, _, columns, _, [[_, _, _, rows]], _]}:
            sides = [side["t"][5:].lower().replace("default", "left") for side, _ in columns]
            yield "Table", f"{len(rows)} {sides}"
            yield from census(rows)
        case dict() | list():
            for each in node.values() if isinstance(node, dict) else node:
                yield from census(each)


@needs_pandoc
@pytest.mark.parametrize(
    "text",
    [
        "$a$ $ b$ $c $ d$e$ $f$5 $6 and $7, 2$\\sigma$ \\$g$ `$h$` $i\nj$ $k\\$l$",
        "The sum\n$$\na\n+ b\n=\nc\n$$\nand $$d$$ or $e \\text{ if $f$}$",
        "| a | b |\n|:-:|--:|\n| $p(y|x)$ | $\\|w\\|$ |\n| `a|b` | 2 |",
        " Right  Left    Mid\n------  -----  -----\n    12  $x^2$   12\n     1  b        3",
        "-----------\nOne   Two\n----- -----\na     b\nc\n\nd     e\n-----------",
        "+---+-+\n|a  |b|\n+===+=+\n|$x$|2|\n+---+-+\n|3  |4|\n+---+-+",
        "A[^1] and [b][site], [site], <https://c.org>\n\n[^1]: Book.\n\n[site]: https://a.org 'T'",
        "![A *line*](a.png){width=50%}\n\n![][pic]\n\n[pic]: a.png",
    ],
)
def test_a_slide_holds_what_pandoc_reads(deck, tmp_path, text):
    Image.new("RGB", (4, 4)).save(tmp_path / "a.png")
    (scene,), ours = deck(text).scenes, []
    for block in walk(scene.content.contents.body):
        rows = getattr(block, "rows", [[getattr(block, "spans", ())]])
        for span in (span for row in rows for cell in row for span in cell):
            ours += [("InlineMath", span.text)] * ("tex" in span.styles)
            ours += [("Link", span.address)] * ("link" in span.styles)
        match block:
            case md.Equation(tex=tex):
                ours.append(("DisplayMath", " ".join(tex.split())))
            case md.Figure(name=name):
                ours.append(("Image", name))
            case md.Footnote():
                ours.append(("Note", ""))
            case md.Table():
                ours.append(("Table", f"{len(rows) - 1} {list(block.aligned)}"))
    assert sorted(ours) == sorted(census(json.loads(pandoc(text, "--to=json"))))


@pytest.mark.parametrize(
    "header",
    [
        "---\ntitle: Lines\nauthor:\n- name: A\n  email: a@b\ndate: Spring\n---",
        "% Lines\n% A\n% Spring",
    ],
)
def test_a_header_is_a_title_slide(deck, header):
    cover, first = deck(f"{header}\n\n## First\n\nText.").scenes
    assert (cover.title, words(cover), first.title) == ("Lines", ["A", "Spring"], "First")
    assert (cover.content.contents.heading.level, first.content.contents.heading.level) == (1, 2)


@pytest.mark.parametrize(
    ("text", "suffix", "titles"),
    [
        ("# C\n\nSubtitle\n\n## P\n### A\na\n### B\nb", ".md", "C P A B"),
        ("## P\n### A\na\n### B\nb", ".qmd", "P"),
        ("---\nslide-level: 3\n---\n## P\ntext\n### A\na", ".md", "P A"),
        ("## O\no\n" + ("## P\n" + "### A\na\n" * 5) * 2, ".md", "O" + " P A A A A A" * 2),
        ("---\ntheme: a\n---\n# A\n\n---\nlayout: two-cols\n---\n# B\n## b\nText", ".md", "A B"),
        ("---\nmarp: true\ntitle: T\n---\n# A\n## a\n\n---\n![bg](x.png)\n# B", ".md", "A B"),
        ('## A\n::: {.content-visible when-format="revealjs"}\n## B\nb\n:::', ".qmd", "A B"),
    ],
)  # fmt: skip
def test_the_slide_level(deck, text, suffix, titles):
    assert [scene.title for scene in deck(text, suffix).scenes] == titles.split()


@pytest.mark.parametrize(
    "start",
    [
        "\\newcommand{\\vx}{x}\n",
        "::: hidden\n$$\n\\def\\vx{x}\n\n\\def\\vy{y}\n$$\n:::\n",
        "---\nheader-includes:\n- \\newcommand{\\vx}{x}\n---\n",
        "---\nheader-includes: \\input{macros}\n---\n",
        "---\nformat:\n  beamer:\n    include-in-header:\n      file: macros.tex\n---\n",
        "::: {.content-hidden}\n$$\n{{< include macros.tex >}}\n$$\n:::\n",
    ],
)
def test_macros_come_from_the_file_its_header_or_a_preamble(deck, start):
    read = deck(start + "\n## A $\\vx$\n\n$\\vx^2$", macros_dot_tex="\\newcommand{\\vx}{x} % why\n")
    (scene,) = read.scenes
    assert (scene.title, words(scene), read.problems) == ("A x", ["x²"], ())
    shown = scene.content.as_shown()
    assert (shown.text, shown.macros) == ("## A $x$\n\n$x^2$\n", "")


def test_a_macro_that_is_defined_again_leaves_earlier_slides_alone(deck):
    scenes = deck("\\def\\n{1}\n\n## A\n$\\n$\n\n## B\n\\def\\n{2}\n$\\n$").scenes
    assert list(map(words, scenes)) == [["1"], ["2"]]


def test_labels_links_and_footnotes_reach_across_slides(deck):
    text = (
        "## A\nSee \\eqref{b}[^n].\n$$x \\label{a}$$\n\n## B\n$$y \\label{b}$$\n\n[^n]: [Book].\n\n"
    )
    first, second = deck(text + "[book]: https://a.org").scenes
    assert words(first) == ["See (2)¹.", "¹ Book."] and "https://a.org" in first.content.text
    assert second.content.contents.body == (md.Equation(0, r"y \tag{2}"),)


@pytest.mark.parametrize(
    ("header", "options", "shown"),
    [
        ("format: revealjs", "}", False),
        ("format: revealjs", "}\n#| echo: true", True),
        ("format: revealjs", " name, echo=TRUE}", True),
        ("execute:\n  echo: true", "}", True),
        ("execute:\n  echo: true", "}\n#| echo: false", False),
        ("execute:\n  echo: true", ", include=FALSE}", False),
        ("execute:\n  echo: true\nformat:\n  revealjs:\n    echo: false", "}", False),
    ],
)
def test_a_chunk_is_shown_only_where_quarto_echoes_it(deck, header, options, shown):
    (scene,) = deck(f"---\n{header}\n---\n## A\n```{{r{options}\nx <- 1\n```", ".qmd").scenes
    assert words(scene) == ["x <- 1"] * shown


@pytest.mark.parametrize(("name", "shown"), [("revealjs", "web"), ("beamer", "paper")])
def test_what_is_written_for_another_format_is_left_out(deck, name, shown):
    text = f"---\nformat: {name}\n---\n```{{=html}}\nweb\n```\n```{{=latex}}\npaper\n```"
    assert words(deck(text, ".qmd").scenes[0]) == [shown]


def test_a_citation_is_its_author_and_year(deck):
    entries = "@book{prml,\n author = {Bishop, C. M.},\n year = 2006\n}\n"
    entries += '@book{esl09,\n author = "T Hastie and R Tibshirani and J Friedman",\n year="2009"}'
    text = "---\nbibliography: my.bib\n---\nBy @prml [see @esl09, p. 3], says @someone[@gone]."
    read = deck(text, ".qmd", my_dot_bib=entries)
    said = "By Bishop (2006) (see Hastie et al. 2009, p. 3), says @someone."
    assert words(read.scenes[0]) == [said] and "@gone" in read.problems[0]


def test_a_lone_note_in_a_deck_of_headings_swallows_no_slide(deck):
    scenes = deck("## A\nNote:\nsaid\n" + "## B\n" * 5 + "\n---\n\nend").scenes
    assert (len(scenes), scenes[0].notes) == (7, "said")


def test_a_header_can_make_every_list_incremental(deck):
    text = "---\nincremental: true\n---\n## A\n- a\n- b\n\n## B\n::: nonincremental\n- a\n- b\n:::"
    assert [scene.content.end for scene in deck(text, ".qmd").scenes] == [1, 0]


def test_what_a_style_sheet_hides_stays_hidden(deck):
    text = "---\ncss: my.css\n---\n::: answer\n42\n:::\nShown."
    (scene,) = deck(text, my_dot_css=".answer { display: none; }").scenes
    assert words(scene) == ["Shown."]


def test_every_problem_is_listed_with_its_line_and_the_deck_opens(deck, tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path.parent / "outside.png")
    text = "## A\n{{< include part.md >}}\n![Its caption](gone.png)\n\n## B\nso $\\fraq12$\n\n"
    text += "![](../outside.png)\n\n![](https://example.org/a.png) \\todo{x}"
    read = deck(text, part_dot_md="one\n\ntwo <video>x</video>\n")
    expected = [
        (2, "video"),
        (3, "gone.png"),
        (6, "fraq"),
        (8, "outside"),
        (10, "fetches"),
        (10, "todo"),
    ]
    for problem, (line, about) in zip(read.problems, expected, strict=True):
        assert problem.startswith(f"talk.md, line {line}: ") and about in problem
    assert not any(scene.content.pictures or scene.content.mistake for scene in read.scenes)
    assert not re.search("gone|fraq|outside|todo", "".join(s.content.text for s in read.scenes))


def test_a_deck_for_another_program_is_told_that_its_pdf_will_open(deck):
    (problem,) = deck("class: middle\n\n# Slope").problems
    assert "remark" in problem and "PDF" in problem


def test_remarks_escaped_tex_is_the_formula_that_it_shows(deck):
    (scene,) = deck(
        "class: middle\n\n$$a\\_1 \\\\\\\\ \\\\{b\\\\}$$\n\n--\ncount: false\n\nc"
    ).scenes
    assert scene.content.text == "$$a_1 \\\\ \\{b\\}$$\n\n. . .\n\nc\n"


def test_the_mistakes_of_all_demos_are_named_at_once(deck):
    with pytest.raises(LecternError, match=r"line 3: .*nets.* line 6: Name the lab"):
        deck('## A\n```lectern\nlab = "nets"\n```\n## B\n```lectern\n```')


def test_a_file_that_includes_itself_is_refused(deck):
    with pytest.raises(LecternError, match="line 2: This includes too much"):
        deck("a\n{{< include talk.md >}}")


def test_a_slide_that_has_not_changed_is_not_made_again(deck):
    before = deck("## A\n$x$\n\n## B\nb")
    before.path.write_text("## New\n\n## A\n$x$\n<!-- said -->\n\n## B\nbb")
    _, same, changed = before.reread().scenes
    assert same.content is before.scenes[0].content and same.notes == "said"
    assert words(changed) == ["bb"]


def test_an_include_may_start_at_the_root_of_a_quarto_project(deck):
    (scene,) = deck(
        "{{< include /part.md >}}", ".qmd", part_dot_md="In.", _quarto_dot_yml=""
    ).scenes
    assert words(scene) == ["In."]
