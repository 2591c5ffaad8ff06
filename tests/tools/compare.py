#!/usr/bin/env python3
"""Checks that every engine in the comparison plays the same scene: compare.py PATH_TO_PROGRAM."""

import json
import math
import os
import pathlib
import subprocess
import sys
import tempfile
import unittest

COMPARE = pathlib.Path(sys.argv.pop(1)).resolve()
BAKE_GROUND = COMPARE.parent / "compare" / "bake-ground"

# The player is far from the ground, and its drive gives at most the acceleration of gravity.
FLOATING = """world gravity=0,-2,0
box half=9,1,9 pos=0,-1,0 type=static
box half=1,1,1 pos=4,1,4 type=static
sphere radius=0.5 pos=0,20,0 mass=5 player=0 drive=10
"""
# Capsules, let go level, come to rest on a hinge's limit and on a cone; a welded one stays.
ARM = """sphere radius=0.1 type=static mask=none
capsule radius=0.1 half_height=0.4 pos=0.5,0,0 turn=0,0,1,90deg angular_damping=5
"""
JOINT_SAGS_MM = {
    "hinge axis=0,0,1 limit=-30deg,60deg": 250,
    "hinge axis=0,0,1 motor_force=6": 0,
    "ball cone=30deg limit=-10deg,10deg": 250,
    "ball": 500,
    "weld": 0,
}
STICK_LENGTH = math.hypot(11, 112) / 127  # of player 0 for the first 20 frames, as a share of a full axis


def compare(*words, status=0):
    result = subprocess.run([COMPARE, *words], capture_output=True, text=True, check=False)
    assert result.returncode == status, result.stderr
    return result


class Compare(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory() as folder:
            scene = pathlib.Path(folder) / "floating.scene"
            scene.write_text(FLOATING)
            result = compare(scene, "--frames", "20", "--rounds", "1", "--json")
        cls.rows = {row.pop("measure"): row for row in json.loads(result.stdout)["rows"]}

    def figures(self, measure):
        return [value for key, value in self.rows[measure].items() if key != "scene"]

    def test_retick_has_a_figure_for_every_measure(self):
        for measure in ["peak_mib", "step_us", "rollback_us", "history_bytes", "ray_ns"]:
            self.assertGreater(self.rows[measure]["Retick"], 0)

    def test_every_engine_gets_the_same_gravity_mass_and_stick(self):
        fall_mm = 1000 * 2 * (20 / 60) ** 2 / 2
        for sag, drift in zip(self.figures("sag_mm"), self.figures("drift_mm")):
            self.assertAlmostEqual(sag / fall_mm, 1, delta=0.06)
            self.assertAlmostEqual(drift / fall_mm, STICK_LENGTH, delta=0.06 * STICK_LENGTH)

    def test_the_phases_make_up_the_step(self):
        phases = "game broad pairs narrow islands solver move history other".split()
        shares = [self.rows[f"{phase}_percent"]["Retick"] for phase in phases]
        self.assertGreater(min(shares), 0)
        self.assertAlmostEqual(sum(shares), 100, delta=0.1)

    def test_every_engine_hits_with_the_same_rays(self):
        shares = self.figures("ray_hit_percent")
        self.assertGreater(min(shares), 1)
        self.assertLess(max(shares) - min(shares), 0.2)

    def test_json_gives_any_file_name_as_it_is(self):
        names = {name: name for name in ["caf\u00e9 \u65e5\U0001f600", 'a"b\\c\n\x01%s']}
        if sys.platform == "linux":
            names[os.fsdecode(b"caf\xe9")] = "caf\u00e9"
        with tempfile.TemporaryDirectory() as folder:
            for name, shown in names.items():
                scene = pathlib.Path(folder) / name
                scene.write_text(FLOATING)
                result = compare(scene, "--measures=step", "--frames=1", "--rounds=1", "--json")
                self.assertEqual(json.loads(result.stdout)["rows"][0]["scene"], f"{folder}/{shown}")

    def test_every_engine_with_joints_holds_an_arm_alike(self):
        for joint, sag_mm in JOINT_SAGS_MM.items():
            with self.subTest(joint), tempfile.TemporaryDirectory() as folder:
                scene = pathlib.Path(folder) / "arm.scene"
                scene.write_text(f"{ARM}joint {joint} a=0 b=1 anchor=0,0,0\n")
                result = compare(scene, "--measures=stacks", "--frames=600", "--json")
                row = json.loads(result.stdout)["rows"][0]
                if "Bullet" in row:
                    self.assertIsNone(row.pop("Bullet"))
                    self.assertIn("Bullet does not play", result.stderr)
                for engine in row.keys() - {"measure", "scene"}:
                    self.assertAlmostEqual(row[engine], sag_mm, delta=10, msg=engine)

    def test_every_engine_with_meshes_wakes_a_ball_and_stops_it(self):
        # The ball sleeps for a second. It then falls 2 m, which takes 38 frames.
        ball = "sphere radius=0.5 pos=1,2.5,1 asleep=on tag=60\n"
        with tempfile.TemporaryDirectory() as folder:
            scene = pathlib.Path(folder) / "tile.scene"
            scene.write_text(f"mesh file=tile.baked scale=2\n{ball}")
            subprocess.run([BAKE_GROUND, "tile", scene.with_suffix(".baked")], check=True)
            for frames, sag_mm in [(60, 0), (200, 2000)]:
                result = compare(scene, "--measures=baking,stacks", f"--frames={frames}", "--json")
                rows = {row["measure"]: row for row in json.loads(result.stdout)["rows"]}
                for engine in rows["sag_mm"].keys() - {"measure", "scene", "Bullet"}:
                    self.assertAlmostEqual(rows["sag_mm"][engine], sag_mm, delta=25, msg=engine)
                    self.assertGreater(rows["triangle_bytes"][engine], 4)

    def test_joints_have_a_last_and_a_peak_stretch(self):
        result = compare("ragdolls", "--measures=chains", "--frames=40", "--peers=none", "--json")
        last, peak = (row["Retick"] for row in json.loads(result.stdout)["rows"])
        self.assertGreaterEqual(peak, last)
        self.assertGreater(last, 0)

    def test_overbend_is_the_angle_beyond_a_limit(self):
        # Nothing can move, so the hinge stays 20 degrees short of its range.
        fixed = "sphere radius=1 type=static\n" * 2 + "joint hinge a=0 b=1 limit=20deg,30deg\n"
        with tempfile.TemporaryDirectory() as folder:
            scene = pathlib.Path(folder) / "stuck.scene"
            scene.write_text(fixed)
            result = compare(scene, "--measures=limits", "--frames=1", "--peers=none", "--json")
        self.assertAlmostEqual(json.loads(result.stdout)["rows"][0]["Retick"], 20, delta=0.01)

    def test_what_a_peer_cannot_play_is_refused(self):
        self.assertIn("only plain", compare("joints", "--measures", "step", status=2).stderr)
        self.assertIn("not 'speed'", compare("--measures", "speed", status=2).stderr)
        self.assertIn("havok", compare("--peers", "havok", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
