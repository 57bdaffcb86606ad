"""Movement (VII): choosing a path, checking it, and rolling for traffic along it."""

from fractions import Fraction
from functools import lru_cache

from hexnb.engine.errors import IllegalAction
from hexnb.games.hack_and_sack.rules import jokes
from hexnb.games.hack_and_sack.rules.routes import all_routes, range_on_empty_map, short_flight
from hexnb.games.hack_and_sack.rules.state import State, Step
from hexnb.games.hack_and_sack.rules.state_of_the_state import traffic_limit
from hexnb.games.hack_and_sack.rules.steps import Mover, mover_of, occupant, why_immobile
from hexnb.games.hack_and_sack.rules.terrain import ROADS
from hexnb.games.hack_and_sack.rules.units import FRIGATE, SPACE, Unit
from hexnb.kit.paths import Leg


def chance_of(state: State, rolls: int) -> Fraction:
    """VII: the chance of finding a break at each of so many traffic rolls."""
    return _chance(traffic_limit(state), rolls)


@lru_cache(maxsize=64)
def _chance(limit: int, rolls: int) -> Fraction:
    return Fraction(limit, 6) ** rolls


def _choose_path(state: State, unit: Unit, mover: Mover, to: str) -> tuple[str, ...]:
    """Choose the path for an order that names only its end, or say why there is none."""
    if to == unit.hex:
        raise _refusal(state, unit, f"is already in {state.place(to)}.")
    if to in mover.network.links[unit.hex]:
        # No detour onto a neighboring hex saves a roll or a point.
        return (to,)
    _check_terrain(state, unit, to)
    if other := occupant(state, unit, to):
        raise _taken(state, to, other)
    if state.counter(unit).type == SPACE and (route := short_flight(mover, to)):
        return route[2]
    if route := all_routes(state, unit).get(to):
        return route[2]
    name, left = state.name(unit), mover.points
    if to in range_on_empty_map(unit.hex, left, mover.network):
        raise IllegalAction(
            f"{name} cannot get to {state.place(to)}: other units block the way, "
            "or an enemy zone of control would stop it first.",
            "VII",
        )
    raise IllegalAction(f"{state.place(to)} is too far for {name}, with {left:g} MP left.", "VII")


def _refusal(state: State, unit: Unit, what: str) -> IllegalAction:
    return IllegalAction(f"{state.name(unit)} {what}", "VII")


def _taken(state: State, h: str, other: Unit) -> IllegalAction:
    return IllegalAction(
        f"{state.name(other)} is in {state.place(h)}, and there is room for only one.", "III.C"
    )


def _check_terrain(state: State, unit: Unit, h: str) -> None:
    unit_type = state.counter(unit).type
    if h in state.setup.pads:
        if unit.kind != FRIGATE:
            raise IllegalAction("Only Star Frigates can move onto a Landing Pad.", "VII")
    elif h not in state.setup.ground[unit_type]:
        terrain = state.setup.map.terrain(h).replace("-", " ")
        raise IllegalAction(
            f"{state.name(unit)} is a {unit_type} unit, and cannot enter {h} ({terrain}).", "VII"
        )


def _legs_along(state: State, unit: Unit, mover: Mover, path: tuple[str, ...]) -> list[Leg[str]]:
    """VII: follow a path, and refuse it before any die is rolled for it."""
    legs: list[Leg[str]] = []
    here, left, halted = unit.hex, mover.points, False
    for h in path:
        if halted:
            raise _refusal(state, unit, f"must stop in {here}, an enemy zone of control.")
        leg = mover.legs(here, (h,))
        if not leg and h not in mover.network.links[here]:
            _check_terrain(state, unit, h)
            raise _refusal(state, unit, f"cannot step from {here} straight to {h}.")
        if (not leg or len(legs) == len(path) - 1) and (other := occupant(state, unit, h)):
            raise _taken(state, h, other)
        here, cost, _, halted = leg[0]
        left -= cost
        if left < 0:
            raise _refusal(state, unit, f"has too few MP left to enter {state.place(h)}.")
        legs += leg
    return legs


def finds_break(step: Step) -> bool:
    """VII: make a traffic roll."""
    return step.roll("traffic") <= traffic_limit(step.state)


def relocate(step: Step, unit: Unit) -> None:
    """Put down a unit that has moved, boarded or landed, with any cargo."""
    step.state = step.state.evolve(units=step.state.roster.with_moved(unit))


def move(step: Step, unit: Unit, to: str, path: tuple[str, ...]) -> None:
    """VII, HS-16: move hex by hex, rolling at each step onto a road, until done or stopped."""
    state = step.state
    if refusal := why_immobile(state, unit):
        raise IllegalAction(f"{state.name(unit)} {refusal[0]}", refusal[1])
    mover = mover_of(state, unit)
    legs = _legs_along(state, unit, mover, path or _choose_path(state, unit, mover, to))
    trail, spent, ending = [unit.hex], unit.spent, ""
    for h, cost, rolls, halts in legs:
        if rolls and not finds_break(step):
            ending = f"finds no break in the traffic at {state.place(h)}"
            break
        trail.append(h)
        spent += cost
        if halts:
            ending = "stops in an enemy zone of control"
    relocate(step, unit.moved(trail[-1], spent, stopped=bool(ending)))
    went = f"moves from {state.place(unit.hex)} to {state.place(trail[-1])}" if trail[1:] else ""
    text = f"{state.name(unit)} {went}{' and ' if went and ending else ''}{ending}."
    step.log("move", text, "VII", unit.side, units=[unit.id], path=trail)
    terrain = state.setup.map.terrain
    if len(trail) > 2 and terrain(trail[-2]) in ROADS and terrain(trail[-1]) == "land":
        jokes.turn_signal(step, unit)
