"""The terminal client: how soon a key shows, and what waiting costs.

netris and vitetris listen on every interface, so these run in a network namespace of their own.
"""
import json
import os
import shutil
import subprocess
import sys
import time
from typing import Any

from harness import SERVER, own_data, row, serving


def keylat(*flags: str) -> dict[str, Any]:
    private = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    with own_data() as env:
        return json.loads(subprocess.run([*private, sys.executable, "tests/bench/keylat.py", *flags],
                                         check=True, stdout=subprocess.PIPE, env=env).stdout)


def linefall_pair(*flags: str) -> list[str]:
    join = " ".join(["build/linefall join 127.0.0.1", *flags])
    return ["--server", " ".join(SERVER), "--cmd", f"{join} --name a", "--opponent", f"{join} --name b",
            "--start", "wait:1"]


def keys() -> None:
    missing = [program for program in ("netris", "vitetris", "unshare", "ip") if not shutil.which(program)]
    if missing:
        row("Key to screen", "not measured: install " + ", ".join(missing))
        return
    netris = keylat("--cmd", "netris -w", "--opponent", "netris -c 127.0.0.1", "--start", "wait:0.5",
                    "--keys", "j", "l")
    ours = keylat(*linefall_pair("--ready"))
    vitetris = keylat("--cmd", "vitetris -listen 34034 -name a",
                      "--opponent", "vitetris -connect 127.0.0.1:34034 -name b",
                      "--start", r"a:\r", r"b:\r", "wait:1", "a:x", "b:x", "wait:4",
                      "--keys", r"\e[D", r"\e[C", "--rounds", "1", "--presses", "300")
    for side, whose, *goals in (("a", "own", "1.0x", "0.8x"), ("b", "the opponent's", "1.5x", "1.0x")):
        if min(game[side]["hit_rate"] for game in (netris, ours, vitetris)) < 0.8:
            sys.exit("a screen did not follow the keys, so its timings mean nothing")
        mine, theirs, third = (game[side]["p50_ms"] for game in (ours, netris, vitetris))
        row(f"Key to {whose} screen, median", f"{mine / theirs:.2f}x netris ({mine:.2f} ms; "
            f"netris {theirs:.2f}, vitetris {third:.2f})", *goals)
    mine, theirs, third = (game["a"]["bytes_per_move_p50"] for game in (ours, netris, vitetris))
    row("Terminal bytes for a sideways move", f"{mine} with the ghost (netris {theirs}, vitetris {third})",
        "150", "120")


def lag() -> None:
    for round_trip, seconds in ((30, 20), (120, 60)):
        output = subprocess.run(["build/run-lag"], check=True, stdout=subprocess.PIPE, text=True,
                                env=dict(os.environ, LAG_MS=str(round_trip), LAG_SECONDS=str(seconds)))
        run = json.loads(output.stdout.splitlines()[0])
        keys_pressed, at_once, contradicted = run["keys"], run["at_once"], run["contradicted"]
        row(f"All keys drawn within 5 ms, at three pieces a second over {round_trip} ms with jitter",
            f"{at_once / keys_pressed:.1%} of {keys_pressed}, for {run['pieces']} pieces", "90%", "99%")
        row("Keys so drawn that the server then contradicts",
            f"{contradicted / max(at_once, 1):.1%} ({contradicted})", "Under 1%")


def idle() -> None:
    with serving() as server:
        start = server.cpu()
        time.sleep(15)
        row("CPU of an idle server", f"{(server.cpu() - start) / 15:.3%}", "0.1%")
    lobby = keylat(*linefall_pair(), "--idle", "15", "--rounds", "1", "--presses", "1")
    row("CPU of a client in the lobby", f"{lobby['a']['idle']['cpu_pct']:.3f}%", "0.1%")
