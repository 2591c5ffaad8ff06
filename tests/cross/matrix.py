"""Builds Retick for each target, and checks that all of them give the golden traces."""
import argparse
import concurrent.futures
import os
import sys

import build
import checks
import golden
import planted
from shell import Failure
from targets import TARGETS

AGREES, DIFFERS, SKIPPED = ".", "X", "-"


class Matrix:
    def __init__(self, targets):
        self.targets = targets
        self.rows = []
        self.columns = []
        self.marks = {}  # by row name and column
        self.faults = {}  # the first of each row

    def judge(self, row, column, check):
        try:
            fault, mark = check(row), DIFFERS
        except (Failure, OSError, ValueError) as error:
            fault, mark = error, SKIPPED
        self.marks[row.name, column] = mark if fault else AGREES
        if fault:
            self.faults.setdefault(row.name, f"{row.name}, {column}: {fault}")

    def fill(self, column, rows, check):
        """The reference goes first and alone, because the others are compared with its files."""
        say(column)
        self.columns.append(column)
        rows = [row for row in rows if row.program]
        if self.rows[0] in rows:
            self.judge(rows.pop(0), column, check)
        with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(lambda row: self.judge(row, column, check), rows))

    def build(self):
        for target in self.targets:
            say(f"Building {target.name}")
            try:
                program = build.build(target)
            except Failure as error:
                program = None
                self.faults[target.name] = f"{target.name} cannot be built: {error}"
            self.rows += [checks.Row(target, program, options) for options in target.variants]

    def check(self):
        reference = self.rows[0]
        checks.set_stage(reference)
        for scene in golden.scenes(reference.program):
            self.fill(scene, self.rows, lambda row: checks.trace(reference, row, scene))

        builds = [row for row in self.rows if row.program and row.options == row.target.variants[0]]
        self.fill("rollback", builds, checks.rollback)
        self.fill("writes state", builds, lambda row: checks.write_state(reference, row))
        writer = dict(zip(builds, builds[-1:] + builds))
        self.fill("reads state", builds, lambda row: checks.read_state(reference, row, writer[row]))
        networked = [row for row in builds if row.target.debian_architecture]
        self.fill("UDP match", networked, lambda row: checks.udp_match(reference, row))

        for fault in planted.FAULTS:
            rows = [row for row in builds if row.target.name in (fault.hidden_on, fault.shown_on)]
            self.fill(f"planted: {fault.name}", rows, lambda row: self.plant(row, fault))

    def plant(self, row, fault):
        seen = planted.catch(self.rows[0], row, fault)
        if row.target.name == fault.hidden_on:
            return seen
        if not seen:
            return "the planted fault went unnoticed"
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
        for fault in self.faults.values():
            print(f"\n{fault}")
        agreeing = [row for row in self.rows if row.program and row.name not in self.faults]
        print(f"\n{len(agreeing)} of {len(self.rows)} rows agree")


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
        matrix.check()
    matrix.print()
    return 1 if matrix.faults else 0


if __name__ == "__main__":
    sys.exit(main())
