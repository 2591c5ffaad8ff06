"""Builds Retick for each target, and checks that all of them give the golden traces."""
import argparse
import concurrent.futures
import os
import re
import sys
from collections import namedtuple
from functools import partial

import build
import checks
import golden
import launch
import planted
from shell import Failure
from targets import TARGETS

AGREES, DIFFERS, SKIPPED = ".", "X", "-"

Cell = namedtuple("Cell", "row column check")


class Matrix:
    def __init__(self, targets):
        self.targets = targets
        self.rows = []
        self.columns = []
        self.marks = {}  # by row name and column
        self.faults = {}  # likewise

    def build(self):
        for target, program in zip(self.targets, on_every_core(self.program_of, self.targets)):
            self.rows += [checks.Row(target, program, options) for options in target.variants]

    def program_of(self, target):
        say(f"Building {target.name}")
        try:
            return build.build(target)
        except Failure as error:
            self.faults[target.name, "build"] = f"{target.name} cannot be built: {error}"
            return None

    def column(self, name, rows, check):
        """Adds a column to the table, and returns its cells."""
        self.columns.append(name)
        return [Cell(row, name, check) for row in rows if row.program]

    def judge(self, cell):
        try:
            fault, mark = cell.check(cell.row), DIFFERS
        except (Failure, OSError, ValueError) as error:
            fault, mark = error, SKIPPED
        self.marks[cell.row.name, cell.column] = mark if fault else AGREES
        if fault:
            self.faults[cell.row.name, cell.column] = f"{cell.row.name}, {cell.column}: {fault}"

    def fill(self, title, cells):
        """The reference goes first, because the others are compared with its files."""
        say(title)
        on_every_core(self.judge, [cell for cell in cells if cell.row == self.rows[0]])
        on_every_core(self.judge, [cell for cell in cells if cell.row != self.rows[0]])

    def check(self):
        checks.set_stage(self.rows[0])
        builds = [row for row in self.rows if row.program and row.options == row.target.variants[0]]
        self.check_scenes()
        self.check_state(builds)
        self.check_planted_faults(builds)

    def check_scenes(self):
        reference, cells = self.rows[0], []
        for scene in golden.scenes(reference.program):
            rows = [row for row in self.rows if golden.frames_to_check(scene, row.target.slow) > 0]
            cells += self.column(scene, rows, partial(checks.trace, reference, scene=scene))
        self.fill("Playing the scenes", cells)

    def check_state(self, builds):
        reference = self.rows[0]
        cells = self.column("rollback", builds, checks.rollback)
        cells += self.column("writes state", builds, partial(checks.write_state, reference))
        cells += self.column("replaces files", builds, checks.replace_files)
        self.fill("Rolling back, and writing state", cells)

        writer = dict(zip(builds, builds[-1:] + builds))
        cells = self.column(
            "reads state", builds, lambda row: checks.read_state(reference, row, writer[row])
        )
        self.fill("Reading one another's state", cells)

        networked = [row for row in builds if row.target.debian_architecture]
        cells = self.column("UDP match", networked, partial(checks.udp_match, reference))
        self.fill("Playing over UDP", cells)

    def check_planted_faults(self, builds):
        cells = []
        for fault in planted.FAULTS:
            rows = [row for row in builds if row.target.name in (fault.hidden_on, fault.shown_on)]
            cells += self.column(f"planted: {fault.name}", rows, partial(self.plant, fault))
        self.fill("Planting faults", cells)

    def plant(self, fault, row):
        seen = planted.catch(self.rows[0], row, fault)
        if row.target.name == fault.hidden_on:
            return seen
        if not seen:
            return "the planted fault went unnoticed"
        if not re.fullmatch(fault.report, seen):
            return f"the planted fault was reported only as '{seen}'"
        say(f"With {fault.name} planted, {row.target.name} fails, as it should: {seen}")
        return None

    def print(self):
        indent = max(len(row.name) for row in self.rows) + 1
        for index, column in enumerate(self.columns):
            print(" " * indent + "| " * index + column)
        for row in self.rows:
            blank = " " if row.program else SKIPPED
            marks = (self.marks.get((row.name, column), blank) for column in self.columns)
            print((row.name.ljust(indent) + " ".join(marks)).rstrip())
        print(f"\n{AGREES} agrees   {DIFFERS} differs   {SKIPPED} skipped, because it could not run")
        first_faults = {}
        for (name, _), fault in self.faults.items():
            first_faults.setdefault(name, fault)
        for fault in first_faults.values():
            print(f"\n{fault}")
        agreeing = [row for row in self.rows if row.program and row.name not in first_faults]
        print(f"\n{len(agreeing)} of {len(self.rows)} rows agree")


def on_every_core(work, items):
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(work, items))


def say(text):
    print(f"== {text}", file=sys.stderr, flush=True)


def main():
    names = [target.name for target in TARGETS]
    parser = argparse.ArgumentParser(prog="./dev cross", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(names))
    parser.add_argument("--packages", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.targets) - set(names):
        parser.error(f"there is no target {unknown.pop()}; there are {', '.join(names)}")
    chosen = {names[0], *(arguments.targets or names)}
    targets = [target for target in TARGETS if target.name in chosen]
    if arguments.packages:
        print(*sorted({package for target in targets for package in target.packages}))
        return 0

    matrix = Matrix(targets)
    matrix.build()
    if matrix.rows[0].program:
        with launch.wine_running(targets):
            matrix.check()
    matrix.print()
    return 1 if matrix.faults else 0


if __name__ == "__main__":
    sys.exit(main())
