"""Faults that one platform hides and another shows, to prove that the matrix would catch them.

A faulty copy of one file is linked ahead of the library, and the source tree is not touched."""
import dataclasses
import json
import shlex

import build
import checks
from shell import Failure, run
from targets import ROOT


@dataclasses.dataclass(frozen=True)
class Fault:
    name: str
    file: str
    sound: str
    faulty: str
    hidden_on: str
    shown_on: str
    report: str  # a pattern for what the matrix must then say


FAULTS = (
    Fault(
        name="a long",
        file="fixed/arith_vector.c",
        sound="int64_t reciprocal = (INT64_C(1) << RECIPROCAL_BITS) / root;",
        faulty="long reciprocal = (long)((INT64_C(1) << RECIPROCAL_BITS) / root);",
        hidden_on="aarch64",
        shown_on="windows",
        report=r"frame \d+: \S+ of body \d+ differs(, .*)?",
    ),
    Fault(
        name="padding",
        file="engine/snapshot/digest.c",
        sound="produce(&to, context);",
        faulty="""produce(&to, context);
            static const struct { int32_t first; int64_t second; } pair;
            sink_bytes(&to, &pair.first + 1, sizeof pair - sizeof pair.first - sizeof pair.second);
        """,
        hidden_on="i686",
        shown_on="armhf",
        report=r"frame 0: \S+ differs",
    ),
)


def plant(fault, target):
    """The path of the target's command with the fault in it."""
    folder = build.folder_of(target)
    text = (ROOT / fault.file).read_text()
    if text.count(fault.sound) != 1:
        raise Failure(f"{fault.file} no longer has the one line where {fault.name} is planted")
    (folder / "planted.c").write_text(text.replace(fault.sound, fault.faulty))

    units = json.loads((folder / "compile_commands.json").read_text())
    unit = next(unit for unit in units if unit["file"].endswith(fault.file))
    compile_command = shlex.split(unit["command"].replace(unit["output"], "planted.o"))
    run(*compile_command[:-1], "planted.c", "-w", cwd=folder)

    program = (folder / target.program).with_stem("retick-planted")
    link = shlex.split(run("ninja", "-t", "commands", "-s", target.program, cwd=folder))
    output = link.index("-o") + 1
    run(*link[:output], program, "planted.o", *link[output + 1 :], cwd=folder)
    return program


def catch(reference, row, fault):
    """What the matrix says of the row once the fault is planted, or None if it sees nothing."""
    renamed = dataclasses.replace(row.target, name=f"{row.target.name}-planted")
    faulty = checks.Row(renamed, plant(fault, row.target), row.options)
    return checks.trace(reference, faulty, "party")
