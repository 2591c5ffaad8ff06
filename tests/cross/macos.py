"""Links the libraries, the command and the examples for macOS on arm64, with zig.

They cannot run here, so this reads their symbols instead."""

import re
import sys

import build
from shell import Failure, run
from targets import HERE, ROOT, Target

MACOS = Target(
    name="macos",
    compiler=(str(HERE / "macos-cc"),),
    options=("-Doptimization=1", "-Ddefault_library=both", "-Db_staticpic=true", "-Dexamples=true"),
    machine=("darwin", "aarch64", "little"),
)
TRANSPORT_HEADERS = ("enet.h", "secure.h", "webrtc.h")


def symbols(path, *options):
    """The names in a Mach-O file, without the underscore that C's get there."""
    return {name[1:] for name in run("llvm-nm", "--just-symbol-name", *options, path).split()}


def public_functions():
    headers = (h for h in ROOT.glob("*/include/retick/*.h") if h.name not in TRANSPORT_HEADERS)
    text = "".join(header.read_text() for header in headers)
    return set(re.findall(r"RTK_API [^(;#]*?\b(rtk_\w+)\(", text))


def faults(folder):
    library = folder / "packaging/libretick.dylib"
    for path in library, folder / MACOS.program, folder / "examples/hello":
        if "mach-o arm64" not in run("llvm-objdump", "--section-headers", path):
            yield f"{path} is not for macOS on arm64"
    exported = symbols(library, "--extern-only", "--defined-only")
    for name in sorted(public_functions() - exported):
        yield f"{library} does not export {name}"
    if "pthread_create" not in symbols(library, "--undefined-only"):
        yield f"{library} starts no threads"
    if not any("neon" in name for name in symbols(folder / "packaging/libretick.a")):
        yield "the library has no NEON kernels"


def main():
    build.configure(MACOS)
    build.make(MACOS)
    found = list(faults(build.folder_of(MACOS)))
    print(*found or ["The libraries, the command and the examples link for macOS"], sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as failure:
        sys.exit(str(failure))
