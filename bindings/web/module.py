"""Builds Retick's WebAssembly module, with a game's own C files in it if any are given.

JavaScript can call every function of those files that is not static."""
import argparse
import pathlib
import sys
import tempfile

# The platform matrix (tests/cross) knows how to compile for wasm, so its build is the one used.
from build import configure, folder_of, make  # type: ignore
from shell import Failure, run  # type: ignore
from targets import ROOT, TARGETS, WORK  # type: ignore

TARGET = next(target for target in TARGETS if target.name == "wasm32-simd")
SYSROOT = WORK / "sysroots" / TARGET.name
GLUE = "bindings/web/libweb-glue.a"
LIBRARIES = ("match/libmatch.a", "net/libretick-net.a", "libretick.a")

# Every address then fits the signed 32 bits in which JavaScript gets it.
MAX_MEMORY = 2**31


def compile_source(source: pathlib.Path, made: pathlib.Path, flags: list[str]) -> None:
    includes = [f"-I{folder}" for folder in sorted(ROOT.glob("*/include"))]
    run(*TARGET.compiler, *TARGET.flags, "-O2", "-Werror=implicit-function-declaration",
        f"-isystem{SYSROOT}", *includes, *flags, "-c", source, "-o", made)


def functions_of(made: pathlib.Path) -> list[str]:
    symbols = run("llvm-nm", "--defined-only", "--extern-only", "--portability", made)
    return [line.split()[0] for line in symbols.splitlines() if line.split()[1] == "T"]


def link(output: pathlib.Path, objects: list[pathlib.Path], keep_names: bool) -> None:
    folder = folder_of(TARGET)
    exports = [f"-Wl,--export={name}" for made in objects for name in functions_of(made)]
    output.parent.mkdir(parents=True, exist_ok=True)
    run(*TARGET.compiler, *TARGET.link_flags, "-mexec-model=reactor", "-o", output, *objects,
        *("-Wl,--whole-archive", folder / GLUE, "-Wl,--no-whole-archive"),
        *(folder / library for library in LIBRARIES), f"-L{SYSROOT}", "-llibfixmath",
        *(f"-Wl,--max-memory={MAX_MEMORY}", "-Wl,--compress-relocations", *exports),
        "-Wl,--strip-debug" if keep_names else "-Wl,--strip-all")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev wasm", description=__doc__)
    parser.add_argument("output", type=pathlib.Path, metavar="OUTPUT.wasm")
    parser.add_argument("sources", type=pathlib.Path, nargs="*", metavar="FILE.c")
    parser.add_argument("-I", dest="folders", action="append", default=[], metavar="FOLDER")
    parser.add_argument("-D", dest="macros", action="append", default=[], metavar="MACRO")
    parser.add_argument("--names", action="store_true", help="keep function names, for profilers")
    arguments = parser.parse_intermixed_args()
    if arguments.output.suffix != ".wasm":
        parser.error(f"the output comes first, and must end in .wasm: {arguments.output}")

    configure(TARGET)
    make(TARGET, GLUE, *LIBRARIES)
    flags = [f"-I{each}" for each in arguments.folders] + [f"-D{each}" for each in arguments.macros]
    with tempfile.TemporaryDirectory() as scratch:
        objects = [pathlib.Path(scratch, f"{n}.o") for n in range(len(arguments.sources))]
        for source, made in zip(arguments.sources, objects, strict=True):
            compile_source(source, made, flags)
        link(arguments.output, objects, arguments.names)


try:
    main()
except Failure as failure:
    sys.exit(str(failure))
