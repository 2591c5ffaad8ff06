#!/usr/bin/env python3
"""Writes a benchmark scene: generate.py NAME FILE."""

import itertools
import math
import random
import sys
from collections.abc import Iterable, Iterator

Point = tuple[float, ...]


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


def stacked_cubes(base: int, left: float, z: float) -> Iterator[str]:
    for row in range(base):
        for column in range(base - row):
            pos = vector(left + column + row / 2, 0.5 + row, z)
            yield f"box half=0.5,0.5,0.5 pos={pos} density=100"


def large_pyramid() -> Iterator[str]:
    yield "# One pyramid of 5,050 cubes, after Box3D's benchmark of this name."
    yield "world gravity=0,-10,0 hz=60 sleep=off"
    yield wall((400, 1, 400), (0, -1, 0))
    yield from stacked_cubes(100, -49.5, 0)


def many_pyramids() -> Iterator[str]:
    yield "# 196 pyramids of 55 cubes, after Box3D's benchmark of this name."
    yield "world gravity=0,-10,0 hz=60 sleep=off"
    yield wall((77, 1, 77), (0, -1, 0))
    for row, column in itertools.product(range(14), repeat=2):
        yield from stacked_cubes(10, 11 * column - 76, 152 * row / 13 - 76)


def large_world() -> Iterator[str]:
    yield "# 100 balls that fall one by one, after Box3D's benchmark of this name."
    yield "# The benchmark lays the floor, and wakes each ball in the frame that its tag gives."
    yield "world gravity=0,-10,0 hz=60"
    for ball, (z, x) in enumerate(itertools.product(range(-3600, 3601, 800), repeat=2)):
        yield f"sphere radius=0.5 pos={vector(x, 1.5, z)} asleep=on tag={5 * (ball + 1)}"


def rafts(rows: int, columns: int) -> Iterator[str]:
    def raft(place: str, friction: float) -> Iterator[str]:
        yield f"body {place}"
        for row, column in itertools.product(range(rows), range(columns)):
            pos = vector(0.5 * row - (rows - 1) / 4, 0, 0.5 * column - (columns - 1) / 4)
            yield f"shape box half=0.2,0.2,0.2 pos={pos} friction={friction}"

    yield f"# Three rafts of {rows * columns} cubes. One lies on another, and the third slides."
    yield "world gravity=0,-10,0 hz=60 sleep=off"
    yield wall((100, 1, 100), (0, -1, 0))
    yield from raft("pos=0,0.2,0", 0.6)
    yield from raft("pos=0.05,0.6,0.05", 0.6)
    yield from raft("pos=20,0.2,0 vel=3,0,0", 0)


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


def played_pile() -> Iterator[str]:
    yield from pile(10)
    yield "# A player lands on it, so a wrong guess of the stick spoils the whole island."
    yield "sphere radius=0.6 pos=0,15.5,0 mass=5 restitution=0.5 player=0 drive=100"


def joint_grid(side):
    yield f"# {side * side:,} balls that hang as a net, after Box3D's benchmark of this name."
    yield "world gravity=0,-10,0 hz=60 sleep=off"
    knots = list(itertools.product(range(side), repeat=2))
    for x, drop in knots:
        kind = "" if drop else " type=static"
        yield f"sphere radius=0.4 pos={vector(x, -drop, 0)} mask=none{kind}"
    for ball, (x, drop) in enumerate(knots):
        if drop:
            yield f"joint ball a={ball - 1} b={ball} anchor={vector(x, 0.5 - drop, 0)}"
        if drop and x:
            yield f"joint ball a={ball - side} b={ball} anchor={vector(x - 0.5, -drop, 0)}"


def hub(spokes):
    yield f"# {spokes:,} balls that swing from the rim of one hanging body."
    yield "world gravity=0,-10,0 hz=60 sleep=off"
    yield "sphere radius=0.1 pos=0,3,0 mask=none type=static"
    yield f"sphere radius=2 mask=none mass={spokes}"
    yield "joint ball a=0 b=1 anchor=0,3,0"
    for spoke in range(spokes):
        x, z = math.cos(math.tau * spoke / spokes), math.sin(math.tau * spoke / spokes)
        yield f"sphere radius=0.2 pos={vector(3 * x, 0, 3 * z)} mask=none"
        yield f"joint ball a=1 b={spoke + 2} anchor={vector(2 * x, 0, 2 * z)}"


