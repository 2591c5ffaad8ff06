#!/usr/bin/env python3
"""The command's files when a write fails or a run is cut: files.py PATH_TO_RETICK. POSIX only."""

import errno
import json
import os
import pathlib
import resource
import signal
import socket
import subprocess
import sys
import tempfile
import time
import unittest

RETICK = pathlib.Path(sys.argv.pop(1)).resolve()
ROOT = pathlib.Path(__file__).resolve().parents[2]
EARLIER = b"the earlier file"
FULL = os.strerror(errno.EFBIG)
FOR_EVER = "--frames 4000000000"
PATIENCE_SECONDS = 120

SMALL = """box half=9,1,9 pos=0,-1,0 type=static
sphere radius=0.5 pos=0,0.5,0 player=0 drive=10
box half=0.5,0.5,0.5 pos=5,10,5
"""


class FileTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name)
        (self.folder / "small.scene").write_text(SMALL)
        self.kept = self.folder / "kept"
        self.kept.write_bytes(EARLIER)

    def start(self, line, *more, disk=None):
        """`disk` is the size past which a write fails."""
        process = subprocess.Popen(
            [RETICK, *line.split(), *more],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="latin-1",
            preexec_fn=disk and (lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (disk, disk))),
        )
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def retick(self, line, *more, status=0, disk=None):
        process = self.start(line, *more, disk=disk)
        output, errors = process.communicate(timeout=PATIENCE_SECONDS)
        self.assertEqual(process.returncode, status, errors)
        return errors if status else output

    def assert_only(self, *names):
        found = {path.name for path in self.folder.iterdir()}
        self.assertEqual(found, {"small.scene", "kept", *names})

    def frames_played(self, name):
        return json.loads(self.retick(f"replay {name} --json"))["checked"]

    def await_size(self, name, size):
        path, deadline = self.folder / name, time.monotonic() + PATIENCE_SECONDS
        while not path.exists() or path.stat().st_size < size:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)


class Run(FileTest):
    def test_a_failed_write_keeps_the_earlier_file(self):
        self.retick("run small.scene --frames 5 --save kept")
        before = self.kept.read_bytes()
        for line in [
            "run small.scene --frames 5 --load kept --save kept",
            "run small.scene --frames 5 --record kept",
            "run small.scene --frames 0 --trace kept",
            "verify small.scene --frames 5 --junit kept",
        ]:
            self.assertIn(f"kept: {FULL}", self.retick(line, status=2, disk=50))
            self.assertEqual(self.kept.read_bytes(), before, line)
            self.assert_only()

    def test_a_full_disk_ends_a_run_that_has_nothing_else_to_write(self):
        errors = self.retick(f"run small.scene {FOR_EVER} --record kept", status=2, disk=15000)
        self.assertEqual((errors.count(FULL), errors.count("kept.part")), (1, 1), errors)
        self.assertEqual(self.kept.read_bytes(), EARLIER)
        self.assertGreaterEqual(self.frames_played("kept.part"), 60)

    def test_one_bad_output_costs_no_other_its_earlier_file(self):
        self.retick("run small.scene --trace kept --record absent/file", status=2)
        self.assertEqual(self.kept.read_bytes(), EARLIER)
        self.assert_only()

    def test_an_interruption_keeps_the_earlier_file_and_what_was_recorded(self):
        process = self.start(f"run small.scene {FOR_EVER} --trace kept --record new")
        self.await_size("new", 15000)
        process.terminate()
        process.wait()
        self.assertEqual(self.kept.read_bytes(), EARLIER)
        self.assertGreaterEqual(self.frames_played("new"), 60)
        self.retick("run small.scene --frames 30 --trace short")
        self.assertIn("frames", self.start("diff kept.part short").communicate()[0])

    def test_a_run_of_any_length_replaces_the_earlier_file(self):
        for frames in [70, 0]:
            self.retick(f"run small.scene --frames {frames} --record kept")
            self.assertEqual(self.frames_played("kept"), frames)
            self.assert_only()

    def test_a_recording_can_go_down_a_pipe(self):
        self.retick("run small.scene --frames 70 --record kept")
        piped = self.start("run small.scene --frames 70 --record /dev/stdout").stdout.buffer.read()
        self.assertTrue(piped.startswith(self.kept.read_bytes()))

    def test_two_new_outputs_may_not_be_one_file(self):
        errors = self.retick("run small.scene --record new --trace ./new", status=2)
        self.assertIn("named twice", errors)

    def test_the_replay_of_a_match_replaces_none_of_its_inputs(self):
        with socket.create_server(("127.0.0.1", 0)) as silent, socket.socket(
            type=socket.SOCK_DGRAM
        ) as silent_host:
            silent_host.bind(("127.0.0.1", 0))
            via = f"ws://127.0.0.1:{silent.getsockname()[1]}"
            for line in [
                f"join 127.0.0.1:{silent_host.getsockname()[1]} --open --level kept",
                f"join {via}/#room --bind 127.0.0.1 --authorities kept",
                f"host small.scene --via {via} --bind 127.0.0.1 --authorities kept",
            ]:
                self.assertIn("named twice", self.retick(f"{line} --record kept", status=2))
                self.assertEqual(self.kept.read_bytes(), EARLIER)

    def test_no_output_takes_the_place_of_a_baked_file(self):
        ring = (ROOT / "scenes/ring.baked").read_bytes()
        (self.folder / "ring.baked").write_bytes(ring)
        (self.folder / "ring.scene").write_text("mesh file=ring.baked")
        for line in ["run --save", "run --record", "run --trace", "verify --junit"]:
            self.assertIn("baked geometry", self.retick(f"{line} ring.baked ring.scene", status=2))
            self.assertEqual((self.folder / "ring.baked").read_bytes(), ring)

    def test_an_endless_file_of_another_kind_is_refused(self):
        self.assertIn("not a Retick", self.retick("replay /dev/zero", status=2))


