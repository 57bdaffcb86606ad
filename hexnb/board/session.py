"""What a person at the board sees, and what their clicks do."""

import logging
import traceback
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Literal, NamedTuple

from hexnb.analysis.review import Review
from hexnb.board.driver import driver_of
from hexnb.board.jobs import Job
from hexnb.engine.actions import several
from hexnb.engine.errors import HexnbError, HouseRuleFailed
from hexnb.engine.events import Event
from hexnb.engine.history import Moment
from hexnb.engine.rules import prompt, to_act
from hexnb.engine.state import State
from hexnb.players.bots import Hint
from hexnb.presenter.controls import Block, Chip, Memory, Offer, Selection, Viewer
from hexnb.session import autosave
from hexnb.session.estimator import Estimator
from hexnb.session.rights import Right
from hexnb.session.seat import Seat
from hexnb.session.table import UMPIRE, Table
from hexnb.session.timeline import Timeline

# Enough moments to hold a turn, so that a long game costs no more to show than a short one.
RECENT = 250
REACH, CHANCES = "reach", "chances"


@dataclass(frozen=True)
class Question:
    """A choice that must be made, or waved away, before a click takes effect."""

    text: str
    offers: tuple[Offer, ...]


class Notice(NamedTuple):
    """A passing message."""

    tone: Literal["refusal", "aside", "fault"]
    text: str