def chain(links, level):
    def along(distance):
        return vector(distance, 0, 0) if level else vector(0, -distance, 0)

    turn = " turn=0,0,1,90deg" if level else ""
    yield f"# {links} links of 10 cm and 1 kg carry 200 kg."
    yield "world gravity=0,-10,0 hz=60 sleep=off"
    yield "sphere radius=0.02 mask=none type=static"
    for link in range(links):
        yield f"capsule radius=0.02 half_height=0.03 pos={along(0.1 * link + 0.05)}{turn} mask=none"
    yield f"sphere radius=0.2 pos={along(0.1 * links + 0.2)} mass=200 mask=none"
    for link in range(links + 1):
        yield f"joint ball a={link} b={link + 1} anchor={along(0.1 * link)}"


def ragdolls():
    uniform = random.Random(3).uniform
    steps, rise, tread = 40, 0.25, 0.3
    yield "# 50 ragdolls, thrown down a flight of stairs and kept awake."
    yield "world gravity=0,-10,0 hz=60 sleep=off"
    yield wall((30, 1, 30), (0, -1, 0))
    for step in range(steps):
        yield wall((14, 0.5, 0.5), (0, rise * (steps - step) - 0.5, tread * step - 0.5))
    for row, column in itertools.product(range(5), range(10)):
        pos = vector(2.2 * (column - 4.5), rise * (steps - 4 * row) + 0.3, 4 * tread * row - 0.15)
        vel, spin = vector(0, 0, uniform(2, 4)), vector(uniform(1, 3), uniform(-1, 1), 0)
        turn = vector(0, 1, 0, uniform(-0.5, 0.5))
        yield f"ragdoll pos={pos} turn={turn} vel={vel} spin={spin} tag={1 + 2 * row + column}"


def cars() -> Iterator[str]:
    yield "# 100 cars that drive in circles."
    yield wall((200, 1, 200), (0, -1, 0))
    for row, column in itertools.product(range(10), repeat=2):
        pos = vector(30 * (column - 4.5), 0.6, 30 * (row - 4.5))
        yield f"vehicle pos={pos} throttle=0.3 steering=0.8 top_speed=7"


def hull(points: Iterable[Point]) -> str:
    return "hull points=" + ",".join(vector(*point) for point in points)


def peel_directions() -> Iterator[Point]:
    """Random directions from the generator and seed of Pierre Terdiman's PEEL, as in Box3D."""
    state = 42
    while True:
        point = []
        for _ in range(3):
            state = (state * 2147001325 + 715136305) % 2**32
            point.append(state % 2**16 / 65535 - 0.5)
        if math.hypot(*point) <= 0.5:
            yield tuple(value / math.hypot(*point) for value in point)


def convex_pile(layers: int) -> Iterator[str]:
    directions = itertools.islice(peel_directions(), 32)
    boulder = hull((2 * x, 2 * y, 2 * z) for x, y, z in directions)
    yield f"# {64 * layers:,} hulls of 32 points collapse, after Box3D's benchmark of this name."
    yield "world gravity=0,-10,0 hz=60"
    yield wall((250, 1, 250), (0, -1, 0))
    for layer, z, x in itertools.product(range(layers), range(-16, 16, 4), range(-16, 16, 4)):
        yield f"{boulder} pos={vector(x, 2 + 4 * layer, z)} density=1000"


def around(radius: float, angle: float) -> Point:
    return radius * math.cos(angle), radius * math.sin(angle)


def junkyard(layers: int) -> Iterator[str]:
    turn = math.tau * 2 / (1 + math.sqrt(5))
    heights = (1.5 - 0.15 * (2 * i + 1) for i in range(10))
    rock = hull((*around(math.sqrt(1.5**2 - z**2), turn * i), z) for i, z in enumerate(heights))
    rim = [around(4, math.tau * i / 16) for i in range(16)]
    yield f"# {441 * layers:,} rocks and a pusher in a yard, after Box3D's benchmark of this name."
    yield "world gravity=0,-10,0 hz=60"
    yield wall((120, 1, 120), (0, -1, 0))
    for side in (-50, 50):
        yield f"shape box half=1,8,50 pos={vector(side, 8, 0)}"
        yield f"shape box half=50,8,1 pos={vector(0, 8, side)}"
    for layer, x, z in itertools.product(range(layers), range(-40, 41, 4), range(-40, 41, 4)):
        yield f"{rock} pos={vector(x, 25 + 4 * layer, z)} density=1000"
    yield f"body type=kinematic spin={vector(0, math.radians(6), 0)}"
    yield "shape " + hull((35 + x, y, z) for x, z in rim for y in (0, 24))


