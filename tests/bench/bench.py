#!/usr/bin/env python3
"""Prints the table in docs/performance.md: bench.py [PART...]. Linux only.

Everything stays on loopback. netris and vitetris listen on every interface, so the comparison with
them runs in a network namespace of its own.
"""
import contextlib
import gzip
import json
import os
import pty
import random
import re
import resource
import select
import shutil
import socket
import subprocess
import sys
import tempfile
import termios
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Callable, Iterator

SERVER = ["build/linefall-server", "--bind", "127.0.0.1", "--no-discovery", "--countdown", "0"]
TOOLS = "build/release/bench/"
SSH = ["ssh", "-F/dev/null", "-oUserKnownHostsFile=/dev/null", "-oStrictHostKeyChecking=no",
       "-oIdentityFile=none", "-oIdentityAgent=none", "-oLogLevel=ERROR",
       "-oIgnoreUnknown=ObscureKeystrokeTiming", "-oObscureKeystrokeTiming=no"]
TICK = 1 / 60


def row(measure: str, result: str, must: str = "", aim: str = "") -> None:
    print(f"| {measure} | {result} | {must} | {aim} |", flush=True)


def pinned(core: int) -> Callable[[], None]:
    """Gives the server one core and its load another, where there are two."""
    cores = sorted(os.sched_getaffinity(0))
    return lambda: os.sched_setaffinity(0, {cores[core % len(cores)]})


@dataclass
class Server:
    pid: int
    port: int
    output: IO[str]  # what it prints after its first line

    def cpu(self) -> float:
        """Seconds, over all of its threads."""
        return time.clock_gettime((~self.pid << 3) | 2)

    def memory(self) -> int:
        """Resident KiB."""
        with open(f"/proc/{self.pid}/statm", encoding="ascii") as statm:
            return int(statm.read().split()[1]) * resource.getpagesize() // 1024


@contextlib.contextmanager
def serving(*flags: str, relay: bool = False, one_core: bool = True) -> Iterator[Server]:
    command = [TOOLS + "relay"] if relay else [*SERVER, "--port", "0", "--max-clients", "20000", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True,
                          preexec_fn=pinned(0) if one_core else None) as process:
        try:
            yield Server(process.pid, int(process.stdout.readline().split(":")[-1]), process.stdout)
        finally:
            process.terminate()


class Client:
    def __init__(self, server: Server, room: str, role: str) -> None:
        link = socket.create_connection(("127.0.0.1", server.port), timeout=60)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.lines = link.makefile("rwb")
        self.send(type="hello", protocol=1, name="observer")
        self.send(type="join", room=room, role=role)

    def send(self, **message: Any) -> None:
        self.lines.write(json.dumps(message).encode() + b"\n")
        self.lines.flush()

    def next_frame(self) -> tuple[int, bytes]:
        """Its tick and its text."""
        for line in self.lines:
            if found := re.match(rb'{"type":"frame","tick":(\d+)', line):
                return int(found[1]), line
        raise ConnectionError("the server closed the link")

    def time_ticks(self, seconds: float) -> str:
        """How evenly ticks reach this client. The earliest frame sets the schedule."""
        seen: list[tuple[int, float]] = []
        while not seen or seen[-1][1] - seen[0][1] < seconds:
            tick = self.next_frame()[0]
            if seen and tick < seen[-1][0]:
                break  # the round ended
            if not seen or tick > seen[-1][0]:
                seen.append((tick, time.monotonic()))
        origin = min(at - tick * TICK for tick, at in seen)
        late = sorted(at - tick * TICK - origin for tick, at in seen)
        rate = (seen[-1][0] - seen[0][0]) / (seen[-1][1] - seen[0][1])
        return (f"{rate:.1f} Hz; {sum(x < TICK for x in late) / len(late):.1%} under one tick late "
                f"(p99 {late[len(late) * 99 // 100] * 1000:.1f} ms)")


def load(server: Server, players: int, *flags: str, seconds: int = 20,
         meanwhile: Callable[[], Any] = lambda: None) -> dict[str, Any]:
    """Runs the load generator, and adds what the server used to what it saw."""
    idle_memory = server.memory()
    command = [TOOLS + "load", "--port", str(server.port), "--players", str(players),
               "--seconds", str(seconds), *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
                          preexec_fn=pinned(1)) as process:
        process.stdout.readline()
        start = server.cpu()
        observed = meanwhile()
        seen = json.loads(process.stdout.readline())
        cpu = server.cpu() - start
        return seen | {"observed": observed, "core": cpu / seen["seconds"],
                       "us_per_input": cpu * 1e6 / seen["inputs"],
                       "rate": seen["inputs"] / seen["seconds"] / players,
                       "kib_per_player": (server.memory() - idle_memory) / players}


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


def bot_room(server: Server, level: int, count: int) -> Client:
    owner = Client(server, "bots", "player")
    owner.send(type="add_bot", level=level, count=count)
    owner.send(type="join", room="bots", role="spectator")
    return owner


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


