"""Choosing moves: stand where hnéraki will charge into one's weapons, and not into a rival's."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import count
from math import inf
from operator import mul
from random import Random

from hexnb.engine.actions import END_PHASE, Action
from hexnb.games.hnakra_wars.players.expert.worth import (
    chance_to_kill,
    future_of,
    gain_by_death,
    turns_left,
)
from hexnb.games.hnakra_wars.players.risks import allowing_for_risks, ruled_charges
from hexnb.games.hnakra_wars.rules.combat import BLAST_RADIUS, weapon_of
from hexnb.games.hnakra_wars.rules.components import UNARMED
from hexnb.games.hnakra_wars.rules.hnakra_movement import charge_chance
from hexnb.games.hnakra_wars.rules.ranges import hex_number, nearest_to, ranges
from hexnb.games.hnakra_wars.rules.rolls import battle_rules
from hexnb.games.hnakra_wars.rules.state import State, Unit
from hexnb.players.arithmetic import add_up
from hexnb.players.bots import Hint

# The budget: so many hexes drawn for each hross, and so many steps uphill from the best of them.
_PLACES, _CLIMBS = 16, 3
# Of a large field, only so many hnéraki and friends nearest to the hross are looked at.
_NEAREST = 8
# Of the hnéraki that might charge the squad, only so many of the likeliest are counted.
_CHARGERS = 4
# The number of hexes by which a rival may come nearer to a hnakra, each as likely as the next.
_APPROACHES = range(-2, 9)
# What each hex from the middle costs on later turns, since hnéraki come up on all sides.
_OFF_CENTER = 0.012
# What a hross that is lost on its way would have been worth this turn.
_THIS_TURN = 1
# Farther than any hex.
_FAR = 999

# A hross, and the hex where it will stand.
Post = tuple[Unit, str]


@lru_cache(maxsize=4096)
def _chance_to_be_nearest(gap: int, rival_gap: int) -> float:
    """HN-10, HN-11: guess where the nearest rival will go, and count a tie as half."""
    ends = [max(0, rival_gap - approach) for approach in _APPROACHES]
    return add_up(1 if gap < end else 0.5 if gap == end else 0 for end in ends) / len(ends)


def _cost_of_crowding(state: State, hross: Unit, rivals: list[Unit]) -> float:
    """Price each friend that one rival blast would catch with a hross, if that blast would pay."""
    armed = next((r for r in rivals if weapon_of(state.setup, r).explosion), None)
    if armed is None or gain_by_death(state, armed.side, hross) <= 0:
        return 0
    return 0.06 * future_of(state, hross)


@lru_cache(maxsize=1024)
def _expected_kills(
    charges: tuple[float, ...], aims: tuple[tuple[float, ...], ...]
) -> tuple[float, ...]:
    """Give what each shot adds, in each way that the hnéraki could choose.

    `charges` has the chance that each hnakra comes, and `aims` each hross's chance to kill it.
    """
    cases: list[tuple[float, list[float]]] = [(1, [])]
    for chance in charges:
        fates = (chance, 1.0), (1 - chance, 0.0)
        cases = [(p * q, [*alive, came]) for p, alive in cases for q, came in fates]
    gains = []
    for weight, alive in cases:
        for chances in aims:
            kills = [*map(mul, chances, alive)]
            if kill := max(kills):
                alive[kills.index(kill)] -= kill
                gains.append(weight * kill)
            elif not any(alive):
                break
    return tuple(gains)


def _nearest_first(h: str, units: list[Unit]) -> list[Unit]:
    gaps = ranges(h, [hex_number(unit.hex) for unit in units])
    return [units[n] for n in sorted(range(len(units)), key=gaps.__getitem__)]


class _Hunt:
    """Weighs the coming turn for one hross, given where its friends will stand."""

    def __init__(self, state: State, hross: Unit, settled: list[Post]) -> None:
        self.state, self.hross, self.distance = state, hross, state.map.distance
        self.hneraki = _nearest_first(hross.hex, state.hneraki)[:_NEAREST]
        self.rivals = _nearest_first(hross.hex, [u for u in state.hrossa if u.side != hross.side])
        friends = sorted(settled, key=lambda post: self.distance(post[1], hross.hex))
        self.friends = friends[:_NEAREST]
        self._ruled = ruled_charges(state, self.hneraki)
        self._dashes = [inf if self._ruled else state.counter(u).move for u in self.hneraki]
        self.charge = charge_chance(state.setup) / 6
        self.weapon = weapon_of(state.setup, hross)
        self._pack = [hex_number(hnakra.hex) for hnakra in self.hneraki]
        rival_places = [hex_number(rival.hex) for rival in self.rivals]
        self._rival_gaps = [min(ranges(u.hex, rival_places), default=_FAR) for u in self.hneraki]
        # Only new terrain and house rules make a roll depend on where it is made.
        self._places_differ = bool(state.setup.terrains or battle_rules(state.setup))
        self._risks: dict[object, float] = {}
        marks = [*self.hneraki, *self.rivals[:_NEAREST]] if self.weapon.range else self.hneraki
        self._marks = [hex_number(mark.hex) for mark in marks]
        self._cost_of_crowding = _cost_of_crowding(state, hross, self.rivals)
        self._chances: dict[object, float] = {}
        self._aims: dict[str, list[float]] = {}
        self._posts = [hex_number(h) for _, h in self.friends]
        # How far each hnakra is from the nearest friend, and which friend that is.
        self._nearest = [
            min(zip(ranges(u.hex, self._posts), count()), default=(_FAR, 0)) for u in self.hneraki
        ]

    def _at(self, unit: Unit, h: str) -> Unit:
        return replace(unit, hex=h) if self._places_differ else unit

    def risk(self, hross: Unit, h: str) -> float:
        """Price a bite by the nearest hnakra."""
        key = (hross.id, h) if self._places_differ else hross.id
        if key not in self._risks:
            state, hnakra = self.state, self._at(self.hneraki[0], h)
            chance = chance_to_kill(state, hnakra, state.counter(hnakra), 0, self._at(hross, h))
            self._risks[key] = chance * future_of(state, hross) / 2
        return self._risks[key]

    def chance(self, hross: Unit, h: str, bait: str) -> float:
        """Give a hross's chance against a hnakra that stands with a friend, so with no blast."""
        distance = self.distance(h, bait)
        key = (hross.id, h, bait) if self._places_differ else (hross.id, distance)
        if key not in self._chances:
            state, weapon = self.state, weapon_of(self.state.setup, hross)
            weapon = state.setup.counters[UNARMED] if weapon.explosion else weapon
            chance = 0.0
            if distance <= weapon.range:
                hnakra = self._at(self.hneraki[0], bait)
                chance = chance_to_kill(state, self._at(hross, h), weapon, distance, hnakra)
            self._chances[key] = chance
        return self._chances[key]

    def aims(self, bait: str) -> list[float]:
        """Give each friend's chance against a hnakra that has charged into a hex."""
        if bait not in self._aims:
            self._aims[bait] = [self.chance(hross, h, bait) for hross, h in self.friends]
        return self._aims[bait]

    def chargers(self, h: str) -> list[tuple[float, int]]:
        """Give each likely charge on the squad: its chance, and the index of the bait.

        The hross, which is taken to be in this hex, comes after its friends.
        """
        found, last = [], len(self.friends)
        for own, nearest, rival_gap, dash in zip(
            ranges(h, self._pack), self._nearest, self._rival_gaps, self._dashes, strict=True
        ):
            gap, bait = nearest if last and nearest[0] <= own else (own, last)
            if gap <= dash:
                found.append((self.charge * _chance_to_be_nearest(gap, rival_gap), bait))
        if self._ruled:
            pairs, posts = zip(found, self._ruled, strict=True), [*self.friends, (self.hross, h)]
            found = [(chance * arrives(posts[i][1]), i) for (chance, i), arrives in pairs]
        return sorted([charge for charge in found if charge[0]], reverse=True)[:_CHARGERS]

    def catch(self, h: str) -> float:
        """Average the kills, less the bites, over every way that the hnéraki could choose."""
        chargers, squad = self.chargers(h), [*self.friends, (self.hross, h)]
        baits = [squad[i][1] for _, i in chargers]
        own = tuple([self.chance(self.hross, h, bait) for bait in baits])
        aims = *zip(*map(self.aims, baits), strict=True), own
        kills = _expected_kills(tuple([chance for chance, _ in chargers]), tuple(filter(any, aims)))
        bites = add_up([chance * self.risk(*squad[i]) for chance, i in chargers])
        return add_up((-bites, *kills))

    def worth(self, h: str) -> float:
        """Weigh a hex for the hross, in points."""
        state = self.state
        later = state.setup.terms["hunt"] and turns_left(state)
        astray = ranges(h, [hex_number(state.setup.sheet["center"])])[0] if later else 0
        return self.catch(h) + self.gunnery(h) - self.exposure(h) - _OFF_CENTER * astray

    def gunnery(self, h: str) -> float:
        """Credit a ranged weapon for being near the hnéraki, and the rivals they will charge."""
        if not self.state.setup.terms["attacks"]:
            return 0
        return -min(ranges(h, self._marks)) / (15 if self.weapon.explosion else 60)

    def exposure(self, h: str) -> float:
        """Debit a crowd that one rival blast would catch."""
        if not self._cost_of_crowding:
            return 0
        crowd = [gap for gap in ranges(h, self._posts) if gap <= BLAST_RADIUS]
        return self._cost_of_crowding * len(crowd)


