"""Game: the object that cells hold. It keeps the history, the dice and the seats."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from hexnb.engine.actions import END_PHASE, STOP, Action, one_or_many
from hexnb.engine.dice import SeededDice, derive, faces
from hexnb.engine.errors import HexnbError, IllegalAction, one_of, whole_number
from hexnb.engine.events import Event
from hexnb.engine.history import Moment, advance, leftover
from hexnb.engine.plain import position_of
from hexnb.engine.rules import Rules, prompt, to_act
from hexnb.engine.scenario import OptionValue
from hexnb.engine.state import State
from hexnb.engine.view import Queries, UnitName, UnitNames, View, ids
from hexnb.files import position as positions
from hexnb.players.bots import Hint, Player
from hexnb.registry import definition_of
from hexnb.session import editing
from hexnb.session.timeline import Timeline
from hexnb.session.traits import Derived

if TYPE_CHECKING:
    import pandas as pd

    from hexnb.analysis.outcomes import Outcomes
    from hexnb.board.widget import Board

Dice = Iterable[int] | None
Seats = Mapping[str, str | Player | None]
UMPIRE = "umpire"
# Far above any real phase; it stops a bot that goes round in circles.
MOST_ACTIONS_A_PHASE = 5000


class Game(Timeline, Queries):
    """A game in progress. Make one with `hexnb.new`. A refused call changes nothing."""

    turn = Derived(lambda m: m.state.turn, "The number of the turn.")
    phase = Derived(lambda m: m.state.phase, "The name of the phase.")
    to_act = Derived(lambda m: to_act(m.state), "The side that must decide, or None at the end.")
    prompt = Derived(lambda m: prompt(m.state), "What that side is asked, or how the game ended.")
    score = Derived(lambda m: dict(m.state.score), "Each side's points.")
    result = Derived(lambda m: m.state.result, "How the game ended, or None during play.")
    units = Derived(lambda m: MappingProxyType(m.state.units), "The units in play, by id.")
    bodies = Derived(lambda m: MappingProxyType(m.state.bodies), "The pieces that carry units.")
    log = Derived(Moment.log, "All that has happened, secrets included.")
    position = Derived(
        lambda m: position_of(m.state),
        "The whole position as JSON data. Assign to it to edit.",
        lambda game, data: game._set_position(data),
    )

    def __init__(self, rules: Rules[Any], moment: Moment, seed: int) -> None:
        self._rules = rules
        self._seed = seed
        self._players: dict[str, str | Player] = {}
        self._boards: list[Board] = []
        super().__init__(moment)

    def __repr__(self) -> str:
        return f"<{self._rules.title}: turn {self.turn}, {self.phase}>"

    def __copy__(self) -> Game:
        return self.fork()

    def __deepcopy__(self, memo: object) -> Game:
        return self.fork()

    @property
    def _state(self) -> State[Any]:
        return self._moment.state

    @property
    def seed(self) -> int:
        """The number that fixes the dice and the computer's choices."""
        return self._seed

    @property
    def players(self) -> Seats:
        """The computer's seats. A side not named is a person's. Assign to change them."""
        return MappingProxyType(self._players)

    @players.setter
    def players(self, seats: Seats) -> None:
        self._players = self._checked_seats(seats)
        self._refresh_boards()

    def _checked_seats(self, seats: Seats) -> dict[str, str | Player]:
        if not isinstance(seats, Mapping):
            raise HexnbError(f"players must be a dict from side to player, not {seats!r}.")
        named = definition_of(self._rules.name).players
        for side, player in seats.items():
            one_of("side", side, self.sides)
            if player is not None and not callable(player):
                one_of("player", player, named)
        return {side: player for side, player in seats.items() if player is not None}

    # Play

    def apply(self, action: Action, dice: Dice = None) -> None:
        """Carry out an action. `dice` forces the next rolls, and all must be used."""
        if not isinstance(action, Action):
            raise HexnbError(f"Apply an action from actions() or action(), not {action!r}.")
        self._play((action,), dice)

    def move(self, unit: UnitNames, to: str | Sequence[str], dice: Dice = None) -> None:
        """Move to a hex by the likeliest, then cheapest, path; or along a list of hexes."""
        if isinstance(to, list | tuple) and to:
            move = self.action("move", unit=unit, path=to)
        else:
            move = self.action("move", unit=unit, to=self.map.hex(to))
        self._play(self._rules.move_actions(self._state, move), dice)

    def attack(self, attackers: UnitNames, target: UnitNames, dice: Dice = None) -> None:
        """Attack, or record the order if the rules need more before dice are rolled."""
        attack = self.action("attack", unit=attackers, target=target)
        forced = faces(dice)
        self._play(self._rules.attack_actions(self._state, attack, bool(forced)), forced)

    def end_phase(self, dice: Dice = None) -> None:
        """Have done with the current phase."""
        self._play((END_PHASE,), dice)

    def concede(self, side: str) -> None:
        """Give up, whoever is to act."""
        self._play((Action("concede", choice=side),), None)

    def autoplay(self, turns: int | None = None) -> None:
        """Let the computer act until a person must decide, the game ends or `turns` pass."""
        if turns is None and not self.scenario.victory and len(self._players) == len(self.sides):
            raise HexnbError("This scenario never ends. Say how long to play: autoplay(turns=5).")
        stop = None if turns is None else self.turn + whole_number("turns", turns, 0)
        while to_act(self._state) in self._players and (stop is None or self._state.turn < stop):
            self._play_for_computer(self._ask_computer(self._moment))

    def view(self, side: str) -> View:
        """Give the position as one side knows it: all that a bot gets."""
        return self._view(self._moment, one_of("side", side, self.sides))

    def hint(self) -> Hint:
        """Give the expert's choice for the side to act, made from that side's view, and why."""
        if self.result:
            raise HexnbError(f"The game is over, so there is nothing to hint. {self.prompt}")
        return definition_of(self._rules.name).adviser(*self._question(self._moment))

    # What if

    def fork(
        self,
        seed: int | None = None,
        *,
        options: Mapping[str, OptionValue] | None = None,
        overrides: Mapping[str, Any] | None = None,
    ) -> Game:
        """Make an independent copy, with the same dice to come unless a seed is given.

        Under other options or overrides, its history starts here.
        """
        moment = self._moment
        if options is not None or overrides is not None:
            state = editing.with_other_rules(self._rules, moment.state, options, overrides)
            moment = Moment(state, drawn=moment.drawn)
        twin = Game(self._rules, moment, self._seed if seed is None else checked_seed(seed))
        twin._players = dict(self._players)
        return twin

    def place(self, kind: str, hex: str, **fields: Any) -> Any:
        """Put a new counter on the map, and return its record."""
        state, unit = editing.added(self._rules, self._state, kind, hex, fields)
        self._edit(self._rules.mend(state), f"{unit.id} is placed in {unit.hex}")
        return self._state.piece(unit.id)

    def edit(self, unit: UnitName, **fields: Any) -> Any:
        """Change fields of a unit, its hex among them, and return its new record."""
        old = self._state.piece(one_or_many(ids(unit)))
        state = editing.changed(self._rules, self._state, old, fields)
        told = ", ".join(f"{key} = {getattr(state.piece(old.id), key)}" for key in fields)
        self._edit(state, f"{old.id} is changed ({told})")
        return state.piece(old.id)

    def remove(self, unit: UnitName) -> None:
        """Take a unit off the map, with all that it carries. Nobody scores."""
        old = self._state.piece(one_or_many(ids(unit)))
        state = self._rules.mend(self._rules.edited(self._state, old, None))
        self._edit(state, f"{old.id} is removed")

    def jump(self, turn: int | None = None, phase: str | None = None) -> None:
        """Go to the start of a phase, with the units as they stand. Nothing is rolled."""
        state = editing.jumped(self._rules, self._state, turn, phase)
        self._edit(state, f"jump to turn {state.turn}, {state.phase}")

    def outcomes(
        self,
        script: Callable[[Game], object],
        players: Seats | None = None,
        *,
        limit: int = 10_000,
        samples: int | None = None,
    ) -> Outcomes:
        """Run a script on a copy, over every fall of the dice; or with `samples`, over so many."""
        from hexnb.analysis.outcomes import outcomes

        return outcomes(self, script, players, limit, samples)

    # The record

    def save(self, path: str | PathLike[str]) -> None:
        """Write the whole game as `.json`, or just its position as a `.toml` scenario."""
        from hexnb.session import storage

        storage.save(self, path)

    def log_frame(self) -> pd.DataFrame:
        """Give the log as a table, an event to a row."""
        from hexnb.analysis import record

        return record.log_frame(self)

    def luck(self) -> pd.DataFrame:
        """Compare each side's dice with what fair dice would be expected to give."""
        from hexnb.analysis import record

        return record.luck(self)

    def plot_score(self, ax: Any = None) -> Any:
        """Plot the score turn by turn, and return the matplotlib axes."""
        from hexnb.analysis import record

        return record.plot_score(self, ax)

    # Pictures

    def board(self, viewer: str | None = None, *, small: bool = False) -> Board:
        """Make a live board. With no viewer, it shows the view of whichever person is playing."""
        from hexnb.board.widget import Board

        return Board(self, viewer, small)

    def to_svg(self, viewer: str | None = None) -> str:
        """Draw the position as one side sees it, or as the umpire does."""
        from hexnb.drawing.svg import to_svg

        return to_svg(definition_of(self._rules.name).presenter.picture(self._seen_by(viewer)))

    def to_png(self, viewer: str | None = None) -> bytes:
        """Draw the position as one side sees it, or as the umpire does."""
        from hexnb.drawing.png import to_png

        return to_png(definition_of(self._rules.name).presenter.picture(self._seen_by(viewer)))

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        # Showing a game again shows the same board, so boards do not pile up.
        board = next((b for b in self._boards if b.viewer is None), None) or self.board()
        return board._repr_mimebundle_(**kwargs)

    # For the rest of the package

    def _seen_by(self, viewer: str | None) -> State[Any]:
        return self._state if viewer in (None, UMPIRE) else self.view(viewer or "")._state

    def _view(self, moment: Moment, side: str) -> View:
        rules = self._rules
        return View(rules, moment.state, side, moment.log, lambda s, n: Game(rules, Moment(s), n))

    def _advanced(self, actions: tuple[Action, ...], forced: list[int]) -> Moment:
        dice = SeededDice(self._seed, self._moment.drawn)
        return advance(self._rules, self._moment, actions, dice, forced)

    def _play(self, actions: tuple[Action, ...], dice: object = None) -> None:
        """Carry out actions as one step of the history: all of them, or none."""
        forced = [] if dice is None else faces(dice)
        after = self._advanced(actions, forced)
        if forced:
            raise leftover(forced, after)
        self._add(after)

    def _play_queued(self, actions: tuple[Action, ...], queue: list[int]) -> None:
        """Play with dice from the front of a board's queue, which keeps those not used."""
        forced = list(queue)
        after = self._advanced(actions, forced)
        queue[:] = forced
        self._add(after)

    def _adopt(self, other: Game) -> None:
        """Become another game, so that cells and boards that hold this one follow along."""
        self._rules, self._seed, self._players = other._rules, other._seed, other._players
        self._tips, self._line = other._tips, other._line
        self._go(other._moment)

    def _question(self, moment: Moment) -> tuple[View, list[Action], Random]:
        """Gather what the side to act has to decide with."""
        side = to_act(moment.state) or ""
        view = self._view(moment, side)
        actions = view.actions()
        # When to stop is for the people at the table to say.
        if moment.state.stack[-1].offers_stop(moment.state):
            actions = [action for action in actions if action != STOP]
        # The number of a step would give away how many secret orders the rivals have given.
        step = moment.steps_by(side) if moment.state.setup.has_secrets else moment.index
        return view, actions, Random(derive("player", self._seed, side, step))

    def _ask_computer(self, moment: Moment, seats: Seats | None = None) -> Action:
        """Get the choice of the computer seat that is to act. Safe to call from a thread."""
        side = to_act(moment.state) or ""
        player = (seats or self._players)[side] or ""
        bot: Callable[..., object] = (
            definition_of(self._rules.name).players[player] if isinstance(player, str) else player
        )
        alone = len(self._players) == len(self.sides)
        if alone and moment.state.stack[-1].offers_stop(moment.state):
            return STOP
        view, actions, rng = self._question(moment)
        try:
            action = bot(view, actions, rng)
        except Exception as error:
            raise HexnbError(f"The player for {side} failed with {error!r}.") from error
        if not isinstance(action, Action):
            raise HexnbError(f"The player for {side} must return an action, not {action!r}.")
        if action.kind == "concede" and action.choice != side:
            raise HexnbError(f"The player for {side} can concede only for {side}.")
        return action

    def _play_for_computer(self, action: Action, queue: list[int] | None = None) -> None:
        side, before = to_act(self._state), self._moment
        if before.index and before.index % MOST_ACTIONS_A_PHASE == 0:
            then = before.at(before.index - MOST_ACTIONS_A_PHASE).state
            if (then.turn, then.phase) == (before.state.turn, before.state.phase):
                raise HexnbError(f"The player for {side} is going in circles in {then.phase}.")
        try:
            self._play_queued((action,), queue or [])
        except HexnbError as error:
            if self._moment is not before:
                raise
            reason, rule = getattr(error, "reason", error), getattr(error, "rule", "")
            raise IllegalAction(f"The player for {side} chose {action}. {reason}", rule) from error

    def _edit(self, state: State[Any], what: str) -> None:
        before = self._moment
        event = Event(state.turn, state.phase, "edit", f"Edit: {what}.", "edit")
        if state.setup.has_secrets:
            event = replace(event, audience=(), cover=replace(event, text="Edit by the umpire."))
        self._add(Moment(state, before, before.index + 1, before.drawn, (), (event,)))

    def _set_position(self, data: object) -> None:
        state = positions.read(self._rules, self._state, data)
        if position_of(state) != self.position:
            self._edit(state, "the position is replaced")

    def _moved(self) -> None:
        if self._boards:
            self._refresh_boards()

    def _refresh_boards(self) -> None:
        for board in tuple(self._boards):
            board._refresh()


def checked_seed(seed: object) -> int:
    """Return a seed, and raise if it is not one."""
    return whole_number("seed", seed, 0)
