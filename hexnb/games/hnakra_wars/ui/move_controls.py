"""Clicks for plotting moves."""

from collections.abc import Container, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import dist

from hexnb.drawing.figures import arrow, border, region
from hexnb.drawing.scene import Circle, Shape
from hexnb.engine.actions import END_PHASE, Action, one_or_many, shared_action
from hexnb.engine.events import Event
from hexnb.engine.words import percent
from hexnb.games.hnakra_wars.rules.components import GRID, NEUTRAL
from hexnb.games.hnakra_wars.rules.house_moves import HouseMover
from hexnb.games.hnakra_wars.rules.hross_armor import has_yet_to_shed
from hexnb.games.hnakra_wars.rules.movement import Plotting
from hexnb.games.hnakra_wars.rules.nuclear_warfare import has_live_bomb
from hexnb.games.hnakra_wars.rules.paths import Mover
from hexnb.games.hnakra_wars.rules.state import State, Unit
from hexnb.games.hnakra_wars.rules.suicide import suicide_is_on
from hexnb.games.hnakra_wars.ui.faces import COLORS, pointer
from hexnb.presenter.common import GO, RISK, lit
from hexnb.presenter.controls import Controls, Note, Offer, Row, Spot


def show_plots(state: State) -> list[Shape]:
    """Draw each plotted move as an arrow, with a vehicle's final facing."""
    shapes: list[Shape] = []
    for unit in (u for u in state.hrossa if state.order_of(u).steps):
        mover, steps, color = state.mover(unit), state.order_of(unit).steps, COLORS[unit.side]
        end = mover.trace(steps)
        trail = list(dict.fromkeys(mover.trail(steps)))
        # On clear ice the route makes no difference, so a straight arrow is easier to read.
        if state.ground.is_clear and not mover.turn_mode and not isinstance(mover, HouseMover):
            trail = [unit.hex, end.hex]
        shapes.append(Circle(*GRID.center(end.hex), 0.3, color + "50", color, 0.07))
        if len(set(trail)) > 1:
            shapes.append(arrow([GRID.center(h) for h in trail], color, 0.11, 0.3))
        if mover.turn_mode:
            shapes.append(pointer(end.hex, end.facing, color, 0.7))
    return shapes


def last_moves(state: State, recent: Iterable[Event]) -> list[Shape]:
    """Draw this turn's moves, from a dot to an arrowhead that stops clear of the counters."""
    moves = (e for e in recent if e.kind in ("move", "retreat") and e.turn == state.turn)
    shapes: list[Shape] = []
    for side, start, end in dict.fromkeys((e.side, e.path[0], e.path[-1]) for e in moves if e.path):
        color, line = COLORS[side or NEUTRAL] + "a0", [GRID.center(start), GRID.center(end)]
        is_shared = len({unit.side for unit in state.lineup.within(end, 0)}) > 1
        short = min(1.1 if is_shared else 0.56, dist(*line) - 0.3)
        if start != end:
            shapes += [Circle(*line[0], 0.12, color), arrow(line, color, 0.075, short)]
    return shapes


def waiting(state: State, side: str) -> list[Unit]:
    """List who has yet to plot. Long ranges go first, so that the rest can close in together."""
    idle = (unit for unit in state.squad(side) if unit.id not in state.orders)
    return sorted(idle, key=lambda unit: -state.counter(unit).range)


def plotting(state: State, frame: Plotting, chosen: list[Unit], controls: Controls) -> None:
    """Offer the selected hrossa's moves and special orders."""
    idle = [unit.id for unit in waiting(state, frame.owner)]
    controls.waiting = idle
    controls.hint = "Click a hross and then a hex. Until you commit, you can change any order."
    controls.buttons.append(Offer("Commit orders", [END_PHASE], primary=True))
    if not chosen or chosen[0].side != frame.owner:
        return
    if len(chosen) == 1 and state.counter(chosen[0]).turn_mode:
        _driving(state, chosen[0], idle, controls)
    else:
        _walking(state, chosen, idle, controls)
    controls.attempt = partial(Action, "move", one_or_many(tuple(unit.id for unit in chosen)))
    controls.unlit = Offer("Move here", select=_next(idle, controls.selected))
    together = (
        [Offer("Move them all", select=tuple(idle))] if {*idle} - {*controls.selected} else []
    )
    groups = [*together, *_following(state, frame.owner, idle)] if idle[1:] else []
    controls.panel.insert(1, Row([*groups, *_special_orders(state, chosen)]))
    if suicide_is_on(state.setup) and len(chosen) == 1:
        warning = f"This removes {state.name(chosen[0])}, and helps nobody. Really?"
        controls.more.append(Offer("Suicide", [Action("suicide", chosen[0].id)], confirm=warning))


def _next(idle: list[str], done: Container[str]) -> tuple[str, ...]:
    return tuple(name for name in idle if name not in done)[:1]


