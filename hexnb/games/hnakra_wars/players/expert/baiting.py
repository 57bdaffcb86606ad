"""Choosing moves: stand where hnéraki will charge into one's weapons, and not into a rival's."""

from functools import cache, lru_cache
from operator import mul
from random import Random

from hexnb.engine.actions import END_PHASE, Action
from hexnb.games.hnakra_wars.players.expert.worth import (
    future_of,
    gain_by_death,
    kill_chance,
    turns_left,
)
from hexnb.games.hnakra_wars.rules.attack_chart import range_penalty, shot
from hexnb.games.hnakra_wars.rules.combat import weapon_of
from hexnb.games.hnakra_wars.rules.components import HNAKRA, UNARMED
from hexnb.games.hnakra_wars.rules.paths import walker_of
from hexnb.games.hnakra_wars.rules.ranges import hex_number, ranges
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

# A hross, and the hex where it will stand.
Post = tuple[Unit, str]


@lru_cache(maxsize=4096)
def _chance_to_be_nearest(gap: int, rival_gap: int) -> float:
    """HN-10, HN-11: guess where the nearest rival will go, and count a tie as half."""
    ends = [max(0, rival_gap - approach) for approach in _APPROACHES]
    return add_up((gap < end) + (gap == end) / 2 for end in ends) / len(ends)


class _Hunt:
    """Weighs the coming turn for one hross, given where its friends will stand."""

    def __init__(self, state: State, hross: Unit, settled: list[Post]) -> None:
        self.state, self.hross, self.distance = state, hross, state.map.distance

        def how_far(unit: Unit) -> int:
            return self.distance(unit.hex, hross.hex)

        self.hneraki = sorted(state.hneraki, key=how_far)[:_NEAREST]
        self.rivals = sorted((u for u in state.hrossa if u.side != hross.side), key=how_far)
        friends = sorted(settled, key=lambda post: self.distance(post[1], hross.hex))
        self.friends = friends[:_NEAREST]
        self.dash = state.setup.counters[HNAKRA].move
        self.charge = (
            0 if state.setup.terms["chase"] else int(state.setup.options["charge_chance"]) / 6
        )
        self._pack = [hex_number(hnakra.hex) for hnakra in self.hneraki]
        rival_places = [hex_number(rival.hex) for rival in self.rivals]
        self._rival_gaps = [min(ranges(u.hex, rival_places), default=999) for u in self.hneraki]
        bite = state.setup.counters[HNAKRA].strength
        self._risks = {
            u.id: kill_chance(state, shot(state, bite, 0, u)) * future_of(state, u) / 2
            for u in (hross, *(friend for friend, _ in self.friends))
        }
        self._chances: dict[tuple[str, int], float] = {}

    def chance(self, hross: Unit, distance: int) -> float:
        """Give a hross's chance against a hnakra that stands with a friend, so with no blast."""
        if (hross.id, distance) not in self._chances:
            state, weapon = self.state, weapon_of(self.state, hross)
            weapon = state.setup.counters[UNARMED] if weapon.explosion else weapon
            penalty = range_penalty(state.setup, weapon, distance)
            chance = kill_chance(state, shot(state, weapon.strength, penalty, self.hneraki[0]))
            self._chances[hross.id, distance] = chance if distance <= weapon.range else 0.0
        return self._chances[hross.id, distance]

    def chargers(self, squad: list[Post]) -> list[tuple[float, int]]:
        """Give each likely charge on the squad: its chance, and the index of the bait."""
        gaps = zip(*(ranges(h, self._pack) for _, h in squad), strict=True)
        found = [
            (self.charge * _chance_to_be_nearest(gap, rival_gap), each.index(gap))
            for each, rival_gap in zip(gaps, self._rival_gaps, strict=True)
            if (gap := min(each)) <= self.dash
        ]
        return sorted((charge for charge in found if charge[0]), reverse=True)[:_CHARGERS]

    def catch(self, squad: list[Post]) -> float:
        """Average the kills, less the bites, over every way that the hnéraki could choose."""
        chargers = self.chargers(squad)
        aims = [
            chances
            for hross, h in squad
            if any(
                chances := [self.chance(hross, self.distance(h, squad[i][1])) for _, i in chargers]
            )
        ]
        cases: list[tuple[float, list[float]]] = [(1, [])]
        for chance, _ in chargers:
            fates = (chance, 1.0), (1 - chance, 0.0)
            cases = [(p * q, [*alive, came]) for p, alive in cases for q, came in fates]
        total = -add_up(chance * self._risks[squad[i][0].id] for chance, i in chargers)
        for weight, alive in cases:
            for chances in aims:
                kills = [*map(mul, chances, alive)]
                kill = max(kills)
                alive[kills.index(kill)] -= kill
                total += weight * kill
        return total

    def worth(self, h: str) -> float:
        """Weigh a hex for the hross, in points."""
        state = self.state
        later = state.setup.terms["hunt"] and turns_left(state)
        astray = ranges(h, [hex_number(state.setup.sheet["center"])])[0] if later else 0
        catch = self.catch([*self.friends, (self.hross, h)])
        return catch + self.gunnery(h) - self.exposure(h) - _OFF_CENTER * astray

    def gunnery(self, h: str) -> float:
        """Credit a ranged weapon for being near the hnéraki, and the rivals they will charge."""
        state, weapon = self.state, weapon_of(self.state, self.hross)
        marks = [*self.hneraki, *self.rivals[:_NEAREST]] if weapon.range else self.hneraki
        gap = min(self.distance(h, mark.hex) for mark in marks)
        return -gap / (15 if weapon.explosion else 60) if state.setup.terms["attacks"] else 0

    def exposure(self, h: str) -> float:
        """Debit a crowd that one rival blast would catch, if such a blast would pay."""
        state, hross = self.state, self.hross
        armed = next((r for r in self.rivals if weapon_of(state, r).explosion), None)
        if armed is None or gain_by_death(state, armed.side, hross) <= 0:
            return 0
        crowd = sum(self.distance(h, at) <= 1 for _, at in self.friends)
        return 0.06 * future_of(state, hross) * crowd


