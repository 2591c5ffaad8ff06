#!/usr/bin/env python3
"""Physics data: the OMI extensions, Godot's suffixes and Blender's custom properties."""

import math
import pathlib
import re
import unittest

from levels import CUBE, Gltf, ImportTest, triangles_of, turn, volume


def omi(**members):
    return {"OMI_physics_body": members}


def shape(file, kind, **sizes):
    return {"shape": file.shared("OMI_physics_shape", "shapes", {"type": kind, kind: sizes})}


def outline(level):
    """Each body's name and type, and its shapes' kinds, with a mark on sensors."""
    return {
        body.name: " ".join([body.type, *(each.kind + "?" * each.sensor for each in body.shapes)])
        for body in level.bodies
    }


class Omi(ImportTest):
    def test_primitives_have_their_sizes_and_bounds(self):
        for kind, sizes, radius_and_half_height, half in [
            ("sphere", {}, (1, 0), (1, 1, 1)),
            ("sphere", {"radius": 2}, (4, 0), (4, 4, 4)),
            ("capsule", {}, (1, 1), (2, 1, 1)),
            ("capsule", {"height": 3}, (1, 3), (4, 1, 1)),
            ("capsule", {"radiusTop": 1, "radiusBottom": 1, "height": 3}, (2, 3), (5, 2, 2)),
            ("capsule", {"radius": 1, "height": 3}, (2, 1), (3, 2, 2)),  # as Godot 4.3 writes it
            ("cylinder", {}, (1, 2), (2, 1, 1)),
            ("cylinder", {"radius": 1, "height": 3}, (2, 3), (3, 2, 2)),
            ("box", {"size": [1, 2, 3]}, (0, 0), (2, 1, 3)),
        ]:
            with self.subTest(kind=kind, sizes=sizes):
                file = Gltf()
                extensions = omi(collider=shape(file, kind, **sizes))
                file.node(
                    "a", extensions=extensions, rotation=turn((0, 0, 1), 90), scale=[2, -2, 2]
                )
                level = self.imported("a.gltf", file)
                self.assertEqual(outline(level), {"a": f"static {kind}"})
                made = level.bodies[0].shapes[0]
                self.assert_near(made.round, radius_and_half_height)
                self.assert_bounds(level, [-x for x in half], half)
                if kind == "box":
                    self.assert_near(made.half, (1, 2, 3))

    def test_a_type_in_capitals_keeps_its_sizes(self):
        file = Gltf()
        use = shape(file, "box", size=[2, 4, 6])
        file.json["extensions"]["OMI_physics_shape"]["shapes"][0]["type"] = "Box"
        file.node("a", extensions=omi(collider=use))
        self.assert_bounds(self.imported("a.gltf", file), (-1, -2, -3), (1, 2, 3))

    def test_what_no_primitive_fits_becomes_a_hull(self):
        file = Gltf()
        cone = shape(file, "cylinder", radiusTop=0, radiusBottom=1, height=3)
        file.node("cone", extensions=omi(collider=cone))
        file.node("egg", extensions=omi(collider=shape(file, "sphere", radius=1)), scale=[1, 4, 2])
        box = omi(collider=shape(file, "box"))
        file.node(
            "leaning", file.node("", scale=[3, 1, 1]), extensions=box, rotation=turn((0, 0, 1), 30)
        )
        file.node("drum", extensions=omi(collider=shape(file, "cylinder")), scale=[2, 1, 2])
        level = self.imported("a.gltf", file)
        self.assertEqual(
            [body.shapes[0].kind for body in level.bodies], ["hull"] * 3 + ["cylinder"]
        )
        self.assertEqual(level.report["hulls"], 3)
        self.assert_bounds(level, (-2.049, -4, -2), (2.049, 4, 2))
        # A regular polygon of 32 sides has 99.4% of its circle's area.
        self.assertAlmostEqual(
            volume(triangles_of(level.named["cone"])), math.pi * 0.9936, places=2
        )
        self.assertAlmostEqual(volume(triangles_of(level.named["leaning"])), 3, places=3)

    def test_a_sheet_of_a_box_is_thickened(self):
        file = Gltf()
        file.node("a", extensions=omi(collider=shape(file, "box", size=[2, 0, 2])))
        level = self.imported("a.gltf", file)
        self.assert_near(level.bodies[0].shapes[0].half, (1, 0.005, 1))
        self.assertIn("thickened", level.warnings)

    def test_shapes_join_the_nearest_body_above(self):
        file = Gltf()
        box = shape(file, "box")
        cube = file.mesh()
        car = file.node(
            "car",
            extensions=omi(motion={"type": "dynamic"}),
            translation=[5, 0, 0],
            rotation=turn((0, 1, 0), 90),
        )
        file.node("look", car, mesh=cube)
        file.node(
            "roof",
            file.node("", car, translation=[0, 2, 0]),
            extensions=omi(collider=box),
            translation=[1, 0, 0],
        )
        file.node(
            "shell", car, extensions=omi(collider=shape(file, "trimesh", mesh=cube), trigger=box)
        )
        file.node("trailer", car, extensions=omi(motion={"type": "kinematic"}, collider=box))
        wall = file.node("wall", extensions=omi(collider={}))
        file.node("brick", wall, extensions=omi(collider=shape(file, "convex", mesh=cube)))
        file.node("alarm", wall, extensions=omi(trigger=box))
        zone = file.node("zone", extensions=omi(trigger={"nodes": []}))
        member = file.node("in", zone, extensions=omi(trigger=box))
        file.json["nodes"][zone]["extensions"] = omi(trigger={"nodes": [member]})
        file.node("out", zone, extensions=omi(trigger=box))
        file.node("ground", extensions=omi(collider=shape(file, "trimesh", mesh=cube)))
        level = self.imported("a.gltf", file)
        wanted = {
            "car": "dynamic box hull box?",
            "trailer": "kinematic box",
            "wall": "static hull",
            "alarm": "static box?",
            "zone": "static box?",
            "out": "static box?",
            "ground": "static mesh",
        }
        self.assertEqual(outline(level), wanted)
        self.assert_near(level.named["car"].pos, (5, 0, 0))
        self.assert_near(level.named["roof"].pos, (1, 2, 0))
        self.assert_triangles(triangles_of(level.named["ground"]), CUBE)

    def test_older_layouts(self):
        for extension, kind in [("OMI_physics_shape", "shape"), ("OMI_collider", "collider")]:
            file = Gltf()
            for body, entry in [
                ("rigid", {"type": "hull", "mesh": file.mesh()}),
                ("character", {"type": "capsule", "height": 3}),
                ("trigger", {"type": "box", "box": {"size": [1, 1, 1]}}),
                ("static", {"type": "sphere", "isTrigger": True}),
            ]:
                index = file.shared(extension, kind + "s", entry)
                parent = file.node(body, extensions=omi(type=body, mass=7))
                file.node("", parent, extensions={extension: {kind: index}})
            file.node("inline", extensions={"OMI_collider": {"type": "sphere", "radius": 2}})
            level = self.imported("a.gltf", file)
            wanted = [
                "dynamic hull",
                "kinematic capsule",
                "static box?",
                "static sphere?",
                "static sphere",
            ]
            self.assertEqual(list(outline(level).values()), wanted)
            self.assertEqual(level.named["rigid"].mass, 7)
            self.assert_near(level.named["character"].shapes[0].round, (0.5, 1))

    def test_motion(self):
        file = Gltf()
        motion = {"mass": 4, "centerOfMass": [0, 0, -10]}
        given = {
            "linearVelocity": [0, 0, 100],
            "angularVelocity": [0, 2, 0],
            "inertiaDiagonal": [40000] * 3,
        }
        box = shape(file, "box", size=[600] * 3)
        file.node("given", extensions=omi(motion=motion | given, collider=box))
        file.node("derived", extensions=omi(motion=motion, collider=box))
        level = self.imported("a.gltf", file, "--scale", 0.01, "--up", "z")
        for body in level.bodies:
            self.assertEqual(body.mass, 4)
            self.assert_near(body.center, (0, -0.1, 0))
        self.assert_near(level.named["given"].vel, (0, 1, 0))
        self.assert_near(level.named["given"].spin, (0, 0, -2))
        self.assert_near(level.named["given"].gyration, (1, 1, 1))
        self.assert_near(level.named["derived"].gyration, [math.sqrt(6)] * 3)

    def test_materials_and_filters(self):
        file = Gltf()
        file.shared(
            "OMI_physics_body", "physicsMaterials", {"dynamicFriction": 0.25, "restitution": 0.5}
        )
        for entry in [
            {"collisionSystems": ["red"], "collideWithSystems": ["blue"]},
            {"collisionSystems": ["blue"], "notCollideWithSystems": ["blue"]},
        ]:
            index = file.shared("OMI_physics_body", "collisionFilters", entry)
            use = shape(file, "box") | {"physicsMaterial": 0, "collisionFilter": index}
            file.node("", extensions=omi(collider=use))
        shapes = [body.shapes[0] for body in self.imported("a.gltf", file).bodies]
        self.assertEqual([(each.layers, each.mask) for each in shapes], [(2, 4), (4, 0xFFFFFFFB)])
        self.assertEqual(shapes[0].material, [0.25, 0.5])

    def test_a_static_body_may_have_any_number_of_shapes(self):
        file = Gltf()
        box = shape(file, "box")
        town = file.node("town", extensions=omi(motion={"type": "static"}))
        for i in range(600):
            file.node("house", town, extensions=omi(collider=box), translation=[i, 0, 0])
        level = self.imported("a.gltf", file)
        self.assertEqual(
            [each.pos[0] for body in level.bodies for each in body.shapes], list(range(600))
        )
        file.json["nodes"][town]["extensions"] = omi(motion={"type": "dynamic"})
        self.refused("a.gltf", file, "at most 256 shapes")

    def test_bad_physics_names_its_node(self):
        file = Gltf()
        file.json["extensionsUsed"] = ["OMI_physics_joint"]
        file.node("a", extensions=omi(collider=shape(file, "box")))
        self.assertIn(
            "ignored the extension OMI_physics_joint", self.imported("a.gltf", file).warnings
        )
        for extensions, cause in [
            (omi(collider={"shape": 99}), "names shape 99"),
            (omi(collider=shape(file, "torus")), "'torus' is not a type"),
            (omi(collider=shape(file, "convex")), "names no mesh"),
            (omi(collider=shape(file, "convex", mesh=file.square())), "flat"),
            (omi(collider=shape(file, "sphere", radius=-1)), "negative size"),
            (omi(motion={"type": "floating"}), "'floating' is not a type"),
            (omi(motion={"type": "dynamic", "mass": -1}, collider={"shape": 0}), "mass"),
            (omi(motion={"mass": "5"}, collider={"shape": 0}), "'mass' must be 1 number"),
            (omi(collider={"shape": "0"}), "'shape' must be 1 number"),
            (omi(collider=shape(file, "box", size=[1, None, 1])), "'size' must be 3 numbers"),
            (omi(collider=shape(file, "box", size=[1, 1])), "'size' must be 3 numbers"),
            ({"OMI_collider": {"type": "sphere", "radius": "big"}}, "'radius' must be"),
        ]:
            file.json["nodes"][0]["extensions"] = extensions
            with self.subTest(cause):
                self.refused("a.gltf", file, f"'a': .*{cause}")


