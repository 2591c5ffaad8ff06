"""usage: no_float.py BUILD_DIRECTORY

Checks every source file of the library, but for those named *_float.c."""
import concurrent.futures
import json
import os
import pathlib
import re
import shlex
import subprocess
import sys
import tempfile

LIBRARY = ("fixed", "engine", "rollback", "net")
SIMD_UNIT = re.compile(r"kernels_(?!scalar)\w+\.c")
KEPT_FLAGS = ("-I", "-D", "-isystem", "-std", "-m")
SOFT_FLOAT_CALL = re.compile(r"\b__[a-z]+[sdtx]f(?:[sdt]i|\d)?\b")

# Arithmetic, comparison and conversion on x86-64 and on aarch64. Compilers move and shuffle
# integers with floating-point instructions too, which changes no value.
FLOAT_INSTRUCTION = re.compile(
    r"v?(add|sub|mul|div|sqrt|min|max|round|rcp|rsqrt|hadd|hsub|addsub|dp|u?comi|cmp\w*)[sp][sd]"
    r"|v?cvt\w+|vfn?m\w+|[su]cvtf|f(?!mov)\w+"
)


def run(arguments, directory):
    return subprocess.run(arguments, cwd=directory, capture_output=True, text=True)


def inspect(build, source, flags, *options):
    """The compiler's errors, and what objdump shows with those options."""
    with tempfile.TemporaryDirectory() as folder:
        unit = pathlib.Path(folder, "unit.o")
        result = run(["gcc", *flags, "-w", "-c", "-o", unit, source], build)
        listing = run(["objdump", *options, unit], build)
    return result.stderr or listing.stderr, listing.stdout


def complaint(build, source, flags):
    """What is wrong with one file, or nothing."""
    if not SIMD_UNIT.fullmatch(source.name):
        # xxHash would use the vector registers for its integers.
        only_integers = ["-mgeneral-regs-only", "-DXXH_VECTOR=0"]
        errors, symbols = inspect(build, source, [*flags, *only_integers], "--syms")
        return errors + " ".join(sorted(set(SOFT_FLOAT_CALL.findall(symbols))))
    errors, code = inspect(build, source, [*flags, "-O1"], "-d", "--no-show-raw-insn")
    used = set(re.findall(r"^ *[0-9a-f]+:\t(\w+)", code, re.MULTILINE))
    return errors + " ".join(sorted(filter(FLOAT_INSTRUCTION.fullmatch, used)))


def library_units(build):
    units = {}
    for command in json.loads((build / "compile_commands.json").read_text()):
        source = (build / command["file"]).resolve()
        folder = source.relative_to(pathlib.Path.cwd()).parts[0]
        if folder in LIBRARY and not source.name.endswith("_float.c"):
            words = shlex.split(command["command"])
            units[source] = [word for word in words if word.startswith(KEPT_FLAGS)]
    return units


def prove_that_it_objects(build):
    with tempfile.TemporaryDirectory() as folder:
        for name in ("planted.c", "kernels_planted.c"):
            for body in ("return (int)(x * 1.5);", "return *(const float *)p > 0;"):
                source = pathlib.Path(folder, name)
                source.write_text(f"int f(int x, const void *p) {{ {body} }}\n")
                if not complaint(build, source, []):
                    sys.exit(f"the check missed '{body}' in {name}")


def main(build):
    prove_that_it_objects(build)
    units = library_units(build)
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        complaints = list(pool.map(lambda unit: complaint(build, *unit), units.items()))
    for source, text in zip(units, complaints):
        if text:
            print(f"{source} uses floating point:\n{text}")
    print(f"{complaints.count('')} of {len(units)} files are free of floating point")
    return 1 if any(complaints) else 0


sys.exit(main(pathlib.Path(sys.argv[1]).resolve()))
