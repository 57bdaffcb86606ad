"""What a person at the board sees, and what their clicks do."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Literal

from hexnb.board.driver import driver_of, is_halted
from hexnb.engine.actions import several
from hexnb.engine.errors import HexnbError
from hexnb.engine.events import Event, seen_by
from hexnb.engine.history import Moment
from hexnb.engine.rules import prompt, to_act
from hexnb.engine.state import State
from hexnb.lessons.attempt import OVER, Attempt
from hexnb.players.bots import Hint
from hexnb.presenter.controls import Chip, Memory, Offer, Selection, Viewer
from hexnb.registry import definition_of
from hexnb.session.game import UMPIRE, Game

# Enough moments to hold a turn, so that a long game costs no more to show than a short one.
_RECENT = 250


@dataclass(frozen=True)
class Question:
    """A choice that must be made, or waved away, before a click takes effect."""

    text: str
    offers: tuple[Offer, ...]


class BoardSession:
    """One seat at a game: whose view is shown, what is selected, and what was last refused."""

    def __init__(self, game: Game, viewer: str | None) -> None:
        self.game, self.viewer = game, viewer
        self.exercise = game._exercise if isinstance(game, Attempt) else None
        self.presenter = definition_of(game.scenario.game).presenter
        self.mode: Literal["play", "replay", "edit"] = "play"
        self.replay_as: str | None = None
        self.selected: Selection = ()
        self.overlays = tuple(self.presenter.overlays)
        self.memory: Memory = {}
        self.notice: tuple[str, str] | None = None
        self.question: Question | None = None
        self.hint: Hint | None = None
        self.focus: str | None = None
        # The way back to the launcher, if the board came from one.
        self.new_game: list[Offer] = []
        self._seated: str | None = None
        self._moment: Moment | None = None
        self.look()

    def catch_up(self) -> None:
        """Drop what belonged to an earlier moment of the game."""
        moment = self.game._moment
        if moment is not self._moment:
            if self._moment and _question_of(self._moment.state) != _question_of(moment.state):
                self.selected = ()
            self._moment, self.question, self.notice, self.hint = moment, None, None, None

    def look(self) -> None:
        """Work out the view and the controls afresh."""
        game, moment = self.game, self.game._moment
        self.catch_up()
        self._beat = beat = driver_of(game).beat(moment)
        waits = beat.passing or self.mode != "play" or is_halted(game)
        asked = None if waits else to_act(moment.state)
        self.side, self.curtain = self._sitter(asked)
        self.state: State[Any] = (
            beat.state if self.side == UMPIRE else game._rules.seen(beat.state, self.side)
        )
        self.acting = (
            asked is not None and asked not in game.players and self.side in (asked, UMPIRE)
        )
        self.recent = self.events(_RECENT)
        self.latest = self._visible(moment.events[beat.first : beat.last])
        side = asked if self.side == UMPIRE else self.side
        viewer = Viewer(side, self.acting, self.selected, self.overlays, self.recent, self.memory)
        self.controls = self.presenter.controls(self.state, viewer)
        self.selected = self.controls.selected
        self.pieces = self.presenter.laid_out(self.state)
        self.sheet = self.presenter.sheet(self.state, self.selected)

    def _sitter(self, asked: str | None) -> tuple[str | None, str | None]:
        """Decide whose view to show, and who must lift the curtain first, if anyone."""
        if self.mode != "play":
            # Whoever sits down afterwards must lift the curtain again.
            self._seated = None
            return UMPIRE if self.mode == "edit" else self.replay_as, None
        people = [side for side in self.game.sides if side not in self.game.players]
        if self.viewer or len(people) < 2:
            return self.viewer or next(iter(people), None), None
        if asked not in people:
            # Everyone may be watching a step play out, so it shows nobody's secrets.
            return None if self._beat.passing else self._seated, None
        if self.game._state.setup.has_secrets and asked != self._seated:
            self._seated = None
            return None, asked
        self._seated = asked
        return asked, None

    def events(self, moments: int | None) -> tuple[Event, ...]:
        """Collect what this seat may know of the latest moments."""
        now, *earlier = islice(self.game._moment.back(), moments)
        past = (event for moment in reversed(earlier) for event in moment.events)
        return self._visible((*past, *now.events[: self._beat.last]))

    def _visible(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        return events if self.side == UMPIRE else seen_by(self.side, events)

    @property
    def prompt(self) -> str:
        """What the person at the board should do now."""
        asked = self.game.to_act
        if self._beat.passing:
            return "Playing it out."
        if self.mode == "edit":
            return "Editing: drag any counter, click one to remove it, or add one from the palette."
        if self.mode == "replay":
            return f"Replay. {self.latest[-1].text if self.latest else ''}"
        if asked and is_halted(self.game):
            return OVER
        if self.acting or asked is None:
            return prompt(self.state)
        return f"Waiting for {self.game._rules.side_titles[asked]}."

    def lift_curtain(self) -> None:
        """Let the next person sit down."""
        self._seated, self.selected = self.curtain or self._seated, ()

    def click(self, h: str, piece: str | None) -> None:
        """Take what a hex offers, or select the counter there, or say why nothing can be done."""
        if self.curtain:
            return
        members = self.members(piece)
        if (spot := self.controls.spots.get(h)) and not self._holds(piece):
            if len(spot.offers) == 1:
                self.take(spot.offers[0])
            else:
                self.question = Question(spot.question, tuple(spot.offers))
        elif piece and self.selected == members:
            self.selected = ()
        elif piece and (self._holds(piece) or self.controls.picks(piece)):
            self.selected = members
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
            self.notice = "refusal", f"That cannot be dragged now. {self.prompt}"

    def _attempt(self, h: str, piece: str | None) -> None:
        action = self.controls.attempt(h) if self.acting else None
        if action:
            # Tried on a fork: only what the board offers may change the game.
            self.game.fork().apply(action)
            if self.controls.unlit and not piece:
                self.take(replace(self.controls.unlit, actions=[action]))
                return
        elif self.selected and not self.acting and not piece and self.mode == "play":
            self.notice = "refusal", self.prompt
        self.selected = self.members(piece)

    def take(self, offer: Offer) -> None:
        """Do what an offer says, asking first if it wants that."""
        if offer.confirm:
            self.question = Question(offer.confirm, (replace(offer, confirm=""),))
            return
        self.question = None
        asked = _question_of(self.game._state)
        if actions := offer.orders():
            self.game._play_queued(actions, driver_of(self.game).forced)
        if offer.callback:
            offer.callback()
        if offer.select is not None and asked == _question_of(self.game._state):
            self.selected = offer.select
        self.memory.update(offer.remember)
        if offer.aside:
            self.notice = "aside", offer.aside(self.memory)

    def undo(self) -> None:
        """Take a step back, and select whoever took it, ready to try something else."""
        undone = self.game._moment.actions
        self.game.undo()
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
