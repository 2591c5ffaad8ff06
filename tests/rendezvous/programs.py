"""Real processes for a test, which waits for what they print."""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from size import LONG  # noqa: E402

PATIENCE = 120  # seconds, for any one step
COUNTDOWN = 1  # seconds
ROOT = Path(__file__).resolve().parents[2]
PARTY = ROOT / "scenes" / "party.scene"


class Program:
    """Its standard output and its errors are read as one log."""

    def __init__(self, command, environment):
        self.process = subprocess.Popen(
            [*map(str, command)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, **environment},
            text=True,
        )
        self.log, self.place, self.ended = "", 0, False
        self.news = threading.Condition()
        self.reader = threading.Thread(target=self.read)
        self.reader.start()

    def read(self):
        with self.process.stdout as output:
            for line in output:
                with self.news:
                    self.log += line
                    self.news.notify()
        with self.news:
            self.ended = True
            self.news.notify()

    def expect(self, pattern, start=None):
        """Finds the pattern, by default after the last one that was found."""
        wanted = re.compile(pattern, re.MULTILINE)
        self.place = self.place if start is None else start
        with self.news:
            self.news.wait_for(lambda: self.ended or wanted.search(self.log, self.place), PATIENCE)
            match = wanted.search(self.log, self.place)
        assert match, f"{self.process.args} did not say {pattern!r}:\n{self.log}"
        self.place = match.end()
        return match

    def await_successor(self):
        """Until this host's match is under way, and a client could take it over."""
        self.expect(r"(?s)\A(?=.*^starting)(?=.*next in line)", 0)
        time.sleep(COUNTDOWN + 1)

    def finish(self, status=0):
        self.reader.join(PATIENCE)
        assert self.ended, f"{self.process.args} did not end:\n{self.log}"
        given = self.process.wait()
        assert given == status, f"{self.process.args} ended with {given}:\n{self.log}"

    def report(self):
        """What a command with --json ends on."""
        self.finish()
        return json.loads(self.log[re.search("^{", self.log, re.MULTILINE).start() :])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.reader.join()


class Programs(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self, *command):
        program = Program(command, {"TMPDIR": str(self.folder)})
        self.addCleanup(program.kill)
        return program

    def assert_one_hash(self, *players):
        """Returns their reports."""
        reports = [player.report() for player in players]
        endings = {(report["confirmed_frames"], report["hashes"][0]) for report in reports}
        logs = "\n".join(player.log for player in players)
        self.assertEqual(len(endings), 1, logs)
        self.assertGreater(reports[0]["confirmed_frames"], 0, logs)
        self.assertEqual([report["desyncs"] for report in reports], [0] * len(players), logs)
        return reports


class SideBySide(unittest.TestSuite):
    """These tests mostly wait, so several run at once, unless times are being measured."""

    def run(self, result):
        with ThreadPoolExecutor(1 if LONG else 4) as pool:
            list(pool.map(lambda test: test(result), self.flatten(self)))
        return result

    @classmethod
    def flatten(cls, suite):
        for each in suite:
            yield from cls.flatten(each) if isinstance(each, cls) else [each]


def main(arguments):
    loader = unittest.TestLoader()
    loader.suiteClass = SideBySide
    unittest.main(argv=arguments, testLoader=loader)
