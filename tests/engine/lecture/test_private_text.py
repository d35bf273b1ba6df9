"""What a lecturer's Markdown keeps from the class, in a file, the editor or an old lecture."""

import io
import json
from zipfile import ZipFile

import pytest
from PIL import Image

from lectern.engine.errors import LecternError
from lectern.engine.lecture.file import (
    as_plain,
    as_scene,
    for_students,
    read_from,
    read_lecture,
    write_lecture,
    write_to,
)
from lectern.engine.lecture.scene import Scene
from lectern.engine.lecture.slide import TextSlide, retyped
from lectern.main import main

NOTES = [
    "<!-- SECRET -->",
    "- a <!-- SECRET\n\nSECRET --> b",
    "<!--\n\n## SECRET\n\n::: columns\n::: column\nSECRET\n:::\n::: -->",
    "<!-- a <!-- b --> SECRET -->",
    "::: notes\nSECRET\n:::",
    "::: {.notes}\n::: incremental\n- a\n:::\nSECRET\n:::",
    "::: {#n .smaller .notes}\nSECRET\n:::",
    "- a\n  ::: notes\n  SECRET\n  :::",
    "a\n      ::: notes\n      SECRET\n      :::",
    "> ::: notes\n> SECRET\n> :::",
    '<div class="notes">\n<div>a</div>\n\nSECRET\n</div>',
    "<DIV CLASS='big notes'>SECRET</DIV>",
    "<aside>SECRET</aside>",
    "a [SECRET]{.notes}",
    r"\note{a {b} \} SECRET}",
    "\\note[item]{a\n\nSECRET}",
    r"\note<2> {SECRET}",
    "???\n\nSECRET",
    "???\n\nSECRET\n---",
    "Note:\nSECRET",
    "- a\nnotes:\n### Answer\nSECRET",
    "[//]: # (SECRET)",
    "- [aside]: (SECRET words)",
    r"\note[item]<2>{SECRET}",
    "Speaker notes:\nSECRET",
    "%% SECRET %% {>> SECRET <<} {% comment %} SECRET {% endcomment %}",
    "{::comment}\nSECRET\n\nSECRET\n{:/comment}",
    "a {::comment}SECRET{:/} b",
    "^ SECRET\nSECRET",
    "a\n[comment]: <> (a (b)\nSECRET)",
    "| a |\n|---|\n<!-- | SECRET | -->\n| b |",
    "a    b\n---  ---\n1 <!-- SECRET -->",
    "it`s\n<!-- isn`t SECRET -->",
    "$5 <!-- SECRET$ -->",
    "\\begin{center}\na % SECRET\n\\end{center}",
]
HIDDEN = [
    "::: hidden\nSECRET\n:::",
    "::: {.content-hidden}\nSECRET\n:::",
    '::: {.content-hidden when-format="revealjs"}\nSECRET\n:::',
    '::: {.content-hidden when-profile="students"}\nSECRET\n:::',
    '::: {.content-visible when-profile="teacher"}\nSECRET\n:::',
    '::: {.content-visible when-format="docx"}\nSECRET\n:::',
    '::: {style="display: none"}\nSECRET\n:::',
    "[SECRET]{.hidden} `SECRET`{.hidden} ![SECRET](a.png){.hidden} [SECRET](x){.hidden}",
    '<span style="DISPLAY:none">SECRET</span> <p hidden>SECRET</p>',
    '<b style="opacity: 0">SECRET</b> <font color="white">SECRET</font>',
    "<ul><li>a<li hidden>SECRET</li></ul>",
    '<style>.reveal .answer { display: none }</style>\n<div class="answer">SECRET</div>',
    "<script>SECRET</script> <template>SECRET</template> <solution>SECRET</solution>",
    '<div class="speaker-notes">SECRET</div>',
    '<div id="notes">SECRET</div>',
    "\\iffalse\n% \\fi\nSECRET\n\\fi <?php SECRET ?> \\textcolor[rgb]{1,1,1}{SECRET}",
    ".hidden[SECRET [a] SECRET]",
    "\\iffalse\n\\ifx a b \\fi\n\nSECRET\n\\fi",
    "\\ifsolutions SECRET \\fi",
    "\\begin{comment}\nSECRET\n\\end{comment}\n\\begin{solution}SECRET\\end{solution}",
    r"\todo[inline]{a}{SECRET} \phantom{SECRET} \only<0>{SECRET} \only<handout>{SECRET}",
    r"\textcolor{white}{SECRET} {\color{white} SECRET}",
    '::: {.content-visible when-format="beamer"}\nSECRET\n:::',
    "### Spare {.hidden}\n\nSECRET",
    "```{r}\nSECRET\n```\n```{python}\n#| echo: true\n#| include: false\nSECRET\n```",
    "```{r}\n#| echo: true\n#| fig-cap: SECRET\nx\n```",
    "```{=html}\n<!-- SECRET -->\n```\n```{=latex}\n% SECRET\n```\n```{=typst}\nSECRET\n```",
    "```python title=SECRET\nx\n```",
    '![a](a.png "SECRET"){fig-alt="SECRET"} <img src="a.png" alt="SECRET" title="SECRET">',
    '[a](https://example.org "SECRET") [b](SECRET/answers.pdf)',
    "| a | b |\n|---|---|\n| 1 | 2 | SECRET |",
    "[^unused]: SECRET\n\n[unused]: https://example.org/SECRET",
    r"$x = \phantom{SECRET}$ $\newcommand{\unused}{SECRET} y$",
    "$$\nx % SECRET\n\\label{SECRET}\n$$",
    r"$\nope{SECRET}$ \newcommand{\unused}{SECRET} $x$",
    "---\nanswer: SECRET\n---",
    "![](SECRET/missing.png)",
]
MISTAKES = [
    "```python\nx = 1\n\n::: notes\nSECRET\n:::",
    "```python\nx = 1\n\nNote:\nSECRET\n\n```python\ny = 2\n```",
    "```\nx = 1\n::: notes\nSECRET\n:::\n```",
    "<!-- SECRET",
    "<!- SECRET ->",
    "::: notes\nSECRET",
    "::: note\nSECRET\n:::",
    "::: Notes\nSECRET\n:::",
    "::: {.speaker-notes}\nSECRET\n:::",
    "::: ntoes\nSECRET\n:::",
    ":: notes\nSECRET\n::",
    "a ::: notes SECRET :::",
    "<aside>SECRET",
    '<div class="notes">SECRET',
    '<div class="notes">a</div> SECRET</div>',
    '<span style="display: none">SECRET',
    r"\note{SECRET",
    r"\todo{SECRET",
    r"\iffalse SECRET",
    "**SECRET**{.hidden}",
    '<div class="notes"\nSECRET\n</div>',
    r"\note SECRET",
    '## SECRET {.smaller, visibility="hidden"}',
    "[SECRET]{hidden}",
]


