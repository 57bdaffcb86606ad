"""A place and a target for each of a side's units, and what they are worth together."""

from collections.abc import Mapping
from dataclasses import replace
from operator import mul
from typing import NamedTuple

from hexnb.games.hack_and_sack.players.master.battles import PEACE, Attackers, Battles, Outcome
from hexnb.games.hack_and_sack.players.master.memo import Memo
from hexnb.games.hack_and_sack.players.master.reply import Reply
from hexnb.games.hack_and_sack.players.master.stakes import Stakes
from hexnb.games.hack_and_sack.rules.combat import INFLUENCES
from hexnb.games.hack_and_sack.rules.units import (
    ACCOUNTANT,
    COW,
    HOPAT_CONG,
    KRYLON,
    LAND,
    LAWYER,
    SPACE,
    Unit,
)

# The cost of being held up by traffic, besides what the unit then fails to do.
_HOLD_UP = 0.5
# What a unit has of a goal's full pull while it is in a ship, and while it is left on a pad.
_ABOARD, _WAITING = 0.22, -0.35
# About the most that a change does for the safety of the units beside it.
_SHELTER = 1.5
# The enemy would sooner attack a garrison.
_IN_THE_OPEN = 0.7


class Post(NamedTuple):
    """Where a unit ends its move. With no hex it is in its ship, or else still off the map."""

    hex: str = ""
    chance: float = 1
    """The chance that traffic lets it get there."""
    ship: str | None = None
    """The ship that carries it, for some of the way or to the end."""
    target: str | None = None
    """The hex that it attacks."""


Posts = Mapping[str, Post]


