"""usage: layers.py

Checks that each folder of the library includes only the folders below it, so that there is no
cycle, and that few files outside the shapes' own folders depend on a kind of shape."""

import pathlib
import re
import sys
from collections.abc import Iterator

ROOT = pathlib.Path(__file__).resolve().parents[2]

# From the lowest up. A file belongs to the entry that it is in, or that names it.
ENGINE = (
    "include base shape broadphase collide state world joint query solve systems ragdoll step "
    "snapshot scene create.c"
)
NET = "include checks.h wire transport webrtc session replica client host migration rig"
LAYERS = [
    "fixed",
    *(f"engine/{name}" for name in ENGINE.split()),
    "rollback",
    *(f"net/{name}" for name in NET.split()),
]

INCLUDE = re.compile(r'^\s*#\s*include\s+"([^"]+)"', re.MULTILINE)

SHAPE_LAYERS = ("engine/include", "engine/shape", "engine/collide", "engine/scene")
MOST_FILES_NAMING_A_KIND = 3


def layer_of(path: str) -> str:
    """An empty string for a path that is in no layer."""
    return next((layer for layer in LAYERS if f"{path}/".startswith(f"{layer}/")), "")


def read_sources() -> dict[str, str]:
    folders = {layer.split("/")[0] for layer in LAYERS}
    paths = sorted(path for folder in folders for path in (ROOT / folder).rglob("*.[ch]"))
    return {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in paths}


def include_faults(path: str, text: str) -> Iterator[str]:
    own = layer_of(path)
    if not own:
        yield f"{path}: it is in no layer; add its folder to LAYERS in scripts/lib/layers.py"
        return
    for match in INCLUDE.finditer(text):
        if layer_of(match[1]) not in LAYERS[: LAYERS.index(own) + 1]:
            line = text.count("\n", 0, match.start(1)) + 1
            yield f"{path}:{line}: {match[1]} is not in {own} or a layer below it"


def shape_faults(sources: dict[str, str]) -> Iterator[str]:
    """A file names a kind by its enumerator or by its constructor."""
    kinds = re.findall(r"\[RTK_SHAPE_(\w+)\] =", sources["engine/shape/shape.c"])
    name = re.compile("|".join(rf"\bRTK_SHAPE_{kind}\b|\brtk_{kind.lower()}\(" for kind in kinds))
    naming = [
        path
        for path, text in sources.items()
        if path.startswith("engine/") and layer_of(path) not in SHAPE_LAYERS and name.search(text)
    ]
    if len(naming) > MOST_FILES_NAMING_A_KIND:
        yield f"over {MOST_FILES_NAMING_A_KIND} files name a kind of shape: {', '.join(naming)}"


def main() -> int:
    sources = read_sources()
    faults = [fault for path, text in sources.items() for fault in include_faults(path, text)]
    faults += shape_faults(sources)
    print(*faults, f"{len(faults)} faults in {len(sources)} files", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
