"""What every benchmark shares: a row of the table, and a fair way to time two things."""

import subprocess
import sys
import time
from dataclasses import dataclass
from functools import partial
from importlib import import_module

from tests import ROOT


@dataclass(frozen=True)
class Row:
    what: str
    ours: str
    peer: str = ""
    target: str = ""
    met: bool = True


def print_part(name):
    for row in import_module(f"tests.benchmarks.{name}").rows():
        verdict = row.target and ("yes" if row.met else "**no**")
        print("|", " | ".join((row.what, row.ours, row.peer, row.target, verdict)), "|", flush=True)


def lectern(*words):
    """Runs a whole command, as a user would."""
    done = subprocess.run([sys.executable, ROOT / "main.py", *map(str, words)], capture_output=True)
    assert not done.returncode, done.stderr.decode()


def race(*runners, rounds=3):
    """Each runner's best time in seconds. They take turns, so that noise falls on all alike."""
    best = [float("inf")] * len(runners)
    for _ in range(rounds):
        for index, run in enumerate(runners):
            started = time.perf_counter()
            run()
            best[index] = min(best[index], time.perf_counter() - started)
    return best


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def speed_up(what, ours, peer_name, peer, wanted):
    """A row for two times in seconds, of which ours should be `wanted` times shorter."""
    ratio = peer / ours
    return Row(
        what,
        f"{duration(ours)} ({ratio:.1f}×)",
        f"{peer_name} {duration(peer)}",
        f"{wanted:g}×",
        ratio >= wanted,
    )


def growth(what, run, inputs, rounds=1):
    """A row for `run` on two inputs, of which the second is ten times as large."""
    small, large = race(*(partial(run, each) for each in inputs), rounds=rounds)
    ours = f"{duration(small)} to {duration(large)} ({large / small:.1f}×)"
    return Row(what, ours, "", "at most about 10×", large <= 11 * small)
