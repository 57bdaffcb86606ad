"""A board's half of its talk with a browser, whether in a notebook or on another machine."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from hexnb.board import authoring, designing, editor, replay
from hexnb.board.buttons import Json
from hexnb.board.display import Display
from hexnb.board.panels import Panels
from hexnb.board.session import BoardSession, Notice
from hexnb.engine.spelling import folded
from hexnb.presenter.controls import Offer
from hexnb.session import autosave, storage
from hexnb.session.rights import Right
from hexnb.session.table import UMPIRE, Table, table_from

SCRIPTS = (
    *("dom.js", "notebook.js", "camera.js", "map.js", "overview.js", "motion.js", "show.js"),
    *("log.js", "result.js", "review.js", "board.js", "mount.js"),
)
STYLES = "board.css", "battle.css", "motion.css", "review.css"


class Console:
    """Takes a browser's messages, and answers with what has changed. A subclass carries them."""

    send: Callable[..., None]
    marks: Any = ()
    clicked: Any = None
    is_showing = False
    _session: BoardSession
    _display: Display
    _busy = _is_closed = False
    _asker: object = None
    _autosave_problem = _warning = ""

    # What the browser sends

    def _receive(self, message: Mapping[str, Any], buffers: Sequence[Any] = ()) -> None:
        """Handle one message. Whatever goes wrong is shown on the board, which stays playable."""
        with self._session.table.lock:
            if self._session.revision != self._session.table.revision:
                self.refresh()  # An interrupt kept the last change from reaching this board.
            with self._guard():
                try:
                    self._busy = True
                    self._dispatch({**message, "buffers": buffers})
                finally:
                    self._busy = False
            self.refresh(answered="revision" in message, watched=message["t"] == "shown")

    def _dispatch(self, message: Mapping[str, Any]) -> None:
        session, table, kind = self._session, self._session.table, message["t"]
        if kind == "hello":
            self.send({"parts": self._display.greeting(), "view": message["view"]})
            return
        if kind == "shown":
            self.is_showing = False
            if session.plays_replay and message["at"] == self._display.revision:
                replay.play_phase(session)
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
            controls = self._session.controls
            may_act = message["hex"] in controls.spots or (
                controls.unlit and not message.get("piece")
            )
            return self._session.mode == "edit" or bool(may_act)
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
        elif kind == "upload" and session.home.may(Right.EDIT):
            self._upload(bytes(message["buffers"][0]), str(message["name"]))
        elif button := self._panels.buttons.get(message.get("key", "")):
            button.press()

    def _upload(self, raw: bytes, name: str) -> None:
        session, saved = self._session, storage.from_bytes(raw, name)
        file = storage.read_assignment(raw, name)

        def replace() -> None:
            session.open(table_from(saved, self._session.table.as_game))
            if file:
                authoring.reopen(session, file.assignment)

        question = f"Replace the game on this board with {name}?"
        session.take(Offer("Open it", callback=replace, confirm=question))

    def _download(self, ending: str) -> None:
        is_game = ending in ("json", "toml")
        name, data = self._game_file(ending) if is_game else authoring.packed(self._session)
        self.send({"name": name, "view": self._asker}, [data])

    def _game_file(self, ending: str) -> tuple[str, bytes]:
        saved, exercise = self._session.seat.saved(), self._session.table.exercise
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
        if self._busy or self._is_closed:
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
            self._refreshed()

    def _refreshed(self) -> None:
        """Do whatever else must follow the session."""

    def _warn_of_autosave(self, clicked: bool) -> None:
        """Say once that the autosave fails, and keep it in sight until the next click."""
        recorder = self._session.table.recorder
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
        ahead = {"faces": display.new_faces(panels.pictures), "show": show}
        # A show starts the browser drawing frames, which a message of their own would wait behind.
        ahead["parts"] = show and display.changes(parts)
        if news := {name: part for name, part in ahead.items() if part}:
            self.is_showing = bool(show and show["scenes"]) or self.is_showing
            self.send(news)
        display.paint(session, self.marks)
        return parts
