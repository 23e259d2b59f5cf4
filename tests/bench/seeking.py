"""Moving about in a replay."""
import random
import subprocess
import tempfile
import time

from harness import Client, TOOLS, row, serving


def seeking() -> None:
    with tempfile.NamedTemporaryFile(suffix=".jsonl") as replay:
        subprocess.run([TOOLS + "long_duel"], stdout=replay, check=True)
        with serving("--replay", replay.name) as server:
            viewer = Client(server, "main", "spectator")
            viewer.send(type="playback", paused=True)
            slowest = 0.0
            for goal in [36000, *random.Random(1).sample(range(100, 36000), 99)]:
                start = time.monotonic()
                viewer.send(type="playback", seek=goal)
                while viewer.next_frame()[0] != goal:
                    pass
                slowest = max(slowest, time.monotonic() - start)
    row("Slowest of 100 seeks in a 10-minute duel", f"{slowest * 1000:.1f} ms", "100 ms")
