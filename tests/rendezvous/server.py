#!/usr/bin/env python3
"""usage: server.py RETICK [TEST...]

Tests `retick rendezvous` over loopback. With RETICK_LONG_TESTS=1, one server holds 5,000 rooms."""

import base64
import contextlib
import hmac
import http.client
import json
import os
import random
import resource
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

sys.dont_write_bytecode = True
import peer as ws  # noqa: E402
from programs import LONG  # noqa: E402

RETICK = sys.argv.pop(1)
WELCOME = {"type": "welcome", "ice": []}
SECRET = "a-secret-for-the-tests"


def error(reason, name=None):
    return {"type": "error", "reason": reason, **({"name": name} if name else {})}


def can_listen_on(address, family):
    try:
        socket.create_server((address, 0), family=family).close()
    except OSError:
        return False
    return True


class Rendezvous(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def serve(self, *words):
        command = [os.path.abspath(RETICK), "rendezvous", "--port", "0", *map(str, words)]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=self.folder)
        self.addCleanup(self.stop, self.server, set(self.folder.iterdir()))
        self.url = self.server.stdout.readline().strip()
        self.port = int(self.url.rsplit(":", 1)[1])

    def stop(self, server, files):
        """Every test ends by checking that the server lived, stops cleanly and wrote nothing."""
        server.terminate()
        try:
            self.assertEqual(server.communicate(timeout=ws.PATIENCE)[0], "")
        finally:
            server.kill()
        self.assertEqual(server.returncode, 0)
        self.assertEqual(set(self.folder.iterdir()), files)

    def knock(self, *headers, connection=None):
        peer = ws.Peer(connection or ws.connect(self.url), *headers)
        self.addCleanup(peer.close)
        return peer if peer.handshake() else None

    def enter(self, *headers, connection=None):
        peer = self.knock(*headers, connection=connection)
        self.assertEqual(peer.ask(ws.HELLO), WELCOME)
        return peer

    def open_room(self, host, token=None):
        answer, room = host.claim(token or os.urandom(16))
        self.assertEqual(answer, {"type": "claimed", "name": room})
        return room

    def get(self, path):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port)) as client:
            client.request("GET", path)
            response = client.getresponse()
            return response.status, response.read()

    def health(self):
        status, body = self.get("/health")
        self.assertEqual(status, 200)
        return json.loads(body)

    def wait_until(self, condition):
        deadline = time.monotonic() + ws.PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def assert_introduces(self, host, guest, room, data="offer"):
        guest.send({"type": "send", "to": room, "data": data})
        offer = host.receive()
        self.assertEqual((offer["type"], offer["data"]), ("message", data))
        host.send({"type": "send", "to": offer["from"], "data": ""})
        self.assertEqual(guest.receive()["data"], "")

    def assert_serves(self):
        host = self.enter()
        self.assert_introduces(host, self.enter(), self.open_room(host))

    def assert_dismissed(self, peer, reason):
        self.assertEqual(peer.receive(), error(reason))
        self.assertIsNone(peer.receive())

    def assert_refused(self, message, *words):
        command = [RETICK, "rendezvous", "--port", "0", *map(str, words)]
        run = subprocess.run(command, capture_output=True, text=True, timeout=ws.PATIENCE)
        self.assertEqual((run.returncode, run.stdout), (2, ""))
        self.assertRegex(run.stderr, message)

    def test_it_introduces_peers_and_a_room_ends_with_its_connection(self):
        self.serve()
        host, guest = self.enter(), self.enter()
        token = base64.urlsafe_b64decode("sOfbfD_qggI3-3-xpOOQxA==")
        room = self.open_room(host, token)
        self.assertEqual(room, "zAMIQID5eqJRnKBRsXkYIg")
        self.assertEqual(self.open_room(host, token), room)
        self.assert_introduces(host, guest, room, 'any "text" \\ é')
        self.assert_introduces(host, guest, room, "x" * 16000)
        self.assertEqual(self.health(), {"connections": 2, "rooms": 1})
        self.assertEqual(self.get("/")[0], 404)
        host.close()
        self.wait_until(lambda: self.health() == {"connections": 1, "rooms": 0})
        self.assertEqual(guest.ask({"type": "send", "to": room, "data": ""}), error("absent", room))

    @unittest.skipUnless(os.path.exists("/proc/net/tcp"), "this reads Linux's list of sockets")
    def test_it_listens_on_loopback_alone_by_default(self):
        self.serve()
        self.assertRegex(self.url, r"^ws://127\.0\.0\.1:\d+$")
        self.assertIn(
            f" 0100007F:{self.port:04X} 00000000:0000 0A", Path("/proc/net/tcp").read_text()
        )

    @unittest.skipUnless(can_listen_on("::1", socket.AF_INET6), "there is no IPv6 here")
    def test_ipv6(self):
        self.serve("--bind", "::1")
        self.assertRegex(self.url, r"^ws://\[::1\]:\d+$")
        self.assert_serves()

    def test_a_rival_gets_the_room_of_a_holder_that_ignores_a_ping(self):
        self.serve()
        holder, rival, token = self.enter(), self.enter(), os.urandom(16)
        room = self.open_room(holder, token)
        self.assertEqual(rival.claim(token)[0], error("taken", room))
        kind, payload = holder.read_frame()
        self.assertEqual(kind, ws.PING)
        holder.socket.sendall(ws.frame(ws.PONG, payload))
        self.assertEqual(holder.ask(ws.HELLO), WELCOME)
        self.assertEqual(rival.claim(token)[0], error("taken", room))
        self.assertEqual(
            holder.read_frame()[0], ws.PING, "the pong should have ended the first test"
        )
        self.assertEqual(holder.read_frame(), (None, None))
        self.open_room(rival, token)

    def test_credentials_are_coturns_and_short_lived(self):
        (self.folder / "secret").write_bytes(f"\ufeff{SECRET} \r\n".encode())
        relays = "turn:relay.example:99, [2001:db8::1]"
        self.serve("--stun", "192.0.2.1", "--turn", relays, "--turn-secret", "secret")
        before = int(time.time())
        stun, *turns = self.knock("X-Forwarded-For: 192.0.2.9").ask(ws.HELLO)["ice"]
        self.assertEqual(stun, {"urls": "stun:192.0.2.1:3478"})
        urls = ["turn:relay.example:99?transport=udp", "turn:[2001:db8::1]:3478?transport=udp"]
        self.assertEqual([turn["urls"] for turn in turns], urls)
        for turn in turns:
            expiry, account = turn["username"].split(":")
            self.assertTrue(before - 1 <= int(expiry) - 600 <= time.time())
            self.assertEqual(account, "4-c0000209")
            digest = hmac.digest(SECRET.encode(), turn["username"].encode(), "sha1")
            self.assertEqual(turn["credential"], base64.b64encode(digest).decode())

    @unittest.skipUnless(shutil.which("openssl"), "this needs the openssl command")
    def test_tls(self):
        for name in "own", "other":
            command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj"
            files = f"/CN=localhost -keyout {name}.key -out {name}.pem"
            subprocess.run(f"{command} {files}".split(), cwd=self.folder, capture_output=True)
        chain, other_key = self.folder / "own.pem", self.folder / "other.key"
        self.assert_refused("key from", "--certificate", chain, "--private-key", other_key)
        self.assert_refused("certificate from", "--certificate", other_key, "--private-key", chain)
        self.serve("--certificate", chain, "--private-key", "own.key")
        self.assertTrue(self.url.startswith("wss://"))
        self.assertIsNone(self.knock())
        tls = ssl.create_default_context(cafile=chain)
        host, guest = (
            self.enter(
                connection=tls.wrap_socket(ws.connect(self.url), server_hostname="localhost")
            )
            for _ in range(2)
        )
        self.assert_introduces(host, guest, self.open_room(host), "x" * 16000)

    def test_limits_on_rooms_and_connections(self):
        self.serve("--rooms", 3, "--connections", 2)
        first, second = self.enter(), self.enter()
        for peer, rooms in (first, 2), (second, 1):
            for _ in range(rooms):
                self.open_room(peer)
            answer, room = peer.claim(os.urandom(16))
            self.assertEqual(answer, error("busy", room))
        self.assert_dismissed(self.knock(), "busy")
        first.close()
        self.wait_until(lambda: self.health()["rooms"] == 1)
        self.open_room(second)

    def test_behind_a_proxy_each_client_has_its_own_limit_and_cannot_forge_another(self):
        self.serve("--per-address", 1)
        self.enter("X-Forwarded-For: 192.0.2.1")
        self.assert_dismissed(self.knock("X-Forwarded-For: 198.51.100.1, 192.0.2.1"), "busy")
        self.enter("X-Forwarded-For: 192.0.2.1", "X-Forwarded-For: 192.0.2.2")
        self.enter("X-Forwarded-For: unknown")
        self.assert_dismissed(self.knock("X-Forwarded-For: other"), "busy")
        self.assert_serves()

    def test_limits_on_rate_and_idle_time(self):
        self.serve("--rate", 1)
        talker = self.knock()
        talker.socket.sendall(ws.frame(ws.TEXT, json.dumps(ws.HELLO).encode()) * 200)
        *welcomes, last = iter(talker.receive, None)
        self.assertGreaterEqual(len(welcomes), 20)
        self.assertEqual(last, error("busy"))
        self.serve("--idle", 1)
        self.assertIsNone(self.knock().receive())

    def test_each_malformed_message_is_told_and_harms_nobody_else(self):
        self.serve()
        host = self.enter()
        room = self.open_room(host)
        send = b'{"type":"send","to":"%s","data":"%%s"}' % room.encode()
        texts = [
            b"",
            b"{",
            b"[]",
            b"[" * 9000,
            b'{"type":7}',
            b'{"type":"dance"}',
            send % b"" + b"x",
        ]
        texts += [b'{"type":"claim","token":"short"}', b'{"type":"send","to":"a","data":""}']
        texts += [send % data for data in (b"\xff", b"\0", b"x" * 16384, b"\1" * 9000)]
        pieces = ws.frame(ws.TEXT, bytes(9000), False) + ws.frame(
            ws.CONTINUATION, bytes(9000), False
        )
        frames = [ws.frame(ws.TEXT, text) for text in texts] + [pieces, ws.frame(ws.BINARY, b"{}")]
        peers = {data: self.enter() for data in frames}
        for data, peer in peers.items():
            peer.socket.sendall(data)
        for data, peer in peers.items():
            with self.subTest(data[:60]):
                self.assert_dismissed(peer, "invalid")
        self.assertEqual(self.knock().claim(bytes(16))[0], error("invalid"))
        self.assertEqual(self.knock().ask({"type": "hello", "version": 2}), error("version"))
        self.assert_introduces(host, self.enter(), room)

    def test_garbage_before_and_after_the_handshake(self):
        self.serve()
        dice = random.Random(1)
        starts = [
            b"",
            b"GET /",
            b"POST /health HTTP/1.1\r\n",
            b"GET / HTTP/1.1\r\nUpgrade: h2c\r\n\r\n",
        ]
        for _ in range(2000 if LONG else 60):
            noise = dice.randbytes(dice.choice([1, 9, 200, 20000]))
            with ws.connect(self.url) as raw, contextlib.suppress(ConnectionError):
                raw.sendall(dice.choice(starts) + noise)
            with contextlib.closing(self.enter()) as peer, contextlib.suppress(ConnectionError):
                peer.socket.sendall(noise)
        self.wait_until(lambda: self.health()["connections"] == 0)
        self.assert_serves()

    @unittest.skipUnless(LONG, "it takes ten seconds")
    def test_a_handshake_that_never_ends_is_cut_off(self):
        self.serve()
        with ws.connect(self.url) as mute, ws.connect(self.url) as slow:
            slow.sendall(b"GET / HTTP/1.1\r\nHost: ")
            self.assertEqual((mute.recv(1), slow.recv(1)), (b"", b""))

    def test_it_says_goodbye_when_it_is_stopped(self):
        self.serve()
        peer = self.enter()
        self.server.send_signal(signal.SIGINT)
        self.assertEqual(peer.read_frame(), (ws.CLOSE, (1001).to_bytes(2, "big")))
        self.assertEqual(self.server.wait(ws.PATIENCE), 0)

    def test_bad_options_get_plain_messages(self):
        short = self.folder / "short"
        short.write_text("secret\n")
        self.serve()
        self.assert_refused("already in use", "--port", self.port)
        self.assert_refused("--bind takes an IP address", "--bind", "everywhere")
        self.assert_refused("--proxy takes an IP address", "--proxy", "nginx")
        self.assert_refused("--stun takes HOST", "--stun", "a,2001:db8::1")
        self.assert_refused("--stun takes HOST", "--stun", "a:65536")
        self.assert_refused("both --turn and", "--turn", "a")
        self.assert_refused("cannot read", "--turn", "a", "--turn-secret", self.folder / "none")
        self.assert_refused("16 to 256", "--turn", "a", "--turn-secret", short)
        self.assert_refused("both --certificate and", "--private-key", short)

    def resident_kb(self):
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.server.pid)]))

    def test_many_rooms(self):
        step = 1000 if LONG else 20
        most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        if LONG:
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
        self.serve()
        guest, rooms, sizes = self.enter(), {}, []
        for _ in range(5):
            for _ in range(step):
                host = self.enter()
                rooms[self.open_room(host)] = host
            if LONG:
                sizes.append(self.resident_kb())
        self.assertEqual(self.health()["rooms"], 5 * step)
        for room in list(rooms)[:: step // 20]:
            self.assert_introduces(rooms[room], guest, room)
        if LONG:
            print(f"\nkB resident after each {step} rooms: {sizes}", file=sys.stderr)
            self.assertLess(sizes[4] - sizes[3], 1.25 * (sizes[1] - sizes[0]))


if __name__ == "__main__":
    unittest.main()
