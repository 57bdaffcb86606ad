"""Tells a player who gets the board back what was lost while they watched."""

from collections.abc import Iterator

from hexnb.board.session import BoardSession, Notice
from hexnb.engine.events import Event
from hexnb.engine.history import Moment

_MOST_LOSSES = 3


class Recap:
    """Remembers where each side last had a say."""

    def __init__(self) -> None:
        self._left_at: dict[str | None, Moment] = {}
        self._acting: object = None

    def tell(self, session: BoardSession) -> None:
        """Leave a notice on the board if its side is back after some losses."""
        was_away, self._acting = self._acting != session.side, session.acting and session.side
        if not session.acting:
            return
        now = session.table.timeline.now
        left, self._left_at[session.side] = self._left_at.get(session.side), now
        if not was_away or left is None or left.index >= now.index or session.notice:
            return
        events = session.events(now.index - left.index)
        if losses := [event for event in events if event.kind in session.presenter.losses]:
            session.notice = Notice(
                "aside", "\n".join(["Since your last move:", *_lines(session, losses)])
            )


def _lines(session: BoardSession, losses: list[Event]) -> Iterator[str]:
    """Give each side's losses a line, the player's own first."""
    for side in sorted(
        dict.fromkeys(e.side for e in losses), key=lambda side: side != session.side
    ):
        texts = [event.text for event in losses if event.side == side]
        if more := texts[_MOST_LOSSES:]:
            texts[_MOST_LOSSES:] = [f"The log has {len(more)} more."]
        label = session.presenter.side_labels.get(side or "")
        yield " ".join([f"{label} \u2013", *texts] if label else texts)