def _following(state: State, side: str, idle: list[str]) -> list[Offer]:
    """Offer to send those without orders after the hross that was given its move last."""
    movers = (state.units[name] for name, order in reversed(state.orders.items()) if order.steps)
    if not (leader := next((unit for unit in movers if unit.side == side), None)):
        return []
    h = state.mover(leader).trace(state.order_of(leader).steps).hex
    names = tuple(name for name in idle if h in state.mover(state.units[name]).reach())
    label = f"Send {'the rest' if len(names) == len(idle) else f'{len(names)} more'} to {h}"
    return [Offer(label, [Action("move", names, h)], _next(idle, names))] if names[1:] else []


def _walking(state: State, chosen: list[Unit], idle: list[str], controls: Controls) -> None:
    able: dict[str, tuple[str, ...]] = {}
    for unit in chosen:
        for h in state.mover(unit).reach():
            able[h] = (*able.get(h, ()), unit.id)
    then = {names: _next(idle, names) for names in set(able.values())}
    for h, names in able.items():
        tip = "" if len(names) == len(chosen) else f"{len(names)} of the {len(chosen)} can get here"
        move = Offer("Move here", [shared_action("move", one_or_many(names), h)], then[names])
        controls.spots[h] = Spot([move], tip)
    controls.under += region(state.map, able, GO)
    _show_risks([state.mover(unit) for unit in chosen], controls)
    if len(together := {h for h, names in able.items() if len(names) == len(chosen)}) < len(able):
        controls.under += border(state.map, together, GO, 0.06)
        controls.hint = "All of them can reach the inner area; only the faster ones, the outer."
    _leave_friends_to_select(state, chosen, controls)


def _leave_friends_to_select(state: State, chosen: list[Unit], controls: Controls) -> None:
    """A click on a friend selects it. To join it, drag there or use the last tab."""
    starts = {unit.hex for unit in chosen}
    for friend in state.squad(chosen[0].side):
        if starts != {friend.hex} and (spot := controls.spots.pop(friend.hex, None)):
            label = f"Join {state.name(friend)}"
            controls.more.append(replace(spot.offers[0], label=label))


def _driving(state: State, tank: Unit, idle: list[str], controls: Controls) -> None:
    mover, ways = state.mover(tank), dict[str, list[int]]()
    drives = mover.drives()
    for h, facing in drives:
        ways.setdefault(h, []).append(facing)
    for h, facings in ways.items():
        names = [GRID.compass[facing] for facing in facings]
        offers = [
            Offer(f"Face {name}", [Action("move", tank.id, h, choice=name)], _next(idle, [tank.id]))
            for name in names
        ]
        trail = list(dict.fromkeys(mover.trail(drives[h, facings[0]])))
        controls.spots[h] = Spot(
            offers,
            f"Can end here facing {', '.join(names)}",
            trail,
            question=f"Which way should the tank face in {h}?",
        )
    controls.under += region(state.map, ways, GO)
    _show_risks([mover], controls)
    controls.hint = "Click a green hex. Point at one to see how the tank can face there."
    if tank.hex in ways:
        controls.panel[1:1] = [
            Note("Or stay, and turn in place:", "faint"),
            Row(controls.spots[tank.hex].offers),
        ]


def _show_risks(movers: Iterable[Mover], controls: Controls) -> None:
    """Under house rules, mark the hexes that may end a move, and tell each hex's way and chance."""
    ruled = [mover for mover in movers if isinstance(mover, HouseMover)]
    chances: dict[str, list[Fraction]] = {}
    hazards: set[str] = set()
    for mover in ruled:
        for h in mover.reach()[1:]:
            chances.setdefault(h, []).append(mover.arrival(h))
            spot = controls.spots[h]
            spot.path = spot.path or mover.trail(mover.steps_to(h))
            if mover.hazard(h):
                hazards.add(h)
    for h, each in chances.items():
        spot, (least, most) = controls.spots[h], (min(each), max(each))
        span = percent(least) + (f" to {percent(most)}" if least < most else "")
        if least < 1 or h in hazards:
            spot.tip = ". ".join(filter(None, (spot.tip, f"Chance of arriving: {span}")))
    controls.under += lit(GRID, sorted(hazards), RISK)


def _special_orders(state: State, chosen: list[Unit]) -> list[Offer]:
    names, offers = one_or_many(tuple(unit.id for unit in chosen)), []
    if any(unit.id in state.orders for unit in chosen):
        offers.append(Offer("Cancel orders", [Action("cancel", names)]))
    if all(has_yet_to_shed(state, unit) for unit in chosen):
        offers.append(Offer("Shed armor", [Action("shed-armor", names)]))
    if all(has_live_bomb(state, unit) for unit in chosen):
        offers.append(
            Offer(
                "Set off the bomb",
                [Action("detonate", names)],
                confirm="This ends the game. Really?",
            )
        )
    return offers
