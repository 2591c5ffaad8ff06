#!/usr/bin/env python3
"""Runs the retick command as a script would: commands.py PATH_TO_RETICK."""

import json
import pathlib
import subprocess
import sys
import tempfile
import unittest
from xml.etree import ElementTree

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "support"))
from size import LONG  # noqa: E402

RETICK = pathlib.Path(sys.argv.pop(1)).resolve()
SCENES = pathlib.Path(__file__).resolve().parents[2] / "scenes"
FEATURES = "capsules compounds sensors joints chain ragdoll movers character queries".split()

SMALL = """box half=9,1,9 pos=0,-1,0 type=static
sphere radius=0.5 pos=0,0.5,0 player=0 drive=10
box half=0.5,0.5,0.5 pos=5,10,5
"""


class CommandTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name)
        self.write("small.scene", SMALL)
        self.write("moved.scene", SMALL.replace("5,10,5", "5,10.5,5"))

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def retick(self, line, *more, status=0):
        words = [RETICK, *line.split(), *more]
        result = subprocess.run(words, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def json(self, line, *more, status=0):
        return json.loads(self.retick(line, *more, "--json", status=status).stdout)

    def refused(self, line, cause):
        result = self.retick(line, "--json", status=2)
        self.assertIn(cause, result.stderr)
        self.assertEqual(result.stdout, "")


class Usage(CommandTest):
    def test_every_command_has_help(self):
        listing = self.retick("--help").stdout
        for name in ["run", "verify", "bench", "replay", "diff"]:
            self.assertIn(f"  {name} ", listing)
            self.assertIn(f"Usage: retick {name} ", self.retick(f"{name} --help").stdout)
        self.assertIn("simulation revision", self.retick("--version").stdout)
        self.assertIn("Usage", self.retick("", status=2).stderr)

    def test_no_output_overwrites_an_input(self):
        self.retick("run small.scene --frames 5 --save kept.snapshot --trace kept.trace")
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        lines = [
            "run small.scene --save small.scene",
            "run small.scene --load kept.snapshot --record kept.snapshot",
            "run small.scene --load kept.snapshot --trace kept.snapshot",
            "verify moved.scene small.scene --junit small.scene",
            "verify small.scene --against kept.trace --junit kept.trace",
        ]
        if sys.platform != "win32":
            lines.append("run small.scene --record ./small.scene")
        for line in lines:
            self.refused(line, "would be overwritten")
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)
        self.retick("run small.scene --frames 5 --load kept.snapshot --save kept.snapshot")

    def test_bad_usage_names_its_cause(self):
        for line, cause in [
            ("walk", "unknown command 'walk'"),
            ("run", "needs SCENE"),
            ("run small.scene moved.scene", "unexpected 'moved.scene'"),
            ("run small.scene --frame 1", "unknown option '--frame'"),
            ("run small.scene -threads 2", "unknown option '-threads'"),
            ("run small.scene --h", "unknown option '--h'"),
            ("run small.scene --frames", "needs a value"),
            ("run small.scene --record --dump", "needs a value"),
            ("run small.scene --frames -1", "whole number"),
            ("run small.scene --frames=1e3", "whole number"),
            ("run small.scene --seed 4294967296", "0 to 4294967295"),
            ("run small.scene --threads 0", "1 to 64"),
            ("run small.scene --simd mmx", "not 'mmx'"),
            ("run small.scene --dump=yes", "takes no value"),
            ("run small.scene --record small.scene", "would be overwritten"),
            ("run small.scene --trace nowhere/a", "nowhere/a"),
            ("run absent.scene", "absent.scene"),
            ("verify small.scene --depth 0", "checks nothing"),
            ("verify small.scene --against small.scene", "small.scene"),
            ("bench small.scene --frames 0", "at least 1"),
            ("replay small.scene", "small.scene"),
            ("diff small.scene", "needs A B"),
            ("diff small.scene moved.scene", "small.scene"),
        ]:
            with self.subTest(line):
                self.refused(line, cause)

    def test_options_go_anywhere_and_the_last_one_counts(self):
        self.write("--odd.scene", SMALL)
        for line in ["--frames 9 small.scene --frames=7 --json", "--json --frames 7 -- --odd.scene"]:
            self.assertEqual(json.loads(self.retick(f"run {line}").stdout)["frames"], 7)

    def test_help_shows_the_defaults_whatever_comes_before_it(self):
        for line in ["run --frames 5 --nonsense --help", "run -h", "help run"]:
            self.assertIn("frames to play (600)", self.retick(line).stdout)

    def test_a_scene_error_has_its_file_and_line(self):
        self.write("bad.scene", "\nsphere raduis=1\n")
        for name in ["run", "verify", "bench"]:
            self.refused(f"{name} bad.scene", "bad.scene:2: unknown key 'raduis'")


