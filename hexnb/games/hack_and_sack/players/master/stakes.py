"""What units and cities are worth to the side that moves, and where troops are wanted. In VP."""

from functools import lru_cache

from hexnb.engine.caching import LazyTable
from hexnb.games.hack_and_sack.players.expert.assessment import assess
from hexnb.games.hack_and_sack.players.expert.lookups import Lookups
from hexnb.games.hack_and_sack.players.master.masks import masks_for
from hexnb.games.hack_and_sack.players.master.memo import Memo
from hexnb.games.hack_and_sack.players.master.pads import remoteness, waiting
from hexnb.games.hack_and_sack.players.master.style import Style
from hexnb.games.hack_and_sack.rules.combat import INFLUENCES
from hexnb.games.hack_and_sack.rules.deployment import spares
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import (
    COW,
    FRIGATE,
    HOPAT_CONG,
    KRYLON,
    LAND,
    SPACE,
    WATER,
    Counter,
)
from hexnb.players.arithmetic import add_up

# A city changes the lead by 2 VP at each tally, and by more if it decides who gets a Guard.
_TALLY, _GUARD = 2, 3
# How much of an enemy's strength bears on a city, by its distance.
_BEARING = 1.0, 1.0, 1.0, 0.7, 0.5, 0.3, 0.15
# A unit is as good as at a goal when it is so many MP away.
_AT_HAND = 1.5
# What the Krylons count of a city that they have yet to enter. With more, they put it off.
_PROSPECT = 0.5
# The cost of each hex between an empty Frigate and the pads, while there are troops to fetch.
_HOMING = 0.36


class Stakes:
    """All that stays the same while one side is laid out."""

    def __init__(self, state: State, style: Style) -> None:
        self.state, self.style, self.side = state, style, state.phasing
        self.setup = setup = state.setup
        self.masks = masks_for(setup)
        self.assessment = assessment = assess(state, self.side, style.doctrine)
        self.lookups, self.worth = assessment.lookups, assessment.worth
        left, tenure = assessment.turns_left, style.doctrine.tenure
        wait = setup.limit("guard-turn") - state.turn
        guard = _GUARD / wait if 0 < wait <= left else 0
        # A city that the Krylons enter in their next move, and one that they enter a turn later.
        self._soon = _TALLY * min(left, tenure) + guard
        self._later = _TALLY * max(0, min(left - 1, 0.8 * tenure)) + guard * (wait > 1)
        # What the Krylons lose with a city that they hold.
        self.city = _TALLY + self._soon
        self.pull = style.pull * min(1, left / 4)
        self.strength = {kind: _strength(counter) for kind, counter in setup.counters.items()}
        needs = self._needs()
        # The goals are known by their places in this list.
        self.needs = list(needs.values())
        self.nearness = {
            kind: _nearness(self.lookups, c.type, c.move, tuple(needs), style.fade)
            for kind, c in setup.counters.items()
            if c.side == self.side and c.type != SPACE
        }
        self._wanted = [city for city in setup.cities if needs[city] > 3] or [*setup.cities]
        self._homing = _HOMING * self._backlog() * min(1, max(0, left - 1) / 3)
        far = {pad: remoteness(state, pad) - 1.5 * len(waiting(state, pad)) for pad in setup.pads}
        self._pads = {pad: (far[pad] - min(far.values())) / 2 for pad in far}
        self.station: Memo[tuple[str, str, int], float] = Memo(self._station)

    def held(self, lost: float, refill: float) -> float:
        """Value a garrison, by the chance that it is thrown out and that a friend then steps in."""
        if self.side == KRYLON:
            return self.city - lost * (_TALLY + self._soon * (1 - 0.8 * refill))
        return self.city - lost * self._later * (1 - 0.7 * refill)

    def vacant(self, ours: float, theirs: float) -> float:
        """Value an empty city, by each side's chance of entering it in its next move."""
        if self.side == KRYLON:
            return _PROSPECT * self._soon * ours * (1 - 0.7 * theirs)
        return self.city - self._soon * theirs

    def front(self, goal: int, force: float) -> float:
        """Value the troops that are bound for a goal. Each adds less than the last."""
        need = self.needs[goal]
        return self.pull * need * force / (need + force)

    def _needs(self) -> dict[str, float]:
        """Give the strength that would be of use at each city, and at each enemy on the water."""
        state, foes, needs = self.state, self.assessment.foes, {}
        for city in self.setup.cities:
            distance, holder = self.lookups.distance[city], state.at.get(city)
            near = [
                self.strength[foe.kind] * _BEARING[distance[foe.hex]]
                for foe in foes
                if 0 < distance[foe.hex] < len(_BEARING) and state.counter(foe).type == LAND
            ]
            if holder and holder.side != self.side:
                need = 6 + 3 * state.counter(holder).defend + 1.5 * add_up(near)
                if self.side != KRYLON:
                    # New Jersey cannot spare a large force, so only a weak garrison draws it.
                    need = 40 / need
            elif self.side == KRYLON:
                need = (0.5 if holder else 5) + 1.5 * add_up(near)
            else:
                need = 1 + 0.6 * add_up(near)
            needs[city] = self.style.need * need
        for foe in foes:
            if state.counter(foe).type == WATER and self.side == KRYLON:
                needs[foe.hex] = needs.get(foe.hex, 0) + self.style.need * 12
        return needs

    def _backlog(self) -> float:
        """Say how busy the Frigates will be with new troops, from 0 to 1."""
        state, pads = self.state, self.setup.pads
        fleet = sum([state.role(unit) == FRIGATE for unit in state.units.values()])
        spare = spares(state, KRYLON)
        troops = sum([n for kind, n in spare.items() if self.setup.roles[kind] != FRIGATE])
        troops += sum([len(waiting(state, pad)) for pad in pads])
        return min(1, (troops + 1.5) / (2 * fleet + 1))

    def _station(self, place: tuple[str, str, int]) -> float:
        """Value a kind of spaceship in a hex with so many passengers."""
        kind, h, passengers = place
        distance = self.lookups.distance
        front = min([distance[city][h] for city in self._wanted], default=0)
        value = -(0.03 + 0.06 * passengers) * front * self.pull
        if self.setup.roles[kind] == FRIGATE:
            room = 1 - passengers / max(1, self.setup.counters[kind].capacity)
            value -= (
                room
                * self._homing
                * min([distance[pad][h] + far for pad, far in self._pads.items()], default=0)
            )
        return value


def _strength(counter: Counter) -> float:
    if counter.like in (COW, HOPAT_CONG):
        return 0
    return (2 * counter.attack + counter.defend) / 3 + (counter.like in INFLUENCES)


@lru_cache(maxsize=64)
def _nearness(
    lookups: Lookups, unit_type: str, move: int, goals: tuple[str, ...], fade: float
) -> LazyTable[str, tuple[float, ...]]:
    """Tabulate by hex what is left of each goal's pull."""
    ways, stride = [lookups.way_to(unit_type, goal) for goal in goals], (move + 3) / 2
    return LazyTable(
        lambda h: tuple([fade ** (max(0, way[h] - _AT_HAND) / stride) for way in ways])
    )
