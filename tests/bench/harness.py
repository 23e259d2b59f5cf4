"""What the benchmarks share: a server to measure, clients for it, and rows of the table."""
import contextlib
import json
import os
import pty
import re
import resource
import select
import socket
import subprocess
import tempfile
import termios
import time
from dataclasses import dataclass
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
def own_data() -> Iterator[dict[str, str]]:
    """An environment in which a server does not take up the rooms that the last one left."""
    with tempfile.TemporaryDirectory() as data:
        yield dict(os.environ, XDG_DATA_HOME=data)


@contextlib.contextmanager
def serving(*flags: str, relay: bool = False, one_core: bool = True) -> Iterator[Server]:
    command = [TOOLS + "relay"] if relay else [*SERVER, "--port", "0", "--max-clients", "20000", *flags]
    with own_data() as env, subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True,
                                             env=env, preexec_fn=pinned(0) if one_core else None) as process:
        try:
            yield Server(process.pid, int(process.stdout.readline().split(":")[-1]), process.stdout)
        finally:
            process.terminate()


class Client:
    def __init__(self, server: Server, room: str, role: str) -> None:
        link = socket.create_connection(("127.0.0.1", server.port), timeout=60)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.lines = link.makefile("rwb")
        self.send(type="hello", protocol=2, name="observer")
        self.send(type="join", room=room, role=role)

    def send(self, **message: Any) -> None:
        self.lines.write(json.dumps(message).encode() + b"\n")
        self.lines.flush()

    def next_frame(self) -> tuple[int, bytes]:
        """Its tick and its text."""
        for line in self.lines:
            if found := re.match(rb'{"type":"frame","tick":(\d+)', line):
                return int(found[1]), line
            if line.startswith(b'{"type":"error"'):
                raise ConnectionError(json.loads(line)["message"])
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


def bot_room(server: Server, level: int, count: int) -> Client:
    owner = Client(server, "bots", "player")
    owner.send(type="add_bot", level=level, count=count)
    owner.send(type="join", room="bots", role="spectator")
    return owner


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
