"""Sources of chance. Rules cannot tell them apart, so play, forced dice and odds share one path."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from hashlib import blake2b
from math import prod
from typing import Protocol, TypeVar

from hexnb.engine.errors import HexnbError, whole_number

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Roll:
    """One die as it fell, or as a cell forced it."""

    label: str
    value: int
    forced: bool = False


class Dice(Protocol):
    """What a step of the game draws on."""

    def pick(self, count: int) -> int:
        """Draw a number below `count`, each as likely as the next."""


def derive(*parts: object) -> int:
    """Hash the parts to 64 bits, the same on every machine and Python."""
    return _hashed(":".join(map(str, parts)))


def _hashed(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "big")


class SeededDice:
    """The game's own dice. Draw number n depends on the seed and on n, and on nothing else."""

    def __init__(self, seed: int, drawn: int = 0) -> None:
        self.seed = seed
        self.drawn = drawn

    def pick(self, count: int) -> int:
        """Draw a number below `count`."""
        self.drawn += 1
        return _hashed(f"dice:{self.seed}:{self.drawn}") % count


def faces(dice: object) -> list[int]:
    """Check the dice that a caller wants to force."""
    if dice is None:
        return []
    if not isinstance(dice, Iterable):
        raise HexnbError(f"dice must be a list of faces, like [3, 6], not {dice!r}.")
    return [whole_number("A forced die", face, 1, 6) for face in dice]


class _Odometer:
    """Dice that fall a different way on each run, until every way has been seen."""

    def __init__(self) -> None:
        self.draws: list[int] = []
        self.counts: list[int] = []
        self.at = 0

    def pick(self, count: int) -> int:
        if self.at == len(self.draws):
            self.draws.append(0)
            self.counts.append(count)
        self.at += 1
        return self.draws[self.at - 1]

    def advance(self) -> bool:
        self.at = 0
        while self.draws and self.draws[-1] + 1 == self.counts[-1]:
            self.draws.pop()
            self.counts.pop()
        if self.draws:
            self.draws[-1] += 1
        return bool(self.draws)


def every_fall(run: Callable[[Dice], T]) -> Iterator[tuple[Fraction, T]]:
    """Call `run` once for each way its dice can fall, and yield the chance and what it returned."""
    dice = _Odometer()
    while True:
        outcome = run(dice)
        yield Fraction(1, prod(dice.counts)), outcome
        if not dice.advance():
            return
