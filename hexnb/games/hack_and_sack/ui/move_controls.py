"""Clicks for the Movement Phases: reach, traffic, boarding and landing."""

from collections.abc import Callable, Collection, Container, Iterable, Mapping
from functools import partial
from math import dist

from hexnb.drawing.scene import Circle, Text
from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.dice import SeededDice
from hexnb.engine.errors import HexnbError
from hexnb.engine.words import counted, percent
from hexnb.games.hack_and_sack.rules import movement, transport
from hexnb.games.hack_and_sack.rules.components import GRID
from hexnb.games.hack_and_sack.rules.house_moves import Outlook, is_ruled
from hexnb.games.hack_and_sack.rules.movement_phase import yet_to_move
from hexnb.games.hack_and_sack.rules.state import State, Step
from hexnb.games.hack_and_sack.rules.state_of_the_state import points_left
from hexnb.games.hack_and_sack.rules.steps import mover_of, why_immobile, zone_against
from hexnb.games.hack_and_sack.rules.units import Unit
from hexnb.games.hack_and_sack.ui.counter_faces import frame_at
from hexnb.games.hack_and_sack.ui.map_drawing import locate, pad_slots
from hexnb.presenter.common import GO, RISK, lit
from hexnb.presenter.controls import Controls, Offer, Row, Selection, Spot

Lander = Callable[[State, Container[str]], list[Action]]
"""The expert's orders for some passengers."""


def moving(state: State, unit: Unit | None, controls: Controls, land: Lander | None) -> None:
    """Offer the selected unit's moves, and the phase's buttons."""
    if waiting := state.wanderers():
        controls.hint = "Click a Confused unit, framed in green, to roll for its step."
        controls.over += [frame_at(u.hex, GO) for u in waiting]
        controls.spots = {
            u.hex: Spot([Offer("Wander", [Action("wander", u.id)])], "Roll its step")
            for u in waiting
        }
        first = [Action("wander", waiting[0].id)]
        controls.buttons.append(Offer(f"Roll for {state.name(waiting[0])}", first, primary=True))
        controls.selected = ()
        return
    idle = yet_to_move(state)
    controls.waiting = [u.id for u in idle]
    controls.picks = lambda name: unit is None or state.units[name].side == state.phasing
    controls.hint = "Click a unit and then a hex, or drag it there."
    if aboard := sum(bool(u.carrier) for u in idle):
        controls.hint += f" {counted(aboard, 'passenger')} could land: click the ship."
    docked = [
        u for pad in state.setup.pads for u in state.on_pad(pad) if transport.passengers(state, u)
    ]
    if docked:
        controls.hint = "Load the Frigates, fly them to New Jersey, then land their passengers."
        controls.buttons.append(
            Offer(
                "Load the Frigates",
                partial(_boarding, state, docked),
                (docked[0].id,),
                primary=True,
            )
        )
    else:
        controls.first = tuple(ship.id for ship in _yet_to_fly(state, idle))[:1]
    if land and (flown := {u.id for u in idle if u.carrier and state.units[u.carrier].spent}):
        then = tuple(ship.id for ship in _yet_to_fly(state, idle))[:1]
        orders = partial(_advised, land, state, flown)
        for_me = Offer("Land them for me", orders, then, primary=not (docked or then), advised=True)
        controls.buttons.append(for_me)
    is_main = not any(button.primary for button in controls.buttons)
    controls.buttons.append(Offer("End phase", [END_PHASE], primary=is_main))
    if unit and unit.side == state.phasing:
        offer = _landing if unit.carrier else _marching
        offer(state, unit, idle, controls)


def _advised(land: Lander, state: State, passengers: Container[str]) -> list[Action]:
    if orders := land(state, passengers):
        return orders
    raise HexnbError("The expert would keep them aboard here. You can still land them one by one.")


def _yet_to_fly(state: State, idle: list[Unit]) -> list[Unit]:
    return [ship for ship in idle if state.cargo(ship)]


def _next_after(state: State, unit: Unit, idle: list[Unit]) -> Selection:
    """Choose who is likely to go next, so that its move takes one click."""
    here = locate(state.setup, unit.hex)
    others = [u for u in idle if unit.id not in (u.id, u.carrier)]
    ship = state.units.get(unit.carrier or "")
    if landing := [u for u in others if u.carrier and state.units[u.carrier].spent]:
        others = _fastest_first(state, landing)
    elif ship and points_left(state, ship) >= 1 and not any(map(state.cargo, others)):
        # The last ship has landed its load, and may go back for more.
        return (ship.id,)
    return (min(others, key=lambda u: dist(here, locate(state.setup, u.hex))).id,) if others else ()


def _fastest_first(state: State, passengers: Iterable[Unit]) -> list[Unit]:
    """Those who can go far land first, and leave the hexes beside the ship to the others."""
    return sorted(passengers, key=lambda unit: -points_left(state, unit))


def _boarding(state: State, ships: list[Unit]) -> list[Action]:
    step, actions = Step(state, SeededDice(0)), []
    for ship in ships:
        while waiting := transport.passengers(step.state, ship):
            transport.load(step, waiting[0], ship)
            actions.append(Action("load", waiting[0].id, target=ship.id))
    return actions