def plotted(state: State, hross: Unit) -> str:
    """Say where a hross's orders take it."""
    return state.movers[hross.side][hross.id].trail(state.order_of(hross).steps)[-1]


def _settled(state: State, side: str) -> list[Post]:
    return [(u, plotted(state, u)) for u in by_range(state, side) if u.id in state.orders]


def by_range(state: State, side: str) -> list[Unit]:
    """List a squad in the order that it plots in. The best at close quarters choose first."""
    return sorted(state.squad(side), key=lambda u: weapon_of(state.setup, u).range)


def _choices(state: State, side: str, rng: Random) -> Iterator[tuple[_Hunt, str]]:
    """Choose a hex for each hross that has no orders, given those chosen before."""
    settled = _settled(state, side)
    for hross in (u for u in by_range(state, side) if state.hneraki and u.id not in state.orders):
        hunt = _Hunt(state, hross, settled)
        settled.append((hross, _best_place(hunt, rng)))
        yield hunt, settled[-1][1]


def posts_for(state: State, side: str, rng: Random) -> list[Post]:
    """Say where it would put a whole squad."""
    return [*_settled(state, side), *((hunt.hross, to) for hunt, to in _choices(state, side, rng))]


def next_move(state: State, side: str, rng: Random) -> Hint:
    """Plot for one hross, given the plots so far."""
    for hunt, to in _choices(state, side, rng):
        if to != hunt.hross.hex:
            return Hint(Action("move", hunt.hross.id, to), _reason(hunt, to))
    return Hint(END_PHASE, "Nobody else has anything to gain by moving, so commit.")


