"""A peer of the rendezvous, written from RFC 6455 and docs/signalling.md. It is by hand so that it
can also break the rules."""

import base64
import hashlib
import json
import os
import socket
import struct
import urllib.parse

PATIENCE = 120  # seconds, for any one step
CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
HELLO = {"type": "hello", "version": 1}


def encode(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def frame(kind, payload, last=True):
    """The mask is zero, which changes nothing."""
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else struct.pack(">BH", 0xFE, size)
    return bytes([last << 7 | kind]) + length + bytes(4) + payload


def connect(url):
    parts = urllib.parse.urlsplit(url)
    return socket.create_connection((parts.hostname, parts.port), PATIENCE)


class Peer:
    def __init__(self, connection, *headers):
        self.socket = connection
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.input = connection.makefile("rb")
        lines = [
            "GET /any/path HTTP/1.1",
            "Host: localhost",
            "Upgrade: websocket",
            "Connection: Upgrade",
            "Sec-WebSocket-Version: 13",
            "Sec-WebSocket-Key: " + base64.b64encode(os.urandom(16)).decode(),
            *headers,
        ]
        self.socket.sendall("\r\n".join([*lines, "", ""]).encode())

    def handshake(self):
        """Whether the server took it."""
        try:
            accepted = b" 101 " in self.input.readline()
            while self.input.readline().strip():
                pass
        except ConnectionResetError:
            return False
        return accepted

    def close(self):
        self.input.close()
        self.socket.close()

    def send(self, message):
        self.socket.sendall(frame(TEXT, json.dumps(message, separators=(",", ":")).encode()))

    def read_frame(self):
        """Its kind and payload. At the end of the connection, both are None."""
        try:
            head = self.input.read(2)
        except ConnectionResetError:
            head = b""
        if not head:
            return None, None
        size = struct.unpack(">H", self.input.read(2))[0] if head[1] == 126 else head[1]
        return head[0] & 15, self.input.read(size)

    def receive(self):
        """The next message, or None if the server has closed."""
        kind, payload = self.read_frame()
        while kind == PING:
            self.socket.sendall(frame(PONG, payload))
            kind, payload = self.read_frame()
        return json.loads(payload) if kind == TEXT else None

    def ask(self, message):
        self.send(message)
        return self.receive()

    def claim(self, token):
        """Returns the answer, and the room that the token should give."""
        answer = self.ask({"type": "claim", "token": encode(token)})
        return answer, encode(hashlib.sha256(token).digest()[:16])
