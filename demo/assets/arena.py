#!/usr/bin/env python3
"""usage: arena.py RETICK FOLDER

Makes the football arena. It writes two meshes as OBJ, has the command RETICK import them, and
leaves bowl.baked and cage.baked in FOLDER.

The walls are a profile that is swept round a rounded rectangle. One quarter is worked out, and
then mirrored. Lengths are in metres, with y up; demo/game/football/pitch.h has the same ones."""

import math
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

HALF_WIDTH, HALF_LENGTH, HEIGHT = 26.0, 38.0, 16.0
GOAL_HALF_WIDTH, GOAL_HEIGHT, GOAL_DEPTH = 7.5, 6.0, 6.0
CORNER_RADIUS, RAMP_RADIUS = 11.0, 5.0
CORNER_STEPS, RAMP_STEPS, EAVES_STEPS = 6, 8, 4

Point = tuple[float, float, float]
Face = list[Point]  # anticlockwise, as seen from inside the arena
Profile = list[tuple[float, float]]  # from the bottom up: how far in from the wall, and how high


def quarter_turn(steps: int) -> list[tuple[float, float]]:
    angles = (math.pi / 2 * step / steps for step in range(steps + 1))
    return [(math.cos(angle), math.sin(angle)) for angle in angles]


def round_corner(profile: Profile) -> list[list[Point]]:
    """The profile at each step of the corner, from the side wall to the end wall."""
    x, z = HALF_WIDTH - CORNER_RADIUS, HALF_LENGTH - CORNER_RADIUS
    radii = [(CORNER_RADIUS - inset, y) for inset, y in profile]
    return [
        [(x + radius * cos, y, z + radius * sin) for radius, y in radii]
        for cos, sin in quarter_turn(CORNER_STEPS)
    ]


def flip_x(points: list[Point]) -> list[Point]:
    return [(-x, y, z) for x, y, z in points]


def flip_z(points: list[Point]) -> list[Point]:
    return [(x, y, -z) for x, y, z in points]


def loft(*lines: list[Point]) -> list[Face]:
    """The faces between each line and the next."""
    return [
        [first[i], second[i], second[i + 1], first[i + 1]]
        for first, second in pairwise(lines)
        for i in range(len(first) - 1)
    ]


def with_mirror_x(faces: list[Face]) -> list[Face]:
    return faces + [flip_x(face)[::-1] for face in faces]


def with_mirror_z(faces: list[Face]) -> list[Face]:
    return faces + [flip_z(face)[::-1] for face in faces]


def walls(ribs: list[list[Point]]) -> list[Face]:
    return with_mirror_x(loft(flip_z(ribs[0]), ribs[0]) + with_mirror_z(loft(*ribs)))


def both_halves(edge: list[Point]) -> list[Point]:
    return flip_z(edge)[::-1] + edge


def bowl() -> list[Face]:
    """The floor and its ramp, which tapers to nothing at each goalpost."""
    ramp = [(RAMP_RADIUS * (1 - s), RAMP_RADIUS * (1 - c)) for c, s in quarter_turn(RAMP_STEPS)]
    post = [(GOAL_HALF_WIDTH, y, HALF_LENGTH) for y in [0.0] * len(ramp) + [GOAL_HEIGHT]]
    ribs = [*round_corner([*ramp, (0.0, GOAL_HEIGHT)]), post]
    back_of_goal = (GOAL_HALF_WIDTH, 0.0, HALF_LENGTH + GOAL_DEPTH)
    edge = both_halves([*(rib[0] for rib in ribs), back_of_goal])
    return walls(ribs) + loft(edge, flip_x(edge))


def net() -> list[Face]:
    back = HALF_LENGTH + GOAL_DEPTH
    side = [
        (GOAL_HALF_WIDTH, 0.0, back),
        (GOAL_HALF_WIDTH, GOAL_HEIGHT, back),
        (GOAL_HALF_WIDTH, GOAL_HEIGHT, HALF_LENGTH),
        (GOAL_HALF_WIDTH, 0.0, HALF_LENGTH),
    ]
    return with_mirror_x([side]) + loft(side[:3], flip_x(side[:3]))


def cage() -> list[Face]:
    """The upper walls, the roof and the nets."""
    eaves = [
        (RAMP_RADIUS * (1 - cos), HEIGHT - RAMP_RADIUS * (1 - sin))
        for cos, sin in quarter_turn(EAVES_STEPS)
    ]
    ribs = round_corner([(0.0, GOAL_HEIGHT), *eaves])
    edge = both_halves([rib[-1] for rib in ribs])
    end = loft(ribs[-1], flip_x(ribs[-1])) + net()
    return walls(ribs) + loft(flip_x(edge), edge) + with_mirror_z(end)


def obj_lines(faces: list[Face]) -> Iterator[str]:
    """In whole millimetres, so that no maths library's last digit can show."""
    numbers: dict[str, int] = {}
    for face in faces:
        corners = dict.fromkeys(" ".join(str(round(1000 * c) / 1000) for c in p) for p in face)
        if len(corners) < 3:
            continue
        for corner in corners:
            if corner not in numbers:
                numbers[corner] = len(numbers) + 1
                yield f"v {corner}\n"
        yield f"f {' '.join(str(numbers[corner]) for corner in corners)}\n"


def bake(retick: str, faces: list[Face], target: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        model = Path(scratch, target.stem + ".obj")
        model.write_text("".join(obj_lines(faces)), "ascii")
        scene = model.with_suffix(".scene")
        subprocess.run([retick, "import", model, "--output", scene], check=True)
        (baked,) = Path(scratch).glob("*.baked")
        shutil.copyfile(baked, target)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    bake(sys.argv[1], bowl(), Path(sys.argv[2], "bowl.baked"))
    bake(sys.argv[1], cage(), Path(sys.argv[2], "cage.baked"))
