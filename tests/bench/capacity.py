"""How many players the server carries, and what each costs."""
import math
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from harness import Client, Server, bot_room, load, row, serving


def describe(run: dict[str, Any]) -> str:
    return (f"{run['in_time']:.2%} (p99 {run['p99_ms']} ms) at {run['rate']:.1f} inputs a second each; "
            f"{run['us_per_input']:.1f} µs an input, {run['core']:.0%} of a core")


def tournament() -> None:
    with tempfile.TemporaryDirectory(dir="build") as data, serving("--data-dir", data) as server:
        key = Path(data, "organiser.key").read_text(encoding="ascii").strip()
        run = load(server, 256, "--tournament", key, "--spectators", "2", seconds=60)
    row("A double elimination of 256 with two projectors, its first minute: inputs acknowledged "
        "within 16.7 ms", f"{run['in_time']:.2%} (p99 {run['p99_ms']} ms) over {run['results'] // 2} "
        f"matches; {run['core']:.0%} of a core", "99%")


def run_duels(players: int, relay: bool, seconds: int) -> dict[str, Any]:
    with serving(relay=relay) as server:
        return load(server, players, *["--relay"] * relay, seconds=seconds)


def duels() -> None:
    for players in (400, 2000, 4000):
        run, bare = (run_duels(players, relay, 10) for relay in (False, True))
        row(f"{players:,} players in duels: inputs acknowledged within 16.7 ms", describe(run))
        row("The same, through the bare relay", describe(bare))
        row(f"Server CPU an input, against that relay, at {players:,}",
            f"{run['us_per_input'] / bare['us_per_input']:.2f}x", *["1.6x", "1.25x"] * (players > 400))
    row("Play among those 4,000", f"{run['lines']:,} lines cleared, {run['garbage_rows']:,} "
        f"garbage rows risen, {run['results'] // 2} rounds ended")
    row("Server memory a player, at 4,000", f"{run['kib_per_player']:.1f} KiB", "24 KiB", "8 KiB")


def capacity() -> None:
    """Halves the range for the server and the relay by turns, so that the machine's drift hits both."""
    ranges = {False: [1000, 16000], True: [1000, 16000]}  # by `relay`: carried, and not carried
    for _ in range(5):
        for relay, bounds in ranges.items():
            players = round(math.sqrt(bounds[0] * bounds[1]) / 100) * 100
            run = run_duels(players, relay, 5)
            carried = run["in_time"] >= 0.99 and run["rate"] >= 9.5
            bounds[0 if carried else 1] = players
    ours, bare = (ranges[relay][0] for relay in (False, True))
    if min(ours, bare) == 1000:
        sys.exit("every run failed, so the machine is too busy to measure")
    row("Players in duels with 99% of acks within a tick, against the bare relay",
        f"{ours / bare:.0%} ({ours:,}; the relay {bare:,})", "60%", "85%")


def download() -> None:
    with serving() as server:
        run = load(server, 100, seconds=10)
    row("Download in a duel", f"{run['bytes_per_player_second'] / 1000:.1f} KB/s", "8 KB/s", "5 KB/s")
    for who, flags, goals in (("", [], ["20 KB/s", "15 KB/s"]), (", for a client without `unpacks`", ["--plain"], [])):
        with serving() as server:
            run = load(server, 100, "--room-size", "100", "--watched", "8", *flags)
        row(f"Download in a 100-player round, 8 boards live{who}",
            f"{run['bytes_per_player_second'] / 1000:.1f} KB/s", *goals)


def time_crowd(server: Server) -> tuple[str, str]:
    """The crowd gets only every other tick, so a few bots next door show the ticker itself."""
    with ThreadPoolExecutor() as pool:
        last_in_line = pool.submit(Client(server, "room0", "spectator").time_ticks, 18)
        return bot_room(server, 2, 6).time_ticks(18), last_in_line.result()


def crowd(who: str, *flags: str) -> None:
    with serving() as server:
        run = load(server, 256, "--room-size", "256", "--spectators", "1000", "--watched", "8", *flags,
                   meanwhile=lambda: time_crowd(server))
    row(f"One room of 256 players and 1,000 {who}: the server's ticks",
        f"{run['observed'][0]}; {run['core']:.0%} of a core", "60 Hz; 99%")
    row("The same: frames at the last spectator in line", run["observed"][1])
    row("The same: inputs acknowledged within 16.7 ms", f"{run['in_time']:.2%} (p99 {run['p99_ms']} ms)")


def websocket() -> None:
    with serving() as server:
        plain = load(server, 1000, seconds=10)
    with serving() as server:
        web = load(server, 1000, "--websocket", seconds=10)
    row("Server CPU an input over WebSocket, against TCP, at 1,000 players",
        f"{web['us_per_input'] / plain['us_per_input']:.2f}x ({web['us_per_input']:.1f} µs; "
        f"TCP {plain['us_per_input']:.1f})", "1.5x")
    row("Server memory a player over WebSocket", f"{web['kib_per_player']:.1f} KiB", "32 KiB")
    crowd("spectators, all over WebSocket", "--websocket")


def tls() -> None:
    with serving() as server:
        plain = load(server, 1000, seconds=10)
    with serving() as server:
        sealed = load(server, 1000, "--tls", seconds=10)
    row("Server CPU an input over TLS, against plain, at 1,000 players",
        f"{sealed['us_per_input'] / plain['us_per_input']:.2f}x ({sealed['us_per_input']:.1f} µs; "
        f"plain {plain['us_per_input']:.1f})", "1.4x", "1.15x")
    row("Server memory a player over TLS",
        f"{sealed['kib_per_player']:.1f} KiB (plain {plain['kib_per_player']:.1f})", "48 KiB", "24 KiB")


def crowds() -> None:
    crowd("spectators")
    with serving(one_core=False) as server:
        owner = bot_room(server, 2, 98)
        start, started_at = server.cpu(), time.monotonic()
        ticks = owner.time_ticks(20)
        core = (server.cpu() - start) / (time.monotonic() - started_at)
    row("One room of 98 level-2 bots", f"{ticks}; {core:.0%} of a core", "60 Hz")
