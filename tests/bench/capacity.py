"""How many players the server carries, and what each costs."""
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


def duels() -> None:
    runs = {}
    for players in (400, 1000, 2000, 2500, 3000, 4000, 9000):
        with serving() as server:
            run = runs[players] = load(server, players)
        row(f"{players:,} players in duels: inputs acknowledged within 16.7 ms", describe(run),
            "99%" * (players == 4000), "99%" * (players == 9000))
    for players in (2000, 4000):
        with serving(relay=True) as server:
            bare = load(server, players, "--relay")
        row(f"The bare relay, with {players:,}", describe(bare))
        row(f"Server CPU an input, against that relay, at {players:,}",
            f"{runs[players]['us_per_input'] / bare['us_per_input']:.2f}x", "2.5x", "1.5x")
    run = runs[2000]
    row("Play in the 2,000-player run", f"{run['lines']:,} lines cleared, {run['garbage_rows']:,} "
        f"garbage rows risen, {run['results'] // 2} rounds ended")
    row("Server memory a player, at 4,000", f"{runs[4000]['kib_per_player']:.1f} KiB", "24 KiB", "8 KiB")


def download() -> None:
    with serving() as server:
        run = load(server, 100, seconds=10)
    row("Download in a duel", f"{run['bytes_per_player_second'] / 1000:.1f} KB/s", "8 KB/s", "5 KB/s")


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


def crowds() -> None:
    with serving() as server:
        run = load(server, 100, "--room-size", "100", "--watched", "8")
    row("Download in a 100-player round, 8 boards live",
        f"{run['bytes_per_player_second'] / 1000:.1f} KB/s", "40 KB/s", "15 KB/s")
    crowd("spectators")
    with serving(one_core=False) as server:
        owner = bot_room(server, 2, 98)
        start, started_at = server.cpu(), time.monotonic()
        ticks = owner.time_ticks(20)
        core = (server.cpu() - start) / (time.monotonic() - started_at)
    row("One room of 98 level-2 bots", f"{ticks}; {core:.0%} of a core", "60 Hz")
