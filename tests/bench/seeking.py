"""Moving about in a replay."""
import contextlib
import json
import random
import subprocess
import tempfile
import time
from typing import Any, Iterator

from harness import Client, Server, TOOLS, row, serving

TEN_MINUTES = 36000
KEY_REPEAT = 1 / 30  # seconds; a faster viewer would spend its allowance and be made to wait


@contextlib.contextmanager
def showing(kind: str) -> Iterator[tuple[Server, Client]]:
    """A paused replay of one of long_replay's kinds, and its viewer."""
    with tempfile.NamedTemporaryFile(suffix=".jsonl") as replay:
        subprocess.run([TOOLS + "long_replay", kind], stdout=replay, check=True)
        with serving("--replay", replay.name) as server:
            viewer = Client(server, "main", "spectator")
            viewer.send(type="playback", paused=True)
            yield server, viewer


def time_move(viewer: Client, goal: int, **fields: Any) -> float:
    """Until the frame of that tick comes."""
    start = time.monotonic()
    viewer.send(type="playback", **fields)
    while viewer.next_frame()[0] != goal:
        pass
    return time.monotonic() - start


def seek_in_duel() -> None:
    with showing("duel") as (_, viewer):
        goals = [TEN_MINUTES, *random.Random(1).sample(range(100, TEN_MINUTES), 99)]
        slowest = max(time_move(viewer, goal, seek=goal) for goal in goals)
    row("Slowest of 100 seeks in a 10-minute duel", f"{slowest * 1000:.1f} ms", "100 ms")


def step_back() -> None:
    """The steps go back over more than the gap between two checkpoints."""
    with showing("practice") as (_, viewer):
        waits = []
        for locked in range(9999, 9699, -1):
            start = time.monotonic()
            viewer.send(type="playback", pieces=-1 if waits else 10000)
            while not any(board.get("pieces") == locked
                          for board in json.loads(viewer.next_frame()[1])["boards"]):
                pass
            waits.append(time.monotonic() - start)
            time.sleep(max(KEY_REPEAT - waits[-1], 0))
    waits.sort()
    row("A step back after 10,000 pieces, over 300 steps",
        f"median {waits[len(waits) // 2] * 1000:.2f} ms, slowest {waits[-1] * 1000:.1f} ms", "a tick")


def hold_step() -> None:
    """Steps back at a keyboard's rate for 3 s, which unlike forward starts from a checkpoint."""
    with showing("crowd") as (server, viewer):
        time_move(viewer, TEN_MINUTES - 1, seek=TEN_MINUTES - 1)
        cpu = server.cpu()
        waits = []
        for goal in range(TEN_MINUTES - 2, TEN_MINUTES - 92, -1):
            waits.append(time_move(viewer, goal, step=-1))
            time.sleep(max(KEY_REPEAT - waits[-1], 0))
        cost = (server.cpu() - cpu) / len(waits)
    row("Holding a step key for 3 s in a 10-minute replay of 99 players",
        f"slowest answer {max(waits) * 1000:.1f} ms; {cost * 1000:.1f} ms of CPU a step", "a tick")


def seeking() -> None:
    seek_in_duel()
    step_back()
    hold_step()
