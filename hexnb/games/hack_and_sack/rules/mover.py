"""How a kind of unit gets about, and the steps open to it (VII)."""

from collections.abc import Collection
from dataclasses import dataclass

from hexnb.games.hack_and_sack.rules.terrain import Network
from hexnb.kit.paths import Leg


@dataclass(slots=True)
class Mover:
    """What decides where a kind of unit can go, and stays the same until the enemy moves."""

    network: Network
    flies: bool
    rivals: tuple[str, ...]
    """The hexes of the enemies of its own type."""
    zone: frozenset[str]
    """VII: their zone of control."""
    held: frozenset[str]
    """V.8: the hexes in which the Senator holds it."""
    halts: frozenset[str]
    """The hexes that end its move."""


def legs(
    network: Network,
    blocked: Collection[str],
    halts: Collection[str],
    h: str,
    among: Collection[str] | None = None,
) -> list[Leg[str]]:
    """VII: each step open from a hex: its MP, its traffic rolls, and if it ends the move.

    With `among`, only steps to those places are considered.
    """
    links, found = network.links[h], []
    for to in links if among is None else among:
        if to in links and to not in blocked:
            _, cost, rolls = links[to]
            found.append((to, cost, rolls, to in halts))
    return found
