"""How the expert fares on classic's examples, and on designs that it was not tuned on."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import tomli_w
from joblib import Parallel, delayed

import hexnb
from benchmarks.invented import invent
from benchmarks.report import Figure, Request, share

FIXTURES = sorted((Path(__file__).parent.parent / "tests/fixtures/designs").glob("*.toml"))
_INVENTED, _TARGET = 20, 0.85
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
            yield Figure(f"{name}: expert v expert, first side", share(won, games))
    yield from _invented(request, request.games or 20)


def _invented(request: Request, games: int) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for seed in range(request.seed, request.seed + _INVENTED):
            design = invent(seed)
            paths.append(Path(folder) / f"{seed}-{design['title']}.toml")
            paths[-1].write_text(tomli_w.dumps(design), encoding="utf-8")
        total = 0
        for path in paths:
            total += (won := _wins(request, path, "random", games))
            yield _against_random(path.stem, won, games)
        yield _against_random("all invented", total, games * len(paths))
        total = sum(_wins(request, path, "novice", games) for path in paths)
        yield Figure("all invented: expert v novice", share(total, games * len(paths)))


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
