"""Edit mode's other pages, which change the map and the terms of play.

A history has one map and one set of terms, so each change starts a new one at the position on show.
"""

from collections.abc import Sequence

from hexnb.board.session import BoardSession
from hexnb.engine.errors import HexnbError
from hexnb.presenter.base import Brush
from hexnb.presenter.controls import Block, Chip, Field, Note, Offer, Row
from hexnb.session.setting_up import Changes

_BRUSH, _DRAFTS = "brush", "drafts"
_MOST_DRAFTS = 100


def brush_of(session: BoardSession) -> Brush | None:
    """Give what a click on the map would paint."""
    chosen = session.memory.get(_BRUSH) if session.mode == "edit" else None
    brushes = session.presenter.brushes(session.state.setup) if chosen else ()
    return next((brush for brush in brushes if brush.label == chosen), None)


def put_brush_down(session: BoardSession) -> None:
    """Let clicks and drags do what they usually do."""
    session.memory.pop(_BRUSH, None)


def paint(session: BoardSession, hexes: Sequence[str]) -> None:
    """Take one stroke of the brush: all of it, or none."""
    on_map = [h for h in hexes if h in session.state.map.hexes]
    if (brush := brush_of(session)) and (overrides := brush.paint(on_map)):
        _revise(session, Changes(overrides=overrides))


def _revise(session: BoardSession, changes: Changes) -> None:
    before = session.table.timeline
    session.seat.revise(changes)
    drafts = session.memory.setdefault(_DRAFTS, [])
    drafts[:] = [*drafts[1 - _MOST_DRAFTS :], (session.table.timeline.now, before)]


def can_undo(session: BoardSession) -> bool:
    """Say whether the last thing done was a change of the map or the terms."""
    timeline, drafts = session.table.timeline, session.memory.get(_DRAFTS)
    return bool(drafts and drafts[-1][0] is timeline.now and not timeline.is_played)


def undo(session: BoardSession) -> None:
    """Go back to the history that the last change replaced."""
    _, before = session.memory[_DRAFTS].pop()
    session.seat.replay(lambda _: before)


def map_page(session: BoardSession) -> list[Block]:
    """Show the brushes."""
    brushes, chosen = session.presenter.brushes(session.state.setup), brush_of(session)
    if not brushes:
        return [Note("With these options, the map has no terrain to paint.")]

    def chip(brush: Brush) -> Chip:
        is_chosen = bool(chosen and chosen.label == brush.label)
        offer = Offer(brush.label, remember={_BRUSH: None if is_chosen else brush.label})
        return Chip(brush.face, offer, is_chosen)

    how = f"{chosen.label}: {chosen.about}. Esc stops." if chosen else "Pick a brush."
    return [Row([*map(chip, brushes)]), Note(how, "faint")]


def terms_page(session: BoardSession) -> list[Block]:
    """Show the title, the goal and the turn limit."""
    scenario = session.state.setup.scenario

    def set_limit(text: str) -> None:
        if not (text.strip().isdecimal() and len(text.strip()) <= 3):
            raise HexnbError(f"A turn limit is a whole number up to 999, not {text[:20]!r}.")
        _revise(session, Changes(turn_limit=int(text), victory=True))

    def switch_hints() -> None:
        _revise(session, Changes(hints=not scenario.hints))

    limit = scenario.turn_limit if scenario.victory else None
    return [
        Field("Title", scenario.title, lambda text: _revise(session, Changes(title=text))),
        Field("Goal", scenario.about, lambda text: _revise(session, Changes(about=text)), 4),
        Field("Turn limit", str(limit or ""), set_limit),
        Row([Offer("Hints", callback=switch_hints, chosen=scenario.hints)]),
        Note("The goal is what players read. It does not change how the game is won.", "faint"),
    ]
