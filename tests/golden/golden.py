#!/usr/bin/env python3
"""usage: golden.py check RETICK
       golden.py write RETICK

A golden trace holds the hash of each frame of one scene, as every platform must compute it.
RETICK is the command in a build directory, which also holds the generated scenes."""
import concurrent.futures
import json
import os
import pathlib
import subprocess
import sys
import tempfile

import throngs

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "support"))
from size import LONG  # noqa: E402

HERE = pathlib.Path(__file__).resolve().parent
FRAMES = 600
SHORT_TRACES = {"joint_grid": 20, "knot": 2, "knot5000": 2, "raft": 4}

# Unless RETICK_LONG_TESTS is 1, only the start of a large scene is played: so many frames, and
# fewer in a build that is emulated or unoptimised.
QUICK_FRAMES = {
    "city": (40, 4),
    "courts": (100, 30),
    "joint_grid": (5, 1),
    "knot5000": (1, 0),
    "pile": (150, 60),
    "pile10k": (40, 20),
    "pyramid": (300, 100),
    "ragdolls": (100, 10),
}


def scenes(retick):
    """The path of every scene, by name."""
    build = pathlib.Path(retick).resolve().parents[1]
    kept = (HERE.parents[1] / "scenes", HERE / "scenes")
    folders = (*kept, build / "scenes", throngs.write(build / "throngs"))
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.scene"))}


def frames_in_trace(name):
    return SHORT_TRACES.get(name, FRAMES)


def frames_to_check(name, slow=False):
    if name not in QUICK_FRAMES or LONG:
        return frames_in_trace(name)
    return QUICK_FRAMES[name][slow]


def trace_of(name):
    return HERE / "traces" / f"{name}.trace"


def compare(retick, a, b):
    """What `retick diff` says of two files."""
    result = subprocess.run([retick, "diff", a, b, "--json"], capture_output=True, text=True)
    if result.returncode > 1 or not result.stdout:
        return {"equal": False, "frame": None, "field": None, "message": result.stderr.strip()}
    return json.loads(result.stdout)


def departure(retick, name, trace, frames):
    """How a trace that should have that many frames departs from the golden one, or None."""
    found = compare(retick, trace_of(name), trace)
    cut_short = frames < frames_in_trace(name)
    only_shorter = cut_short and found["field"] == "frames" and found["frame"] == frames + 1
    return None if found["equal"] or only_shorter else found["message"]


def record(retick, scene, frames, trace):
    command = [retick, "run", scene, "--frames", str(frames), "--hashes-only", "--trace", trace]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def check(retick):
    known = scenes(retick)
    orphans = {path.stem for path in (HERE / "traces").glob("*.trace")} - known.keys()
    faults = dict.fromkeys(orphans, "there is a golden trace but no scene")
    with tempfile.TemporaryDirectory() as folder:
        for name, scene in known.items():
            trace = pathlib.Path(folder, name)
            record(retick, scene, frames_to_check(name), trace)
            if fault := departure(retick, name, trace, frames_to_check(name)):
                faults[name] = fault
    for name, fault in faults.items():
        print(f"{name}: {fault}")
    if faults:
        sys.exit("If that is meant, raise RTK_SIMULATION_REVISION and run ./dev golden.")
    print(f"{len(known)} scenes give their golden traces")


def write(retick):
    (HERE / "traces").mkdir(exist_ok=True)
    for old in (HERE / "traces").glob("*.trace"):
        old.unlink()
    jobs = [(path, frames_in_trace(name), trace_of(name)) for name, path in scenes(retick).items()]
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda job: record(retick, *job), jobs))


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in ("check", "write"):
        sys.exit(__doc__)
    {"check": check, "write": write}[sys.argv[1]](os.path.abspath(sys.argv[2]))
