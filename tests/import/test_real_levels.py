#!/usr/bin/env python3
"""Other people's levels, which are no part of Retick. It imports every one in the folder that
RETICK_LEVELS names, or else in ../shared/levels, and is skipped if there is none."""

import os
import pathlib
import sys
import unittest

from levels import SKIPPED, ImportTest

ROOT = pathlib.Path(__file__).resolve().parents[2]
LEVELS = pathlib.Path(os.environ.get("RETICK_LEVELS", ROOT.parent / "shared/levels")).resolve()

# The triangles that their sources are known to have.
TRIANGLES = {
    "nav_test.obj": 1612,
    "dungeon.obj": 10133,
    "test_map01.obj": 276,
    "stairs.obj": 44,
    "town_model.gltf": 30453 + 4 * 16,  # a ramp is there five times
    "platform-large.glb": 254,
    "concave_trimesh.gltf": 12,
}


class RealLevels(ImportTest):
    def test_each_imports_whole_and_runs(self):
        paths = [path for path in LEVELS.rglob("*") if path.suffix in {".obj", ".gltf", ".glb"}]
        self.assertTrue(paths)
        for path in sorted(paths):
            with self.subTest(path.name):
                report = self.report("import", path, "--output", "level.scene")
                if path.name in TRIANGLES:
                    read = report["triangles"] + report["dropped_triangles"]
                    self.assertEqual(read, TRIANGLES[path.name])
                played = self.report("run", "level.scene", "--frames", 2)
                self.assertEqual(played["bodies"], report["bodies"])


if __name__ == "__main__":
    if not LEVELS.is_dir():
        sys.exit(SKIPPED)
    unittest.main()
