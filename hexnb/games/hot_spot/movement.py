"""Regular Movement (4.0 B and F) and the hovercraft's Second Movement (4.0 D)."""

from dataclasses import dataclass, replace

from hexnb.engine.actions import END_PHASE, Action, several
from hexnb.engine.errors import HexnbError, IllegalAction
from hexnb.engine.flow import Frame
from hexnb.engine.words import counted
from hexnb.games.hot_spot import stacking
from hexnb.games.hot_spot.advance import advance
from hexnb.games.hot_spot.components import HOVERCRAFT, ZIEGLER
from hexnb.games.hot_spot.damage import roll_for_stress
from hexnb.games.hot_spot.routes import SECOND_MOVEMENT, Party, Path, points_left
from hexnb.games.hot_spot.state import State, Step, Unit

# Rearranging is always legal, but is listed only so often a phase, so that random play ends.
_LISTED_REARRANGEMENTS = 4


def destinations(state: State) -> dict[str, list[str]]:
    """Give the hexes that each of the phasing side's units could move to by itself."""
    shared: dict[tuple[str, str, int], list[str]] = {}
    found = {}
    for unit in state.units.values():
        if unit.side == state.phasing and not why_halted(state, unit):
            key = unit.kind, unit.hex, unit.spent
            if key not in shared:
                shared[key] = list(Party(state, [unit]).routes())
            if shared[key]:
                found[unit.id] = shared[key]
    return found


def yet_to_move(state: State) -> list[Unit]:
    """List the units that could move and have not begun to."""
    return [state.units[name] for name in destinations(state) if not state.units[name].spent]


def why_halted(state: State, unit: Unit) -> tuple[str, str] | None:
    """Say why a unit can go no farther in this phase."""
    name = state.name(unit)
    if state.phase == SECOND_MOVEMENT and unit.kind != HOVERCRAFT:
        return "Only hovercraft move a second time.", "13.1"
    if unit.came_from or unit.hex in state.contested:
        return f"{name} has entered an enemy hex, which ended its move.", "8.3"
    if unit.stopped:
        return f"{name} has finished its move: each move ends before the next begins.", "HO-31"
    return (f"{name} has no movement left.", "8.1") if points_left(state, unit) < 1 else None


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
        actions = [Action("move", n, h) for n, hexes in destinations(state).items() for h in hexes]
        if self.rearranged < _LISTED_REARRANGEMENTS:
            breakdowns = state.phase != SECOND_MOVEMENT
            actions += stacking.rearrangements(state, state.phasing, breakdowns=breakdowns)
        return [*actions, END_PHASE]

    def _named(self, state: State, action: Action) -> list[Unit]:
        names = several(action.unit) + several(action.target) * (action.kind == "combine")
        if any(name in state.bodies for name in names):
            raise IllegalAction("Units move now; bodies move in the phase before.", "4.0")
        if not names or len(set(names)) < len(names):
            raise HexnbError("Name each unit once, and at least one.")
        return [state.own(name, state.phasing, "4.0") for name in names]

    def on_move(self, step: Step, action: Action) -> None:
        state = step.state
        named = self._named(state, action)
        units = [unit for unit in state.stack_of(state.phasing, named[0].hex) if unit in named]
        if len(units) < len(named):
            raise IllegalAction("A group must start in one hex.", "HO-31")
        for unit in units:
            if refusal := why_halted(state, unit):
                raise IllegalAction(*refusal)
        party = Party(state, units)
        path: Path = action.path or party.path_to(state.box.map.hex(action.to))
        party.check(path)
        done = (u for u in state.units.values() if u.spent and not u.stopped and u not in units)
        step.put(*(replace(unit, stopped=True) for unit in done))
        advance(step, units, path)

    def _rearranging(self, step: Step, action: Action) -> list[Unit]:
        if action.kind != "restack" and step.state.phase == SECOND_MOVEMENT:
            raise IllegalAction("Infantry splits and combines only in Regular Movement.", "10.0")
        if action.kind != "combine":
            step.state.piece(action.unit)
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
