#!/usr/bin/env python3
"""Height fields from PNG."""

import struct
import unittest
import zlib

from levels import ImportTest, area, triangles_of

GREY, COLOUR, GREY_AND_ALPHA = 0, 2, 4
HILL = [[0, 1, 2, 3], [1000, 65535, 30000, 4], [5, 6, 7, 8]]


def png(rows, kind=GREY, bits=16, more=(), size=None):
    channels = {GREY: 1, COLOUR: 3, GREY_AND_ALPHA: 2}[kind]
    width, height = size or (len(rows[0]) // channels, len(rows))
    code = "H" if bits == 16 else "B"
    data = b"".join(b"\0" + struct.pack(f">{len(row)}{code}", *row) for row in rows)
    header = struct.pack(">IIBBBBB", width, height, bits, kind, 0, 0, 0)
    chunks = [(b"IHDR", header), *more, (b"IDAT", zlib.compress(data)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
        for name, body in chunks
    )


class Terrain(ImportTest):
    def assert_hill(self, level, height=100, spacing=1):
        triangles = triangles_of(*level.bodies)
        self.assertEqual((len(triangles), level.report["triangles"]), (12, 12))
        for triangle in triangles:
            self.assertGreater(area(triangle)[1], 0)
            for x, y, z in triangle:
                sample = HILL[round(z / spacing + 1)][round(x / spacing + 1.5)]
                self.assertAlmostEqual(y, height * sample / 65535, delta=2**-16)
        self.assert_bounds(level, (-1.5 * spacing, 0, -spacing), (1.5 * spacing, height, spacing))

    def test_all_sixteen_bits_count(self):
        level = self.imported("hill.png", png(HILL))
        self.assert_hill(level)
        self.assertEqual((level.bodies[0].shapes[0].kind, level.warnings), ("height_field", ""))

    def test_options_give_its_size(self):
        options = ("--height", 12, "--spacing", 5, "--scale", 0.5, "--up", "z")
        self.assert_hill(self.imported("hill.png", png(HILL), *options), 6, 2.5)

    def test_gamma_and_grey_in_three_channels_change_nothing(self):
        self.assert_hill(
            self.imported("hill.png", png(HILL, more=[(b"gAMA", struct.pack(">I", 45455))]))
        )
        tripled = [[sample for sample in row for _ in "rgb"] for row in HILL]
        self.assert_hill(self.imported("hill.png", png(tripled, COLOUR)))

    def test_eight_bits_are_read_with_a_warning(self):
        level = self.imported("low.png", png([[51, 51], [51, 255]], bits=8))
        self.assert_bounds(level, (-0.5, 20, -0.5), (0.5, 100, 0.5))
        self.assertIn("8 bits", level.warnings)

    def test_transparent_pixels_make_holes(self):
        rows = [
            [value for x in range(5) for value in (0, 0 if (x, z) == (1, 2) else 65535)]
            for z in range(5)
        ]
        level = self.imported("holed.png", png(rows, GREY_AND_ALPHA))
        triangles = triangles_of(*level.bodies)
        self.assertEqual((len(triangles), level.report["triangles"]), (24, 24))
        self.assertNotIn([-1, 0, 0], [point for each in triangles for point in each])

    def test_bad_images_name_their_cause(self):
        self.imported("good.png", png(HILL))
        for content, cause, *options in [
            (png(HILL)[:-20], "damaged"),
            (b"GIF89a and so on", "not a PNG"),
            (png([[1, 2, 3] * 2] * 2, COLOUR), "must be grey"),
            (png([[1, 2]]), "2 by 1 pixels"),
            (png(HILL, size=(100000, 100000)), "side is 2 to 4097"),
            (png([[0] * 4] * 2, GREY_AND_ALPHA), "nothing solid"),
            (png(HILL), "beyond the world's edge", "--spacing", 30000),
            (png(HILL), "beyond the world's edge", "--height", 100000),
            (png(HILL), "no height field", "--spacing", 0.001),
        ]:
            with self.subTest(cause):
                self.refused("bad.png", content, cause, *options)


if __name__ == "__main__":
    unittest.main()
