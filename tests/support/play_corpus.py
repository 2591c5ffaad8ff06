#!/usr/bin/env python3
"""usage: play_corpus.py FUZZER FOLDER [SOWER...]

Gives every file in a folder to a fuzzer. SOWER is a command that writes more inputs into the folder
named last. With FUZZ_SECONDS set, libFuzzer goes on from them all for that long, and keeps what it
finds beside the program."""
import os
import pathlib
import subprocess
import sys

fuzzer, corpus, *sower = sys.argv[1:]
fuzzer = os.path.abspath(fuzzer)
folders = [pathlib.Path(corpus)]
if sower:
    folders.append(pathlib.Path(fuzzer + "-sown"))
    folders[-1].mkdir(exist_ok=True)
    subprocess.run([os.path.abspath(sower[0]), *sower[1:], folders[-1]], check=True)

arguments = sorted(path for folder in folders for path in folder.iterdir() if path.is_file())
if not arguments:
    sys.exit(f"{corpus} holds no inputs")

if seconds := os.environ.get("FUZZ_SECONDS"):
    found = pathlib.Path(fuzzer + "-found")
    found.mkdir(exist_ok=True)
    # Weighing inputs by entropy takes a quarter of the time when each reaches so much code.
    limits = [f"-max_total_time={seconds}", "-timeout=120", "-entropic=0"]
    arguments = [*limits, f"-artifact_prefix={found}-", found, *folders]
sys.exit(subprocess.run([fuzzer, *arguments]).returncode != 0)
