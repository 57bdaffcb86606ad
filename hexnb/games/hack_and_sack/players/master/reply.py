"""What the enemy could do in its next turn to a side that has been laid out."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations
from math import sqrt
from typing import NamedTuple

from hexnb.games.hack_and_sack.players.expert.lookups import lookups_for
from hexnb.games.hack_and_sack.players.master.masks import masks_for
from hexnb.games.hack_and_sack.players.master.memo import Memo
from hexnb.games.hack_and_sack.players.master.stakes import Stakes
from hexnb.games.hack_and_sack.rules.combat import basic_column, shifted
from hexnb.games.hack_and_sack.rules.components import Setup
from hexnb.games.hack_and_sack.rules.deployment import HopatCongAmbush, spares_like
from hexnb.games.hack_and_sack.rules.retreat import ways_back
from hexnb.games.hack_and_sack.rules.routes import routes
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import (
    BRUCE,
    CENTURION,
    COW,
    FRIGATE,
    HOPAT_CONG,
    JERSEY,
    KRYLON,
    LAND,
    SPACE,
    Unit,
)
from hexnb.players.arithmetic import add_up

Danger = tuple[float, float]
"""The chances that a unit is killed, and that it is killed or leaves its hex."""
# The chance that a unit gets to a hex beyond one traffic roll, or that a garrison leaves its city.
_TRAFFIC, _SORTIE = 0.5, 0.3


class _Threat(NamedTuple):
    """One enemy, and the hexes that it could be in after its move."""

    kind: str
    start: str | None
    """Its hex, unless it would come by air or from nowhere."""
    chance: float
    """The chance that it is alive and able."""
    sure: int
    doubtful: int
    attention: float
    """The chance that it picks any one of its targets."""

    def arrives(self, hexes: int) -> float:
        """Give its chance of getting to any of some hexes."""
        if self.sure & hexes:
            return self.chance
        return _TRAFFIC * self.chance if self.doubtful & hexes else 0


class Reply:
    """An estimate from the enemy's reach past one layout, which serves for those like it too."""

    def __init__(self, stakes: Stakes, state: State, killed: Mapping[str, float]) -> None:
        """`state` has the side in its new places, and `killed` its chance of a kill in each hex."""
        self.stakes, self.state, self.masks = stakes, state, stakes.masks
        self._ours = [u.hex for u in state.standing() if u.side == stakes.side]
        self._killed = killed
        is_over = stakes.side == JERSEY and not stakes.assessment.turns_left
        self._threats = [] if is_over else [*self._on_the_map(), *self._from_above()]
        self._menaces: Memo[tuple[str, str], list[_Threat]] = Memo(self._menacing)
        self.approaches: Memo[tuple[str, str], int | None] = Memo(self._approaches)
        self.danger: Memo[tuple[str, str, int, float], Danger] = Memo(self._danger)
        self.entry: Memo[tuple[str, int], float] = Memo(self._entry)

    def _threat(
        self, kind: str, start: str | None, chance: float, sure: int, doubtful: int = 0
    ) -> _Threat:
        masks, counter = self.masks, self.state.setup.counters[kind]
        hits, at = self.stakes.assessment.hits[kind], self.state.at
        targets = [
            h
            for h in self._ours
            if masks.disc[h, counter.range] & sure and self.state.counter(at[h]).type in hits
        ]
        return _Threat(kind, start, chance, sure, doubtful, 1 / sqrt(max(1, len(targets))))

    def _on_the_map(self) -> Iterator[_Threat]:
        state, masks = self.state, self.masks
        for foe in [*state.standing(), *state.roster.berths.values()]:
            if foe.side == self.stakes.side:
                continue
            able, here = 1 - self._killed.get(foe.hex, 0), masks.bit[foe.hex]
            if foe.confused or state.role(foe) == COW:
                yield self._threat(foe.kind, foe.hex, able / 2, here)
                continue
            reach = [here, 0]
            for h, (rolls, _, _) in routes(state, foe).items():
                if rolls < 2:
                    reach[rolls] |= masks.bit[h]
            # Our own units may yet move out of its way.
            sure = reach[0] | masks.of(h for h in self._ours if masks.ring[h] & reach[0])
            sure &= masks.ground[state.counter(foe).type]
            if foe.hex in state.setup.cities and state.counter(foe).range == 1:
                yield self._threat(foe.kind, foe.hex, able * (1 - _SORTIE), here)
                able *= _SORTIE
            yield self._threat(foe.kind, foe.hex, able, sure, reach[1])

    def _from_above(self) -> Iterator[_Threat]:
        """Count the passengers, the troops that ships could fetch, and the Hopat Cong."""
        state, masks, side = self.state, self.masks, self.stakes.side
        distance = self.stakes.lookups.distance
        for ship in state.units.values():
            counter = state.counter(ship)
            if ship.side == side or not counter.capacity:
                continue
            able = 1 - self._killed.get(ship.hex, 0)
            lifts = [(unit, 0, 1.0) for unit in state.cargo(ship)]
            if counter.like == FRIGATE:
                others = [
                    (u, distance[ship.hex][u.hex], 0.8 if u.hex in state.setup.pads else 0.25)
                    for u in state.units.values()
                    if u.side == ship.side and not u.carrier and u.hex not in state.setup.cities
                    if state.counter(u).type == LAND
                ]
                lifts += sorted(others, key=lambda lift: lift[1])
            for unit, used, chance in lifts[: counter.capacity]:
                left = 0 if ship.confused else counter.move
                if used <= left:
                    hexes = _within(state.setup, unit.hex, left - used + 2)
                    hexes &= masks.ground[state.counter(unit).type]
                    yield self._threat(unit.kind, None, able * chance, hexes)
        if side == KRYLON and HopatCongAmbush().is_due(state):
            for kind, count in spares_like(state, HOPAT_CONG).items():
                yield from [self._threat(kind, None, 1, masks.ground[LAND])] * count

    def _menacing(self, place: tuple[str, str]) -> list[_Threat]:
        """List the enemies that could attack a type of unit in a hex."""
        unit_type, h = place
        hits, counters = self.stakes.assessment.hits, self.state.setup.counters
        return [
            threat
            for threat in self._threats
            if unit_type in hits[threat.kind]
            and threat.arrives(self.masks.disc[h, counters[threat.kind].range])
        ]

    def _approaches(self, place: tuple[str, str]) -> int | None:
        """Give the sides from which a kind of unit could be attacked in a hex, if it could."""
        kind, h = place
        threats, sides = self._menaces[self.state.setup.counters[kind].type, h], 0
        for threat in threats:
            sides |= threat.sure | threat.doubtful
        return sides & self.masks.ring[h] if threats else None

    def _danger(self, place: tuple[str, str, int, float]) -> Danger:
        """Guess what becomes of a kind of unit in a hex, with some open sides and a shift."""
        kind, h, sides, shift = place
        setup, counters = self.state.setup, self.state.setup.counters
        close = far = bodies = heed = led = 0.0
        sure = doubtful = 0
        for threat in self._menaces[counters[kind].type, h]:
            counter = counters[threat.kind]
            if counter.range > 1:
                chance = threat.arrives(self.masks.disc[h, counter.range])
                far += chance * counter.attack
            elif chance := threat.arrives(sides):
                close += chance * counter.attack
                bodies += chance
                sure |= threat.sure & sides
                doubtful |= threat.doubtful & sides
            heed += chance * counter.attack * threat.attention
            if counter.like in (BRUCE, CENTURION):
                led = max(led, chance)
        if not heed:
            return 0, 0
        heed /= close + far
        room = (open_to := sure | doubtful).bit_count()
        attack = far + close * min(1, 1.1 * room / bodies) if bodies else far
        trap = 0.0
        for hexes, count in pincers(setup, counters[kind].type, h):
            if hexes & open_to == hexes:
                arrive = _TRAFFIC ** (hexes & ~sure).bit_count()
                trap = max(trap, arrive * min(1, bodies / count) ** count)
        shift += led + setup.shifts.get(h, 0)
        dead, beaten, dazed = _odds(setup, attack, counters[kind].defend, shift, h in setup.cities)
        return heed * (dead + trap * beaten), heed * (dead + beaten + 0.3 * dazed)

    def _entry(self, place: tuple[str, int]) -> float:
        """Guess the chance that the enemy could enter a city, were it empty, past some units."""
        city, guards = place
        masks, setup, kept_out = self.masks, self.state.setup, 0.95
        gates = masks.ring[city] & ~guards & ~masks.beside(guards)
        for threat in self._threats:
            counter, start = setup.counters[threat.kind], threat.start
            if start == city or threat.sure == masks.bit.get(start or ""):
                continue
            if counter.like == HOPAT_CONG or (counter.side == KRYLON and counter.type != LAND):
                continue
            if not masks.bit[city] & masks.ground[counter.type]:
                continue
            if start is None or counter.type != LAND:
                chance = threat.arrives(masks.bit[city]) * (0.5 if counter.type == SPACE else 0.8)
            elif start in setup.neighbors[city]:
                rolls = setup.networks[LAND].links[start][city][2]
                chance = threat.chance * _TRAFFIC**rolls
            else:
                chance = 0.7 * threat.arrives(gates)
            kept_out *= 1 - chance
        return 1 - kept_out


