"""usage: coverage_table.py SUMMARY.JSON LEAST_PERCENT

Prints gcovr's line coverage by folder, and fails if any folder has less than it should."""
import collections
import json
import sys

reached = collections.Counter()
lines = collections.Counter()
with open(sys.argv[1], encoding="utf-8") as summary:
    for file in json.load(summary)["files"]:
        for row in (file["filename"].split("/")[0] + "/", "total"):
            reached[row] += file["line_covered"]
            lines[row] += file["line_total"]

percent = {row: 100 * reached[row] / lines[row] for row in sorted(lines)}
for row, share in percent.items():
    print(f"{row:10} {share:5.1f}%  {reached[row]:6} of {lines[row]} lines")
if min(percent.values()) < float(sys.argv[2]):
    sys.exit(f"a folder is below {sys.argv[2]}%")
