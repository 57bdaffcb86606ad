"""What a board tells its browser: the canvas layers, and the parts of its panels."""

from collections.abc import Callable, Mapping, Sequence
from math import inf
from time import monotonic
from typing import Any, Protocol

from hexnb.board import (
    chances,
    coaching,
    designing,
    log,
    menus,
    overlays,
    replay,
    report,
    result,
    reviewing,
    show,
)
from hexnb.board.buttons import Json
from hexnb.board.panels import Panels
from hexnb.board.session import BoardSession
from hexnb.board.snapshot import framing
from hexnb.drawing.scene import Rect, Shape
from hexnb.engine.history import Moment
from hexnb.marks import drawn
from hexnb.presenter.base import Sheet
from hexnb.presenter.motion import Cast, cast_of

# A cell's steps that follow one another within so many seconds are too quick to be shown.
_BURST = 0.2
_FEW_SPOTS = 12
LAYERS = 5


class Painter(Protocol):
    """Keeps a browser's stack of canvases up to date."""

    def forget(self) -> None:
        """Assume that the browser has lost the picture."""

    def show(self, bounds: Rect, scale: float, layers: Sequence[Sequence[Shape]]) -> None:
        """Bring each canvas up to date with its shapes."""


class Display:
    """Knows what a board's views already have, so that a click sends only what it changed."""

    def __init__(self, layers: Painter, small: bool) -> None:
        self.layers = layers
        self._small = small
        # Pixels to a hex in each view. With no view there is nothing to paint for.
        self._scales: dict[str, float] = {}
        self._faces_sent: set[str] = set()
        self._sheet: Sheet | None = None
        self._shown: object = None
        self._moment: Moment | None = None
        self._casts: dict[str | None, Cast] = {}
        self._enemy_turn: list[Moment] = []
        self._is_new, self._told_at = False, -inf
        self.revision = self.answered = 0
        self.known: Json = {"answered": 0}
        """Each part of the board as it now stands."""
        self._greeted = False

    def greeting(self) -> Json:
        """Give every part, for a view that has just appeared."""
        self._greeted = True
        return {**self.known}

    def changes(self, parts: Json) -> Json:
        """Take in some parts, and give those that the views lack."""
        parts = {**parts, "answered": self.answered}
        news = {name: part for name, part in parts.items() if part != self.known.get(name, ...)}
        old, self.known = self.known, self.known | news
        if "revision" in news:
            self._told_at = monotonic()
        if "pieces" in news and "pieces" in old:
            news["pieces"] = _shortened(old["pieces"], news["pieces"])
        if "log" in news and "log" in old:
            lines = _shortened(old["log"]["lines"], news["log"]["lines"])
            news["log"] = {**news["log"], "lines": lines}
        return news if self._greeted else {}

    def follow(self, kind: str, view: str, scale: float) -> None:
        """Note that a view is "ready", has a new "zoom" or is "gone"."""
        if kind == "ready":
            self.layers.forget()
            self._faces_sent.clear()
            self._casts.clear()
        if kind == "gone":
            self._scales.pop(view, None)
        else:
            self._scales[view] = max(8.0, min(400.0, scale))

    def move_on(self, panels: Panels, *, watched: bool, own: bool) -> Json | None:
        """Note the position on show, and say what the views should play to get there."""
        session = panels.session
        now = session.table.settled(session.timeline.now)
        steps, earlier = session.to_show, self._moment
        session.to_show, self._moment = None, now
        # By what this seat sees, so that a rival's secret steps cannot be counted.
        shown = session.state, session.side, session.recent[-1:]
        self._is_new, self._shown = shown != self._shown, shown
        if self._is_new:
            self.revision += 1
            self._enemy_turn = report.enemy_turn(session)
        if not self._scales:
            return None
        # Another side's sprites, from before a hand-over, must not open the show.
        cast = self._casts.get(session.side)
        played: Json | None = None
        if steps:
            played, _ = show.describe(panels, steps, None, watched=True, own=False)
            return played and {**played, "asked": True}
        if self._is_new and earlier is not now:
            is_jump = steps is not None or (not watched and monotonic() < self._told_at + _BURST)
            if is_jump or not (steps := show.steps_between(earlier, now)):
                played, cast = {"scenes": []}, None
            else:
                played, cast = show.describe(panels, steps, cast, watched=watched, own=own)
        elif self._is_new:
            cast = None
        # Named now, the pictures reach the browser ahead of the next move.
        cast = cast or cast_of(session.presenter, session.state, panels.pictures)
        self._casts = {session.side: cast}
        return played

    def paint(self, session: BoardSession, marks: object) -> None:
        """Bring each layer up to date. A browser hides those that its sprites stand in for."""
        if not self._scales:
            return
        presenter, controls, state = session.presenter, session.controls, session.state
        faces = (piece.face for piece in session.pieces)
        under, over = drawn(marks, presenter, state)
        pointers = (*coaching.hint_marks(session), *reviewing.arrows(session))
        layers = (
            session.sheet.shapes,
            (*presenter.scenery(state), *controls.backdrop, *overlays.enemy_reach(session), *under),
            (*controls.under, *coaching.flags(session)),
            (*faces, *presenter.badges(state)),
            (*overlays.traces(session), *controls.over, *pointers, *over),
        )
        self.layers.show(session.sheet.bounds, max(self._scales.values()), layers)

    def parts(
        self,
        panels: Panels,
        clicked: bool,
        let_computer_play: Callable[[], None],
        download: Callable[[str], None],
    ) -> dict[str, Any]:
        """Describe the board, part by part. Some parts come only when they change."""
        session = panels.session
        return {
            **self._new_sheet(panels),
            **self._news(panels, clicked),
            "overlay": self._overlay(panels),
            "lesson": coaching.lesson(panels, download),
            "head": {
                **panels.head(),
                **reviewing.prompt(session),
                "buttons": menus.main_buttons(panels, let_computer_play, download),
                "timeline": replay.slider(session) if session.mode == "replay" else None,
            },
            "chances": chances.bar(session),
            "graph": reviewing.graph(session, replay.stops(session)) if session.reviewing else None,
            "past": menus.looking_back(panels, self._enemy_turn),
            "report": report.describe(panels, self._enemy_turn),
            "result": self._result(panels),
            "panel": menus.side_panel(panels),
            "pieces": panels.pieces(),
            "spots": panels.spots(),
            "log": log.describe(panels, self._small),
            "tabs": menus.button_tabs(panels, download),
        }

    def new_faces(self, pictures: Mapping[str, str]) -> dict[str, str]:
        """Give the pictures that the views lack, and count them as sent."""
        wanted = pictures if self._scales else {}
        new = {name: svg for name, svg in wanted.items() if name not in self._faces_sent}
        self._faces_sent.update(new)
        return new

    def _result(self, panels: Panels) -> Json | None:
        session = panels.session
        is_wanted = session.sees_result and session.mode == "play" and not self._small
        ended = session.state.result
        return result.describe(panels, ended) if ended and is_wanted else None

    def _new_sheet(self, panels: Panels) -> Json:
        sheet = panels.session.sheet
        if sheet is self._sheet:
            return {}
        self._sheet = sheet
        return {"sheet": panels.sheet(), "reference": menus.reference_tabs(panels)}

    def _news(self, panels: Panels, clicked: bool) -> Json:
        session = panels.session
        if not self._is_new:
            return {}
        # The view follows what others do, and dice; it keeps still for one's own clicks.
        followed = [e for e in session.latest if e.path and (e.dice or not clicked)]
        # When the computer hands back, the player's own counters matter more.
        has_work = session.controls.waiting or session.controls.spots
        handed_back = has_work and not clicked and session.table.players
        session.focus = followed[-1].path[-1] if followed and not handed_back else None
        session.focus = (session.selected and session.hex_of(session.selected[0])) or session.focus
        return {
            "revision": self.revision,
            "latest": [event.text for event in session.latest],
        }

    def _overlay(self, panels: Panels) -> Json:
        session = panels.session
        focus = None
        if h := next(
            reversed(coaching.hinted_hexes(session) or reviewing.focus(session)), session.focus
        ):
            x, y = session.presenter.locate(session.state, h)
            focus = {"x": x, "y": y, "revision": self.revision}
        return {
            "dialog": panels.dialog(),
            "notice": session.notice and session.notice._asdict(),
            "focus": focus,
            "home": list(framing(session, session.state, self._small)),
            "rally": _rally(session),
            "legible": session.presenter.legible(session.state),
            "acting": session.acting or session.mode == "edit",
            "drags": "any" if session.mode == "edit" else session.acting and session.to_act,
            "goes_on": session.plays_replay or session.driver.running,
            "painting": bool(designing.brush_of(session)),
            "effect": session.controls.effect,
        }


def _shortened(old: list[Json], new: list[Json]) -> list[Json | int]:
    """Put in place of each item that a browser already has its number in the old list."""
    short: list[Json | int] = []
    at = -1
    for item in new:
        # Most follow the one before, which spares the search.
        if old[at + 1 : at + 2] == [item]:
            short.append(at := at + 1)
        else:
            short.append((at := old.index(item)) if item in old else item)
    return short


def _rally(session: BoardSession) -> Json | None:
    """Say where the counters or the few hexes are that a phase waits for, or a viewer's own."""
    waiting, occasion = {*session.controls.waiting}, f"{session.state.turn} {session.state.phase}"
    if session.viewer and not session.acting:
        waiting, occasion = (
            {u.id for u in session.state.units.values() if u.side == session.side},
            "",
        )
    pieces = (p for p in session.pieces if not waiting.isdisjoint((p.id, *p.members)))
    points = [(piece.face.x, piece.face.y) for piece in pieces]
    if not points and len(spots := session.controls.spots) <= _FEW_SPOTS:
        points = [session.presenter.locate(session.state, h) for h in spots]
    if not points:
        return None
    return {
        "for": f"{session.side} {occasion}",
        "points": [[round(x, 1), round(y, 1)] for x, y in points],
    }
