"""The board's words and buttons as JSON. The browser sets all of it as text, never as markup."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Any

from hexnb.board.buttons import Buttons, Json
from hexnb.board.session import BoardSession
from hexnb.drawing.scene import Picture, Rect, Stamp
from hexnb.drawing.svg import to_svg
from hexnb.engine.dice import derive
from hexnb.engine.events import Event
from hexnb.engine.rules import SETUP_PHASE
from hexnb.engine.words import percent
from hexnb.presenter.base import Piece
from hexnb.presenter.controls import (
    Battle,
    Block,
    Card,
    Chip,
    Field,
    Force,
    Note,
    Offer,
    Row,
    Spot,
    Table,
)


@lru_cache(maxsize=256)
def _image(shapes: Any) -> tuple[str, str]:
    """Draw a counter by itself as SVG, and give that with a short name for it."""
    svg = to_svg(Picture(Rect(-0.6, -0.6, 0.6, 0.6), "#00000000", shapes), 100)
    return f"{derive(svg):x}", svg


class Panels:
    """Describes one look at a board, and remembers what each of its buttons does."""

    def __init__(self, session: BoardSession) -> None:
        self.session = session
        self.buttons = Buttons()
        self.fields: dict[str, Callable[[str], None]] = {}
        # Pictures go by name, so that the browser is sent each one only once.
        self.faces: dict[str, str] = {}

    def _face(self, face: Stamp) -> str:
        name, svg = _image(face.shapes)
        self.faces[name] = svg
        return name

    def offer(self, offer: Offer) -> Json:
        """Register a button that takes an offer."""
        looks = {"primary": offer.primary, "role": offer.role, "chosen": offer.chosen}
        take = partial(self.session.take, offer)
        given: Json = {name: look for name, look in looks.items() if look}
        return self.buttons.add(offer.label, take, timeless=offer.timeless, **given)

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
            case Battle(attacker, defender, working, chances, result):
                return {
                    "is": "battle",
                    "forces": [self._force(attacker), self._force(defender)],
                    "working": working,
                    "chances": [
                        {
                            **c._asdict(),
                            "chance": round(float(c.chance), 3),
                            "text": percent(c.chance),
                        }
                        for c in chances
                    ],
                    "result": result,
                }
            case Field(label, text, submit, lines):
                self.fields[label] = submit
                return {"is": "field", "key": label, "text": text, "lines": lines}
            case Row(items):
                return {"is": "row", "items": [self._item(item) for item in items]}

    def _force(self, force: Force) -> Json:
        return {**force._asdict(), "faces": [self._face(face) for face in force.faces]}

    def _item(self, item: Chip | Offer) -> Json:
        if isinstance(item, Offer):
            return self.offer(item)
        looks = {"face": self._face(item.face), "chosen": item.chosen, "caption": item.caption}
        chip = {**self.offer(item.offer), **looks}
        if not item.offer.actions:
            lift = partial(self.session.lift, item)
            chip["carry"] = self.buttons.add(chip["key"], lift, group="drag")["key"]
        return chip

    def sheet(self) -> Json:
        """Describe where the hexes are, for hit tests and tooltips."""
        sheet = self.session.sheet
        return {
            "bounds": list(sheet.bounds),
            "background": sheet.background,
            "pointy": self.session.state.setup.map.grid.pointy,
            "places": [
                {"hex": h, "x": round(x, 2), "y": round(y, 2), "tip": tip}
                for h, (x, y), tip in sheet.places
            ],
        }

    def head(self) -> Json:
        """Describe the turn track, the score and the prompt."""
        session = self.session
        state, rules, presenter = session.state, session.rules, session.presenter
        limit = state.setup.scenario.turn_limit
        phases = (
            {SETUP_PHASE: "Set-up"}
            if state.phase == SETUP_PHASE
            else presenter.track_now(state, rules.phases)
        )
        return {
            "turn": f"Turn {state.turn}" + (f" of {limit}" if limit else ""),
            "editing": session.mode == "edit",
            "viewer": f"{presenter.side_labels.get(session.viewer, 'Umpire')} view"
            if session.viewer
            else "",
            "phases": [
                {"title": title, "now": name == state.phase and not state.result}
                for name, title in phases.items()
            ],
            "score": [
                {
                    "name": presenter.side_labels[side],
                    "points": presenter.score_text(state, side),
                    "color": presenter.side_colors[side],
                }
                for side in state.setup.sides
            ],
            "status": [{"text": text, "tip": tip} for text, tip in presenter.status(state)],
            "color": presenter.side_colors.get(session.to_act or "", "#808080"),
            "prompt": session.prompt,
            "hint": session.controls.hint,
            "over": bool(state.result),
            "autosaved": bool(session.table.recorder and not session.table.recorder.problem),
        }

    def dialog(self) -> Json | None:
        """Describe the curtain or the open question."""
        session = self.session
        if session.curtain:
            title = session.rules.side_titles[session.curtain]
            ready = self.buttons.add(
                f"Show the board for {title}", session.lift_curtain, primary=True
            )
            text = f"Hand over to {title}. Everyone else, look away."
            return {"curtain": True, "text": text, "buttons": [ready]}
        if not session.question:
            return None
        single = len(session.question.offers) == 1
        answers = [
            self.buttons.add(
                f"Yes, {o.label[0].lower()}{o.label[1:]}", partial(session.take, o), primary=True
            )
            if single
            else self.offer(o)
            for o in session.question.offers
        ]
        cancel = self.buttons.add("Cancel", lambda: None, role="cancel")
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

    def pieces(self) -> list[Json]:
        """Describe where the counters are, for hit tests and tooltips."""
        return [_piece(piece) for piece in self.session.pieces]

    def entry(self, event: Event) -> Json:
        """Describe a line of the log."""
        presenter = self.session.presenter
        line: Json = {"kind": event.kind, "text": event.text, "rule": event.rule}
        if event.side and event.side in presenter.side_colors:
            line["color"] = presenter.side_colors[event.side]
        if event.dice:
            line["dice"] = [{"value": roll.value, "forced": roll.forced} for roll in event.dice]
        if event.kind in (*presenter.asides, "edit"):
            line["aside"] = True
        return line


def _piece(piece: Piece) -> Json:
    face = piece.face
    where = {"hex": piece.hex, "x": round(face.x, 2), "y": round(face.y, 2), "size": face.scale}
    return {"id": piece.id, **where, "tip": piece.tip, "count": len(piece.members) or 1}
