"""What a house rule is handed at each of the six hooks. `docs/house-rules.md` lists the same."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property
from numbers import Real
from types import GeneratorType, MappingProxyType, MethodType
from typing import Any, ClassVar

from hexnb.engine.actions import Action, one_or_many
from hexnb.engine.errors import HexnbError, one_of, unknown, whole_number
from hexnb.engine.flow import Step
from hexnb.engine.odds import Odds
from hexnb.engine.position import Position
from hexnb.engine.rules import Rules
from hexnb.engine.state import Result, State, Unit
from hexnb.engine.view import Reading, UnitName, UnitNames, ids
from hexnb.engine.words import counted, decimal, listed

# Reach and odds try every fall of them.
MOST_DICE = 6
Adder = Callable[[Rules[Any], State[Any], object, object, Mapping[str, Any]], tuple[Any, Unit]]
_ANSWERS = (str, Real, MethodType, GeneratorType)


class _Counters(dict[str, Any]):
    """The counters, and for the kind of a hidden unit what it is taken for."""

    def __init__(self, state: State[Any]) -> None:
        super().__init__(state.setup.counters)
        self._state = state

    def __missing__(self, kind: str) -> Any:
        for unit in self._state.units.values():
            if unit.kind == kind:
                return self._state.setup.stand_in(unit.side)
        raise unknown("kind of counter", kind, self)


class _Plain(Reading):
    """A rule's `game`. Its previews leave house rules out, or a rule would call itself for ever."""

    @property
    def counters(self) -> Mapping[str, Any]:
        return MappingProxyType(_Counters(self._state))

    def _bare(self) -> Reading:
        now = self._position()
        return Reading(Position(now.rules, now.state.evolve(setup=now.state.setup.without_house)))

    def actions(self) -> list[Action]:
        return self._bare().actions()

    def reach(self, unit: UnitName) -> dict[str, Fraction]:
        return self._bare().reach(unit)

    def odds(self, attackers: UnitNames, target: UnitNames) -> Odds:
        return self._bare().odds(attackers, target)


class _Fixed:
    """Lets only `_assignable` be assigned, or a slip would do nothing in silence."""

    _assignable = ""
    _offers: ClassVar[str]
    _example: ClassVar[str]

    def __setattr__(self, name: str, value: object) -> None:
        if name != self._assignable and not name.startswith("_"):
            raise HexnbError(f"{name!r} cannot be assigned in this hook. {_offered(self)}")
        super().__setattr__(name, value)


def _offered(argument: _Fixed) -> str:
    return f"The hook offers {listed(argument._offers.split())}."


def lacking(error: AttributeError) -> str:
    """Explain a name that a rule looked for in vain, if it looked in what it was handed."""
    name, where = error.name, error.obj
    if isinstance(where, _Fixed):
        there = f" Write .game.{name}." if hasattr(Reading, str(name)) else ""
        return f"Its argument has no {name!r}.{there} {_offered(where)}"
    if isinstance(where, Reading):
        return f"In a rule, game has no {name!r}. It is only the position, to read."
    if isinstance(where, Unit):
        return f"A unit has no {name!r}. Its counter's values are in game.counters[unit.kind]."
    return ""


def check_unanswered(argument: _Fixed, returned: object) -> None:
    """Refuse an answer that a rule returned in place of acting, which would be lost in silence."""
    if returned is False or not isinstance(returned, _ANSWERS):
        return
    if argument._assignable:
        lost = returned != getattr(argument, argument._assignable)
    else:
        lost = bool(returned) and isinstance(argument, Happening) and not argument._acted()
    if lost:
        raise HexnbError(
            f"What a rule returns or yields has no effect. Act on its argument: {argument._example}"
        )


class Cost(_Fixed):
    """A step is priced."""

    _assignable = "cost"
    _offers, _example = "unit hex cost game", "step.cost = 2"
    unit: Unit
    hex: str
    cost: float
    _position: Position[Any]

    def __init__(self, position: Position[Any], unit: Unit, hex: str, cost: float) -> None:
        vars(self).update(_position=position, unit=unit, hex=hex, cost=cost)

    @cached_property
    def game(self) -> Reading:
        """The position as the unit's side knows it, so that its preview is always true."""
        return _Plain(self._position.observe(self.unit.side))