def _best_place(hunt: _Hunt, rng: Random) -> str:
    """Try its own hex, those of friends and hnéraki, the way to the nearest, and some at random."""
    mover, loss = hunt.state.mover(hunt.hross), _THIS_TURN + future_of(hunt.state, hunt.hross)
    places, worth = mover.reach(), allowing_for_risks(mover, cache(hunt.worth), loss)
    reach = set(places)
    closest = nearest_to([hunt.hneraki[0].hex], places)
    known = {closest, *(h for _, h in hunt.friends), *(u.hex for u in hunt.hneraki)} & reach
    drawn = rng.sample(places, min(len(places), _PLACES))
    best = max((hunt.hross.hex, *sorted(known), *drawn), key=worth)
    for _ in range(_CLIMBS):
        best = max((best, *(h for h in hunt.state.map.neighbors(best) if h in reach)), key=worth)
    return best


def _reason(hunt: _Hunt, to: str) -> str:
    name = hunt.state.name(hunt.hross)
    if any(h == to for _, h in hunt.friends):
        return f"Send {name} to {to}, to stand with a friend against whatever charges."
    if hunt.weapon.range:
        return f"From {to}, {name} should have good targets once the hnéraki have moved."
    if any(bait == len(hunt.friends) for _, bait in hunt.chargers(to)):
        return f"In {to}, {name} is bait: a hnakra that charges it ends within its reach."
    return f"Send {name} to {to}, to close in on the hnéraki."
