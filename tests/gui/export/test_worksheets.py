import re
from dataclasses import replace
from functools import partial
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader

from lectern.engine.assets import ASSETS
from lectern.engine.core.worksheet import ask
from lectern.engine.homework.sheets import Sheet, topics
from lectern.engine.labs import TITLES, lab
from lectern.gui.export.dialog import WorksheetDialog
from lectern.gui.export.worksheets.files import write_sheets
from lectern.main import main
from tests.gui.export import by_hand

pytestmark = pytest.mark.usefixtures("prepared")

NUMBER = r"−?\d+(?:\.\d+)?"
ORACLES = {
    "One unit": by_hand.unit,
    "A logic gate": by_hand.gate,
    "The forward pass": by_hand.forward,
    "The cost": by_hand.cost,
    "Backpropagation": by_hand.backward,
    "The gradient": by_hand.gradient,
    "A gradient check": by_hand.check,
    "Unrolling": by_hand.unrolling,
    "Entropy and KL": by_hand.entropy,
    "The chain rule": by_hand.chain_rule,
    "KL and likelihood": by_hand.likelihood,
    "The Fisher quadratic": by_hand.shift,
    "The score": by_hand.scores,
    "A natural step": by_hand.natural_step,
    "An E-step": by_hand.e_step,
    "An M-step": by_hand.m_step,
    "An M-step with a label": by_hand.m_step,
    "The top of the bound": by_hand.top_of_bound,
    "Hard EM": by_hand.hard,
    "k-means: assign": by_hand.assign,
    "k-means: move": by_hand.move,
    "Counting the bits": by_hand.bits,
}
KINDS = dict.fromkeys(
    kind
    for name in TITLES
    for topic in topics(name).values()
    for kind in (topic.usual, *topic.phases.values())
)
SETTINGS = {}, {"activation": "tanh", "unit": "nats", "notation": "wb"}, {"activation": "relu"}


def export(*words):
    return main(["export", *map(str, words)])


def texts(path):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def title(text):
    return re.match(r"(?:\d+\. )?(.*?) (?:Key|Name)", text)[1]


def code(text):
    return re.search(r"Sheet ([A-Z]{4})", text)[1]


def value(printed):
    return float(printed.replace("−", "-"))


def inputs(text):
    given = text[text.index("Given") : text.index("(a)")]
    found = []
    for name, _, numbers in (line.partition("=") for line in given.splitlines() if "=" in line):
        found.append(np.array([value(each) for each in re.findall(NUMBER, numbers)]))
        if name.strip().startswith("b"):  # the oracles take it as the first column of its weights
            biases, weights = found.pop(), found.pop()
            found.append(np.c_[biases, weights.reshape(len(biases), -1)].ravel())
    return found


def in_bold(page):
    """The only numbers in bold are a key's answers."""
    bold = []

    def note(words, _, __, font, ___):
        if font and "bold" in font["/BaseFont"].lower():
            bold.extend(each for each in words.split() if re.fullmatch(NUMBER, each))

    page.extract_text(visitor_text=note)
    return bold


def recomputed(text):
    oracle = ORACLES[title(text)]
    if said := re.search(r"two (\w+) hidden units", text):
        oracle = partial(oracle, hidden=said[1])
    if said := re.search("with [θw]([₁₂]) raised", text):
        oracle = partial(oracle, j="₀₁₂".index(said[1]))
    if oracle in (by_hand.entropy, by_hand.chain_rule):
        oracle = partial(oracle, nats=np.log(2) if "in bits" in text else 1)
    return np.concatenate([np.ravel(each) for each in oracle(*inputs(text))])


def assert_solves(key, sheet):
    for text, page in zip(texts(sheet), PdfReader(key).pages, strict=True):
        printed = in_bold(page)
        found = zip(recomputed(text), printed, strict=True)
        rounded = [round(float(exact), len(each.partition(".")[2])) for exact, each in found]
        assert rounded == list(map(value, printed)), title(text)


