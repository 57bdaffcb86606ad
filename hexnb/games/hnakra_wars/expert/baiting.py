"""Choosing moves: stand where hnéraki will charge into one's weapons, and not into a rival's."""

from random import Random

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.view import Hint
from hexnb.games.hnakra_wars.attacks import weapon_of
from hexnb.games.hnakra_wars.chart import range_penalty, shot
from hexnb.games.hnakra_wars.components import HNAKRA, UNARMED
from hexnb.games.hnakra_wars.expert.worth import future_of, gain_by_death, kill_chance
from hexnb.games.hnakra_wars.paths import walker_of
from hexnb.games.hnakra_wars.state import State, Unit

# The budget: so many hexes for each hross, each tried against so many imagined turns.
_PLACES, _TRIALS = 22, 10
# Of a large field, only so many hnéraki and friends nearest to the hross are looked at.
_NEAREST = 8


class _Hunt:
    """Imagines the coming turn: who charges, and how near each rival gets to each hnakra."""

    def __init__(self, state: State, mover: Unit, rng: Random) -> None:
        self.state, self.distance = state, state.map.distance
        self.hneraki = sorted(state.hneraki, key=lambda u: self.distance(u.hex, mover.hex))[
            :_NEAREST
        ]
        rivals = (hross for hross in state.hrossa if hross.side != mover.side)
        self.rivals = sorted(rivals, key=lambda u: self.distance(u.hex, mover.hex))
        self.dash = state.box.counters[HNAKRA].move
        chance = 0 if state.box.terms["chase"] else int(state.box.options["charge_chance"]) / 6
        camps = {rival.hex for rival in self.rivals}
        gaps = [min((self.distance(u.hex, h) for h in camps), default=99) for u in self.hneraki]
        self.trials = [
            [
                (i, min(self.dash, gap - rng.randint(-2, 7)))
                for i, gap in enumerate(gaps)
                if rng.random() < chance
            ]
            for _ in range(_TRIALS)
        ]
        self._chances: dict[tuple[str, int], float] = {}

    def chance(self, hross: Unit, distance: int) -> float:
        """Give a hross's chance against a hnakra that stands with a friend, so with no blast."""
        if (hross.id, distance) not in self._chances:
            state, weapon = self.state, weapon_of(self.state, hross)
            weapon = state.box.counters[UNARMED] if weapon.explosion else weapon
            against = shot(
                state, weapon.strength, range_penalty(state.box, weapon, distance), self.hneraki[0]
            )
            self._chances[hross.id, distance] = kill_chance(state, against) * (
                distance <= weapon.range
            )
        return self._chances[hross.id, distance]

    def worth(self, squad: list[tuple[Unit, str]]) -> float:
        """Average the kills, less the bites, of a squad that stands in these hexes."""
        state, distance = self.state, self.distance
        lures = [min((distance(u.hex, h), h) for _, h in squad) for u in self.hneraki]
        aims = [[self.chance(hross, distance(h, at)) for _, at in lures] for hross, h in squad]
        bite = state.box.counters[HNAKRA].strength
        risks = {
            h: kill_chance(state, shot(state, bite, 0, u)) * future_of(state, u) for u, h in squad
        }
        total = 0.0
        for trial in self.trials:
            alive = {i: 1.0 for i, within in trial if lures[i][0] <= within}
            total -= sum(risks[lures[i][1]] for i in alive) / 2
            for chances in aims if alive else ():
                kill, target = max((chances[i] * left, i) for i, left in alive.items())
                alive[target] -= kill
                total += kill
        return total / _TRIALS

    def gunnery(self, hross: Unit, h: str) -> float:
        """Credit a ranged weapon for being near the hnéraki, and the rivals they will charge."""
        state, weapon = self.state, weapon_of(self.state, hross)
        marks = [*self.hneraki, *self.rivals[:_NEAREST]] if weapon.range else self.hneraki
        gap = min(self.distance(h, mark.hex) for mark in marks)
        return -gap / (15 if weapon.explosion else 60) if state.box.terms["attacks"] else 0

    def exposure(self, hross: Unit, h: str, friends: list[tuple[Unit, str]]) -> float:
        """Debit a crowd that one rival blast would catch, if such a blast would pay."""
        state = self.state
        armed = next((r for r in self.rivals if weapon_of(state, r).explosion), None)
        if armed is None or gain_by_death(state, armed.side, hross) <= 0:
            return 0
        return 0.06 * future_of(state, hross) * sum(self.distance(h, at) <= 1 for _, at in friends)


def _plotted(state: State, hross: Unit) -> str:
    return walker_of(state, hross).end(state.order_of(hross).steps).hex


def next_move(state: State, side: str, rng: Random) -> Hint:
    """Plot for one hross, given the plots so far. The best at close quarters choose first."""
    squad = sorted(state.squad(side), key=lambda u: weapon_of(state, u).range)
    settled = [(u, _plotted(state, u)) for u in squad if u.id in state.orders]
    for hross in (u for u in squad if state.hneraki and u.id not in state.orders):
        hunt = _Hunt(state, hross, rng)
        friends = sorted(settled, key=lambda f: hunt.distance(f[1], hross.hex))[:_NEAREST]
        to = _best_place(hunt, hross, friends, rng)
        if to != hross.hex:
            return Hint(Action("move", hross.id, to), _reason(hunt, hross, to, friends))
        settled.append((hross, to))
    return Hint(END_PHASE, "Nobody else has anything to gain by moving, so commit.")


def _best_place(hunt: _Hunt, hross: Unit, friends: list[tuple[Unit, str]], rng: Random) -> str:
    """Try its own hex, those of friends and hnéraki, the way to the nearest, and some at random."""
    places = walker_of(hunt.state, hross).reach()
    closest = min(places, key=lambda h: hunt.distance(h, hunt.hneraki[0].hex))
    known = {closest, *(h for _, h in friends), *(u.hex for u in hunt.hneraki)}.intersection(places)
    return max(
        (hross.hex, *sorted(known), *rng.sample(places, min(len(places), _PLACES))),
        key=lambda h: (
            hunt.worth([*friends, (hross, h)])
            + hunt.gunnery(hross, h)
            - hunt.exposure(hross, h, friends)
        ),
    )


def _reason(hunt: _Hunt, hross: Unit, to: str, friends: list[tuple[Unit, str]]) -> str:
    name = hunt.state.name(hross)
    if any(h == to for _, h in friends):
        return f"Send {name} to {to}, to stand with a friend against whatever charges."
    if weapon_of(hunt.state, hross).range:
        return f"From {to}, {name} should have good targets once the hnéraki have moved."
    if any(hunt.trials) and any(hunt.distance(to, u.hex) <= hunt.dash for u in hunt.hneraki):
        return f"In {to}, {name} is bait: a hnakra that charges it ends within its reach."
    return f"Send {name} to {to}, to close in on the hnéraki."
