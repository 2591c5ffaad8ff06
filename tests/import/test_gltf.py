#!/usr/bin/env python3
"""glTF and GLB: every way to store and to place a mesh."""

import json
import math
import random
import unittest

from levels import (
    CUBE,
    CUBE_INDICES,
    CUBE_POINTS,
    SQUARE,
    SQUARE_POINTS,
    Gltf,
    ImportTest,
    add,
    moved,
    times,
    triangles_of,
    turn,
    turned,
    volume,
)


def placed(node, point):
    return add(turned(node["rotation"], times(point, node["scale"])), node["translation"])


def one_cube():
    file = Gltf()
    file.node("cube", mesh=file.mesh())
    return file


class Storage(ImportTest):
    def assert_gives(self, wanted, file, primitive, **node):
        file.node("thing", mesh=file.mesh(primitive), **node)
        self.assert_triangles(triangles_of(*self.imported("a.gltf", file).bodies), wanted)

    def test_buffers_may_be_anywhere(self):
        file = one_cube()
        for name in ["plain.bin", "my data/é 100%.bin", "a+b.bin"]:
            self.write(name, file.buffer)
        self.write("a b+c.bin", file.buffer + b"more than it needs")
        for name, content in [
            ("a.gltf", file.text()),
            ("a.GLB", file.binary()),
            ("binary.gltf", file.binary()),
            ("a.gltf", "\ufeff" + file.text("plain.bin").replace(", ", ",\r\n")),
            ("a.gltf", file.text("my%20data/%C3%A9%20100%25.bin")),
            ("a.gltf", file.text("a+b.bin")),
            ("a.gltf", file.text("a%2Bb.bin")),
            ("a.gltf", file.text("a%20b+c.bin")),
            ("a.gltf", file.text("my data\\é 100%.bin")),
            ("a.glb", file.binary("plain.bin")),
            ("my data/a.gltf", file.text("../plain.bin")),
        ]:
            with self.subTest(content[-60:]):
                self.assert_triangles(triangles_of(*self.imported(name, content).bodies), CUBE)

    def test_images_are_never_read(self):
        file = one_cube()
        self.write("empty.png", b"")
        file.json["images"] = [
            {"uri": "missing.png"},
            {"uri": "empty.png"},
            {"uri": "data:image/webp;base64,AAAA"},
            {"bufferView": 0, "mimeType": "image/png"},
        ]
        file.json["extensionsRequired"] = file.json["extensionsUsed"] = ["EXT_texture_webp"]
        self.assertEqual(self.imported("a.gltf", file).report["warnings"], [])

    def test_indices_of_every_size_or_none(self):
        for code in "BHI":
            file = Gltf()
            self.assert_gives(CUBE, file, file.primitive(indices=file.accessor(CUBE_INDICES, code)))
        file = Gltf()
        self.assert_gives(CUBE, file, file.primitive([CUBE_POINTS[i] for i in CUBE_INDICES], None))

    def test_interleaved_vertices(self):
        file = Gltf()
        self.assert_gives(
            CUBE, file, file.primitive(file.accessor(CUBE_POINTS, before=8, after=12))
        )

    def test_quantised_vertices(self):
        for code, low, high, padding in [("b", -128, 127, 1), ("h", -32767, 32767, 2)]:
            file = Gltf()
            points = [[high if x > 0 else low for x in p] for p in CUBE_POINTS]
            self.assert_gives(
                CUBE, file, file.primitive(file.accessor(points, code, 0, padding, normalized=True))
            )
        for normalized in [False, True]:
            file = Gltf()
            points = [[65535 if x > 0 else 0 for x in p] for p in CUBE_POINTS]
            primitive = file.primitive(file.accessor(points, "H", 0, 2, normalized=normalized))
            scale = [2 if normalized else 2 / 65535] * 3
            self.assert_gives(CUBE, file, primitive, scale=scale, translation=[-1, -1, -1])

    def test_sparse_vertices_with_a_base_and_without(self):
        for has_base, changed in [(True, [1, 3]), (False, [1, 2, 3])]:
            file = Gltf()
            sparse = {
                "count": len(changed),
                "indices": {
                    "bufferView": file.array([9, *changed], "B"),
                    "byteOffset": 1,
                    "componentType": 5121,
                },
                "values": {"bufferView": file.array([SQUARE_POINTS[i] for i in changed])},
            }
            base = [(7, 7, 7) if i in changed else SQUARE_POINTS[i] for i in range(4)]
            positions = file.accessor(base, sparse=sparse)
            if not has_base:
                del file.json["accessors"][positions]["bufferView"]
            self.assert_gives(SQUARE, file, file.primitive(positions, [0, 1, 2, 0, 2, 3]))

    def test_strips_and_fans_keep_their_fronts(self):
        for mode, indices in [(5, [1, 2, 0, 3]), (6, [0, 1, 2, 3])]:
            file = Gltf()
            self.assert_gives(SQUARE, file, file.primitive(SQUARE_POINTS, indices, mode=mode))

    def test_shape_keys_count_at_their_weights(self):
        file = Gltf()
        targets = [{"POSITION": file.accessor([offset] * 8)} for offset in [(0, 4, 0), (9, 0, 0)]]
        file.node("cube", mesh=file.mesh(file.primitive(targets=targets), weights=[0.5, 0]))
        self.assert_bounds(self.imported("a.gltf", file), (-1, 1, -1), (1, 3, 1))

    def test_points_and_lines_make_a_hull_but_no_mesh(self):
        file = Gltf()
        file.node("wire-col", mesh=file.mesh(file.primitive(mode=1)))
        file.node("cloud-convcol", mesh=file.mesh(file.primitive(indices=None, mode=0)))
        level = self.imported("a.gltf", file)
        self.assertEqual([body.name for body in level.bodies], ["cloud"])
        self.assertAlmostEqual(volume(triangles_of(*level.bodies)), 8)
        self.assertIn("points and lines: 36", level.warnings)

    def test_materials_may_have_a_number_and_friction(self):
        file = Gltf()
        file.json["materials"] = [
            {"name": "Stone"},
            {"name": "Ice", "extras": {"friction": 0.25, "material": 9}},
        ]
        parts = [
            file.primitive(indices=CUBE_INDICES[6 * i : 6 * i + 6], material=i) for i in range(3)
        ]
        file.node("floor", mesh=file.mesh(*parts))
        for options, stone in [((), 0), (("--number-materials",), 1)]:
            triangles = self.imported("a.gltf", file, *options).bodies[0].shapes[0].triangles
            found = sorted((each.number, max(each.friction, 0)) for each in triangles)
            self.assertEqual(found, [(0, 0)] * 2 + [(stone, 0)] * 2 + [(9, 0.25)] * 2)
        self.assertIn("# Material 9 is Ice\n", (self.folder / "level.scene").read_text())

    def test_a_materials_numbers_may_be_typed_as_text(self):
        file = Gltf()
        extras = {"Friction": "0.25", "material": "9", "restitution": "high"}
        file.json["materials"] = [{"name": "Ice", "extras": extras}]
        file.node("floor", mesh=file.mesh(file.primitive(material=0)))
        level = self.imported("a.gltf", file)
        triangle = level.bodies[0].shapes[0].triangles[0]
        self.assertEqual((triangle.number, triangle.friction), (9, 0.25))
        self.assertIn("not numbers: 1, in 'Ice'", level.warnings)
        extras["material"] = 2.5
        self.refused("a.gltf", file, "number is not from 0 to 255")

    def test_whole_numbers_may_have_a_point(self):
        name = 'say "1.0, 2.00" \\'
        file = Gltf()
        parent = file.node("", translation=[10, 0.05, 1.0e-20])
        file.node(name, parent, mesh=file.mesh())
        file.json = json.loads(json.dumps(file.json), parse_int=float)
        for path, content in [("a.gltf", file.text()), ("a.glb", file.binary())]:
            level = self.imported(path, content)
            self.assert_bounds(level, (9, -0.95, -1), (11, 1.05, 1))
            self.assertEqual(level.bodies[0].name, name.replace('"', "'"))