@pytest.fixture(scope="module", params=(0, 10, 14))
def every_kind(request, prepared, tmp_path_factory):
    seed, folder = request.param, tmp_path_factory.mktemp("sheets")
    sheets = [Sheet(ask(kind, SETTINGS[seed % 3], (seed, 0)), "") for kind in KINDS]
    write_sheets(sheets, folder / "sheet.pdf", key=False)
    write_sheets(sheets, folder / "key.pdf", key=True)
    return folder / "key.pdf", folder / "sheet.pdf"


def test_the_printed_inputs_lead_to_the_keys_printed_answers(every_kind):
    key, sheet = every_kind
    assert sorted(map(title, texts(sheet))) == sorted(ORACLES)
    assert_solves(key, sheet)


def test_a_sheet_holds_no_answer_even_as_hidden_text(every_kind):
    key, sheet = every_kind
    for text, page in zip(texts(sheet), PdfReader(key).pages, strict=True):
        assert not re.search(r"\d\.\d\d|\d{3}", text[text.index("(a)") :])
        # A short one, such as 2, may also be a subscript or a tick.
        telling = {each for each in in_bold(page) if len(each.lstrip("−")) > 3}
        assert not telling & set(re.findall(NUMBER, text)), title(text)
    assert not any(map(in_bold, PdfReader(sheet).pages))


def test_it_is_black_and_white_and_fits_both_a4_and_letter(every_kind):
    for page in (page for path in every_kind for page in pypdfium2.PdfDocument(path)):
        assert page.get_size() == (595, 842)
        pixels = page.render().to_numpy()[..., :3]
        assert not np.ptp(pixels, axis=2).any()
        down, across = np.nonzero(pixels[..., 0] < 255)
        assert 36 < across.min() < across.max() < 595 - 36
        assert 45 < down.min() < down.max() < 842 - 45  # Letter is 50 points shorter


def test_another_seed_gives_other_numbers_and_the_same_seed_the_same():
    for kind in KINDS:
        first, again, other = (ask(kind, {}, (seed, 0)).given for seed in (5, 5, 6))
        assert first == again != other


def test_every_lesson_has_a_sheet_but_those_with_nothing_to_do_by_hand():
    lessons = {(name, each.name) for name in TITLES for each in lab(name).lessons}
    covered = {(name, each) for name in TITLES for each in topics(name)}
    assert lessons ^ covered == {("network", "luck"), ("em", "choosing")}


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("em --step 1", "An E-step"),
        ("em --step 2", "An M-step"),
        ("palette --step 2", "k-means: move"),
        ("network --lesson backprop", "Backpropagation"),
        ("network --lesson backprop --step 2", "The forward pass"),
        ("fisher --lesson entropy --set seed=7", "Entropy and KL"),
    ],
)
def test_a_step_gives_a_question_of_its_kind(tmp_path, words, wanted):
    for what in ("worksheet", "key"):
        assert export(*words.split(), f"--{what}", "--out", tmp_path / f"{what}.pdf") == 0
    assert list(map(title, texts(tmp_path / "worksheet.pdf"))) == [wanted]
    assert_solves(tmp_path / "key.pdf", tmp_path / "worksheet.pdf")


def test_a_lecture_takes_a_seed_which_only_its_key_shows(tmp_path):
    lecture, sheet, key = ASSETS / "sample.lectern", tmp_path / "sheet.pdf", tmp_path / "key.pdf"
    assert export(lecture, "--worksheet", "--out", sheet) == 0
    before = texts(sheet)
    assert export(lecture, "--worksheet", "--set", "seed=41", "--out", sheet) == 0
    assert export(lecture, "--key", "--set", "seed=41", "--out", key) == 0
    assert len(before) == len(set(map(title, before))) > 1
    assert list(map(code, texts(sheet))) == list(map(code, texts(key)))
    assert not set(map(code, before)) & set(map(code, texts(key)))
    assert all("seed 41" in text for text in texts(key))
    assert not any("seed" in text for text in texts(sheet))
    assert len({str(inputs(text)) for text in before + texts(sheet)}) == 2 * len(before)
    assert_solves(key, sheet)


