"""A club's Swiss pairings, its past tournaments and its export."""
import contextlib
import json
import socket
import sqlite3
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from harness import Server, row, serving

COPIES = 499


class Guest:
    def __init__(self, server: Server, name: str, **more: str) -> None:
        self.lines = socket.create_connection(("127.0.0.1", server.port), timeout=600).makefile("rwb")
        self.send(type="hello", protocol=2, name=name, identity=name.rjust(16, "0"), **more)

    def send(self, **message: Any) -> None:
        self.lines.write(json.dumps(message).encode() + b"\n")
        self.lines.flush()

    def hear(self, kind: str) -> dict[str, Any]:
        while (message := json.loads(self.lines.readline()))["type"] != kind:
            if message["type"] == "error":
                raise ConnectionError(message["message"])
        return dict(message)


def organiser_of(server: Server, data: str) -> Guest:
    return Guest(server, "host", organiser_key=Path(data, "organiser.key").read_text(encoding="ascii").strip())


def play_evening(data: str) -> None:
    """32 bots really play, so that the replays are of the usual size."""
    with serving("--data-dir", data, one_core=False) as server:
        host = organiser_of(server, data)
        host.send(type="tournament_create", name="Evening", format="single", settings={"first_to": 1},
                  final_first_to=2, bronze=True)
        host.send(type="tournament_add_bots", level=4, count=16)
        host.send(type="tournament_add_bots", level=3, count=16)
        host.send(type="tournament_start")
        while host.hear("tournament")["state"] != "finished":
            pass


def copy_tournament(data: str) -> None:
    with contextlib.closing(sqlite3.connect(Path(data, "standings.db"))) as database, database:
        key = database.execute("SELECT key FROM tournaments").fetchone()[0]
        for table in ("tournaments", "event_records", "event_places", "event_replays"):
            for values in database.execute(f"SELECT * FROM {table}").fetchall():
                copies = [[it.replace(key, str(copy)) if isinstance(it, str) else it for it in values]
                          for copy in range(1, 1 + COPIES)]
                database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", copies)


def start_up(data: str) -> float:
    """Milliseconds until a guest is welcomed."""
    start = time.monotonic()
    with serving("--data-dir", data, one_core=False) as server:
        Guest(server, "ada").hear("welcome")
        return (time.monotonic() - start) * 1000


def time_export(data: str) -> None:
    folder = Path(data, "results")
    start = time.monotonic()
    subprocess.run(["build/linefall-server", "--data-dir", data, "--export", folder], check=True,
                   stdout=subprocess.DEVNULL)
    seconds = time.monotonic() - start
    size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
    row("Exporting an evening of 32 entrants", f"{seconds:.2f} s; {size / 1e6:.2f} MB", "5 s; 5 MB")


def time_openings(data: str) -> None:
    with serving("--data-dir", data) as server:
        guest = Guest(server, "ada")
        guest.send(type="list_tournaments")
        past = guest.hear("tournaments")["tournaments"]
        times = []
        for tournament in past[::50]:
            start = time.monotonic()
            guest.send(type="get_tournament", key=tournament["key"])
            while guest.hear("tournament").get("key") != tournament["key"]:
                pass
            times.append(time.monotonic() - start)
            time.sleep(0.3)  # within a guest's allowance of requests
    row(f"Slowest of {len(times)} openings of a past tournament, among {len(past)}",
        f"{max(times) * 1000:.1f} ms", "100 ms")


def club() -> None:
    with tempfile.TemporaryDirectory(dir="build") as one, tempfile.TemporaryDirectory(dir="build") as many:
        play_evening(one)
        subprocess.run(["cp", "-a", f"{one}/.", many], check=True)
        copy_tournament(many)
        for _ in range(3):
            time_export(one)
            time_openings(many)
            few, all_of_them = map(statistics.median, zip(*((start_up(one), start_up(many)) for _ in range(15))))
            row("Start-up with 500 past tournaments, and with one", f"{all_of_them:.1f} ms; {few:.1f} ms", "No longer")
