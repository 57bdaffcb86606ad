"""The board's words and buttons as JSON. The browser sets all of it as text, never as markup."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import Any

from hexnb.board.buttons import Buttons, Json
from hexnb.board.session import BoardSession
from hexnb.engine.events import Event
from hexnb.engine.rules import SETUP_PHASE
from hexnb.engine.state import State
from hexnb.presenter.base import Piece
from hexnb.presenter.cards import battle_json
from hexnb.presenter.controls import (
    Battle,
    Block,
    Card,
    Chip,
    Field,
    Link,
    Note,
    Offer,
    Row,
    Spot,
    Table,
)
from hexnb.presenter.motion import side_of
from hexnb.presenter.pictures import Pictures

_FANNED = 12


class Panels:
    """Describes one look at a board, and remembers what each of its buttons does."""

    def __init__(self, session: BoardSession) -> None:
        self.session = session
        self.buttons = Buttons()
        self.fields: dict[str, Callable[[str], None]] = {}
        self.pictures = Pictures()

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
                    "face": self.pictures.face(face),
                    "title": title,
                    "lines": list(lines),
                }
            case Battle():
                return battle_json(block, self.pictures)
            case Field(label, text, submit, lines):
                self.fields[label] = submit
                return {"is": "field", "key": label, "text": text, "lines": lines}
            case Link(title, url, code):
                return {"is": "link", "title": title, "url": url, "code": code}
            case Row(items):
                return {"is": "row", "items": [self._item(item) for item in items]}

    def _item(self, item: Chip | Offer) -> Json:
        if isinstance(item, Offer):
            return self.offer(item)
        looks = {
            "face": self.pictures.face(item.face),
            "chosen": item.chosen,
            "caption": item.caption,
        }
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
            "colors": self.session.presenter.side_colors,
            "pointy": self.session.state.setup.map.grid.pointy,
            "places": [
                {"hex": h, "x": round(x, 2), "y": round(y, 2), "tip": tip}
                for h, (x, y), tip in sheet.places
            ],
        }

    def track(self, state: State[Any], acting: str | None) -> Json:
        """Describe the turn track and the score, with who is to act and who is ahead."""
        presenter, sides = self.session.presenter, state.setup.sides
        limit = state.setup.scenario.turn_limit
        phases = (
            {SETUP_PHASE: "Set-up"}
            if state.phase == SETUP_PHASE
            else presenter.track_now(state, self.session.rules.phases)
        )
        standings = [presenter.standing(state, side) for side in sides]
        leads = standings.count(best := max(standings)) == 1 and len(sides) > 1 and not state.result
        track: Json = {
            "turn": f"Turn {state.turn}" + (f" of {limit}" if limit else ""),
            "phases": [
                {"title": title, "now": name == state.phase and not state.result}
                for name, title in phases.items()
            ],
            "score": [
                {
                    "name": presenter.side_labels[side],
                    "points": presenter.score_text(state, side),
                    "color": presenter.side_colors[side],
                    "ahead": leads and standing == best,
                    **self._person(side),
                }
                for side, standing in zip(sides, standings, strict=True)
            ],
            "status": [{"text": text, "tip": tip} for text, tip in presenter.status(state)],
            "color": presenter.side_colors.get(acting or "", "#808080"),
        }
        if start := self._short_exercise():
            usual = self._usual_status()
            track["phases"] = [phase for phase in track["phases"] if phase["now"]]
            track["status"] = [s for s in track["status"] if s["text"] not in usual]
            track["score"] = track["score"] if state.score != start.score else []
        return track

    def _person(self, side: str) -> Json:
        table = self.session.table
        known = {"who": table.names.get(side), "is": table.company.get(side)}
        if table.company and side in table.players:
            known = {"who": "Computer"}
        elif table.company and side == self.session.home.side:
            known["who"] = "you"
        return {key: value for key, value in known.items() if value}

    def _short_exercise(self) -> State[Any] | None:
        """Give the start of an exercise that is too short for the rest of the game to matter."""
        exercise = self.session.table.exercise
        return (
            exercise.judge.terms.state if exercise and not exercise.judge.terms.last_turn else None
        )

    def _usual_status(self) -> list[str]:
        session = self.session
        return [
            text for text, _ in session.presenter.status(session.rules.empty(session.state.setup))
        ]

    def game_panel(self) -> list[Block]:
        """Give the game's own panel, with only what an exercise needs."""
        blocks = list(self.session.controls.panel)
        if self.session.selected or not self._short_exercise():
            return blocks
        usual = self._usual_status()
        return [
            block
            for block in blocks
            if not isinstance(block, Table)
            and not (isinstance(block, Note) and any(text in block.text for text in usual))
        ]

    def head(self) -> Json:
        """Describe the turn track, the goal and the prompt."""
        session = self.session
        state, presenter = session.state, session.presenter
        side = session.side if session.side in state.setup.sides else None
        label = presenter.side_labels.get(session.viewer or "", "Umpire")
        exercise = session.table.exercise if session.mode == "play" else None
        is_solved = exercise and exercise.feedback.tone == "solved"
        return {
            **self.track(state, session.to_act),
            "editing": session.mode == "edit",
            "viewer": f"{label} view" if session.viewer else "",
            "goal": "" if session.table.exercise else presenter.goal(state, side),
            "prompt": "Solved." if is_solved else session.prompt,
            "hint": "" if is_solved else session.controls.hint,
            "over": bool(state.result),
            "autosaved": bool(session.table.recorder and not session.table.recorder.problem),
        }

    def dialog(self) -> Json | None:
        """Describe the curtain or the open question."""
        session = self.session
        if session.curtain and not session.question:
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
        """Describe where the counters are, for hit tests, tooltips and the overview."""
        crowds = Counter[str]()
        for piece in self.session.pieces:
            crowds[piece.hex] += len(piece.members) or bool(piece.face.shapes)
        return [self._piece(piece, crowds[piece.hex] > 1) for piece in self.session.pieces]

    def _piece(self, piece: Piece, is_crowded: bool) -> Json:
        session, face = self.session, piece.face
        state, side = session.state, side_of(session.state, piece)
        described = {
            **{"id": piece.id, "hex": piece.hex, "x": round(face.x, 2), "y": round(face.y, 2)},
            **{"size": face.scale, "tip": piece.tip, "count": len(piece.members) or 1},
            "side": side,
        }
        if piece.id in state.bodies:
            described["body"] = True
        if is_crowded and piece.members:
            faces = (session.presenter.face_of(state, state.units[n]) for n in piece.members)
            described["fan"] = [*map(self.pictures.face, islice(faces, _FANNED))]
        return described

    def dice(self, event: Event) -> list[Json]:
        """Describe an event's dice."""
        return [{"value": roll.value, "forced": roll.forced} for roll in event.dice]

    def entry(self, event: Event) -> Json:
        """Describe a line of the log. A battle's has a button, which opens its card."""
        session, presenter = self.session, self.session.presenter
        line: Json = {"kind": event.kind, "text": event.text, "rule": event.rule}
        if event.side and event.side in presenter.side_colors:
            line["color"] = presenter.side_colors[event.side]
        if event.dice:
            line["dice"] = self.dice(event)
        if event.path:
            line["path"] = event.path
        if event.kind in presenter.fights:
            show = partial(setattr, session, "opened", event)
            line["key"] = self.buttons.add(repr(event), show, timeless=True)["key"]
        if event.kind in (*presenter.asides, "edit"):
            line["aside"] = True
        return line
