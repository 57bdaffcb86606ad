"""Where a unit is worth having, apart from this turn's battles."""

from collections.abc import Mapping
from operator import mul

from hexnb.engine.caching import cached
from hexnb.games.hack_and_sack.players.expert.battle_planner import BattlePlanner
from hexnb.games.hack_and_sack.rules.combat import INFLUENCES, basic_column, shifted
from hexnb.games.hack_and_sack.rules.units import (
    ACCOUNTANT,
    BRUCE,
    CENTURION,
    FRIGATE,
    JERSEY,
    KRYLON,
    LAND,
    LAWYER,
    SENATOR,
    SPACE,
    WATER,
    Unit,
)
from hexnb.players.arithmetic import add_up

# The extra pull of the cities on the main front.
_FOCUS = 1.7
# The share of a unit's worth that its side fears to lose, and the full pull of a city.
_CAUTION = {KRYLON: 0.4, JERSEY: 0.6}
_PULL = {KRYLON: 5.0, JERSEY: 3.0}


class HexValues:
    """What each hex is worth to one unit."""

    def __init__(self, planner: BattlePlanner, unit: Unit) -> None:
        self.planner, self.unit, self.counter = planner, unit, planner.counters[unit.kind]
        self.assessment, self.lookups, self.setup = (
            planner.assessment,
            planner.lookups,
            planner.setup,
        )
        self.doctrine = doctrine = planner.doctrine
        # A Lawyer does his job by being attacked.
        caution = _CAUTION[unit.side] * doctrine.caution
        self.stake = caution * planner.worth(unit) / (2 if self.counter.like == LAWYER else 1)
        pulls = {LAND: self._cities, WATER: self._shores, SPACE: self._pads}[self.counter.type]()
        self.goals = {goal: pull for goal, pull in pulls.items() if pull > 0}
        fade = doctrine.fade ** (1 / max(1, self.counter.move if self.counter.type == SPACE else 3))
        self._on_foot = self.counter.type == LAND
        self._pulls = list(self.goals.values())
        self._faded = self.lookups.faded(self.counter.type, tuple(self.goals), fade)

    def worth(self, h: str) -> float:
        """Value ending the move in a hex."""
        assessment = self.assessment
        peril = assessment.peril[self.unit.kind, h]
        worth = max(map(mul, self._pulls, self._faded[h])) if self._pulls else 0.0
        if h in self.setup.cities:
            worth += assessment.holding(self.counter.type, h) * (1 - 0.3 * peril)
        elif self._on_foot:
            for city in self.lookups.cities_beside[h]:
                worth += self._support(h, city)
        if self._on_foot and h in assessment.contact:
            worth += self.snare(h) * self.doctrine.snare
        return worth - self.stake * peril

    def snare(self, h: str) -> float:
        """Value forcing an attack on this unit by enemies who are pinned, or tied to a city."""
        assessment, counters, role = self.assessment, self.planner.counters, self.counter.like
        caught = [
            foe
            for foe in assessment.state.beside(h)
            if (role == SENATOR or foe.hex in self.setup.cities)
            and assessment.hits[foe.kind] == (LAND,)
            and not any(map(self._friend_in, self.lookups.neighbors[foe.hex]))
        ]
        if not caught:
            return 0
        own = sum(counters[foe.kind].attack for foe in caught)
        attack = own + max(0, round((assessment.threat[LAND][h] - own) / 2))
        shift = self.setup.shifts.get(h, 0) + (INFLUENCES[role] if role == ACCOUNTANT else 0)
        column = shifted(basic_column(attack, self.counter.defend), shift)
        cities = assessment.city * sum(foe.hex in self.setup.cities for foe in caught)
        lives = add_up(assessment.worth[foe.kind] for foe in caught)
        prizes = {"Ax": lives + 0.7 * cities, "A-2": 0.7 * cities, "A-1": 0.7 * cities}
        results = self.lookups.results[h in self.setup.cities][column]
        return add_up(chance * prizes.get(result, 0) for result, chance in results)

    def aboard(self, h: str) -> float:
        """Value staying aboard a ship over a hex, which ties the ship up for another turn."""
        return 0.55 * max(map(mul, self._pulls, self._faded_aloft[h]), default=0) - 1

    @cached
    def _faded_aloft(self) -> Mapping[str, tuple[float, ...]]:
        return self.lookups.faded(SPACE, tuple(self.goals), 0.96)

    def goal(self, h: str) -> str | None:
        """Name the place that draws the unit most from a hex."""
        pulls = dict(zip(self.goals, map(mul, self._pulls, self._faded[h]), strict=True))
        return max(pulls, key=pulls.__getitem__, default=None)

    def _friend_in(self, h: str) -> Unit | None:
        other = self.planner.at.get(h)
        return other if other and other.side == self.unit.side and other != self.unit else None

    def _support(self, h: str, city: str) -> float:
        """Value standing beside a city: to refill it, to lead its garrison or to get in the way."""
        assessment, role, neighbors = self.assessment, self.counter.like, self.lookups.neighbors
        access = 1 if h in self.lookups.roads else 0.5
        spare = add_up(
            1 if n in self.lookups.roads else 0.5
            for n in neighbors[city]
            if (friend := self._friend_in(n)) and self.planner.counters[friend.kind].type == LAND
        )
        if not self._friend_in(city):
            return 0.05 * assessment.city * access / (1 + 2 * spare)
        talent = 0.6 if role in (BRUCE, CENTURION) else 0.0
        if role in (LAWYER, ACCOUNTANT, SENATOR):
            # These work on the attackers' hexes, so they belong on the side that is attacked.
            flanks = [
                n for n in neighbors[h] if n in neighbors[city] and n in self.setup.ground[LAND]
            ]
            foe, distance = assessment.besieger[city], self.lookups.distance
            exposed = [n for n in flanks if foe and distance[foe][n] <= distance[foe][city]]
            talent = 0.2 + 0.4 * sum(not self._friend_in(n) for n in exposed)
        siege = min(1, assessment.threat[LAND][city] / 6)
        return 0.2 * assessment.city * siege * (access / (1 + 2 * spare) + talent)

    def _cities(self) -> dict[str, float]:
        """Rate the cities for a land unit: those that can be won or lost, and lack troops."""
        planner, assessment, unit = self.planner, self.assessment, self.unit
        crowd = dict.fromkeys(self.setup.cities, 0.0)
        for other, city, strength in planner.troops:
            if other != unit.id:
                crowd[city] += strength
        pulls = {}
        for city in self.setup.cities:
            holder, threat = assessment.state.at.get(city), assessment.threat[LAND][city]
            if holder:
                counter = planner.counters[holder.kind]
                need = 4 + 2 * counter.defend + threat / 2
                pull = (1 if counter.type == LAND else 0.5) * 14 / (8 + need)
                pull *= 1 if self.counter.attack else 0.5
            elif self._friend_in(city):
                need, pull = threat, 0.8 * min(1, threat / 6)
            else:
                need, pull = 2 + threat, 1.3 if unit.side == KRYLON else assessment.pressure[city]
            lack = min(1, (need + 0.1) / (crowd[city] * self.doctrine.crowd + 1.5))
            pulls[city] = _PULL[unit.side] * self.doctrine.pull * pull * lack
        for city in self.doctrine.focus:
            pulls[city] *= _FOCUS
        return pulls

    def _shores(self) -> dict[str, float]:
        """Rate the enemies that a ship could sail to and attack."""
        counters, hits = self.planner.counters, self.assessment.hits[self.unit.kind]
        return {
            foe.hex: 3 if foe.hex in self.setup.cities or counters[foe.kind].type == WATER else 1.5
            for foe in self.assessment.foes
            if counters[foe.kind].type in hits
        }

    def _pads(self) -> dict[str, float]:
        """Rate the pads for an empty Frigate. Other spaceships stay near cities under threat."""
        unit, state, distance = self.unit, self.planner.state, self.lookups.distance
        if state.role(unit) != FRIGATE:
            return {
                c: p
                for c, p in self.assessment.pressure.items()
                if c not in self.assessment.state.at
            }
        if state.cargo(unit) or self.assessment.turns_left < 1:
            return {}
        roles = state.setup.roles
        rivals = [u for u in state.units.values() if roles[u.kind] == FRIGATE and u.id != unit.id]
        pulls = {}
        for pad in self.setup.pads:
            waiting = sum(state.role(u) != FRIGATE for u in state.on_pad(pad))
            ahead = sum(
                distance[pad][u.hex] < distance[pad][unit.hex] and not state.cargo(u)
                for u in rivals
            )
            pulls[pad] = (2 + 2 * waiting) / (1 + ahead)
        return pulls
