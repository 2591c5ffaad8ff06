"""Scenes of thousands of bodies that only the golden traces need."""
import itertools


def ball_or_cube(index, size, pos):
    shape = f"box half={size},{size},{size}" if index % 2 else f"sphere radius={size}"
    return f"{shape} pos={pos}"


def knot(count=300):
    """A crowd at one point: more neighbours than a body can list."""
    for index in range(count):
        yield ball_or_cube(index, 0.5, "0,0,0")


def knot5000():
    return knot(5000)


def raft():
    """One dynamic slab that carries 2,500 bodies."""
    yield "box half=30,1,30 pos=0,-1.5,0 type=static"
    yield "box half=26,0.25,26 pos=0,-0.25,0 mass=1000"
    for index, (x, z) in enumerate(itertools.product(range(-25, 25), repeat=2)):
        yield ball_or_cube(index, 0.25, f"{x},0.25,{z}")


def write(folder):
    folder.mkdir(exist_ok=True)
    for lines in (knot, knot5000, raft):
        (folder / f"{lines.__name__}.scene").write_text("\n".join(lines()) + "\n")
    return folder
