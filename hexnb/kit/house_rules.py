"""House rules: a user's functions, which every game calls at the same six hooks."""

import inspect
import traceback
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from numbers import Real
from typing import Any

from hexnb.engine.dice import Dice, every_fall
from hexnb.engine.errors import HexnbError, HouseRuleFailed, IllegalAction, one_of
from hexnb.engine.flow import Step
from hexnb.engine.house import House, Label
from hexnb.engine.position import Position
from hexnb.engine.rules import Rules
from hexnb.engine.state import S, State, Unit
from hexnb.engine.words import listed
from hexnb.kit import hooks

HOOKS = ("cost", "enter", "battle", "result", "phase", "victory")
MOST_RULES = 100


@dataclass(frozen=True)
class HouseRule:
    """A function, and the hook at which it is called."""

    label: Label
    function: Callable[[Any], object]

    def __call__(self, argument: Any) -> object:
        return self.function(argument)

    def __repr__(self) -> str:
        return f"<house rule {self.label.name}, at {self.label.hook!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        import cloudpickle

        # The function's name now belongs to this record, so pickle could not find it.
        return _unpickled, (self.label, cloudpickle.dumps(self.function))


def _unpickled(label: Label, function: bytes) -> HouseRule:
    import pickle

    return HouseRule(label, pickle.loads(function))


def rule(hook: str) -> Callable[[Callable[[Any], object]], HouseRule]:
    """Make a function a house rule. Its docstring is what the players are told."""
    if callable(hook):
        raise HexnbError(f'Name the hook, like @hexnb.rule("enter"). They are {listed(HOOKS)}.')
    one_of("hook", hook, HOOKS)

    def marked(function: Callable[[Any], object]) -> HouseRule:
        if isinstance(function, HouseRule):
            return replace(function, label=replace(function.label, hook=hook))
        try:
            inspect.signature(function).bind(None)
        except (TypeError, ValueError):
            raise HexnbError("A house rule is a function of one argument.") from None
        name = getattr(function, "__name__", type(function).__name__)
        about = " ".join((function.__doc__ or "").split())
        return HouseRule(Label(name, hook, about), function)

    return marked


def checked(given: object) -> tuple[HouseRule, ...]:
    """Read the `rules` that a caller passes."""
    if given is None:
        return ()
    if isinstance(given, Mapping):
        raise HexnbError("rules takes a list of house rules. Give values as options or overrides.")
    many = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
    for each in many:
        if not isinstance(each, HouseRule):
            what = getattr(each, "__name__", repr(each))
            raise HexnbError(
                f'{what} is no house rule. Put a line like @hexnb.rule("enter") above it.'
            )
    if len(many) > MOST_RULES:
        raise HexnbError(f"A game takes {MOST_RULES} house rules at most.")
    return many


