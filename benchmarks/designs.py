"""How the expert fares on classic's examples, and on designs that it was not tuned on."""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

import tomli_w
from joblib import Parallel, delayed

import hexnb
from benchmarks.invented import invent
from benchmarks.report import Figure, Request, share

FIXTURES = sorted((Path(__file__).parent.parent / "tests/fixtures/designs").glob("*.toml"))
_INVENTED, _TARGET = 20, 0.85
_FOR_LOSSES, _SECOND_LOOK = 30, 100
Design = str | Path


def designs(request: Request) -> Iterator[Figure]:
    """Play the expert from each seat in turn, against random play and against the novice."""
    if request.game != "classic":
        return
    games = request.games or 60
    examples = [s.name for s in hexnb.scenarios() if s.game == "classic" and s.victory]
    for design in (*examples, *FIXTURES):
        name = Path(design).stem
        won = _wins(request, design, "random", games)
        yield _against_random(name, won, games)
        won = _wins(request, design, "novice", games)
        yield Figure(f"{name}: expert v novice", share(won, games))
        if design in examples:
            won = _wins(request, design, "expert", games, swapped=False)
            what, even = f"{name}: expert v expert, first side", 0.35 <= won / games <= 0.65
            yield Figure(what, share(won, games), "35% to 65%", even)
    yield from _invented(request, request.games or 20)


def _invented(request: Request, games: int) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [_written(folder, seed) for seed in range(request.seed, request.seed + _INVENTED)]
        total = 0
        for path in paths:
            total += (won := _wins(request, path, "random", games))
            yield _against_random(path.stem, won, games)
        yield _against_random("all invented", total, games * len(paths))
        total = sum(_wins(request, path, "novice", games) for path in paths)
        yield Figure("all invented: expert v novice", share(total, games * len(paths)))


def losses(request: Request) -> Iterator[Figure]:
    """Play invented designs in which only losses score, since the expert is weakest there."""
    if request.game != "classic":
        return
    games, total = request.games or 20, 0
    seeds = (seed for seed in count(request.seed) if invent(seed)["title"] == "losses")
    with tempfile.TemporaryDirectory() as folder:
        for seed in islice(seeds, _FOR_LOSSES):
            path = _written(folder, seed)
            total += (won := _wins(request, path, "random", games))
            yield (figure := _against_random(path.stem, won, games))
            if not figure.met:
                # So few games can fall short by luck alone.
                later = replace(request, seed=request.seed + games)
                won = _wins(later, path, "random", _SECOND_LOOK)
                yield _against_random(f"{path.stem}, other dice", won, _SECOND_LOOK)
    yield _against_random("all for losses", total, games * _FOR_LOSSES)


def _written(folder: str, seed: int) -> Path:
    design = invent(seed)
    path = Path(folder) / f"{seed}-{design['title']}.toml"
    path.write_text(tomli_w.dumps(design), encoding="utf-8")
    return path


def _against_random(name: str, won: int, games: int) -> Figure:
    target = f"{_TARGET:.0%} or more"
    return Figure(f"{name}: expert v random", share(won, games), target, won >= _TARGET * games)


def _wins(request: Request, design: Design, rival: str, games: int, *, swapped: bool = True) -> int:
    jobs = (delayed(_won)(design, request.seed + n, n * swapped, rival) for n in range(games))
    return sum(Parallel(request.jobs or -1)(jobs))


def _won(design: Design, seed: int, seat: int, rival: str) -> bool:
    is_file = isinstance(design, Path)
    game = hexnb.load(design, seed) if is_file else hexnb.new("classic", design, seed)
    side = game.sides[seat % len(game.sides)]
    game.players = {**dict.fromkeys(game.sides, rival), side: "expert"}
    game.autoplay()
    return game.result.winners == (side,)
