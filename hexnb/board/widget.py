"""The board: one anywidget that hosts the canvas layers and takes all input."""

import json
import traceback
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import anywidget
from ipywidgets import widget_serialization
from traitlets import Any as AnyTrait
from traitlets import Bool, Dict, Int, List, observe, validate

from hexnb.board import autosave, editor, menus, replay
from hexnb.board.display import Display
from hexnb.board.driver import driver_of
from hexnb.board.host import CELLS, static
from hexnb.board.panels import Json, Panels
from hexnb.board.recap import Recap
from hexnb.board.session import BoardSession
from hexnb.board.snapshot import snapshot
from hexnb.engine.actions import one_or_many, several
from hexnb.engine.errors import HexnbError, one_of
from hexnb.engine.view import ids
from hexnb.presenter.controls import Offer
from hexnb.session import storage
from hexnb.session.game import UMPIRE, Game

# ipywidgets would search every list and dict for binary data, which takes longer than writing them.
_AS_TEXT = {"sync": True, "to_json": lambda part, _: json.dumps(part, separators=(",", ":"))}


class Board(anywidget.AnyWidget):
    """A live view of a game. `selected`, `viewer` and `overlays` can be read, set and observed."""

    _esm = static("dom.js", "camera.js", "map.js", "board.js", "mount.js")
    _css = static("board.css")

    selected = AnyTrait(None, help="The id of the chosen counter, a tuple for a group, or None.")
    viewer = AnyTrait(None, help="Whose view is shown: a side, 'umpire', or None for the player's.")
    overlays = AnyTrait((), help="The names of what is drawn over the map.")

    # Each part syncs by itself, so that a click sends only what it changed.
    _canvases: List[Any] = List().tag(sync=True, **widget_serialization)
    _small = Bool().tag(sync=True)
    _lesson = Dict().tag(**_AS_TEXT)
    _sheet = Dict().tag(**_AS_TEXT)
    _pieces: List[Any] = List().tag(**_AS_TEXT)
    _spots = Dict().tag(**_AS_TEXT)
    _head = Dict().tag(**_AS_TEXT)
    _panel: List[Any] = List().tag(**_AS_TEXT)
    _log = Dict().tag(**_AS_TEXT)
    _reference = Dict().tag(**_AS_TEXT)
    _tabs = Dict().tag(**_AS_TEXT)
    _overlay = Dict().tag(**_AS_TEXT)
    _latest: List[Any] = List().tag(**_AS_TEXT)
    _revision = Int(0).tag(sync=True)
    _answered = Int(0).tag(sync=True)

    def __init__(self, game: Game, viewer: str | None = None, small: bool = False) -> None:
        self.game = game
        self._session = BoardSession(game, self._checked_viewer(viewer))
        self._busy = True
        self._asker: object = None
        self._autosaving = False
        self._saved: object = None
        small = bool(small or self._session.exercise)
        self._display, self._recap = Display(small), Recap()
        super().__init__(_canvases=self._display.layers.canvases, _small=small, viewer=viewer)
        # In a box with other boards, each takes an equal share of the width.
        self.layout.flex, self.layout.min_width = "1 1 auto", "0"
        self.layout.width = "100%"
        self._busy = False
        self.on_msg(lambda _, message, buffers: self._receive(message, buffers))
        game._boards.append(self)
        CELLS.note(self)
        self._refresh()

    def __repr__(self) -> str:
        return f"<board of {self.game._rules.title}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[Json, Json]:
        """Add a picture for viewers with no kernel."""
        CELLS.note(self)
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        png = snapshot(self._session, self._small)
        return {**data, "image/png": b64encode(png).decode()}, metadata

    def close(self) -> None:
        """Release the board's widgets. The game goes on."""
        if self in getattr(self.game, "_boards", ()):
            self.game._boards.remove(self)
            CELLS.forget(self)
            self._display.layers.close()
            self.layout.close()
        super().close()

    # What cells set

    def _checked_viewer(self, viewer: object) -> str | None:
        return None if viewer is None else one_of("viewer", viewer, (*self.game.sides, UMPIRE))

    @validate("viewer", "overlays", "selected")
    def _check(self, proposal: Any) -> object:
        name, value, session = proposal["trait"].name, proposal["value"], self._session
        if name == "viewer":
            return self._checked_viewer(value)
        if name == "overlays":
            return tuple(one_of("overlay", item, session.presenter.overlays) for item in ids(value))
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
        if value != getattr(session, change["name"]):
            setattr(session, change["name"], value)
            if change["name"] == "selected" and value:
                session.focus = session.hex_of(value[0])
            self._refresh()

    # What the browser sends

    def _receive(self, message: Mapping[str, Any], buffers: Sequence[Any] = ()) -> None:
        """Handle one message. Whatever goes wrong is shown on the board, which stays playable."""
        with self._guard():
            self._busy = True
            try:
                self._dispatch({**message, "buffers": buffers})
            finally:
                self._busy = False
        self._refresh(answered="revision" in message)

    def _dispatch(self, message: Mapping[str, Any]) -> None:
        session, kind = self._session, message["t"]
        if kind in ("ready", "zoom", "gone"):
            self._display.follow(kind, message["view"], float(message.get("scale", 0)))
            return
        stale = message["revision"] != self._revision
        on_hex = kind == "click" and (
            session.mode == "edit" or message["hex"] in session.controls.spots
        )
        if stale and (
            on_hex
            or kind == "drop"
            or (kind == "press" and message["key"] not in menus.NEVER_STALE)
        ):
            return
        before, session.notice, session.question = self.game._moment, None, None
        self._asker = message.get("view")
        self._input(kind, message)
        if self.game._moment.before is before and session.mode != "replay":
            worth_keeping = session.mode == "edit" or self.game.scenario.victory
            self._autosaving |= worth_keeping and not session.exercise
            if session.mode == "play":
                self._let_computer_play()

    def _input(self, kind: str, message: Mapping[str, Any]) -> None:
        session, editing = self._session, self._session.mode == "edit"
        if kind == "click":
            (editor.click if editing else BoardSession.click)(
                session, message["hex"], message.get("piece")
            )
        elif kind == "drop":
            (editor.drop if editing else BoardSession.drop)(
                session, message.get("piece"), message["hex"]
            )
        elif kind == "grab":
            session.grab(message["piece"])
        elif kind == "escape":
            session.selected = ()
        elif kind == "scrub":
            replay.go(session, int(message["to"]))
        elif kind == "upload" and not session.exercise:
            other = storage.from_bytes(bytes(message["buffers"][0]), str(message["name"]))
            question = f"Replace the game on this board with {message['name']}?"
            session.take(Offer("Open it", callback=partial(self._open, other), confirm=question))
        elif message.get("key") in self._panels.handlers:
            self._panels.handlers[message["key"]]()

    def _download(self, ending: str) -> None:
        text = (storage.to_json if ending == "json" else storage.to_toml)(self.game)
        name = f"{self.game.scenario.game}-turn-{self.game.turn}.{ending}"
        self.send({"name": name, "view": self._asker}, [text.encode(errors="replace")])

    def _open(self, other: Game) -> None:
        """Turn this board's game into another. The old one stays behind as an autosave."""
        driver_of(self.game).stop()
        if self.game.last_step:
            autosave.keep(self.game)
        autosave.forget(self.game)
        for board in self.game._boards:
            session = BoardSession(
                other, board.viewer if board.viewer in (*other.sides, UMPIRE) else None
            )
            session.game, session.new_game = self.game, board._session.new_game
            board._session, board._recap = session, Recap()
        self.game._adopt(other)

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._report(error)

    def _report(self, error: Exception) -> None:
        session = self._session
        session.catch_up()
        if isinstance(error, HexnbError):
            # Undo is no rule of the game, so there is nothing to cite.
            session.notice = "refusal", str(error).removesuffix(" [undo]")
        else:
            trace = "".join(traceback.format_exception(error, limit=-3))
            session.notice = "fault", f"Something went wrong: {error!r}. You can play on.\n{trace}"

    def _let_computer_play(self) -> None:
        driver_of(self.game).start(self.game, self._report)

    # What the browser is told

    def _refresh(self, *, answered: bool = False) -> None:
        """Make the browser's copy a function of the game and the desk."""
        if self._busy or self.comm is None:
            return
        with self.hold_sync():
            with self._guard():
                self._autosave()
            with self._guard():
                self._describe(answered)
            if self._session.notice and self._session.notice[0] == "fault":
                self._overlay = {**self._overlay, "notice": self._session.notice}
            self._answered += answered
        with self._guard():
            session = self._session
            self.selected, self.overlays, self.viewer = (
                one_or_many(session.selected),
                session.overlays,
                session.viewer,
            )

    def _autosave(self) -> None:
        game = self.game
        due = self._autosaving or autosave.is_kept(game)
        if due and game._tip is not self._saved and not driver_of(game).running:
            self._saved = game._tip
            autosave.keep_soon(game, self._report_late)

    def _report_late(self, error: Exception) -> None:
        self._report(error)
        self._refresh()

    def _describe(self, clicked: bool) -> None:
        display = self._display
        self._session.look()
        self._recap.tell(self._session)
        display.paint(self._session)
        panels = self._panels = Panels(self._session)
        parts = display.parts(panels, clicked, self._let_computer_play, self._download)
        for name, part in parts.items():
            setattr(self, name, part)
        if faces := display.new_faces(panels):
            self.send({"faces": faces})
