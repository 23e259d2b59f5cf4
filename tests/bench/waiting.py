"""What people on side boards cost the round that they are waiting for."""
from harness import load, row, serving

PEOPLE = 200


def warmup() -> None:
    with serving() as server:
        crowd = load(server, PEOPLE, "--side", "--room-size", str(PEOPLE), seconds=24,
                     meanwhile=lambda: load(server, 2))
    duel = crowd["observed"]
    row(f"A duel that {PEOPLE} people watch while they warm up: its inputs acknowledged within 16.7 ms",
        f"{duel['in_time']:.2%} (p99 {duel['p99_ms']} ms)", "99%", "100%")
    row("The same: the side boards' inputs", f"{crowd['in_time']:.2%} (p99 {crowd['p99_ms']} ms) at "
        f"{crowd['rate']:.1f} a second each; {crowd['lines']:,} lines cleared; {crowd['core']:.0%} of a core")
