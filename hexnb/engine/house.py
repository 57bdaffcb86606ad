"""What a game may ask of its house rules. `kit.house_rules` has the answers."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from hexnb.engine.flow import Step
    from hexnb.engine.state import S, State, Unit


@dataclass(frozen=True)
class Label:
    """All that a file keeps of a rule."""

    name: str
    hook: str
    about: str


class House(Protocol):
    """One game's house rules, called in the order given. A game with none has no such object."""

    labels: tuple[Label, ...]
    missing: tuple[Label, ...]

    def has(self, *hooks: str) -> bool:
        """Say whether any rule waits at one of these hooks."""

    def cited(self, hook: str) -> str:
        """Name the rules at a hook, as a refusal or the log cites them."""

    def check_whole(self) -> None:
        """Refuse to play on without a rule that the game has been played with."""

    def announce(self, step: Step[Any]) -> None:
        """Log the rules in force."""

    def known_to(self, side: str, state: S) -> S:
        """Keep what a side knows. Choose its ways on this, or they would tell it a secret."""

    def cost(self, state: State[Any], unit: Unit, h: str, cost: float) -> float:
        """Price a step into a hex that the game's own rules allow. Infinity forbids it."""

    def enter(self, step: Step[Any], unit: Unit, h: str) -> str:
        """Tell the rules of a hex entered, and give the unit's fate: "", "stop" or "eliminate"."""

    def chances(self, state: State[Any], unit: Unit, h: str) -> tuple[Fraction, Fraction]:
        """Give a unit's chances, on entering a hex, of surviving and of being free to go on."""

    def battle(
        self, step: Step[Any], attackers: Iterable[Unit], defenders: Iterable[Unit]
    ) -> tuple[int, int]:
        """Give the columns and the pips in the attacker's favor."""

    def result(
        self,
        step: Step[Any],
        attackers: Iterable[Unit],
        defenders: Iterable[Unit],
        code: str,
        codes: Collection[str],
    ) -> str:
        """Give the result to apply in place of the table's, which is one of `codes`."""

    def phase(self, step: Step[Any]) -> None:
        """Tell the rules that a phase has begun."""

    def victory(self, step: Step[Any]) -> None:
        """Ask the rules whether the phase that has ended has decided the game."""
