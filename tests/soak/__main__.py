"""`python -m tests.soak SEED ACTIONS [KIND]` runs both soaks, or one of them."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from tests.soak import hurried, lecturer

KINDS = {"lecturer": lecturer.soak, "hurried": hurried.soak}

parser = argparse.ArgumentParser("python -m tests.soak")
parser.add_argument("seed", type=int)
parser.add_argument("actions", type=int)
parser.add_argument("kind", nargs="?", choices=KINDS)
asked = parser.parse_args()
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
failed = False
for kind in [asked.kind] if asked.kind else KINDS:
    with tempfile.TemporaryDirectory() as folder:
        faults = KINDS[kind](asked.seed, asked.actions, Path(folder))
    summary = f"{kind}, seed {asked.seed}: {asked.actions:,} actions, {len(faults)} faults"
    print(*faults, summary, sep="\n\n", flush=True)
    failed |= bool(faults)
sys.exit(failed)
