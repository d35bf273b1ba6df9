"""Which page of a corrected PDF is which page of the old one."""

from collections import Counter
from itertools import pairwise

import numpy as np
from PIL import Image
from scipy.optimize import linear_sum_assignment
from sklearn.feature_extraction.text import TfidfVectorizer

from ..progress import checkpoint
from .pdf import PdfPage, opened, words_of

ALIKE = 0.4  # the least cosine at which a page is recognised wherever it has gone
GRID = 16, 12


def matched(old: list[PdfPage], new: list[PdfPage]) -> dict[int, int]:
    """For each new page that has one, the index of the old."""
    vectors = TfidfVectorizer(analyzer=list, sublinear_tf=True).fit_transform(_features(old, new))
    cosines = (vectors[len(old) :] @ vectors[: len(old)].T).toarray()
    apart = np.subtract.outer(np.arange(len(new)), np.arange(len(old))) / (len(old) + len(new))
    # One exact match outweighs two near ones, as among overlays. Equal pages keep their order.
    worth = np.where(cosines >= ALIKE, cosines**8 - 1e-5 * apart**2, 0)
    best = zip(*linear_sum_assignment(worth, maximize=True), strict=True)
    pairs = {int(i): int(j) for i, j in best if worth[i, j] > 0}
    # What stands in the very place of what has gone was rewritten.
    taken = set(pairs.values())
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *pairs.items(), (len(new), len(old))]):
        if next_i - i == next_j - j and taken.isdisjoint(range(j + 1, next_j)):
            pairs |= {i + k: j + k for k in range(1, next_i - i)}
    return pairs


def _features(*documents: list[PdfPage]) -> list[list[object]]:
    """Each page's words, and where those do not tell it from the others, its look."""
    pages = [page for each in documents for page in each]
    words = [_words(each) for each in documents]
    vague = {()} | {
        wording for each in words for wording, n in Counter(map(_wording, each)).items() if n > 1
    }
    features: list[list[object]] = []
    for page, own in zip(pages, (own for each in words for own in each), strict=True):
        checkpoint("Comparing the pages", len(features) / len(pages))
        features.append([*own, *(_look(page) if _wording(own) in vague else ())])
    return features


def _words(pages: list[PdfPage]) -> list[list[str]]:
    words: list[list[str]] = []
    with opened(pages[0].document) as pdf:
        for page in pages:
            checkpoint(f"Reading {pdf.name}", len(words) / len(pages))
            words.append(" ".join(words_of(pdf, page.number, page.part)[0]).split())
    return words


def _wording(words: list[str]) -> tuple[str, ...]:
    """Without the page's number."""
    return tuple(word for word in words if any(map(str.isalpha, word)))


def _look(page: PdfPage) -> list[str]:
    cells = Image.fromarray(page.pixels((160, 120))).resize(GRID, Image.Resampling.BOX)
    return [
        f"{cell} {colour}"
        for cell, colour in enumerate((np.array(cells).reshape(-1, 4) // 24).tolist())
    ]
