"""The rules of thumb that the expert's prices rest on. The master tries others."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Temper:
    """The defaults are the expert's."""

    use: float = 1
    """What a unit's strength is worth, besides the points for its loss."""
    haste: float = 1
    """The share of an objective that is worth fighting for while the end is far off."""
    caution: float = 0
    """What an attack must gain, in ordinary units."""
    wariness: float = 1
    """How much it minds the danger in a hex."""
    exposure: float = 0.3
    """The share of that danger that counts when a unit moves up to attack."""
    urge: float = 0.25
    """What a turn's march is worth when there is time to spare."""
    cohesion: float = 0
    """What it costs to stand a hex farther from the nearest friends."""
    guards: float = 0.6
    """The worth of each further unit at an objective that is held, as a share of the last."""
    garrison: float = 0
    """How much it prefers a strong unit as the keeper of an objective."""
    loyalty: float | None = None
    """The share of an objective that its keeper risks by going to attack. With None, it stays."""
    favorite: str | None = None
    """An objective that draws more units than its points call for."""
    thrifty: bool = False
    """Whether it leaves needless units out of an attack, and out of an exchange."""