class Suffixes(ImportTest):
    def test_each_suffix(self):
        file = Gltf()
        cube = file.mesh()
        names = "a-col b-colonly c-convcol d-convcolonly e-rigid f-rigid.001 g_COL h$col"
        names += " protocol i-navmesh"
        for name in names.split():
            file.node(name, mesh=cube)
        file.node("j", mesh=file.mesh(name="shape-convcol"))
        file.node("k-col", file.node("draft-noimp"), mesh=cube)
        level = self.imported("a.gltf", file)
        wanted = dict.fromkeys("abgh", "static mesh") | dict.fromkeys("cdj", "static hull")
        self.assertEqual(outline(level), wanted | dict.fromkeys(["e", "f.001"], "dynamic hull"))
        self.assertEqual(level.markers, [])
        self.assertIn(
            "without physics data, since others have some: 1, in 'protocol'", level.warnings
        )

    def test_a_collider_below_a_rigid_body_moves_with_it(self):
        file = Gltf()
        cube = file.mesh()
        file.node(
            "handle-convcol", file.node("pan-rigid", mesh=cube), mesh=cube, translation=[2, 0, 0]
        )
        file.node("shelf-col", file.node("wall-col", mesh=cube), mesh=cube)
        wanted = {"pan": "dynamic hull hull", "wall": "static mesh", "shelf": "static mesh"}
        self.assertEqual(outline(self.imported("a.gltf", file)), wanted)


