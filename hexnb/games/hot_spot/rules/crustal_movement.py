"""The Crustal Movement phases (4.0 A and E): moving bodies, with their riders and collisions."""

from dataclasses import dataclass, replace

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.errors import IllegalAction
from hexnb.engine.flow import Frame
from hexnb.engine.words import counted, listed
from hexnb.games.hot_spot.rules.body_paths import BodyMove, Helm, listed_moves
from hexnb.games.hot_spot.rules.components import CENTRAL, GRID, SIDE_TITLES, ZIEGLER
from hexnb.games.hot_spot.rules.damage import roll_for_damage, sink
from hexnb.games.hot_spot.rules.state import Body, State, Step, body_name


def why_not_move(state: State, body: Body) -> tuple[str, str] | None:
    """4.0, 15.4, HO-6: why the phasing side cannot move a body now."""
    if _is_free(body, state.phasing):
        return None
    name = body_name(state, body.id)
    if body.neutralized:
        return f"{name} is neutralized, and can never move again.", "15.4"
    if body.side != state.phasing:
        return f"{name} answers to {SIDE_TITLES[body.side]}.", "4.0"
    return f"{name} has already moved this turn.", "HO-6"


def _is_free(body: Body, side: str) -> bool:
    return body.side == side and not body.moved and not body.neutralized


def movable(state: State) -> list[Body]:
    """List the bodies that the phasing side has yet to move."""
    side = state.phasing
    return [body for body in state.bodies.values() if _is_free(body, side)]


def carry(state: State, old: Body, new: Body) -> State:
    """HO-11: replace a body. Every stack stays on its own part of it."""
    to = dict(zip(old.hexes, new.hexes, strict=True))
    units = {
        name: replace(unit, hex=to[unit.hex], came_from=None) if unit.hex in to else unit
        for name, unit in state.units.items()
    }
    return state.evolve(units=units, bodies={**state.bodies, new.id: new})


def move_body(step: Step, body: Body, course: BodyMove) -> None:
    """6.0, 7.4: move, then roll for the mover and for each body that it hit."""
    state, name = step.state, body_name(step.state, body.id)
    moved = replace(body, hex=course.hexes[0], facing=GRID.compass[course.facing], moved=True)
    step.state = carry(state, body, moved)
    hits = {other: course.hits.count(other) for other in course.hits}
    text = f"{name} {f'turns {course.turn}' if course.turn else f'moves to {moved.hex}'}"
    if hits:
        others = listed(body_name(state, other) for other in hits)
        text += f" and runs into {others}: {counted(len(course.hits), 'collision')}"
    step.log("move", f"{text}.", "7.2" if hits else "6.0", body.side, path=course.trail)
    if state.setup.sheet.isdisjoint(course.hexes):
        sink(step, moved, "leaves the map for good", "6.9")
    elif hits:
        roll_for_damage(step, body.id, len(course.hits), "Collision", "14.3")
    for other, times in hits.items():
        roll_for_damage(step, other, times, "Collision", "14.3")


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
            moves += listed_moves(state, body)
        return [*moves, END_PHASE]

    def on_move(self, step: Step, action: Action) -> None:
        state = step.state
        if action.unit == CENTRAL:
            raise IllegalAction("Central Crustal never moves.", "6.1")
        body = state.piece(action.unit)
        if not isinstance(body, Body):
            raise IllegalAction("Crustals and platforms move now; units move next phase.", "4.0")
        if refusal := why_not_move(state, body):
            raise IllegalAction(*refusal)
        move_body(step, body, Helm(state, body).follow(action))

    def on_end_phase(self, step: Step, action: Action) -> None:
        step.pop()
