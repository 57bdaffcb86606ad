"""Combat results tables, by ratio or by difference, on one die or the sum of two."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

from hexnb.engine.caching import cached
from hexnb.engine.errors import HexnbError

# A spreadsheet takes 1:2 for a time of day, and saves it as 01:02 or 1:02:00.
_RATIO = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,2})?) ?[:-] ?0?([1-9][0-9]?)(?::00(?: AM)?)?")
_DIFFERENCE = re.compile(r"[+-]?[0-9]{1,3}")
# Strengths are multiplied by factors like 0.1, which floats hold only nearly.
_NEARLY = 1e-9


def heading(typed: object) -> str:
    """Respell a column's heading as "3:2", "-1", "0" or "+2"."""
    text = str(typed).strip().replace("\u2212", "-")
    if ratio := _RATIO.fullmatch(text):
        return f"{float(ratio[1]):g}:{ratio[2]}"
    if _DIFFERENCE.fullmatch(text):
        return f"{int(text):+}" if int(text) else "0"
    raise HexnbError(f'{text[:40]!r} is neither odds like "2:1" nor a difference like "+2".')


@dataclass(frozen=True)
class CombatTable:
    """Columns from the attacker's worst to best, and a row for each roll from the lowest."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    dice: int
    by_ratio: bool
    thresholds: tuple[float, ...]

    @classmethod
    def of(cls, columns: Sequence[str], rows: Sequence[Sequence[str]], dice: int) -> "CombatTable":
        """Check that the parts fit together."""
        ratios = [":" in column for column in columns]
        if any(ratios) and not all(ratios):
            raise HexnbError("The columns must be all odds, or all differences.")
        parts = (column.partition(":") for column in columns)
        thresholds = tuple(float(left) / float(right or 1) for left, _, right in parts)
        if any(a >= b for a, b in pairwise(thresholds)):
            raise HexnbError("The columns must rise from left to right.")
        if len(rows) != 5 * dice + 1:
            raise HexnbError(
                f"With dice = {dice} the table needs {5 * dice + 1} rows, for the rolls from "
                f"{dice} to {6 * dice}, and it has {len(rows)}."
            )
        for number, row in enumerate(rows, 1):
            if len(row) != len(columns):
                raise HexnbError(f"Row {number} has {len(row)} results for {len(columns)} columns.")
        return cls(tuple(columns), tuple(map(tuple, rows)), dice, all(ratios), thresholds)

    def column(self, attack: float, defense: float) -> int:
        """Find the column, rounding for the defender and stopping at the table's ends."""
        if self.by_ratio:
            needs = [threshold * defense for threshold in self.thresholds]
        else:
            needs = [threshold + defense for threshold in self.thresholds]
        return max(bisect_right(needs, attack + _NEARLY) - 1, 0)

    def shifted(self, column: int, shift: int) -> int:
        """Move to the right by so many columns, stopping at the table's ends."""
        return min(max(column + shift, 0), len(self.columns) - 1)

    def result(self, column: int, roll: int) -> str:
        """Read the table. A modified roll stops at the first or the last row."""
        return self.rows[min(max(roll - self.dice, 0), len(self.rows) - 1)][column]

    @cached
    def _chances(self) -> dict[tuple[int, int], Mapping[str, float]]:
        return {}

    def chances(self, column: int, modifier: int = 0) -> Mapping[str, float]:
        """Give the chance of each result in a column."""
        known = self._chances
        if (column, modifier) not in known:
            falls = product(range(1, 7), repeat=self.dice)
            counts = Counter(self.result(column, sum(fall) + modifier) for fall in falls)
            known[column, modifier] = {code: n / 6**self.dice for code, n in counts.items()}
        return known[column, modifier]
