"""What a duel feels of careless neighbours, and the longest that one request holds the loop."""
import contextlib
import itertools
import json
import multiprocessing
import os
import select
import shutil
import socket
import sqlite3
import ssl
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator, Optional

from harness import TOOLS, row, serving
from timed_duels import three_duels
from wire import PING, Wire, frame

KEYS = 2000


@dataclass
class Scene:
    port: int  # of the server that has the duels
    data: Path
    replay: Path  # of 99 players


# A neighbour is a generator. It gets ready, and then yields after each round of its mischief.
Neighbour = Callable[[Scene], Iterator[None]]


def pair(port: int) -> list[Wire]:
    return [Wire(port, "neighbour", websocket) for websocket in (False, True)]


def linger(wires: list[Wire], seconds: float, bursts: Optional[list[bytes]] = None) -> None:
    """Sends each its burst as fast as the server reads, and throws away what comes for that long."""
    unsent = {wire.socket: burst for wire, burst in zip(wires, bursts or [])}
    end = time.monotonic() + seconds
    while time.monotonic() < end or unsent:
        readable, writable, _ = select.select([wire.socket for wire in wires], list(unsent), [], 0.01)
        for link in readable:
            if not link.recv(1 << 20):
                raise ConnectionError("the server dropped a neighbour")
        for link in writable:
            burst = unsent.pop(link)
            if rest := burst[link.send(burst):]:
                unsent[link] = rest


def seat_with_bots(wire: Wire, level: int) -> None:
    wire.send(type="join", room=f"bots {wire.id}", role="player")
    wire.send(type="add_bot", level=level, count=255)


def nobody(_: Scene) -> Iterator[None]:
    while True:
        yield time.sleep(1)


def locked_database(scene: Scene) -> Iterator[None]:
    wires = [Wire(scene.port, f"player {number}", number % 2 == 1) for number in range(30)]
    for wire in wires:
        wire.send(type="join", room="party", role="player")
    linger(wires, 0.2)
    with contextlib.closing(sqlite3.connect(scene.data / "standings.db", isolation_level=None)) as database:
        database.execute("BEGIN EXCLUSIVE")
        while True:
            yield linger(wires, 0.5, [wire.encode(type="ready", ready=True) for wire in wires])
            linger(wires, 0.3, [wire.encode(type="input", seq=1, action="drop") * 30 for wire in wires])
            linger(wires, 0.2, [wire.encode(type="list_standings") for wire in wires])


def strong_bots(scene: Scene) -> Iterator[None]:
    owner = Wire(scene.port, "neighbour")
    seat_with_bots(owner, 5)
    owner.send(type="start")
    while True:
        yield linger([owner], 1)


def starts_and_aborts(scene: Scene) -> Iterator[None]:
    wires = pair(scene.port)
    for wire in wires:
        seat_with_bots(wire, 1)
    while True:
        yield
        linger(wires, 4, [(wire.encode(type="start") + wire.encode(type="abort")) * 21 for wire in wires])


def in_fresh_pairs(port: int, burst: Callable[[Wire], bytes], others: list[Wire]) -> Iterator[None]:
    """A new connection has its whole allowance, so this makes more bursts than one client could."""
    while True:
        yield
        wires = pair(port)
        linger(wires + others, 1, [burst(wire) for wire in wires])
        for wire in wires:
            wire.socket.close()


def joins(scene: Scene) -> Iterator[None]:
    owner = Wire(scene.port, "neighbour")
    seat_with_bots(owner, 1)
    owner.send(type="start")
    return in_fresh_pairs(scene.port, lambda wire: wire.encode(
        type="join", room=f"bots {owner.id}", role="spectator") * 170, [owner])


def long_pings(scene: Scene) -> Iterator[None]:
    def burst(wire: Wire) -> bytes:
        own_pings = frame(PING, bytes(125)) * 2000 if wire.websocket else b""
        return own_pings + wire.encode(type="ping", id=1, padding=[0] * 2020) * 140

    return in_fresh_pairs(scene.port, burst, [])


def polled_replays(scene: Scene) -> Iterator[None]:
    wires = pair(scene.port)
    while True:
        yield linger(wires, 0.1, [wire.encode(type="list_replays") for wire in wires])


def held_step_key(scene: Scene) -> Iterator[None]:
    """A replay has a server to itself, so this neighbour shares only the machine."""
    with serving("--replay", str(scene.replay), one_core=False) as server:
        wires = pair(server.port)
        for wire in wires:
            wire.send(type="join", room="main", role="spectator")
            wire.send(type="playback", seek=9000)
        while True:
            yield linger(wires, 1 / 30, [wire.encode(type="playback", step=1) for wire in wires])