def keylat(*flags: str) -> dict[str, Any]:
    private = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    return json.loads(subprocess.run([*private, sys.executable, "tests/bench/keylat.py", *flags],
                                     check=True, stdout=subprocess.PIPE).stdout)


def linefall_pair(*flags: str) -> list[str]:
    join = " ".join(["build/linefall join 127.0.0.1", *flags])
    return ["--server", " ".join(SERVER), "--cmd", f"{join} --name a", "--opponent", f"{join} --name b",
            "--start", "wait:1"]


def keys() -> None:
    missing = [program for program in ("netris", "vitetris", "unshare", "ip") if not shutil.which(program)]
    if missing:
        row("Key to screen", "not measured: install " + ", ".join(missing))
        return
    netris = keylat("--cmd", "netris -w", "--opponent", "netris -c 127.0.0.1", "--start", "wait:0.5",
                    "--keys", "j", "l")
    ours = keylat(*linefall_pair("--ready"))
    vitetris = keylat("--cmd", "vitetris -listen 34034 -name a",
                      "--opponent", "vitetris -connect 127.0.0.1:34034 -name b",
                      "--start", r"a:\r", r"b:\r", "wait:1", "a:x", "b:x", "wait:4",
                      "--keys", r"\e[D", r"\e[C", "--rounds", "1", "--presses", "300")
    for side, whose, *goals in (("a", "own", "1.0x", "0.8x"), ("b", "the opponent's", "1.5x", "1.0x")):
        if min(game[side]["hit_rate"] for game in (netris, ours, vitetris)) < 0.8:
            sys.exit("a screen did not follow the keys, so its timings mean nothing")
        mine, theirs, third = (game[side]["p50_ms"] for game in (ours, netris, vitetris))
        row(f"Key to {whose} screen, median", f"{mine / theirs:.2f}x netris ({mine:.2f} ms; "
            f"netris {theirs:.2f}, vitetris {third:.2f})", *goals)
    mine, theirs, third = (game["a"]["bytes_per_move_p50"] for game in (ours, netris, vitetris))
    row("Terminal bytes for a sideways move", f"{mine} with the ghost (netris {theirs}, vitetris {third})",
        "200", "120")


def lag() -> None:
    for round_trip, seconds in ((30, 20), (80, 60)):
        output = subprocess.run(["build/run-lag"], check=True, stdout=subprocess.PIPE, text=True,
                                env=dict(os.environ, LAG_MS=str(round_trip), LAG_SECONDS=str(seconds)))
        run = json.loads(output.stdout.splitlines()[0])
        moves, at_once, contradicted = run["moves"], run["at_once"], run["contradicted"]
        row(f"Sideways moves and turns drawn within 5 ms, over {round_trip} ms with jitter",
            f"{at_once / moves:.1%} of {moves}", "90%", "99%")
        row("Moves so drawn that the server then contradicts",
            f"{contradicted / max(at_once, 1):.1%} ({contradicted})", "Under 1%")


def descendants(pid: int) -> list[int]:
    with open(f"/proc/{pid}/task/{pid}/children", encoding="ascii") as children:
        return [found for child in map(int, children.read().split()) for found in (child, *descendants(child))]


def shared_memory(pid: int) -> int:
    """PSS in KiB: a page that several processes share counts for each in part."""
    with open(f"/proc/{pid}/smaps_rollup", encoding="ascii") as rollup:
        return next(int(line.split()[1]) for line in rollup if line.startswith("Pss:"))


@contextlib.contextmanager
def ssh_guest(port: str, name: str) -> Iterator[int]:
    """Gives the terminal of a real ssh."""
    terminal, inside = pty.openpty()
    termios.tcsetwinsize(inside, (24, 80))
    with subprocess.Popen([*SSH, "-p", port, f"{name}@127.0.0.1"], stdin=inside, stdout=inside, stderr=inside,
                          env=dict(os.environ, TERM="xterm-256color")) as process:
        os.close(inside)
        try:
            yield terminal
        finally:
            process.kill()
            os.close(terminal)


def read_terminals(terminals: list[int], seconds: float) -> set[int]:
    """Returns those that showed anything."""
    end, heard = time.monotonic() + seconds, set()
    while (left := end - time.monotonic()) > 0:
        for terminal in select.select(terminals, [], [], left)[0]:
            os.read(terminal, 1 << 16)
            heard.add(terminal)
    return heard


