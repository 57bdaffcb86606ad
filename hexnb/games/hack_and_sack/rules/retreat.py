"""Retreats (VIII results): where a beaten unit may go, and its owner's choice."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from hexnb.engine.actions import Action, shared_action
from hexnb.engine.dice import SeededDice
from hexnb.engine.errors import HexnbError, IllegalAction, whole_number
from hexnb.engine.flow import Frame
from hexnb.engine.hexes import HexMap
from hexnb.engine.words import counted
from hexnb.games.hack_and_sack.rules.components import Setup
from hexnb.games.hack_and_sack.rules.state import State, Step
from hexnb.games.hack_and_sack.rules.terrain import Network
from hexnb.games.hack_and_sack.rules.units import COW, Unit
from hexnb.games.hack_and_sack.rules.victory import destroy

COMBAT_PHASES = ("krylon-combat", "jersey-combat")


@lru_cache(maxsize=1 << 14)
def _paths_away(
    hexmap: HexMap, network: Network, start: str, feared: tuple[str, ...], length: int
) -> tuple[tuple[str, ...], ...]:
    """HS-40: every path of a length, ever farther from some hexes, that terrain allows."""

    def gap(h: str) -> int:
        return min([hexmap.distance(h, winner) for winner in feared])

    paths: list[tuple[str, ...]] = [(start,)]
    first_gap = gap(start)
    for least in range(first_gap, first_gap + length):
        paths = [
            (*path, to)
            for path in paths
            for to in hexmap.neighbors(path[-1])
            if to in network.links[path[-1]] and to not in path and gap(to) > least
        ]
    return tuple(paths)


def ways_back(
    setup: Setup, at: Mapping[str, Unit], start: str, feared: tuple[str, ...], length: int
) -> Iterator[tuple[str, ...]]:
    """HS-41, HS-42: the retreats past no enemy for the unit in a hex. Some may end on a friend."""
    unit = at[start]
    side, network = unit.side, setup.networks[setup.counters[unit.kind].type]
    overshoots = False
    for path in _paths_away(setup.map, network, start, feared, length):
        first, last = at.get(path[1]), at.get(path[-1])
        if (first is None or first.side == side) and (last is None or last.side == side):
            overshoots |= length == 1 and last is not None
            yield path
    # A retreat of one hex may pass through a friend too, which makes it two.
    if overshoots:
        yield from (path for path in ways_back(setup, at, start, feared, 2) if path[1] in at)


@dataclass(frozen=True)
class Retreat(Frame[State]):
    """HS-43: the owner moves `units`, one at a time, `length` hexes away from the `winners`."""

    name = "retreat"
    reaction = True
    rule = "VIII"
    phases = COMBAT_PHASES
    units: tuple[str, ...]
    winners: tuple[str, ...]
    length: int

    def paths(self, state: State, unit: Unit) -> list[tuple[str, ...]]:
        """HS-40 to HS-42: ever farther from the winners, through friends only, to a vacant hex."""
        return [path for path in self._ways(state, unit) if path[-1] not in state.at]

    def _ways(self, state: State, unit: Unit) -> list[tuple[str, ...]]:
        """List the paths, with those too that end on a friend."""
        hexmap, at = state.setup.map, state.at
        feared = tuple(h for h in self.winners if h in hexmap.neighbors(unit.hex)) or self.winners
        return list(ways_back(state.setup, at, unit.hex, feared, self.length))

    def _ends(self, state: State) -> dict[str, set[str]]:
        """Give the hexes where each unit could end, once the others of these have gone."""
        units = [state.units[name] for name in self.units]
        staying = state.at.keys() - {unit.hex for unit in units}
        return {unit.id: {path[-1] for path in self._ways(state, unit)} - staying for unit in units}

    def doomed(self, state: State) -> list[Unit]:
        """List the units that no order of retreat can save."""
        return [state.units[name] for name, ends in self._ends(state).items() if not ends]

    def _in_the_way(self, state: State) -> list[str]:
        """HS-43: the units that nothing can save, whose hexes others of these could retreat to."""
        if len(self.units) < 2:
            return []
        ends = self._ends(state)
        wanted = {h for hexes in ends.values() for h in hexes}
        return [name for name in self.units if not ends[name] and state.units[name].hex in wanted]

    def check(self, state: State) -> None:
        whole_number("length", self.length, 1, 2)
        if not self.units or not self.winners:
            raise HexnbError("It needs units, and the winners' hexes.")
        for name in self.units:
            state.unit(name)

    def side(self, state: State) -> str:
        return state.units[self.units[0]].side

    def prompt(self, state: State) -> str:
        names = state.names(state.units[name] for name in self.units)
        trapped = state.names(state.units[name] for name in self._in_the_way(state))
        room = f" Or give up {trapped} first, trapped anyway, to make room." if trapped else ""
        return f"Retreat {names} by {counted(self.length, 'hex', 'hexes')}: choose where.{room}"

    def actions(self, state: State) -> list[Action]:
        actions: list[Action] = []
        for name in self.units:
            unit = state.units[name]
            ends = (
                None if state.role(unit) == COW else path[-1] for path in self.paths(state, unit)
            )
            actions += [shared_action("retreat", name, end) for end in dict.fromkeys(ends)]
        actions += [Action("retreat", name) for name in self._in_the_way(state)]
        # Any other blocked unit waits to the last, since a friend's retreat may clear its way.
        return actions or [Action("retreat", self.units[0])]

    def automatic(self, state: State) -> Action | None:
        actions = self.actions(state)
        return actions[0] if len(actions) == 1 else None

    def on_retreat(self, step: Step, action: Action) -> None:
        state = step.state
        unit = state.unit(action.unit)
        name = state.name(unit)
        if unit.id not in self.units:
            raise IllegalAction(f"{name} is not retreating. {self.prompt(state)}", "VIII")
        if state.role(unit) == COW and action.to:
            raise IllegalAction("Nobody steers the cow: she retreats at random.", "HS-52")
        paths = self.paths(state, unit)
        ends = {None if state.role(unit) == COW else path[-1] for path in paths} or {None}
        if action.to not in ends:
            far = "1 hex, or 2 through a friend" if self.length == 1 else "2 hexes"
            raise IllegalAction(
                f"{name} must go {far}, each farther from the winners, past no enemy, "
                "and end in a vacant hex that it can stand in.",
                "HS-41",
            )
        paths = [p for p in paths if action.to in (None, p[-1])]
        if action.path and not (paths := [p for p in paths if p[1:] == action.path]):
            raise IllegalAction(f"{name} cannot retreat by that path.", "HS-41")
        step.pop()
        if rest := tuple(other for other in self.units if other != unit.id):
            step.push(replace(self, units=rest))
        if not paths:
            destroy(step, unit, "has nowhere to retreat, and is destroyed")
            return
        path = step.choose(paths) if state.role(unit) == COW else paths[0]
        step.state = step.state.with_moved(replace(unit, hex=path[-1], confused=False))
        cleared = ", and is no longer Confused" if unit.confused else ""
        text = f"{name} retreats to {state.place(path[-1])}{cleared}."
        step.log("retreat", text, "VIII", unit.side, units=[unit.id], path=path)

    def mended(self, state: State) -> Frame[State] | None:
        if self.length not in (1, 2) or not self.winners:
            raise HexnbError("A retreat is 1 or 2 hexes long, away from at least one hex.")
        units = tuple(n for n in self.units if n in state.units and state.on_map(state.units[n]))
        return replace(self, units=units) if units else None


def retreat_wisely(step: Step) -> None:
    """Finish a retreat as an owner would who wants to keep as many units as possible."""
    while step.state.stack and isinstance(frame := step.state.stack[-1], Retreat):
        frame.apply(step, _wisest(step.state)[1])


def _wisest(state: State) -> tuple[int, Action]:
    """Search the orders of retreat for the most survivors, until one saves all that can be."""
    frame = state.stack[-1]
    assert isinstance(frame, Retreat)
    most = len(state.units) - sum([1 + len(state.cargo(unit)) for unit in frame.doomed(state)])
    best: tuple[int, Action] | None = None
    # The cow goes last where she can, so that her whim blocks nobody.
    for action in sorted(frame.actions(state), key=lambda a: a.to is None):
        trial = Step(state, SeededDice(0))
        frame.apply(trial, action)
        after = trial.state
        kept = _wisest(after)[0] if len(after.stack) == len(state.stack) else len(after.units)
        if best is None or kept > best[0]:
            best = kept, action
        if kept == most:
            break
    assert best is not None
    return best
