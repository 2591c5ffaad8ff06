"""What the importer's tests share: making files, importing them, and looking at the result.

Each test program takes the paths of `retick` and `scene-probe`."""

import base64
import json
import math
import pathlib
import struct
import subprocess
import sys
import tempfile
import unittest
from types import SimpleNamespace

RETICK, PROBE = (pathlib.Path(sys.argv.pop(1)).resolve() for _ in range(2))
SKIPPED = 77

# The manual promises a placement to half a millimetre. A vertex's own rounding adds a little.
TOLERANCE = 0.0007

CUBE_POINTS = [(x, y, z) for z in (-1, 1) for y in (-1, 1) for x in (-1, 1)]
CUBE_QUADS = [(0, 2, 3, 1), (4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)]
CUBE_INDICES = [quad[i] for quad in CUBE_QUADS for i in (0, 1, 2, 0, 2, 3)]
CUBE = [[CUBE_POINTS[i] for i in CUBE_INDICES[at : at + 3]] for at in range(0, 36, 3)]
SQUARE_POINTS = [(0, 0, 0), (0, 0, 1), (1, 0, 1), (1, 0, 0)]  # it faces up
SQUARE = [[SQUARE_POINTS[i] for i in corners] for corners in ((0, 1, 2), (0, 2, 3))]


def add(a, b):
    return [p + q for p, q in zip(a, b)]


def times(v, factors):
    factors = factors if isinstance(factors, (list, tuple)) else [factors] * len(v)
    return [p * q for p, q in zip(v, factors)]


def cross(a, b):
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def turned(q, v):
    q = times(q, 1 / math.hypot(*q))
    twice = times(cross(q[:3], v), 2)
    return add(add(v, times(twice, q[3])), cross(q[:3], twice))


def turn(axis, degrees):
    half = math.radians(degrees) / 2
    return [*times(axis, math.sin(half) / math.hypot(*axis)), math.cos(half)]


def moved(triangles, way):
    return [[way(point) for point in triangle] for triangle in triangles]


def area(triangle):
    """As a vector out of its front."""
    a, b, c = triangle
    return times(cross(add(b, times(a, -1)), add(c, times(a, -1))), 0.5)


def volume(triangles):
    """Of a closed surface. It is negative if that is inside out."""
    origin = times(triangles[0][0], -1)
    return sum(sum(times(area(each), add(each[0], origin))) for each in triangles) / 3


def triangles_of(*bodies):
    """The triangles of their baked shapes, in the world."""

    def placed(body, shape, point):
        on_body = add(turned(shape.rot, times(point, shape.half)), shape.pos)
        return add(turned(body.rot, on_body), body.pos)

    return [
        [placed(body, shape, point) for point in (each.a, each.b, each.c)]
        for body in bodies
        for shape in body.shapes
        for each in shape.triangles
    ]


