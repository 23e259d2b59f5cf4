"""A light client for benchmarks that time single answers."""
import json
import socket
from typing import Any

from harness import Server


class Caller:
    """Looks for bytes instead of decoding, so that one thread can time many of them."""

    def __init__(self, server: Server, name: str) -> None:
        self.link = socket.create_connection(("127.0.0.1", server.port), timeout=60)
        self.link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.unread = b""
        self.send(type="hello", protocol=2, name=name, identity=name.ljust(16, "."))

    def send(self, **message: Any) -> None:
        self.link.sendall(json.dumps(message).encode() + b"\n")

    def receive(self) -> None:
        received = self.link.recv(1 << 18)
        if not received:
            raise ConnectionError("the server closed the link")
        self.unread += received

    def line_with(self, words: bytes) -> bytes:
        """Skips to the next whole line that has them."""
        while (at := self.unread.find(words)) < 0 or (end := self.unread.find(b"\n", at)) < 0:
            self.receive()
        line = self.unread[self.unread.rfind(b"\n", 0, at) + 1:end]
        self.unread = self.unread[end + 1:]
        return line
