"""Regular Movement (4.0 B and F) and the hovercraft's Second Movement (4.0 D)."""

from dataclasses import dataclass, replace

from hexnb.engine.actions import END_PHASE, Action, several
from hexnb.engine.errors import HexnbError, IllegalAction
from hexnb.engine.flow import Frame
from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules import stacking
from hexnb.games.hot_spot.rules.advance import advance
from hexnb.games.hot_spot.rules.components import HOVERCRAFT, ZIEGLER
from hexnb.games.hot_spot.rules.damage import roll_for_stress
from hexnb.games.hot_spot.rules.state import State, Step, Unit
from hexnb.games.hot_spot.rules.unit_paths import (
    SECOND_MOVEMENT,
    Going,
    Group,
    Path,
    allowances,
    going,
    points_left,
    prowess,
)

# Rearranging is always legal, but is listed only so often a phase, so that random play ends.
_LISTED_REARRANGEMENTS = 4


def _moves(state: State, ground: Going) -> list[Action]:
    """List the moves that the phasing side's units could make one at a time."""
    side, contested = state.phasing, state.contested
    allowed = allowances(state, side)
    moves: list[Action] = []
    # These are the tests of `why_halted`, without its calls.
    for unit in state.units.values():
        if unit.side == side and not (unit.stopped or unit.came_from or unit.hex in contested):
            points = allowed.get(unit.kind, 0) - unit.spent
            if points > 0:
                moves += ground.moves(unit.id, unit.hex, points, prowess(state, unit.kind))
    return moves


def yet_to_move(state: State) -> list[Unit]:
    """List the units that could move and have not begun to."""
    able = {move.unit for move in _moves(state, going(state, state.phasing))}
    return [unit for unit in state.units.values() if unit.id in able and not unit.spent]


def why_halted(state: State, unit: Unit) -> tuple[str, str] | None:
    """Say why a unit can go no farther in this phase."""
    if state.phase == SECOND_MOVEMENT and unit.kind != HOVERCRAFT:
        return "Only hovercraft move a second time.", "13.1"
    if unit.came_from or unit.hex in state.contested:
        why, rule = "has entered an enemy hex, which ended its move", "8.3"
    elif unit.stopped:
        why, rule = "has finished its move: each move ends before the next begins", "HO-31"
    elif points_left(state, unit) < 1:
        why, rule = "has no movement left", "8.1"
    else:
        return None
    return f"{state.name(unit)} {why}.", rule


@dataclass(frozen=True)
class Movement(Frame[State]):
    """8.0, 13.0: units move alone or in groups, and stress is rolled at the end."""

    name = "movement"
    rule = "8.0"
    phases = ("ziegler-movement", SECOND_MOVEMENT, "technocrat-movement")
    rearranged: int = 0

    def prompt(self, state: State) -> str:
        what = "hovercraft again" if state.phase == SECOND_MOVEMENT else "units"
        if idle := len(yet_to_move(state)):
            return f"Move your {what}: {counted(idle, 'has', 'have')} not moved."
        return "Nobody is waiting to move. End the phase when you are ready."

    def actions(self, state: State) -> list[Action]:
        ground = going(state, state.phasing)
        actions = _moves(state, ground)
        if self.rearranged < _LISTED_REARRANGEMENTS:
            breakdowns = state.phase != SECOND_MOVEMENT
            actions += stacking.rearrangements(
                state, state.phasing, ground.full, breakdowns=breakdowns
            )
        return [*actions, END_PHASE]

    def _named(self, state: State, action: Action) -> list[Unit]:
        names = several(action.unit) + several(action.target) * (action.kind == "combine")
        if not state.bodies.keys().isdisjoint(names):
            raise IllegalAction("Units move now; bodies move in the phase before.", "4.0")
        if not names or len(set(names)) < len(names):
            raise HexnbError("Name each unit once, and at least one.")
        return [state.own(name, state.phasing, "4.0") for name in names]

    def on_move(self, step: Step, action: Action) -> None:
        state = step.state
        units = named = self._named(state, action)
        if named[1:]:
            units = [unit for unit in state.stack_of(state.phasing, named[0].hex) if unit in named]
        if len(units) < len(named):
            raise IllegalAction("A group must start in one hex.", "HO-31")
        for unit in units:
            if refusal := why_halted(state, unit):
                raise IllegalAction(*refusal)
        party = Group(state, units)
        path: Path = action.path or party.path_to(state.setup.map.hex(action.to))
        party.check(path)
        # HO-31: whoever else had begun to move is now done.
        begun = [u for u in state.units.values() if u.spent and not u.stopped]
        names = [unit.id for unit in units]
        if done := [replace(unit, stopped=True) for unit in begun if unit.id not in names]:
            step.put(*done)
        advance(step, party, path)

    def _rearranging(self, step: Step, action: Action) -> list[Unit]:
        if action.kind != "restack" and step.state.phase == SECOND_MOVEMENT:
            raise IllegalAction("Infantry splits and combines only in Regular Movement.", "10.0")
        if action.kind != "combine":
            step.state.piece(action.unit)  # Refuses several, where one is wanted.
        step.swap(Movement(self.rearranged + 1))
        return self._named(step.state, action)

    def on_restack(self, step: Step, action: Action) -> None:
        stacking.restack(step, self._rearranging(step, action)[0])

    def on_split(self, step: Step, action: Action) -> None:
        squads = 1 if action.choice is None else action.choice
        stacking.split(step, self._rearranging(step, action)[0], squads)

    def on_combine(self, step: Step, action: Action) -> None:
        stacking.combine(step, self._rearranging(step, action))

    def on_end_phase(self, step: Step, action: Action) -> None:
        """9.3, 13.2, HO-26, HO-28: every overloaded hex, or in D those that hovercraft entered."""
        state = step.state
        if state.phase == SECOND_MOVEMENT:
            entered = {unit.hex for unit in state.units.values() if unit.spent}
            roll_for_stress(step, entered.difference(state.stressed))
        else:
            stressed = roll_for_stress(step, (unit.hex for unit in state.units.values()))
            step.set(stressed=tuple(stressed) if state.phasing == ZIEGLER else ())
        step.pop()


def refreshed(state: State) -> State:
    """8.1: movement is never saved up. Attackers remember their way back only into combat."""
    fresh = {}
    for u in state.units.values():
        if u.spent or u.stopped or u.overrunning or u.came_from:
            came_from = u.came_from if u.hex in state.contested else None
            fresh[u.id] = replace(u, spent=0, stopped=False, overrunning=False, came_from=came_from)
    if moved := {n: replace(b, moved=False) for n, b in state.bodies.items() if b.moved}:
        state = state.evolve(bodies={**state.bodies, **moved})
    return state.evolve(units={**state.units, **fresh}) if fresh else state
