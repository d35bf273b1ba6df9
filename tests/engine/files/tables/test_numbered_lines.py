import io

import pytest

from lectern.engine.files.refusals import Refusal
from lectern.engine.files.tables.decoding import decoded
from lectern.engine.files.tables.text import numbered_lines


class CountedReads(io.BytesIO):
    reads = 0

    def readinto(self, buffer):
        self.reads += 1
        return super().readinto(buffer)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_long_file_comes_whole_in_a_few_large_reads(ending):
    lines = [f"{number},é\f\u2028{'x' * (number % 90)}" for number in range(50_000)]
    raw = CountedReads(ending.join(lines).encode())
    with decoded(io.BufferedReader(raw), "utf-8") as text:
        found = [(n, line.rstrip("\n")) for n, line in numbered_lines(text.file, text.height)]
    assert found == list(enumerate(lines, 1))
    assert raw.reads < 30  # a line at a time, it would take over 300


def test_an_endless_line_is_refused_by_its_number():
    with pytest.raises(Refusal, match="characters on line 3"):
        list(numbered_lines(io.StringIO("1,2\n3,4\n" + "5" * 30_000_000), 3))
