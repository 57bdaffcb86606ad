"""Edit mode: the umpire drags any counter, adds from a palette, and removes."""

from functools import partial

from hexnb.board.session import BoardSession
from hexnb.presenter.controls import Block, Chip, Note, Offer, Row
from hexnb.session import editing

_BRUSH = "palette"


def _move(session: BoardSession, h: str) -> None:
    names = tuple(name for name in session.selected if session.state.piece(name).hex != h)
    session.seat.edit(*(editing.change(name, {"hex": h}) for name in names))
    session.selected = ()


def click(session: BoardSession, h: str, piece: str | None) -> None:
    """Place what is chosen in the palette; or else select a counter, or move the selected one."""
    if (brush := session.memory.get(_BRUSH)) is not None:
        sample = session.presenter.palette(session.state.setup)[brush]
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


def panel(session: BoardSession) -> list[Block]:
    """Show the palette, or what can be done with the selection."""
    state, edit, brush = session.state, session.seat.edit, session.memory.get(_BRUSH)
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
            Offer(sample.label, remember={_BRUSH: None if n == brush else n}),
            n == brush,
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
        if brush is not None
        else "Pick a counter to add."
    )
    return [Row(clock), Note(how, "faint"), Row(chips)]
