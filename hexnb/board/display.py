"""What a board tells its browser: the canvas layers, and the parts of its panels."""

from collections.abc import Callable
from typing import Any

from hexnb.board import coaching, menus, replay
from hexnb.board.panels import Json, Panels, entry
from hexnb.board.session import Desk
from hexnb.board.snapshot import framing
from hexnb.drawing.canvas import Layers
from hexnb.presenter.base import Sheet


class Display:
    """Knows what a board's views already have, so that a click sends only what it changed."""

    def __init__(self, small: bool) -> None:
        self.layers = Layers(4)
        self._small = small
        # Pixels to a hex in each view. With no view there is nothing to paint for.
        self._scales: dict[str, float] = {}
        self._faces_sent: set[str] = set()
        self._sheet: Sheet | None = None
        self._shown: object = None
        self._revision = 0

    def follow(self, kind: str, view: str, scale: float) -> None:
        """Note that a view is "ready", has a new "zoom" or is "gone"."""
        if kind == "ready":
            self.layers.forget()
            self._faces_sent.clear()
        if kind == "gone":
            self._scales.pop(view, None)
        else:
            self._scales[view] = max(8.0, min(400.0, scale))

    def paint(self, desk: Desk) -> None:
        """Bring the terrain, the scenery, the highlights and the counters up to date."""
        if not self._scales:
            return
        presenter, controls, state = desk.presenter, desk.controls, desk.state
        faces = (piece.face for piece in desk.pieces)
        layers = (
            desk.sheet.shapes,
            (*presenter.scenery(state), *controls.backdrop),
            (*controls.under, *coaching.flags(desk)),
            (*faces, *presenter.badges(state), *controls.over, *coaching.hint_marks(desk)),
        )
        self.layers.show(desk.sheet.bounds, max(self._scales.values()), layers)

    def parts(
        self,
        panels: Panels,
        clicked: bool,
        let_computer_play: Callable[[], None],
        download: Callable[[str], None],
    ) -> dict[str, Any]:
        """Describe the board, by the names of its traits. Some parts come only when they change."""
        desk = panels.desk
        return {
            **self._new_sheet(panels),
            **self._news(desk, clicked),
            "_overlay": self._overlay(panels),
            "_lesson": coaching.lesson(panels),
            "_head": {
                **panels.head(),
                "buttons": menus.main_buttons(panels, let_computer_play),
                "timeline": replay.slider(desk) if desk.mode == "replay" else None,
            },
            "_panel": menus.side_panel(panels),
            "_pieces": panels.pieces(),
            "_spots": panels.spots(),
            "_log": menus.log_tab(panels, self._small),
            "_tabs": menus.button_tabs(panels, download),
        }

    def new_faces(self, panels: Panels) -> dict[str, str]:
        """Give the counters' pictures that the views lack, and count them as sent."""
        wanted = panels.faces if self._scales else {}
        new = {name: svg for name, svg in wanted.items() if name not in self._faces_sent}
        self._faces_sent.update(new)
        return new

    def _new_sheet(self, panels: Panels) -> Json:
        sheet = panels.desk.sheet
        if sheet is self._sheet:
            return {}
        self._sheet = sheet
        return {"_sheet": panels.sheet(), "_reference": menus.reference_tabs(panels)}

    def _news(self, desk: Desk, clicked: bool) -> Json:
        # By what this seat sees, so that a rival's secret steps cannot be counted.
        shown = desk.state, desk.side, desk.recent[-1:]
        if shown == self._shown:
            return {}
        self._shown = shown
        self._revision += 1
        # The view follows what others do, and dice; it keeps still for one's own clicks.
        followed = [e for e in desk.latest if e.path and (e.dice or not clicked)]
        # When the computer hands back, the player's own counters matter more.
        handed_back = desk.controls.waiting and not clicked and desk.game.players
        desk.focus = followed[-1].path[-1] if followed and not handed_back else None
        desk.focus = (desk.selected and desk.hex_of(desk.selected[0])) or desk.focus
        return {"_revision": self._revision, "_latest": [entry(event) for event in desk.latest]}

    def _overlay(self, panels: Panels) -> Json:
        desk = panels.desk
        focus = desk.focus and [*desk.presenter.locate(desk.state, desk.focus), self._revision]
        return {
            "dialog": panels.dialog(),
            "notice": desk.notice,
            "focus": focus,
            "home": list(framing(desk, desk.state, self._small)),
            "rally": _rally(desk),
            "legible": desk.presenter.legible(desk.state),
            "acting": desk.acting or desk.mode == "edit",
            "effect": desk.controls.effect,
        }


def _rally(desk: Desk) -> Json | None:
    """Say where the counters are that a phase waits for, or a waiting viewer's own."""
    waiting, occasion = {*desk.controls.waiting}, f"{desk.state.turn} {desk.state.phase}"
    if desk.viewer and not desk.acting:
        waiting, occasion = {u.id for u in desk.state.units.values() if u.side == desk.side}, ""
    if not waiting:
        return None
    pieces = (p for p in desk.pieces if not waiting.isdisjoint((p.id, *p.members)))
    return {
        "for": f"{desk.side} {occasion}",
        "points": [[round(p.face.x, 1), round(p.face.y, 1)] for p in pieces],
    }
