"""The weights by which the master lays out each side."""

from typing import NamedTuple

from hexnb.games.hack_and_sack.players.expert.doctrine import Doctrine
from hexnb.games.hack_and_sack.rules.units import JERSEY, KRYLON


class Style(NamedTuple):
    """Worths are in VP."""

    doctrine: Doctrine
    """What units are worth, and for how many turns a city is expected to stay taken."""
    caution: float
    """The fear of losing a unit to the enemy's reply, as a share of the expected loss."""
    vigilance: float
    """The same for a city."""
    pull: float
    """The worth of a point of strength at a city that has no other troops."""
    need: float
    """A factor on the strength that a city can use."""
    fade: float
    """What a city keeps of its pull for each turn that it takes to get there."""
    garrison: float
    """How much of a garrison's strength counts toward that pull."""
    effort: int
    """The work of the search, for each unit that can move."""


STYLES = {
    KRYLON: Style(
        Doctrine(tenure=4.7, jersey_life=2.5, krylon_life=0.6, frigate=4),
        caution=0.55,
        vigilance=1,
        pull=2.5,
        need=0.75,
        fade=0.76,
        garrison=0.9,
        effort=560,
    ),
    JERSEY: Style(
        Doctrine(tenure=4.1, jersey_life=1, krylon_life=1.7, frigate=6),
        caution=0.55,
        vigilance=0.7,
        pull=1.1,
        need=1.05,
        fade=0.77,
        garrison=0.3,
        effort=520,
    ),
}
