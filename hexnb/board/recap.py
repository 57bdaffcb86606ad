"""Tells a player who gets the board back what was lost while they watched."""

from hexnb.board.desk import Desk
from hexnb.engine.history import Moment

_MOST_LOSSES = 6


class Recap:
    """Remembers where each side last had a say."""

    def __init__(self) -> None:
        self._left_at: dict[str | None, Moment] = {}
        self._acting: object = None

    def tell(self, desk: Desk) -> None:
        """Leave a notice on the desk if its side is back after some losses."""
        was_away, self._acting = self._acting != desk.side, desk.acting and desk.side
        if not desk.acting:
            return
        now = desk.game._moment
        left, self._left_at[desk.side] = self._left_at.get(desk.side), now
        if not was_away or left is None or left.index >= now.index or desk.notice:
            return
        losses = [e.text for e in desk.events(now.index - left.index) if e.kind == "destroyed"]
        if more := losses[_MOST_LOSSES:]:
            losses[_MOST_LOSSES:] = [f"The log has {len(more)} more."]
        if losses:
            desk.notice = "aside", f"Since your last move: {' '.join(losses)}"
