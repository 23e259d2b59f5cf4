"""An outside bot for tests: tbp_bot.py BEHAVIOUR PID_FILE.

It keeps its own game from the messages alone, as a real one does, so any slip in what the server
tells it soon has it suggest an unreachable move. It logs each message's type beside its pid.
"""
import json
import os
import signal
import sys
from typing import Any, Optional

CELLS = {"I": [(-1, 0), (1, 0), (2, 0)], "O": [(1, 0), (0, 1), (1, 1)],
         "T": [(-1, 0), (1, 0), (0, 1)], "J": [(-1, 0), (1, 0), (-1, 1)],
         "L": [(-1, 0), (1, 0), (1, 1)], "S": [(-1, 0), (0, 1), (1, 1)],
         "Z": [(1, 0), (-1, 1), (0, 1)]}
TURNS = ["north", "east", "south", "west"]
Board = list[list[Optional[str]]]


def say(**message: Any) -> None:
    print(json.dumps(message), flush=True)


def cells_of(location: dict[str, Any]) -> list[tuple[int, int]]:
    cells = [(0, 0), *CELLS[location["type"]]]
    for _ in range(TURNS.index(location["orientation"])):
        cells = [(y, -x) for x, y in cells]
    return [(location["x"] + x, location["y"] + y) for x, y in cells]


def best_drop(board: Board, kinds: list[str]) -> dict[str, Any]:
    tops = [max([y + 1 for y in range(40) if board[y][x]], default=0) for x in range(10)]
    options = []
    for spot in ({"type": kind, "orientation": turn, "x": x, "y": 0}
                 for kind in kinds for turn in TURNS for x in range(10)):
        if all(0 <= x < 10 for x, _ in cells_of(spot)):
            spot["y"] = max(tops[x] - y for x, y in cells_of(spot))
            cells = cells_of(spot)
            cost = sum(y + 12 * (y - tops[x]) * ((x, y - 1) not in cells) for x, y in cells)
            options.append((cost, len(options), spot))
    return min(options)[2]


def suggest(behaviour: str, board: Board, queue: list[str], hold: Optional[str]) -> None:
    if behaviour == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    while behaviour == "flood":
        say(type="chatter")
    if behaviour == "hang":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        signal.pause()
    if behaviour == "babble":
        print("\x1b[2J not JSON", flush=True)
    if behaviour == "ramble":
        print("x" * 300_000, flush=True)
    location = best_drop(board, [queue[0], hold or queue[1]])
    location["y"] += 5 * (behaviour == "cheat")
    say(type="suggestion", moves=[{"location": location, "spin": "none"}])


def main(behaviour: str, log_path: str) -> None:
    board: Board = []
    queue: list[str] = []
    hold, pondered = None, False
    with open(log_path, "w", encoding="utf-8", buffering=1) as log:
        print(os.getpid(), file=log)
        say(type="info", name="mock", version="1", author="", features=[])
        for message in map(json.loads, sys.stdin):
            kind = message["type"]
            print(kind, end=" ", file=log, flush=True)
            if kind == "rules":
                say(type="error" if behaviour == "refuse" else "ready", reason="unsupported_rules")
            elif kind == "start":
                assert message["randomizer"]["bag_state"] and len(message["board"]) == 40
                board, queue, hold = message["board"], message["queue"], message["hold"]
            elif kind == "new_piece":
                queue.append(message["piece"])
            elif kind == "suggest" and not pondered:
                pondered = True
                say(type="suggestion", moves=[])
            elif kind == "suggest":
                assert len(queue) == 6
                suggest(behaviour, board, queue, hold)
            elif kind == "play":
                location, current = message["move"]["location"], queue.pop(0)
                if location["type"] != current:
                    hold, current = current, hold or queue.pop(0)
                for x, y in cells_of(location):
                    board[y][x] = current
                board = [row for row in board if not all(row)]
                board += [[None] * 10 for _ in range(40 - len(board))]
            elif kind == "quit":
                return


main(*sys.argv[1:])
