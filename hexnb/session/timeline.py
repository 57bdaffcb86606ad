"""Moving about in a game's history: undo, replay, and the lines that branch from the past."""

from __future__ import annotations

from dataclasses import dataclass, replace

from hexnb.engine.errors import HexnbError, IllegalAction, whole_number
from hexnb.engine.history import Moment


@dataclass(slots=True)
class Timeline:
    """The last moment of each line, and the moment on show.

    It is never changed, so a table moves on in one assignment, which no interrupt can split.
    """

    tips: tuple[Moment, ...]
    line: int
    now: Moment
    undone: bool = False
    """Whether all after `now` was merely undone: a slip, which is not worth a line of its own."""

    @classmethod
    def up_to(cls, moment: Moment) -> Timeline:
        """Start a timeline of one line."""
        return cls((moment,), 0, moment)

    @property
    def tip(self) -> Moment:
        """The end of the line on show."""
        return self.tips[self.line]

    @property
    def is_played(self) -> bool:
        """Whether any side has acted, on any line."""
        return any(moment.actions for tip in self.tips for moment in tip.back())

    def extended(self, moment: Moment) -> Timeline:
        """Go on to a moment. From the past, that starts a new line and keeps the old one."""
        tips, line = [*self.tips], self.line
        if self.now is not tips[line] and not self.undone:
            return Timeline((*tips, moment), len(tips), moment)
        tips[line] = moment
        return Timeline(tuple(tips), line, moment)

    def branched(self) -> Timeline:
        """Make the moment on show the end of a line."""
        return self.extended(self.now)

    def at_step(self, index: object) -> Timeline:
        """Show another step of this line."""
        moment = self.tip.at(whole_number("step", index, 0, self.tip.index))
        return self if moment is self.now else Timeline(self.tips, self.line, moment)

    def on_line(self, number: object) -> Timeline:
        """Show the end of a line."""
        line = whole_number("line", number, 0, len(self.tips) - 1)
        return Timeline(self.tips, line, self.tips[line])

    def after_undo(self) -> Timeline:
        """Take back the last step, unless it rolled, revealed or handed over."""
        now = self.now
        if now.before is None:
            raise IllegalAction("There is nothing to undo.", "undo")
        if now.barrier:
            raise IllegalAction(f"That cannot be undone: {now.barrier}.", "undo")
        return replace(self, now=now.before, undone=self.undone or now is self.tip)

    def after_redo(self) -> Timeline:
        """Do again what was undone."""
        if self.now is self.tip:
            raise IllegalAction("There is nothing to redo.", "undo")
        return replace(self, now=self.tip.at(self.now.index + 1))

    def find_step(self, turn: int, phase: str | None) -> int:
        """Give the first step of this line at which a turn, or a phase of it, was waiting."""
        states = [moment.state for moment in self.tip.story()]
        phases = list(dict.fromkeys(state.phase for state in states if state.turn == turn))
        if not phases:
            turns = ", ".join(map(str, sorted({state.turn for state in states})))
            raise HexnbError(f"This line has no step in turn {turn!r}, only in {turns}.")
        if phase not in (None, *phases):
            raise HexnbError(f"Turn {turn} did not wait in {phase!r}, only in {', '.join(phases)}.")
        return next(i for i, s in enumerate(states) if s.turn == turn and phase in (None, s.phase))
