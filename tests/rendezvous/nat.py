#!/usr/bin/env python3
"""usage: nat.py RETICK [TEST...]

Plays matches between homes, with real processes in network namespaces, coturn and 5% loss. With
RETICK_LONG_TESTS=1 the homes are 100 ms apart, and times are checked, which needs a quiet
machine."""

import os
import statistics
import sys
import time
import unittest

sys.dont_write_bytecode = True
from internet import HARD_NAT, ORDINARY_NAT, SERVER_NAME, Internet, enter_sandbox  # noqa: E402
from programs import COUNTDOWN, LONG, PARTY, PATIENCE, ROOT, Programs, main  # noqa: E402

RETICK = os.path.abspath(sys.argv[1])
SECRET = "a-secret-for-the-tests"
TURN_PORT = 3478
JOIN_LIMIT_MS = PAUSE_LIMIT_MS = 3000
DELAY_MS = 25  # at each home, for a round trip of 100 ms between two
TELLING_LIMIT = 10 if LONG else PATIENCE  # seconds


class Homes(Programs):
    def open_internet(self, ipv6=False, relay=True, options=()):
        """Starts the rendezvous, and coturn with the configuration that is installed."""
        self.net = net = Internet(ipv6)
        secret, configuration = self.folder / "secret", self.folder / "turnserver.conf"
        secret.write_text(SECRET)
        shipped = (ROOT / "tools/rendezvous/turnserver.conf").read_text()
        configuration.write_text(f"{shipped}static-auth-secret={SECRET}\n")
        files = ["--pidfile=", "--db", self.folder / "turndb"]
        self.start(*net.server.shell, "turnserver", "-c", configuration, *files)
        listening = f"ss -Hlun sport = :{TURN_PORT} | grep -qF {net.server_address}"
        self.start(*net.server.shell, "sh", "-c", f"until {listening}; do sleep 0.1; done").finish()

        servers = ["--stun", SERVER_NAME, *options]
        servers += ["--turn", SERVER_NAME, "--turn-secret", secret] if relay else []
        command = [RETICK, "rendezvous", "--bind", net.server_address, *servers]
        self.rendezvous = self.start(*net.server.shell, *command)
        self.url = self.rendezvous.expect(r"^ws://\S+")[0]

    def add_home(self, nat=ORDINARY_NAT):
        player = self.net.add_home(nat)
        if LONG:
            self.net.add_delay(player, DELAY_MS, self.start)
        return player

    def host(self, machine, *words):
        command = [RETICK, "host", PARTY, "--via", self.url, "--play", "--json", *words]
        host = self.start(*machine.shell, *command)
        self.invitation = host.expect(r"^invitation (\S+)")[1]
        return host

    def call(self, machine):
        return self.start(*machine.shell, RETICK, "join", self.invitation, "--json")

    def join(self, machine):
        """On a machine that is overloaded a call can run out of time, and then it is made again."""
        for _ in range(1 if LONG else 3):
            guest = self.call(machine)
            if guest.expect("ready|cannot join")[0] == "ready":
                guest.place = 0
                return guest
        self.fail(guest.log)

    def play_between_two(self, nat, path, version):
        """The rendezvous stops as the match starts, so nothing can reconnect unnoticed."""
        host = self.host(self.add_home(nat), "--players", 2, "--frames", 240)
        guest = self.join(self.add_home(nat))
        guest.expect(f"the path is {path}, over IPv{version}")
        host.expect("^starting")
        time.sleep(COUNTDOWN + 1)
        self.rendezvous.process.terminate()
        self.rendezvous.finish()
        _, report = self.assert_one_hash(host, guest)
        self.assertEqual(report["confirmed_frames"], 240)
        self.assertEqual(
            (report["path"], report["reconnections"], report["migrations"]), (path, 0, 0)
        )

    def test_two_ordinary_nats_play_directly(self):
        self.open_internet()
        self.play_between_two(ORDINARY_NAT, "direct", 4)

    def test_two_hard_nats_play_through_the_relay(self):
        self.open_internet()
        self.play_between_two(HARD_NAT, "relayed", 4)

    @unittest.skipUnless(os.path.exists("/proc/net/if_inet6"), "this kernel has no IPv6")
    def test_ipv6_alone(self):
        self.open_internet(ipv6=True)
        self.play_between_two(ORDINARY_NAT, "direct", 6)

    def time_joining(self, machine):
        """From the start of the process until it has the world, in ms."""
        start = time.monotonic()
        guest = self.join(machine)
        elapsed = 1000 * (time.monotonic() - start)
        guest.process.terminate()
        guest.finish()
        return elapsed

    def test_joining_takes_at_most_three_seconds(self):
        """A busy machine may be slow at any one try, so the short form takes the best."""
        self.open_internet(options=["--per-address", 1000])
        self.host(self.add_home(), "--frames", 0, "--players", 64)
        machine = self.add_home()
        if not LONG:
            self.assertTrue(any(self.time_joining(machine) <= JOIN_LIMIT_MS for _ in range(40)))
            return
        times = sorted(self.time_joining(machine) for _ in range(100))
        print(f"\nmedian {statistics.median(times):.0f} ms, slowest", *map(round, times[-6:]))
        self.assertLessEqual(times[-1], JOIN_LIMIT_MS)

    def test_two_hard_nats_with_no_relay_are_told_so(self):
        self.open_internet(relay=False)
        self.host(self.add_home(HARD_NAT))
        machine = self.add_home(HARD_NAT)
        start = time.monotonic()
        guest = self.call(machine)
        guest.expect("no path")
        guest.finish(2)
        self.assertLess(time.monotonic() - start, TELLING_LIMIT)

    def test_the_match_outlives_its_host_who_comes_back_as_a_player(self):
        self.open_internet()
        homes = [self.add_home() for _ in range(3)]
        host = self.host(homes[0], "--players", 3, "--frames", 1320)
        guests = [self.join(home) for home in homes[1:]]
        host.await_successor()
        host.kill()
        for guest in guests:
            guest.expect("is the host now")
        former_host = self.join(homes[0])
        former_host.expect("^seat 0")
        reports = self.assert_one_hash(*guests, former_host)
        self.assertEqual(reports[0]["confirmed_frames"], 1320)
        for report in reports[:2]:
            self.assertGreaterEqual(report["migrations"], 1)
            if LONG:
                print(f"\npause {report['migration_pause_ms']} ms")
                self.assertLessEqual(report["migration_pause_ms"], PAUSE_LIMIT_MS)

    def test_a_player_whose_address_changes_gets_its_seat_back(self):
        self.open_internet()
        host = self.host(self.add_home(), "--players", 2, "--frames", 0)
        machine = self.add_home()
        guest = self.join(machine)
        host.expect("^starting")
        time.sleep(COUNTDOWN + 1)
        self.net.renumber(machine)
        start = time.monotonic()
        guest.expect("reconnected to seat 1")
        if LONG:
            print(f"\nback after {time.monotonic() - start:.1f} s")
        time.sleep(1)
        host.process.terminate()
        _, report = self.assert_one_hash(host, guest)
        self.assertEqual(report["migrations"], 0)

    def ask_relay(self, machine, peer, secret=SECRET):
        command = ["turnutils_uclient", "-v", "-c", "-n", 1, "-W", secret, "-e", peer]
        client = self.start(*machine.shell, "stdbuf", "-oL", *command, self.net.server_address)
        verdict = client.expect("(success): 0x|error (403)|(Cannot complete Allocation)")
        client.kill()
        return verdict[verdict.lastindex]

    def assert_relays_only_to_public(self, private_addresses):
        """Each of the addresses is one of the server's own."""
        machine = self.net.connect(self.net.public(3))
        for each in machine, self.net.server:
            each.filter("delete table inet loss")
        self.assertEqual(self.ask_relay(machine, self.net.public(3)), "success")
        self.assertIn("Cannot", self.ask_relay(machine, self.net.public(3), "another-secret"))
        for address in private_addresses:
            self.net.server.ip(f"address replace {address} dev lo")
            with self.subTest(address):
                self.assertEqual(self.ask_relay(machine, address), "403")

    def test_the_relay_leads_into_no_private_network(self):
        self.open_internet()
        self.assert_relays_only_to_public(
            ["10.9.8.7", "100.64.8.7", "127.0.0.1", "169.254.8.7", "172.31.8.7", "192.168.8.7"]
        )

    @unittest.skipUnless(os.path.exists("/proc/net/if_inet6"), "this kernel has no IPv6")
    def test_the_relay_leads_into_no_private_network_of_ipv6(self):
        self.open_internet(ipv6=True)
        self.assert_relays_only_to_public(
            ["::1", "fd12::7", "fe80::7", "64:ff9b::a09:807", "2002:a09:807::7"]
        )


if __name__ == "__main__":
    obstacle = enter_sandbox()
    if obstacle is None:
        main([sys.argv[0], *sys.argv[2:]])
    else:
        print(f"Skipped, as network namespaces with a NAT cannot be made here: {obstacle}")
