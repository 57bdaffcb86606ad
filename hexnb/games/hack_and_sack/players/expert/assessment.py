"""What things are worth to one side, and what the enemy threatens. All worths are in VP."""

from functools import cache, lru_cache

from hexnb.engine.caching import LazyTable
from hexnb.games.hack_and_sack.players.expert.doctrine import Doctrine
from hexnb.games.hack_and_sack.players.expert.enemy_reach import EnemyReach, enemy_reach
from hexnb.games.hack_and_sack.players.expert.lookups import lookups_for
from hexnb.games.hack_and_sack.rules.combat import basic_column, shifted
from hexnb.games.hack_and_sack.rules.components import Setup
from hexnb.games.hack_and_sack.rules.house_moves import is_ruled
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.targets import range_of, targets_from, types_hit_by
from hexnb.games.hack_and_sack.rules.units import (
    ACCOUNTANT,
    BRUCE,
    CENTURION,
    COW,
    FRIGATE,
    HOPAT_CONG,
    JERSEY,
    KRYLON,
    LAND,
    LAWYER,
    SPACE,
    Unit,
)
from hexnb.players.arithmetic import add_up

# What a unit's own rules add to its worth.
_TALENT = {BRUCE: 1.5, CENTURION: 1.0, ACCOUNTANT: 0.5, LAWYER: 0.5}


