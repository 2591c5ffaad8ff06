"""usage: count_tests.py TESTLOG.JSON

Prints "N passed, N failed" for a run of `meson test`. Each test in a Check suite counts as one,
and so does each other program."""
import json
import re
import sys

CHECK_TOTALS = re.compile(r"Checks: (\d+), Failures: (\d+), Errors: (\d+)")

passed = failed = skipped = 0
with open(sys.argv[1], encoding="utf-8") as log:
    for program in map(json.loads, log):
        if program["result"] == "SKIP":
            skipped += 1
            continue
        fine = program["result"] == "OK"
        totals = CHECK_TOTALS.search(program.get("stdout", ""))
        checks, failures, errors = map(int, totals.groups()) if totals else (int(fine), 0, 0)
        passed += checks - failures - errors
        failed += max(failures + errors, int(not fine))

if skipped:
    print(f"{skipped} skipped")
print(f"{passed} passed, {failed} failed")