class Layout:
    """Its worth is a sum over hexes and goals, so a change needs only those near it redone."""

    def __init__(self, stakes: Stakes, units: Mapping[str, Unit], posts: Posts) -> None:
        self.stakes, self.setup, self.masks = stakes, stakes.setup, stakes.masks
        self.units, self.posts = units, dict(posts)
        self.at = {foe.hex: foe for foe in stakes.assessment.foes}
        self._fixed = self.masks.of(self.at) | self.masks.cities
        self._battles = Battles(stakes)
        self._attackers: dict[str, Attackers] = dict.fromkeys(self.at, ())
        self._aboard: dict[str, tuple[str, ...]] = dict.fromkeys(units, ())
        # The hexes of all the side's units, of those that march, and of those with a talent.
        self.friends = self._troops = self._talents = self._leaders = 0
        # By goal, the strength that is bound for it and the worth of more. By unit, its share.
        self._forces = [0.0] * len(stakes.needs)
        self._prices = [1.0] * len(stakes.needs)
        self._bound: dict[str, tuple[int, float]] = {}
        self._entry: Memo[tuple[str, int], float] = Memo(self._our_entry)
        self._marches = {
            kind: c.type == LAND and c.like not in (COW, HOPAT_CONG)
            for kind, c in self.setup.counters.items()
        }
        for name, post in posts.items():
            self._put(name, post)
            self._send(name, post)
        self.foresee()

    def foresee(self) -> None:
        """Work out the enemy's reply to the layout as it now is, and value every hex again."""
        state, units = self.stakes.state, dict(self.stakes.state.units)
        for name, post in self.posts.items():
            if name in units and (h := post.hex or (post.ship and self.posts[post.ship].hex)):
                units[name] = replace(units[name], hex=h, carrier=None if post.hex else post.ship)
        killed = {h: self._outcome(h)[1] for h in self._attackers}
        self._reply = Reply(self.stakes, state.evolve(units=units), killed)
        self._values = {h: self._value(h) for h in self.masks.hexes(self.friends | self._fixed)}

    def try_out(self, changes: Posts, least: float) -> bool:
        """Give some units other posts, and keep them if that gains at least so much."""
        posts, values, bound = self.posts, self._values, self._bound
        old = {name: posts[name] for name in changes}
        kept = self._forces[:], self._prices[:], {name: bound[name] for name in changes}
        before, gain, chief = self.friends, 0.0, 0
        touched = self._swap(old, changes)
        for name, post in changes.items():
            gain += self._send(name, post) + self._idle(name, post) - self._idle(name, old[name])
            for h in (post.hex, post.target, old[name].hex, old[name].target):
                if h:
                    chief |= self.masks.bit[h]
        touched &= before | self.friends | self._fixed
        chief |= touched & self._fixed
        fresh = {}
        for hexes in (chief, touched & ~chief):
            for h in self.masks.hexes(hexes):
                fresh[h] = value = self._value(h)
                gain += value - values.get(h, 0)
            # Most changes lose more than any neighbors could gain by them.
            if gain < least - _SHELTER:
                break
        if gain >= least:
            values.update(fresh)
            return True
        self._swap(changes, old)
        self._forces, self._prices = kept[:2]
        bound.update(kept[2])
        return False

    def _swap(self, old: Posts, new: Posts) -> int:
        """Move units, and give the hexes whose values that may change."""
        touched = 0
        for name, post in old.items():
            touched |= self._lift(name, post)
        self.posts.update(new)
        for name, post in new.items():
            touched |= self._put(name, post)
        return touched

    def _lift(self, name: str, post: Post) -> int:
        if post.hex:
            del self.at[post.hex]
            if post.target:
                others = [each for each in self._attackers[post.target] if each[0] != post.hex]
                self._attackers[post.target] = tuple(others)
        elif post.ship:
            self._aboard[post.ship] = tuple([n for n in self._aboard[post.ship] if n != name])
        return self._toggle(name, post)

    def _put(self, name: str, post: Post) -> int:
        if post.hex:
            self.at[post.hex] = unit = self.units[name]
            if post.target:
                joined = [*self._attackers[post.target], (post.hex, unit.kind, post.chance)]
                self._attackers[post.target] = tuple(sorted(joined))
        elif post.ship:
            self._aboard[post.ship] += (name,)
        return self._toggle(name, post)

    def _toggle(self, name: str, post: Post) -> int:
        """Switch a post in the masks, and give the hexes that it bears on."""
        masks, h = self.masks, post.hex
        if not h:
            return masks.bit[self.posts[post.ship].hex] if post.ship else 0
        kind, bit = self.units[name].kind, masks.bit[h]
        role, touched = self.setup.roles[kind], bit | masks.ring[h]
        self.friends ^= bit
        if self._marches[kind]:
            self._troops ^= bit
        if role in INFLUENCES:
            self._talents ^= bit
            self._leaders ^= bit
            touched |= masks.disc[h, 4] & self._fixed
        elif role == LAWYER:
            self._talents ^= bit
        return touched | masks.bit[post.target] if post.target else touched

    def _send(self, name: str, post: Post) -> float:
        """Count a unit toward the goal that wants it most, and give the change in worth."""
        goal, force = self._bound.get(name, (0, 0.0))
        gain = self._reinforce(goal, -force) if force else 0.0
        kind, force = self.units[name].kind, 0.0
        if post.hex and kind in self.stakes.nearness and self._prices:
            near = self.stakes.nearness[kind][post.hex]
            pulls = list(map(mul, near, self._prices))
            goal = pulls.index(max(pulls))
            force = self.stakes.strength[kind] * near[goal] * (0.7 + 0.3 * post.chance)
            if post.hex in self.setup.cities and self._marches[kind]:
                force *= self.stakes.style.garrison
            gain += self._reinforce(goal, force)
        self._bound[name] = goal, force
        return gain

    def _reinforce(self, goal: int, force: float) -> float:
        stakes, before = self.stakes, self._forces[goal]
        self._forces[goal] = after = before + force
        share = stakes.needs[goal] / (stakes.needs[goal] + after + 1)
        self._prices[goal] = share * share
        return stakes.front(goal, after) - stakes.front(goal, before)

    def _idle(self, name: str, post: Post) -> float:
        """Value being in a ship or on a pad, or held up by traffic."""
        stakes = self.stakes
        if post.hex:
            return _HOLD_UP * (post.chance - 1)
        share = _ABOARD if post.ship else _WAITING
        return share * stakes.pull * stakes.strength[self.units[name].kind]

    def _value(self, h: str) -> float:
        """Value what is in a hex: one of ours, a battle, a city or nothing."""
        unit, is_city = self.at.get(h), h in self.setup.cities
        if unit is None:
            return self._vacant(h) if is_city else 0
        if h not in self._attackers:
            return self._standing(unit, h, is_city)
        if not self._attackers[h]:
            return self._occupied(unit, h) if is_city else 0
        gain, _, leaves = self._outcome(h)
        if is_city:
            gain += leaves * self._vacant(h) + (1 - leaves) * self._occupied(unit, h)
        return gain

    def _occupied(self, foe: Unit, city: str) -> float:
        """Value a city with an enemy in it. A Krylon ship does not score for one."""
        if foe.side == KRYLON and not self._marches[foe.kind]:
            return self._vacant(city)
        return 0

    def _outcome(self, target: str) -> Outcome:
        if not (attackers := self._attackers[target]):
            return PEACE
        masks = self.masks
        around, leaders = self.friends & masks.ring[target], self._leaders & masks.disc[target, 4]
        if leaders:
            # Leaving out those too far away lets more battles be looked up.
            near = masks.ring[target]
            for h, _, _ in attackers:
                near |= masks.ring[h]
            leaders &= near
        return self._battles.outcome(self.at, target, attackers, around, leaders)

    def _vacant(self, city: str) -> float:
        guards = city, self._troops & self.masks.ring[city]
        return self.stakes.vacant(self._entry[guards], self._reply.entry[guards])

    def _our_entry(self, place: tuple[str, int]) -> float:
        """Guess the chance that some unit beside a city, or another, enters it next turn."""
        city, beside = place
        links, fails = self.setup.networks[LAND].links, 0.7
        for h in self.masks.hexes(beside):
            fails *= 0.6 if links[h][city][2] or h in self.setup.cities else 0.2
        return 1 - fails

    def _standing(self, unit: Unit, h: str, is_city: bool) -> float:
        """Value one of the side's units by its danger, and the city that it may hold."""
        stakes, ring, kind = self.stakes, self.masks.ring[h], unit.kind
        counter, style = self.setup.counters[kind], stakes.style
        if counter.like == HOPAT_CONG:
            return self._vacant(h) if is_city else 0
        killed = leaves = 0.0
        if (sides := self._reply.approaches[kind, h]) is not None:
            sides, shift = sides & ~self.friends, -1.0 * (counter.like == ACCOUNTANT)
            if counter.type == LAND and (helpers := self._talents & ring):
                sides, shift = self._helped(counter.like, helpers, sides, shift)
            killed, leaves = self._reply.danger[kind, h, sides, shift]
        worth, value = stakes.worth[kind], 0.0
        if counter.type == SPACE:
            for name in (cargo := self._aboard[unit.id]):
                worth += stakes.worth[self.units[name].kind]
            value = stakes.station[kind, h, len(cargo)]
        value -= style.caution * killed * worth * (1 if is_city else _IN_THE_OPEN)
        if is_city:
            refill = self._entry[h, self._troops & ring]
            if stakes.side == KRYLON and counter.type != LAND:
                held = stakes.vacant(refill, leaves)
            else:
                held = stakes.held(min(1, style.vigilance * leaves), refill)
            chance = self.posts[unit.id].chance
            value += held if chance == 1 else chance * held + (1 - chance) * self._vacant(h)
        return value

    def _helped(self, role: str, helpers: int, sides: int, shift: float) -> tuple[int, float]:
        """Allow for the Lawyers, Accountants and leaders beside a unit."""
        led = bored = False
        for h in self.masks.hexes(helpers):
            helper = self.at[h]
            if (talent := self.setup.roles[helper.kind]) == ACCOUNTANT:
                bored = role != ACCOUNTANT
            elif talent != LAWYER:
                led |= not helper.confused
            elif role != LAWYER:
                sides &= ~self.masks.ring[h]
        return sides, shift - led - 0.6 * bored