def new_connections(scene: Scene) -> Iterator[None]:
    hello = json.dumps({"type": "hello", "protocol": 2, "name": "caller"}).encode() + b"\n"
    openings = [hello, b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"]
    while True:
        yield
        with contextlib.ExitStack() as stack:
            links = [stack.enter_context(socket.create_connection(("127.0.0.1", scene.port))) for _ in range(1000)]
            for number, link in enumerate(links):
                link.sendall(openings[number % 2])
            time.sleep(1)


def handshakes(scene: Scene) -> Iterator[None]:
    """Each is a real client's first flight, so the server does all of its work for it."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.set_alpn_protocols(["linefall"])
    flight = ssl.MemoryBIO()
    with contextlib.suppress(ssl.SSLWantReadError):
        context.wrap_bio(ssl.MemoryBIO(), flight).do_handshake()
    hello = flight.read()
    while True:
        yield
        with contextlib.ExitStack() as stack:
            links = [stack.enter_context(socket.create_connection(("127.0.0.1", scene.port))) for _ in range(1000)]
            for link in links:
                link.sendall(hello)
            if any(link.recv(1) != b"\x16" for link in links):
                raise ConnectionError("a handshake was refused")
            time.sleep(1)


def wrong_passwords(scene: Scene) -> Iterator[None]:
    """From many addresses, or the limit for each would spare the server."""
    for burst in itertools.count():
        yield
        with contextlib.ExitStack() as stack:
            for number in range(1, 201):
                link = stack.enter_context(socket.create_connection(
                    ("127.0.0.1", scene.port), source_address=(f"127.1.{burst % 256}.{number}", 0)))
                link.sendall(json.dumps({"type": "hello", "protocol": 2, "name": "caller"}).encode() + b"\n" + b"".join(
                    json.dumps({"type": "join", "room": "Den", "role": "player",
                                "password": f"{burst} {number} {attempt}"}).encode() + b"\n" for attempt in range(5)))
            time.sleep(1)


STRANGERS: dict[str, Neighbour] = {
    "bursts of 1,000 TLS handshakes": handshakes,
    "bursts of 1,000 wrong passwords for a room whose hash is all that the server has": wrong_passwords,
}

NEIGHBOURS: dict[str, Neighbour] = {
    "nobody": nobody,
    "30 players who finish rounds while the database is locked": locked_database,
    "255 level-5 bots": strong_bots,
    "bursts of 21 `start` and `abort` pairs with 255 bots": starts_and_aborts,
    "bursts of 170 `join`s to a round of 255 bots": joins,
    "bursts of 4 KiB pings, and of WebSocket pings": long_pings,
    "`list_replays` polled over 100,000 files": polled_replays,
    "a held `.` in a 99-player replay": held_step_key,
    "bursts of 1,000 connections, half of them for the page": new_connections,
}


def fill_with_replays(folder: Path) -> None:
    """Links to a few files, as making so many would take longer than the measuring."""
    folder.mkdir()
    duel = Path("tests/data/replay-v1-modern.jsonl").read_bytes()
    for number in range(100_000):
        name = folder / f"20200101-000000-000-{number:06x}.jsonl"
        if number % 10_000 == 0:
            original = name
            original.write_bytes(duel)
        else:
            os.link(original, name)


@contextlib.contextmanager
def misbehaving(neighbour: Neighbour, scene: Scene) -> Iterator[None]:
    """Runs it in a process of its own, and fails if it does not last."""
    ready, stop = multiprocessing.Event(), multiprocessing.Event()

    def run() -> None:
        with contextlib.closing(neighbour(scene)) as rounds:
            for _ in rounds:
                ready.set()
                if stop.is_set():
                    return

    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    try:
        ready.wait(30)
        yield
    finally:
        stop.set()
        process.join()
    if process.exitcode != 0:
        raise RuntimeError(f"the neighbour {neighbour.__name__} failed")


def time_duels(who: str, neighbour: Neighbour, replay: Path) -> None:
    with tempfile.TemporaryDirectory(dir="build") as data:
        if neighbour is polled_replays:
            fill_with_replays(Path(data, "replays"))
        if neighbour is wrong_passwords:
            shutil.copy("tests/data/release-1.3/linefall/standings.db", data)
            with serving("--data-dir", data):  # which hashes its room's password
                pass
        with serving("--data-dir", data, "--ssh-port", "0", "--replay-budget", "100000",
                     one_core=False) as server, three_duels(server) as play:
            with misbehaving(neighbour, Scene(server.port, Path(data), replay)):
                fared = play(KEYS)
    row(f"A duel's keys answered within 16.7 ms, beside {who}", fared, "99.9%", "All")


def time_requests(replay: Path) -> None:
    times: dict[str, list[float]] = {}
    for _ in range(3):
        with tempfile.TemporaryDirectory(dir="build") as data:
            output = subprocess.run([TOOLS + "requests", replay, data], check=True, stdout=subprocess.PIPE, text=True)
        for line in output.stdout.splitlines():
            milliseconds, request = line.split(" ", 1)
            times.setdefault(request.strip(), []).append(float(milliseconds))
    medians = sorted(((statistics.median(runs), request) for request, runs in times.items()), reverse=True)
    row(f"The longest that one request holds the loop, of {len(medians)} cases",
        "; ".join(f"{milliseconds:.1f} ms for {request}" for milliseconds, request in medians[:3]), "5 ms", "2 ms")


@contextlib.contextmanager
def crowd_replay() -> Iterator[Path]:
    with tempfile.NamedTemporaryFile(suffix=".jsonl") as replay:
        subprocess.run([TOOLS + "long_replay", "crowd"], stdout=replay, check=True)
        yield Path(replay.name)


def neighbours() -> None:
    with crowd_replay() as replay:
        for who, neighbour in NEIGHBOURS.items():
            time_duels(who, neighbour, replay)


def strangers() -> None:
    for who, neighbour in STRANGERS.items():
        time_duels(who, neighbour, Path())


def requests() -> None:
    with crowd_replay() as replay:
        time_requests(replay)
