"""The Movement Phase: load and fly, take empty cities, mount assaults, then post the rest."""

from random import Random
from typing import NamedTuple

from hexnb.engine.actions import END_PHASE
from hexnb.games.hack_and_sack.players.expert import airlift, reasons
from hexnb.games.hack_and_sack.players.expert.staff import TRIFLE, Staff
from hexnb.games.hack_and_sack.rules.state import FRIGATE, State, Unit
from hexnb.players.bots import Hint

# The most units that are moved up for one assault.
_MUSTER = 5


class Assault(NamedTuple):
    """Moves that gang up on the enemy in one hex."""

    gain: float
    target: str
    moves: list[tuple[Unit, str]]


def next_move(state: State, rng: Random) -> Hint:
    """Give the most urgent order that is left."""
    staff = Staff(state)
    for stage in (airlift.deliver, _occupy, _assault, airlift.ferry):
        if hint := stage(staff):
            return hint
    return _improve(staff, rng) or Hint(END_PHASE, "No other move would improve your position.")


def _occupy(staff: Staff) -> Hint | None:
    """Send the unit that is least missed into an empty city."""
    state, best, hint = staff.state, 2.0, None
    for city in state.setup.cities:
        for unit in staff.near(city, 0) if city not in state.at else ():
            if chance := staff.reach(unit).get(city):
                here = staff.staying(unit)
                with staff.front.lifted(unit):
                    gain = (staff.worth(unit, city) - here) * chance
                if gain > best:
                    best, hint = gain, staff.order(unit, city, reasons.garrison(state, unit, city))
    return hint


def _assault(staff: Staff) -> Hint | None:
    """Make the first move of the best attack that several units could mount together."""
    plans = (_assault_on(staff, foe) for foe in staff.outlook.foes)
    plan = max(plans, key=lambda plan: plan.gain, default=None)
    if plan is None or plan.gain < 5 * TRIFLE:
        return None
    # The doubtful moves go first, so that the rest can think again if one is held up.
    unit, h = min(plan.moves, key=lambda move: staff.reach(move[0])[move[1]])
    return staff.order(unit, h, reasons.assault(staff.front, unit, plan.target, plan.moves))


def _assault_on(staff: Staff, foe: Unit) -> Assault:
    """Add attackers, the strongest first, each in its best hex, and keep the best muster."""
    state, front, outlook, target = staff.state, staff.front, staff.outlook, foe.hex
    attackers = list(front.battles.get(target, ()))
    best, foe_type = Assault(0, target, []), state.counter(foe).type
    spots = [h for h in staff.chart.around[target] if h not in front.at]
    able = [
        unit
        for unit in staff.near(target, 1)
        if foe_type in outlook.hits[unit.kind]
        and (unit.carrier or unit.hex not in attackers)
        and state.counter(unit).range == 1
    ]
    # What one unit can do by itself is found later.
    if len(able) > 1:
        able = [unit for unit in able if not staff.reach(unit).keys().isdisjoint(spots)]
    if len(able) < 2:
        return best
    able.sort(key=lambda u: staff.staying(u) / 4 - state.counter(u).attack)
    before, moves, cost = front.gain(attackers, target), [], 0.0
    for unit in able[:_MUSTER]:
        chances, posts, options = staff.reach(unit), staff.posts(unit), []
        # A Frigate that fights is not fetching troops.
        forgone = staff.staying(unit) + TRIFLE + 1.5 * (unit.kind == FRIGATE)
        for h in spots:
            if h in chances and h not in front.at and target in outlook.targets[unit.kind, h][0]:
                # Each trip into traffic may leave the others to fight alone.
                price = forgone - posts.worth(h) + 1.5 * (1 - chances[h])
                front.at[h] = unit
                options.append((front.gain([*attackers, h], target) - price, price, h))
                del front.at[h]
        if options:
            net, price, h = max(options)
            front.at[h] = unit
            attackers.append(h)
            moves.append((unit, h))
            if net - cost - before > best.gain:
                best = Assault(net - cost - before, target, list(moves))
            cost += price
    for _, h in moves:
        del front.at[h]
    return best


def _improve(staff: Staff, rng: Random) -> Hint | None:
    """Find a unit that would be better off elsewhere. Passengers go first."""
    movers = [unit for unit in staff.movers if unit.id not in staff.loaded]
    rng.shuffle(movers)
    for unit in sorted(movers, key=lambda u: (not u.carrier, u.spent > 0)):
        if staff.rooted(unit):
            continue
        here = staff.staying(unit)
        with staff.front.lifted(unit):
            gains = {h: (staff.worth(unit, h) - here) * c for h, c in staff.reach(unit).items()}
            to = max(gains, key=gains.__getitem__, default=None)
            if to and gains[to] > TRIFLE:
                return staff.order(unit, to, reasons.post(staff.posts(unit), to))
    return None
