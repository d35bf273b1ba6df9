"""`python -m tests.benchmarks [PART...]` measures each row beside its peer, and prints a table."""

import os
import subprocess
import sys

PARTS = (
    "headline", "frames", "busy", "painting", "window", "process", "network", "fisher", "em",
    "palette", "tables", "growth", "lectures", "scenes", "exports",
)  # fmt: skip

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no part {unknown.pop()}. Choose from: {', '.join(PARTS)}.")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as main.py does
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # users' launches do not compile
print("| What | Lectern | Peer | Target | Met |\n|---|---|---|---|---|", flush=True)
for part in sys.argv[1:] or PARTS:  # each in a process of its own, so that none warms another
    program = f"from tests.benchmarks.measure import print_part; print_part({part!r})"
    subprocess.run([sys.executable, "-c", program], check=True)
