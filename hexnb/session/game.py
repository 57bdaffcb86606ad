"""Game: the object that cells hold. It is the umpire's facade over a table."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from hexnb.drawing.scene import Picture
from hexnb.engine.actions import END_PHASE, Action, one_or_many
from hexnb.engine.dice import faces
from hexnb.engine.errors import HexnbError, one_of, whole_number
from hexnb.engine.history import Decision, Line, Moment, lines_of
from hexnb.engine.odds import WinChances
from hexnb.engine.past import public_start
from hexnb.engine.plain import position_of
from hexnb.engine.position import Position
from hexnb.engine.rules import prompt, to_act
from hexnb.engine.scenario import OptionValue
from hexnb.engine.view import Queries, UnitName, UnitNames, View, ids, well_formed
from hexnb.files import position as positions
from hexnb.kit.house_rules import HouseRule, checked
from hexnb.marks import Crop, Mark, marked
from hexnb.players.bots import Hint
from hexnb.session import computer, editing, storage
from hexnb.session.estimator import estimator
from hexnb.session.seat import Seat
from hexnb.session.setting_up import Changes, carried_over
from hexnb.session.table import UMPIRE, Players, Table
from hexnb.session.timeline import Timeline
from hexnb.session.traits import Derived, TableTraits
from hexnb.session.traits import table_of as table_of

if TYPE_CHECKING:
    import pandas as pd

    from hexnb.analysis.outcomes import Outcomes
    from hexnb.analysis.review import Review
    from hexnb.board.widget import Board

Dice = Iterable[int] | None


class Game(TableTraits, Queries):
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
    step = Derived(
        lambda m: m.index,
        "The place in the history. Assign to it to replay.",
        lambda game, index: game._table.navigate(lambda timeline: timeline.at_step(index)),
    )

    def __init__(self, table: Table) -> None:
        # HasTraits has nothing to initialize, since no trait here stores a value.
        self._table = table
        Queries.__init__(self, table.position)

    def __repr__(self) -> str:
        return f"<{self._table.definition.rules.title}: turn {self.turn}, {self.phase}>"

    def __copy__(self) -> Game:
        return self.fork()

    def __deepcopy__(self, memo: object) -> Game:
        return Game(self._table.copy())

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._table,)

    @property
    def seed(self) -> int:
        """The number that fixes the dice and the computer's choices."""
        return self._table.seed

    @property
    def players(self) -> Players:
        """The computer's seats. A side not named is a person's. Assign to change them."""
        return MappingProxyType(self._table.players)

    @players.setter
    def players(self, players: Players) -> None:
        self._table.seat_players(players)

    @property
    def names(self) -> Mapping[str, str]:
        """What the people at the sides are called, on boards and in saves. Assign to change it."""
        return MappingProxyType(self._table.names)

    @names.setter
    def names(self, names: Mapping[str, str]) -> None:
        self._table.name_people(names)

    def _seat(self, viewer: str | None = None) -> Seat:
        side = UMPIRE if viewer in (None, UMPIRE) else one_of("side", viewer, self.sides)
        return Seat(self._table, side, self._table.rights)

    # Play

    def apply(self, action: Action, dice: Dice = None) -> None:
        """Carry out an action. `dice` forces the next rolls, and all must be used."""
        if not isinstance(action, Action):
            raise HexnbError(f"Apply an action from actions() or action(), not {action!r}.")
        self._table.command((well_formed(self, action),), faces(dice))

    def move(self, unit: UnitNames, to: str | Sequence[str], dice: Dice = None) -> None:
        """Move to a hex by the likeliest, then cheapest, path; or along a list of hexes."""
        if isinstance(to, list | tuple) and to:
            move = self.action("move", unit=unit, path=to)
        else:
            move = self.action("move", unit=unit, to=self.map.hex(to))
        with self._table.lock:
            now = self._table.position()
            self._table.command(now.rules.move_actions(now.state, move), faces(dice))

    def attack(self, attackers: UnitNames, target: UnitNames, dice: Dice = None) -> None:
        """Attack, or record the order if the rules need more before dice are rolled."""
        attack, forced = self.action("attack", unit=attackers, target=target), faces(dice)
        with self._table.lock:
            now = self._table.position()
            self._table.command(now.rules.attack_actions(now.state, attack, bool(forced)), forced)

    def end_phase(self, dice: Dice = None) -> None:
        """Have done with the current phase."""
        self.apply(END_PHASE, dice)

    def concede(self, side: str) -> None:
        """Give up, whoever is to act."""
        self.apply(Action("concede", choice=side))

    def autoplay(self, turns: int | None = None) -> None:
        """Let the computer act until a person must decide, the game ends or `turns` pass."""
        if turns is None and not self.scenario.victory and len(self.players) == len(self.sides):
            raise HexnbError("This scenario never ends. Say how long to play: autoplay(turns=5).")
        stop = None if turns is None else self.turn + whole_number("turns", turns, 0)
        computer.autoplay(self._table, stop)

    def view(self, side: str) -> View:
        """Give the position as one side knows it: all that a bot gets."""
        return self._table.view(one_of("side", side, self.sides))

    def hint(self) -> Hint:
        """Give the expert's choice for the side to act, made from that side's view, and why."""
        if self.result:
            raise HexnbError(f"The game is over, so there is nothing to hint. {self.prompt}")
        return self._seat().hint()

    def win_chances(self) -> WinChances:
        """Estimate each side's chance of winning, with the umpire's knowledge."""
        definition, now = self._table.definition, self._table.timeline.now
        start = public_start(definition.rules, now)
        return estimator(definition, start).knowing(Position(definition.rules, now.state))

    # History

    @property
    def last_step(self) -> int:
        """The highest value that `step` can take on this line."""
        return self._table.timeline.tip.index

    @property
    def lines(self) -> tuple[Line, ...]:
        """Each way that the game has gone. Playing on from the past starts another."""
        return lines_of(self._table.timeline.tips)

    @property
    def line(self) -> int:
        """The number of the line on show. Assign to it to go to the end of another."""
        return self._table.timeline.line

    @line.setter
    def line(self, number: int) -> None:
        self._table.navigate(lambda timeline: timeline.on_line(number))

    def find_step(self, turn: int, phase: str | None = None) -> int:
        """Give the first step of this line at which a turn, or a phase of it, was waiting."""
        return self._table.timeline.find_step(turn, phase)

    def undo(self) -> None:
        """Take back the last step, unless it rolled, revealed or handed over."""
        self._table.navigate(Timeline.after_undo)

    def redo(self) -> None:
        """Do again what was undone."""
        self._table.navigate(Timeline.after_redo)

    # What if

    def fork(
        self,
        seed: int | None = None,
        *,
        options: Mapping[str, OptionValue] | None = None,
        overrides: Mapping[str, Any] | None = None,
        turn_limit: int | None = None,
        rules: Iterable[HouseRule] | None = None,
    ) -> Game:
        """Make an independent copy, with the same dice to come unless a seed is given.

        Under other terms, its history starts here.
        """
        table = self._table
        moment = table.timeline.now
        if (options, overrides, turn_limit, rules) != (None, None, None, None):
            changes = Changes(
                options, overrides, turn_limit, None if rules is None else checked(rules)
            )
            moment = carried_over(table.definition.rules, moment, changes)
        return Game(table.fork(moment, table.seed if seed is None else checked_seed(seed)))

    def place(self, kind: str, hex: str, **fields: Any) -> Any:
        """Put a new counter on the map, and return its record."""
        return self._table.edit(editing.place(kind, hex, fields))[0].piece

    def edit(self, unit: UnitName, **fields: Any) -> Any:
        """Change fields of a unit, its hex among them, and return its new record."""
        return self._table.edit(editing.change(one_or_many(ids(unit)), fields))[0].piece

    def remove(self, unit: UnitName) -> None:
        """Take a unit off the map, with all that it carries. Nobody scores."""
        self._table.edit(editing.remove(one_or_many(ids(unit))))

    def jump(self, turn: int | None = None, phase: str | None = None) -> None:
        """Go to the start of a phase, with the units as they stand. Nothing is rolled."""
        self._table.edit(editing.jump(turn, phase))

    def _set_position(self, data: object) -> None:
        with self._table.lock:
            now = self._table.position()
            state = positions.read(now.rules, now.state, data)
            if position_of(state) != self.position:
                self._table.edit(lambda *_: editing.Edited(state, "the position is replaced"))

    def outcomes(
        self,
        script: Callable[[Game], object],
        players: Players | None = None,
        *,
        limit: int = 10_000,
        samples: int | None = None,
    ) -> Outcomes:
        """Run a script on a copy, over every fall of the dice; or with `samples`, over so many."""
        from hexnb.analysis.outcomes import outcomes

        return outcomes(self._table, script, players, limit, samples)

    # The record

    def save(self, path: str | PathLike[str]) -> None:
        """Write the whole game as `.json`, or just its position as a `.toml` scenario."""
        storage.save(self._table.saved(), path)

    def decisions(self) -> list[Decision]:
        """List what each side chose up to this step, and the step at which it was chosen."""
        return self._table.timeline.now.decisions()

    def log_frame(self) -> pd.DataFrame:
        """Give the log as a table, an event to a row."""
        from hexnb.analysis import record

        return record.log_frame(self._table)

    def luck(self) -> pd.DataFrame:
        """Compare each side's dice with what fair dice would be expected to give."""
        from hexnb.analysis import record

        return record.luck(self._table)

    def review(self, *, effort: float = 1, progress: bool = True) -> Review:
        """Weigh the skill and the luck up to this step. More `effort` finds smaller blunders."""
        from hexnb.analysis.review import Review, quietly, with_bar

        return Review(self._table, effort, with_bar if progress else quietly)

    def plot_score(self, ax: Any = None) -> Any:
        """Plot the score turn by turn, and return the matplotlib axes."""
        from hexnb.analysis import record

        return record.plot_score(self._table, ax)

    # Pictures

    def board(self, viewer: str | None = None, *, small: bool = False) -> Board:
        """Make a live board. With no viewer, it shows the view of whichever person is playing."""
        from hexnb.board.widget import Board

        return Board(self, self._seat(), viewer, small)

    def to_svg(
        self, viewer: str | None = None, marks: Iterable[Mark] = (), crop: Crop = None
    ) -> str:
        """Draw the position as a side or the umpire sees it. `crop` is "units", or some hexes."""
        from hexnb.drawing.svg import to_svg

        return to_svg(self._picture(viewer, marks, crop))

    def to_png(
        self, viewer: str | None = None, marks: Iterable[Mark] = (), crop: Crop = None
    ) -> bytes:
        """Draw the position as a side or the umpire sees it. `crop` is "units", or some hexes."""
        from hexnb.drawing.png import to_png

        return to_png(self._picture(viewer, marks, crop))

    def export(self, path: str | PathLike[str], viewer: str | None = None) -> None:
        """Write a replay up to this step, as `.html` or `.gif`, as a side or the umpire saw it."""
        from hexnb.export.writing import export

        export(self._seat(viewer), path)

    def _picture(self, viewer: str | None, marks: Iterable[Mark], crop: Crop) -> Picture:
        seen = self._seat(viewer).observe(self._table.timeline.now.state)
        return marked(self._table.definition.presenter, seen, marks, crop)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        from hexnb.board.driver import driver_of
        from hexnb.board.widget import Board

        # Showing a game again shows the same board, so boards do not pile up.
        boards = (b for b in driver_of(self._table).boards if isinstance(b, Board))
        board = next((b for b in boards if b.viewer is None), None)
        return (board or self.board())._repr_mimebundle_(**kwargs)


def checked_seed(seed: object) -> int:
    """Return a seed, and raise if it is not one."""
    return whole_number("seed", seed, 0)
