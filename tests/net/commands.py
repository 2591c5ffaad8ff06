#!/usr/bin/env python3
"""Tests of `retick netsim`, `host` and `join`.

Usage: commands.py RETICK CITY_SCENE [unittest arguments]
"""
import glob
import json
import os
import pathlib
import re
import signal
import subprocess
import sys
import tempfile
import time
import unittest
import unittest.mock

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "support"))
from size import LONG  # noqa: E402

RETICK = sys.argv.pop(1)
CITY = sys.argv.pop(1)
SCENES = os.path.join(os.path.dirname(os.path.abspath(__file__)), "..", "..", "scenes")
ROUGH = ["--rtt", 100, "--jitter", 10, "--loss", 5]
PATIENCE = 3600 if LONG else 600


def scene(name):
    return CITY if name == "city" else os.path.join(SCENES, name + ".scene")


def start(*words):
    command = [RETICK, *map(str, words), "--json"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


class Commands(unittest.TestCase):
    def launch(self, *words):
        process = start(*words)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def result(self, process):
        out, errors = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, 0, errors)
        return json.loads(out)

    def retick(self, *words):
        return self.result(self.launch(*words))

    def refused(self, message, *words):
        process = self.launch(*words)
        _, errors = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, 2, errors)
        self.assertIn(message, errors)

    def assert_agreed(self, report, peers, frames):
        self.assertEqual(report["hashes"], report["hashes"][:1] * peers)
        self.assertEqual(report["confirmed_frames"], frames)
        self.assertEqual((report["desyncs"], report["repairs"]), (0, 0))


class InputMode(Commands):
    def party(self, rtt, jitter, loss):
        frames = 36000 if LONG else 400
        link = ["--rtt", rtt, "--jitter", jitter, "--loss", loss]
        report = self.retick("netsim", scene("party"), "--frames", frames, *link)
        self.assert_agreed(report, 4, frames)
        return report

    def smooth_party(self, rtt, jitter, loss):
        report = self.party(rtt, jitter, loss)
        self.assertEqual(report["stalled_ticks"], 0)
        self.assertLess(report["late_inputs"], 0.005 * report["inputs"])
        self.assertLessEqual(report["max_rollback"], rtt * 60 / 1000 + 6)
        return report

    def test_no_delay(self):
        self.smooth_party(0, 0, 0)

    def test_long_round_trip(self):
        self.smooth_party(200, 0, 0)

    def test_jitter_and_loss_within_the_bandwidth(self):
        report = self.smooth_party(100, 10, 5)
        self.assertLessEqual(report["client_up_bytes_per_s"], 1200)
        self.assertLessEqual(report["client_down_bytes_per_s"], 2000)

    def test_dreadful_network(self):
        self.party(300, 30, 20)

    def test_crowd(self):
        frames = 600 if LONG else 25
        report = self.retick("netsim", scene("crowd"), "--players", 64, "--frames", frames, *ROUGH)
        self.assert_agreed(report, 64, frames)

    def test_waiting_gives_the_offline_hash(self):
        match = [scene("party"), "--frames", 90, "--seed", 5]
        online = self.retick("netsim", *match, "--policy", "wait", "--dedicated", *ROUGH)
        self.assertEqual(online["hashes"], [self.retick("run", *match)["hash"]] * 5)

    def test_the_match_outlives_its_host(self):
        for frame, survivors, words in (0, 3, []), (60, 1, ["--players", 2]), (60, 4, ["--dedicated"]):
            match = [scene("party"), "--frames", 150, *words, *ROUGH]
            report = self.retick("netsim", *match, "--lose-host", frame)
            self.assert_agreed(report, survivors, 150)
            self.assertEqual(report["migrations"], 1)
            self.assertTrue(0 < report["migration_pause_ms"] <= 3000, report)
            self.assertLess(report["late_inputs"], 0.005 * report["inputs"] + 1)

    def test_a_migration_that_cannot_be(self):
        match = ["netsim", scene("party"), "--frames", 100, "--lose-host"]
        self.refused("cannot migrate", *match, 50, "--mode", "state")
        self.refused("second player", *match, 50, "--players", 1)
        self.refused("less than --frames", *match, 100)

    def test_bad_usage(self):
        self.refused("--mode", "netsim", scene("party"), "--mode", "both")
        self.refused("budget", "netsim", scene("party"), "--mode", "state", "--budget", 100)
        self.refused("host is lost", "netsim", scene("party"), "--loss", 100)


class StateMode(Commands):
    def check(self, name, *words):
        frames = 3600 if LONG else 150
        state = ["--mode", "state", "--radius", 25, "--frames", frames, *words]
        report = self.retick("netsim", scene(name), *state, *ROUGH)
        self.assertLessEqual(report["client_down_bytes_per_s"], 32000)
        self.assertLessEqual(report["own_error_p99_m"], 0.02)

    def test_city(self):
        self.check("city")

    def test_courts(self):
        self.check("courts")

    def test_character(self):
        self.check("character", "--players", 1, "--dedicated")