class BoardSession:
    """One board's state: whose view is shown, what is selected, and what was last refused.

    `home` is the seat that the board was given. `seat` is the one that it now looks and plays from.
    """

    def __init__(self, home: Seat, viewer: str | None) -> None:
        self.home = self.seat = home
        self.table, self.viewer = home.table, viewer
        self.driver = driver_of(self.table)
        # The way back to the launcher, if the board came from one.
        self.new_game: list[Offer] = []
        self.invitation: Callable[[bool], list[Block]] = lambda in_full: []
        """Lays out how to have others play from their own machines: in full, or what is urgent."""
        self.rematch: Callable[[], None] | None = None
        """How a board that sits as a guest at its own game starts it again."""
        self.is_remote = False
        self.reviewing: Job[Review] | None = None
        self.start_over(tuple(self.table.definition.presenter.overlays))
        self.look()

    def start_over(self, overlays: tuple[str, ...]) -> None:
        """Forget all that belonged to the game on the table."""
        self.mode: Literal["play", "replay", "edit"] = "play"
        self.replay_as: str | None = None
        self.selected: Selection = ()
        self.overlays = overlays
        self.memory: Memory = {}
        self.notice: Notice | None = None
        self.question: Question | None = None
        self.hint: Hint | None = None
        self.focus: str | None = None
        self._seated: str | None = None
        self._picked: Selection = ()
        self._asked_last: object = None
        # Replay has a timeline of its own, so that looking changes nothing at the table.
        self.looking: Timeline | None = None
        self.plays_replay = False
        self.hinting: str | None = None
        """The side that is following hints, and so is shown each next one."""
        self.opened: Event | str | None = None
        """The battle or the rule that was asked of the log."""
        self.closed: object = None
        self.sees_result = True
        self.to_show: list[Moment] | None = None
        """The steps to play in the browser, if not simply those since it was last told."""
        self.estimating: Job[Estimator] | None = None
        self.judged: list[str] = []
        """The sides whose decisions the review judges."""
        self.stop_reviewing()
        self._moment: Moment | None = None
        self._at_table = self.table.timeline

    @property
    def timeline(self) -> Timeline:
        """The history, at the moment that this board shows."""
        return self.looking or self.table.timeline

    @property
    def overlay_titles(self) -> dict[str, str]:
        """What can be switched on and off over the map."""
        titles, state = {**self.presenter.overlays, REACH: "Enemy's reach"}, self.timeline.tip.state
        # During play the chances are a kind of hint.
        may_know = (state.setup.scenario.hints or state.result) and not self.table.exercise
        may_know = may_know and self.home.may(Right.STUDY)
        return titles | (
            {CHANCES: "Win chances"} if may_know and state.setup.scenario.victory else {}
        )

    @property
    def side(self) -> str | None:
        """Whose view is shown. With None, it is only what is public."""
        return self.seat.side

    @property
    def to_act(self) -> str | None:
        """The side that the game is waiting for."""
        return to_act(self.timeline.now.state)

    @property
    def may_hint(self) -> bool:
        """Whether the expert's help is on offer."""
        return self.timeline.now.state.setup.scenario.hints and not self.table.exercise

    def catch_up(self) -> None:
        """Drop what belonged to an earlier moment of the game."""
        if self._at_table is not self.table.timeline:
            self._at_table, self.looking = self.table.timeline, None
        moment = self.timeline.now
        if moment is not self._moment:
            if self._moment and _question_of(self._moment.state) != _question_of(moment.state):
                self.selected = ()
            self._moment, self.question, self.notice, self.hint = moment, None, None, None
            self.opened, self.sees_result = None, self.mode == "play"

    def look(self) -> None:
        """Work out the view and the controls afresh."""
        table = self.table
        self.revision = table.revision
        self.rules, self.presenter = table.definition.rules, table.definition.presenter
        self.catch_up()
        now = self.timeline.now
        asked = None if self.mode != "play" or table.halted else self.to_act
        shown, self.curtain = self._whose_view(asked)
        self.seat = self.home.as_side(shown)
        self.state: State[Any] = self.seat.observe(now.state)
        is_mine = self.side in (asked, UMPIRE) and self.seat.may(Right.PLAY)
        self.acting = asked is not None and asked not in table.players and is_mine
        self.recent = self.events(RECENT)
        self.latest = self.seat.visible(now.events)
        if self.acting and self.hinting == asked and not self.hint:
            self.ask_hint()
        side = asked if self.side == UMPIRE else self.side
        viewer = Viewer(
            side, self.acting, self.selected, self.overlays, self.recent, self.memory, self.may_hint
        )
        self.controls = self.presenter.controls(self.state, viewer)
        if self.acting and self._asked_last != (question := _question_of(now.state)):
            self._asked_last = question
            if self.controls.first and not self.controls.selected:
                viewer = replace(viewer, selected=self.controls.first)
                self.controls = self.presenter.controls(self.state, viewer)
        self.selected = self.controls.selected
        self.pieces = self.presenter.laid_out(self.state)
        self.sheet = self.presenter.sheet(self.state, self.selected)

    def _whose_view(self, asked: str | None) -> tuple[str | None, str | None]:
        """Decide whose view to show, and who must lift the curtain first, if anyone."""
        if self.mode != "play":
            # Whoever sits down afterwards must lift the curtain again.
            self._seated = None
            return UMPIRE if self.mode == "edit" else self.replay_as, None
        if self.home.side != UMPIRE:
            return self.viewer or self.home.side, None
        setup = self.timeline.now.state.setup
        people = [side for side in setup.sides if side not in self.table.players]
        if self.viewer or len(people) < 2:
            return self.viewer or next(iter(people), None), None
        if asked not in people:
            return self._seated, None
        if setup.has_secrets and asked != self._seated:
            self._seated = None
            return None, asked
        self._seated = asked
        return asked, None

    def events(self, moments: int | None) -> tuple[Event, ...]:
        """Collect what this seat may know of the latest moments."""
        latest = [*islice(self.timeline.now.back(), moments)]
        return self.seat.visible(event for moment in reversed(latest) for event in moment.events)

    @property
    def prompt(self) -> str:
        """What the person at the board should do now."""
        asked = self.to_act
        if self.mode == "edit":
            return "Editing: move, add and remove counters, paint the map, and set the terms."
        if self.mode == "replay":
            return f"Replay. {self.latest[-1].text if self.latest else ''}"
        if asked and self.table.halted:
            return self.table.halted
        if self.acting or asked is None:
            text, label = prompt(self.state), self.presenter.side_labels.get(asked or "", "")
            if asked and self.table.company:
                return f"Your turn. {text}"
            return text if label in text[: len(label) + 4] else f"{label} to play. {text}"
        name = asked not in self.table.players and self.table.names.get(asked)
        return f"Waiting for {self.rules.side_titles[asked]}{f' ({name})' if name else ''}."

    def enter(self, mode: Literal["replay", "edit"]) -> None:
        """Leave play, to look back or to edit."""
        self.driver.stop()
        self.go_live()
        self.mode, self.replay_as, self.selected = mode, self.side, ()

    def go_live(self) -> None:
        """Play on from the moment that is being looked at."""
        if looking := self.looking:
            self.seat.replay(lambda _: looking)
        self.mode, self.plays_replay = "play", False
        if self.reviewing and not self.reviewing.result:
            self.stop_reviewing()

    def stop_reviewing(self) -> None:
        """Drop the review, and any work on it."""
        if self.reviewing:
            self.reviewing.is_dropped, self.reviewing = True, None

    def open(self, other: Table) -> None:
        """Turn this board's game into another. The old one stays behind as an autosave."""
        self.driver.stop()
        if self.table.timeline.tip.before:
            autosave.keep_now(self.table)
        for board in self.driver.boards:
            board.start_over(other)
        autosave.keep(other)
        self.home.replace(other)

    def report(self, error: Exception) -> None:
        """Say what went wrong."""
        self.catch_up()
        is_refusal = isinstance(error, HexnbError) and not isinstance(error, HouseRuleFailed)
        if self.is_remote and not is_refusal:
            # What a program says as it fails can hold any secret.
            logging.getLogger("hexnb").error("A guest's board failed.", exc_info=error)
            self.notice = Notice("fault", "Something went wrong at the host. You can play on.")
        elif isinstance(error, HexnbError):
            # Undo is no rule of the game, so there is nothing to cite.
            self.notice = Notice("refusal", str(error).removesuffix(" [undo]"))
        else:
            trace = "".join(traceback.format_exception(error, limit=-3))
            text = f"Something went wrong: {error!r}. You can play on.\n{trace}"
            self.notice = Notice("fault", text)

    def ask_hint(self) -> None:
        """Show what the expert would do."""
        self.hinting = None  # If the expert fails, it is not asked again.
        self.hint = hint = self.seat.hint()
        self.notice = self.notice or Notice("aside", f"Hint: {hint.reason}")
        self.selected = several(hint.action.unit)

    def lift_curtain(self) -> None:
        """Let the next person sit down."""
        self._seated, self.selected = self.curtain or self._seated, ()

    def click(self, h: str, piece: str | None) -> None:
        """Take what a hex offers, or select the counter there, or say why nothing can be done."""
        if self.curtain:
            return
        members, picked, self._picked = self.members(piece), self._picked, ()
        if (spot := self.controls.spots.get(h)) and not self._holds(piece):
            if len(spot.offers) == 1:
                self.take(spot.offers[0])
            else:
                self.question = Question(spot.question, tuple(spot.offers))
        elif piece and self.selected == members == picked:
            # One that the board selected stays so, for those who click a unit before each hex.
            self.selected = ()
        elif piece and (self._holds(piece) or self.controls.picks(piece)):
            self.selected = self._picked = members
        else:
            self._attempt(h, piece)

    def members(self, piece: str | None) -> Selection:
        """List the counters that a piece stands for."""
        return next((p.members or (p.id,) for p in self.pieces if p.id == piece), ())

    def _holds(self, piece: str | None) -> bool:
        return not set(self.selected).isdisjoint(self.members(piece))

    def grab(self, piece: str) -> None:
        """Start a drag. If part of a stack is selected, that part is what moves."""
        if not self._holds(piece):
            self.selected = self.members(piece)
            self.look()

    def lift(self, chip: Chip) -> None:
        """Start a drag from the panel."""
        if chip.unit:
            self.selected = (chip.unit,)
        elif not chip.chosen:
            self.take(chip.offer)

    def drop(self, piece: str | None, h: str) -> None:
        """Finish a drag, of a piece or from the panel: as a click on the hex, with no menu."""
        held, home = True, [self.hex_of(name) for name in self.selected]
        if piece:
            self.grab(piece)
            home = [p.hex for p in self.pieces if p.id == piece]
            # The controls may have chosen something else, such as the next counter from a tray.
            held = any(self._holds(p.id) for p in self.pieces if p.hex in home)
        if held and (spot := self.controls.spots.get(h)):
            self.take(spot.offers[0])
        elif h in home:
            return
        elif held and (not self.acting or self.controls.attempt(h)):
            self._attempt(h, None)
        else:
            self.notice = Notice("refusal", f"That cannot be dragged now. {self.prompt}")

    def _attempt(self, h: str, piece: str | None) -> None:
        action = self.controls.attempt(h) if self.acting else None
        if action:
            # Only tried: nothing but what the board offers may change the game.
            self.seat.try_out(action)
            if self.controls.unlit and not piece:
                self.take(replace(self.controls.unlit, actions=[action]))
                return
        elif self.selected and not self.acting and not piece and self.mode == "play":
            self.notice = Notice("refusal", self.prompt)
        self.selected = self.members(piece)

    def take(self, offer: Offer) -> None:
        """Do what an offer says, asking first if it wants that."""
        if offer.confirm:
            self.question = Question(offer.confirm, (replace(offer, confirm=""),))
            return
        self.question = None
        asked, side = _question_of(self.table.timeline.now.state), self.to_act
        if actions := offer.orders():
            if offer.advised:
                self.table.hinted = self.table.timeline.now
            self.seat.play(actions, self.revision)
            self.hinting = side if offer.role == "hint" else None
        if offer.callback:
            offer.callback()
        if offer.select is not None and asked == _question_of(self.table.timeline.now.state):
            self.selected = offer.select
        self.memory.update(offer.remember)
        if offer.aside:
            self.notice = Notice("aside", offer.aside(self.memory))

    def undo(self) -> None:
        """Take a step back, and select whoever took it, ready to try something else."""
        undone = self.table.timeline.now.actions
        self.seat.undo()
        self.hinting = None
        self.catch_up()
        self.selected = several(undone[0].unit) if len(undone) == 1 else ()

    def next_unit(self) -> None:
        """Select the next counter that has yet to act."""
        waiting = list(self.controls.waiting)
        if not waiting:
            raise HexnbError("No unit is waiting.")
        last = next((waiting.index(name) for name in self.selected if name in waiting), -1)
        self.selected = self.controls.party(waiting[(last + 1) % len(waiting)])
        self.focus = self.hex_of(self.selected[0])

    def hex_of(self, name: str) -> str | None:
        """Find a unit or a piece."""
        if name in self.state.units:
            return str(self.state.units[name].hex)
        return next((piece.hex for piece in self.pieces if piece.id == name), None)


def _question_of(state: State[Any]) -> object:
    """Tell questions apart well enough to know when a selection has gone stale."""
    return state.turn, state.phase, to_act(state), state.stack and state.stack[-1].name