@lru_cache(maxsize=1 << 12)
def _within(setup: Setup, h: str, radius: int) -> int:
    """Give the hexes that are no farther than so many from a hex or a pad."""
    masks = masks_for(setup)
    if h in setup.pads:
        found = 0
        for gate in setup.map.gates(h):
            found |= masks.disc[gate, radius - 1]
        return found
    return masks.disc[h, radius]


@lru_cache(maxsize=1 << 12)
def pincers(setup: Setup, unit_type: str, h: str) -> tuple[tuple[int, int], ...]:
    """List the hexes, one or two, from which attackers leave no retreat, with their count."""
    kind = next(kind for kind, counter in setup.counters.items() if counter.type == unit_type)
    at = {h: Unit(kind, kind, "", h)}
    return tuple(
        (masks_for(setup).of(hexes), count)
        for count in (1, 2)
        for hexes in combinations(setup.neighbors[h], count)
        if not any(ways_back(setup, at, h, hexes, 1))
    )


def _odds(
    setup: Setup, attack: float, defend: int, shift: float, city: bool
) -> tuple[float, float, float]:
    """Give the chances of death, retreat and Confusion, between the columns that are nearest."""
    whole = max(1, int(attack))
    low, high = basic_column(whole, defend), basic_column(whole + 1, defend)
    place = low + (high - low) * max(0, attack - whole) + shift
    column, share, comes = int(place // 1), place % 1, min(1, attack)
    table = _table(setup, city)
    left, right = table[shifted(column, 0)], table[shifted(column, 1)]
    a, b = comes * (1 - share), comes * share
    return a * left[0] + b * right[0], a * left[1] + b * right[1], a * left[2] + b * right[2]


@lru_cache(maxsize=8)
def _table(setup: Setup, city: bool) -> list[list[float]]:
    return [
        [
            add_up(chance for result, chance in column if result.startswith(effect))
            for effect in ("Dx", "D-", "Dc")
        ]
        for column in lookups_for(setup).results[city]
    ]
