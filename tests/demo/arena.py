#!/usr/bin/env python3
"""usage: arena.py RETICK

The football arena's baked files must be what its script and the importer give."""

import subprocess
import sys
import tempfile
from pathlib import Path

ASSETS = Path(__file__).resolve().parents[2] / "demo" / "assets"


def baked_files(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*.baked")}


with tempfile.TemporaryDirectory() as scratch:
    subprocess.run([sys.executable, ASSETS / "arena.py", sys.argv[1], scratch], check=True)
    if baked_files(scratch) != baked_files(ASSETS):
        sys.exit(f"The arena is out of date. Run: {ASSETS / 'arena.py'} {sys.argv[1]} {ASSETS}")
