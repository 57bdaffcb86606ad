"""Weighing battles on a scratch map, and sharing the targets out among the attackers."""

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from hexnb.engine.caching import cached
from hexnb.games.hack_and_sack.players.expert.assessment import assess
from hexnb.games.hack_and_sack.players.expert.doctrine import Doctrine
from hexnb.games.hack_and_sack.rules import combat
from hexnb.games.hack_and_sack.rules.combat import INFLUENCES, basic_column, influences, shifted
from hexnb.games.hack_and_sack.rules.components import COLUMNS
from hexnb.games.hack_and_sack.rules.retreat import ways_back
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import (
    COW,
    JERSEY,
    LAND,
    Unit,
)
from hexnb.players.arithmetic import add_up

# The VP that being Confused or driven back is taken to cost.
_SETBACK = 0.3


class BattlePlanner:
    """One side's coming attacks. Units are tried out in `at`, whatever their own `hex` says."""

    def __init__(self, state: State, side: str, doctrine: Doctrine) -> None:
        self.state, self.side, self.setup = state, side, state.setup
        self.assessment = assess(state, side, doctrine)
        self.doctrine = doctrine
        self.lookups, self.counters = self.assessment.lookups, state.setup.counters
        self.at = {unit.hex: unit for unit in state.standing()}
        self.roles = state.setup.roles
        self.cargo = [unit for unit in state.units.values() if unit.carrier]
        # The hex of each defender, and the hexes of its attackers.
        self.battles: dict[str, list[str]] = {}
        self._terrain, self._ruled = state.setup.shifts, combat.is_ruled(state)
        self._tried: dict[tuple[object, ...], list[tuple[str, float]]] = {}
        self._pair_off()

    @cached
    def troops(self) -> list[tuple[str, str, float]]:
        """The side's spare land units that are near a city: id, city and strength."""
        found = []
        for unit in self.state.units.values():
            counter = self.counters[unit.kind]
            spare = unit.carrier or unit.hex not in self.setup.cities
            if unit.side == self.side and counter.type == LAND and spare:
                strength = (2 * counter.attack + counter.defend) / 3
                found += [(unit.id, city, strength) for city in self.lookups.nearest_city[unit.hex]]
        return found

    @cached
    def _claimed(self) -> Container[str]:
        """The cities that would be of use if emptied. Krylons need troops at hand to follow up."""
        return self.setup.cities if self.side == JERSEY else {city for _, city, _ in self.troops}

    @contextmanager
    def lifted(self, unit: Unit) -> Iterator[None]:
        """Take a unit off the scratch map for a while."""
        if not self.state.on_map(unit):
            yield
            return
        target = self.dismiss(unit.hex)
        del self.at[unit.hex]
        yield
        self.at[unit.hex] = unit
        if target:
            self.battles[target].append(unit.hex)

    def concentrate(self, fixed: Container[str]) -> None:
        """Let each unit change its mind, then try turning all that can on one enemy."""
        for h in [h for attackers in self.battles.values() for h in attackers if h not in fixed]:
            self.dismiss(h)
            self.enlist(h)
        free = {
            h: self.assessment.targets[unit.kind, h][0]
            for h, unit in self.at.items()
            if unit.side == self.side and h not in fixed
        }
        for foe in self.assessment.foes:
            engaged = self.battles.get(foe.hex, ())
            able = [h for h, targets in free.items() if foe.hex in targets and h not in engaged]
            if len(able) < 2:
                continue
            before, kept = self._total(), {t: list(a) for t, a in self.battles.items()}
            for h in able:
                self.dismiss(h)
            self.battles.setdefault(foe.hex, []).extend(able)
            for h in able:
                self.dismiss(h)
                self.enlist(h)
            if self._total() <= before:
                self.battles = kept

    def _total(self) -> float:
        return add_up(self.gain(attackers, target) for target, attackers in self.battles.items())

    def _pair_off(self) -> None:
        """Give every unit a target, first those that have no choice."""
        options = {
            h: self.assessment.targets[unit.kind, h]
            for h, unit in self.at.items()
            if unit.side == self.side
        }
        free = [h for h, (targets, must) in options.items() if len(targets) > (1 if must else 0)]
        for h, (targets, must) in options.items():
            if must and h not in free:
                self.battles.setdefault(targets[0], []).append(h)
        for h in free:
            self.enlist(h)

    def dismiss(self, h: str) -> str | None:
        """Take the unit in a hex out of its battle, and say whom it faced."""
        target = next((t for t, attackers in self.battles.items() if h in attackers), None)
        if target:
            self.battles[target].remove(h)
        return target

    def enlist(self, h: str) -> None:
        """Put the unit in a hex into the battle where it does most good."""
        if target := self.best_target(h)[1]:
            self.battles.setdefault(target, []).append(h)

    def best_target(
        self, h: str, known: Mapping[str, float] | None = None
    ) -> tuple[float, str | None]:
        """Find what the unit in a hex can add to a battle, and against whom.

        `known` has the gain of some battles without it, by target, if that has been worked out.
        """
        targets, must = self.assessment.targets[self.at[h].kind, h]
        best: tuple[float, str | None] = (-999.0 if must else 0.0, None)
        for target in targets:
            others = self.battles.get(target, [])
            without = known[target] if known and target in known else self.gain(others, target)
            added = self.gain([*others, h], target) - without
            if added > best[0]:
                best = added, target
        return best

    def part(self, unit: Unit, h: str) -> float:
        """Value what a unit would do for the battles from an empty hex: fight, lead or block."""
        if h not in self.assessment.contact and unit.kind not in self.lookups.far_reaching:
            return 0
        distance, sway = self.lookups.distance[h], 2 if self.roles[unit.kind] in INFLUENCES else 1
        near = [(a, t) for t, a in self.battles.items() if a and distance[t] <= sway]
        if not near and not self.assessment.targets[unit.kind, h][0]:
            return 0
        without = add_up([self.gain(*battle) for battle in near])
        self.at[h] = unit
        gains = {target: self.gain(attackers, target) for attackers, target in near}
        added = add_up(gains.values()) - without + self.best_target(h, gains)[0]
        del self.at[h]
        return added

    def worth(self, unit: Unit) -> float:
        """Value a unit with its cargo."""
        worth = self.assessment.worth
        if not self.counters[unit.kind].capacity:
            return worth[unit.kind]
        return worth[unit.kind] + add_up(worth[u.kind] for u in self.cargo if u.carrier == unit.id)

    def gain(self, attackers: Sequence[str], target: str) -> float:
        """Estimate the worth of a battle. `game.odds` is exact, but too slow to search with."""
        if not attackers:
            return 0
        at, counters, distance = self.at, self.counters, self.lookups.distance[target]
        attack, engaged = 0, []
        for h in attackers:
            attack += counters[at[h].kind].attack
            if distance[h] == 1:
                engaged.append(h)
        column = basic_column(attack, counters[at[target].kind].defend)
        if (shifts := influences(self.state, at, attackers, (target,))) or self._terrain:
            column = shifted(column, sum(shifts.values()) + self._terrain.get(target, 0))
        if self._ruled:
            results = self._house_results(attackers, target, column)
        else:
            results = self.lookups.results[target in self.setup.cities][column]
        total = 0.0
        for result, chance in results:
            if result[0] == "D":
                total += chance * self._won(result, target, engaged or attackers)
            else:
                lost = 0.0
                for h in engaged:
                    lost += self._lost(result, h, target)
                total -= chance * lost
        return total

    def _house_results(
        self, attackers: Sequence[str], target: str, column: int
    ) -> list[tuple[str, float]]:
        """Put a battle to the house rules, with the attackers where they are being tried out."""
        key = (target, column, *[(h, self.at[h].id) for h in attackers])
        if key not in self._tried:
            ours = [replace(self.at[h], hex=h, carrier=None) for h in attackers]
            units = {**self.state.units, **{unit.id: unit for unit in ours}}
            then = self.state.evolve(units=units, phase=f"{self.side}-combat")
            chances = combat.results(then, ours, [self.at[target]], COLUMNS[column])
            self._tried[key] = [(code, chance) for code, chance in chances.items() if code != "nr"]
        return self._tried[key]

    def trapped(self, h: str, winners: Sequence[str], length: int) -> bool:
        """Say whether the unit in a hex would have no retreat."""
        at = self.at
        for path in ways_back(self.setup, at, h, tuple(winners), length):  # noqa: SIM110 (a hot loop)
            if path[-1] not in at:
                return False
        return True

    def _won(self, result: str, target: str, winners: Sequence[str]) -> float:
        """Value a result against the defender, with the city that it may clear."""
        foe, assessment = self.at[target], self.assessment
        city = target in self.setup.cities
        if result == "Dc":
            if foe.confused or self.roles[foe.kind] == COW:
                return 0
            return _SETBACK + 0.1 * assessment.city if city else _SETBACK
        dead = result == "Dx" or self.trapped(target, winners, int(result[2]))
        gain = self.worth(foe) if dead else _SETBACK
        if city:
            # Winners do not advance, so the loser has the first chance to refill the city.
            stays_out = 1 if dead else 0.4 if result == "D-1" else 0.8
            stays_out *= 1 - 0.7 * assessment.relief[target]
            use = self.doctrine.ousting * (1 if target in self._claimed else 0.5)
            gain += assessment.city * stays_out * use
            if self.side == JERSEY and self.counters[foe.kind].type == LAND:
                gain += 2
        return gain

    def _lost(self, result: str, h: str, target: str) -> float:
        """Give the cost of a result against one attacker, with the city that it may leave."""
        unit = self.at[h]
        held = (
            self.assessment.holding(self.counters[unit.kind].type, h)
            if h in self.setup.cities
            else 0
        )
        if result == "Ac":
            return _SETBACK + 0.15 * held + 0.1 * self.worth(unit)
        dead = result == "Ax" or self.trapped(h, (target,), int(result[2]))
        return (self.worth(unit) if dead else _SETBACK) + 0.7 * held
