"""The weights by which a side is played. The master tries the expert under others."""

from typing import NamedTuple


class Doctrine(NamedTuple):
    """The defaults are the expert's. Worths are in VP, and a default of 1 is a factor."""

    tenure: float = 5
    """The turns for which a city is expected to stay taken."""
    ousting: float = 1
    """The worth of throwing a garrison out, which may only be replaced."""
    parking: float = 0.8
    """How well a spaceship holds a city, against a land unit."""
    jersey_life: float = 1
    krylon_life: float = 1
    """The work that a unit of each side would have done, had it lived."""
    frigate: float = 4
    """What a Frigate is worth for carrying troops."""
    caution: float = 1
    """The fear of being attacked."""
    snare: float = 1
    """The hope that an enemy will have to attack at bad odds."""
    pull: float = 1
    """How strongly cities draw land units."""
    fade: float = 0.72
    """What a goal keeps of its pull for each turn that it takes to get there."""
    crowd: float = 1
    """How soon a city is thought to have enough troops around it."""
    focus: tuple[str, ...] = ()
    """The cities of the main front."""
    traffic: float = 1.5
    """The cost of an attacker that is held up, and leaves the others to fight alone."""
    pincer: float = 0
    """The worth of opening an assault from a hex whose far side a friend can reach."""
    errand: float = 1.5
    """The cost of a Frigate that fights, and so is not fetching troops."""
    fare: float = 1.5
    """The least that a unit must gain by an airlift across the map."""
    leaders: float = 1.5
    """The strength that a Centurion is thought to add, when the pads are filled."""
    boats: float = 2.5
    """The strength that a water unit is thought to lack."""


EXPERT = Doctrine()
