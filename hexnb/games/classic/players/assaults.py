"""The attacks that the expert could set up by moving: who joins each, and from which hex."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from hexnb.games.classic.players.outlook import Outlook
from hexnb.games.classic.rules import combat
from hexnb.games.classic.rules.state import Unit
from hexnb.kit.zones import zone_of

# Bounds on the work for one decision, however large the design.
_MOST_ATTACKERS, _MOST_TARGETS = 6, 8
Places = Mapping[str, list[str]]
"""Where each unit that has yet to move could stand."""


class Assault(NamedTuple):
    """An attack that moving could prepare, with each attacker where it would stand."""

    gain: float
    target: str
    attackers: list[Unit]


def best_assault(
    look: Outlook, targets: list[str], places: Places, busy: set[str]
) -> Assault | None:
    """Find the attack that would gain the most, if any would gain at all."""
    state, distance = look.state, look.setup.map.distance
    ready = [u for u in state.of(look.side) if u.id not in busy and state.attack(u)]
    if not any(unit.id in places for unit in ready):
        return None
    nearest = sorted(targets, key=lambda h: min([distance(u.hex, h) for u in ready]))
    plans = (plan for h in nearest[:_MOST_TARGETS] for plan in _assaults(look, h, ready, places))
    best = max(plans, key=lambda plan: plan.gain, default=None)
    return best if best and best.gain > look.least_gain else None


def _assaults(look: Outlook, target: str, ready: list[Unit], places: Places) -> Iterator[Assault]:
    """Yield attacks on a hex by weight of numbers, and then any that surround it."""
    state, setup = look.state, look.setup
    ring = setup.links[target]
    placed = [u for u in ready if u.id not in places and combat.in_range(state, u, target)]
    stands = {u.id: _stands(look, u, target, places[u.id]) for u in ready if u.id in places}
    able = sorted([u for u in ready if stands.get(u.id)], key=state.attack, reverse=True)
    if not (placed or able):
        return
    # Guns go first, so that fire from afar, which risks nothing, is weighed by itself.
    joiners = sorted(able[:_MOST_ATTACKERS], key=lambda u: state.counter(u).range == 1)
    yield from _gather(look, target, placed, joiners, stands)
    gaps = ring.keys() - state.fronts[look.side].enemies
    gaps -= _barred(look, [u.hex for u in state.of(look.side) if u.id not in places])
    safest = {
        u.id: sorted(ring.keys() & stands[u.id], key=lambda h: (_risk(look, u, h, target), h))
        for u in joiners
    }
    if posts := _surround(look, gaps, safest, 2) or _surround(look, gaps, safest, 3):
        joiners.sort(key=lambda u: u.id not in posts)
        yield from _gather(look, target, placed, joiners, {**stands, **posts})


def _stands(look: Outlook, unit: Unit, target: str, hexes: list[str]) -> list[str]:
    """Pick the hexes from which a unit could attack: beside the target, or firing from afar."""
    ring, reach = look.setup.links[target], look.state.counter(unit).range
    if reach == 1:
        return [h for h in hexes if h in ring]
    return [h for h in hexes if h in ring or 1 < look.setup.map.distance(h, target) <= reach]


def _risk(look: Outlook, unit: Unit, h: str, target: str) -> float:
    return look.danger(unit, h) + look.duty(unit, h, target)


def _barred(look: Outlook, hexes: list[str]) -> set[str]:
    """Guess where no enemy could retreat past attackers in these hexes. The battle checks it."""
    has_zones = look.setup.box.rules.zones != "none"
    return {*hexes, *zone_of(hexes if has_zones else (), look.setup.ground.touching)}


def _surround(look: Outlook, gaps: set[str], stands: Places, most: int) -> Places | None:
    """Post at most so many units so as to close all the gaps, if that can be done."""
    if not gaps or not most:
        return None if gaps else {}
    for name, hexes in stands.items():
        others = {other: theirs for other, theirs in stands.items() if other != name}
        for h in hexes:
            if min(gaps) in (closed := _barred(look, [h])):
                rest = _surround(look, gaps - closed, others, most - 1)
                if rest is not None:
                    return {name: [h], **rest}
    return None


def _gather(
    look: Outlook, target: str, placed: list[Unit], joiners: list[Unit], stands: Places
) -> Iterator[Assault]:
    """Bring one unit after another against a hex, and weigh the attack as it grows."""
    state, setup = look.state, look.setup
    front, ring = state.fronts[look.side], setup.links[target]
    party, counts, cost = list(placed), dict(front.friends), 0.0

    def weighed() -> Assault:
        after = state.evolve(units={**state.units, **{unit.id: unit for unit in party}})
        return Assault(look.battle(after, party, state.at[target]) - cost, target, list(party))

    def merit(unit: Unit, gaps: set[str], h: str) -> float:
        """Prefer to attack at full strength, from afar or else closing the ring, and to be safe."""
        strength = setup.terrain(h).attack * (1 if front.feeds(h) else setup.box.supply.attack)
        for name in setup.hexsides.get((h, target), ()):
            strength *= setup.box.hexsides[name].attack
        post = 0.1 * len(gaps.intersection((h, *setup.links[h]))) if h in ring else 0.4
        return look.scale * (strength + post) - _risk(look, unit, h, target)

    if party:
        yield weighed()
    room = setup.box.rules.stacking
    for unit in joiners:
        if hexes := [h for h in stands[unit.id] if h == unit.hex or counts.get(h, 0) < room]:
            gaps = set(ring).difference(*[(u.hex, *setup.links[u.hex]) for u in party])
            h = max(hexes, key=partial(merit, unit, gaps))
            counts[h] = counts.get(h, 0) + (h != unit.hex)
            exposure = max(look.danger(unit, h) - look.danger(unit, unit.hex), 0)
            cost += 0.03 * look.scale + look.temper.exposure * exposure + look.duty(unit, h, target)
            cost += look.desertion(unit, h)
            party.append(unit.at(h))
            yield weighed()