class Udp(Commands):
    def setUp(self):
        self.temporary = self.enterContext(tempfile.TemporaryDirectory())
        self.enterContext(unittest.mock.patch.dict(os.environ, TMPDIR=self.temporary))

    def host(self, *words, level=None):
        process = self.launch("host", level or scene("party"), "--port", 0, *words)
        address = re.fullmatch(r"listening on (127\.0\.0\.1:\d+)\n", process.stderr.readline())
        return process, address.group(1), process.stderr.readline().split()[-1]

    def await_line(self, process, text):
        while text not in (line := process.stderr.readline()):
            self.assertTrue(line, "it ended without saying " + text)
        return line

    def seat_of(self, player):
        return int(self.await_line(player, "seat").split()[-1])

    def kill(self, process):
        process.kill()
        process.wait()

    def test_processes_end_on_one_hash_which_the_replay_has(self):
        replay = os.path.join(self.enterContext(tempfile.TemporaryDirectory()), "match.replay")
        host, address, key = self.host("--players", 2, "--play", "--frames", 90, "--record", replay)
        watcher = self.launch("join", address, "--key", key, "--spectate")
        self.await_line(watcher, "ready")
        player = self.launch("join", address, "--key", key, *ROUGH)
        report = self.result(host)
        self.assert_agreed(report, 4, 90)
        for client in player, watcher:
            self.assertEqual(self.result(client)["hashes"], report["hashes"][:1])
        self.assertEqual(self.retick("replay", replay)["hash"], report["hashes"][0])

    def test_joiners_with_and_without_the_level_end_on_one_hash(self):
        level = scene("valley")
        host, address, key = self.host("--players", 1, "--frames", 30, level=level)
        self.refused("none.scene", "join", address, "--key", key, "--level", "none.scene")
        watcher = self.launch("join", address, "--key", key, "--spectate")
        self.await_line(watcher, "ready")
        player = self.launch("join", address, "--key", key, "--level", level)
        hashes = self.result(host)["hashes"]
        for client in player, watcher:
            self.assertEqual(self.result(client)["hashes"], hashes[:1])

    def test_sigterm_ends_the_match_for_everyone(self):
        host, address, _ = self.host("--players", 1, "--frames", 0, "--open")
        player = self.launch("join", address, "--open")
        self.await_line(host, "starting")
        time.sleep(1.3)
        host.send_signal(signal.SIGTERM)
        self.assertEqual(self.result(host)["hashes"], self.result(player)["hashes"] * 2)

    def test_each_refusal_has_its_own_message(self):
        _, address, key = self.host("--frames", 0)
        _, _, other_key = self.host()
        self.refused("already in use", "host", scene("party"), "--port", address.split(":")[1])
        self.refused("not the key of this match", "join", address, "--key", other_key)
        self.refused("malformed", "join", address, "--key", key[1:])
        self.refused("--key", "join", address)
        self.refused("not valid", "join", "127.0.0.1:99999", "--open")
        for player in [self.launch("join", address, "--key", key) for _ in range(4)]:
            self.await_line(player, "ready")
        self.refused("full", "join", address, "--key", key)

    def test_a_killed_player_gets_its_seat_back_and_leaves_no_file(self):
        host, address, key = self.host("--frames", 0)
        players = {}
        for _ in range(4):
            player = self.launch("join", address, "--key", key)
            players[self.seat_of(player)] = player
        self.await_line(host, "starting")
        for seat in 2, 2, 0:
            self.kill(players[seat])
            players[seat] = self.launch("join", address, "--key", key)
            self.assertEqual(self.seat_of(players[seat]), seat)
        self.refused("full", "join", address, "--key", key)
        host.send_signal(signal.SIGTERM)
        hashes = self.result(host)["hashes"][:1]
        for player in players.values():
            self.assertEqual(self.result(player)["hashes"], hashes)
        self.assertEqual(glob.glob(self.temporary + "/*/*"), [])

    def test_a_ticket_of_an_earlier_match_is_no_obstacle(self):
        host, address, _ = self.host("--open")
        player = self.launch("join", address, "--open")
        self.seat_of(player)
        self.kill(player)
        self.kill(host)
        self.host("--open", "--port", address.split(":")[1])
        self.assertEqual(self.seat_of(self.launch("join", address, "--open")), 0)

    @unittest.skipIf(os.name == "nt", "the temporary folder is the user's own")
    def test_no_ticket_is_kept_in_a_folder_that_others_can_read(self):
        folder = os.path.join(self.temporary, f"retick-{os.getuid()}")
        os.mkdir(folder)
        os.chmod(folder, 0o777)
        _, address, _ = self.host("--open")
        player = self.launch("join", address, "--open")
        self.await_line(player, "cannot keep the ticket")
        self.await_line(player, "ready")
        self.assertEqual(os.listdir(folder), [])

    def test_a_list_of_names_says_who_gets_in_and_where_they_sit(self):
        host, address, key = self.host("--play", "--allow", "ann, José")
        join = ["join", address, "--key", key]
        self.assertEqual(self.seat_of(self.launch(*join, "--name", "José")), 2)
        self.await_line(host, "joined as José")
        self.refused("playing already", *join, "--name", "José")
        self.refused("not on its list", *join, "--name", "an")
        self.refused("not on its list", *join, "--spectate")
        self.refused("--name", *join, "--name", "x" * 1025)
        self.assertEqual(self.seat_of(self.launch(*join, "--name", "ann")), 1)
        for words, names in ("twice", "a,b,a"), ("empty", "a,,b"), ("more names", "a,b,c,d,e"):
            self.refused(words, "host", scene("party"), "--port", 0, "--allow", names)

    def test_a_name_cannot_command_the_hosts_terminal(self):
        host, address, _ = self.host("--open")
        self.launch("join", address, "--open", "--name", "a\x1b[2J\nb\u009b")
        self.assertRegex(self.await_line(host, "joined"), r"as a\?\[2J\?b\?\n")


if __name__ == "__main__":
    unittest.main()
