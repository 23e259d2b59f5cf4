#!/usr/bin/env python3
"""Prints the figures in docs/performance.md: bench.py [PART...]. Linux only, and all on loopback."""
import os
import resource
import sys
import tempfile

from arena import bots, ladder, league
from capacity import capacity, crowds, download, duels, tls, tournament, websocket
from club import club
from coach import coach, coach_crowd, perft
from disk import disk
from guests import features, page, ssh
from neighbours import neighbours, requests, strangers
from pace import pace
from party import party, party_crowd
from practice import practice
from progress import progress
from seeking import seeking
from terminal import idle, keys, lag
from waiting import warmup


def main(wanted: list[str]) -> None:
    parts = {part.__name__: part for part in
             (keys, lag, download, ssh, duels, capacity, tournament, crowds, tls, websocket, page, idle, seeking,
              warmup, practice, progress, neighbours, strangers, requests, disk, pace, bots, ladder, league,
              party, party_crowd, club, perft, coach, coach_crowd, features)}
    if set(wanted) - set(parts):
        sys.exit("the parts are: " + ", ".join(parts))
    files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, files))
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HOME=home, XDG_CONFIG_HOME=home, XDG_DATA_HOME=home, XDG_STATE_HOME=home,
                          LOGNAME="bench", LANG="C.UTF-8", PATH=os.environ["PATH"] + ":/usr/games")
        print("| Measure | Result | Must reach | Aim |\n|---|---|---|---|", flush=True)
        for name in wanted or parts:
            parts[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
