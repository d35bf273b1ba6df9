"""The frames again, on one core that a busy neighbour has half of."""

import os
import subprocess
import sys

from tests.benchmarks import frames


def rows():
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # which threads and children inherit
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as neighbour:
        try:
            yield from frames.rows(", on half a core", every_frame=False)
        finally:
            neighbour.kill()
