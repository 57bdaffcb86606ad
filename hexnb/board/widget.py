"""The board: one anywidget that hosts the canvas layers and takes all input."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import anywidget
from ipywidgets import widget_serialization
from traitlets import Any as AnyTrait
from traitlets import Bool, List, Unicode, observe, validate

from hexnb.board import authoring, designing, editor, replay
from hexnb.board.buttons import Json
from hexnb.board.display import Display
from hexnb.board.host import HomeCells, is_unwatched, static
from hexnb.board.panels import Panels
from hexnb.board.session import BoardSession, Notice
from hexnb.board.snapshot import NO_KERNEL, snapshot
from hexnb.engine.actions import one_or_many, several
from hexnb.engine.errors import one_of
from hexnb.engine.spelling import folded
from hexnb.engine.view import ids
from hexnb.marks import Mark, drawn
from hexnb.presenter.controls import Offer
from hexnb.session import autosave, storage
from hexnb.session.rights import Right
from hexnb.session.seat import Seat
from hexnb.session.table import UMPIRE, Table, table_from


class Board(anywidget.AnyWidget):
    """A live view of a game. Its traits can be read, set and observed."""

    _esm = static(
        *("dom.js", "notebook.js", "camera.js", "map.js", "overview.js", "motion.js", "show.js"),
        *("log.js", "result.js", "review.js", "board.js", "mount.js"),
    )
    _css = static("board.css", "battle.css", "motion.css", "review.css")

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
        self._busy, self.is_showing = True, False
        self._asker: object = None
        self._autosave_problem = self._warning = ""
        self._cells = HomeCells(self.close)
        small = bool(small or seat.table.exercise)
        with seat.table.lock:
            self._session = BoardSession(seat, self._checked_viewer(viewer))
            self._display = Display(small)
            super().__init__(_canvases=self._display.layers.canvases, _small=small, viewer=viewer)
            # In a box with other boards, each takes an equal share of the width.
            self.layout.flex, self.layout.min_width = "1 1 auto", "0"
            self.layout.width = "100%"
            self._busy = False
            self.on_msg(lambda _, message, buffers: self._receive(message, buffers))
            self._session.driver.boards.append(self)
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
                self._session.driver.boards.remove(self)
                self._session.stop_reviewing()
                self._cells.forget()
                self._display.layers.close()
                self.layout.close()
            super().close()

    def take_up(self, new_game: Offer, *, editing: bool = False) -> None:
        """Go on from the launcher: in the editor, or where the game was left, even in a replay."""
        session = self._session
        with self._table.lock:
            session.new_game, self._fills_window = [new_game], True
            if not self._table.exercise:
                autosave.keep(self._table)
            timeline = self._table.timeline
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

    # What the browser sends

    def _receive(self, message: Mapping[str, Any], buffers: Sequence[Any] = ()) -> None:
        """Handle one message. Whatever goes wrong is shown on the board, which stays playable."""
        with self._table.lock:
            if self._session.revision != self._table.revision:
                self.refresh()  # An interrupt kept the last change from reaching this board.
            with self._guard():
                try:
                    self._busy = True
                    self._dispatch({**message, "buffers": buffers})
                finally:
                    self._busy = False
            self.refresh(answered="revision" in message, watched=message["t"] == "shown")

    def _dispatch(self, message: Mapping[str, Any]) -> None:
        session, table, kind = self._session, self._table, message["t"]
        if kind == "hello":
            self.send({"parts": self._display.greeting(), "view": message["view"]})
            return
        if kind == "shown":
            self.is_showing = False
            if session.plays_replay and message["at"] == self._display.revision:
                replay.play_phase(session)
            return
        if kind == "unhosted":
            self._draw_still("A still picture.")
            return
        if kind in ("ready", "zoom", "gone"):
            self._display.follow(kind, message["view"], float(message.get("scale", 0)))
            return
        if message["revision"] != self._display.revision and self._goes_stale(kind, message):
            return
        before, session.notice, session.question = table.timeline.now, None, None
        self._asker = message.get("view")
        # A sandbox is scratch paper until someone edits it on its board.
        if not table.exercise and (session.mode == "edit" or before.state.setup.scenario.victory):
            autosave.keep(table)
        self._input(kind, message)
        if table.timeline.now.before is before and session.mode == "play":
            self._let_computer_play()

    def _goes_stale(self, kind: str, message: Mapping[str, Any]) -> bool:
        """Say whether an input must not be taken once the position it was aimed at has changed."""
        if kind == "click":
            return self._session.mode == "edit" or message["hex"] in self._session.controls.spots
        if kind == "press":
            button = self._panels.buttons.get(message["key"])
            return not (button and button.timeless)
        return kind == "drop"

    def _input(self, kind: str, message: Mapping[str, Any]) -> None:
        session, editing = self._session, self._session.mode == "edit"
        if kind == "click":
            self.clicked = message["hex"]
            click = editor.click if editing else BoardSession.click
            click(session, message["hex"], message.get("piece"))
        elif kind == "drop":
            drop = editor.drop if editing else BoardSession.drop
            drop(session, message.get("piece"), message["hex"])
        elif kind == "paint":
            designing.paint(session, message["hexes"])
        elif kind == "type" and (submit := self._panels.fields.get(message["key"])):
            submit(str(message["text"]))
        elif kind == "grab":
            session.grab(message["piece"])
        elif kind == "escape":
            designing.put_brush_down(session)
            session.selected = ()
        elif kind == "cite":
            session.opened = str(message["rule"])[:80]
        elif kind == "scrub":
            replay.go(session, int(message["to"]))
        elif kind == "upload" and self._seat.may(Right.EDIT):
            self._upload(bytes(message["buffers"][0]), str(message["name"]))
        elif button := self._panels.buttons.get(message.get("key", "")):
            button.press()

    def _upload(self, raw: bytes, name: str) -> None:
        session, saved = self._session, storage.from_bytes(raw, name)
        file = storage.read_assignment(raw, name)

        def replace() -> None:
            session.open(table_from(saved, self._table.as_game))
            if file:
                authoring.reopen(session, file.assignment)

        question = f"Replace the game on this board with {name}?"
        session.take(Offer("Open it", callback=replace, confirm=question))

    def _download(self, ending: str) -> None:
        is_game = ending in ("json", "toml")
        name, data = self._game_file(ending) if is_game else authoring.packed(self._session)
        self.send({"name": name, "view": self._asker}, [data])

    def _game_file(self, ending: str) -> tuple[str, bytes]:
        saved, exercise = self._session.seat.saved(), self._table.exercise
        state = saved.now.state
        title = saved.definition.design and folded(state.setup.scenario.title)
        title = (exercise and exercise.name) or title
        stem = "-".join(re.findall(r"\w+", title or ""))[:60] or saved.definition.rules.name
        name = (
            f"{stem}.toml" if title and ending == "toml" else f"{stem}-turn-{state.turn}.{ending}"
        )
        return name, storage.to_bytes(saved, name)

    def start_over(self, other: Table) -> None:
        """Forget all that belonged to the game on the table, which another is about to replace."""
        session, self.marks = self._session, ()
        session.start_over(tuple(other.definition.presenter.overlays))
        if session.viewer not in (*other.timeline.now.state.setup.sides, UMPIRE):
            session.viewer = None

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._session.report(error)

    def _let_computer_play(self) -> None:
        self._session.driver.start(self._session.report)

    # What the browser is told

    def refresh(self, *, answered: bool = False, watched: bool = False) -> None:
        """Make the browser's copy a function of the table and the session. It needs the lock.

        A change that is `watched` is worth the time that it takes to show.
        """
        if self._busy or self.comm is None:
            return
        session = self._session
        parts: Json = {}
        self._display.answered += answered
        with self._guard():
            parts = self._describe(answered, watched)
        if session.notice and session.notice.tone == "fault":
            overlay = parts.get("overlay") or self._display.known.get("overlay", {})
            parts["overlay"] = {**overlay, "notice": session.notice._asdict()}
        if news := self._display.changes(parts):
            self.send({"parts": news})
        with self._guard():
            self.selected = one_or_many(session.selected)
            self.overlays, self.viewer = session.overlays, session.viewer

    def _warn_of_autosave(self, clicked: bool) -> None:
        """Say once that the autosave fails, and keep it in sight until the next click."""
        recorder = self._table.recorder
        problem = recorder.problem if recorder else ""
        if problem != self._autosave_problem:
            self._autosave_problem = self._warning = problem
        elif clicked:
            self._warning = ""
        if self._warning:
            self._session.notice = self._session.notice or Notice("refusal", self._warning)

    def _describe(self, clicked: bool, watched: bool) -> Json:
        display, session = self._display, self._session
        session.look()
        self._warn_of_autosave(clicked)
        panels = self._panels = Panels(session)
        own = clicked and session.mode == "play"
        show = display.move_on(panels, watched=watched or clicked, own=own)
        parts = display.parts(panels, clicked, self._let_computer_play, self._download)
        # Before the canvases, or they would give the end away for a moment.
        ahead = {"faces": display.new_faces(panels), "show": show}
        # A show starts the browser drawing frames, which a message of their own would wait behind.
        ahead["parts"] = show and display.changes(parts)
        if news := {name: part for name, part in ahead.items() if part}:
            self.is_showing = bool(show and show["scenes"]) or self.is_showing
            self.send(news)
        display.paint(session, self.marks)
        return parts
