"""The Crustal Movement phases (4.0 A and E): moving bodies, with their riders and collisions."""

from dataclasses import dataclass

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.errors import IllegalAction
from hexnb.engine.flow import Frame
from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules.body_orders import move_ordered
from hexnb.games.hot_spot.rules.body_paths import BodyMove, paths_of
from hexnb.games.hot_spot.rules.collisions import bodies_hit, roll_for_collisions
from hexnb.games.hot_spot.rules.components import SIDE_TITLES, ZIEGLER
from hexnb.games.hot_spot.rules.damage import sink
from hexnb.games.hot_spot.rules.geography import CENTRAL, GRID
from hexnb.games.hot_spot.rules.state import Body, Refusal, State, Step, body_name, body_names


def can_move(body: Body, side: str) -> bool:
    """4.0, 15.4, HO-6: a side moves each body that it controls once, unless it is neutralized."""
    return body.side == side and not body.moved and not body.neutralized


def why_not_move(state: State, body: Body) -> Refusal | None:
    """Put `can_move` into words, for the phasing side."""
    if can_move(body, state.phasing):
        return None
    name = body_name(state, body.id)
    if body.neutralized:
        return f"{name} is neutralized, and can never move again.", "15.4"
    if body.side != state.phasing:
        return f"{name} answers to {SIDE_TITLES[body.side]}.", "4.0"
    return f"{name} has already moved this turn.", "HO-6"


def movable(state: State) -> list[Body]:
    """List the bodies that the phasing side has yet to move."""
    side = state.phasing
    return [body for body in state.bodies.values() if can_move(body, side)]


def carry(state: State, old: Body, new: Body) -> State:
    """HO-11: replace a body. Every stack stays on its own part of it."""
    to = dict(zip(old.hexes, new.hexes, strict=True))
    bodies = {**state.bodies, new.id: new}
    riders = {
        u.id: u.moved(to[u.hex], u.spent, u.stopped, came_from=None, overrunning=u.overrunning)
        for u in state.units.values()
        if u.hex in to
    }
    if not riders:
        return state.evolve(bodies=bodies)
    return state.evolve(units={**state.units, **riders}, bodies=bodies)


def move_body(step: Step, body: Body, move: BodyMove) -> None:
    """6.0, 7.4: move, then roll for the mover and for each body that it hit."""
    state, name = step.state, body_name(step.state, body.id)
    moved = body.placed(move.hexes[0], GRID.compass[move.facing], moved=True)
    step.state = carry(state, body, moved)
    hit = bodies_hit(state, body, move.entered)
    hits = {other: hit.count(other) for other in hit}
    text = f"{name} {f'turns {move.turn}' if move.turn else f'moves to {moved.hex}'}"
    if hits:
        others = body_names(state, hits)
        text += f" and runs into {others}: {counted(len(hit), 'collision')}"
    step.log(
        "move", f"{text}.", "7.2" if hits else "6.0", body.side, units=[body.id], path=move.trail
    )
    if state.setup.sheet.isdisjoint(move.hexes):
        sink(step, moved, "leaves the map for good", "6.9")
    elif hits:
        roll_for_collisions(step, body.id, len(hit))
    for other, times in hits.items():
        roll_for_collisions(step, other, times)


@dataclass(frozen=True)
class CrustalMovement(Frame[State]):
    """6.8: each body may move once, or not at all. Moves off the map are legal, but not listed."""

    name = "crustal-movement"
    rule = "6.0"
    phases = ("ziegler-crustal-movement", "technocrat-crustal-movement")

    def prompt(self, state: State) -> str:
        what = "crustals" if state.phasing == ZIEGLER else "platforms and captured crustals"
        if left := len(movable(state)):
            return f"Move your {what}: {counted(left, 'has', 'have')} not moved."
        return "Nothing is left to move. End the phase."

    def actions(self, state: State) -> list[Action]:
        moves: list[Action] = []
        for body in movable(state):
            moves += paths_of(state, body).listed
        return [*moves, END_PHASE]

    def is_moot(self, state: State) -> bool:
        # Once a body has moved, it waits so that the move can be undone.
        return all(b.neutralized for b in state.bodies.values() if b.side == state.phasing)

    def on_move(self, step: Step, action: Action) -> None:
        state = step.state
        if action.unit == CENTRAL:
            raise IllegalAction("Central Crustal never moves.", "6.1")
        body = state.piece(action.unit)
        if not isinstance(body, Body):
            raise IllegalAction("Crustals and platforms move now; units move next phase.", "4.0")
        if refusal := why_not_move(state, body):
            raise IllegalAction(*refusal)
        move_body(step, body, move_ordered(state, body, action))

    def on_end_phase(self, step: Step, action: Action) -> None:
        step.pop()
