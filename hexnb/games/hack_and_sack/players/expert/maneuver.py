"""The Movement Phase: load and fly, take empty cities, mount assaults, then place the rest."""

from collections.abc import Container
from random import Random
from typing import NamedTuple

from hexnb.engine.actions import END_PHASE
from hexnb.games.hack_and_sack.players.expert import airlift, reasons
from hexnb.games.hack_and_sack.players.expert.doctrine import EXPERT, Doctrine
from hexnb.games.hack_and_sack.players.expert.move_options import TRIFLE, MoveOptions
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import FRIGATE, Unit
from hexnb.players.bots import Hint

# The most units that are moved up for one assault.
_MUSTER = 5


class Assault(NamedTuple):
    """Moves that gang up on the enemy in one hex."""

    gain: float
    target: str
    moves: list[tuple[Unit, str]]


def next_move(state: State, rng: Random, doctrine: Doctrine) -> Hint:
    """Give the most urgent order that is left."""
    options = MoveOptions(state, doctrine)
    for stage in (airlift.deliver, _occupy, _assault, airlift.ferry):
        if hint := stage(options):
            return hint
    movers = [unit for unit in options.movers if unit.id not in options.loaded]
    done = Hint(END_PHASE, "No other move would improve your position.")
    return _improve(options, movers, rng) or done


def next_landing(state: State, passengers: Container[str], rng: Random) -> Hint | None:
    """Order only some passengers. Once ashore, they walk on only to a city or an assault."""
    options = MoveOptions(state, EXPERT)
    options.movers = [unit for unit in options.movers if unit.id in passengers]
    aboard = [unit for unit in options.movers if unit.carrier]
    return _occupy(options) or _assault(options) or _improve(options, aboard, rng)


def _occupy(options: MoveOptions) -> Hint | None:
    """Send the unit that is least missed into an empty city."""
    state, best, hint = options.state, 2.0, None
    for city in state.setup.cities:
        for unit in options.near(city, 0) if city not in state.at else ():
            if chance := options.reach(unit).get(city):
                here = options.staying(unit)
                with options.planner.lifted(unit):
                    gain = (options.worth(unit, city) - here) * chance - options.toll(unit, city)
                if gain > best:
                    best, hint = (
                        gain,
                        options.order(unit, city, reasons.garrison(state, unit, city)),
                    )
    return hint


def _assault(options: MoveOptions) -> Hint | None:
    """Make the first move of the best attack that several units could mount together."""
    plans = (_assault_on(options, foe) for foe in options.assessment.foes)
    plan = max(plans, key=lambda plan: plan.gain, default=None)
    if plan is None or plan.gain < 5 * TRIFLE:
        return None
    # The doubtful moves go first, so that the rest can think again if one is held up.
    unit, h = min(plan.moves, key=lambda move: options.reach(move[0])[move[1]])
    return options.order(unit, h, reasons.assault(options.planner, unit, plan.target, plan.moves))


def _assault_on(options: MoveOptions, foe: Unit) -> Assault:
    """Add attackers, the strongest first, each in its best hex, and keep the best muster."""
    state, planner, assessment, target = options.state, options.planner, options.assessment, foe.hex
    attackers = list(planner.battles.get(target, ()))
    best, foe_type = Assault(0, target, []), state.counter(foe).type
    spots = [h for h in options.lookups.neighbors[target] if h not in planner.at]
    able = [
        unit
        for unit in options.near(target, 1)
        if foe_type in assessment.hits[unit.kind]
        and (unit.carrier or unit.hex not in attackers)
        and state.counter(unit).range == 1
    ]
    # What one unit can do by itself is found later.
    if len(able) > 1:
        able = [unit for unit in able if not options.reach(unit).keys().isdisjoint(spots)]
    if len(able) < 2:
        return best
    able.sort(key=lambda u: options.staying(u) / 4 - state.counter(u).attack)
    before, moves, cost = planner.gain(attackers, target), [], 0.0
    for unit in able[:_MUSTER]:
        chances, hex_values, choices = options.reach(unit), options.hex_values(unit), []
        errand = options.doctrine.errand if state.role(unit) == FRIGATE else 0
        forgone = options.staying(unit) + TRIFLE + errand
        for h in spots:
            if (
                h in chances
                and h not in planner.at
                and target in assessment.targets[unit.kind, h][0]
            ):
                price = forgone - hex_values.worth(h) + options.doctrine.traffic * (1 - chances[h])
                price += options.toll(unit, h)
                planner.at[h] = unit
                net = planner.gain([*attackers, h], target) - price
                promise = 0 if attackers else _pincer(options, able, unit, target, h)
                choices.append((net + promise, price, h, net))
                del planner.at[h]
        if choices:
            _, price, h, net = max(choices)
            planner.at[h] = unit
            attackers.append(h)
            moves.append((unit, h))
            if net - cost - before > best.gain:
                best = Assault(net - cost - before, target, list(moves))
            cost += price
    for _, h in moves:
        del planner.at[h]
    return best


def _pincer(options: MoveOptions, able: list[Unit], first: Unit, target: str, h: str) -> float:
    """Value the chance that a second attacker can cut off the retreat from a first in a hex."""
    planner, best = options.planner, 0.0
    for other in options.lookups.neighbors[target] if options.doctrine.pincer else ():
        chance = max([options.reach(unit).get(other, 0) for unit in able if unit is not first])
        if chance > best and other not in planner.at and planner.trapped(target, (h, other), 1):
            best = chance
    return options.doctrine.pincer * best


def _improve(options: MoveOptions, movers: list[Unit], rng: Random) -> Hint | None:
    """Find a unit that would be better off elsewhere. Passengers go first."""
    rng.shuffle(movers)
    for unit in sorted(movers, key=lambda u: (not u.carrier, u.spent > 0)):
        if options.rooted(unit):
            continue
        here = options.staying(unit)
        with options.planner.lifted(unit):
            gains = {h: (options.worth(unit, h) - here) * c for h, c in options.reach(unit).items()}
            for h in options.risky(unit):
                gains[h] -= options.toll(unit, h)
            to = max(gains, key=gains.__getitem__, default=None)
            if to and gains[to] > TRIFLE:
                return options.order(unit, to, reasons.reposition(options.hex_values(unit), to))
    return None