def washer(side: int) -> Iterator[str]:
    def stave(radii: Point, degrees: Point) -> str:
        corners = itertools.product(radii, degrees, (-10, 10))
        return "shape " + hull((*around(r, math.radians(angle)), z) for r, angle, z in corners)

    yield f"# {side**3:,} cubes in a turning drum, after Box3D's benchmark of this name."
    yield "world gravity=0,-10,0 hz=60"
    yield wall((60, 1, 60), (0, -1, 0))
    yield f"body type=kinematic pos=0,21,0 vel=0.001,-0.002,0 spin={vector(0, 0, math.radians(25))}"
    for angle in range(0, 360, 10):
        yield stave((16, 18), (angle - 1, angle + 11))
        if angle % 90 == 0:
            yield stave((14, 16), (angle, angle + 10))
    for x, y, z in itertools.product((0.8 * i - 0.4 * side for i in range(side)), repeat=3):
        yield f"box half=0.2,0.2,0.2 pos={vector(x, y + 21, z)} density=1000"


def rain() -> Iterator[str]:
    places = [15 * i - 67.5 for i in range(10)]
    yield "# 300 ragdolls fall on rings, after Box3D's benchmark of this name."
    yield "# The benchmark wakes each sleeping one in the frame that its tag gives."
    yield "world gravity=0,-10,0 hz=60"
    for x, z in itertools.product(places, repeat=2):
        yield f"mesh file=tile.baked pos={vector(x, 0, z)}"
        yield "shape mesh file=torus.baked"
    for (wave, x), z, ahead in itertools.product(enumerate(places), places, (0, 0.75, 1.5)):
        waiting = f" asleep=on tag={48 * wave}" if wave else ""
        yield f"ragdoll pos={vector(x + ahead, 20, z)} turn=0,1,0,90deg{waiting}"


def trees(cell: int) -> Iterator[str]:
    radii = [0.75 * 0.95**i for i in range(22)]
    lengths = [1.5 + 2 * radius for radius in radii]
    feet = [1 + sum(lengths[:i]) - radius for i, radius in enumerate(radii)]
    logs = list(zip(radii, feet, lengths))
    weights = [radius**2 * length for radius, _, length in logs]
    center = sum(w * (foot + length / 2) for w, (_, foot, length) in zip(weights, logs))
    center /= sum(weights)
    yield f"# 50 trees of 22 hulls fall on waves of {cell} cm cells, after Box3D's benchmark."
    yield "world gravity=0,-10,0 hz=60 sleep_speed=0.2"
    yield f"mesh file=waves{cell}.baked"
    for tree in range(50):
        spin = (0.25 + tree / 200) * (1 if tree % 2 else -1)
        motion = f"vel={vector(-spin * center, 0, 0)} spin={vector(0, 0, spin)}"
        yield f"body pos={vector(0, 1, 3 * tree - 70)} {motion}"
        for radius, foot, length in logs:
            rim = [around(radius, math.tau * i / 6) for i in range(6)]
            corners = ((x, y, z) for x, z in rim for y in (foot, foot + length))
            yield f"shape {hull(corners)} friction=0.9 density=1"


SCENES = {
    "cars": cars,
    "city": city,
    "convex_pile": lambda: convex_pile(80),
    "courts256": lambda: courts(16, "off"),
    "duel": duel,
    "hang10": lambda: chain(10, level=False),
    "hang20": lambda: chain(20, level=False),
    "hang50": lambda: chain(50, level=False),
    "hub500": lambda: hub(500),
    "hub5k": lambda: hub(5000),
    "joint_grid": lambda: joint_grid(100),
    "junkyard": lambda: junkyard(24),
    "large_pyramid": large_pyramid,
    "large_world": large_world,
    "many_pyramids": many_pyramids,
    "pile250": lambda: pile(5),
    "pile3k": lambda: pile(17),
    "pile10k": lambda: pile(32),
    "played_pile": played_pile,
    "pyramid40": lambda: pyramid(40),
    "rafts25": lambda: rafts(5, 5),
    "rafts250": lambda: rafts(25, 10),
    "ragdolls": ragdolls,
    "rain": rain,
    "swing10": lambda: chain(10, level=True),
    "swing20": lambda: chain(20, level=True),
    "swing50": lambda: chain(50, level=True),
    "trees25": lambda: trees(25),
    "trees50": lambda: trees(50),
    "trees100": lambda: trees(100),
    "washer": lambda: washer(20),
}

if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in SCENES:
        sys.exit(f"{__doc__}\nThe names are {', '.join(SCENES)}.")
    with open(sys.argv[2], "w", encoding="ascii", newline="\n") as file:
        file.writelines(line + "\n" for line in SCENES[sys.argv[1]]())