class Properties(ImportTest):
    def test_scene_keys_make_bodies_and_leave_other_meshes_solid(self):
        file = Gltf()
        cube = file.mesh()
        for name, extras in {
            "floor": {},
            "ice": {"Friction": 0.0625},
            "crate": {"mass": 5, "vel": [1, 0, 0], "spin": "0, 2, 0"},
            "lift": {"type": "kinematic", "match.shuttle": [0, 2.5, 0]},
            "ball": {"shape": "sphere", "player": 1, "drive": 50},
            "goal": {"shape": "box", "sensor": 1},
            "fog": {"sensor": True},
            "plant": {"shape": "none"},
        }.items():
            file.node(name, mesh=cube, extras=extras)
        file.node(
            "skin", file.node("hero", extras={"shape": "character", "radius": 0.25}), mesh=cube
        )
        level = self.imported("a.gltf", file)
        wanted = {
            "floor": "static mesh",
            "ice": "static mesh",
            "crate": "dynamic hull",
            "lift": "kinematic mesh",
            "ball": "dynamic sphere",
            "goal": "static box?",
            "fog": "static hull?",
            "hero": "dynamic capsule",
        }
        self.assertEqual(outline(level), wanted)
        named = level.named
        self.assertEqual(named["ice"].shapes[0].material[0], 0.0625)
        self.assertEqual((named["crate"].mass, named["crate"].vel), (5, [1, 0, 0]))
        self.assert_near(named["crate"].spin, (0, 2, 0))
        self.assertEqual(vars(named["lift"].properties), {"match.shuttle": "0,2.5,0"})
        self.assertEqual((named["ball"].player, named["hero"].shapes[0].round[0]), (1, 0.25))

    def test_primitives_fit_around_the_mesh(self):
        file = Gltf()
        square = file.mesh(file.primitive([(0, 0, 0), (1, 1, 1), (1, 0, 0)], None))
        for kind in ["box", "sphere", "capsule", "cylinder"]:
            file.node(kind, mesh=square, scale=[2, 6, 1], extras={"shape": kind})
        file.node("empty", scale=[1, 2, 3], extras={"shape": "box"})
        shapes = [body.shapes[0] for body in self.imported("a.gltf", file).bodies]
        self.assertEqual([each.pos for each in shapes], [[1, 3, 0.5]] * 4 + [[0, 0, 0]])
        self.assertEqual([each.round for each in shapes[1:4]], [[3, 0], [1, 2], [1, 3]])
        self.assertEqual([shapes[0].half, shapes[4].half], [[1, 3, 0.5], [1, 2, 3]])

    def test_an_empty_with_a_type_gathers_its_meshes(self):
        file = Gltf()
        cube = file.mesh()
        file.node("floor-col", mesh=cube)
        table = file.node("table", extras={"type": "dynamic", "density": 2, "friction": 0.5})
        file.node("top", table, mesh=cube)
        file.node(
            "leg", table, mesh=cube, translation=[0, -2, 0], extras={"shape": "box", "friction": 1}
        )
        body = self.imported("a.gltf", file).named["table"]
        self.assertEqual(
            [(each.kind, each.material[0]) for each in body.shapes], [("hull", 0.5), ("box", 1)]
        )
        self.assertAlmostEqual(body.mass, 32, places=2)

    def test_other_properties_are_kept_for_the_game(self):
        file = Gltf()
        extras = {
            "team": 2,
            "game.speed": 0.20000000298023224,
            "type": "wall",
            "tag": "Untagged",
            "pos": [1, 2],
            "my note": 'a "b" # c\nd',
            "blank": "",
            "open": False,
            "nested": {"a": 1},
            "long": "x" * 5000,
        }
        file.node("a", mesh=file.mesh(), extras=extras)
        file.node("spawn", extras={"player": 0})
        file.node("crowded", extras={f"k{i}": i for i in range(100)})
        file.json["scenes"][0]["extras"] = {"gravity": [0, -3, 0], "game.mode": "race", "add_on": 1}
        level = self.imported("a.gltf", file)
        wanted = {"team": "2", "speed": "0.2", "type": "wall", "tag": "Untagged", "pos": "1,2"}
        wanted |= {"my_note": "a 'b' # c d", "blank": "", "open": "off"}
        self.assertEqual(
            vars(level.named["a"].properties), {f"game.{k}": v for k, v in wanted.items()}
        )
        self.assertEqual(vars(level.named["spawn"].properties), {"game.player": "0"})
        self.assertIn("nested, too long or too many: 70", level.warnings)
        self.assertEqual(level.items[0].gravity, [0, -3, 0])
        self.assertEqual(vars(level.items[0].properties), {"game.mode": "race"})

    def test_every_key_of_the_scene_reader_is_known(self):
        reader = pathlib.Path(__file__).resolve().parents[2] / "engine/scene/draft.c"
        groups = "BODY|ONE_BODY|MATERIAL|DENSITY|SHAPE|CHARACTER|WORLD"
        keys = re.findall(rf'{{"(\w+)", [^}}]*KEYS_({groups}),', reader.read_text())
        self.assertGreater(len(keys), 40)
        for key, group in keys:
            file = Gltf()
            file.node("floor", mesh=file.mesh())
            extras = {"shape": "character", "gyration": [1, 1, 1], key: "1 or so"}
            file.node("a", extras={} if group == "WORLD" else extras)
            file.json["scenes"][0]["extras"] = extras if group == "WORLD" else {}
            if key != "type":
                self.refused("a.gltf", file, f"'{key}'")

    def test_a_conveyor_turns_with_its_object(self):
        file = Gltf()
        cube = file.mesh()
        line = file.node("line", extras={"type": "static"}, rotation=turn((0, 1, 0), 90))
        for i in (1, 2):
            place = {"translation": [0, 0, 10 * i], "rotation": turn((0, 1, 0), 90 * i)}
            file.node("belt", line, mesh=cube, extras={"surface_velocity": [0.5, 0, 0]}, **place)
            extras = {"shape": "box", "mass": 1}
            file.node("parcel", extras=extras, translation=[10 * i, 1.1, 0], scale=[0.1] * 3)
        self.imported("a.gltf", file)
        state = self.report("run", "level.scene", "--frames", 30, "--dump")["state"]
        self.assert_near(state[1]["vel"], (-0.5, 0, 0), 0.005)
        self.assert_near(state[2]["vel"], (0, 0, 0.5), 0.005)

    def test_a_bad_value_names_its_object(self):
        for extras, cause in [
            ({"friction": "0,5"}, "decimal comma"),
            ({"mass": "heavy"}, "'heavy' in 'mass' is not a number"),
            ({"restitution": 3}, "restitution"),
        ]:
            file = Gltf()
            file.node("floor", mesh=file.mesh())
            file.node("crate", mesh=0, extras=extras)
            self.refused("a.gltf", file, f"a.gltf: 'crate': .*{cause}")


if __name__ == "__main__":
    unittest.main()