class Happening(_Fixed):
    """A moment of play, at which a rule can roll and speak."""

    def __init__(self, rules: Rules[Any], step: Step[Any], **facts: object) -> None:
        vars(self).update(facts, _rules=rules, _step=step, _rolls=0, _said=[], _done=[])

    _rules: Rules[Any]
    _step: Step[Any]
    _rolls: int
    _said: list[str]
    _done: list[str]

    @property
    def game(self) -> Reading:
        """The position, to read."""
        return _Plain(Position(self._rules, self._step.state))

    def roll(self, label: str = "house rule") -> int:
        """Roll a die."""
        self._rolls += 1
        if self._rolls > MOST_DICE:
            raise HexnbError(f"A rule may roll {MOST_DICE} dice at a time, and no more.")
        return self._step.roll(str(label))

    def say(self, text: object) -> None:
        """Write in the log, for every side to read."""
        self._said.append(str(text))

    def _acted(self) -> bool:
        return bool(self._done or self._said)


def report(happening: Happening) -> str:
    """Say what a rule said and did. It names no unit, since one may be a secret."""
    told = [*happening._said, *happening._done]
    return " ".join(told) or ("No effect." if happening._rolls else "")


class Enter(Happening):
    """A unit has entered a hex."""

    _offers, _example = "unit hex stop() eliminate() game roll() say()", "move.stop()"
    unit: Unit
    hex: str
    fate = ""

    def stop(self) -> None:
        """End its move here."""
        vars(self)["fate"] = self.fate or "stop"
        self._done.append(f"The move ends in {self.hex}.")

    def eliminate(self) -> None:
        """Take it out of play, as a loss."""
        vars(self)["fate"] = "eliminate"
        self._done.append(f"A unit is lost in {self.hex}.")


class Battle(Happening):
    """The die is about to be rolled. A positive number favors the attacker."""

    _offers = "attackers defenders shift() modify() game roll() say()"
    _example = "battle.shift(1)"
    attackers: tuple[Unit, ...]
    defenders: tuple[Unit, ...]
    columns = pips = 0

    def shift(self, columns: int) -> None:
        """Fight on another column."""
        vars(self)["columns"] = self.columns + (n := whole_number("A shift", columns, -99, 99))
        if n:
            self._done.append(f"{counted(abs(n), 'column')} in the {_favored(n)}'s favor.")

    def modify(self, pips: int) -> None:
        """Change the die."""
        vars(self)["pips"] = self.pips + (n := whole_number("A modifier", pips, -99, 99))
        if n:
            self._done.append(f"{abs(n)} on the die in the {_favored(n)}'s favor.")


def _favored(number: int) -> str:
    return "attacker" if number > 0 else "defender"


class Outcome(Happening):
    """The table has given its result."""

    _assignable = "result"
    _offers, _example = "attackers defenders result game roll() say()", "battle.result = code"
    attackers: tuple[Unit, ...]
    defenders: tuple[Unit, ...]
    result: str


class Phase(Happening):
    """A phase begins."""

    _offers = "phase place() remove() award() game roll() say()"
    _example = "start.award(side, 1)"
    phase: str
    _add: Adder

    def place(self, kind: str, hex: str, **fields: Any) -> Any:
        """Put a new counter on the map, as `game.place` does, and return its record."""
        state, unit = self._add(self._rules, self._step.state, kind, hex, fields)
        self._step.state = self._rules.mend(state)
        self._done.append(f"A counter is placed in {unit.hex}.")
        return self._step.state.piece(unit.id)

    def remove(self, unit: UnitName) -> None:
        """Take a unit off the map, with all that it carries. Nobody scores."""
        old = self._step.state.piece(one_or_many(ids(unit)))
        self._step.state = self._rules.mend(self._rules.edited(self._step.state, old, None))
        self._done.append(f"A counter is removed from {old.hex}.")

    def award(self, side: str, points: float) -> None:
        """Add to a side's score."""
        one_of("side", side, self._step.state.setup.sides)
        if not isinstance(points, Real) or not abs(points) < 1_000_000:
            raise HexnbError(f"Points must be a number below a million, not {points!r}.")
        # Thirds, eighths and hundredths stay exact, and a sum of them stays short enough to save.
        share = Fraction(round(float(points) * 600), 600)
        self._step.award(side, share)
        if share:
            self._done.append(f"Points for {self._rules.side_titles[side]}: {decimal(share)}.")


class Victory(Happening):
    """A phase has ended."""

    _offers, _example = "win() game roll() say()", "end.win(side, reason)"
    verdict: Result | None = None

    def _acted(self) -> bool:
        return self.verdict is not None or super()._acted()

    def win(self, side: str, reason: str = "a house rule") -> None:
        """End the game."""
        title = self._rules.side_titles[one_of("side", side, self._step.state.setup.sides)]
        verdict = Result((side,), f"Victory for {title}: {str(reason).rstrip('.')}.")
        vars(self)["verdict"] = self.verdict or verdict
