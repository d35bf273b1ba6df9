import base64
import io
import unicodedata

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from selenium.webdriver import Keys

from lectern.engine.core.frame import frame_of
from lectern.main import main
from tests.engine.lecture.pdfs import write_pdf
from tests.engine.lecture.scenes import stage_of
from tests.gui.export import browsers
from tests.gui.export.browsers import LAPTOP, PHONE, Student

pytestmark = pytest.mark.usefixtures("prepared")
MARKUP = "</script><img src=x onerror=alert(1)> & $title"
LONG = " + ".join(rf"\frac{{1}}{{0.068{n}}}" for n in range(12))
LECTURE = rf"""# `{MARKUP}`

First $\frac{{Q}}{{P}}$ and $\binom{{n}}{{k}} \phantom{{Timbuktu}}$, ~~wrong~~ and
[a paper](https://example.org/a_(b)) or [not](javascript:alert(1)). <!-- Samarkand -->

. . .

- Second

```python
if x < 1:
    print("é")
```

::: notes
Zanzibar
:::

# EM

```lectern
lab = "em"
lesson = "steps"
at = 0
steps = 2
```

# Hidden {{visibility="hidden"}}

Kathmandu

# A proof

Beside it

```lectern
lab = "fisher"
lesson = "jensen"
at = 0
steps = 3
curtain = true
```

# Wide

$$\begin{{aligned}} a &= {LONG} \\ \pause &= \text{{Ulaanbaatar}} \end{{aligned}}$$

![A red square](red.png)

---

![](deck.pdf)
"""


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("week")
    (folder / "week.md").write_text(LECTURE, "utf-8")
    Image.new("RGB", (60, 60), "red").save(folder / "red.png")
    write_pdf(folder / "deck.pdf", "Ouagadougou")
    assert main(["export", str(folder / "week.md"), "--out", str(folder / "week.html")]) == 0
    return folder / "week.html"


@pytest.fixture(scope="module", params=[browsers.chromium, browsers.firefox])
def student(request, page):
    with request.param() as browser:
        yield Student(browser, page)


def test_it_steps_by_key_and_each_step_has_a_link_and_a_title(student):
    student.opens()
    assert "First" in student.reads
    assert "Second" not in student.reads
    titles = {student.browser.title}
    for keys, step in [
        (Keys.ARROW_RIGHT, "scene-1-step-2"),
        (Keys.PAGE_DOWN + Keys.SPACE, "scene-2-step-2"),
        (Keys.ARROW_LEFT, "scene-2-step-1"),
        (Keys.END + Keys.ARROW_RIGHT, "scene-5-step-1"),
    ]:
        student.types(keys)
        assert student.browser.current_url.endswith(step)
        titles.add(student.browser.title)
    assert len(titles) == 5
    student.opens("scene-2-step-9")
    assert student.place == "2.1"
    assert "no such step" in student.sees("#message")[0].text


def test_back_undoes_a_jump_and_no_step_and_the_focus_stays(student):
    student.opens("scene-1-step-2")
    student.clicks("#open")
    student.clicks("a[href='#scene-2']")
    student.types(Keys.ARROW_RIGHT)
    student.clicks("#next")
    assert student.place == "2.3"
    student.types(Keys.ENTER)
    assert student.place == "3.1"
    student.browser.back()
    assert student.place == "1.2"


def test_the_list_opens_at_the_present_scene_and_esc_closes_it(student):
    student.opens("scene-3-step-2", PHONE)
    student.clicks("#open")
    assert student.browser.switch_to.active_element.text == "A proof"
    student.types(Keys.ARROW_RIGHT, Keys.ESCAPE)
    assert not student.sees("dialog")
    assert student.place == "3.2"
    assert student.browser.switch_to.active_element.get_attribute("id") == "open"


@pytest.mark.parametrize(
    ("word", "place"),
    [("JENSEN'S", "3.3?"), ("second", "1.2"), ("ulaanbaatar", "4.2"), ("ouagadougou", "5.1")],
)
def test_a_search_finds_the_step(student, word, place):
    student.opens(size=PHONE)
    student.types("/", word, Keys.ENTER)
    assert student.place == place
    assert word.lower() in student.reads.lower()


def test_a_link_to_words_finds_their_step_as_the_browsers_own_search_does(student):
    student.opens(":~:text=Second")
    student.browser.execute_async_script("setTimeout(arguments[0], 500)")
    assert student.place == "1.2"


