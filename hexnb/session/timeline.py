"""Moving about in a game's history: undo, replay, and the lines that branch from the past."""

from hexnb.engine.errors import HexnbError, IllegalAction, whole_number
from hexnb.engine.history import Line, Moment, lines_of
from hexnb.session.traits import AtMoment, Derived


class Timeline(AtMoment):
    """The last moment of each line that has been played, and the moment on show."""

    step = Derived(
        lambda m: m.index,
        "The place in the history. Assign to it to replay.",
        lambda game, index: game._set_step(index),
    )

    def __init__(self, moment: Moment) -> None:
        self._moment, self._tips, self._line = moment, [moment], 0
        # What was merely undone was a slip, and is not worth a line of its own.
        self._only_undone = False
        super().__init__()

    @property
    def _tip(self) -> Moment:
        return self._tips[self._line]

    @property
    def last_step(self) -> int:
        """The highest value that `step` can take on this line."""
        return self._tip.index

    @property
    def lines(self) -> tuple[Line, ...]:
        """Each way that the game has gone. Playing on from the past starts another."""
        return lines_of(self._tips)

    @property
    def line(self) -> int:
        """The number of the line on show. Assign to it to go to the end of another."""
        return self._line

    @line.setter
    def line(self, number: int) -> None:
        self._line = whole_number("line", number, 0, len(self._tips) - 1)
        self._go(self._tip)

    def find_step(self, turn: int, phase: str | None = None) -> int:
        """Give the first step of this line at which a turn, or a phase of it, was waiting."""
        states = [moment.state for moment in self._tip.story()]
        phases = list(dict.fromkeys(state.phase for state in states if state.turn == turn))
        if not phases:
            turns = ", ".join(map(str, sorted({state.turn for state in states})))
            raise HexnbError(f"This line has no step in turn {turn!r}, only in {turns}.")
        if phase not in (None, *phases):
            raise HexnbError(f"Turn {turn} did not wait in {phase!r}, only in {', '.join(phases)}.")
        return next(i for i, s in enumerate(states) if s.turn == turn and phase in (None, s.phase))

    def undo(self) -> None:
        """Take back the last step, unless it rolled, revealed or handed over."""
        moment = self._moment
        if moment.before is None:
            raise IllegalAction("There is nothing to undo.", "undo")
        if moment.barrier:
            raise IllegalAction(f"That cannot be undone: {moment.barrier}.", "undo")
        self._go(moment.before, undoing=self._only_undone or moment is self._tip)

    def redo(self) -> None:
        """Do again what was undone."""
        if self._moment is self._tip:
            raise IllegalAction("There is nothing to redo.", "undo")
        self._go(self._tip.at(self._moment.index + 1), undoing=self._only_undone)

    def _set_step(self, index: object) -> None:
        moment = self._tip.at(whole_number("step", index, 0, self._tip.index))
        if moment is not self._moment:
            self._go(moment)

    def _branch(self) -> None:
        """Make the moment on show the end of a line, keeping the line that went on from it."""
        if self._moment is not self._tip and not self._only_undone:
            self._tips.append(self._moment)
            self._line = len(self._tips) - 1
        self._tips[self._line] = self._moment

    def _add(self, moment: Moment) -> None:
        if self._moment is not self._tips[self._line]:
            self._branch()
        self._tips[self._line] = moment
        self._go(moment)

    def _go(self, moment: Moment, *, undoing: bool = False) -> None:
        before, self._moment, self._only_undone = self._moment, moment, undoing
        self._moved()
        if self._watched:
            self._announce(before, moment)

    def _moved(self) -> None:
        """Called when the moment on show has changed, before any observer is."""
