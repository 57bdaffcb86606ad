"""The novice heads for the nearest prize, sits on it, and attacks when the table looks kind."""

from functools import partial
from math import fsum
from random import Random

from hexnb.engine.actions import END_PHASE, Action, several
from hexnb.engine.position import Position
from hexnb.games.classic.players.goals import marches, quarry, stakes
from hexnb.games.classic.rules import combat, hazards, movement, rolls
from hexnb.games.classic.rules.aftermath import Advance
from hexnb.games.classic.rules.combat_phase import Combat
from hexnb.games.classic.rules.movement_phase import Movement
from hexnb.games.classic.rules.results import Harm, effect_of
from hexnb.games.classic.rules.state import State, Unit

# The most that it will risk of losing a unit to a house rule.
_NERVE = 0.35


def novice(position: Position[State], actions: list[Action], rng: Random) -> Action:
    """Choose by a few rules of thumb."""
    state, objectives = position.state, position.state.setup.objectives
    match state.stack[-1]:
        case Movement():
            moves = (_move(state, unit, rng) for unit in state.of(state.phasing))
            return next(filter(None, moves), END_PHASE)
        case Combat():
            return max(actions, key=partial(_promise, state))
        case Advance():
            gains = (
                a
                for a in actions
                if a.to in objectives
                and state.unit(a.unit).hex not in objectives
                and hazards.peril(state, state.unit(a.unit), [str(a.to)]) <= _NERVE
            )
            return next(gains, actions[0])
        case _:
            return actions[0]


def _move(state: State, unit: Unit, rng: Random) -> Action | None:
    box, front, prizes = state.setup.box, state.fronts[unit.side], stakes(state)
    if unit.moved or (unit.hex in prizes and state.at[unit.hex][0] == unit):
        return None
    gates = box.map.exits.get(unit.side, ()) if box.victory.per_exit else ()
    for gate, path in movement.exits(state, unit).items() if gates else ():
        if hazards.peril(state, unit, path) <= _NERVE:
            return Action("exit", unit.id, gate)
    goals = (*(h for h in prizes if h not in front.friends), *gates) or quarry(state, unit.side)
    routes = movement.routes(state, unit)
    reach = list(routes)
    if state.house_at("enter"):
        reach = [h for h in reach if hazards.peril(state, unit, routes[h][2]) <= _NERVE]
    rng.shuffle(reach)
    best = min(
        [unit.hex, *reach], key=lambda h: (not front.feeds(h), marches(state, unit, h, goals))
    )
    return Action("move", unit.id, best) if best != unit.hex else None


def _promise(state: State, action: Action) -> float:
    """Weigh an attack by its column alone."""
    if action == END_PHASE:
        return 0

    def hurt(harm: Harm) -> float:
        return 2 * harm.eliminated + harm.steps + 0.5 * bool(harm.retreat)

    attackers = state.living(several(action.unit))
    defenders = combat.defenders_in(state, attackers, several(action.target))
    chances = rolls.chances(state, combat.assess(state, attackers, defenders))
    effects = ((chance, effect_of(code)) for code, chance in chances.items())
    return fsum(p * (hurt(e.defender) - hurt(e.attacker) - 2 * e.exchange) for p, e in effects)