def _plotted(state: State, hross: Unit) -> str:
    return walker_of(state, hross).end(state.order_of(hross).steps).hex


def next_move(state: State, side: str, rng: Random) -> Hint:
    """Plot for one hross, given the plots so far. The best at close quarters choose first."""
    squad = sorted(state.squad(side), key=lambda u: weapon_of(state, u).range)
    settled = [(u, _plotted(state, u)) for u in squad if u.id in state.orders]
    for hross in (u for u in squad if state.hneraki and u.id not in state.orders):
        hunt = _Hunt(state, hross, settled)
        to = _best_place(hunt, rng)
        if to != hross.hex:
            return Hint(Action("move", hross.id, to), _reason(hunt, to))
        settled.append((hross, to))
    return Hint(END_PHASE, "Nobody else has anything to gain by moving, so commit.")


def _best_place(hunt: _Hunt, rng: Random) -> str:
    """Try its own hex, those of friends and hnéraki, the way to the nearest, and some at random."""
    places, worth = walker_of(hunt.state, hunt.hross).reach(), cache(hunt.worth)
    reach = set(places)
    closest = min(places, key=lambda h: hunt.distance(h, hunt.hneraki[0].hex))
    known = {closest, *(h for _, h in hunt.friends), *(u.hex for u in hunt.hneraki)} & reach
    drawn = rng.sample(places, min(len(places), _PLACES))
    best = max((hunt.hross.hex, *sorted(known), *drawn), key=worth)
    for _ in range(_CLIMBS):
        best = max((best, *(h for h in hunt.state.map.neighbors(best) if h in reach)), key=worth)
    return best


def _reason(hunt: _Hunt, to: str) -> str:
    name, squad = hunt.state.name(hunt.hross), [*hunt.friends, (hunt.hross, to)]
    if any(h == to for _, h in hunt.friends):
        return f"Send {name} to {to}, to stand with a friend against whatever charges."
    if weapon_of(hunt.state, hunt.hross).range:
        return f"From {to}, {name} should have good targets once the hnéraki have moved."
    if any(bait == len(hunt.friends) for _, bait in hunt.chargers(squad)):
        return f"In {to}, {name} is bait: a hnakra that charges it ends within its reach."
    return f"Send {name} to {to}, to close in on the hnéraki."
