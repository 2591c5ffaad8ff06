#!/usr/bin/env python3
"""usage: play_corpus.py FUZZER FOLDER

Gives every file in a folder to a fuzzer. With FUZZ_SECONDS set, libFuzzer goes on from them for
that long, and keeps what it finds beside the program."""
import os
import pathlib
import subprocess
import sys

fuzzer, corpus = sys.argv[1:]
arguments = sorted(path for path in pathlib.Path(corpus).iterdir() if path.is_file())
if not arguments:
    sys.exit(f"{corpus} holds no inputs")

if seconds := os.environ.get("FUZZ_SECONDS"):
    found = pathlib.Path(fuzzer + "-found").resolve()
    found.mkdir(exist_ok=True)
    limits = [f"-max_total_time={seconds}", "-timeout=60"]
    arguments = [*limits, f"-artifact_prefix={found}-", found, corpus]
sys.exit(subprocess.run([os.path.abspath(fuzzer), *arguments]).returncode != 0)