class Placement(ImportTest):
    def test_any_chain_of_transforms_is_followed(self):
        """Mirrors, uneven scales and the shears that they make, from 1 cm to 100 m."""
        dice = random.Random(2)
        file = Gltf()
        cube = file.mesh()
        wanted = []
        for case in range(120):
            size = 10 ** dice.uniform(-1.3, 1.5)
            chain = [
                {
                    "translation": [dice.uniform(-500, 500) for _ in "xyz"],
                    "rotation": turn(
                        [dice.gauss(0, 1) for _ in "xyz"], dice.choice([0, 90, 180, case * 7])
                    ),
                    "scale": [factor * dice.choice([1, 1, -1, 2, 0.6]) for _ in "xyz"],
                }
                for factor in (1, size)
            ]
            file.node(f"cube{case}", file.node("", **chain[0]), mesh=cube, **chain[1])
            triangles = moved(CUBE, lambda p, c=chain: placed(c[0], placed(c[1], p)))
            is_mirrored = math.prod(chain[0]["scale"] + chain[1]["scale"]) < 0
            wanted.append([each[::-1] for each in triangles] if is_mirrored else triangles)
        level = self.imported("a.glb", file.binary())
        for body, triangles in zip(level.bodies, wanted):
            self.assert_triangles(triangles_of(body), triangles)
        axes = list(zip(*(p for cube in wanted for each in cube for p in each)))
        self.assert_bounds(level, list(map(min, axes)), list(map(max, axes)))

    def test_a_matrix_is_read_by_columns(self):
        file = Gltf()
        file.node("a", mesh=file.mesh(), matrix=[2, 0, 0, 0, 1, 3, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1])
        wanted = moved(CUBE, lambda p: (2 * p[0] + p[1] + 5, 3 * p[1] + 6, 4 * p[2] + 7))
        self.assert_triangles(triangles_of(*self.imported("a.gltf", file).bodies), wanted)

    def test_instances_share_their_geometry(self):
        file = Gltf()
        cube = file.mesh()
        for i in range(40):
            scale = [(1 + i / 10) * (-1) ** i, 2, 0.5 + i / 20]
            file.node(
                "a",
                mesh=cube,
                translation=[20 * i, 0, 0],
                rotation=turn((1, i, 2), 9 * i),
                scale=scale,
            )
        level = self.imported("a.gltf", file)
        self.assertEqual(level.report["triangles"], 40 * 12)
        self.assertEqual(len(self.baked_files()), 2, "the cube and its mirror image")

    def test_a_large_turned_mesh_is_placed_as_exactly_as_a_small_one(self):
        file = Gltf()
        node = {"translation": [1, 2, 3], "rotation": turn((1, 2, 3), 33), "scale": [3000] * 3}
        file.node("a", mesh=file.mesh(), **node)
        level = self.imported("a.gltf", file)
        self.assert_triangles(triangles_of(*level.bodies), moved(CUBE, lambda p: placed(node, p)))

    def test_a_node_far_outside_the_world_may_hold_a_mesh_within_it(self):
        file = Gltf()
        far = file.mesh(file.primitive([add(p, (500000, 0, 0)) for p in CUBE_POINTS]))
        file.node("a", mesh=far, translation=[-500000, 0, 0])
        self.assert_triangles(triangles_of(*self.imported("a.gltf", file).bodies), CUBE)

    def test_a_scale_of_zero_flattens_or_hides(self):
        file = Gltf()
        square = file.square()
        file.node("flat", mesh=square, scale=[1, 0, 1])
        file.node("hidden", mesh=square, scale=[0, 0, 0])
        level = self.imported("a.gltf", file)
        self.assert_triangles(triangles_of(*level.bodies), SQUARE)
        self.assertIn("scaled to nothing: 1, in 'hidden'", level.warnings)

    def test_gpu_instances(self):
        file = Gltf()
        attributes = {
            "TRANSLATION": file.accessor([(0, 0, 0), (10, 0, 0)]),
            "ROTATION": file.accessor(
                [(0, 0, 0, 32767), (0, 0, 23170, 23170)], "h", normalized=True
            ),
            "SCALE": file.accessor([(1, 1, 1), (3, 1, 1)]),
        }
        extensions = {"EXT_mesh_gpu_instancing": {"attributes": attributes}}
        file.node("tree", mesh=file.mesh(), translation=[0, 5, 0], extensions=extensions)
        level = self.imported("a.gltf", file)
        self.assertEqual([item.name for item in level.items], ["tree", "tree.2"])
        self.assert_bounds(level, (-1, 2, -1), (11, 8, 1))

    def test_only_the_default_scene_is_read(self):
        file = Gltf()
        cube = file.mesh()
        file.json["scenes"] = [
            {"nodes": [file.add("nodes", {"name": n, "mesh": cube})]} for n in "ab"
        ]
        file.json["scene"] = 1
        level = self.imported("a.gltf", file)
        self.assertEqual(list(level.named), ["b"])
        self.assertIn("other than the default", level.warnings)
        for removed, names in [("scene", ["a"]), ("scenes", ["a", "b"]), ("nodes", [""])]:
            del file.json[removed]
            self.assertEqual(list(self.imported("a.gltf", file).named), names)

    def test_empties_are_markers_and_cameras_lights_and_bones_are_not(self):
        file = one_cube()
        group = file.node("group", translation=[0, 0, 100], rotation=turn((0, 0, 1), 90))
        file.node("spawn", group, translation=[100, 0, 0])
        file.node("camera", camera=0)
        file.node("lamp", extensions={"KHR_lights_punctual": {"light": 0}})
        file.node(
            "figure",
            mesh=0,
            skin=file.add("skins", {"joints": [file.node("bone")], "inverseBindMatrices": 0}),
        )
        file.node("sun", translation=[0, 1e9, 0])
        level = self.imported("a.gltf", file, "--up", "z", "--scale", 0.01)
        self.assertEqual(list(level.named), ["cube", "group", "spawn"])
        self.assert_near(level.named["spawn"].pos, (0, 1, -1))
        self.assert_near(level.named["spawn"].rot, turn((0, 1, 0), 90))
        self.assertRegex(
            level.warnings, "(?s)bones deform: 1.*beyond the world's edge: 1, in 'sun'"
        )

    def test_any_name_stays_text(self):
        file = one_cube()
        names = {
            "CUBE": "CUBE.3",
            "cube.2": "cube.2",
            'say "hi" # x=1': "say 'hi' # x=1",
            "two\nlines\x1b": "two lines ",
            "地面\u00a0é\ufffd": "地面\u00a0é?",
            "a,": "a,",
            "x" * 5000: "x" * 200,
        }
        for name in names:
            file.node(name)
        level = self.imported("a.gltf", file)
        self.assertEqual([marker.name for marker in level.markers], list(names.values()))