class HouseRules(House):
    """A user's functions, as a game's `House`."""

    def __init__(
        self,
        rules: Rules[Any],
        given: Sequence[HouseRule],
        named: Sequence[Label],
        add: hooks.Adder,
    ) -> None:
        """`named` are the rules that a file says it was played with. `add` checks a new counter."""
        self._rules, self._add = rules, add
        self.given = tuple(given)
        names = {each.label.name for each in given}
        self.missing = tuple(label for label in named if label.name not in names)
        self.labels = (*(each.label for each in given), *self.missing)
        self._at = {hook: [each for each in given if each.label.hook == hook] for hook in HOOKS}

    def has(self, *hooks: str) -> bool:
        return any(self._at[hook] for hook in hooks)

    def cited(self, hook: str) -> str:
        return listed(_citation(each.label) for each in self._at[hook])

    def check_whole(self) -> None:
        if self.missing:
            names = ", ".join(dict.fromkeys(label.name for label in self.labels))
            lacking = listed(dict.fromkeys(label.name for label in self.missing))
            names = names.replace("<lambda>", "...")
            lacking = lacking.replace("<lambda>", "the same lambda")
            raise IllegalAction(
                f"This game is played with house rules, and a file holds no code. Define {lacking} "
                f"in a cell, and open it with hexnb.load(path, rules=[{names}]). "
                "Or play on without: game.fork(rules=[]).",
                "house rules",
            )

    def announce(self, step: Step[Any]) -> None:
        for label in self.labels:
            _log(step, label, label.about or "It is in force.")

    # Movement

    def known_to(self, side: str, state: S) -> S:
        known: S = Position(self._rules, state).observe(side).state
        return known

    def cost(self, state: State[Any], unit: Unit, h: str, cost: float) -> float:
        for each in self._at["cost"]:
            step = hooks.Cost(Position(self._rules, state), unit, h, cost)
            with _blaming(each):
                if (returned := each(step)) is not None:
                    hooks.check_unanswered(step, returned)
                price: object = step.cost
                if isinstance(price, bool) or not isinstance(price, Real) or not float(price) >= 0:
                    raise HexnbError(f"cost must be a number of 0 or more, not {price!r}.")
                cost = cost if price == cost else float(price)
        return cost

    def enter(self, step: Step[Any], unit: Unit, h: str) -> str:
        fate, there = "", replace(unit, hex=h)
        for each in self._at["enter"]:
            move = hooks.Enter(self._rules, step, unit=there, hex=h)
            self._call(each, step, move, h)
            if move.fate == "eliminate":
                return move.fate
            fate = fate or move.fate
        return fate

    def chances(self, state: State[Any], unit: Unit, h: str) -> tuple[Fraction, Fraction]:

        def fate(dice: Dice) -> str:
            return self.enter(Step(state, dice), unit, h)

        survives = goes_on = Fraction()
        for chance, met in every_fall(fate):
            survives += 0 if met == "eliminate" else chance
            goes_on += 0 if met else chance
        return survives, goes_on

    # Combat

    def battle(
        self, step: Step[Any], attackers: Iterable[Unit], defenders: Iterable[Unit]
    ) -> tuple[int, int]:
        sides = {"attackers": tuple(attackers), "defenders": tuple(defenders)}
        columns = pips = 0
        for each in self._at["battle"]:
            battle = hooks.Battle(self._rules, step, **sides)
            self._call(each, step, battle)
            columns, pips = columns + battle.columns, pips + battle.pips
        return columns, pips

    def result(
        self,
        step: Step[Any],
        attackers: Iterable[Unit],
        defenders: Iterable[Unit],
        code: str,
        codes: Collection[str],
    ) -> str:
        sides = {"attackers": tuple(attackers), "defenders": tuple(defenders)}
        for each in self._at["result"]:
            outcome = hooks.Outcome(self._rules, step, **sides, result=code)
            with step.apart(), _blaming(each):
                hooks.check_unanswered(outcome, each(outcome))
                before, code = code, one_of("result", outcome.result, codes)
                if code != before:
                    outcome.say(f"{before} becomes {code}.")
                _report(step, each, outcome)
        return code

    # The turn

    def phase(self, step: Step[Any]) -> None:
        for each in self._at["phase"]:
            phase = hooks.Phase(self._rules, step, phase=step.state.phase, _add=self._add)
            self._call(each, step, phase)

    def victory(self, step: Step[Any]) -> None:
        for each in self._at["victory"]:
            victory = hooks.Victory(self._rules, step)
            self._call(each, step, victory)
            if victory.verdict:
                step.finish(victory.verdict, _citation(each.label))
                return

    def _call(
        self, each: HouseRule, step: Step[Any], happening: hooks.Happening, *path: str
    ) -> None:
        with step.apart(), _blaming(each):
            hooks.check_unanswered(happening, each(happening))
            _report(step, each, happening, *path)


def _citation(label: Label) -> str:
    return f"house rule {label.name}"


def _log(step: Step[Any], label: Label, text: str, *path: str) -> None:
    step.log("house-rule", f"House rule {label.name}: {text}", _citation(label), path=path)


def _report(step: Step[Any], each: HouseRule, happening: hooks.Happening, *path: str) -> None:
    if text := hooks.report(happening):
        _log(step, each.label, text, *path)
        if step.state.setup.has_secrets:
            step.barrier = step.barrier or "a house rule has acted, and it knows the secrets"


@contextmanager
def _blaming(each: HouseRule) -> Iterator[None]:
    try:
        yield
    except HouseRuleFailed:
        raise
    except Exception as error:
        file = getattr(getattr(each.function, "__code__", None), "co_filename", "")
        own = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
        where = f" Line {own[-1].lineno}: {own[-1].line}" if own and own[-1].line else ""
        what = str(error) if isinstance(error, HexnbError) else f"{error!r}."
        if isinstance(error, AttributeError):
            what = hooks.lacking(error) or what
        raise HouseRuleFailed(
            f"The house rule {each.label.name} failed, and nothing has changed: {what}{where}"
        ) from error
