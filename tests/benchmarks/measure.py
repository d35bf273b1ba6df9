"""What every benchmark shares: a row of the table, and a fair way to time two things."""

import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    what: str
    ours: str
    peer: str
    target: str
    met: bool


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
