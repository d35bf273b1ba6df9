import io
import shutil
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from lectern.engine import labs
from lectern.engine.core.frame import frame_of
from lectern.engine.text.formulas import text
from lectern.engine.text.tex import as_mathml
from lectern.gui.export.dialog import ExportDialog
from lectern.main import main
from tests.engine.lecture.scenes import stage_of
from tests.gui.driver import as_array

pytestmark = pytest.mark.usefixtures("prepared")
MARKUP = "<img src=x onerror=alert(1)> & $title"
LECTURE = f"""# `{MARKUP}`

First $x^2$

. . .

- Second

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
"""


def export(*words):
    assert main(["export", *map(str, words)]) == 0


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("week")
    (folder / "week.md").write_text(LECTURE, "utf-8")
    for name in ("week.html", "week.png"):
        export(folder / "week.md", "--size", "1600x900", "--out", folder / name)
    return folder


@pytest.fixture(scope="module")
def browser():
    if not (driver := shutil.which("chromedriver")):
        pytest.skip("no chromedriver is installed")
    options = webdriver.ChromeOptions()
    for word in (
        "--headless",
        "--no-sandbox",
        "--hide-scrollbars",
        "--disable-background-networking",
    ):
        options.add_argument(word)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as opened:
        yield opened


def visit(browser, folder, step="", size=(1600, 1000)):
    device = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": size[0] < 600}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", device)
    browser.get("about:blank")
    browser.get(f"{(folder / 'week.html').as_uri()}#{step}")


def shown(browser):
    """Once the page has heard of its last link."""
    (step,) = browser.execute_async_script(
        "const seen = () => [...document.querySelectorAll('section')].filter(s => s.offsetWidth);"
        "setTimeout(() => arguments[0](seen()), 50)"
    )
    return step


def said(browser):
    return shown(browser).get_attribute("textContent")


def test_it_steps_by_key_and_by_its_list_and_each_step_has_a_link(browser, folder):
    visit(browser, folder)
    assert "First x²" in said(browser)
    assert "Second" not in said(browser)
    for keys, step in [
        (Keys.ARROW_RIGHT, "scene-1-step-2"),
        (Keys.PAGE_DOWN + Keys.SPACE, "scene-2-step-2"),
        (Keys.ARROW_LEFT, "scene-2-step-1"),
        (Keys.END + Keys.ARROW_RIGHT, "scene-2-step-3"),
        (Keys.HOME, "scene-1-step-1"),
    ]:
        ActionChains(browser).send_keys(keys).perform()
        assert shown(browser).get_attribute("id") == step
        assert browser.current_url.endswith(step)
    browser.find_element(By.TAG_NAME, "summary").click()
    browser.find_element(By.LINK_TEXT, "EM").click()
    assert shown(browser).get_attribute("id") == "scene-2-step-1"


def test_it_fits_a_phone_and_steps_by_swipe_and_tap(browser, folder):
    visit(browser, folder, "scene-2-step-1", (360, 740))

    def touch(*across):
        kinds = ["touchStart"] + ["touchMove"] * (len(across) - 1)
        for kind, x in zip(kinds, across, strict=True):
            moment = {"type": kind, "touchPoints": [{"x": x, "y": 100}]}
            browser.execute_cdp_cmd("Input.dispatchTouchEvent", moment)
        browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    touch(300, 200, 100)
    assert shown(browser).get_attribute("id") == "scene-2-step-2"
    shown(browser).find_element(By.TAG_NAME, "figure").click()
    assert shown(browser).get_attribute("id") == "scene-2-step-3"
    touch(100, 200, 300)
    assert shown(browser).get_attribute("id") == "scene-2-step-2"
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360


def test_a_step_has_its_caption_as_text_and_looks_like_its_slide(browser, folder):
    visit(browser, folder, "scene-2-step-3")
    caption = frame_of(stage_of("em", "steps").seek(2)).caption
    assert caption.sentence in shown(browser).text
    assert shown(browser).find_element(By.TAG_NAME, "math").is_displayed()
    figure = shown(browser).find_element(By.TAG_NAME, "figure")
    seen = np.array(Image.open(io.BytesIO(figure.screenshot_as_png)).convert("RGB"), int)
    assert (abs(seen - Image.open(folder / "week.png")).max(axis=2) > 80).mean() < 0.001


def test_it_fetches_nothing_holds_no_notes_and_keeps_text_as_text(browser, folder):
    visit(browser, folder)
    assert browser.title == MARKUP
    assert MARKUP in said(browser)
    sources = browser.execute_script("return [...document.images].map(each => each.src)")
    assert {source[:16] for source in sources} == {"data:image/webp;"}
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert browser.get_log("browser") == []
    page = (folder / "week.html").read_text("utf-8")
    assert "Zanzibar" not in page
    assert folder.name not in page


def test_mathml_has_the_formulas_shape_and_keeps_text_as_text():
    made = as_mathml(r"\frac{x^2_i}{3} = \lit{\begin{bmatrix}1&2\\3&4\end{bmatrix}}" + text("<b>}"))
    assert [each.text for each in made.find(".//mfrac/msubsup")] == ["x", "i", "2"]
    assert ["".join(row.itertext()) for row in made.iter("mtr")] == ["12", "34"]
    assert made.find(".//mtext").text == "<b>}"


@pytest.mark.parametrize("lab", labs.TITLES)
def test_every_lessons_formula_becomes_mathml_with_all_its_digits(lab):
    for lesson in labs.lab(lab).lessons:
        formula = frame_of(stage_of(lab, lesson.name).seek(2)).caption.formula
        if "#" not in formula:
            spoken = "".join(as_mathml(formula).itertext())
            assert sorted(filter(str.isdigit, spoken)) == sorted(filter(str.isdigit, formula))


@pytest.mark.parametrize("words", [("em", "--iterations", 1), ("network", "--panel", 2)])
def test_an_svg_looks_like_the_png_with_no_font_and_keeps_its_text(tmp_path, words):
    for name in ("a.svg", "a.png"):
        export(*words, "--iterations", 1, "--size", "1200x800", "--out", tmp_path / name)
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert {each.get("fill-opacity") for each in root.iterfind(".//{*}text")} == {"0"}
    image = QImage(1200, 800, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        QSvgRenderer(str(tmp_path / "a.svg")).render(painter)
    assert (abs(as_array(image) - Image.open(tmp_path / "a.png")).max(axis=2) > 120).mean() < 0.004


def test_the_window_exports_a_panel_and_a_page(app, answers, monkeypatch, tmp_path):
    app.open("em")
    monkeypatch.setattr(ExportDialog, "exec", lambda self: self.part.setCurrentIndex(2) or True)
    answers.files += [tmp_path / "a.svg", tmp_path / "a.html"]
    app.menu("File", "Export", "Drawing (SVG)…")
    words = "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert [card.name in words for card in app.view.slide.cards[:2]] == [False, True]
    monkeypatch.setattr(ExportDialog, "exec", lambda self: True)
    app.menu("File", "Export", "Page for students (HTML)…")
    assert (tmp_path / "a.html").read_text("utf-8").count("<section") == 11
