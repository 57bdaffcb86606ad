"""The expert's reasons, in a beginner's words."""

from hexnb.games.hack_and_sack.players.expert.battle_planner import BattlePlanner
from hexnb.games.hack_and_sack.players.expert.hex_values import HexValues
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import (
    ACCOUNTANT,
    BRUCE,
    CENTURION,
    KRYLON,
    LAND,
    LAWYER,
    SENATOR,
    Unit,
)

_TALENTS = {
    CENTURION: "makes the Krylons beside him fight one column better",
    BRUCE: "makes the Jerseyites beside him fight one column better",
    ACCOUNTANT: "makes any Krylon beside him fight one column worse",
    LAWYER: "forces any Krylon beside him to attack him instead",
    SENATOR: "keeps any Krylon beside him from moving",
}


def flight(state: State, ship: Unit, goal: str | None) -> str:
    """Explain a loaded ship's move."""
    where = f"toward {state.place(goal)}" if goal else "to a better place to land"
    return f"{state.name(ship)} carries its passengers {where}."


def pickup(state: State, ship: Unit, unit: Unit, city: str) -> str:
    """Explain boarding on the map, or the flight to it."""
    return f"{state.name(ship)} picks up {state.name(unit)}, to fly it to {state.place(city)}."


def garrison(state: State, unit: Unit, city: str) -> str:
    """Explain a move into a city."""
    name, place = state.name(unit), state.place(city)
    if unit.side == KRYLON and state.counter(unit).type == LAND:
        return f"{place} is empty, and scores for you every turn that {name} holds it."
    return f"{place} is empty, and {name} keeps the enemy from walking in."


def assault(planner: BattlePlanner, unit: Unit, target: str, moves: list[tuple[Unit, str]]) -> str:
    """Explain one move of a joint attack."""
    state = planner.state
    winners = [*planner.battles.get(target, ()), *(h for _, h in moves)]
    name, foe = state.name(unit), state.name(state.at[target])
    if planner.trapped(target, winners, 1):
        return f"{name} helps to surround {foe}, which is destroyed if it must retreat and cannot."
    prize = f", which holds {state.place(target)}" if target in state.setup.cities else ""
    return f"{name} closes in to attack {foe}{prize}."


def reposition(hex_values: HexValues, h: str) -> str:
    """Explain one unit's move, with that unit lifted off the scratch map."""
    planner, unit = hex_values.planner, hex_values.unit
    state, peril, name = planner.state, planner.assessment.peril, planner.state.name(unit)
    if h in state.setup.cities:
        return garrison(state, unit, h)
    if state.on_map(unit) and unit.hex in state.setup.cities:
        return f"{name} is more use outside {state.place(unit.hex)}, which can do without it."
    planner.at[h] = unit
    gain, target = planner.best_target(h)
    del planner.at[h]
    cities = planner.lookups.cities_beside[h]
    if target and gain > 0:
        if planner.lookups.distance[h][target] > 1:
            return f"From there {name} can fire on {state.name(state.at[target])} at no risk."
        return assault(planner, unit, target, [(unit, h)])
    if hex_values.snare(h) > 1:
        return f"An enemy that cannot step away will have to attack {name} there, at bad odds."
    helps = planner.part(unit, h) > 0
    if state.role(unit) in _TALENTS and (helps or cities):
        return f"{name} {_TALENTS[state.role(unit)]}, which matters most there."
    if helps:
        return f"{name} blocks an enemy's retreat, and a unit that cannot retreat is destroyed."
    if not unit.carrier and planner.part(unit, unit.hex) < 0:
        return f"{name} steps away, since staying would force it to attack at bad odds."
    if cities and hex_values.counter.type == LAND:
        return f"{name} waits beside {state.place(cities[0])}, ready to step in if it is emptied."
    goal = hex_values.goal(h)
    if goal and goal in state.setup.pads:
        return f"{name} heads for {state.place(goal)} to fetch more troops."
    if goal is None or peril[unit.kind, h] < peril[unit.kind, unit.hex]:
        return f"{name} is safer there."
    return f"{name} heads for {state.place(goal)}, where it is needed most."


def attack(planner: BattlePlanner, unit: Unit, foe: Unit) -> str:
    """Explain a unit's choice of target."""
    state, attackers = planner.state, planner.battles[foe.hex]
    name, other = state.name(unit), state.name(foe)
    if planner.gain(attackers, foe.hex) < 0:
        return f"{name} must attack, and {other} is the least risky target."
    if planner.trapped(foe.hex, attackers, 1):
        return f"{other} has no way to retreat, so even a retreat result destroys it."
    if foe.hex in state.setup.cities:
        return f"Beating {other} would clear {state.place(foe.hex)}."
    if len(attackers) > 1:
        return f"{name} joins the attack on {other}, since attacking together improves the odds."
    return f"{other} is the best target for {name}."
