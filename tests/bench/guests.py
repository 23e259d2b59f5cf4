"""Guests who come by ssh or in a browser."""
import contextlib

import json
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor


from harness import Client, SERVER, SSH, read_terminals, row, serving, ssh_guest
from terminal import keylat


def descendants(pid: int) -> list[int]:
    with open(f"/proc/{pid}/task/{pid}/children", encoding="ascii") as children:
        return [found for child in map(int, children.read().split()) for found in (child, *descendants(child))]


def shared_memory(pid: int) -> int:
    """PSS in KiB: a page that several processes share counts for each in part."""
    with open(f"/proc/{pid}/smaps_rollup", encoding="ascii") as rollup:
        return next(int(line.split()[1]) for line in rollup if line.startswith("Pss:"))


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
    seen = json.loads(subprocess.run(["node", "tests/browser/bench.js"], check=True,
                                     stdout=subprocess.PIPE).stdout)
    row("The whole page, as a browser downloads it",
        "; ".join(f"{tag} {size / 1000:.0f} KB" for tag, size in seen["bytes"].items()), "200 KB")
    row("The page is usable, with nothing cached, after",
        f"{seen['usable_ms']:.0f} ms (slowest {seen['slowest_usable_ms']:.0f} ms)", "1 s")
    row("Keys painted in the first animation frame after they are pressed",
        f"{seen['keys_in_first_frame']} of {seen['keys']}", "All")
    row(f"Script for a frame of {seen['boards']} boards at 1920x1080",
        f"{seen['frame_ms']:.1f} ms (p99 {seen['frame_p99_ms']:.1f} ms); "
        f"{seen['repaint_ms']:.1f} ms with every board repainted", "4 ms")


def features() -> None:
    subprocess.run(["node", "tests/browser/features.js"], check=True)