def test_the_curtain_asks_before_it_answers(student):
    student.opens("scene-3-step-1", PHONE)
    answer = frame_of(stage_of("fisher", "jensen").seek(1)).caption
    student.clicks("#next")
    assert "What do you predict?" in student.reads
    assert answer.sentence not in student.reads
    assert "?" in student.sees(".line .displayed")[0].get_attribute("data-tex")
    student.clicks(".reveal")
    assert student.place == "3.2"
    assert answer.sentence in student.reads
    assert "Beside it" in student.reads


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_nothing_is_cut_off_or_small(student, size):
    student.opens(size=size)
    worst = student.run("""
        let over = 0, smallest = 99;
        do {
          for (const svg of document.querySelectorAll('article:not(.unseen) svg')) {
            if (svg.closest('.unseen, details') || !svg.checkVisibility()) continue;
            const box = svg.getBoundingClientRect();
            over = Math.max(over, box.right - innerWidth, -box.left);
            smallest = Math.min(smallest, 1000 * box.width / svg.viewBox.baseVal.width);
          }
          over = Math.max(over, document.documentElement.scrollWidth - innerWidth);
          var last = location.hash;
          document.getElementById('next').click();
        } while (location.hash != last);
        return {over, smallest}""")
    assert worst["over"] <= 0
    assert worst["smallest"] >= 14  # pixels to the em


def test_formulas_copy_as_tex_and_code_as_it_is(student):
    student.opens("scene-1-step-2", PHONE)
    student.clicks(".tex")
    assert student.pastes() == r"\frac{Q}{P}"
    student.run("getSelection().selectAllChildren(document.querySelector('.prose'))")
    student.presses_ctrl("c")
    pasted = student.pastes()
    assert pasted.startswith(r"First $\frac{Q}{P}$ and $\binom{n}{k}")
    assert 'if x < 1:\n    print("é")' in pasted
    student.opens("scene-3-step-4", PHONE)
    student.clicks(".copy")
    rows = student.pastes().split("\n")
    assert (rows[0], len(rows)) == (r"\begin{align*}", 5)
    assert r"\frac{Q(x)}{P(x)}" in rows[1]


def test_a_swipe_steps_but_a_pinch_or_a_double_tap_only_zooms(student):
    student.opens("scene-2-step-1", PHONE)
    student.touches([(300, 60), (200, 60), (100, 60)])
    assert student.place == "2.2"
    picture = student.sees(".picture")[0]
    student.run("arguments[0].scrollIntoView()", picture)
    y = round(student.run("return arguments[0].getBoundingClientRect().top", picture)) + 100
    student.touches([(200, y)], times=2)
    assert student.place == "2.2"
    assert student.run("return arguments[0].scrollWidth", picture) > 2 * PHONE[0]
    student.touches([(300, y), (200, y), (100, y)])
    assert student.place == "2.2"
    student.opens("scene-2-step-2", PHONE)
    student.touches([(180, y), (120, y), (60, y)], [(220, y), (280, y), (340, y)])
    assert student.place == "2.2"


def test_a_demo_has_its_caption_and_table_as_text_and_its_panels_as_pictures(student):
    student.opens("scene-2-step-3")
    frame = frame_of(stage_of("em", "steps").seek(2))
    assert frame.caption.sentence in student.reads
    pictures = student.sees("[role=img]")
    assert [each.accessible_name for each in pictures] == [p.title for p in frame.live.panels]
    seen = np.array(Image.open(io.BytesIO(pictures[0].screenshot_as_png)).convert("RGB"), int)
    assert (abs(seen - (0, 114, 178)).max(axis=2) < 30).sum() > 200  # the first component's blue
    student.clicks("summary")
    table = next(shape for shape in frame.live.panels[1].picture.shapes)
    cells = [each.text for each in student.sees("tr:nth-child(2) td")]
    assert cells == ["1", *(column.cells[0] for column in table.columns)]
    student.types(Keys.ARROW_LEFT)
    assert student.browser.switch_to.active_element == student.sees("summary")[0]
    assert student.sees("td")


def test_what_is_spoken_keeps_its_meaning(student):
    student.opens()
    assert student.run("return document.querySelector('mfrac[linethickness=\"0\"]').textContent")
    said = student.run("return getComputedStyle(document.querySelector('s'), '::before').content")
    assert "struck out" in said


def test_printing_gives_the_whole_lecture(student):
    student.opens("scene-2-step-2")
    printed = PdfReader(io.BytesIO(base64.b64decode(student.browser.print_page())))
    words = "".join("".join(each.extract_text().split()) for each in printed.pages)
    words = unicodedata.normalize("NFKC", words)  # of ligatures
    last = frame_of(stage_of("em", "steps").seek(2)).caption.sentence
    for each in ("First", "Second", last[:30], "Jensen", "A red square"):
        assert "".join(each.split()) in words


def test_it_fetches_nothing_and_keeps_text_as_text(student):
    student.opens()
    assert student.browser.title == f"1.1 {MARKUP}"
    assert MARKUP in student.reads
    links = student.run("return [...document.querySelectorAll('main a')].map(each => each.href)")
    assert links == ["https://example.org/a_(b)"]
    assert student.run("return document.images.length + document.scripts.length") == 1
    assert student.run("return performance.getEntriesByType('resource')") == []


def test_it_holds_only_what_the_class_saw(page):
    held = page.read_text("utf-8")
    for private in ("Zanzibar", "Samarkand", "Kathmandu", "Timbuktu", "red.png", page.parent.name):
        assert private not in held
