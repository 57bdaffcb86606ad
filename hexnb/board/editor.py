"""Edit mode: the umpire drags any counter, adds from a palette, and removes."""

from collections.abc import Callable
from functools import partial

from hexnb.board.session import Desk
from hexnb.presenter.controls import Block, Chip, Note, Offer, Row
from hexnb.session.game import Game

_BRUSH = "palette"


def _whole(game: Game, names: tuple[str, ...], change: Callable[[Game, str], object]) -> None:
    """Change several counters, trying it on a fork first so that it is all or none."""
    for target in (game.fork(), game):
        for name in names:
            change(target, name)


def _move(desk: Desk, h: str) -> None:
    names = tuple(name for name in desk.selected if desk.state.piece(name).hex != h)
    _whole(desk.game, names, lambda game, name: game.edit(name, hex=h))
    desk.selected = ()


def click(desk: Desk, h: str, piece: str | None) -> None:
    """Place what is chosen in the palette; or else select a counter, or move the selected one."""
    if (brush := desk.memory.get(_BRUSH)) is not None:
        sample = desk.presenter.palette(desk.state.box)[brush]
        desk.game.place(sample.kind, h, **sample.fields)
    elif piece:
        desk.selected = () if desk.selected == desk.members(piece) else desk.members(piece)
    else:
        _move(desk, h)


def drop(desk: Desk, piece: str | None, h: str) -> None:
    """Put a counter down anywhere that it could stand. With no piece, it came from the panel."""
    if piece:
        desk.grab(piece)
        _move(desk, h)
    else:
        click(desk, h, None)


def panel(desk: Desk) -> list[Block]:
    """Show the palette, or what can be done with the selection."""
    game, brush = desk.game, desk.memory.get(_BRUSH)
    if desk.selected:
        remove = Offer("Remove", errand=partial(_whole, game, desk.selected, Game.remove))
        h = desk.hex_of(desk.selected[0])
        beneath = [
            p for p in desk.pieces if p.hex == h and not set(desk.selected) & {p.id, *p.members}
        ]
        others = [
            Offer(f"Select {p.tip.partition(':')[0]}", select=desk.members(p.id)) for p in beneath
        ]
        return [
            Row([remove, *others, Offer("Back to the palette", select=())]),
            *desk.controls.panel,
        ]
    chips = [
        Chip(
            sample.face,
            Offer(sample.label, remember={_BRUSH: None if n == brush else n}),
            n == brush,
        )
        for n, sample in enumerate(desk.presenter.palette(desk.state.box))
    ]
    phases = list(game._rules.phases)
    later = (
        phases[(phases.index(game.phase) + 1) % len(phases)] if game.phase in phases else phases[0]
    )
    clock = [
        Offer("Turn -1", errand=partial(game.jump, game.turn - 1)),
        Offer("Turn +1", errand=partial(game.jump, game.turn + 1)),
        Offer("Next phase", errand=partial(game.jump, None, later)),
    ]
    how = (
        "Click hexes to place it, and click it again to stop."
        if brush is not None
        else "Pick a counter to add."
    )
    return [Row(clock), Note(how, "faint"), Row(chips)]
