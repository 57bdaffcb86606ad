"""Measure hexnb against its targets. The exit status is 1 if one is missed."""

import argparse
import os
import platform
import sys

from benchmarks import review, scaling, speed, strength
from benchmarks.board import board
from benchmarks.chances import chances, other_chances
from benchmarks.clicks import clicks
from benchmarks.designs import designs, losses
from benchmarks.dodges import dodges
from benchmarks.grading import grading
from benchmarks.house_rules import house_rules
from benchmarks.master import master, master_dodges
from benchmarks.memory import memory
from benchmarks.report import Request
from benchmarks.room import room
from benchmarks.waiting import waiting
from hexnb.registry import NAMES

PARTS = {
    "novice": strength.novice,
    "expert": strength.expert,
    "balance": strength.balance,
    "dodges": dodges,
    "master": master,
    "master-dodges": master_dodges,
    "chances": chances,
    "other-chances": other_chances,
    "luck": review.luck_and_skill,
    "blunders": review.blunders,
    "review-cost": review.review_cost,
    "designs": designs,
    "losses": losses,
    "speed": speed.speed,
    "grading": grading,
    "house-rules": house_rules,
    "memory": memory,
    "scaling": scaling.scaling,
    "board": board,
    "clicks": clicks,
    "waiting": waiting,
    "room": room,
}
# The players are tuned on seeds below this one.
UNSEEN_SEED = 1_000_000


def main() -> int:
    """Run the parts that the command line names, or all of them."""
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--game", choices=NAMES, help="only this game")
    parser.add_argument("--games", type=int, help="games for each figure")
    parser.add_argument("--seed", type=int, default=UNSEEN_SEED, help="the first seed")
    parser.add_argument("--jobs", type=int, help="worker processes for matches")
    args = parser.parse_args()
    if unknown := [part for part in args.parts if part not in PARTS]:
        parser.error(f"no part is called {unknown[0]!r}; choose from {', '.join(PARTS)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    missed = False
    for game in [args.game] if args.game else NAMES:
        print(game)
        for part in args.parts or PARTS:
            for figure in PARTS[part](Request(game, args.seed, args.games, args.jobs)):
                print(figure, flush=True)
                missed |= figure.met is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
