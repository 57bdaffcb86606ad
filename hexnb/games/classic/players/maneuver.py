"""The expert's movement: man the objectives, gather for the best attacks, then march the rest."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import fsum, inf
from typing import NamedTuple

from hexnb.engine.actions import END_PHASE, Action
from hexnb.games.classic.players.assaults import best_assault
from hexnb.games.classic.players.goals import marches, quarry
from hexnb.games.classic.players.outlook import Outlook
from hexnb.games.classic.rules import hazards, movement
from hexnb.games.classic.rules.state import Unit
from hexnb.players.bots import Hint

# A prize is worth this much less for each turn of marching.
_PATIENCE = 0.8
# A favorite objective draws units as if it were worth so many times as much.
_FAVORED = 2.5
# Bounds on the work for one decision, however large the design.
_MOST_RAIDS, _MOST_HUNTED = 6, 8


class Errand(NamedTuple):
    """Where a unit is wanted. The first unit sent to an objective is its `keeper`."""

    hexes: tuple[str, ...]
    stake: float
    keeper: bool = False
    leaves: bool = False


def choose_move(look: Outlook) -> Hint:
    """Pick the next move. Units that have moved count where they stand, so plans carry on."""
    state = look.state
    errands = _errands(look)
    free = {unit.id: unit for unit in state.of(look.side) if not unit.moved}
    places = {name: [unit.hex, *_within_reach(look, unit)] for name, unit in free.items()}
    for name, unit in free.items():
        errand = errands[name]
        for gate, path in movement.exits(state, unit).items() if errand.leaves else ():
            if _is_worth_it(look, unit, path, errand.stake):
                reason = f"{state.name(unit)} can leave the map and score."
                return Hint(Action("exit", name, gate), reason)
        if errand.keeper and (goal := errand.hexes[0]) in places[name]:
            if goal != unit.hex:
                where = state.setup.place_name(goal)
                return Hint(Action("move", name, goal), f"{state.name(unit)} can occupy {where}.")
            if look.temper.loyalty is None:
                places[name] = [goal]
        elif errand.leaves and marches(state, unit, unit.hex, errand.hexes) > look.turns - 2:
            places[name] = [unit.hex]
    busy: set[str] = set()
    targets = sorted(state.fronts[look.side].enemies)
    while assault := best_assault(look, targets, places, busy):
        for unit in assault.attackers:
            if unit.hex != state.units[unit.id].hex:
                reason = f"{state.name(unit)} helps to set up a good attack on {assault.target}."
                return Hint(Action("move", unit.id, unit.hex), reason)
        busy.update(unit.id for unit in assault.attackers)
        targets.remove(assault.target)
    # Those in front go first, to make room.
    marching = (u for u in free.values() if u.id not in busy)
    for unit in sorted(marching, key=lambda u: marches(state, u, u.hex, errands[u.id].hexes)):
        errand = errands[unit.id]
        if not (errand.keeper and unit.hex == errand.hexes[0]) and (
            hint := _march(look, unit, errand)
        ):
            return hint
    return Hint(END_PHASE, "Every unit that has not moved is better off where it stands.")


def _within_reach(look: Outlook, unit: Unit) -> Iterator[str]:
    """Yield the hexes that a plan can count on. For the others, `_march` weighs the risks."""
    for h, (_, _, path) in movement.routes(look.state, unit).items():
        prize = max(look.stakes.get(h, 0), 0.1 * look.scale)
        if not look.state.house_at("enter") or (
            hazards.arrival(look.state, unit, path) > 0.5 and _is_worth_it(look, unit, path, prize)
        ):
            yield h


def _is_worth_it(look: Outlook, unit: Unit, path: Sequence[str], prize: float) -> bool:
    lost = hazards.peril(look.state, unit, path)
    return not lost or (1 - lost) * prize > lost * look.worth(unit)


def _prize(look: Outlook, h: str) -> tuple[float, float]:
    """Price the first unit sent to an objective, and give the share that each next one is worth."""
    state, temper, stake = look.state, look.temper, look.stakes[h]
    stake *= _FAVORED if h == temper.favorite else 1
    if state.held.get(h) != look.side:
        return stake, 0.8 if h in state.at else 0.45
    coming = min((marches(state, e, e.hex, (h,)) for e in look.enemies), default=inf)
    need = 0.05 if coming > look.turns else _PATIENCE ** max(coming - 1.5, 0)
    return stake * need, temper.guards


def _errands(look: Outlook) -> dict[str, Errand]:
    """Share the units out among the prizes, the most promising pair first."""
    state, box = look.state, look.setup.box
    sent, temper = dict.fromkeys(look.stakes, 0), look.temper
    sturdiest = max(map(state.defend, state.of(look.side)), default=0) or 1
    gates = box.map.exits.get(look.side, ())
    hunt = Errand(quarry(state, look.side), look.scale * 0.5)
    prizes = {h: _prize(look, h) for h in look.stakes}

    def options(unit: Unit) -> Iterator[tuple[float, Errand]]:
        for h, (stake, crowd) in prizes.items():
            yield appeal(unit, Errand((h,), stake * crowd ** sent[h], keeper=not sent[h]))
        if gates and box.victory.per_exit:
            yield appeal(unit, Errand(gates, box.victory.per_exit, leaves=True))
        yield 0.25 * hunt.stake, hunt

    def appeal(unit: Unit, errand: Errand) -> tuple[float, Errand]:
        turns = marches(state, unit, unit.hex, errand.hexes)
        fitness = 1 + temper.garrison * (state.defend(unit) / sturdiest - 1) * errand.keeper
        late = turns > look.turns - unit.moved
        return errand.stake * _PATIENCE**turns * (0.05 if late else 1) * fitness, errand

    errands: dict[str, Errand] = {}
    best = {u.id: max(options(u), key=lambda option: option[0]) for u in state.of(look.side)}
    while best:
        name = max(best, key=lambda n: best[n][0])
        errand = errands[name] = best.pop(name)[1]
        if errand is not hunt and not errand.leaves:
            sent[errand.hexes[0]] += 1
            for other in (n for n in best if best[n][1].hexes == errand.hexes):
                best[other] = max(options(state.units[other]), key=lambda option: option[0])
    return errands


def _march(look: Outlook, unit: Unit, errand: Errand) -> Hint | None:
    """Weigh getting on against danger, and give a move if any hex beats standing still."""
    state, setup = look.state, look.setup
    reach = movement.routes(state, unit)
    away = marches(state, unit, unit.hex, errand.hexes)
    # With turns to spare there is no hurry; a vital unit is never in one.
    spare = max(look.turns - away - 2, 0)
    urge = max(errand.stake, look.scale) * (look.temper.urge + 0.6 / (1 + spare))
    urge *= 0.3 if state.counter(unit).vital or not state.attack(unit) else 1
    urge *= 0.1 if look.can_wait and not errand.leaves else 1
    raids = _raids(look, unit, list(reach))
    hunted = [] if look.stakes or errand.leaves else _nearest(look, unit, errand.hexes)
    mates = [u.hex for u in state.of(look.side) if u.id != unit.id] if look.temper.cohesion else []

    @cache
    def value(h: str) -> float:
        gain = raids.get(h, 0) - look.danger(unit, h) - look.duty(unit, h)
        if away < inf:
            way = marches(state, unit, h, errand.hexes)
            if hunted:
                # Making for the middle of the enemy keeps an army together, with targets in reach.
                mean = fsum(marches(state, unit, h, (n,)) for n in hunted) / len(hunted)
                way = 0.3 * way + 0.7 * mean
            gain -= urge * way
        if mates:
            gaps = sorted([setup.map.distance(h, mate) for mate in mates])[:2]
            gain -= look.temper.cohesion * look.scale * sum(gaps) / len(gaps)
        if state.held.get(h) != look.side:
            gain += 0.6 * look.stakes.get(h, 0)
        return gain

    paths = {unit.hex: (), **{h: route[2] for h, route in reach.items()}}
    best = max(paths, key=lambda h: look.setting_out(unit, paths[h], value))
    if best == unit.hex:
        return None
    if best in raids:
        why = "cuts the enemy's supply line"
    elif marches(state, unit, best, errand.hexes) >= away:
        why = "is better placed"
    elif errand.leaves or errand.hexes[0] in look.stakes:
        why = f"gets nearer to {'the exit' if errand.leaves else setup.place_name(errand.hexes[0])}"
    else:
        why = "closes on the enemy"
    return Hint(
        Action("move", unit.id, best),
        f"In {best}, {state.name(unit)} {why}.",
    )


def _nearest(look: Outlook, unit: Unit, hexes: tuple[str, ...]) -> list[str]:
    """Pick the nearest few of some hexes, leaving out any that a unit can never get to."""
    near = sorted(hexes, key=lambda h: look.setup.map.distance(unit.hex, h))[:_MOST_HUNTED]
    return [h for h in near if marches(look.state, unit, unit.hex, (h,)) < inf]


def _raids(look: Outlook, unit: Unit, reach: list[str]) -> dict[str, float]:
    """Price the hexes where a unit would cut enemies off, trying those near their sources."""
    state, supply = look.state, look.setup.box.supply
    sources = [h for side, hexes in supply.sources.items() if side != look.side for h in hexes]
    fed = [enemy for enemy in look.enemies if state.in_supply(enemy)]
    if not sources or not fed:
        return {}
    found = {}
    for h in sorted(reach, key=lambda h: marches(state, unit, h, tuple(sources)))[:_MOST_RAIDS]:
        after = state.with_unit(unit.at(h))
        if cut := fsum(look.worth(enemy) for enemy in fed if not after.in_supply(enemy)):
            found[h] = cut * (0.5 if supply.attrition else 0.25)
    return found
