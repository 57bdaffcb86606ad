"""The board's words and buttons as JSON. The browser sets all of it as text, never as markup."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Any

from hexnb.board.session import BoardSession
from hexnb.drawing.scene import Picture, Rect, Stamp
from hexnb.drawing.svg import to_svg
from hexnb.engine.dice import derive
from hexnb.engine.events import Event
from hexnb.engine.rules import SETUP_PHASE
from hexnb.presenter.controls import Block, Card, Chip, Note, Offer, Row, Spot, Table

Json = dict[str, Any]


@lru_cache(maxsize=256)
def _image(shapes: Any) -> tuple[str, str]:
    """Draw a counter by itself as SVG, and give that with a short name for it."""
    svg = to_svg(Picture(Rect(-0.6, -0.6, 0.6, 0.6), "#00000000", shapes), 100)
    return f"{derive(svg):x}", svg


class Panels:
    """Describes one look at a desk, and remembers what each of its buttons does."""

    def __init__(self, session: BoardSession) -> None:
        self.session = session
        self.handlers: dict[str, Callable[[], object]] = {}
        # Pictures go by name, so that the browser is sent each one only once.
        self.faces: dict[str, str] = {}

    def _face(self, face: Stamp) -> str:
        name, svg = _image(face.shapes)
        self.faces[name] = svg
        return name

    def button(self, label: str, handler: Callable[[], object], **looks: Any) -> Json:
        """Register a button. Its key comes from its label, so a stale click cannot hit another."""
        key = label
        while key in self.handlers:
            key += "+"
        self.handlers[key] = handler
        return {"key": key, "label": label, **looks}

    def offer(self, offer: Offer) -> Json:
        """Register a button that takes an offer."""
        return self.button(offer.label, partial(self.session.take, offer), primary=offer.primary)

    def blocks(self, blocks: Iterable[Block]) -> list[Json]:
        """Describe a panel."""
        return [self._block(block) for block in blocks]

    def _block(self, block: Block) -> Json:
        match block:
            case Note(text, tone):
                return {"is": "note", "text": text, "tone": tone}
            case Table(head, rows, lit, dim):
                cells = [list(row) for row in rows]
                return {
                    "is": "table",
                    "head": list(head),
                    "rows": cells,
                    "lit": lit,
                    "dim": list(dim),
                }
            case Card(face, title, lines):
                return {
                    "is": "card",
                    "face": self._face(face),
                    "title": title,
                    "lines": list(lines),
                }
            case Row(items):
                return {"is": "row", "items": [self._item(item) for item in items]}

    def _item(self, item: Chip | Offer) -> Json:
        if isinstance(item, Offer):
            return self.offer(item)
        looks = {"face": self._face(item.face), "chosen": item.chosen, "caption": item.caption}
        chip = {**self.offer(item.offer), **looks}
        if not item.offer.actions:
            chip["carry"] = self.button(f"Drag {chip['key']}", partial(self.session.lift, item))[
                "key"
            ]
        return chip

    def sheet(self) -> Json:
        """Describe where the hexes are, for hit tests and tooltips."""
        sheet = self.session.sheet
        return {
            "bounds": list(sheet.bounds),
            "background": sheet.background,
            "pointy": self.session.state.setup.map.grid.pointy,
            "places": [[h, round(x, 2), round(y, 2), tip] for h, (x, y), tip in sheet.places],
        }

    def head(self) -> Json:
        """Describe the turn track, the score and the prompt."""
        session = self.session
        state, rules, presenter = session.state, session.game._rules, session.presenter
        limit = state.setup.scenario.turn_limit
        phases = (
            {SETUP_PHASE: "Set-up"}
            if state.phase == SETUP_PHASE
            else presenter.track_now(state, rules.phases)
        )
        return {
            "turn": f"Turn {state.turn}" + (f" of {limit}" if limit else ""),
            "viewer": f"{presenter.side_labels.get(session.viewer, 'Umpire')} view"
            if session.viewer
            else "",
            "phases": [
                [title, name == state.phase and not state.result] for name, title in phases.items()
            ],
            "score": [
                [
                    presenter.side_labels[side],
                    presenter.score_text(state, side),
                    presenter.side_colors[side],
                ]
                for side in state.setup.sides
            ],
            "status": presenter.status(state),
            "color": presenter.side_colors.get(session.game.to_act or "", "#808080"),
            "prompt": session.prompt,
            "hint": session.controls.hint,
            "over": bool(state.result),
        }

    def dialog(self) -> Json | None:
        """Describe the curtain or the open question."""
        session = self.session
        if session.curtain:
            title = session.game._rules.side_titles[session.curtain]
            ready = self.button(f"Show the board for {title}", session.lift_curtain, primary=True)
            text = f"Hand over to {title}. Everyone else, look away."
            return {"curtain": True, "text": text, "buttons": [ready]}
        if not session.question:
            return None
        single = len(session.question.offers) == 1
        answers = [
            self.button(
                f"Yes, {o.label[0].lower()}{o.label[1:]}", partial(session.take, o), primary=True
            )
            if single
            else self.offer(o)
            for o in session.question.offers
        ]
        cancel = self.button("Cancel", lambda: None)
        return {"text": session.question.text, "buttons": [*answers, cancel]}

    def spots(self) -> Json:
        """Describe what to show as the pointer crosses each clickable hex, with no message sent."""
        return {h: self._spot(spot) for h, spot in self.session.controls.spots.items()}

    def _spot(self, spot: Spot) -> Json:
        described: Json = {}
        for key in ("tip", "path", "covers", "preview"):
            if value := getattr(spot, key):
                described[key] = self.blocks(value) if key == "preview" else value
        return described

    def pieces(self) -> list[list[Any]]:
        """Describe where the counters are, for hit tests and tooltips."""
        return [
            [
                p.id,
                p.hex,
                round(p.face.x, 2),
                round(p.face.y, 2),
                p.face.scale,
                p.tip,
                len(p.members) or 1,
            ]
            for p in self.session.pieces
        ]


def entry(event: Event) -> list[Any]:
    """Describe a line of the log."""
    dice = [[roll.value, roll.forced] for roll in event.dice]
    return [event.kind, event.text, event.rule, event.side, dice]