class BadInput(ImportTest):
    def setUp(self):
        super().setUp()
        self.imported("good.gltf", one_cube())

    def test_damage_is_named(self):
        for path, value, cause in [
            (("accessors", 0, "count"), 9, "accessor 0 does not lie within its buffer"),
            (("accessors", 0, "count"), 2**62, "accessor 0 does not lie"),
            (("accessors", 0, "count"), 7, "an index in accessor 1 names no vertex"),
            (("accessors", 0, "type"), "VEC2", "accessor 0 has 2 numbers"),
            (("accessors", 0, "bufferView"), 7, "accessor 0 does not lie"),
            (("bufferViews", 0, "byteOffset"), 2**63, "accessor 0 does not lie"),
            (("bufferViews", 0, "buffer"), 3, "accessor 0 does not lie"),
            (("meshes", 0, "primitives", 0, "attributes", "POSITION"), 5, "names accessor 5"),
            (("nodes", 0, "mesh"), 4, "'cube': it names mesh 4"),
            (("nodes", 0, "children"), [6], "names node 6"),
            (("nodes", 0, "children"), [0], "'cube': node 0 is its own ancestor"),
            (("nodes", 0, "translation"), [0, -32000, 0], "'cube': .*beyond the world's edge"),
            (("nodes", 0, "scale"), [1e300] * 3, "'cube': .*beyond the world's edge"),
            (("nodes", 0, "scale"), [math.nan] * 3, "damaged"),
            (("scene",), 3, "names scene 3"),
            (("asset", "version"), "1.0", "glTF 1"),
        ]:
            file = one_cube()
            entry = file.json
            for step in path[:-1]:
                entry = entry[step]
            entry[path[-1]] = value
            with self.subTest(cause):
                self.refused("bad.gltf", file, cause)

    def test_nan_is_refused_only_where_it_would_collide(self):
        file = Gltf()
        file.node("rock", mesh=file.mesh(file.primitive([(math.nan, 0, 0), *CUBE_POINTS[1:]])))
        self.refused("bad.gltf", file, "'rock': a vertex is NaN")
        file.node("floor-col", mesh=file.square())
        self.assertEqual(list(self.imported("a.gltf", file).named), ["floor"])

    def test_compression_is_named(self):
        for extension in ["KHR_draco_mesh_compression", "EXT_meshopt_compression"]:
            file = one_cube()
            file.json["extensionsUsed"] = [extension]
            self.assertEqual(self.imported("plain_too.gltf", file).report["triangles"], 12)
            for accessor in file.json["accessors"]:
                del accessor["bufferView"]
            self.refused("bad.gltf", file, f"compressed with {extension}")
            file.json["extensionsRequired"] = [extension]
            self.refused("bad.glb", file.binary(), f"compressed with {extension}")

    def test_a_missing_or_short_buffer_is_named(self):
        file = one_cube()
        self.write("data.bin", file.buffer)
        self.refused(
            "elsewhere/bad.gltf", file.text("data.bin"), "buffer is missing.*elsewhere/data.bin"
        )
        self.write("data.bin", file.buffer[:-4])
        self.refused(
            "bad.gltf",
            file.text("data.bin"),
            "buffer is cut short: .*data.bin has 164 bytes of 168",
        )

    def test_a_file_that_is_cut_short_is_refused(self):
        for name, whole in [("bad.glb", one_cube().binary()), ("bad.gltf", one_cube().text())]:
            for size in [1, 12, 19, 30, len(whole) // 2, len(whole) - 1]:
                self.refused(name, whole[:size], "damaged, or is not glTF")

    def test_too_many_triangles_are_refused_before_they_are_made(self):
        file = Gltf()
        sparse = {
            "count": 1,
            "indices": {"bufferView": file.array([0], "I"), "componentType": 5125},
            "values": {"bufferView": file.array([(1, 1, 1)])},
        }
        vast = {"componentType": 5126, "type": "VEC3", "count": 10**9, "sparse": sparse}
        file.node("a", mesh=file.mesh(file.primitive(file.add("accessors", vast), None)))
        self.refused("bad.gltf", file, "more than 8388608 triangles")


if __name__ == "__main__":
    unittest.main()