class Run(CommandTest):
    def test_keys(self):
        result = self.json("run small.scene")
        self.assertEqual(set(result), {"frames", "bodies", "hash", "simd", "step_us"})
        self.assertEqual((result["frames"], result["bodies"]), (600, 3))
        self.assertRegex(result["hash"], "^[0-9a-f]{16}$")
        self.assertIn(result["hash"], self.retick("run small.scene").stdout)

    def test_the_dump_shows_a_free_fall(self):
        floor, _, crate = self.json("run small.scene --frames 60 --dump")["state"]
        self.assertEqual((floor["pos"], floor["rot"]), ([0, -1, 0], [0, 0, 0, 1]))
        self.assertAlmostEqual(crate["pos"][1], 5, delta=0.1)
        self.assertAlmostEqual(crate["vel"][1], -10, delta=0.01)
        self.assertEqual((crate["spin"], crate["asleep"]), ([0, 0, 0], False))

    def test_only_the_seed_changes_the_hash(self):
        usual = self.json("run small.scene")["hash"]
        for options in ["--simd scalar", "--record a --trace b --save c"]:
            self.assertEqual(self.json(f"run small.scene {options}")["hash"], usual, options)
        self.assertNotEqual(self.json("run small.scene --seed 2")["hash"], usual)

    def test_threads_do_not_change_the_hash(self):
        scene = SCENES / "courts.scene"
        alone = self.json("run --frames 10", scene)["hash"]
        self.assertEqual(self.json("run --frames 10 --threads 3", scene)["hash"], alone)
        self.assertEqual(self.json("verify --frames 10 --depth 2 --threads 2", scene)["hash"], alone)

    def test_a_snapshot_goes_on_as_the_straight_run_does(self):
        scene = SCENES / "queries.scene"
        self.retick("run --frames 100 --save half", scene)
        resumed = self.json("run --frames 50 --load half", scene)
        self.assertEqual(resumed["hash"], self.json("run --frames 150", scene)["hash"])
        (self.folder / "half").write_bytes((self.folder / "half").read_bytes()[:-9])
        self.refused("run small.scene --load half", "half")


class Verify(CommandTest):
    def test_every_feature_survives_rollback(self):
        frames = 600 if LONG else 40
        result = self.json(f"verify --frames {frames}", *(SCENES / f"{s}.scene" for s in FEATURES))
        last = self.json(f"run --frames {frames}", SCENES / f"{FEATURES[-1]}.scene")
        self.assertEqual(result, {"frames": frames, "mismatches": 0, "hash": last["hash"]})

    def test_a_trace_sets_the_length_and_seed_and_catches_a_difference(self):
        for size in ["", "--hashes-only", "--hash-interval 7"]:
            self.retick(f"run small.scene --frames 50 --seed 9 --trace t {size}")
            self.assertEqual(self.json("verify small.scene --against t")["frames"], 50)
            self.assertEqual(self.json("verify small.scene --against t --frames 21")["frames"], 21)
            self.assertEqual(self.json("verify moved.scene --against t", status=1)["mismatches"], 1)
            self.retick("verify small.scene --against t --seed 2 --depth 0", status=1)
        self.refused("verify small.scene --against t --frames 51", "0 to 50, not 51")

    def test_junit_holds_passes_failures_and_errors(self):
        self.retick("verify small.scene a&b.scene --frames 5 --junit out.xml", status=2)
        passed, broken = ElementTree.parse(self.folder / "out.xml").iter("testcase")
        self.assertEqual((passed.get("name"), len(passed)), ("small.scene", 0))
        self.assertIn("a&b.scene", broken.find("error").get("message"))
        self.retick("run small.scene --frames 5 --trace t")
        self.retick("verify moved.scene --against t --junit out.xml", status=1)
        suite = ElementTree.parse(self.folder / "out.xml").find("testsuite")
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("1", "1"))


