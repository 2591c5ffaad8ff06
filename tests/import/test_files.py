#!/usr/bin/env python3
"""The command's options, and the files that it writes."""

import shutil
import subprocess
import sys
import unittest

from levels import CUBE_POINTS, CUBE_QUADS, PROBE, RETICK, ImportTest, obj_text, times

CUBE = obj_text(CUBE_POINTS, CUBE_QUADS)


def cubes(count):
    faces = [[index - 9 for index in quad] for quad in CUBE_QUADS]
    sizes = range(1, count + 1)
    return "".join(f"o c{i}\n" + obj_text([times(p, i) for p in CUBE_POINTS], faces) for i in sizes)


class Files(ImportTest):
    def test_bad_usage_names_its_cause(self):
        for cause, *options in [
            ("--scale must be above 0", "--scale", 0),
            ("--scale takes a number", "--scale", "-1"),
            ("--scale takes a number", "--scale", "nan"),
            ("--up takes x, y or z", "--up", "north"),
        ]:
            self.refused("a.obj", CUBE, cause, *options)
        self.refused("a.fbx", CUBE, r"only \.gltf, \.glb, \.obj and \.png")
        self.refused("", self.folder / "absent.obj", "absent.obj")
        self.refused("a.obj", CUBE, "must end in .scene", output="a.obj")
        self.refused("a.obj", CUBE, "nowhere", output="nowhere/a.scene")
        self.assertIn(b"--output", self.run_program(RETICK, "import", "a.obj", status=2).stderr)

    def test_people_get_the_same_report(self):
        self.write("a.obj", CUBE + "f 1 1 1\n")
        printed = self.run_program(RETICK, "import", "a.obj", "--output", "a.scene").stdout.decode()
        self.assertRegex(printed, "bounds +-1,-1,-1 to 1,1,1\nwarnings +dropped triangles .*: 1\n")

    def test_the_same_file_gives_the_same_output(self):
        self.imported("a.obj", cubes(3))
        first = self.files()
        self.imported("a.obj", cubes(3))
        self.assertEqual(self.files(), first)
        self.assertEqual(len(self.baked_files()), 3)

    def test_a_level_can_be_moved_whatever_its_name(self):
        (self.folder / "old place").mkdir()
        name = "my #1 é=.SCENE"
        self.imported("a.obj", CUBE, output=f"old place/{name}")
        (self.folder / "old place").rename(self.folder / "new")
        self.assertEqual(self.report("run", f"new/{name}", "--frames", 1)["bodies"], 1)

    def test_a_copy_of_an_earlier_scene_still_opens(self):
        self.imported("a.obj", CUBE)
        shutil.copy(self.folder / "level.scene", self.folder / "earlier.scene")
        before = self.run_program(PROBE, "earlier.scene").stdout
        self.imported("a.obj", CUBE, "--scale", 2)
        self.assertEqual(self.run_program(PROBE, "earlier.scene").stdout, before)

    def test_damaged_geometry_is_named_and_a_new_import_mends_it(self):
        self.imported("a.obj", CUBE)
        (baked,) = self.baked_files()
        whole = baked.read_bytes()
        baked.write_bytes(whole[:-9] + bytes([whole[-9] ^ 1]) + whole[-8:])
        complaint = self.run_program(RETICK, "run", "level.scene", status=2).stderr.decode()
        self.assertRegex(complaint, f"{baked.name}.*hash")
        self.imported("a.obj", CUBE)
        self.assertEqual(baked.read_bytes(), whole)

    def test_a_scene_that_cannot_be_written_leaves_no_geometry(self):
        (self.folder / "level.scene").mkdir()
        self.refused("a.obj", CUBE, "level.scene")

    @unittest.skipIf(sys.platform == "win32", "it needs links and a limit on a file's size")
    def test_a_failed_write_leaves_the_earlier_level_whole(self):
        import resource  # which Windows lacks

        self.imported("a.obj", cubes(2))
        self.write("a.obj", cubes(40))
        before = self.files()
        for limit in [16, 1024]:  # less than a baked cube, and less than the scene
            result = subprocess.run(
                [RETICK, "import", "a.obj", "--output", "level.scene"],
                cwd=self.folder,
                capture_output=True,
                check=False,
                preexec_fn=lambda n=limit: resource.setrlimit(resource.RLIMIT_FSIZE, (n, n)),
            )
            self.assertEqual(result.returncode, 2)
            self.assertIn(b".baked" if limit == 16 else b"level.scene", result.stderr)
            self.assertEqual(self.files(), before)
        (self.folder / "link.scene").symlink_to("a.obj")
        self.refused("a.obj", CUBE, "would be overwritten", output="link.scene")


if __name__ == "__main__":
    unittest.main()
