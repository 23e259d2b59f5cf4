"""What a locked or huge database costs a key, and what a huge folder of replays costs a download."""
import contextlib
import itertools
import json
import selectors
import shutil
import sqlite3
import statistics
import subprocess
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import TOOLS, Server, row, serving
from wire import Wire

CROWD = 30
NAMES = FILES = 100_000
REPLAY = "20300101-000000-000-000000.jsonl"


def slowest_ack(players: list[Wire], seq: int) -> float:
    """Everyone asks for the standings, and presses a key straight afterwards."""
    slowest = 0.0
    with selectors.DefaultSelector() as waiting:
        for player in players:
            player.send(type="list_standings")
            waiting.register(player.socket, selectors.EVENT_READ, (player, time.monotonic()))
            player.send(type="input", seq=seq, action="left")
        while waiting.get_map():
            for key, _ in waiting.select():
                player, sent = key.data
                if any(b'"ack":%d' % seq in line for line in player.read()):
                    slowest = max(slowest, time.monotonic() - sent)
                    waiting.unregister(player.socket)
    return slowest


def first_keys(server: Server) -> str:
    """Duels in a series, whose players also ask for the standings at each result, as the client does."""
    players = [Wire(server.port, f"player {chr(97 + number // 6)}{number % 6}", owns_name=True)
               for number in range(CROWD)]
    for number, player in enumerate(players):
        player.send(type="join", room=f"duel{number // 2}", role="player", settings={"first_to": 7})
        player.wait_for(b'"type":"room"')
    for player in players:
        player.send(type="ready", ready=True)
    for player in players:
        player.wait_for(b'"type":"frame"')
    slowest = 0.0
    for number in range(1, 4):
        for loser, drop in itertools.product(players[::2], range(20)):
            loser.send(type="input", seq=1000 * number + drop, action="drop")
        for player in players:
            player.wait_for(b'"type":"result"')
            player.send(type="list_standings")
        for player in players:
            player.wait_for(b'"type":"frame"')
        slowest = max(slowest, slowest_ack(players, 1000 * number + 500))
    return f"{slowest * 1000:.1f} ms"


def database(data: str, names: int) -> contextlib.closing[sqlite3.Connection]:
    path = shutil.copy("tests/data/standings-v1.db", Path(data, "standings.db"))
    link = sqlite3.connect(path)
    rows = [(f"name {number}", number % 2000) for number in range(names)]
    with link:
        link.executemany("INSERT INTO players VALUES (?1, ?1, ?2, 9, 4, 900, 90, 90000)", rows)
        link.executemany("INSERT INTO bests VALUES (?1, 'modern', 'ultra', ?1, ?2, 40, 7200)", rows)
    return contextlib.closing(link)


def download_time(caller: Wire) -> float:
    start, offset, last = time.monotonic(), 0, False
    while not last:
        caller.send(type="get_replay", name=REPLAY, offset=offset)
        part = json.loads(caller.wait_for(b'"type":"replay_part"'))
        offset, last = offset + len(part["data"].encode()), part["last"]
    return time.monotonic() - start


def download_times(caller: Wire) -> list[float]:
    """For a second, with rests, so that the allowance of messages plays no part."""
    times, end = [], time.monotonic() + 1
    while time.monotonic() < end:
        times.append(download_time(caller))
        time.sleep(0.07)
    return times


def poll(caller: Wire, folder: Path, stop: threading.Event) -> int:
    """Changes the folder each time, so that no list can be reused. Returns how many it got."""
    lists = 0
    while not stop.is_set():
        folder.touch()
        caller.send(type="list_replays")
        caller.wait_for(b'"type":"replays"')
        lists += 1
    return lists


def downloads(data: str) -> None:
    folder = Path(data, "replays")
    folder.mkdir()
    for number in range(FILES):
        Path(folder, f"20200101-000000-000-{number:06x}.jsonl").touch()
    Path(folder, REPLAY).write_bytes(subprocess.check_output([TOOLS + "long_replay", "duel"]))
    with serving("--data-dir", data, one_core=False) as server, ThreadPoolExecutor() as pool:
        reader, poller = Wire(server.port, "reader"), Wire(server.port, "poller")
        quiet: list[float] = []
        polled: list[float] = []
        lists, memory = 0, server.memory()
        for _ in range(4):  # by turns, so that both meet the same noise
            quiet += download_times(reader)
            stop = threading.Event()
            polling = pool.submit(poll, poller, folder, stop)
            try:
                polled += download_times(reader)
            finally:
                stop.set()
            lists += polling.result()
        kept = server.memory() - memory
    alone, beside = statistics.median(quiet), statistics.median(polled)
    row(f"Downloading a 10-minute duel beside a client that polls {FILES:,} replays, against alone",
        f"{beside / alone:.2f}x ({beside * 1000:.1f} ms; alone {alone * 1000:.1f}; {lists} lists)")
    row("Memory that the server keeps after those lists", f"{kept / 1024:.1f} MiB", "5 MiB")


def disk() -> None:
    measure = f"Slowest first key of a round, for {CROWD} players who ask for the standings"
    with tempfile.TemporaryDirectory(dir="build") as data, database(data, 0) as other:
        with serving("--data-dir", data, one_core=False) as server:
            other.execute("BEGIN EXCLUSIVE")
            row(f"{measure}: the database locked", first_keys(server), "16.7 ms")
    with tempfile.TemporaryDirectory(dir="build") as data, database(data, NAMES):
        with serving("--data-dir", data, one_core=False) as server:
            row(f"The same with {NAMES:,} names", first_keys(server), "16.7 ms")
    with tempfile.TemporaryDirectory(dir="build") as data:
        downloads(data)