def ssh_crowd(count: int, seconds: int) -> None:
    with serving("--ssh-port", "0", one_core=False) as server, contextlib.ExitStack() as stack:
        port = next(line for line in server.output if line.startswith("ssh on ")).split(":")[-1].strip()
        observer = Client(server, "main", "spectator")
        terminals = [stack.enter_context(ssh_guest(port, f"guest{number}")) for number in range(count)]
        while len(json.loads(observer.lines.readline()).get("players", [])) < count:
            read_terminals(terminals, 0.01)
        read_terminals(terminals, 1)
        for terminal in terminals:
            os.write(terminal, b"\r")
        read_terminals(terminals, 3)
        timing = stack.enter_context(ThreadPoolExecutor()).submit(
            Client(server, "main", "spectator").time_ticks, seconds)
        while not timing.done():  # five moves a second each, and now and then a drop
            for first in range(20):
                for terminal in terminals[first::20]:
                    os.write(terminal, random.choice([b"\x1b[D", b"\x1b[C", b"x"] * 4 + [b" "]))
                read_terminals(terminals, 0.01)
        drawing = len(read_terminals(terminals, 1.5))
        memory = sum(map(shared_memory, descendants(server.pid))) / count / 1024
    row(f"One round of {count} SSH guests", f"{timing.result()}; {drawing} screens still drawing", "60 Hz")
    row("Memory a guest (PSS) in that round", f"{memory:.2f} MiB", "3 MiB")


def ssh() -> None:
    def median(player: str, *server_flags: str) -> float:
        run = keylat("--server", " ".join([*SERVER, *server_flags]), "--cmd", player,
                     "--opponent", "build/linefall join 127.0.0.1 --name b --ready",
                     "--start", "wait:1.5", r"a:\r", "wait:1", "--idle", "1")["a"]
        if run["hit_rate"] < 0.8:
            sys.exit("a screen did not follow the keys, so its timings mean nothing")
        return run["p50_ms"]

    direct = median("build/linefall join 127.0.0.1 --name a")
    through = median(" ".join([*SSH, "-p7720", "a@127.0.0.1"]), "--ssh-port", "7720")
    row("Key to screen through ssh, median",
        f"{through / direct:.2f}x direct ({through:.2f} ms; direct {direct:.2f})", "2x")
    ssh_crowd(100, 15)


def page() -> None:
    files = [file.read_bytes() for file in Path("client/web").rglob("*") if file.is_file()]
    sent = sum(len(gzip.compress(file)) for file in files)
    row("The whole page, as a browser downloads it",
        f"{sent / 1000:.0f} KB ({sum(map(len, files)) / 1000:.0f} KB unpacked)", "200 KB")
    seen = json.loads(subprocess.run(["node", "tests/browser/bench.js"], check=True,
                                     stdout=subprocess.PIPE).stdout)
    row("The page is usable, with nothing cached, after",
        f"{seen['usable_ms']:.0f} ms (slowest {seen['slowest_usable_ms']:.0f} ms)", "1 s")
    row("Keys painted in the first animation frame after they are pressed",
        f"{seen['keys_in_first_frame']} of {seen['keys']}", "All")
    row(f"Script for a frame of {seen['boards']} boards at 1920x1080",
        f"{seen['frame_ms']:.1f} ms (p99 {seen['frame_p99_ms']:.1f} ms); "
        f"{seen['repaint_ms']:.1f} ms with every board repainted", "4 ms")


def idle() -> None:
    with serving() as server:
        start = server.cpu()
        time.sleep(15)
        row("CPU of an idle server", f"{(server.cpu() - start) / 15:.3%}", "0.1%")
    lobby = keylat(*linefall_pair(), "--idle", "15", "--rounds", "1", "--presses", "1")
    row("CPU of a client in the lobby", f"{lobby['a']['idle']['cpu_pct']:.3f}%", "0.1%")


def seeking() -> None:
    with tempfile.NamedTemporaryFile(suffix=".jsonl") as replay:
        subprocess.run([TOOLS + "long_duel"], stdout=replay, check=True)
        with serving("--replay", replay.name) as server:
            viewer = Client(server, "main", "spectator")
            viewer.send(type="playback", paused=True)
            slowest = 0.0
            for goal in [36000, *random.Random(1).sample(range(100, 36000), 99)]:
                start = time.monotonic()
                viewer.send(type="playback", seek=goal)
                while viewer.next_frame()[0] != goal:
                    pass
                slowest = max(slowest, time.monotonic() - start)
    row("Slowest of 100 seeks in a 10-minute duel", f"{slowest * 1000:.1f} ms", "100 ms")


def bots() -> None:
    subprocess.run([TOOLS + "bots"], check=True)


def main(wanted: list[str]) -> None:
    parts = {part.__name__: part for part in
             (keys, lag, download, ssh, duels, tournament, crowds, websocket, page, idle, seeking, bots)}
    if set(wanted) - set(parts):
        sys.exit("the parts are: " + ", ".join(parts))
    files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, files))
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HOME=home, XDG_CONFIG_HOME=home, XDG_DATA_HOME=home, XDG_STATE_HOME=home,
                          LOGNAME="bench", LANG="C.UTF-8", PATH=os.environ["PATH"] + ":/usr/games")
        print("| Measure | Result | Must reach | Aim |\n|---|---|---|---|", flush=True)
        for name in wanted or parts:
            parts[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
