"""A client over TCP or WebSocket that can send in bursts, and read without waiting."""
import json
import socket
import struct
from typing import Any

UPGRADE = (b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
           b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: bGluZWZhbGwgdGVzdCBrZQ==\r\n"
           b"Sec-WebSocket-Protocol: linefall\r\n\r\n")
TEXT, PING, PONG = 0x81, 0x89, 0x8A  # a frame's first byte


def frame(first_byte: int, payload: bytes) -> bytes:
    """Its mask is all zeros, which changes nothing."""
    size = bytes([0x80 | len(payload)]) if len(payload) < 126 else struct.pack(">BH", 0xFE, len(payload))
    return bytes([first_byte]) + size + bytes(4) + payload


class Wire:
    def __init__(self, port: int, name: str, websocket: bool = False, owns_name: bool = False) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.websocket = websocket
        self.frames = self.text = b""
        self.unsearched: list[bytes] = []  # lines that came after the last one waited for
        if websocket:
            self.socket.sendall(UPGRADE)
            self.socket.recv(4096)
        self.send(type="hello", protocol=2, name=name, **({"identity": name.ljust(16, ".")} if owns_name else {}))
        self.id: int = json.loads(self.wait_for(b'"welcome"'))["id"]

    def fileno(self) -> int:
        return self.socket.fileno()

    def encode(self, **message: Any) -> bytes:
        line = json.dumps(message, separators=(",", ":")).encode()
        return frame(TEXT, line) if self.websocket else line + b"\n"

    def send(self, **message: Any) -> None:
        self.socket.sendall(self.encode(**message))

    def unwrap(self, received: bytes) -> bytes:
        """The text in the frames that are now whole."""
        frames, at, texts = self.frames + received, 0, []
        while len(frames) - at >= 2:
            head = {126: 4, 127: 10}.get(frames[at + 1], 2)
            end = at + head + int.from_bytes(frames[at + 1 + (head > 2):at + head], "big")
            if end > len(frames):
                break
            if frames[at] == TEXT:
                texts.append(frames[at + head:end])
            elif frames[at] == PING:
                self.socket.sendall(frame(PONG, frames[at + head:end]))
            at = end
        self.frames = frames[at:]
        return b"".join(texts)

    def read(self) -> list[bytes]:
        """The lines that one read completes."""
        received = self.socket.recv(1 << 18)
        if not received:
            raise ConnectionError("the server closed a link")
        *lines, self.text = (self.text + (self.unwrap(received) if self.websocket else received)).split(b"\n")
        return lines

    def wait_for(self, text: bytes) -> bytes:
        """The next line that holds it."""
        while True:
            for at, line in enumerate(self.unsearched):
                if text in line:
                    del self.unsearched[:at + 1]
                    return line
            self.unsearched = self.read()
