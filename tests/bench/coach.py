"""The search against release 1.3's, the coach's judgement, and what its work costs a duel."""
import json
import shutil
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from typing import Any

from arena import UNSEEN_SEED
from harness import TOOLS, Server, row, serving
from pace import lone_bot
from wire import Wire

RELEASE = "d699b90"
LEAVES = 67_088_390
PUPILS = 50


def build_release(folder: str) -> str:
    """With the flags of a release build."""
    archive = subprocess.run(["git", "archive", RELEASE, "common"], check=True, stdout=subprocess.PIPE).stdout
    subprocess.run(["tar", "-xC", folder], input=archive, check=True)
    patterns = ("*.c", "bot/*.c", "game/*.c", "util/base.c", "util/out_of_memory.c")
    sources = [file for pattern in patterns for file in Path(folder, "common").glob(pattern)]
    subprocess.run(["cc", "-std=c11", "-O2", "-flto=auto", "-fno-plt", "-D_GNU_SOURCE", "-DRELEASE_1_3", "-I", folder,
                    "tests/bench/perft.c", *sources, "-o", f"{folder}/perft", "-lm"], check=True)
    return f"{folder}/perft"


def count(program: str) -> dict[str, Any]:
    result: dict[str, Any] = json.loads(subprocess.run([program], check=True, stdout=subprocess.PIPE).stdout)
    if result["leaves"] != LEAVES:
        raise ValueError(f"{program} counts {result['leaves']} leaves")
    return result


def perft() -> None:
    with tempfile.TemporaryDirectory() as folder:
        release = build_release(folder)
        for _ in range(3):
            old, new = count(release), count(TOOLS + "perft")
            row("Placements listed a second, against 1.3",
                f"{old['seconds'] / new['seconds']:.1f}x ({LEAVES / new['seconds'] / 1e6:.0f} million)", "10x", "30x")
            row("Level 5's CPU a piece at depth 6 and width 72, against 1.3",
                f"{new['piece_ms'] / old['piece_ms']:.2f}x ({new['piece_ms']:.2f} ms)", "0.5x", "0.25x")


def coach() -> None:
    for part in ("speed", "clears") * 3 + ("blunders", "levels", "advice"):
        subprocess.run([TOOLS + "coach", str(UNSEEN_SEED), part], check=True)


def study(server: Server, name: str, review: dict[str, Any], stop: Event) -> int:
    """Asks for one analysis after another, and returns how many came."""
    pupil, done = Wire(server.port, name), 0
    pupil.socket.settimeout(60)
    while not stop.is_set():
        pupil.send(**review)
        pupil.wait_for(b'"reason":"analysing"')
        pupil.wait_for(b'"reason":"accuracy"')
        done += 1
    return done


def coach_crowd() -> None:
    with tempfile.TemporaryDirectory(dir="build") as data:
        with serving("--data-dir", data, one_core=False) as server:
            owner = Wire(server.port, "owner")
            owner.send(type="join", room="main", role="player", settings={"mode": "ultra", "gravity": False,
                                                                          "max_players": 2})
            owner.send(type="add_bot", level=4, count=1, pace=360)
            owner.send(type="ready", ready=True)
            time.sleep(51)  # for 300 pieces
            owner.send(type="abort")
            result = json.loads(owner.wait_for(b'"type":"result"'))
        bot = max(result["ranking"], key=lambda placing: placing["pieces"])
        review = {"type": "review", "name": result["replay"], "id": bot["id"], "analyse": True}
        for _ in range(3):
            with serving(one_core=False) as server:
                alone = lone_bot(server)[0]
            shutil.rmtree(Path(data, "rooms"), ignore_errors=True)  # or the last run's would come back
            with serving("--data-dir", data, one_core=False) as server, ThreadPoolExecutor(PUPILS) as pool:
                stop = Event()
                pupils = [pool.submit(study, server, f"pupil {i}", review, stop) for i in range(PUPILS)]
                time.sleep(1)
                try:
                    beside, in_time = lone_bot(server)
                finally:
                    stop.set()
                row(f"While {PUPILS} people have {bot['pieces']} pieces analysed: acks within a tick; a level-5 bot's pace",
                    f"{in_time:.2%}; {beside / alone:.2f}x ({sum(it.result() for it in pupils)} analyses done)",
                    "99.9%; 0.9x")
