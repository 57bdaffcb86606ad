"""Questions about a position, asked as the umpire or as one side."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy, deepcopy
from fractions import Fraction
from functools import cached_property
from numbers import Real
from random import Random
from types import MappingProxyType
from typing import Any

from hexnb.engine.actions import Action, is_plain, one_or_many, several
from hexnb.engine.errors import HexnbError, one_of
from hexnb.engine.events import Event
from hexnb.engine.hexes import HexMap
from hexnb.engine.odds import Odds, WinChances
from hexnb.engine.past import Opening, Past, Told
from hexnb.engine.plain import position_of
from hexnb.engine.position import Position
from hexnb.engine.rules import prompt, to_act
from hexnb.engine.scenario import OptionValue, Scenario
from hexnb.engine.state import Result, Score, State, Unit

UnitName = Unit | str
UnitNames = UnitName | Iterable[UnitName]


def ids(units: object) -> tuple[str, ...]:
    """Read one record or id, or a list of them, as ids."""
    if units is None:
        return ()
    many = units if isinstance(units, Iterable) and not isinstance(units, str) else [units]
    names = []
    for unit in many:
        name = getattr(unit, "id", unit)
        if not isinstance(name, str):
            raise HexnbError(f"Give a unit's record or id, or a hex in quotes, not {unit!r}.")
        if name in names:
            raise HexnbError(f"{name} is named twice.")
        names.append(name)
    return tuple(names)


class Queries:
    """The names and questions that a game and a side's view of it share. None changes anything."""

    def __init__(self, position: Callable[[], Position[Any]]) -> None:
        self._position = position

    @property
    def _state(self) -> State[Any]:
        state: State[Any] = self._position().state
        return state

    @property
    def name(self) -> str:
        """The game's name, as `hexnb.new` takes it."""
        return self._position().rules.name

    @property
    def tables(self) -> dict[str, Any]:
        """A copy of the charts and limits in force."""
        return deepcopy(dict(self._state.setup.tables))

    @property
    def overrides(self) -> dict[str, Any]:
        """The values that have been overridden, as `hexnb.new` takes them."""
        return self._state.setup.components.overrides()

    @property
    def scenario(self) -> Scenario:
        """The scenario being played."""
        return self._state.setup.scenario

    @property
    def sides(self) -> tuple[str, ...]:
        """The names of the sides."""
        return self._state.setup.sides

    @property
    def options(self) -> Mapping[str, OptionValue]:
        """The options in force."""
        return MappingProxyType(self._state.setup.options)

    @property
    def map(self) -> HexMap:
        """The map: its hexes, terrain, neighbors and distances."""
        return self._state.map

    @property
    def counters(self) -> Mapping[str, Any]:
        """The values on each kind of counter, and in `.marks` where each value comes from."""
        return MappingProxyType(self._state.setup.counters)

    def actions(self) -> list[Action]:
        """List legal actions for the side that must decide."""
        return self._position().actions()

    def action(
        self,
        kind: str,
        *,
        unit: UnitNames | None = None,
        to: str | None = None,
        target: UnitNames | None = None,
        path: Iterable[str] = (),
        choice: str | int | None = None,
    ) -> Action:
        """Build an action by kind, listed or not. Whether it is legal shows when it is applied."""
        one_of("kind of action", kind, (*self._position().rules.action_kinds, "concede"))
        if isinstance(path, str) or not isinstance(path, Iterable):
            raise HexnbError(f"path must be a list of hexes, not {path!r}.")
        hexes = tuple(self.map.hex(h) for h in path)
        end = self.map.hex(to) if to is not None else hexes[-1] if hexes else None
        if hexes and hexes[-1] != end:
            raise HexnbError(f"The path ends in {hexes[-1]}, not in {end}.")
        if choice is not None and not isinstance(choice, str):
            if not (isinstance(choice, Real) and choice % 1 == 0):
                raise HexnbError(f"choice must be text or a whole number, not {choice!r}.")
            choice = int(choice)
        return Action(kind, one_or_many(ids(unit)), end, one_or_many(ids(target)), hexes, choice)

    def reach(self, unit: UnitName) -> dict[str, Fraction]:
        """Map each hex that a unit can be ordered to onto its chance of arriving."""
        now = self._with_every_rule()
        return now.rules.reach(now.state, one_or_many(ids(unit)))

    def odds(self, attackers: UnitNames, target: UnitNames) -> Odds:
        """Weigh an attack as if it were fought now, in any phase."""
        attack = self.action("attack", unit=attackers, target=target)
        if not attack.unit or not attack.target:
            raise HexnbError("Odds need at least one attacker and a target.")
        now = self._with_every_rule()
        return now.rules.odds(now.state, several(attack.unit), several(attack.target))

    def _with_every_rule(self) -> Position[Any]:
        now = self._position()
        now.state.setup.check_house_rules()
        return now


