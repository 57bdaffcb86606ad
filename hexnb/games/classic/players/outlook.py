"""The expert's prices, all in victory points: of a unit, of a battle and of standing in a hex."""

from collections.abc import Callable, Sequence
from math import fsum

from hexnb.games.classic.players.goals import stakes, turns_left
from hexnb.games.classic.players.temper import Temper
from hexnb.games.classic.players.threats import Threats
from hexnb.games.classic.rules import combat, hazards, rolls
from hexnb.games.classic.rules.aftermath import ways_back
from hexnb.games.classic.rules.results import Harm, effect_of
from hexnb.games.classic.rules.state import State, Unit
from hexnb.games.classic.rules.victory import bounty

_VITAL = 30


class Outlook:
    """How one side sizes a position up."""

    def __init__(self, state: State, side: str, temper: Temper) -> None:
        self.state, self.side, self.setup, self.temper = state, side, state.setup, temper
        self.turns, self.stakes = turns_left(state), stakes(state)
        self.enemies = [unit for unit in state.units.values() if unit.side != side]
        count, terms = max(len(state.units), 1), state.setup.box.victory
        self._usual = max(sum(map(self._power, state.units.values())) / count, 1)
        prize = fsum(self.stakes.values()) + (terms.per_unit + terms.per_exit) * count / 2
        self.scale = max(prize / max(count, 4), 0.5)
        """What an ordinary unit can still bring about, with a few turns left."""
        lead = state.score[side] - max(n for s, n in state.score.items() if s != side)
        is_ahead = lead > 0 or (lead == 0 and terms.tie == side)
        # With no ground to take, only fighting scores: keep a lead, or else take risks to get one.
        self.can_wait = not self.stakes and is_ahead and lead >= self.turns - 1
        must_score = not self.stakes and not is_ahead
        # A draw is no win, so in the last turns a setback costs such a side little.
        self._fear = min(self.turns * self.turns / 9, 1) if must_score else 1
        self._wariness = (0.25 * self._fear if must_score else 0.6) * temper.wariness
        self._push = self.scale * (0.08 if self.stakes else 0.008)
        # Ground that scores only at the end can wait until the last few turns.
        early = 0 if terms.every_turn else min(self.turns - 1, 4) / 4
        self._ripeness = 1 - (1 - temper.haste) * early
        self.least_gain = temper.caution * self.scale * self._fear * min(self.turns - 1, 2) / 2
        """What an attack must promise."""
        self._duties: dict[tuple[Unit, str], float] = {}
        self._threats = Threats(state, self.enemies)
        self._worths: dict[str, float] = {}
        self._dangers: dict[tuple[str, str, str], float] = {}

    def _power(self, unit: Unit) -> int:
        return self.state.attack(unit) + self.state.defend(unit)

    def worth(self, unit: Unit) -> float:
        """Price the loss of a unit: the points for it, and the use that it would have been."""
        if unit.id not in self._worths:
            use = self.scale * self._power(unit) / self._usual * min(self.turns, 4) / 4
            use *= self.temper.use
            vital = _VITAL * self.scale * self.state.counter(unit).vital
            self._worths[unit.id] = bounty(self.state, unit) + use + vital
        return self._worths[unit.id]

    def step_worth(self, unit: Unit) -> float:
        """Price the loss of one step."""
        return self.worth(unit) / (self.state.counter(unit).steps - unit.losses)

    def _toll(
        self, state: State, harm: Harm, units: Sequence[Unit], away: tuple[str, ...]
    ) -> float:
        if not any(harm):
            return 0
        whole = fsum(map(self.worth, units))
        if harm.eliminated or not units:
            return whole
        toll = harm.steps * min(map(self.step_worth, units))
        for unit in units if harm.retreat else ():
            trapped = not ways_back(state, unit, harm.retreat, away)
            toll += self.worth(unit) if trapped else self._push
        return min(toll, whole)

    def battle(self, state: State, attackers: Sequence[Unit], defenders: Sequence[Unit]) -> float:
        """Give the attacker's expected gain, in a position that may be only imagined."""
        hexes, found = combat.hexes_of(defenders), combat.assess(state, attackers, defenders)
        close = combat.in_contact(state, attackers, hexes)
        follows = close and self.setup.box.rules.advance
        ground = fsum(self.stakes.get(h, 0) for h in hexes) * (0.8 if follows else 0.3)
        ground *= self._ripeness
        posts = combat.hexes_of(close)
        at_risk = 0.5 * fsum([self.stakes.get(h, 0) for h in posts]) * self._ripeness
        steps = sum(state.counter(unit).steps - unit.losses for unit in defenders)
        gain = 0.0
        for code, chance in rolls.chances(state, found).items():
            own, theirs, exchange = effect_of(code)
            value = self._toll(state, theirs, defenders, posts or combat.hexes_of(attackers))
            value -= self._toll(state, own, close, hexes)
            if theirs.eliminated or theirs.retreat or theirs.steps >= steps:
                value += ground
            if own.eliminated or own.retreat:
                value -= at_risk
            if exchange:
                for unit in self.exchange(close, sum(map(state.defend, defenders))):
                    value -= self.worth(unit)
            gain += chance * value * (self._fear if value < 0 else 1)
        return gain

    def duty(self, unit: Unit, h: str, target: str = "") -> float:
        """Price the attack that a hex would force on a unit, unless it is only on `target`."""
        state = self.state
        if self.setup.box.rules.attacks != "compulsory" or not state.attack(unit):
            return 0
        near = [n for n in self.setup.links[h] if n in state.fronts[self.side].enemies]
        if near in ([], [target]):
            return 0
        if (unit, h) not in self._duties:
            # At worst, it is left to fight all its neighbors alone.
            foes = [foe for n in near for foe in state.at[n]]
            gain = self.battle(state, [unit.at(h)], foes)
            self._duties[unit, h] = max(0.1 * self.scale - gain, 0)
        return self._duties[unit, h]

    def setting_out(self, unit: Unit, path: Sequence[str], value: Callable[[str], float]) -> float:
        """Turn the value of standing in each hex into that of a move that may be cut short."""
        if not path or not self.state.house_at("enter"):
            return value(path[-1] if path else unit.hex)
        ends = hazards.ends(self.state, unit, path)
        # A lost unit gets no farther, and must not pass for one that has escaped danger.
        lost = float(1 - sum(ends.values())) * (value(unit.hex) - self.worth(unit))
        return fsum([lost, *(float(chance) * value(h) for h, chance in ends.items() if chance)])

    def desertion(self, unit: Unit, h: str) -> float:
        """Price going to a hex, for a unit that would leave an objective open to the enemy."""
        loyalty, post = self.temper.loyalty, unit.hex
        if not loyalty or h == post or post not in self.stakes or self.state.at[post][1:]:
            return 0
        return loyalty * self.stakes[post] if self._threats_to(post) else 0

    def _threats_to(self, h: str) -> list[Unit]:
        is_over = self.turns == 1 and self.side == self.setup.sides[-1]
        return [] if is_over else self._threats.against(h)

    def exchange(self, units: Sequence[Unit], owed: int) -> Sequence[Unit]:
        """Pick the units to give up in an exchange."""
        lost, left = [], owed
        for unit in sorted(units, key=self.worth):
            if left > 0:
                lost.append(unit)
            left -= self.state.attack(unit)
        if not self.temper.thrifty:
            return lost
        # A strong unit that must go may make a weaker one needless.
        for unit in lost[:-1]:
            if sum(map(self.state.attack, lost)) - self.state.attack(unit) >= owed:
                lost.remove(unit)
        return lost

    def danger(self, unit: Unit, h: str) -> float:
        """Guess what a unit stands to lose by waiting in a hex for the enemy's turn."""
        if (key := (unit.id, unit.hex, h)) not in self._dangers:
            self._dangers[key] = self._danger(unit, h)
        return self._dangers[key]

    def _danger(self, unit: Unit, h: str) -> float:
        state, setup = self.state, self.setup
        front, worth = state.fronts[self.side], self.worth(unit)
        hunger = 0 if front.feeds(h) else worth * (0.7 if setup.box.supply.attrition else 0.3)
        party = self._threats_to(h)
        if not (attack := sum(map(state.attack, party))):
            return hunger
        mates = [u for u in state.at.get(h, ()) if u.id != unit.id and u.side == self.side]
        terrain, table = setup.terrain(h), setup.table
        defense = (state.defend(unit) + sum(map(state.defend, mates))) * terrain.defend
        imagined, there = state, unit
        if state.house_at("battle", "result"):
            imagined = state.with_unit(there := unit.at(h))
        column = table.column(attack, defense)
        battle = rolls.Battle(party, [*mates, there], column, terrain.shift, terrain.die)
        flanks = sum(near in front.friends and near != unit.hex for near in setup.links[h])
        trapped = 0.1 if setup.box.rules.zones == "none" else 0.6 / (1 + flanks)
        risk = 0.0
        for code, chance in rolls.chances(imagined, battle).items():
            _, harm, exchange = effect_of(code)
            share = harm.eliminated + harm.steps / state.counter(unit).steps
            risk += chance * min(share + trapped * bool(harm.retreat) - 0.6 * exchange, 1)
        return hunger + self._wariness * risk * worth
