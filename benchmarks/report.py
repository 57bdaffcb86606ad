"""What a benchmark is asked, and how it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, stdev

from hexnb.analysis.simulation import wilson

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Request:
    """The game to measure, the first seed, and the number of games if not the usual one."""

    game: str
    seed: int
    games: int | None
    jobs: int | None


@dataclass(frozen=True)
class Figure:
    """One line of the report. With no target, `met` is None."""

    what: str
    value: str
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "met", False: "MISSED", None: ""}[self.met]
        return f"  {self.what:<46} {self.value:<30} {self.target:<16} {verdict}".rstrip()


def share(count: int, total: int) -> str:
    """Write a proportion with its 95% Wilson interval."""
    low, high = wilson(count / total, total)
    return f"{count / total:.0%} ({low:.0%}-{high:.0%}) of {total}"


def mean(values: Sequence[float], digits: int = 0) -> str:
    """Write a mean with its 95% interval."""
    half = _Z * stdev(values) / sqrt(len(values)) if len(values) > 1 else 0
    return f"{fmean(values):,.{digits}f} +/- {half:,.{digits}f}"
