"""Opening Progress from the main menu of the real client, with a long history stored."""
import os
import pty
import select
import sqlite3
import statistics
import subprocess
import tempfile
import termios
import time

from harness import Client, row, serving

RUNS = 100_000
TRIES = 20
DOWN, ENTER, ESCAPE = b"\x1b[B", b"\r", b"\x1b[27u"

# Falling times with some scatter, shared out over three histories.
FILL = """
INSERT INTO histories VALUES (101, 'bench', 'modern', 'sprint', 40, 0, 'bench', 3),
    (102, 'bench', 'modern', 'sprint', 20, 0, 'bench', 2), (103, 'bench', 'modern', 'dig', 10, 0, 'bench', 1);
WITH RECURSIVE run(n) AS (VALUES (0) UNION ALL SELECT n + 1 FROM run WHERE n + 1 < {runs}),
    timed AS (SELECT n, 101 + max(0, n % 10 - 7) AS history,
                     2400 + 3000 * {runs} / ({runs} + 9 * n) + n * n % 601 AS ticks FROM run)
INSERT INTO runs SELECT history, row_number() OVER earlier, strftime('%s') - ({runs} - n) * 600, ticks,
    sum(ticks) OVER earlier, min(ticks) OVER earlier, 9000, 40, ticks, 102, 30, 310, 12, 6, 1, 3,
    '300 600 900 1200 1500 1800 2100 2400 2700 3000', NULL
FROM timed WINDOW earlier AS (PARTITION BY history ORDER BY n);
"""


def store_runs(data: str) -> None:
    """A real round makes the database, so that its schema is the server's own."""
    with serving("--data-dir", data) as server:
        player = Client(server, "main", "player")
        player.send(type="configure", settings={"mode": "endless"})
        player.send(type="ready", ready=True)
        for seq in range(40):
            player.send(type="input", seq=seq, action="drop")
        while not player.lines.readline().startswith(b'{"type":"best"'):
            pass
    database = sqlite3.connect(data + "/standings.db")
    database.executescript(FILL.format(runs=RUNS))
    database.close()


def wait_for(terminal: int, text: bytes) -> None:
    shown = b""
    while text not in shown:
        if not select.select([terminal], [], [], 10)[0]:
            raise TimeoutError(f"the screen never showed {text!r}")
        shown += os.read(terminal, 1 << 16)


def time_openings(terminal: int) -> list[float]:
    times = []
    for _ in range(TRIES):
        wait_for(terminal, b"Play solo")
        os.write(terminal, DOWN * 4)
        wait_for(terminal, b"over time")
        start = time.monotonic()
        os.write(terminal, ENTER)
        wait_for(terminal, b"T-SPINS")
        times.append(time.monotonic() - start)
        os.write(terminal, ESCAPE)
    return times


def progress() -> None:
    with tempfile.TemporaryDirectory() as home:
        store_runs(home + "/linefall")
        terminal, inside = pty.openpty()
        termios.tcsetwinsize(inside, (24, 80))
        env = dict(os.environ, TERM="xterm-256color", XDG_DATA_HOME=home, LINEFALL_DISCOVERY="127.255.255.255")
        with subprocess.Popen(["build/linefall", "--name", "bench"], stdin=inside, stdout=inside, stderr=inside,
                              env=env) as client:
            os.close(inside)
            try:
                times = time_openings(terminal)
            finally:
                client.kill()
                os.close(terminal)
    row(f"Progress opens with {RUNS:,} runs stored, slowest of {TRIES}",
        f"{max(times) * 1000:.0f} ms (median {statistics.median(times) * 1000:.0f} ms)", "100 ms")
