"""Undo and hints, as a player feels them: from the request to its answer."""
import json
import statistics
import time
from typing import Any

from harness import Client, row, serving

PIECES = 10_000
UNDOS = 100
HINTS = 100
PAUSE = 0.1  # between hints, which keeps within the limit on messages


def next_message(player: Client, kind: str) -> dict[str, Any]:
    while (message := json.loads(player.lines.readline()))["type"] != kind:
        if message["type"] == "error":
            raise RuntimeError(message["message"])
    return message


def wait_for_pieces(player: Client, pieces: int) -> None:
    while not any(board.get("pieces") == pieces for board in next_message(player, "frame")["boards"]):
        pass


def time_undos(player: Client) -> list[float]:
    for seq in range(PIECES):
        player.send(type="input", seq=seq, action="drop")
        wait_for_pieces(player, seq + 1)
    time.sleep(1)  # the drops have used up the message limit
    times = []
    for undone in range(1, UNDOS + 1):
        start = time.monotonic()
        player.send(type="undo")
        wait_for_pieces(player, PIECES - undone)
        times.append(time.monotonic() - start)
    return times


def time_hints(player: Client) -> list[float]:
    """Each is for a new position. The pieces go left, middle and right in turn."""
    times = []
    for seq in range(HINTS):
        time.sleep(PAUSE)
        start = time.monotonic()
        player.send(type="hint")
        while not next_message(player, "hint")["cells"]:
            pass
        times.append(time.monotonic() - start)
        for action in ("left_wall", "down", "right_wall")[seq % 3], "drop":
            player.send(type="input", seq=seq, action=action)
    return times


def summary(times: list[float]) -> str:
    return f"{max(times) * 1000:.1f} ms (median {statistics.median(times) * 1000:.2f} ms)"


def practice() -> None:
    with serving(one_core=False) as server:
        player = Client(server, "main", "player")
        player.send(type="configure", settings={"mode": "practice", "gravity": False, "seed": "1"})
        player.send(type="ready", ready=True)
        wait_for_pieces(player, 0)
        row(f"Slowest of {UNDOS} undos after {PIECES:,} pieces", summary(time_undos(player)), "16.7 ms")
        row(f"Slowest of {HINTS} hints", summary(time_hints(player)), "50 ms")
