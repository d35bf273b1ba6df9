"""`python -m tests.benchmarks [PART...]` measures each row beside its peer, and prints a table."""

import os
import subprocess
import sys
from importlib import import_module

PARTS = (
    "frames",
    "busy",
    "painting",
    "window",
    "process",
    "network",
    "fisher",
    "em",
    "palette",
    "tables",
    "growth",
    "lectures",
)

if len(sys.argv) == 2:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as main.py does
    for row in import_module(f"tests.benchmarks.{sys.argv[1]}").rows():
        cells = row.what, row.ours, row.peer, row.target, "yes" if row.met else "**no**"
        print("|", " | ".join(cells), "|", flush=True)
else:
    print("| What | Lectern | Peer | Target | Met |\n|---|---|---|---|---|", flush=True)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # users' launches do not compile
    for part in sys.argv[1:] or PARTS:  # each in a process of its own, so that none warms another
        subprocess.run([sys.executable, "-m", "tests.benchmarks", part], check=True)