class Text(CommandTest):
    def junit_case(self, name, status):
        words = [RETICK, "verify", name, "--frames", "1", "--junit", "out.xml"]
        result = subprocess.run(words, cwd=self.folder, capture_output=True, check=False)
        self.assertEqual(result.returncode, status, result.stderr)
        return ElementTree.parse(self.folder / "out.xml").find("testsuite/testcase")

    def test_junit_gives_any_file_name_as_it_is(self):
        long_name = "/".join(["\u20ac" * 70] * 6)
        for name in ["caf\u00e9 \u65e5\U0001f600", "<a>&\"b'\\%s]]>", "a\tb\nc\rd", long_name]:
            with self.subTest(name):
                case = self.junit_case(name, status=2)
                self.assertEqual(case.get("name"), name)
                self.assertIn(name[-60:], case.find("error").get("message"))

    def test_junit_spells_out_what_xml_cannot_hold(self):
        self.assertEqual(self.junit_case("a\x01\uffff", status=2).get("name"), r"a\u0001\uFFFF")

    @unittest.skipIf(sys.platform == "win32", "its arguments are not bytes")
    def test_a_name_that_is_not_utf8_is_read_as_latin1(self):
        for name in [b"caf\xe9.scene", b"\xed\xa0\x80", b"\xc0\xaf", b"\xf0\x9f\x98"]:
            self.assertEqual(self.junit_case(name, status=2).get("name"), name.decode("latin-1"))

    def test_a_message_is_shortened_between_characters(self):
        for letter in "\u00e9\u65e5\U0001f600":
            for shift in ["", "a", "aa", "aaa"]:
                word = shift + letter * 70
                (self.folder / "long.scene").write_bytes(f"sphere {word}=1".encode())
                shown = word.encode()[:60].decode(errors="ignore")
                message = self.junit_case("long.scene", status=2).find("error").get("message")
                self.assertIn(f"unknown key '{shown}'", message)
                message = self.junit_case(f"{word}/{word}{shift}", status=2)[0].get("message")
                self.assertEqual({c for c in message if not c.isascii()}, {letter})


class Bench(CommandTest):
    def test_it_ends_where_run_does(self):
        for scene in ["small.scene", SCENES / "heavy.scene"]:
            result = self.json("bench --from 3 --frames 20", scene)
            self.assertEqual(result.pop("hash"), self.json("run --frames 23", scene)["hash"])
            times = {"step_us", "save_us", "restore_us", "rollback_us", "full_rollback_us"}
            self.assertEqual(set(result), times | {"snapshot_bytes", "history_bytes"})
            self.assertGreater(min(result.values()), 0)


class Recordings(CommandTest):
    def test_a_replay_gives_the_hashes_of_the_run(self):
        recorded = self.json("run small.scene --frames 200 --record r")
        played = self.json("replay r")
        self.assertEqual((played["frames"], played["mismatches"]), (200, 0))
        self.assertEqual(played["hash"], recorded["hash"])
        self.assertGreater(played["revision"], 0)
        part = self.json("replay r --to 70 --dump")
        straight = self.json("run small.scene --frames 70 --dump")
        self.assertEqual((part["hash"], part["state"]), (straight["hash"], straight["state"]))
        self.refused("replay r --to 201", "0 to 200")

    def test_a_replay_that_is_cut_short_plays_its_whole_blocks(self):
        self.retick("run small.scene --frames 500 --record r")
        whole = (self.folder / "r").read_bytes()
        (self.folder / "r").write_bytes(whole[: len(whole) // 2])
        played = self.json("replay r")
        self.assertFalse(played["complete"])
        self.assertTrue(0 < played["frames"] < 500)
        self.assertEqual(played["hash"], self.json(f"run small.scene --frames {played['frames']}")["hash"])

    def test_diff_names_the_frame_the_body_and_the_field(self):
        for option, frame in [("--record", 0), ("--trace", 0), ("--save", 10)]:
            with self.subTest(option):
                self.retick(f"run small.scene --frames 10 {option} a")
                self.retick(f"run moved.scene --frames 10 {option} b")
                same = self.json("diff a a")
                self.assertEqual((same["equal"], same["body"], same["field"]), (True, None, None))
                found = self.json("diff a b", status=1)
                self.assertEqual((found["equal"], found["frame"], found["body"]), (False, frame, 2))
                self.assertIn("center", found["field"])


if __name__ == "__main__":
    unittest.main()
