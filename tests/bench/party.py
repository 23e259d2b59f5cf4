"""How even a party is, with bots at their own paces for people. It all follows from fixed seeds."""
import json
import subprocess
from typing import Any

from arena import UNSEEN_SEED
from capacity import crowd
from harness import TOOLS, row

Rounds = list[dict[str, Any]]


def play(mode: str, bots: str, evenings: int, rounds: int) -> Rounds:
    half = evenings // 2
    runs = [subprocess.Popen([TOOLS + "party_rounds", mode, str(UNSEEN_SEED + first), str(half), str(rounds),
                              *bots.split()], stdout=subprocess.PIPE) for first in (0, half * rounds)]
    return [json.loads(line) for run in runs for line in run.communicate()[0].splitlines()]


def learnt(rounds: Rounds) -> Rounds:
    return [it for it in rounds if it["round"] >= 3]


def wins(rounds: Rounds, seat: int) -> float:
    return float(sum(it["bots"][seat]["won"] for it in rounds) / len(rounds))


def in_play(rounds: Rounds) -> float:
    return float(1 - sum(it["bots"][0]["resting"] for it in rounds) / sum(it["ticks"] for it in rounds))


def party() -> None:
    duel = play("party", "1 4", 30, 10)
    row("Level 1 against level 4, from their third round: level 1's wins",
        f"{wins(learnt(duel), 0):.0%} of {len(learnt(duel))}", "25 to 45%")
    room = play("party", "1 2 3 4 5", 20, 10)
    row("Levels 1 to 5 in one room, likewise: the wins of each",
        ", ".join(f"{wins(learnt(room), seat):.0%}" for seat in range(5)) + f" of {len(learnt(room))}",
        "Over 8%; under 40%")
    thrown = play("party", "4t 4", 20, 10)
    row("A level 4 that throws two rounds, and one that does not: wins in ten",
        f"{10 * wins(thrown, 0):.1f} and {10 * wins(thrown, 1):.1f}", "No more")
    row("Share of a round that level 1 is in play: against level 4, among five, and in first rounds",
        ", ".join(f"{in_play(it):.1%}" for it in (duel, room, [it for it in duel if it["round"] == 1])),
        "90%", "95%")
    versus = learnt(play("versus", "1 4", 10, 10))
    row("Level 1 against level 4 in `versus` with help, from their third round",
        f"{wins(versus, 0):.0%} of {len(versus)}")
    for boss, level, goal in (("easy", 1, "60 to 90%"), ("normal", 1, ""), ("hard", 1, ""), ("normal", 2, ""),
                              ("hard", 3, "20 to 50%")):
        rounds = play(boss, f"{level} " * 4, 50, 4)
        row(f"Four level {level}s against the {boss} boss: wins in first rounds, and in all",
            f"{wins([it for it in rounds if it['round'] == 1], 0):.0%}, and {wins(rounds, 0):.0%} of {len(rounds)}", goal)


def party_crowd() -> None:
    crowd("spectators, in a party", "--party")
