"""The board: one anywidget that hosts the canvas layers and takes all input."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from typing import Any

import anywidget
from ipywidgets import widget_serialization
from traitlets import Any as AnyTrait
from traitlets import Bool, List, Unicode, observe, validate

from hexnb.board.buttons import Json
from hexnb.board.console import SCRIPTS, STYLES, Console
from hexnb.board.display import LAYERS, Display
from hexnb.board.host import HomeCells, is_unwatched, static
from hexnb.board.inviting import Invitation
from hexnb.board.session import BoardSession
from hexnb.board.snapshot import NO_KERNEL, snapshot
from hexnb.drawing.canvas import Layers
from hexnb.engine.actions import one_or_many, several
from hexnb.engine.errors import one_of
from hexnb.engine.view import ids
from hexnb.marks import Mark, drawn
from hexnb.presenter.controls import Offer
from hexnb.session import autosave
from hexnb.session.rights import Right
from hexnb.session.seat import Seat
from hexnb.session.table import UMPIRE


class Board(Console, anywidget.AnyWidget):
    """A live view of a game. Its traits can be read, set and observed."""

    _esm = static(*SCRIPTS)
    _css = static(*STYLES)

    selected = AnyTrait(None, help="The id of the chosen counter, a tuple for a group, or None.")
    viewer = AnyTrait(None, help="Whose view is shown: a side, 'umpire', or None for the player's.")
    overlays = AnyTrait((), help="The names of what is drawn over the map.")
    marks = AnyTrait((), help="The arrows, labels, rings and heat that a cell has drawn.")
    clicked = AnyTrait(None, help="The hex last clicked, or None.")

    # Notebooks can store what is synced, so all of it is public. The rest goes in messages.
    _canvases: List[Any] = List().tag(sync=True, **widget_serialization)
    _small = Bool().tag(sync=True)
    _fills_window = Bool().tag(sync=True)
    _still = Unicode().tag(sync=True)

    def __init__(
        self, game: object, seat: Seat, viewer: str | None = None, small: bool = False
    ) -> None:
        """`game` is only for cells to read. The board does everything through its seat."""
        self.game = game
        self._seat, self._table = seat, seat.table
        self._busy, self._layers = True, Layers(LAYERS)
        self._cells = HomeCells(self.close)
        small = bool(small or seat.table.exercise)
        with seat.table.lock:
            self._session = BoardSession(seat, self._checked_viewer(viewer))
            self._display = Display(self._layers, small)
            super().__init__(_canvases=self._layers.canvases, _small=small, viewer=viewer)
            # In a box with other boards, each takes an equal share of the width.
            self.layout.flex, self.layout.min_width = "1 1 auto", "0"
            self.layout.width = "100%"
            self._busy = False
            self.on_msg(lambda _, message, buffers: self._receive(message, buffers))
            self._session.driver.boards.append(self)
            self._invitation = Invitation(seat, lambda: self._session, self._sit)
            self._cells.note()
            self.refresh()
            if is_unwatched():
                self._draw_still()  # In a box of widgets, it would not be asked for a picture.

    def __repr__(self) -> str:
        return f"<board of {self._table.definition.rules.title}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[Json, Json]:
        """Add a picture for viewers with no kernel."""
        self._cells.note()
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        if is_unwatched():
            # An export would put a widget that no kernel answers in the picture's place.
            data = {"text/plain": repr(self)}
        return {**data, "image/png": self._draw_still()}, metadata

    def _draw_still(self, caption: str = NO_KERNEL) -> str:
        self._still = still = b64encode(snapshot(self._session, self._small, caption)).decode()
        return still

    def close(self) -> None:
        """Release the board's widgets. The game goes on."""
        with self._table.lock:
            if self.comm is not None:
                self._is_closed = True
                self._session.driver.boards.remove(self)
                self._session.stop_reviewing()
                self._cells.forget()
                self._layers.close()
                self.layout.close()
            super().close()
        self._invitation.leave()

    def take_up(self, new_game: Offer, *, editing: bool = False) -> None:
        """Go on from the launcher: in the editor, or where the game was left, even in a replay."""
        session = self._session
        with self._table.lock:
            session.new_game, self._fills_window = [new_game], True
            if not self._table.exercise:
                autosave.keep(self._table)
            timeline = session.timeline
            if editing:
                session.enter("edit")
            elif timeline.now is timeline.tip or timeline.undone:
                self._let_computer_play()
            else:
                self._seat.replay(lambda past: past.at_step(past.tip.index))
                session.catch_up()
                session.enter("replay")
                session.looking = timeline
            self.refresh()

    def invite(self, own_side: str | None) -> None:
        """Ask, as Invite does, where the people are who will play the other sides."""
        with self._table.lock:
            self._invitation.ask(own_side)
            self.refresh()

    def look_only(self) -> None:
        """Give up all that could change the game, so that no slip plays for a student."""
        with self._table.lock:
            self._seat.rights &= (
                Right.REPLAY | Right.STUDY | Right.SAVE | Right.LOOK_AS_ANOTHER_SIDE
            )
            self.refresh()

    def _sit(self, seat: Seat) -> None:
        """Move to another seat at the same game."""
        old = self._session
        old.driver.boards.remove(self)
        old.stop_reviewing()
        self._session = new = BoardSession(seat, None)
        new.new_game, new.invitation = old.new_game, old.invitation
        new.driver.boards.append(self)

    def _dispatch(self, message: Mapping[str, Any]) -> None:
        if message["t"] == "unhosted":
            self._draw_still("A still picture.")
        else:
            super()._dispatch(message)

    def _refreshed(self) -> None:
        session = self._session
        self.selected = one_or_many(session.selected)
        self.overlays, self.viewer = session.overlays, session.viewer

    # What cells set

    def _checked_viewer(self, viewer: object) -> str | None:
        if viewer is None:
            return None
        sides = self._table.timeline.now.state.setup.sides
        return self._seat.as_side(one_of("viewer", viewer, (*sides, UMPIRE))).side

    @validate("viewer", "overlays", "selected", "marks")
    def _check(self, proposal: Any) -> object:
        name, value, session = proposal["trait"].name, proposal["value"], self._session
        if name == "viewer":
            return self._checked_viewer(value)
        if name == "marks":
            marks = [value] if isinstance(value, Mark) else value
            marks = [*marks] if isinstance(marks, Iterator) else marks
            drawn(marks, session.presenter, session.state)
            return tuple(marks)
        if name == "overlays":
            return tuple(one_of("overlay", item, session.overlay_titles) for item in ids(value))
        known = {
            *session.state.units,
            *session.state.setup.counters,
            *(p.id for p in session.pieces),
            *session.selected,
        }
        return one_or_many(
            tuple(one_of("counter on this board called", item, known) for item in ids(value))
        )

    @observe("viewer", "overlays", "selected")
    def _follow(self, change: Any) -> None:
        session = self._session
        value = several(change["new"]) if change["name"] == "selected" else change["new"]
        with self._table.lock:
            if value != getattr(session, change["name"]):
                setattr(session, change["name"], value)
                if change["name"] == "selected" and value:
                    session.focus = session.hex_of(value[0])
                self.refresh()

    @observe("marks")
    def _draw_marks(self, change: Any) -> None:
        with self._table.lock:
            self.refresh()
