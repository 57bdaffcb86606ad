"""Regular Movement (4.0 B and F) and the hovercraft's Second Movement (4.0 D)."""

from collections.abc import Container
from dataclasses import dataclass

from hexnb.engine.actions import END_PHASE, Action, several, shared_action
from hexnb.engine.errors import HexnbError, IllegalAction
from hexnb.engine.flow import Frame
from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules import breakdowns, stacking
from hexnb.games.hot_spot.rules.close_assault import move_along
from hexnb.games.hot_spot.rules.components import MOST_SQUADS, ZIEGLER
from hexnb.games.hot_spot.rules.damage import roll_for_stress
from hexnb.games.hot_spot.rules.groups import Group
from hexnb.games.hot_spot.rules.second_movement import SECOND_MOVEMENT, roll_for_second_stress
from hexnb.games.hot_spot.rules.state import State, Step, Unit
from hexnb.games.hot_spot.rules.unit_paths import paths_for, why_halted

# Rearranging is always legal, but is listed only so often a phase, so that random play ends.
_LISTED_REARRANGEMENTS = 4


def yet_to_move(state: State) -> list[Unit]:
    """List the units that could move and have not begun to."""
    paths = paths_for(state, state.phasing)
    return [
        unit for unit in state.units_of(state.phasing) if not unit.spent and paths.moves([unit])
    ]


def _rearrangements(state: State, units: list[Unit], full: Container[str]) -> list[Action]:
    """List each way to restack, split or combine. There is no room to split in `full` hexes."""
    actions = []
    divisible = state.setup.infantry if breakdowns.are_allowed(state) else ()
    topped: set[str] = set()
    small: dict[tuple[str, str], list[Unit]] = {}
    for unit in units:
        h = unit.hex
        if h in topped:
            actions.append(shared_action("restack", unit.id))
        else:
            topped.add(h)
        if unit.kind in divisible:
            if h not in full and breakdowns.can_split(state, unit):
                actions.append(shared_action("split", unit.id, choice=1))
            if unit.squads < MOST_SQUADS:
                for other in small.setdefault((h, unit.kind), []):
                    if breakdowns.fit_one_counter(other.squads + unit.squads):
                        actions.append(shared_action("combine", (other.id, unit.id)))
                small[h, unit.kind].append(unit)
    return actions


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
        paths, units = paths_for(state, state.phasing), state.units_of(state.phasing)
        actions = paths.moves(units)
        if self.rearranged < _LISTED_REARRANGEMENTS:
            actions += _rearrangements(state, units, paths.full)
        actions.append(END_PHASE)
        return actions

    def is_bluff(self, state: State) -> bool:
        # Once a unit has moved, it waits so that the move can be undone.
        moved = self.rearranged or any(u.spent or u.stopped for u in state.units.values())
        return state.phase == SECOND_MOVEMENT and not moved and self.actions(state) == [END_PHASE]

    def _named(self, state: State, action: Action) -> list[Unit]:
        names = several(action.unit)
        if action.kind == "combine":
            names += several(action.target)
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
        group = Group(state, units)
        if path := action.path:
            group.check(path)
        else:
            path = group.path_to(state.setup.map.hex(action.to))
        move_along(step, group, path)

    def _rearranging(self, step: Step, action: Action) -> list[Unit]:
        if action.kind != "restack" and not breakdowns.are_allowed(step.state):
            raise IllegalAction("Infantry splits and combines only in Regular Movement.", "10.0")
        if action.kind != "combine":
            step.state.piece(action.unit)  # Refuses several, where one is wanted.
        step.swap(Movement(self.rearranged + 1))
        return self._named(step.state, action)

    def on_restack(self, step: Step, action: Action) -> None:
        stacking.restack(step, self._rearranging(step, action)[0])

    def on_split(self, step: Step, action: Action) -> None:
        squads = 1 if action.choice is None else action.choice
        breakdowns.split(step, self._rearranging(step, action)[0], squads)

    def on_combine(self, step: Step, action: Action) -> None:
        breakdowns.combine(step, self._rearranging(step, action))

    def on_end_phase(self, step: Step, action: Action) -> None:
        """9.3, 13.2, HO-26, HO-28: every overloaded hex, or in D those that hovercraft entered."""
        state = step.state
        if state.phase == SECOND_MOVEMENT:
            roll_for_second_stress(step)
        else:
            stressed = roll_for_stress(step, {unit.hex for unit in state.units.values()})
            step.set(stressed=tuple(stressed) if state.phasing == ZIEGLER else ())
        step.pop()


def refreshed(state: State) -> State:
    """8.1: movement is never saved up. Attackers remember their way back only into combat."""
    fresh = {}
    for u in state.units.values():
        if u.spent or u.stopped or u.overrunning or u.came_from:
            came_from = u.came_from if u.hex in state.contested else None
            fresh[u.id] = u.moved(
                u.hex, spent=0, stopped=False, came_from=came_from, overrunning=False
            )
    if moved := {
        n: b.placed(b.hex, b.facing, moved=False) for n, b in state.bodies.items() if b.moved
    }:
        state = state.evolve(bodies={**state.bodies, **moved})
    return state.evolve(units={**state.units, **fresh}) if fresh else state
