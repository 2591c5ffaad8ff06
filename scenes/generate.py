#!/usr/bin/env python3
"""Writes a benchmark scene: generate.py NAME FILE."""

import itertools
import random
import sys


def number(value):
    text = f"{value:.4f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def vector(*values):
    return ",".join(number(value) for value in values)


def wall(half, pos):
    return f"box half={vector(*half)} pos={vector(*pos)} type=static"


def enclosure(x, z, reach, half_height):
    """Four walls a metre thick, with their middles `reach` from (x, z)."""
    for side in (-reach, reach):
        yield wall((0.5, half_height, reach + 0.5), (x + side, half_height, z))
    for side in (-reach, reach):
        yield wall((reach - 0.5, half_height, 0.5), (x, half_height, z + side))


def court(x, z):
    yield from enclosure(x, z, 6, 2)
    for row in range(4):
        for column in range(4 - row):
            pos = vector(x - 1.2 + 0.4 * row + 0.8 * column, 0.4 + 0.8 * row, z)
            yield f"box half=0.4,0.4,0.4 pos={pos} mass=1"
    for ball in range(6):
        pos = vector(x - 3.75 + 1.5 * ball, 0.4, z + 3.5)
        yield f"sphere radius=0.4 pos={pos} mass=1 restitution=0.5"


def player(seat, x, z):
    pos = vector(x, 0.6, z)
    return f"sphere radius=0.6 pos={pos} mass=5 restitution=0.5 player={seat} drive=100"


def courts(side, sleep):
    reach = 7 * (side - 1)
    centres = list(itertools.product(range(-reach, reach + 1, 14), repeat=2))
    yield f"world gravity=0,-10,0 hz=60 sleep={sleep}"
    yield wall((reach + 9, 1, reach + 9), (0, -1, 0))
    for seat, (x, z) in enumerate(centres[:4]):
        yield player(seat, x, z - 4)
    for x, z in centres:
        yield from court(x, z)


def city():
    yield "# 625 courts, 10,004 bodies, nearly all asleep; the players reach four courts."
    yield from courts(25, "on")


def duel():
    yield from courts(1, "on")
    yield player(1, 4, -4)


def pyramid(base):
    yield "world gravity=0,-10,0 hz=60 sleep=off"
    yield wall((base, 1, base), (0, -1, 0))
    for row in range(base):
        for column in range(base - row):
            pos = vector(column - (base - row - 1) / 2, 0.5 + row, 0)
            yield f"box half=0.5,0.5,0.5 pos={pos} mass=1"


def pile(side):
    # Python keeps the sequence of a seeded generator the same from version to version.
    uniform = random.Random(2).uniform
    reach = 0.7 * side + 1
    yield f"# {10 * side * side:,} spheres and boxes dropped into a bin, kept awake."
    yield "world gravity=0,-10,0 hz=60 sleep=off"
    yield wall((reach + 1, 1, reach + 1), (0, -1, 0))
    yield from enclosure(0, 0, reach, 12)
    for layer, row, column in itertools.product(range(10), range(side), range(side)):
        x = (row - (side - 1) / 2) * 1.4 + uniform(-0.12, 0.12)
        z = (column - (side - 1) / 2) * 1.4 + uniform(-0.12, 0.12)
        pos = vector(x, 1 + 1.4 * layer, z)
        if (layer + row + column) % 2 == 0:
            half = vector(*(uniform(0.3, 0.55) for _ in range(3)))
            yield f"box half={half} pos={pos} mass=1"
        else:
            yield f"sphere radius={number(uniform(0.35, 0.55))} pos={pos} mass=1"


SCENES = {
    "city": city,
    "courts256": lambda: courts(16, "off"),
    "duel": duel,
    "pile250": lambda: pile(5),
    "pile3k": lambda: pile(17),
    "pile10k": lambda: pile(32),
    "pyramid40": lambda: pyramid(40),
}

if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in SCENES:
        sys.exit(f"{__doc__}\nThe names are {', '.join(SCENES)}.")
    with open(sys.argv[2], "w", encoding="ascii", newline="\n") as file:
        file.writelines(line + "\n" for line in SCENES[sys.argv[1]]())
