#!/usr/bin/env python3
"""usage: bake_levels.py RETICK

Writes the baked files that scenes/surfaces.scene names. They are kept beside it, so that the scene
plays on platforms that have no importer."""
import math
import pathlib
import shutil
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator

SCENES = pathlib.Path(__file__).resolve().parent / "scenes"
SAMPLES = 25  # along each side of the height field
WHITE = 65535


def hills() -> bytes:
    """A 16-bit PNG of a bowl with bumps in it."""

    def sample(column: int, row: int) -> bytes:
        x, z = column / (SAMPLES - 1) - 0.5, row / (SAMPLES - 1) - 0.5
        height = 1.8 * (x * x + z * z) + 0.04 * (1 + math.sin(19 * x) * math.sin(14 * z))
        return struct.pack(">H", round(WHITE * height))

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = (b"\0" + b"".join(sample(x, z) for x in range(SAMPLES)) for z in range(SAMPLES))
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", SAMPLES, SAMPLES, 16, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(b"".join(rows)))
    return b"\x89PNG\r\n\x1a\n" + head + pixels + chunk(b"IEND", b"")


def park() -> Iterator[str]:
    """An OBJ of a wall, stairs, a floor and a quarter pipe, drawn out along z."""
    stairs = [(-6 + 0.4 * ((i + 1) // 2), 1 - 0.25 * (i // 2)) for i in range(9)]
    pipe = [(4 + 2 * math.sin(i * math.pi / 16), 2 - 2 * math.cos(i * math.pi / 16)) for i in range(9)]
    line = [(-7, 3), (-7, 1), *stairs, (-2, 0), (0, 0), (2, 0), *pipe, (6, 4)]
    for x, y in line:
        yield from (f"v {x:.4f} {y:.4f} {z}" for z in (-3, -1, 1, 3))
    for first in (4 * i + k + 1 for i in range(len(line) - 1) for k in range(3)):
        yield f"f {first} {first + 1} {first + 5} {first + 4}"


def bake(retick: str, name: str, content: bytes, *options: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = pathlib.Path(folder, name)
        source.write_bytes(content)
        command = [retick, "import", str(source), "--output", f"{folder}/level.scene", *options]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        (baked,) = pathlib.Path(folder).rglob("*.baked")
        shutil.copy(baked, SCENES / f"{source.stem}.baked")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    bake(sys.argv[1], "hills.png", hills(), "--height", "5")
    bake(sys.argv[1], "park.obj", "\n".join(park()).encode())
