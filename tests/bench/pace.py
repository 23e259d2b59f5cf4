"""What a room full of the strongest bots costs a bot, and a player, next door."""
import json
import time
from concurrent.futures import ThreadPoolExecutor

from harness import TICK, Server, row, serving
from wire import Wire

SECONDS = 12


def start_bots(server: Server, room: str, count: int) -> Wire:
    """A race, so that no bot is knocked out and stops thinking."""
    owner = Wire(server.port, room)
    owner.send(type="join", room=room, role="player", settings={"mode": "ultra", "max_players": 256})
    owner.send(type="add_bot", level=5, count=count)
    owner.send(type="ready", ready=True)
    owner.wait_for(b'"type":"frame"')
    return owner


def lone_bot(server: Server) -> tuple[float, float]:
    """Its pieces a second, and the share of its owner's keys that were acknowledged within a tick."""
    owner = start_bots(server, "lone", 1)
    start, waits = time.monotonic(), []
    while (sent := time.monotonic()) < start + SECONDS:
        seq = len(waits) + 1
        owner.send(type="input", seq=seq, action=("left", "right")[seq % 2])
        owner.wait_for(b'"ack":%d' % seq)
        waits.append(time.monotonic() - sent)
        time.sleep(0.01)
    owner.send(type="abort")
    pieces = max(placing["pieces"] for placing in json.loads(owner.wait_for(b'"type":"result"'))["ranking"])
    return pieces / (time.monotonic() - start), sum(wait < TICK for wait in waits) / len(waits)


def beside_crowd(one_core: bool) -> tuple[float, float]:
    with serving(one_core=one_core) as server, ThreadPoolExecutor() as pool:
        owner = start_bots(server, "crowd", 255)
        ended = pool.submit(owner.wait_for, b'"type":"result"')
        try:
            figures = lone_bot(server)
            if ended.done():
                raise RuntimeError("the crowd stopped early, so the figures mean nothing")
        finally:
            owner.send(type="abort")
    return figures


def pace() -> None:
    with serving(one_core=False) as server:
        alone = lone_bot(server)[0]
    for measure, one_core in (("A level-5 bot's pace beside 255 in another room, against alone", False),
                              ("The same, with the whole server on one core", True)):
        beside, in_time = beside_crowd(one_core)
        row(measure, f"{beside / alone:.2f}x ({beside:.2f} pieces a second; alone {alone:.2f}); "
            f"{in_time:.1%} of a player's keys acknowledged within 16.7 ms", "" if one_core else "0.9x")
