"""The built-in bots' strength, pace and cost. All but the times follow from fixed seeds."""
import json
import subprocess
from typing import Any

from harness import SERVER, TOOLS, row

UNSEEN_SEED = 9001  # the tuner draws 64-bit seeds at random, and other trials stay below 1000


def arena(first: str, second: str, rounds: int) -> dict[str, Any]:
    command = [SERVER[0], "--arena", first, second, "--rounds", str(rounds), "--seed", str(UNSEEN_SEED), "--json"]
    result: dict[str, Any] = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return result


def share(result: dict[str, Any]) -> str:
    bot = result["bots"][0]
    low, high = bot["interval"]
    return f"{bot['wins']} of {result['rounds']}, {bot['wins'] / result['rounds']:.1%} ({low:.0%} to {high:.0%})"


def bots() -> None:
    subprocess.run([TOOLS + "solo_bots"], check=True)


def ladder() -> None:
    for level in range(2, 6):
        result = arena(str(level), str(level - 1), 100)
        row(f"Level {level} against level {level - 1}, at equal pace: wins", share(result), "80%")
        if level == 3:
            row("Those rounds, against the time that they would take to play",
                f"{result['game_seconds'] / result['seconds']:.0f} times faster ({result['seconds']:.1f} s)", "20")


def league() -> None:
    halves = [subprocess.Popen([TOOLS + "league_duels", str(UNSEEN_SEED + first), "100"], stdout=subprocess.PIPE)
              for first in (0, 100)]
    wins = sum(int(half.communicate()[0]) for half in halves)
    row("Under `league`, level 5 against itself on `modern`'s weights and T-spins alone: wins",
        f"{wins} of 400, {wins / 400:.1%}", "70%")
