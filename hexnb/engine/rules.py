"""What a game must supply, and the sequence of play that the engine runs with it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property, partial
from itertools import takewhile
from random import Random
from typing import Any, ClassVar, Generic

from hexnb.engine.actions import Action
from hexnb.engine.components import Components
from hexnb.engine.errors import IllegalAction, one_of, unknown
from hexnb.engine.flow import Frame, Step
from hexnb.engine.odds import Odds
from hexnb.engine.scenario import Option, OptionValue, Scenario, read_scenarios, settle_options
from hexnb.engine.state import Result, S, Score, Setup, Unit
from hexnb.engine.words import listed

SETUP_PHASE = "setup"


class Rules(ABC, Generic[S]):
    """One game's rules. They hold no state: every method takes the position that it works on."""

    name: ClassVar[str]
    title: str
    credit: str
    package: ClassVar[str]
    default_scenario: str
    options: ClassVar[tuple[Option, ...]]
    side_titles: Mapping[str, str]
    phases: Mapping[str, str]
    """A turn's phases in order, each with a short title."""
    action_kinds: ClassVar[tuple[str, ...]]
    departures: ClassVar[tuple[str, ...]] = ()
    """The kinds of action that take a side's own unit out of play, and yet are no loss."""
    frames: ClassVar[tuple[type[Frame[Any]], ...]]
    state_type: type[S]
    unit_type: ClassVar[type[Unit]]
    body_types: ClassVar[Mapping[str, type[Unit]]] = {}
    """The kinds of counter that are bodies, each with the type of its record."""
    wants_high: ClassVar[Mapping[str, bool]]
    """The rolls that matter to whoever makes them, by label, and whether a high die is good."""
    hex_fields: ClassVar[tuple[str, ...]] = ("hex",)
    """The fields of a unit that hold a hex, for reading typed files."""
    compass_fields: ClassVar[tuple[str, ...]] = ()
    """The fields of a unit that hold a point of the compass."""
    free_text: ClassVar[tuple[str, ...]] = ()
    """The entries of its components that a file's reader must leave as they are typed."""
    spells_overrides: ClassVar[bool] = False
    """Whether its components take overrides just as they are typed."""
    sequence_rule: ClassVar[str]
    victory_rule: ClassVar[str]

    @cached_property
    def components(self) -> Components:
        """The counters, map and tables as shipped."""
        return Components.read(self.package)

    @cached_property
    def scenarios(self) -> Mapping[str, Scenario]:
        """The scenarios as shipped, the default first."""
        return read_scenarios(self.name, self.package, self.default_scenario)

    # Starting and editing

    def sides(self, options: Mapping[str, OptionValue]) -> tuple[str, ...]:
        """Name the sides that play with these options."""
        return tuple(self.side_titles)

    def check_components(
        self, scenario: Scenario, options: Mapping[str, OptionValue], components: Components
    ) -> None:
        """Refuse values that a new game could not obey, before any work is spent on them.

        A save is not asked this, since it must open with whatever an earlier version accepted.
        """

    @abstractmethod
    def make_setup(
        self, scenario: Scenario, options: Mapping[str, OptionValue], components: Components
    ) -> Setup:
        """Check the components and lay them out for play."""

    def empty(self, setup: Setup) -> S:
        """Make a position with no units, at the first phase of turn 1."""
        score = dict.fromkeys(setup.sides, 0)
        return self.state_type(
            setup=setup, turn=1, phase=next(iter(self.phases)), units={}, score=score
        )

    @abstractmethod
    def set_up(self, step: Step[S]) -> None:
        """Finish a position that holds the scenario's units: apply the set-up option and so on."""

    @abstractmethod
    def new_unit(self, state: S, kind: str, at: str, given: Mapping[str, Any]) -> dict[str, Any]:
        """Give the fields of a counter that a cell or a scenario places."""

    def edited(self, state: S, old: Any, new: Any) -> S:
        """Replace, add (no `old`) or remove (no `new`) a unit, with whatever goes along with it."""
        if new is None:
            return state.evolve(units={n: u for n, u in state.units.items() if n != old.id})
        return state.evolve(units={**state.units, new.id: new})

    @abstractmethod
    def check(self, state: S) -> None:
        """Refuse a position that play could not go on from."""

    # Playing

    @abstractmethod
    def opening(self, state: S) -> S:
        """Put a position at the start of its phase, rolling nothing."""

    def move_actions(self, state: S, move: Action) -> tuple[Action, ...]:
        """Translate `game.move` into what it means in this position."""
        return (move,)

    def attack_actions(self, state: S, attack: Action, dice_given: bool) -> tuple[Action, ...]:
        """Translate `game.attack` into what it means in this position."""
        return (attack,)

    def verdict(self, step: Step[S]) -> None:
        """End the game if it has just been won. This is asked after everything that happens."""

    def concede(self, step: Step[S], side: str) -> None:
        """Give the game to everyone else."""
        winners = tuple(s for s in step.state.setup.sides if s != side)
        names = listed(self.side_titles[s] for s in winners)
        reason = f"Victory for {names}: {self.side_titles[side]} conceded."
        step.finish(Result(winners, reason), self.victory_rule)

    # Asking

    @abstractmethod
    def reach(self, state: S, unit: Any) -> dict[str, Fraction]:
        """Give the hexes that a unit can be ordered to, and its chance of arriving."""

    @abstractmethod
    def odds(self, state: S, attackers: tuple[str, ...], target: tuple[str, ...]) -> Odds:
        """Weigh an attack as if it were fought now."""

    def columns(self, setup: Setup) -> tuple[str, ...]:
        """Name the columns that a battle can be fought on, as its event does."""
        return ()

    def open_hexes(self, setup: Setup) -> Iterable[str]:
        """List the hexes that a unit could ever stand in."""
        return setup.map.hexes

    def standing(self, state: S) -> Mapping[str, Score]:
        """Give the points that each side would have if the game ended now."""
        return state.score

    def redact(self, state: S, side: str | None) -> S:
        """Strip a position of what a side may not see. With no side, leave what is public."""
        return state

    def guess(self, seen: S, side: str | None, rng: Random) -> S:
        """Fill a redacted position with secrets that fit it."""
        return seen

    # The engine's part

    def setup_for(self, scenario: Scenario, options: object, overrides: Mapping[str, Any]) -> Setup:
        """Make a scenario's box, with a player's options and overrides laid over its own."""
        chosen = settle_options(self.options, scenario.options, options)
        parts = self.components.overridden(scenario.overrides, scenario.mark)
        parts = parts.overridden(overrides)
        self.check_components(scenario, chosen, parts)
        return self.make_setup(scenario, chosen, parts)

    def out_of_turn(self, state: S) -> IllegalAction:
        """Refuse a side that is not the one to act."""
        title = self.side_titles[to_act(state) or ""]
        return IllegalAction(f"The game is waiting for {title}.", self.sequence_rule)

    def perform(self, step: Step[S], action: Action) -> None:
        """Carry out one action, then all that follows without anyone's decision."""
        state = step.state
        if state.result:
            raise IllegalAction(f"The game is over. {state.result.reason}", self.victory_rule)
        state.setup.check_house_rules()
        if action.kind in self.action_kinds:
            state.stack[-1].apply(step, action)
        elif action.kind == "concede":
            self.concede(step, one_of("side", action.choice, state.setup.sides))
        else:
            raise unknown("kind of action", action.kind, self.action_kinds)
        self.settle(step)

    def settle(self, step: Step[S]) -> None:
        """Run the game on until someone must decide, or it ends."""
        while not step.state.result:
            self.verdict(step)
            if step.state.result:
                return
            if not step.state.stack:
                self._next_phase(step)
                continue
            frame = step.state.stack[-1]
            action = frame.automatic(step.state)
            if action is None:
                return
            frame.apply(step, action)

    def mend(self, state: S) -> S:
        """Check an edited position and fit the open questions to it. Nothing advances."""
        self.check(state)
        if state.result:
            return state.evolve(stack=())
        if not all(state.phase in frame.phases for frame in state.stack):
            return self.opening(state)
        frames = tuple(mended for frame in state.stack if (mended := frame.mended(state)))
        return state.evolve(stack=frames) if frames else self.opening(state)

    def _next_phase(self, step: Step[S]) -> None:
        house = step.state.setup.house
        if house and step.state.phase != SETUP_PHASE:
            house.victory(step)
            if step.state.result:
                return
        state, order = step.state, list(self.phases)
        index = 0 if state.phase == SETUP_PHASE else order.index(state.phase) + 1
        if index == len(order):
            step.state = self.opening(state.evolve(turn=state.turn + 1, phase=order[0]))
            step.log("turn", f"Turn {step.state.turn} begins.", self.sequence_rule)
            for entry in state.setup.scenario.arrivals:
                if entry["arrives"] == step.state.turn:
                    self._arrive(step, entry)
        else:
            step.state = self.opening(state.evolve(phase=order[index]))
        if house:
            house.phase(step)

    def may_arrive(self, state: S, unit: Unit) -> bool:
        """Say whether a reinforcement may come on in a hex, if it could be placed there."""
        return True

    def _arrive(self, step: Step[S], entry: Mapping[str, Any]) -> None:
        """Bring a unit on in its hex, or else in the nearest where it may stand."""
        state, kind, home = step.state, entry["kind"], entry["hex"]
        given = {
            key: value for key, value in entry.items() if key not in ("kind", "hex", "arrives")
        }
        for h in (home, *sorted(state.map.hexes, key=partial(state.map.distance, home))):
            unit = self.body_types.get(kind, self.unit_type)(**self.new_unit(state, kind, h, given))
            if unit.id in state.units or unit.id in state.bodies:
                break
            if not self.may_arrive(state, unit):
                continue
            try:
                step.state = self.mend(self.edited(state, None, unit))
            except IllegalAction:
                continue
            step.log("arrival", f"A reinforcement arrives in {h}.", "scenario", unit.side, path=[h])
            return
        step.log("arrival", f"The reinforcement due in {home} cannot arrive.", "scenario")


def to_act(state: S) -> str | None:
    """Say whose decision the game waits for."""
    return state.stack[-1].side(state) if state.stack else None


def asked_early(state: S, side: str) -> S | None:
    """Put first a side's question, if it waits behind others that it need not wait for."""
    stack = state.stack
    at_once = [*takewhile(lambda frame: frame.simultaneous, reversed(stack))]
    own = next((frame for frame in at_once[1:] if frame.side(state) == side), None)
    if own is None:
        return None
    early = state.evolve(stack=(*(frame for frame in stack if frame is not own), own))
    return None if own.automatic(early) or own.is_moot(early) else early


def prompt(state: S) -> str:
    """Say what the game waits for, or how it ended."""
    return state.result.reason if state.result else state.stack[-1].prompt(state)
