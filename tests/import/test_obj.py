#!/usr/bin/env python3
"""OBJ files, as tools and people write them."""

import math
import random
import unittest

from levels import (
    CUBE,
    CUBE_POINTS,
    CUBE_QUADS,
    SQUARE,
    SQUARE_POINTS,
    ImportTest,
    add,
    area,
    moved,
    obj_text,
    times,
    triangles_of,
    turn,
    turned,
    volume,
)

CUBE_TEXT = obj_text(CUBE_POINTS, CUBE_QUADS)
SQUARE_VERTICES = obj_text(SQUARE_POINTS, [])


def plane_area(corners):
    pairs = zip(corners, corners[1:] + corners[:1])
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in pairs) / 2


class Obj(ImportTest):
    def test_a_cube_of_quads_is_one_static_mesh(self):
        level = self.imported("cube.obj", CUBE_TEXT)
        self.assertEqual([body.type for body in level.bodies], ["static"])
        self.assert_triangles(triangles_of(*level.bodies), CUBE)
        wanted = {"bodies": 1, "triangles": 12, "hulls": 0, "warnings": []}
        self.assertEqual({key: level.report[key] for key in wanted}, wanted)
        self.assertEqual(level.report["bounds"], [[-1, -1, -1], [1, 1, 1]])

    def test_every_way_to_write_a_square_gives_the_same(self):
        plain = SQUARE_VERTICES + "f 1 2 3 4\n"
        for name, text in {
            "CRLF": plain.replace("\n", "\r\n"),
            "CR": plain.replace("\n", "\r"),
            "byte order mark": "\ufeff" + plain,
            "no last newline": plain.strip(),
            "tabs and spaces": "  " + plain.replace(" ", " \t").replace("\n", " \n\n\t"),
            "comments": "# a \\\n" + plain.replace("\n", " # 5 6\n"),
            "continued lines": plain.replace(" 0 ", " \\\n0 ").replace("3 4", "3\\\r\n4"),
            "negative indices": SQUARE_VERTICES + "f -4 -3 -2 -1\nv 9 9 9\n",
            "textures and normals": SQUARE_VERTICES + "f 1/1 2//9 3/1/1 4/-1/-1\n",
            "faces first": "f 1 2 3 4\n" + SQUARE_VERTICES,
            "colours": SQUARE_VERTICES.replace("\n", " 0.5 0.5 0.5\n") + "f 1 2 3 4\n",
            "other numbers": SQUARE_VERTICES.replace("1", "+.1E+1").replace(" 0", " -0.")
            + "f 1 2 3 4",
            "missing materials": "mtllib no such.mtl\nusemtl none\ns off\ng\n" + plain,
        }.items():
            with self.subTest(name):
                level = self.imported("SQUARE.OBJ", text)
                self.assert_triangles(triangles_of(*level.bodies), SQUARE)
                self.assertEqual(level.warnings, "")

    def test_what_is_dropped_is_counted(self):
        faces = "f 1 2 3 4\nf 5 6 7\nf 1 1 2\nf 1 9 2\nf 1 2\nl 1 2\nf 1 3 10\n"
        level = self.imported("dirty.obj", SQUARE_VERTICES * 2 + "v 0 0 .5\nv 0 1 0\n" + faces)
        self.assert_triangles(
            triangles_of(*level.bodies), [*SQUARE, [(0, 0, 0), (1, 0, 1), (0, 1, 0)]]
        )
        self.assertEqual((level.report["triangles"], level.report["dropped_triangles"]), (3, 3))
        for warning in [
            "no area: 2",
            "repeat others: 1",
            "three corners: 1",
            "surfaces: 1",
            "more than two",
        ]:
            self.assertIn(warning, level.warnings)

    def test_concave_polygons_are_covered_exactly(self):
        dice = random.Random(1)
        comb = [
            (x + dx, y) for x in range(18, -1, -2) for dx, y in ((1, 1), (1, 9), (0, 9), (0, 1))
        ]
        spiral = [(r * math.cos(r), r * math.sin(r)) for r in (2 + i / 4 for i in range(80))]
        outlines = [
            [(0, 0), (2, 1), (4, 0), (2, 4)],
            [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (1, 1), (0, 1)],
            [(0, 0), (2, 0), (2, 0), (2, 2), (1, 1), (0, 2), (0, 0)],
            [(0, 0), (3, 0), (3, 3), (0, 3), (0, 0), (1, 1), (1, 2), (2, 2), (2, 1), (1, 1)],
            [(0, 0), (19, 0), *comb],
            [times(p, 1 + 1 / math.hypot(*p)) for p in spiral] + spiral[::-1],
            [times((math.cos(i / 8), math.sin(i / 8)), dice.uniform(1, 9)) for i in range(50)],
        ]
        text = ""
        cases = [(o, start) for o in outlines for start in range(0, len(o), 1 + len(o) // 12)]
        tilts = [turn([dice.gauss(0, 1) for _ in "xyz"], i % 2 * 200) for i in range(len(cases))]
        for (outline, start), tilt in zip(cases, tilts):
            points = [turned(tilt, (*p, 0)) for p in outline[start:] + outline[:start]]
            text += "o\t\n" + obj_text(points, [range(-len(points) - 1, -1)])
        level = self.imported("polygons.obj", text)
        self.assertNotIn("cross", level.warnings)
        for (outline, start), tilt, body in zip(cases, tilts, level.bodies):
            with self.subTest(outline=outline[:5], start=start):
                # With no overlap and none turned over, the sizes add up to the polygon's own.
                areas = [area(each) for each in triangles_of(body)]
                wanted = plane_area(outline)
                self.assertAlmostEqual(sum(math.hypot(*a) for a in areas), wanted, delta=0.01)
                total = [sum(parts) for parts in zip(*areas)]
                self.assert_near(total, turned(tilt, (0, 0, wanted)), 0.01)

    def test_a_polygon_that_crosses_itself_is_reported(self):
        points = [(0, 0, 0), (0, 0, 4), (1, 0, 0), (1, 0, 1)]
        self.assertIn(
            "cross themselves", self.imported("a.obj", obj_text(points, [range(4)])).warnings
        )

    def test_objects_are_bodies_and_groups_are_not(self):
        face = SQUARE_VERTICES + "f -4 -3 -2\ng second\nusemtl stone\nf -4 -2 -1\n"
        level = self.imported(
            "a.obj", f"o Upper deck #2 \n{face}o Lower\n{face}", "--number-materials"
        )
        self.assertEqual([body.name for body in level.bodies], ["Upper deck #2", "Lower"])
        self.assertEqual([each.number for each in level.bodies[1].shapes[0].triangles], [1, 1])
        numbers = sorted(each.number for each in level.bodies[0].shapes[0].triangles)
        self.assertEqual(numbers, [0, 1])

    def test_suffixes_count_on_objects_and_groups(self):
        text = f"g floor-col\n{SQUARE_VERTICES}f 1 2 3 4\ng plant\nf 1 2 3\no crate-rigid\n"
        cube = obj_text(
            [add(p, (200, 3, 0)) for p in CUBE_POINTS], [add(q, [4] * 4) for q in CUBE_QUADS]
        )
        level = self.imported("a.obj", text + cube)
        self.assertEqual(
            [(b.name, b.type) for b in level.bodies], [("floor", "static"), ("crate", "dynamic")]
        )
        self.assert_near(level.named["crate"].pos, (200, 3, 0))
        self.assertAlmostEqual(volume(triangles_of(level.named["crate"])), 8)

    def test_scale_and_up_convert_without_a_mirror(self):
        points = [times(add(p, (2, 3, 4)), 100) for p in CUBE_POINTS]
        for up, center in {"y": (2, 3, 4), "z": (2, 4, -3), "X": (-3, 2, 4)}.items():
            level = self.imported(
                "a.obj", obj_text(points, CUBE_QUADS), "--scale", 0.01, "--up", up
            )
            self.assert_bounds(level, add(center, [-1] * 3), add(center, [1] * 3))
            self.assertAlmostEqual(volume(triangles_of(*level.bodies)), 8, places=3)

    def test_far_from_the_origin_nothing_is_lost(self):
        for offset in [(5000.123, 0, 0), (-31990.001, 20000.007, 31990.013)]:
            points = [add(p, offset) for p in CUBE_POINTS]
            level = self.imported("far.obj", obj_text(points, CUBE_QUADS))
            self.assert_triangles(
                triangles_of(*level.bodies), moved(CUBE, lambda p, o=offset: add(p, o))
            )

    def test_bad_files_name_their_cause(self):
        far = obj_text([add(p, (40000, 0, 0)) for p in CUBE_POINTS], CUBE_QUADS)
        flat = "o plate-convcol\n" + SQUARE_VERTICES + "f 1 2 3 4\n"
        huge = "o rock-rigid\n" + obj_text([times(p, 900) for p in CUBE_POINTS], CUBE_QUADS)
        self.imported("good.obj", CUBE_TEXT)
        for text, cause in [
            (CUBE_TEXT + "v 0 nan 0\n", "line 15: .*'nan' is not a number"),
            (CUBE_TEXT.replace("\n", "\r\n") + "v -1.#IND00 0 0\n", "line 15: .*NaN"),
            ("v 0 0 0,5\n", "line 1: .*decimal point"),
            (CUBE_TEXT + "v 1 2", "line 15: a vertex needs three numbers"),
            (CUBE_TEXT + "f 1 2 9\n\n", "line 15: .*corner 3 names none of the 8 vertices"),
            (CUBE_TEXT + "f 0 1 2", "line 15: .*corner 1"),
            (CUBE_TEXT + "f 1 -9 2\r\n", "line 15: .*corner 2"),
            (CUBE_TEXT + "v 0 0 1e999\nf 1 2 9", "NaN or infinite"),
            (CUBE_TEXT + "f" + " 1" * 20000, "at most 16384 corners"),
            (far, "40001 m .*beyond the world's edge.*--scale"),
            (flat, "'plate': .*flat"),
            (huge, "'rock': .*0.005 to 50 m"),
            (SQUARE_VERTICES, "nothing solid"),
            (SQUARE_VERTICES + "f 1 1 2\n", "nothing solid"),
            (CUBE_TEXT.encode("utf-16"), "not OBJ text"),
            ("", "is empty"),
        ]:
            with self.subTest(cause):
                self.refused("bad.obj", text, cause)


if __name__ == "__main__":
    unittest.main()
