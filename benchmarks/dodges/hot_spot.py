"""Ziegler's three tricks. Whatever a trick leaves open, the expert decides."""

from dataclasses import replace
from random import Random

from benchmarks.dodges import Dodge
from hexnb.engine.actions import Action
from hexnb.engine.position import Position
from hexnb.games.hot_spot.players.expert import advise
from hexnb.games.hot_spot.rules.body_paths import paths_of
from hexnb.games.hot_spot.rules.components import FACINGS, INFANTRY, SIZES, TECHNOCRAT, ZIEGLER
from hexnb.games.hot_spot.rules.crustal_movement import movable
from hexnb.games.hot_spot.rules.state import State, footprint
from hexnb.players.bots import OnPosition

_CENTER = "0909"
_FULL_STACK = 9


def fortress(position: Position[State], actions: list[Action], rng: Random) -> Action:
    """Put nine full infantry counters in the middle of Central, and never move them."""
    state = position.state
    garrison = [unit.id for unit in state.units.values() if unit.hex == _CENTER]
    wanted = Action("deploy", INFANTRY[ZIEGLER], _CENTER, choice=3)
    if len(garrison) < _FULL_STACK and wanted in actions:
        return wanted
    if state.phase.endswith("movement"):
        # The expert must not count on the garrison for its attacks, so it is shown as halted.
        units = {
            name: replace(unit, stopped=True) if name in garrison else unit
            for name, unit in state.units.items()
        }
        position = Position(position.rules, state.evolve(units=units))
    return advise(position, actions, rng).action


def wall(position: Position[State], actions: list[Action], rng: Random) -> Action:
    """Ring Central with crustals at set-up, and never move one that touches it."""
    state = position.state
    ring = {h for h in state.map.hexes if state.map.distance(h, _CENTER) == 2}
    if state.phase == "ziegler-crustal-movement":
        bodies = {
            name: body if ring.isdisjoint(body.hexes) else replace(body, moved=True)
            for name, body in state.bodies.items()
        }
        position = Position(position.rules, state.evolve(bodies=bodies))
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
    return advise(position, actions, rng).action


def dumping(position: Position[State], actions: list[Action], rng: Random) -> Action:
    """Drive every boarded crustal toward the edge and over it, whoever else is aboard."""
    state = position.state
    if state.phase == "ziegler-crustal-movement":
        for body in movable(state):
            moves = paths_of(state, body).moves
            if moves and any(unit.side == TECHNOCRAT for unit in state.riders(body.id)):
                farthest = max(
                    moves, key=lambda c: max(state.map.distance(h, _CENTER) for h in c.hexes)
                )
                return farthest.action(body.id)
    return advise(position, actions, rng).action


DODGES = (
    Dodge("a fortress hex", ZIEGLER, OnPosition(fortress), {"setup": "free"}),
    Dodge("a wall around Central", ZIEGLER, OnPosition(wall), {"setup": "free"}),
    Dodge("dumping boarders", ZIEGLER, OnPosition(dumping)),
)