def students_copy(scenes):
    write_to(copy := io.BytesIO(), for_students(scenes))
    return ZipFile(copy).read("lecture.json").decode()


def written(tmp_path, text):
    Image.new("RGB", (4, 4)).save(tmp_path / "a.png")
    (tmp_path / "talk.md").write_text(text, "utf-8")
    return read_lecture(tmp_path / "talk.md").scenes


def typed(tmp_path, text):
    return (retyped(Scene(TextSlide("Shown.")), text, ()),)


def saved_in_format_2(tmp_path, text):
    index = {"format": "lectern", "version": 2, "scenes": [{"kind": "slide", "text": text}]}
    with ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("lecture.json", json.dumps(index))
    return read_from(file, "old.lectern")


WAYS = pytest.mark.parametrize("way", [written, typed, saved_in_format_2])


@WAYS
@pytest.mark.parametrize("text", NOTES)
def test_private_text_is_the_scenes_notes(tmp_path, way, text):
    (scene,) = way(tmp_path, f"## A\n\nShown.\n\n{text}\n")
    assert "SECRET" in scene.all_notes and "SECRET" not in repr(scene.content.contents.body)
    assert "Shown." in (copy := students_copy((scene,))) and "SECRET" not in copy


@WAYS
@pytest.mark.parametrize("text", HIDDEN)
def test_the_students_copy_holds_only_what_the_slide_shows(tmp_path, way, text):
    copy = students_copy(way(tmp_path, f"## A\n\nShown.\n\n{text}\n"))
    assert "Shown." in copy and "SECRET" not in copy


@pytest.mark.parametrize("text", MISTAKES)
def test_whatever_could_expose_notes_stops_a_file_and_is_a_draft_elsewhere(tmp_path, text):
    text = f"Shown.\n\n{text}\n"
    with pytest.raises(LecternError, match=r"^talk.md, line 3: "):
        written(tmp_path, text)
    for way in (typed, saved_in_format_2):
        (scene,) = way(tmp_path, text)
        assert scene.content.typed == text and scene.content.mistake.startswith("Line 3: ")
        assert "Shown." in (copy := students_copy((scene,))) and "SECRET" not in copy


def test_an_old_slide_whose_code_was_never_closed_still_shows_it(tmp_path):
    (scene,) = saved_in_format_2(tmp_path, "## A\n```python\nx = 1")
    assert scene.content.contents.body[0].language == "python" and not scene.content.draft