class Load(FileTest):
    def test_a_snapshot_of_another_scene_is_refused_with_the_difference(self):
        self.retick("run small.scene --frames 5 --save kept")
        for text, difference in [
            (SMALL + "sphere radius=1 pos=0,9,0\n", "4 bodies"),
            ("world hz=30\n" + SMALL, "hz is 30 in the scene, and 60"),
            (SMALL.replace("drive=10", "drive=20"), "drive is 20"),
            (SMALL.replace("0,-1,0", "0,-2,0"), "position.y of body 1 is -2"),
            (SMALL.replace("5,10,5", "5,10,5 mass=3"), "mass of body 3 is 3"),
            (SMALL.replace("5,10,5", "5,10,5 friction=1"), "friction of body 3 is 1"),
            (SMALL.replace("radius=0.5", "radius=0.25"), "radius of body 2"),
        ]:
            (self.folder / "other.scene").write_text(text)
            errors = self.retick("run other.scene --load kept", status=2)
            self.assertIn("kept was saved from another scene than other.scene", errors)
            self.assertIn(difference, errors)

    def test_other_geometry_and_other_rules_make_another_scene(self):
        hull = "hull points=0,0,0,1,0,0,0,1,0,0,0,"
        for saved, other, difference in [
            (hull + "1", hull + "2", "baked"),
            ("capsule radius=1 half_height=1", "cylinder radius=1 half_height=1", "kind"),
            ("sphere radius=1", "sphere radius=1 material=3", "material of body 1 is 3"),
            ("sphere radius=1", "sphere radius=1 dominance=2", "dominance of body 1 is 2"),
            ("box half=1,1,2 mass=9", "vehicle half=1,1,2 mass=9", "wheels of body 1 is 4"),
        ]:
            (self.folder / "a.scene").write_text(saved)
            self.retick("run a.scene --frames 5 --save kept")
            (self.folder / "a.scene").write_text(other)
            self.assertIn(difference, self.retick("run a.scene --load kept", status=2))

    def test_each_scene_takes_its_own_snapshot_and_not_the_last_ones(self):
        names = "party ragdoll capsules compounds sensors joints chain movers character queries"
        names += " course driving machines valley"
        for index, name in enumerate(names.split()):
            scene = ROOT / "scenes" / f"{name}.scene"
            if index > 0:
                self.assertIn("another scene", self.retick("run --load kept", scene, status=2))
            self.retick("run --frames 200 --save kept", scene)
            self.retick("run --frames 1 --load kept", scene)

    def test_a_snapshot_of_the_first_release_is_known_for_its_scenes(self):
        stored = ROOT / "tests/compatibility/1.0/sampler"
        self.retick("run --frames 1 --load", f"{stored}.checkpoint", f"{stored}.scene")


class Host(FileTest):
    def host(self, line, disk=None):
        process = self.start(f"host small.scene --port 0 --frames 0 {line}", disk=disk)
        if not process.stdout.readline().startswith("listening"):
            self.assertRegex(process.stderr.read(), "ENet|libsodium")
            self.skipTest("this build has no UDP")
        return process

    def test_a_match_that_nobody_joins_keeps_the_earlier_recording(self):
        process = self.host("--record kept")
        process.send_signal(signal.SIGTERM)
        self.assertEqual(process.wait(PATIENCE_SECONDS), 0)
        self.assertEqual(self.kept.read_bytes(), EARLIER)
        self.assert_only()

    def test_a_full_disk_is_told_while_the_match_goes_on(self):
        self.retick("run small.scene --frames 0 --record start")
        room = (self.folder / "start").stat().st_size + 200
        process = self.host("--play --record kept", disk=room)
        self.assertIn(f"kept: {FULL}", process.stderr.readline())
        self.assertIsNone(process.poll())
        process.send_signal(signal.SIGTERM)
        self.assertEqual(process.wait(PATIENCE_SECONDS), 2)
        self.assertEqual(self.kept.read_bytes(), EARLIER)


if __name__ == "__main__":
    unittest.main()
