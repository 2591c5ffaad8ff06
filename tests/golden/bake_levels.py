#!/usr/bin/env python3
"""usage: bake_levels.py RETICK

Writes the baked files that the scenes `surfaces` and `valley` name. They are kept beside them, so
that the scenes play on platforms that have no importer."""
import math
import pathlib
import shutil
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator

HERE = pathlib.Path(__file__).resolve().parent
GOLDEN_SCENES = HERE / "scenes"
GALLERY = HERE.parents[1] / "scenes"
WHITE = 65535

Point = tuple[float, float, float]


def png(side: int, height: Callable[[float, float], float | None]) -> bytes:
    """Heights from 0 to 1, for x and z from -0.5 to 0.5. None is transparent: a hole."""

    def sample(column: int, row: int) -> bytes:
        found = height(column / (side - 1) - 0.5, row / (side - 1) - 0.5)
        return struct.pack(">HH", round(WHITE * (found or 0)), 0 if found is None else WHITE)

    def chunk(kind: bytes, data: bytes) -> bytes:
        checksum = struct.pack(">I", zlib.crc32(kind + data))
        return struct.pack(">I", len(data)) + kind + data + checksum

    rows = (b"\0" + b"".join(sample(x, z) for x in range(side)) for z in range(side))
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 16, 4, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(b"".join(rows)))
    return b"\x89PNG\r\n\x1a\n" + head + pixels + chunk(b"IEND", b"")


def hills(x: float, z: float) -> float:
    """A bowl with bumps in it."""
    return 1.8 * (x * x + z * z) + 0.04 * (1 + math.sin(19 * x) * math.sin(14 * z))


def valley(x: float, z: float) -> float | None:
    """Rolling ground within a steep rim, and a well."""
    if math.hypot(x - 0.2, z - 0.22) < 0.02:
        return None
    rim = (abs(2 * x) ** 5 + abs(2 * z) ** 5) ** 0.9
    return 0.08 * (1 + math.sin(17 * x + 1) * math.cos(13 * z)) + 0.84 * math.tanh(rim)


def sheet(rows: int, columns: int, place: Callable[[float, float], Point]) -> bytes:
    """An OBJ of a surface, whose two parameters go from 0 to 1."""
    points = (place(i / rows, k / columns) for i in range(rows + 1) for k in range(columns + 1))
    firsts = ((columns + 1) * i + k + 1 for i in range(rows) for k in range(columns))
    lines = [f"v {x:.4f} {y:.4f} {z:.4f}" for x, y, z in points]
    lines += [f"f {i} {i + 1} {i + columns + 2} {i + columns + 1}" for i in firsts]
    return "\n".join(lines).encode()


def chute(along: float, around: float) -> Point:
    """A spiral trough. Its section goes across the inside, and comes back on the outside."""
    step = round(14 * around) % 14
    width, angle = (0.9, 0.55 * (step - 3)) if step < 7 else (1, 0.55 * (10 - step))
    turn, radius = 1.5 * math.tau * along, 3.5 - width * math.sin(angle)
    height = 7.5 - 6 * along - width * math.cos(angle)
    return radius * math.cos(turn), height, radius * math.sin(turn)


def ring(along: float, around: float) -> Point:
    """A torus that stands on its rim."""
    radius = 1 + 0.16 * math.cos(math.tau * around)
    depth = -0.16 * math.sin(math.tau * around)
    return radius * math.cos(math.tau * along), radius * math.sin(math.tau * along), depth


def park() -> Iterator[str]:
    """An OBJ of a wall, stairs, a floor and a quarter pipe, drawn out along z."""
    stairs = [(-6 + 0.4 * ((i + 1) // 2), 1 - 0.25 * (i // 2)) for i in range(9)]
    angles = (i * math.pi / 16 for i in range(9))
    pipe = [(4 + 2 * math.sin(angle), 2 - 2 * math.cos(angle)) for angle in angles]
    line = [(-7, 3), (-7, 1), *stairs, (-2, 0), (0, 0), (2, 0), *pipe, (6, 4)]
    for x, y in line:
        yield from (f"v {x:.4f} {y:.4f} {z}" for z in (-3, -1, 1, 3))
    for first in (4 * i + k + 1 for i in range(len(line) - 1) for k in range(3)):
        yield f"f {first} {first + 1} {first + 5} {first + 4}"


def bake(retick: str, path: pathlib.Path, content: bytes, *options: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = pathlib.Path(folder, path.name)
        source.write_bytes(content)
        command = [retick, "import", str(source), "--output", f"{folder}/level.scene", *options]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        (baked,) = pathlib.Path(folder).rglob("*.baked")
        shutil.copy(baked, path.with_suffix(".baked"))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    bake(sys.argv[1], GOLDEN_SCENES / "hills.png", png(25, hills), "--height", "5")
    bake(sys.argv[1], GOLDEN_SCENES / "park.obj", "\n".join(park()).encode())
    bake(sys.argv[1], GALLERY / "valley.png", png(41, valley), "--height", "5", "--spacing", "0.75")
    bake(sys.argv[1], GALLERY / "chute.obj", sheet(42, 14, chute))
    bake(sys.argv[1], GALLERY / "ring.obj", sheet(24, 8, ring))
