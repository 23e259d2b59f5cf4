"""An outside bot for tests: tbp_bot.py BEHAVIOUR LOG_FILE.

It is the manual's example, with a choice of ways to behave. That keeps its own game from the
messages alone, so any slip in what the server tells it soon has it suggest an impossible move. It
logs its pid, and then each message's type.
"""
import json
import os
import signal
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).parents[2] / "docs" / "examples"))
from outside_bot import Message, answer, best_move, say


def suggest(behaviour: str, game: Message) -> None:
    assert len(game["queue"]) == 6
    if behaviour == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    if behaviour == "raise":
        raise ValueError("no move in mind")
    while behaviour == "flood":
        say(type="chatter")
    if behaviour == "hang":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        signal.pause()
    if behaviour == "babble":
        print("\x1b[2J not JSON", flush=True)
    if behaviour == "ramble":
        print("x" * 300_000, flush=True)
    if behaviour == "muse":
        print("thinking\tit over \x1b[2J", file=sys.stderr, flush=True)
    spare = [] if behaviour == "straight" else [game["hold"] or game["queue"][1]]
    move = best_move(game["board"], [game["queue"][0], *spare])
    move["location"]["y"] += 5 * (behaviour == "cheat")
    say(type="suggestion", moves=[move])


def main(behaviour: str, log_path: str) -> None:
    game: Message = {}
    pondered = False
    with open(log_path, "a", encoding="utf-8", buffering=1) as log:
        print(os.getpid(), file=log)
        say(type="info", name="mock", version="1", author="", features=[])
        for message in map(json.loads, sys.stdin):
            kind = message["type"]
            print(kind, end=" ", file=log, flush=True)
            if kind == "rules" and behaviour == "refuse":
                say(type="error", reason="unsupported_rules")
            elif kind == "suggest" and not pondered:
                pondered = True
                say(type="suggestion", moves=[])
            elif kind == "suggest":
                suggest(behaviour, game)
            else:
                answer(game, message)


main(*sys.argv[1:])
