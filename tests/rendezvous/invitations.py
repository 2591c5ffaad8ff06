#!/usr/bin/env python3
"""usage: invitations.py RETICK [TEST...]

Tests `retick host --via` and `retick join URL`, and a change of host, on loopback alone."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import unittest

sys.dont_write_bytecode = True
from programs import COUNTDOWN, LONG, PARTY, PATIENCE, Programs, main  # noqa: E402

RETICK = os.path.abspath(sys.argv.pop(1))
LOOPBACK = ("--bind", "127.0.0.1")
TELLING_LIMIT = 10 if LONG else PATIENCE  # seconds


class Invitations(Programs):
    def setUp(self):
        super().setUp()
        self.serve()

    def serve(self, *words):
        self.rendezvous = self.start(RETICK, "rendezvous", "--port", 0, *words)
        self.url = self.rendezvous.expect(r"^wss?://\S+")[0]

    def host(self, *words):
        host = self.start(RETICK, "host", PARTY, "--via", self.url, *LOOPBACK, "--json", *words)
        self.invitation = host.expect(r"^invitation (\S+)$")[1]
        return host

    def join(self, *words):
        return self.start(RETICK, "join", self.invitation, *LOOPBACK, "--json", *words)

    def assert_refused(self, message, *words):
        start = time.monotonic()
        program = self.start(RETICK, *words)
        program.expect(message)
        program.finish(2)
        self.assertLess(time.monotonic() - start, TELLING_LIMIT)
        self.assertNotIn("#r1.", program.log, "a message should not give the secret away")

    def assert_cannot_join(self, message, invitation):
        self.assert_refused(message, "join", invitation, *LOOPBACK)

    def assert_cannot_host(self, message, *words):
        self.assert_refused(message, "host", PARTY, *LOOPBACK, *words)

    def assert_replays(self, replay, report):
        replayed = self.start(RETICK, "replay", replay, "--json").report()
        self.assertEqual(replayed["hash"], report["hashes"][0])

    def test_an_invitation_is_enough_also_as_a_link_to_a_page(self):
        host = self.host("--players", 2, "--frames", 60, "--page", "https://game.example/play")
        self.assertRegex(self.invitation, r"^https://game\.example/play#")
        watcher = self.join("--spectate")
        watcher.expect("ready")
        first = self.join("--rtt", 60, "--loss", 5)
        self.invitation = f"Join me! <{self.invitation}>.\r\n"
        reports = self.assert_one_hash(host, watcher, first, self.join())
        self.assertEqual([report["path"] for report in reports[1:]], ["direct"] * 3)

    @unittest.skipUnless(shutil.which("openssl"), "this needs the openssl command")
    def test_a_rendezvous_with_tls_must_be_trusted(self):
        chain, key = self.folder / "chain.pem", self.folder / "key.pem"
        request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
        words = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
        words += ["-keyout", key, "-out", chain]
        subprocess.run([*request.split(), *words], check=True, capture_output=True)
        self.serve("--certificate", chain, "--private-key", key)
        self.assert_cannot_host("cannot be reached", "--via", self.url)
        self.assert_cannot_host("--authorities", "--via", self.url, "--authorities", key)
        host = self.host("--players", 1, "--frames", 10, "--authorities", chain)
        self.assert_one_hash(host, self.join("--authorities", chain))

    def test_each_bad_invitation_has_its_own_message(self):
        host = self.host("--players", 4, "--frames", 0)
        start, secret = self.invitation.split("#r1.")
        self.assert_cannot_join("end of the invitation is missing", start)
        self.assert_cannot_join("end of the invitation is missing", self.invitation[:-20])
        self.assert_cannot_join("mistyped", f"{start}#r1.{secret.swapcase()}")
        self.assert_cannot_join("mistyped", self.invitation[1:])
        self.assert_cannot_join("newer version", f"{start}#r2.{secret}")
        self.assert_refused("not an invitation", "join", "hello")
        for player in [self.join("--no-stand-by") for _ in range(4)]:
            player.expect("ready")
        self.assert_cannot_join("full", self.invitation)
        host.kill()
        self.assert_cannot_join("expired", self.invitation)
        self.rendezvous.kill()
        self.assert_cannot_join("rendezvous.* cannot be reached", self.invitation)

    def test_a_server_that_never_answers_is_unreachable(self):
        self.host()
        self.rendezvous.process.send_signal(signal.SIGSTOP)
        host = self.start(RETICK, "host", PARTY, *LOOPBACK, "--via", self.url)
        self.assert_cannot_join("rendezvous.* cannot be reached", self.invitation)
        host.expect("rendezvous.* cannot be reached")
        host.finish(2)

    def test_a_host_is_told_what_is_wrong(self):
        with socket.socket() as unused:
            unused.bind(("127.0.0.1", 0))
            self.assert_cannot_host(
                "cannot be reached", "--via", f"ws://127.0.0.1:{unused.getsockname()[1]}"
            )
        self.assert_cannot_host("starts with ws://", "--via", self.url.removeprefix("ws://"))
        self.assert_cannot_host("starts with http://", "--via", self.url, "--page", "game.example")
        self.assert_cannot_host("--page needs --via", "--page", "https://game.example")
        self.assert_cannot_host("--open does not go", "--via", self.url, "--open")
        self.assert_cannot_host("state mode", "--via", self.url, "--mode", "state", "--migrate")
        self.assert_cannot_host("--migrate goes with neither", "--migrate", "--allow", "ann")
        self.serve("--rooms", 1)
        self.host()
        self.assert_cannot_host("too busy", "--via", self.url)

    def test_the_invitation_outlasts_a_restart_of_the_rendezvous(self):
        host = self.host("--players", 1, "--frames", 10, "--mode", "state")
        self.rendezvous.kill()
        host.expect("nobody can join for now")
        self.serve("--port", self.url.rsplit(":", 1)[1])
        host.expect("the invitation works again")
        self.assertEqual(self.join().report()["confirmed_frames"], 10)

    def test_a_host_that_leaves_hands_the_match_and_the_invitation_on(self):
        replay = self.folder / "match.replay"
        host = self.host("--players", 2, "--frames", 900)
        first = self.join("--record", replay)
        host.expect("next in line")
        second = self.join("--no-stand-by")
        host.await_successor()
        host.process.terminate()
        host.finish()
        first.expect("this machine is the host now")
        reports = self.assert_one_hash(first, second, self.join("--spectate"))
        self.assertEqual(reports[0]["confirmed_frames"], 900)
        self.assertEqual([report["migrations"] for report in reports], [1, 1, 0])
        if LONG:
            self.assertLessEqual(max(report["migration_pause_ms"] for report in reports), 1000)
        self.assert_replays(replay, reports[0])

    def test_a_host_that_was_held_up_comes_back_as_a_player(self):
        replay = self.folder / "match.replay"
        host = self.host("--play", "--players", 3, "--frames", 900, "--record", replay)
        guests = [self.join(), self.join()]
        host.await_successor()
        host.process.send_signal(signal.SIGSTOP)
        for guest in guests:
            guest.expect("is the host now")
        host.process.send_signal(signal.SIGCONT)
        host.expect("gone on with another host")
        report = self.assert_one_hash(host, *guests)[0]
        self.assertEqual(report["confirmed_frames"], 900)
        self.assert_replays(replay, report)

    def test_with_a_list_of_names_the_match_ends_with_its_host(self):
        host = self.host("--players", 1, "--frames", 36000, "--allow", "ann")
        guest = self.join("--name", "ann")
        host.expect("^starting")
        time.sleep(COUNTDOWN + 1)
        host.process.terminate()
        self.assertEqual(self.assert_one_hash(host, guest)[1]["migrations"], 0)

    def test_a_match_over_udp_outlives_a_host_that_plays(self):
        host = self.start(
            RETICK, "host", PARTY, "--port", 0, "--play", "--players", 3, "--frames", 420
        )
        address, key = host.expect(r"^listening on (\S+)\nkey (\S+)").groups()
        guests = [self.start(RETICK, "join", address, "--key", key, "--json") for _ in range(2)]
        host.await_successor()
        host.kill()
        for report in self.assert_one_hash(*guests):
            self.assertEqual((report["confirmed_frames"], report["migrations"]), (420, 1))


if __name__ == "__main__":
    main(sys.argv)
