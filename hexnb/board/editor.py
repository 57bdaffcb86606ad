"""Edit mode: the umpire drags any counter, adds from a palette, and removes."""

from collections.abc import Callable
from functools import partial

from hexnb.board import authoring, designing
from hexnb.board.session import BoardSession
from hexnb.presenter.controls import Block, Chip, Note, Offer, Row
from hexnb.session import editing

_SAMPLE, _PAGE = "palette", authoring.PAGE_KEY
_AFRESH = (
    "A change there starts the game's history afresh, from this position. "
    "The game so far stays under Continue in the launcher. Go on?"
)


def _move(session: BoardSession, h: str) -> None:
    names = tuple(name for name in session.selected if session.state.piece(name).hex != h)
    session.seat.edit(*(editing.change(name, {"hex": h}) for name in names))
    session.selected = ()


def click(session: BoardSession, h: str, piece: str | None) -> None:
    """Place what is chosen in the palette; or else select a counter, or move the selected one."""
    if authoring.pick(session, h, piece):
        return
    if designing.brush_of(session):
        designing.paint(session, [h])
    elif (chosen := session.memory.get(_SAMPLE)) is not None:
        sample = session.presenter.palette(session.state.setup)[chosen]
        session.seat.edit(editing.place(sample.kind, h, sample.fields))
    elif piece:
        session.selected = (
            () if session.selected == session.members(piece) else session.members(piece)
        )
    else:
        _move(session, h)


def drop(session: BoardSession, piece: str | None, h: str) -> None:
    """Put a counter down anywhere that it could stand. With no piece, it came from the panel."""
    if piece:
        session.grab(piece)
        _move(session, h)
    else:
        click(session, h, None)


def undo(session: BoardSession) -> Callable[[], None] | None:
    """Give the way to take the last edit back, if there is one."""
    now = session.table.timeline.now
    if now.before and not now.actions:
        return session.seat.undo
    return partial(designing.undo, session) if designing.can_undo(session) else None


def close(session: BoardSession) -> None:
    """Go back to play."""
    _turn_to(session, "Counters")
    session.mode = "play"


def _turn_to(session: BoardSession, page: str) -> None:
    designing.put_brush_down(session)
    session.memory |= {_PAGE: page, _SAMPLE: None}
    session.selected = ()


def panel(session: BoardSession) -> list[Block]:
    """Show one of the editor's pages."""
    pages = {
        "Counters": _counters_page,
        "Map": designing.map_page,
        "Terms": designing.terms_page,
        authoring.PAGE: authoring.page,
    }
    shown = session.memory.get(_PAGE, "Counters")
    warning = _AFRESH if shown == "Counters" and session.table.timeline.is_played else ""
    tabs = [
        Offer(
            page,
            callback=partial(_turn_to, session, page),
            confirm="" if page == "Counters" else warning,
            timeless=True,
            chosen=page == shown,
        )
        for page in pages
    ]
    return [Row(tabs), *(_counters_page if session.selected else pages[shown])(session)]


def _counters_page(session: BoardSession) -> list[Block]:
    """Show the palette, or what can be done with the selection."""
    state, edit, chosen = session.state, session.seat.edit, session.memory.get(_SAMPLE)
    if session.selected:
        remove = Offer("Remove", callback=partial(edit, *map(editing.remove, session.selected)))
        h = session.hex_of(session.selected[0])
        beneath = [
            p
            for p in session.pieces
            if p.hex == h and not set(session.selected) & {p.id, *p.members}
        ]
        others = [
            Offer(f"Select {p.tip.partition(':')[0]}", select=session.members(p.id))
            for p in beneath
        ]
        return [
            Row([remove, *others, Offer("Back to the palette", select=())]),
            *session.controls.panel,
        ]
    chips = [
        Chip(
            sample.face,
            Offer(sample.label, remember={_SAMPLE: None if n == chosen else n}),
            n == chosen,
        )
        for n, sample in enumerate(session.presenter.palette(session.state.setup))
    ]
    phases = list(session.rules.phases)
    later = (
        phases[(phases.index(state.phase) + 1) % len(phases)]
        if state.phase in phases
        else phases[0]
    )
    clock = [
        Offer("Turn -1", callback=partial(edit, editing.jump(state.turn - 1, None))),
        Offer("Turn +1", callback=partial(edit, editing.jump(state.turn + 1, None))),
        Offer("Next phase", callback=partial(edit, editing.jump(None, later))),
    ]
    how = (
        "Click hexes to place it, and click it again to stop."
        if chosen is not None
        else "Pick a counter to add."
    )
    return [Row(clock), Note(how, "faint"), Row(chips)]
