#!/usr/bin/env python3
"""A small outside bot: it drops each piece straight down, where that leaves the stack flattest.

    linefall-server --bot 'Example=python3 outside_bot.py' --arena Example 1
"""
import json
import sys
from typing import Any, Iterator, Optional

Message = dict[str, Any]
Board = list[list[Optional[str]]]  # 40 rows of 10 cells, bottom first

# Each kind's cells around its centre, facing north. Each later orientation is a clockwise turn.
CELLS = {"I": [(-1, 0), (1, 0), (2, 0)], "O": [(1, 0), (0, 1), (1, 1)],
         "T": [(-1, 0), (1, 0), (0, 1)], "J": [(-1, 0), (1, 0), (-1, 1)],
         "L": [(-1, 0), (1, 0), (1, 1)], "S": [(-1, 0), (0, 1), (1, 1)],
         "Z": [(1, 0), (-1, 1), (0, 1)]}
ORIENTATIONS = ["north", "east", "south", "west"]


def say(**message: Any) -> None:
    print(json.dumps(message), flush=True)  # standard output is for messages alone


def cells_of(location: Message) -> list[tuple[int, int]]:
    cells = [(0, 0), *CELLS[location["type"]]]
    for _ in range(ORIENTATIONS.index(location["orientation"])):
        cells = [(y, -x) for x, y in cells]
    return [(location["x"] + x, location["y"] + y) for x, y in cells]


def drops(board: Board, kind: str) -> Iterator[tuple[int, Message]]:
    """Every straight drop, with a cost that grows with its height and the holes under it."""
    tops = [max((y + 1 for y in range(40) if board[y][x]), default=0) for x in range(10)]
    for orientation in ORIENTATIONS:
        for column in range(10):
            location = {"type": kind, "orientation": orientation, "x": column, "y": 0}
            if all(0 <= x < 10 for x, _ in cells_of(location)):
                location["y"] = max(tops[x] - y for x, y in cells_of(location))
                cells = cells_of(location)
                holes = sum(y - tops[x] for x, y in cells if (x, y - 1) not in cells)
                yield sum(y for _, y in cells) + 12 * holes, location


def best_move(board: Board, kinds: list[str]) -> Message:
    options = [option for kind in kinds for option in drops(board, kind)]
    return {"location": min(options, key=lambda option: option[0])[1], "spin": "none"}


def play(game: Message, location: Message) -> None:
    """Follows a move. One of another kind than the piece in play implies a hold."""
    current = game["queue"].pop(0)
    if location["type"] != current:
        if game["hold"] is None:
            game["queue"].pop(0)
        game["hold"] = current
    for x, y in cells_of(location):
        game["board"][y][x] = location["type"]
    kept = [row for row in game["board"] if not all(row)]
    game["board"] = kept + [[None] * 10 for _ in range(40 - len(kept))]


def answer(game: Message, message: Message) -> None:
    if message["type"] == "rules":
        say(type="ready")
    elif message["type"] == "start":
        game.update(message)
    elif message["type"] == "new_piece":
        game["queue"].append(message["piece"])
    elif message["type"] == "suggest":
        kinds = [game["queue"][0], game["hold"] or game["queue"][1]]
        say(type="suggestion", moves=[best_move(game["board"], kinds)])
    elif message["type"] == "play":
        play(game, message["move"]["location"])
    elif message["type"] == "quit":
        sys.exit()


if __name__ == "__main__":
    say(type="info", name="Flat stacker", version="1.0", author="Linefall", features=[])
    state: Message = {}
    for line in sys.stdin:
        answer(state, json.loads(line))
