"""Fit a game's evaluation to self-play, and write the weights into its data.

    python -m scripts.fit hot-spot raid=600 skirmish=1000

With no scenario it repeats what the data records. Classic's `general` is over invented designs.
"""

import argparse
from importlib.resources import files
from pathlib import Path

import tomli_w
from joblib import Memory, Parallel, delayed

from benchmarks.chances import judged, played
from hexnb.players.evaluation import shipped_fits
from hexnb.players.fitting import Record, fit
from hexnb.registry import NAMES, definition_of

_BATCH = 20
_HEAD = "# Written by scripts/fit.py, from games between computers. No rulebook has these.\n\n"


def _batch(game: str, scenario: str, first: int) -> list[Record]:
    return [played(game, scenario, seed) for seed in range(first, first + _BATCH)]


def main() -> None:
    """Fit each scenario that is named, and say how a fit to two thirds foretells the rest."""
    parser = argparse.ArgumentParser("python -m scripts.fit", description=__doc__)
    parser.add_argument("game", choices=NAMES)
    parser.add_argument("sizes", nargs="*", metavar="SCENARIO=GAMES")
    parser.add_argument("--cache", help="a folder to keep the games in, while features are tried")
    parser.add_argument("--jobs", type=int, default=-1)
    args = parser.parse_args()
    definition = definition_of(args.game)
    features, package = definition.playbook.features, definition.rules.package
    fits, batch = dict(shipped_fits(package)), Memory(args.cache, verbose=0).cache(_batch)
    sizes = dict(size.split("=") for size in args.sizes) or {n: fits[n]["games"] for n in fits}
    for scenario, games in sizes.items():
        jobs = (delayed(batch)(args.game, scenario, n) for n in range(0, int(games), _BATCH))
        records = [record for some in Parallel(args.jobs)(jobs) for record in some]
        known, held_out = records[: len(records) * 2 // 3], records[len(records) * 2 // 3 :]
        print(scenario)
        # Even seeds have no slips.
        clean = held_out[len(known) % 2 :: 2]
        for figure in judged(features, fit(features, known, {}), known, clean):
            print(figure, flush=True)
        fits[scenario] = {"games": len(records), "weights": fit(features, records, {})}
        path = Path(str(files(package) / "data" / "evaluation.toml"))
        path.write_text(_HEAD + tomli_w.dumps(fits), encoding="utf-8")


if __name__ == "__main__":
    main()
