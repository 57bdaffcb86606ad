"""How the expert fares on classic's examples, and on designs that it was not tuned on."""

from collections.abc import Iterator
from pathlib import Path

from joblib import Parallel, delayed

import hexnb
from benchmarks.report import Figure, Request, share

OTHERS = sorted((Path(__file__).parent.parent / "tests/fixtures/designs").glob("*.toml"))


def designs(request: Request) -> Iterator[Figure]:
    """Play the expert from each seat in turn, against random play and against the novice."""
    if request.game != "classic":
        return
    games = request.games or 60
    examples = [s.name for s in hexnb.scenarios() if s.game == "classic" and s.victory]
    for design in (*examples, *OTHERS):
        name = Path(design).stem
        for rival in ("random", "novice"):
            won = _wins(request, design, rival, games, swapped=True)
            target = ("85% or more", won >= 0.85 * games) if rival == "random" else ()
            yield Figure(f"{name}: expert v {rival}", share(won, games), *target)
        if design in examples:
            won = _wins(request, design, "expert", games, swapped=False)
            yield Figure(f"{name}: expert v expert, first side", share(won, games))


def _wins(request: Request, design: str | Path, rival: str, games: int, *, swapped: bool) -> int:
    jobs = (delayed(_won)(design, request.seed + n, n * swapped, rival) for n in range(games))
    return sum(Parallel(request.jobs or -1)(jobs))


def _won(design: str | Path, seed: int, seat: int, rival: str) -> bool:
    is_file = isinstance(design, Path)
    game = hexnb.load(design, seed) if is_file else hexnb.new("classic", design, seed)
    side = game.sides[seat % len(game.sides)]
    game.players = {**dict.fromkeys(game.sides, rival), side: "expert"}
    game.autoplay()
    return game.result.winners == (side,)
