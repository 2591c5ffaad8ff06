"""What the matrix asks of each platform. A check returns what is wrong, or None."""
import dataclasses
import filecmp
import json
import pathlib
import shutil

import build
import golden
import launch
from shell import run
from targets import ROOT, WORK, Target

# Every program runs here, and is given relative paths: WASI sees no other folder.
STAGE = WORK / "stage"

# Between them these hold every kind of record.
CARRIED_SCENES = ("party", "joints", "compounds", "sensors", "character", "course", "driving")
CARRIED_FRAMES = 60


@dataclasses.dataclass(frozen=True)
class Row:
    """One way of running one target's command."""

    target: Target
    program: pathlib.Path
    options: tuple

    @property
    def name(self):
        flag, value = self.options
        return f"{self.target.name} {value}" + " threads" * (flag == "--threads")

    def file(self, name):
        return f"{self.name.replace(' ', '-')}.{name}"

    def ask(self, *arguments):
        command = (*launch.command(self.target, self.program), *arguments, *self.options, "--json")
        return json.loads(run(*command, statuses=(0, 1), cwd=STAGE, env=launch.ENVIRONMENT))


def set_stage(reference):
    shutil.rmtree(STAGE, ignore_errors=True)
    STAGE.mkdir()
    for name, path in golden.scenes(reference.program).items():
        shutil.copy(path, STAGE / f"{name}.scene")
        for baked in path.parent.glob("*.baked"):
            shutil.copy(baked, STAGE)
    shutil.copy(golden.trace_of("party"), STAGE / "golden.trace")


def record(row, scene, name, frames, *options):
    row.ask("run", f"{scene}.scene", "--frames", frames, "--trace", name, *options)
    return STAGE / name


def trace(reference, row, scene):
    frames = golden.frames_to_check(scene, row.target.slow)
    hashes = record(row, scene, row.file(f"{scene}.hashes"), frames, "--hashes-only")
    fault = golden.departure(reference.program, scene, hashes, frames)
    if fault and row != reference:
        return first_field_to_differ(reference, row, scene, frames) or fault
    return fault


def first_field_to_differ(reference, row, scene, frames):
    """A trace that knows bodies and fields takes twice as long, so it waits for a difference."""
    expected = record(reference, scene, row.file(f"{scene}.expected.trace"), frames)
    actual = record(row, scene, row.file(f"{scene}.trace"), frames)
    found = golden.compare(reference.program, expected, actual)
    return None if found["equal"] else found["message"]


def rollback(row):
    result = row.ask("verify", "party.scene", "--depth", 3, "--against", "golden.trace")
    return f"the sync test found {result['mismatches']} mismatches" if result["mismatches"] else None


def write_state(reference, row):
    """Each platform writes the same bytes, so one that reads anyone's reads everyone's."""
    for scene in CARRIED_SCENES:
        names = (f"{scene}.snapshot", f"{scene}.replay", f"{scene}.short.trace")
        snapshot, replay, short_trace = map(row.file, names)
        row.ask(
            *("run", f"{scene}.scene", "--frames", CARRIED_FRAMES),
            *("--save", snapshot, "--record", replay, "--trace", short_trace),
        )
        for name in names:
            if not filecmp.cmp(STAGE / row.file(name), STAGE / reference.file(name), shallow=False):
                return f"{row.file(name)} is not the same as {reference.file(name)}"
    return None


def read_state(reference, row, writer):
    for scene in CARRIED_SCENES:
        snapshot, replay = writer.file(f"{scene}.snapshot"), writer.file(f"{scene}.replay")
        straight = reference.ask("run", f"{scene}.scene", "--frames", 2 * CARRIED_FRAMES)
        resumed = row.ask("run", f"{scene}.scene", "--frames", CARRIED_FRAMES, "--load", snapshot)
        if resumed["hash"] != straight["hash"]:
            return f"going on from {snapshot} gives another hash than a straight run"
        played = row.ask("replay", replay)
        if played["mismatches"] or played["checked"] < CARRIED_FRAMES:
            return f"{replay} does not play to its hashes"
    return None


def replace_files(row):
    """Under names that no ANSI code page of Windows can spell, and twice over."""
    folder = pathlib.Path(row.file("José 世界"))
    (STAGE / folder).mkdir()
    names = ("é世.scene", "é世.snapshot", "é世.replay")
    scene, snapshot, replay = (folder / name for name in names)
    shutil.copy(STAGE / "party.scene", STAGE / scene)
    row.ask("run", scene, "--frames", 5, "--save", snapshot, "--record", replay)
    resumed = row.ask(
        *("run", scene, "--frames", 9, "--load", snapshot, "--save", snapshot, "--record", replay)
    )
    if {path.name for path in (STAGE / folder).iterdir()} != set(names):
        return f"{folder} does not hold exactly the files that were named"
    reloaded = row.ask("run", scene, "--frames", 0, "--load", snapshot)
    if not resumed["hash"] == reloaded["hash"] == row.ask("replay", replay)["hash"]:
        return f"the files in {folder} were not replaced"
    return None


def udp_match(reference, row):
    """A match over loopback between this machine and the row's, each hosting in turn."""
    targets = (reference.target, row.target)
    for target in targets:
        build.make(target, "tools/net/udp-peer")
    run(ROOT / "tests/net/udp_match.sh", *map(build.folder_of, targets), *row.target.launcher)
