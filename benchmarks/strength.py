"""How often each computer player beats the one below it, and how even the games are."""

from collections.abc import Iterator

from benchmarks.matches import play, sides_of, wins
from benchmarks.report import Figure, Request, share

# Luck is large in Hnakra Wars.
_EXPERT_TARGET = {"hnakra-wars": 0.6}


def novice(request: Request) -> Iterator[Figure]:
    """Play the novice against the random player."""
    yield from _swapping_seats(request, "novice", "random", request.games or 200, 0.9)


def expert(request: Request) -> Iterator[Figure]:
    """Play the expert against the novice."""
    target = _EXPERT_TARGET.get(request.game, 0.7)
    yield from _swapping_seats(request, "expert", "novice", request.games or 100, target)


def balance(request: Request) -> Iterator[Figure]:
    """Play the expert against itself."""
    sides, games = sides_of(request.game), request.games or 100
    results = play(request, dict.fromkeys(sides, "expert"), games)
    for side in sides:
        won = wins(side, results)
        even = 0.35 <= won / games <= 0.65
        yield Figure(f"expert v expert: {side} wins", share(won, games), "35% to 65%", even)
    if request.game == "hot-spot":
        stale = sum("stalemate" in result.reason.lower() for result in results)
        yield Figure("ended by stalemate", share(stale, games), "10% or less", stale <= games / 10)


def _swapping_seats(
    request: Request, strong: str, weak: str, games: int, target: float
) -> Iterator[Figure]:
    sides, total = sides_of(request.game), 0
    each = max(games // len(sides), 1)
    for side in sides:
        won = wins(side, play(request, {**dict.fromkeys(sides, weak), side: strong}, each))
        total += won
        yield Figure(f"{strong} as {side} v {weak}", share(won, each))
    played = each * len(sides)
    met = total >= target * played
    yield Figure(f"{strong} v {weak}", share(total, played), f"{target:.0%} or more", met)