class Gltf:
    """A glTF file in the making."""

    COMPONENTS = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}

    def __init__(self):
        self.json = {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}], "scene": 0}
        self.buffer = b""

    def add(self, kind, entry):
        self.json.setdefault(kind, []).append(entry)
        return len(self.json[kind]) - 1

    def view(self, data, **more):
        entry = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data), **more}
        self.buffer += data + bytes(-len(data) % 4)
        return self.add("bufferViews", entry)

    def array(self, elements, code="f", before=0, after=0):
        """A view, with so many bytes of something else before and after each element."""
        rows = [
            element if isinstance(element, (list, tuple)) else [element] for element in elements
        ]
        packed = [struct.pack(f"<{len(row)}{code}", *row) for row in rows]
        stride = {"byteStride": before + len(packed[0]) + after} if before + after else {}
        return self.view(b"".join(b"\xff" * before + p + b"\xff" * after for p in packed), **stride)

    def accessor(self, elements, code="f", before=0, after=0, **more):
        width = len(elements[0]) if isinstance(elements[0], (list, tuple)) else 1
        entry = {
            "bufferView": self.array(elements, code, before, after),
            "byteOffset": before,
            "componentType": self.COMPONENTS[code],
            "count": len(elements),
            "type": "SCALAR" if width == 1 else f"VEC{width}",
        }
        return self.add("accessors", entry | more)

    def primitive(self, points=CUBE_POINTS, indices=CUBE_INDICES, **more):
        positions = points if isinstance(points, int) else self.accessor(points)
        if indices is not None:
            more["indices"] = indices if isinstance(indices, int) else self.accessor(indices, "H")
        return {"attributes": {"POSITION": positions}, **more}

    def mesh(self, *primitives, **more):
        return self.add("meshes", {"primitives": list(primitives) or [self.primitive()], **more})

    def square(self):
        return self.mesh(self.primitive(SQUARE_POINTS, [0, 1, 2, 0, 2, 3]))

    def node(self, name, parent=None, **more):
        index = self.add("nodes", {"name": name, **more})
        if parent is None:
            self.json["scenes"][0]["nodes"].append(index)
        else:
            self.json["nodes"][parent].setdefault("children", []).append(index)
        return index

    def shared(self, extension, kind, entry):
        entries = self.json.setdefault("extensions", {}).setdefault(extension, {})
        entries.setdefault(kind, []).append(entry)
        return len(entries[kind]) - 1

    def text(self, uri=None):
        uri = (
            uri or "data:application/octet-stream;base64," + base64.b64encode(self.buffer).decode()
        )
        buffers = [{"byteLength": len(self.buffer), "uri": uri}] if self.buffer else []
        return json.dumps({**self.json, "buffers": buffers})

    def binary(self, uri=None):
        buffer = {"byteLength": len(self.buffer)} | ({"uri": uri} if uri else {})
        text = json.dumps({**self.json, "buffers": [buffer]}).encode()
        chunks = [(text + b" " * (-len(text) % 4), b"JSON"), (self.buffer, b"BIN\0")]
        body = b"".join(struct.pack("<I", len(data)) + kind + data for data, kind in chunks)
        return b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body


def obj_text(points, faces):
    lines = [f"v {x} {y} {z}" for x, y, z in points]
    lines += ["f " + " ".join(str(index + 1) for index in face) for face in faces]
    return "\n".join(lines) + "\n"


class ImportTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name)

    def write(self, name, content):
        """A path is taken as it is."""
        if isinstance(content, pathlib.Path):
            return content
        content = content.text() if isinstance(content, Gltf) else content
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run_program(self, *words, status=0):
        result = subprocess.run(
            list(map(str, words)), cwd=self.folder, capture_output=True, check=False
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def report(self, *words):
        return json.loads(self.run_program(RETICK, *words, "--json").stdout)

    def imported(self, name, content, *options, output="level.scene"):
        """The command's report, and the scene's bodies, markers and named items."""
        report = self.report("import", self.write(name, content), "--output", output, *options)
        printed = self.run_program(PROBE, output).stdout
        items = json.loads(printed, object_hook=lambda row: SimpleNamespace(**row))
        bodies = [item for item in items if item.kind == "body"]
        self.assertEqual(report["bodies"], len(bodies))
        return SimpleNamespace(
            report=report,
            warnings="\n".join(report["warnings"]),
            items=items,
            bodies=bodies,
            markers=[item for item in items if item.kind == "marker"],
            named={item.name: item for item in items},
        )

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def refused(self, name, content, cause, *options, output="level.scene"):
        """It names the cause, and changes no file."""
        source = self.write(name, content)
        before = self.files()
        result = self.run_program(
            RETICK, "import", source, "--output", output, "--json", *options, status=2
        )
        self.assertRegex(result.stderr.decode(), cause)
        self.assertEqual(result.stdout, b"")
        self.assertEqual(self.files(), before)

    def baked_files(self):
        return list(self.folder.glob("*.baked"))

    def assert_near(self, got, wanted, tolerance=TOLERANCE):
        self.assertLessEqual(math.dist(got, wanted), tolerance, f"{got} is not {wanted}")

    def assert_bounds(self, level, least, greatest, tolerance=TOLERANCE):
        self.assert_near(level.report["bounds"][0], least, tolerance)
        self.assert_near(level.report["bounds"][1], greatest, tolerance)

    def assert_triangles(self, got, wanted):
        """The same triangles with the same fronts, in any order."""
        self.assertEqual(len(got), len(wanted))
        for triangle in wanted:
            ways = [[*triangle[i:], *triangle[:i]] for i in range(3)]
            nearest = min(max(map(math.dist, way, each)) for way in ways for each in got)
            self.assertLessEqual(nearest, TOLERANCE, f"{triangle} is missing")
