#!/usr/bin/env python3
"""Takes a level from Blender to a match. It needs Blender, with NumPy, and RETICK_LONG_TESTS=1."""

import os
import pathlib
import shutil
import sys
import unittest

from levels import SKIPPED, ImportTest, area, triangles_of, volume

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "support"))
from size import LONG  # noqa: E402

SCRIPT = pathlib.Path(__file__).resolve().with_name("blender_arena.py")
BODIES = {
    "Bowl": ("static", "mesh"),
    "Rock": ("static", "hull"),
    "Crate": ("dynamic", "hull"),
    "Crate.001": ("dynamic", "hull"),
    "Ball": ("dynamic", "sphere"),
    "Ball.001": ("dynamic", "sphere"),
    "Lift": ("kinematic", "mesh"),
    "Goal": ("static", "box"),
}


class Blender(ImportTest):
    def assert_geometry(self, level):
        self.assert_bounds(level, (-12, -0.8, -12), (12, (288**0.5 - 8) ** 2 / 8, 12))
        self.assertAlmostEqual(sum(area(t)[1] for t in triangles_of(level.named["Bowl"])), 576, 2)
        self.assertAlmostEqual(volume(triangles_of(level.named["Crate.001"])), 1, 3)
        self.assertIn("without physics data", level.warnings)

    def test_the_arena_of_the_manual(self):
        blender = ("blender", "--background", "--factory-startup", "--python-exit-code", 1)
        self.run_program(*blender, "--python", SCRIPT, "--", self.folder)
        self.assert_geometry(self.imported("", self.folder / "arena.obj"))
        for name, up in [("z_up.glb", "z"), ("my arena.gltf", "y"), ("arena.glb", "y")]:
            level = self.imported("", self.folder / name, "--up", up)
            self.assert_geometry(level)
            self.assertEqual({b.name: (b.type, b.shapes[0].kind) for b in level.bodies}, BODIES)
            self.assertEqual([marker.name for marker in level.markers], ["Spawn"])
            self.assert_near(level.named["Spawn"].pos, (1, 3, -2))
            self.assertEqual(vars(level.named["Spawn"].properties), {"game.team": "2"})
            self.assertEqual(level.named["Bowl"].shapes[0].triangles[0].friction, 0.125)

        state = self.report("run", "level.scene", "--dump")["state"]
        for body, end in zip(level.bodies, state):
            if body.type == "dynamic":
                self.assertGreater(end["pos"][1], 0.49, f"{body.name} fell through the floor")
        self.report("verify", "level.scene")
        self.report("netsim", "level.scene", "--players", 2)


if __name__ == "__main__":
    if not LONG or shutil.which("blender") is None:
        sys.exit(SKIPPED)
    # Debian's Blender runs on the first Python in the path, which must be Debian's too.
    os.environ["PATH"] = os.path.dirname(shutil.which("blender")) + os.pathsep + os.environ["PATH"]
    unittest.main()
