"""Ziegler's three tricks. Whatever a trick leaves open, the expert decides."""

from dataclasses import replace
from random import Random

from benchmarks.dodges import Dodge, pretending
from hexnb.engine.actions import Action
from hexnb.engine.view import View
from hexnb.games.hot_spot.players.expert import advise
from hexnb.games.hot_spot.rules.body_paths import Helm
from hexnb.games.hot_spot.rules.components import FACINGS, INFANTRY, SIZES, TECHNOCRAT, ZIEGLER
from hexnb.games.hot_spot.rules.crustal_movement import movable
from hexnb.games.hot_spot.rules.state import footprint

_CENTER = "0909"
_FULL_STACK = 9


def fortress(view: View, actions: list[Action], rng: Random) -> Action:
    """Put nine full infantry counters in the middle of Central, and never move them."""
    garrison = [unit.id for unit in view.units.values() if unit.hex == _CENTER]
    wanted = Action("deploy", INFANTRY[ZIEGLER], _CENTER, choice=3)
    if len(garrison) < _FULL_STACK and wanted in actions:
        return wanted
    if view.phase.endswith("movement"):
        # The expert must not count on the garrison for its attacks, so it is shown as halted.
        units = {
            name: replace(unit, stopped=True) if name in garrison else unit
            for name, unit in view.units.items()
        }
        view = pretending(view, units=units)
    return advise(view, actions, rng).action


def wall(view: View, actions: list[Action], rng: Random) -> Action:
    """Ring Central with crustals at set-up, and never move one that touches it."""
    ring = {h for h in view.map.hexes if view.map.distance(h, _CENTER) == 2}
    if view.phase == "ziegler-crustal-movement":
        bodies = {
            name: body if ring.isdisjoint(body.hexes) else replace(body, moved=True)
            for name, body in view.bodies.items()
        }
        view = pretending(view, bodies=bodies)
    bricks = [
        (hexes, action)
        for action in actions
        if action.unit in SIZES
        for hexes in [
            footprint(str(action.unit), str(action.to), FACINGS[str(action.choice or "E")])
        ]
        if ring.issuperset(hexes)
    ]
    if bricks:
        return max(bricks, key=lambda brick: len(brick[0]))[1]
    return advise(view, actions, rng).action


def dumping(view: View, actions: list[Action], rng: Random) -> Action:
    """Drive every boarded crustal toward the edge and over it, whoever else is aboard."""
    if view.phase == "ziegler-crustal-movement":
        state = view._state
        for body in movable(state):
            courses = Helm(state, body).courses()
            if courses and any(unit.side == TECHNOCRAT for unit in state.riders(body.id)):
                farthest = max(
                    courses, key=lambda c: max(view.map.distance(h, _CENTER) for h in c.hexes)
                )
                return farthest.action(body)
    return advise(view, actions, rng).action


DODGES = (
    Dodge("a fortress hex", ZIEGLER, fortress, {"setup": "free"}),
    Dodge("a wall around Central", ZIEGLER, wall, {"setup": "free"}),
    Dodge("dumping boarders", ZIEGLER, dumping),
)
