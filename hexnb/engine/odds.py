"""The chances of a battle, found by fighting it with every fall of the dice, and of a game."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from html import escape

from hexnb.engine.dice import Dice, every_fall
from hexnb.engine.flow import Step
from hexnb.engine.state import S
from hexnb.engine.words import percent


@dataclass(frozen=True)
class Odds:
    """What an attack would do: its column, how that was found, and the exact chances."""

    column: str
    chances: Mapping[str, Fraction]
    losses: Mapping[str, Fraction]
    working: tuple[str, ...]
    assumptions: tuple[str, ...]

    def _repr_html_(self) -> str:
        def row(title: str, chances: Mapping[str, Fraction]) -> str:
            cells = ", ".join(f"{name}: {c} ({percent(c)})" for name, c in chances.items())
            return f"<li>{title}: {escape(cells or 'nobody')}</li>"

        notes = "".join(f"<li>{escape(line)}</li>" for line in self.working + self.assumptions)
        rows = row("Results", self.chances) + row("Destroyed", self.losses)
        return f"<b>Column {escape(self.column)}</b><ul>{notes}{rows}</ul>"


class WinChances(dict[str, float]):
    """Each side's chance of winning, with a draw shared out. `method` says how it was found."""

    def __init__(self, chances: Mapping[str, float], method: str) -> None:
        super().__init__(chances)
        self.method = method

    def _repr_html_(self) -> str:
        cells = ", ".join(f"{side} {chance:.0%}" for side, chance in self.items())
        return f"<b>{escape(cells)}</b><br>{escape(self.method)}"


def weigh(
    state: S, fight: Callable[[Step[S]], str]
) -> tuple[dict[str, Fraction], dict[str, Fraction]]:
    """Run `fight` over all dice. Give the chance of each result it returns, and of each loss."""

    def run(dice: Dice) -> tuple[str, S]:
        step = Step(state, dice)
        return fight(step), step.state

    chances: dict[str, Fraction] = defaultdict(Fraction)
    losses: dict[str, Fraction] = defaultdict(Fraction)
    for chance, (result, after) in every_fall(run):
        chances[result] += chance
        for name in state.units:
            if name not in after.units:
                losses[name] += chance
    return dict(chances), dict(losses)