def test_a_lecture_asks_in_the_order_that_it_teaches_and_nothing_twice(tmp_path):
    demos = [
        ("palette", "bits", 0, 0),  # a glimpse of the end
        ("em", "steps", 0, 4),
        ("network", "backprop", 0, 15),
        ("em", "steps", 4, 6),
        ("fisher", "entropy", 3, 0),
        ("fisher", "jensen", 0, 0),
        ("palette", "bits", 0, 3),
    ]
    block = '## A demo\n\n```lectern\nlab = "{}"\nlesson = "{}"\nat = {}\nsteps = {}\n```\n\n'
    (tmp_path / "week.md").write_text("".join(block.format(*each) for each in demos))
    assert export(tmp_path / "week.md", "--worksheet", "--out", tmp_path / "sheet.pdf") == 0
    assert list(map(title, texts(tmp_path / "sheet.pdf"))) == [
        *("An E-step", "An M-step"),
        *("The forward pass", "The cost", "Backpropagation", "The gradient"),
        *("Entropy and KL", "Counting the bits"),
    ]


def test_a_sheets_file_is_the_same_whatever_the_answers_and_the_seed(tmp_path):
    def falsified(part):
        wrong = [
            replace(each, tex=re.sub(r"\d", "7", each.tex), value=7, working="7")
            for each in part.answers
        ]
        return replace(part, answers=wrong)

    for kind in KINDS:
        question, files = ask(kind, {}, (3, 0)), []
        other = replace(question, parts=list(map(falsified, question.parts)))
        for sheet in Sheet(question, "seed 3"), Sheet(other, "seed 4"):
            write_sheets([sheet], tmp_path / "sheet.svg", key=False)
            files.append((tmp_path / "sheet.svg").read_bytes())
        assert files[0] == files[1], question.title


def test_a_sheet_is_also_a_png_or_an_svg(tmp_path):
    for name in ("sheet.png", "sheet.svg"):
        assert export("fisher", "--worksheet", "--out", tmp_path / name) == 0
    image = Image.open(tmp_path / "sheet.png")
    assert (image.size, image.getextrema()) == ((2380, 3368), (0, 255))
    assert "Fisher information" in "".join(
        ElementTree.parse(tmp_path / "sheet.svg").getroot().itertext()
    )


@pytest.mark.parametrize(
    ("words", "name", "reason"),
    [
        (["em", "--lesson", "choosing"], "a.pdf", "no step to do by hand. These have: steps"),
        (["em"], "a.gif", "End its name in .pdf, .png, .svg"),
        (["em", "--theme", "dark"], "a.pdf", "Leave out --theme"),
        (["em", "--data", "points.csv"], "a.pdf", "Leave out --data"),
        (["fisher", "--lesson", "entropy", "--step", "99"], "a.pdf", "no step 99"),
        ([ASSETS / "sample.lectern"], "a.png", "Use a PDF"),
        ([ASSETS / "sample.lectern", "--set", "seed=-1"], "a.pdf", "seed"),
        ([ASSETS / "sample.lectern", "--step", "1"], "a.pdf", "Leave out --step"),
    ],
)
def test_what_cannot_be_a_sheet_is_refused(tmp_path, capsys, words, name, reason):
    assert export(*words, "--worksheet", "--out", tmp_path / name) == 2
    assert reason in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_the_file_menu_gives_a_sheet_and_then_its_key(app, answers, tmp_path, monkeypatch):
    app.open("em", "steps")
    app.key("PageDown")
    sheet, key = tmp_path / "sheet.pdf", tmp_path / "key.pdf"
    answers.files += sheet, key
    monkeypatch.setattr(WorksheetDialog, "exec", lambda self: self.seed.setValue(12) or True)
    app.menu("File", "Export", "Worksheet…")
    monkeypatch.setattr(WorksheetDialog, "exec", lambda self: True)
    app.menu("File", "Export", "Worksheet's key…")
    (text,) = texts(sheet)
    assert title(text) == "An M-step"
    assert "seed" not in text
    assert "seed 12" in texts(key)[0]
    assert_solves(key, sheet)
