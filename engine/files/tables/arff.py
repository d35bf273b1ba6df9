"""Weka's ARFF: declared columns, then rows of CSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from ..refusals import Refusal
from .cells import clean
from .profile import label_name
from .sheet import Line, Row, Sheet, check_size

_TEXT_TYPE = re.compile(r"""(?i)^(@attribute\s+(?:'.*?'|\S+)\s+)(?:string|date)\b.*""")
_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_SPARSE_CELL = re.compile(rf"(\d{{1,9}})\s+({_QUOTED}|[^\s,}}]+)")


def is_arff(head: Sequence[Line]) -> bool:
    return bool(head) and clean(head[0][1]).lower().startswith(("@relation", "@attribute"))


def arff_sheet(lines: Iterator[Line], height: int) -> Sheet:
    """SciPy reads only the declarations: in rows, it refuses strings, accents and sparseness."""
    from scipy.io.arff import loadarff

    header = io.StringIO("".join(_declarations(lines)) + "@data\n")
    try:
        _, declared = loadarff(header)
    except (OSError, ValueError, NotImplementedError, StopIteration, csv.Error):
        raise Refusal(
            "has an @attribute line that cannot be read. "
            "Each needs a name of its own, then numeric, string, date or {classes}."
        ) from None
    kinds = [declared[name] for name in declared.names()]
    names = [clean(name.strip("'")) for name in declared.names()]
    nominal = [name for name, (kind, _) in zip(names, kinds, strict=True) if kind == "nominal"]
    # By Weka's custom the class comes last, but a name is surer.
    is_last = names[-1] in nominal and label_name(names[-1]) >= max(map(label_name, nominal))
    target = names[-1] if is_last else ""
    zeros = [values[0] if kind == "nominal" and values else "0" for kind, values in kinds]
    return Sheet(_rows(lines, zeros), height, ",", names=names, target=target)


def _declarations(lines: Iterator[Line]) -> Iterator[str]:
    found = 0
    for number, line in lines:
        line = clean(line).replace('"', "'")
        if line.lower().startswith("@data") and found:
            return
        if line.lower().startswith("@attribute"):
            check_size(1, found := found + 1)
            if line.lower().endswith(" relational"):
                raise Refusal(f"nests a table in a cell, on line {number}. Save a flat one.")
            yield _TEXT_TYPE.sub(r"\1numeric", line).replace("{", " {", 1) + "\n"
    raise Refusal("has no @attribute lines followed by @data. Save it again as ARFF or CSV.")


def _rows(lines: Iterator[Line], zeros: list[str]) -> Iterator[Row]:
    for number, line in lines:
        line = line.strip()
        if not line or line[0] == "%":
            continue
        if line[0] == "{":
            cells = zeros.copy()
            for place, value in _SPARSE_CELL.findall(line):
                if int(place) >= len(cells):
                    raise Refusal(f"has no attribute {place}, which line {number:,} names.")
                cells[int(place)] = _unquoted(value)
            yield number, cells
        elif "," in line and not any(mark in line for mark in "'\"%{"):
            yield number, line.split(",")
        else:
            yield number, _cells(line)


def _cells(line: str) -> list[str]:
    """Either kind of quote may hold a cell, and a weight or a comment may follow the last."""
    bare = r"[^\s,][^,%]*" if "," in line else r"\S+"
    cells = []
    for cell in re.findall(rf"%.*|{_QUOTED}|{bare}", line):
        if cell[0] in "%{":
            break
        cells.append(_unquoted(cell))
    return cells


def _unquoted(cell: str) -> str:
    return re.sub(r"\\(.)", r"\1", cell[1:-1]) if cell[0] in "'\"" else cell
