"""The kernel's half of the board benchmark: it sets up each position that is timed."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import hexnb
from hexnb.board.driver import driver_of
from hexnb.board.session import BoardSession
from hexnb.presenter.controls import Offer
from hexnb.session.game import table_of
from hexnb.session.rights import EVERY_RIGHT
from hexnb.session.seat import Seat
from hexnb.session.table import UMPIRE


class Scenes:
    """A game between novices, shown to its first side at one moment or another."""

    def __init__(self, name: str, seed: int) -> None:
        self._whole = hexnb.new(name, seed=seed)
        self._side, *rivals = self._whole.sides
        self._whole.players = dict.fromkeys(self._whole.sides, "novice")
        self._whole.autoplay()
        self._whole.players = dict.fromkeys(rivals, "novice")
        self.game = self._whole.fork()
        self.terrain_repaints = 0
        self._terrain: object = None
        self._thinking = False

    @property
    def _board(self) -> Any:
        return driver_of(table_of(self.game)).boards[0]

    def before_move(self, when: str) -> tuple[str, str]:
        """Go to a moment, and name the piece with the most moves and a hex that needs no roll."""
        last = self._whole.last_step
        steps = {"first": range(last), "middle": range(last // 2, last), "last": range(last, 0, -1)}
        for step in steps[when]:
            self._whole.step = step
            if self._whole.to_act == self._side and (moves := list(self._moves())):
                table_of(self.game).replace(table_of(self._whole.fork()))
                board = self._board
                board.selected = self._at_rest().selected
                self._terrain = board._display.layers._shown[0]
                return max(moves)[1:]
        raise RuntimeError(f"No {when} move was found.")

    def _at_rest(self) -> BoardSession:
        """Give a session with no moves lit: if one of ours selects itself, pick someone else's."""
        session = BoardSession(Seat(table_of(self._whole), UMPIRE, EVERY_RIGHT), None)
        if session.selected:
            session.selected = tuple(
                u.id for u in session.state.units.values() if u.side != self._side
            )[:1]
            session.look()
        return session

    def _moves(self) -> Iterator[tuple[int, str, str]]:
        rest = self._at_rest()
        for piece in () if rest.controls.spots else rest.pieces:
            session = self._at_rest()
            session.grab(piece.id)
            spots = session.controls.spots
            away = (h for h in reversed(spots) if h != piece.hex)
            if to := next((h for h in away if self._is_plain_move(spots[h].offers)), None):
                yield len(spots), piece.id, to

    def _is_plain_move(self, offers: Sequence[Offer]) -> bool:
        orders = offers[0].orders()
        if len(offers) > 1 or offers[0].confirm or [order.kind for order in orders] != ["move"]:
            return False
        trial = self._whole.fork()
        trial.apply(*orders)
        return not table_of(trial).timeline.now.barrier and trial.phase == self._whole.phase

    def take_back(self) -> None:
        """Undo the move, which fails if the clicks did not make one."""
        board = self._board
        assert self.game.step == self._whole.step + 1
        self.terrain_repaints += board._display.layers._shown[0] is not self._terrain
        self.game.undo()
        board.selected = self._at_rest().selected

    def start_thinking(self) -> str:
        """Seat an expert that goes on weighing one decision, and name a piece to click."""
        piece, _ = self.before_move("middle")
        expert = table_of(self.game).definition.players["expert"]

        def ponder(view: hexnb.View, actions: Any, rng: Random) -> hexnb.Action:
            while self._thinking:
                expert(view, actions, rng)
            return expert(view, actions, rng)

        self._thinking = True
        self.game.players = {self._side: ponder}
        self._board.viewer = self._side
        self._board._let_computer_play()
        return piece

    def stop_thinking(self) -> None:
        """Give the seat back."""
        driver_of(table_of(self.game)).stop()
        self._thinking = False
