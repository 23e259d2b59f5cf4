#!/usr/bin/env python3
"""A small Linefall player: python3 bot.py HOST PORT [ROOM]. It plays one series."""
import json
import socket
import sys
from typing import Any

SHAPES = {"I": [(-1, 0), (1, 0), (2, 0)], "O": [(1, 0), (0, 1), (1, 1)],
          "T": [(-1, 0), (1, 0), (0, 1)], "J": [(-1, 0), (1, 0), (-1, 1)],
          "L": [(-1, 0), (1, 0), (1, 1)], "S": [(-1, 0), (0, 1), (1, 1)],
          "Z": [(1, 0), (-1, 1), (0, 1)]}
link = socket.create_connection((sys.argv[1], int(sys.argv[2]))).makefile("rw", encoding="utf-8")


def send(**message: Any) -> None:
    print(json.dumps(message), file=link, flush=True)


def plan(kind: str, rows: dict[int, str]) -> list[str]:
    """The actions that keep the stack lowest and flattest, with the fewest holes."""
    tops = [max([y + 1 for y in rows if rows[y][x] != "."], default=0) for x in range(10)]
    cells, options = [(0, 0), *SHAPES[kind]], []
    for turn in range(4):
        left = min(x for x, _ in cells)
        for shift in range(10 + left - max(x for x, _ in cells)):
            placed = [(x - left + shift, y) for x, y in cells]
            lift = max(tops[x] - y for x, y in placed)
            after = [max([tops[c]] + [y + lift + 1 for x, y in placed if x == c]) for c in range(10)]
            bumps = sum(abs(a - b) for a, b in zip(after, after[1:]))
            cost = sum(y + lift for _, y in placed) + 9 * sum(after) + bumps
            options.append((cost, ["cw"] * turn + ["left_wall"] + ["right"] * shift + ["drop"]))
        cells = [(y, -x) for x, y in cells]
    return min(options)[1]


send(type="hello", protocol=1, name="example")
send(type="join", room=sys.argv[3] if len(sys.argv) > 3 else "main", role="player")
send(type="ready", ready=True)
me, seq, acked, board, rows = 0, 0, 0, {}, {}
for message in map(json.loads, link):
    if message["type"] == "welcome":
        me = message["id"]
    elif message["type"] == "error" or message.get("series_over"):
        print(message)
        sys.exit(message["type"] == "error")
    elif message["type"] == "frame":
        acked = message.get("ack", acked)
        for diff in (diff for diff in message["boards"] if diff["id"] == me):
            if diff.get("full"):
                board, rows, acked = {}, {}, seq
            board.update(diff)
            rows.update(diff.get("rows", []))
        if acked == seq and board.get("piece"):
            for action in plan(board["piece"]["shape"][0], rows):
                seq += 1
                send(type="input", seq=seq, action=action, tick=message["tick"])