def _landing(state: State, unit: Unit, idle: list[Unit], controls: Controls) -> None:
    hexes = movement.outlooks(state, unit)
    others = _fastest_first(state, (u for u in state.cargo(state.unit(unit.carrier)) if u != unit))
    aboard = tuple(u.id for u in others if not transport.why_not_unload(state, u))[:1]
    then = aboard or _next_after(state, unit, idle) or (unit.id,)
    orders = {h: [Action("unload", unit.id, h)] for h in hexes}
    # A house rule may roll as it lands, so then it lands first and is sent on afterward.
    walks = {} if is_ruled(state) else _walks(state, unit, hexes)
    for h, walk in walks.items():
        orders[h] = [*orders[walk.path[0]], Action("move", unit.id, h)]
    zone = zone_against(state, unit)
    for h, outlook in (hexes | walks).items():
        tip = f"Land {state.name(unit)}{' and go on' if h in walks else ''}: {_terms(outlook)}"
        if h in zone:
            tip += ". Enemy zone: it stops here"
        controls.spots[h] = Spot([Offer("Land", orders[h], then)], tip, (unit.hex, *outlook.path))
    _light(state, hexes | walks, controls)
    controls.attempt = partial(Action, "unload", unit.id)
    refusal = transport.why_not_unload(state, unit)
    nowhere = refusal[0] if refusal else f"No hex beside the ship suits {state.name(unit)}."
    onward = ", or a farther one to land it and go on" if walks else ""
    where = f"Click a lit hex beside the ship to land {state.name(unit)}{onward}."
    controls.hint = where if hexes else nowhere


def _walks(state: State, unit: Unit, landings: Collection[str]) -> dict[str, Outlook]:
    """Find the likeliest, then cheapest, way for a passenger to each hex beyond its landings."""
    found: dict[str, list[Outlook]] = {}
    for landing in landings:
        step = Step(state, SeededDice(0))
        transport.unload(step, unit, landing)
        ashore = step.state.units[unit.id]
        for h, walk in movement.outlooks(step.state, ashore).items():
            cost, path = ashore.spent - unit.spent + walk.cost, (landing, *walk.path)
            found.setdefault(h, []).append(walk._replace(cost=cost, path=path))
    farther = (h for h in found if h not in landings)
    return {h: min(found[h], key=lambda walk: (walk.rolls, walk.cost)) for h in farther}


def show_reach(state: State, unit: Unit, controls: Controls) -> Mapping[str, Outlook]:
    """Light up where a unit on the map can go."""
    found = {} if unit.carrier else movement.outlooks(state, unit)
    _light(state, found, controls)
    return found


def _light(state: State, found: Mapping[str, Outlook], controls: Controls) -> None:
    """Show the chance wherever traffic or a house rule is in the way."""
    risky = {h: o.arrives for h, o in found.items() if o.rolls or o.arrives != 1}
    on_map = [h for h in found if h in state.setup.map]
    controls.under += lit(GRID, (h for h in on_map if h not in risky), GO)
    controls.under += lit(GRID, (h for h in on_map if h in risky), RISK)
    for h in found:
        if h not in state.setup.map:
            color = RISK if h in risky else GO
            berth = pad_slots(state.setup, h)[0]
            controls.under.append(Circle(*berth, 0.42, color + "80", color, 0.06))
        elif h in risky:
            controls.under.append(
                Text(*GRID.center(h), percent(risky[h]), 0.3, "#4a2a00", True, halo="#ffffff")
            )


def _terms(outlook: Outlook) -> str:
    tip = f"{outlook.cost:g} MP"
    if outlook.rolls:
        tip += f", {counted(outlook.rolls, 'traffic roll')}"
    if outlook.rolls or outlook.arrives != 1:
        tip += f": {percent(outlook.arrives)} to arrive"
    return f"{tip}, {percent(outlook.lost)} to be lost" if outlook.lost else tip


def _marching(state: State, unit: Unit, idle: list[Unit], controls: Controls) -> None:
    zone = zone_against(state, unit)
    # The loaded ships fly one after another, and then the last of them starts to unload.
    cargo = [u for u in _fastest_first(state, state.cargo(unit)) if points_left(state, u) >= 1]
    ships = [ship for ship in _yet_to_fly(state, idle) if cargo and ship != unit]
    following = tuple(u.id for u in (*ships, *cargo))[:1] or _next_after(state, unit, idle)
    found = show_reach(state, unit, controls)
    for h, outlook in found.items():
        tip = _terms(outlook)
        if h in zone:
            tip += ". Enemy zone: the move ends here"
        then = following if h in state.setup.map else (unit.id,)
        offer = Offer("Move", [Action("move", unit.id, h)], then)
        controls.spots[h] = Spot([offer], tip, (unit.hex, *outlook.path))
    for ship in (
        s for s in state.alongside(unit.hex) if not transport.why_not_load(state, unit, s)
    ):
        board = Offer(
            f"Board {state.name(ship)}", [Action("load", unit.id, target=ship.id)], (ship.id,)
        )
        controls.panel.insert(1, Row([board]))
        if ship.hex in state.setup.map:
            # A click on the ship selects it, as on any friend. A drag boards it.
            controls.unlit = Offer("Board", select=(unit.id,))
    if transport.passengers(state, unit):
        controls.panel.insert(
            1, Row([Offer("Load all beside it", partial(_boarding, state, [unit]))])
        )

    def attempt(h: str) -> Action:
        ship = state.at.get(h)
        if ship and ship.side == unit.side and state.counter(ship).capacity:
            return Action("load", unit.id, target=ship.id)
        return Action("move", unit.id, h)

    controls.attempt = attempt
    if refusal := why_immobile(state, unit, mover_of(state, unit)):
        controls.hint = f"{state.name(unit)} {refusal[0]}"
    elif controls.spots:
        controls.hint = f"Click a lit hex for {state.name(unit)}."
        if is_ruled(state) and any(outlook.arrives != 1 for outlook in found.values()):
            controls.hint += " An orange one shows your chance of getting there."
        elif any("traffic" in spot.tip for spot in controls.spots.values()):
            controls.hint += " An orange one shows your chance of getting through traffic."
