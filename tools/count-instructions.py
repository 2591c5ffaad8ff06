#!/usr/bin/env python3
"""Counts the instructions in a step with callgrind, which no other load on the machine can change.

The counts are for one compiler and one instruction set, so compare only like with like:

    tools/count-instructions.py build --save before.json
    ... change the code, and build again ...
    tools/count-instructions.py build --against before.json
"""

import argparse
import collections
import json
import pathlib
import subprocess
import sys
import tempfile

SOURCE = pathlib.Path(__file__).resolve().parent.parent
USUAL_FRAMES = {"party": 600, "pyramid": 60, "pile": 150, "courts": 60}
LEAST_SHOWN_SHARE = 0.005


def find_scene(build, name):
    places = (folder / "scenes" / f"{name}.scene" for folder in (SOURCE, build))
    return next((path for path in places if path.exists()), name)


def phase_of(build, file):
    """The folder of the source file, or within engine/step the file itself."""
    path = (build / file).resolve()
    if SOURCE not in path.parents or not path.exists():
        return "libraries"
    relative = path.relative_to(SOURCE)
    return str(relative.with_suffix("") if relative.parent.name == "step" else relative.parent)


def read_costs(profile):
    """Each function's own instructions, by the file that defines it."""
    costs = collections.Counter()
    file = "???"
    lines = iter(profile.read_text().splitlines())
    for line in lines:
        if line.startswith("fl="):
            file = line[3:]
        elif line.startswith("calls="):
            next(lines)  # what the call cost, which is the callee's
        elif line[:1].isdigit():
            costs[file] += int(line.split()[1])
    return costs


def count(build, scene, frames, simd):
    """The instructions in a mean step, by phase."""
    with tempfile.TemporaryDirectory() as scratch:
        profile = pathlib.Path(scratch) / "profile"
        valgrind = ["valgrind", "-q", "--tool=callgrind", f"--callgrind-out-file={profile}"]
        valgrind += ["--toggle-collect=match_step", "--compress-strings=no", "--compress-pos=no"]
        run = [build / "tools" / "retick", "run", find_scene(build, scene)]
        run += ["--frames", str(frames), "--simd", simd]
        subprocess.run(valgrind + run, check=True, stdout=subprocess.DEVNULL)
        costs = read_costs(profile)
    phases = collections.Counter()
    for file, cost in costs.items():
        phases[phase_of(build, file)] += cost / frames
    return phases


def report(title, phases, before):
    """Prints one scene, and returns by how many percent its count grew."""
    total = sum(phases.values())
    growth = 100 * (total / before - 1) if before else 0
    print(f"{title:<32}{total:>14,.0f}" + (f"  {growth:+.2f}%" if before else ""))
    for phase, cost in phases.most_common():
        if cost >= LEAST_SHOWN_SHARE * total:
            print(f"  {phase:<30}{cost:>14,.0f}  {cost / total:6.1%}")
    return growth


def parse_arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("build", type=pathlib.Path, help="a build directory with tools/retick")
    parser.add_argument("scenes", nargs="*", default=list(USUAL_FRAMES), help="names or files")
    parser.add_argument("--frames", type=int, help="frames to count, if not the usual")
    parser.add_argument("--simd", default="auto")
    parser.add_argument("--save", type=pathlib.Path, help="write the totals to this file")
    parser.add_argument("--against", type=pathlib.Path, help="exit with 1 if a total has grown")
    parser.add_argument("--tolerance", type=float, default=1, help="in percent (1)")
    return parser.parse_args()


def main():
    chosen = parse_arguments()
    before = json.loads(chosen.against.read_text()) if chosen.against else {}
    totals = {}
    regressed = False
    for scene in chosen.scenes:
        frames = chosen.frames or USUAL_FRAMES.get(scene, 100)
        title = f"{scene}, {frames} frames, {chosen.simd}"
        if chosen.against and title not in before:
            raise ValueError(f"{chosen.against} has no count for '{title}'")
        phases = count(chosen.build.resolve(), scene, frames, chosen.simd)
        totals[title] = round(sum(phases.values()))
        regressed |= report(title, phases, before.get(title)) > chosen.tolerance
    if chosen.save:
        chosen.save.write_text(json.dumps(totals, indent=2) + "\n")
    return 1 if regressed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        print(f"count-instructions: {error}", file=sys.stderr)
        sys.exit(2)
