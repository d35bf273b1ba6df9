"""A lecture's text, with the files that Quarto's `include` puts into it."""

import re
from pathlib import Path
from typing import NamedTuple

from ...errors import LecternError
from ...files.refusals import Refusal, opened
from ...text.markdown.elements import Mistake
from ...text.markdown.reader import Problem
from ..questions import Undecided
from .folder import Folder

MOST_BYTES = 2_000_000
MOST_INCLUDES = 500
_INCLUDE = re.compile(r"""(?m)^[ \t]*\{\{< *include +["']?([^>"'\n]+?)["']? *>\}\}[ \t]*$""")


class Source(NamedTuple):
    text: str
    lines: list[int]  # for each of its lines, the one in the lecture's own file that it comes from
    problems: list[Problem]

    def own_line(self, line: int) -> int:
        return self.lines[min(line, len(self.lines)) - 1]


def source_of_lecture(path: Path, folder: Folder) -> Source:
    text = text_of(folder.noted(path))
    lines, problems, at = list(range(1, text.count("\n") + 2)), list[Problem](), 0
    for _ in range(MOST_INCLUDES):
        if not (found := _INCLUDE.search(text, at)):
            return Source(text, lines, problems)
        at, included = found.start(), ""
        index = text.count("\n", 0, at)
        try:
            included = text_of(folder.picture(found[1]))  # which Quarto names as it does a picture
        except Undecided:
            raise
        except LecternError as error:
            problems.append(Problem(lines[index], str(error)))
        text = text[:at] + included + text[found.end() :]
        lines[index:index] = [lines[index]] * included.count("\n")
        if len(text) > MOST_BYTES:
            break
    raise Mistake(lines[index], "This includes too much text, or a file that includes itself.")


def text_of(path: Path) -> str:
    with opened(path) as file:
        content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise Refusal(f"has more than {MOST_BYTES // 10**6} MB of text. Split it.")
        try:
            return re.sub(r"\r\n?", "\n", content.decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise Refusal("is not text in UTF-8. Save it in that encoding.") from None