class Reading(Queries):
    """One position, to read and to ask about."""

    def __init__(self, position: Position[Any]) -> None:
        super().__init__(lambda: position)

    @property
    def turn(self) -> int:
        """The number of the turn."""
        return self._state.turn

    @property
    def phase(self) -> str:
        """The name of the phase."""
        return self._state.phase

    @property
    def to_act(self) -> str | None:
        """The side that must decide, or None once the game is over."""
        return to_act(self._state)

    @property
    def score(self) -> Mapping[str, Score]:
        """Each side's points."""
        return dict(self._state.score)

    @property
    def result(self) -> Result | None:
        """How the game ended, or None during play."""
        return self._state.result

    @property
    def units(self) -> Mapping[str, Any]:
        """The units in play, by id."""
        return MappingProxyType(self._state.units)

    @property
    def bodies(self) -> Mapping[str, Any]:
        """The pieces that carry units, by id."""
        return MappingProxyType(self._state.bodies)

    @property
    def position(self) -> dict[str, Any]:
        """All that is known here of the position, as JSON data."""
        return position_of(self._state)


class View(Reading):
    """A position as one side knows it. Every answer is worked out from the redacted state."""

    def __init__(
        self,
        position: Position[Any],
        side: str,
        past: Past | Told,
        as_game: Callable[[Position[Any], int, Position[Any] | None], Any],
        estimate: Callable[[Position[Any], Position[Any], str], WinChances],
    ) -> None:
        """Keep nothing of `position` but what the side knows."""
        self.side = side
        self._observed = observed = position.observe(side)
        self._past = past
        self._as_game = as_game
        self._estimate = estimate
        Queries.__init__(self, lambda: observed)

    def __repr__(self) -> str:
        title = self._observed.rules.title
        return f"<{self.side}'s view of {title}, turn {self.turn}, {self.phase}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (self._observed, self.side, self._past.told(), self._as_game, self._estimate)

    def __deepcopy__(self, memo: object) -> "View":
        return copy(self)

    @property
    def prompt(self) -> str:
        """What this side is asked, or whom it waits for."""
        if self.to_act in (None, self.side):
            return prompt(self._state)
        return f"Waiting for {self._observed.rules.side_titles[self.to_act or '']}."

    @cached_property
    def log(self) -> tuple[Event, ...]:
        """All that this side has seen happen."""
        return self._past.log()

    def actions(self) -> list[Action]:
        """List this side's legal actions: none while another side decides."""
        return super().actions() if self.to_act == self.side else []

    @cached_property
    def _start(self) -> Position[Any]:
        return self._past.start()

    def sample(self, rng: Random) -> Any:
        """Make a Game that fits this view, with its secrets guessed and fresh dice."""
        guess = self._observed.resample(self.side, rng)
        return self._as_game(guess, rng.getrandbits(63), self._start)

    def win_chances(self) -> WinChances:
        """Estimate each side's chance of winning, from what this side knows."""
        return self._estimate(self._start, self._observed, self.side)


def observed(view: View) -> Position[Any]:
    """Give the position behind a view, with only what its side knows."""
    return view._observed


def opening_of(view: View) -> Opening:
    """Give the position in which a view's side was first asked in this phase."""
    return view._past.opening()


def unguessed(view: View) -> Any:
    """Wrap a view as a Game with its secrets left blank: not to play, but to find its players."""
    return view._as_game(view._observed, 0, None)


def well_formed(queries: Queries, action: Action) -> Action:
    """Rebuild an action that was made by hand with lists or records, which no save could hold."""
    if is_plain(action):
        return action
    a = action
    return queries.action(
        a.kind, unit=a.unit, to=a.to, target=a.target, path=a.path or (), choice=a.choice
    )
