"""The Log tab: its lines under a heading for each phase."""

from itertools import dropwhile, groupby

from hexnb.board.buttons import Json
from hexnb.board.panels import Panels
from hexnb.engine.events import Event
from hexnb.presenter.controls import Offer

# Enough for an enemy's whole turn.
_LINES = 80


def _sameness(event: Event) -> object:
    """Let a run of edits that read alike take one line of the log."""
    return event.text if event.kind == "edit" else id(event)


def describe(panels: Panels, small: bool) -> Json:
    """Describe the log: its latest lines, or on request all of them."""
    session = panels.session
    whole = bool(session.memory.get("whole log"))
    events = session.events(None) if whole else session.recent[-_LINES:]
    if small:
        # The edits that set a lesson's position up are no part of its play.
        events = tuple(dropwhile(lambda event: event.kind == "edit", events))
    lines: list[Json] = []
    for (turn, phase), group in groupby(events, lambda event: (event.turn, event.phase)):
        # The heading already says that a turn has begun.
        told = (event for event in group if event.kind != "turn")
        if entries := [panels.entry(next(run)) for _, run in groupby(told, _sameness)]:
            title = session.rules.phases.get(phase, "Set-up")
            lines += [{"kind": "heading", "text": f"Turn {turn}: {title}"}, *entries]
    toggle = Offer(
        "Show only the latest" if whole else "Show the whole log", remember={"whole log": not whole}
    )
    return {"lines": lines, "more": panels.offer(toggle) if len(events) >= _LINES else None}