class Assessment:
    """All that stays the same while one side moves. Its `state` holds only the enemy's units."""

    def __init__(
        self,
        setup: Setup,
        side: str,
        turn: int,
        condition: str,
        enemies: tuple[Unit, ...],
        ruled: EnemyReach | None,
        doctrine: Doctrine,
    ) -> None:
        self.doctrine = doctrine
        self._ruled = ruled
        units = {unit.id: unit for unit in enemies}
        self.state = State(
            setup=setup, turn=turn, phase="", units=units, score={}, condition=condition
        )
        self.setup, self.side, self.lookups = setup, side, lookups_for(setup)
        self.foes, self.roles = self.state.standing(), setup.roles
        # Nothing but a Frigate can leave a pad by itself.
        self._at_large = [
            u for u in enemies if u.hex not in setup.pads or self.roles[u.kind] == FRIGATE
        ]
        self.contact = {h for foe in self.foes for h in self.lookups.neighbors[foe.hex]}
        self.turns_left = max(0, (setup.scenario.turn_limit or turn + 99) - turn)
        # A city held when the Guard is called up also decides who gets that Guard.
        guard = 3.0 if 0 < setup.limit("guard-turn") - turn <= min(2, self.turns_left) else 0.0
        # What holding one city is worth. It changes the lead by 2 VP a turn.
        self.city = 2.0 * min(self.turns_left, doctrine.tenure) + guard
        self.worth = {kind: self._worth(kind) for kind in setup.counters}
        self.hits = {
            kind: types_hit_by(setup, kind) if counter.attack else ()
            for kind, counter in setup.counters.items()
        }
        self.threat = {t: self._threats(t) for t in setup.ground}
        self.pressure = {city: self._pressure(city) for city in setup.cities}
        self.besieger: LazyTable[str, str | None] = LazyTable(self._besieger)
        self.relief = {city: self._relief(city) for city in setup.cities}
        self._risk = cache(self._risk_of)
        self.peril: LazyTable[tuple[str, str], float] = LazyTable(self._peril)
        # The enemies that a kind of unit must or may attack from a hex.
        self.targets: LazyTable[tuple[str, str], tuple[list[str], bool]] = LazyTable(self._targets)

    def _worth(self, kind: str) -> float:
        """The VP for killing a unit, and the work it would have done. Krylons come back."""
        counter = self.setup.counters[kind]
        if counter.like in (COW, HOPAT_CONG):
            return 0.3 if counter.like == COW else counter.attack
        strength = counter.attack * counter.range**0.5 + counter.defend
        use = 1.5 + 0.7 * strength if counter.side == JERSEY else 0.5 + 0.4 * strength
        use *= self.doctrine.jersey_life if counter.side == JERSEY else self.doctrine.krylon_life
        use += self.doctrine.frigate if counter.like == FRIGATE else _TALENT.get(counter.like, 0)
        return float(counter.attack + use * min(1, self.turns_left / 6))

    def _arrival(self, foe: Unit, h: str, within: int) -> float:
        """Guess the chance that an enemy can get within so many hexes of one in its next move."""
        counter, lookups = self.setup.counters[foe.kind], self.lookups
        gap = lookups.distance[h][foe.hex] - within
        if foe.carrier:
            if self._ruled and (able := self._ruled.chance(foe, h, within)) is not None:
                return 0.5 * able
            return 0.5 if gap <= self.state.counter(self.state.units[foe.carrier]).move + 1 else 0
        if gap <= 0:
            return 1
        if foe.confused or self.roles[foe.kind] == COW:
            return 0
        by_road = counter.type == LAND and foe.hex in lookups.roads
        if self._ruled and (able := self._ruled.chance(foe, h, within)) is not None:
            chance = able * (0.25 if by_road and gap > counter.move else 0.6)
        elif gap <= counter.move:
            chance = 0.6
        else:
            chance = 0.25 if by_road and gap <= 1.6 * counter.move else 0
        return chance / 3 if foe.hex in self.setup.cities else chance

    def _threats(self, unit_type: str) -> LazyTable[str, float]:
        """Give the Attack that may be brought against a unit of a type, by hex."""
        state = self.state
        armed = [
            (foe, state.counter(foe).attack, state.counter(foe).range)
            for foe in self._at_large
            if unit_type in self.hits[foe.kind]
        ]
        return LazyTable(
            lambda h: add_up([a * self._arrival(foe, h, far) for foe, a, far in armed])
        )

    def _pressure(self, city: str) -> float:
        """Guess the chance that the enemy would walk or land in a city that was left empty."""
        safe = 0.85
        for foe in self._at_large:
            if self.state.counter(foe).type == LAND and foe.hex != city:
                safe *= 1 - self._arrival(foe, city, 0)
            elif self.roles[foe.kind] == FRIGATE:
                if self._ruled and (able := self._ruled.chance(foe, city, 1)) is not None:
                    safe *= 0.9 - 0.4 * able
                    continue
                in_reach = self.lookups.distance[city][foe.hex] <= self.state.counter(foe).move + 1
                safe *= 0.5 if in_reach else 0.9
        return 1 - safe

    def _besieger(self, city: str) -> str | None:
        """Find the hex of the nearest enemy that could attack a garrison."""
        hexes = (foe.hex for foe in self.foes if LAND in self.hits[foe.kind])
        return min(hexes, key=self.lookups.distance[city].__getitem__, default=None)

    def _relief(self, city: str) -> float:
        """Guess the chance that the enemy could refill a city whose garrison was thrown out."""
        empty = 1.0
        for foe in self.foes:
            if foe.hex in self.setup.cities or foe.confused or self.roles[foe.kind] == COW:
                continue
            if self.state.counter(foe).type != LAND:
                if foe.side == JERSEY:
                    empty *= 1 - 0.5 * self._arrival(foe, city, 0)
            elif self.lookups.distance[city][foe.hex] == 1:
                fails = 0.1 if foe.hex in self.lookups.roads else 0.5
                if self._ruled and (able := self._ruled.chance(foe, city, 0)) is not None:
                    fails += (1 - fails) * (1 - able)
                empty *= fails
            else:
                empty *= 1 - 0.3 * self._arrival(foe, city, 0)
        return 1 - empty

    def _peril(self, place: tuple[str, str]) -> float:
        """Guess the chance that a kind of unit is killed in a hex before it moves again."""
        kind, h = place
        counter = self.setup.counters[kind]
        if h in self.setup.pads or (self.side == JERSEY and not self.turns_left):
            return 0
        threat = self.threat[counter.type][h]
        if threat < 1:
            return 0
        column = basic_column(int(threat), counter.defend)
        if h in self.setup.shifts:
            column = shifted(column, self.setup.shifts[h])
        return self._risk(column, h in self.setup.cities)

    def _risk_of(self, column: int, city: bool) -> float:
        """Guess the chance that an attack in a column kills."""
        results = self.lookups.results[city][column]
        deadly = {"Dx": 1.0, "D-1": 0.4, "D-2": 0.4}
        return add_up(chance * deadly.get(result, 0) for result, chance in results)

    def _targets(self, place: tuple[str, str]) -> tuple[list[str], bool]:
        kind, h = place
        if h in self.setup.pads:
            return [], False
        state = self.state
        foes, obliged, _ = targets_from(self.setup, state.condition, state.at, kind, h)
        hexes = [foe.hex for foe in foes]
        if len(hexes) > 1 and range_of(self.setup, state.condition, kind) > 1:
            # Between equal targets, a unit that fires from afar prefers the oldest.
            hexes = [n for n in state.at if n in hexes]
        return hexes, obliged

    def holding(self, unit_type: str, city: str) -> float:
        """Value having a unit in a city. Only Krylons need one there to score."""
        if self.side == KRYLON:
            return self.city + 2 if unit_type == LAND else -2
        grip = self.doctrine.parking if unit_type == SPACE else 1
        return self.city * self.pressure[city] * grip


_assessment = lru_cache(maxsize=8)(Assessment)


def assess(state: State, side: str, doctrine: Doctrine) -> Assessment:
    """Size up a position for one side."""
    enemies = tuple(unit for unit in state.units.values() if unit.side != side)
    ruled = enemy_reach(state, enemies) if state.setup.house and is_ruled(state) else None
    return _assessment(state.setup, side, state.turn, state.condition, enemies, ruled, doctrine)
