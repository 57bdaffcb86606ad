"""The most attack that the enemy could bring to a hex, once he has combined his infantry."""

from typing import NamedTuple

from hexnb.games.hot_spot.players.expert.assessment import Assessment
from hexnb.games.hot_spot.rules.components import MOST_SQUADS, UNKNOWN
from hexnb.games.hot_spot.rules.secrecy import unaccounted
from hexnb.games.hot_spot.rules.unit_paths import steps_from

# The share of a stack that is feared if it must first sail to get here.
_CARRIED = 0.65


class Blow(NamedTuple):
    """Full counters of one kind in the stack in `source`: so many seen, and so many likely."""

    attack: int
    seen: float
    unseen: float
    source: str


class Threats:
    """Shares out what the enemy has not shown among his unseen counters."""

    def __init__(self, assessment: Assessment) -> None:
        self.assessment, state = assessment, assessment.state
        hidden, left = unaccounted(state, assessment.enemy)
        self._stacks: dict[str, list[tuple[int, Blow]]] = {}
        for h in assessment.foes:
            units, self._stacks[h] = state.stack_of(assessment.enemy, h), []
            share = sum(unit.kind == UNKNOWN for unit in units) / (len(hidden) or 1)
            for kind, amount in left.items():
                counter = state.setup.counters[kind]
                full = MOST_SQUADS if kind in state.setup.infantry else 1
                seen, unseen = (
                    sum(u.squads for u in units if u.kind == kind),
                    share * max(0, amount),
                )
                if counter.attack and seen + unseen:
                    blow = Blow(counter.factors(full)[0], seen / full, unseen / full, h)
                    self._stacks[h].append((counter.move, blow))

    def on(self, h: str) -> list[Blow]:
        """List what can get to a hex, the strongest first."""
        assessment, state, found = self.assessment, self.assessment.state, []
        for there, blows in self._stacks.items():
            body = state.body_at(there)
            speed = assessment.speed(body) if body and body.side == assessment.enemy else 0
            on_foot = steps_from(state, [there]).get(h, 99)
            afloat = state.map.distance(h, there) - speed if speed else 99
            for move, blow in blows if there != h else ():
                if on_foot <= move:
                    found.append(blow)
                elif afloat <= move:
                    attack, seen, unseen, _ = blow
                    found.append(Blow(attack, _CARRIED * seen, _CARRIED * unseen, there))
        return sorted(found, reverse=True)


def strongest(blows: list[Blow], room: float, luck: float) -> float:
    """9.1: add up the best counters that fit, with `luck` times the likely unseen ones."""
    total = 0.0
    for attack, seen, unseen, _ in blows:
        counters = min(room, seen + luck * unseen)
        total, room = total + attack * counters, room - counters
    return total