@WAYS
@pytest.mark.parametrize(
    "start",
    [
        '## Spare {visibility="hidden"}',
        "## Spare {#spare .hidden} <!-- for later -->",
        '## Spare\n<!-- .slide: data-visibility="hidden" -->',
    ],
)
def test_a_hidden_slide_is_a_hidden_scene(tmp_path, way, start):
    (scene,) = way(tmp_path, f"{start}\n\nSECRET")
    assert scene.hidden and "SECRET" in repr(scene.content.contents.body)
    assert "SECRET" not in students_copy((scene,))


@pytest.mark.parametrize(
    "hidden",
    [
        "---\nhide: true\n---\n# S\n## SECRET\n\n---",
        "---\nexclude: true\n\n# S\n## SECRET\n\n---",
        '# SECRET {visibility="hidden"}\n## SECRET\ntext\n\n---\n\nSECRET',
    ],
)
def test_all_under_a_hidden_part_is_hidden(tmp_path, hidden):
    scenes = written(tmp_path, f"# First\n\n{hidden}\n\n# Last\n")
    assert [scene.title for scene in scenes if not scene.hidden] == ["First", "Last"]


def test_notes_with_no_closer_last_to_the_next_slide(tmp_path):
    by_headings = written(tmp_path, "## A\nNote:\none\n\n## B\nNote: this is prose")
    assert [(s.title, s.notes) for s in by_headings] == [("A", "one"), ("B", "")]
    assert "this is prose" in by_headings[1].content.text
    by_rules = written(tmp_path, "## A\n???\n## Answer\n\n3\n---\n## B")
    assert [(s.title, s.notes) for s in by_rules] == [("A", "## Answer\n\n3"), ("B", "")]


def test_a_header_gives_only_its_title_slide(tmp_path):
    scenes = written(
        tmp_path, "\n---\ntitle: Lines\nexam: SECRET\n---\n<!-- say hello -->\n## First"
    )
    assert [(s.title, s.notes) for s in scenes] == [("Lines", "say hello"), ("First", "")]
    assert "SECRET" not in students_copy(scenes)


@pytest.mark.parametrize(
    ("value", "note"),
    [
        ("a --> b", "<!-- {} SECRET -->"),
        ("a } b", r"\note{{{} SECRET}}"),
        (":::", "::: notes\n{}\nSECRET\n:::"),
    ],
)
def test_a_value_from_the_header_cannot_end_a_note(tmp_path, value, note):
    header = (
        f"---\nterm: '{value}'\nyear: '[{{2}}] autumn'\n---\n## First\n\n{{{{< meta year >}}}}\n\n"
    )
    copy = students_copy(written(tmp_path, header + note.format("{{< meta term >}}")))
    assert "autumn" in copy and "SECRET" not in copy


def test_the_students_copy_names_no_file(tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "SECRET.png")
    assert "SECRET" not in students_copy(scenes := written(tmp_path, "![](SECRET.png)"))
    assert len(for_students(scenes)[0].content.pictures) == 1


def test_a_heading_that_the_scenes_title_replaces_is_not_handed_out():
    copy = students_copy((Scene(TextSlide("## SECRET\n\nShown."), title="A question"),))
    assert "SECRET" not in copy and "## A question" in copy


def test_the_command_line_names_a_saved_slide_that_shows_less_than_its_text(tmp_path, capsys):
    write_lecture(saved_in_format_2(tmp_path, "## A\n<!-- SECRET"), tmp_path / "old.lectern")
    assert main(["run", str(tmp_path / "old.lectern")]) == 0
    assert capsys.readouterr().err.startswith("Scene 1, A: Line 2: ")


BESIDE = {"slide": {"text": "Shown. <!-- SECRET -->"}}


@pytest.mark.parametrize(
    "found",
    [
        {"kind": "slide", "text": "Shown. <!-- SECRET -->", "pictures": 1},
        {"kind": "demo", "side_words": BESIDE},
        {"kind": "quiz", "answer": "SECRET"},
    ],
)
def test_students_get_nothing_from_inside_a_scene_that_cannot_be_read(found):
    scenes = (as_scene(found),)
    assert "SECRET" in str(as_plain(scenes[0])) and "SECRET" not in students_copy(scenes)


def test_saved_words_that_have_since_become_a_mistake_are_kept_as_the_draft():
    slide = {"text": "Shown.\n\n<!-- SECRET"}
    demo = {"kind": "demo", "lab": "em", "lesson": "sandbox", "runs": (), "at": 0, "view": {}}
    for found in ({"kind": "slide", **slide}, {**demo, "side_words": {"slide": slide}}):
        scene = as_scene(as_plain(as_scene(found)))
        assert (scene.still.text.strip(), scene.still.draft) == ("Shown.", slide["text"])
        assert "SECRET" not in students_copy((scene,))
