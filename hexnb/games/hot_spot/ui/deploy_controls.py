"""Clicks for free set-up: picking and turning crustals, loading units, and second thoughts."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from hexnb.engine.actions import Action
from hexnb.engine.state import fresh_id
from hexnb.games.hot_spot.rules import stacking
from hexnb.games.hot_spot.rules.components import SIZES
from hexnb.games.hot_spot.rules.geography import GRID
from hexnb.games.hot_spot.rules.preparation import Deployment
from hexnb.games.hot_spot.rules.state import Body, State, Unit, footprint
from hexnb.games.hot_spot.ui.faces import face
from hexnb.games.hot_spot.ui.unit_controls import rearranging
from hexnb.presenter.common import GO, JUST_END_PHASE, lit
from hexnb.presenter.controls import Chip, Controls, Note, Offer, Row, Spot, Viewer

Proposer = Callable[[State], list[Action]]
"""Gives the actions that would finish a side's set-up."""
# Selected in place of a kind from the tray, so that a click on a bare crustal places nothing.
_PICKING = "pick"
_MOST_LIT = 60


def deploying(
    state: State,
    frame: Deployment,
    held: Sequence[Unit | Body],
    viewer: Viewer,
    controls: Controls,
    propose: Proposer,
) -> None:
    """Offer a tray of what is left, and what can be done with a piece that is already placed."""
    stock = frame.stock(state) if any(frame.placements(state)) else {}
    for_me = Offer("Set up the rest for me", partial(propose, state), primary=True)
    controls.buttons.append(for_me if stock else JUST_END_PHASE)
    if held and held[0].side == frame.owner:
        _revising(state, frame, held, stock, controls)
    elif stock and _PICKING in viewer.selected:
        controls.selected, controls.hint = (_PICKING,), "Click the piece to move or take back."
        controls.panel = [Row([Offer("Go on placing", select=())])]
    elif stock and not held:
        _placing(state, frame, stock, viewer, controls)


def _placing(
    state: State, frame: Deployment, stock: Mapping[str, int], viewer: Viewer, controls: Controls
) -> None:
    """Light up where the piece chosen from the tray may go."""
    kind = next(k for k in (*viewer.selected, *stock) if k in stock)
    sizes = frame.squad_choices(state, kind)
    squads = viewer.memory["squads"] if viewer.memory.get("squads", 0) in sizes else sizes[0]
    facing = viewer.memory.get("facing", 1)
    tray = [
        _chip(state, frame.owner, k, n, left, (k, n) == (kind, squads))
        for k, left in stock.items()
        for n in frame.squad_choices(state, k)
    ]
    choice = GRID.compass[facing] if SIZES.get(kind, 1) > 1 else squads

    def placing(h: str) -> Action:
        return Action("deploy", kind, h, choice=choice)

    # A click on a stack looks into it. A drag from the tray adds to it.
    for h in (h for h in frame.sites(state, kind, facing) if not state.height(h)):
        covers = footprint(kind, h, facing) if kind in SIZES else ()
        controls.spots[h] = Spot(
            [Offer("Place here", [placing(h)], (kind,))], "Place here", covers=covers
        )
    controls.selected, controls.attempt = (kind,), placing
    controls.unlit = Offer("Place here", select=(kind,))
    controls.panel = [
        Row(tray),
        Note(state.setup.counters[kind].name, "title"),
        Note(state.setup.counters[kind].about),
    ]
    if kind not in SIZES:
        controls.hint = (
            "Pick a piece in the panel, then click a green hex. Click a stack to open it."
        )
        controls.panel.append(Row([Offer("Move or take back a piece", select=(_PICKING,))]))
    elif len(controls.spots) < _MOST_LIT:
        controls.hint = "Pick a shape in the panel, then click a green hex."
    else:
        controls.hint = "Pick a shape in the panel, then click free molten rock."
    if len(controls.spots) < _MOST_LIT:
        controls.under += lit(GRID, controls.spots, GO)
    if SIZES.get(kind, 1) > 1:
        turns = [
            Offer(name, remember={"facing": index}, primary=index == facing)
            for index, name in enumerate(GRID.compass)
        ]
        controls.panel += [Note("Facing", "title"), Row(turns)]


def _revising(
    state: State,
    frame: Deployment,
    held: Sequence[Unit | Body],
    stock: Mapping[str, int],
    controls: Controls,
) -> None:
    """Offer to take placed pieces back or move them, and to add to a stack."""
    first, units = held[0], [piece for piece in held if isinstance(piece, Unit)]
    lifts = [Action("withdraw", piece.id) for piece in held]
    laden = isinstance(first, Body) and state.riders(first.id)
    back = Offer("Take back, with its units" if laden else "Take back", lifts, (first.kind,))
    offers = [back, *(rearranging(state, units) if units else ())]
    if stock:
        offers.append(Offer("Go on placing", select=()))
    additions = [
        Offer(
            f"Add {_label(state, kind, n)}",
            [Action("deploy", kind, first.hex, choice=n)],
            (*(u.id for u in state.stack_of(first.side, first.hex)), fresh_id(kind, state.units)),
        )
        for kind in stock
        if units and kind not in SIZES and first.hex in frame.sites(state, kind)
        for n in frame.squad_choices(state, kind)
    ]
    controls.panel[1:1] = [Row(offers), Row(additions)]
    if units:
        controls.hint = "Click a green hex to move the chosen counters there, or drag them."
        _shifting(state, frame, units, lifts, controls)
    else:
        controls.hint = "Take it back, and then place it somewhere else."


def _shifting(
    state: State, frame: Deployment, units: list[Unit], lifts: list[Action], controls: Controls
) -> None:
    """A move is a taking back and a placing, in one step. Bodies that are owed come first."""
    if not SIZES.keys().isdisjoint(frame.stock(state)):
        return
    for h in frame.sites(state, units[0].kind):
        if not state.height(h) and stacking.room_in(state, frame.owner, h) >= len(units):
            puts = [Action("deploy", u.kind, h, choice=u.squads) for u in units]
            controls.spots[h] = Spot([Offer("Move here", [*lifts, *puts], ())], "Move here")
    controls.under += lit(GRID, controls.spots, GO)


def _label(state: State, kind: str, squads: int | None) -> str:
    return state.setup.counters[kind].name + (f" ({squads})" if squads else "")


def _chip(state: State, side: str, kind: str, squads: int | None, left: int, chosen: bool) -> Chip:
    label = _label(state, kind, squads)
    offer = Offer(label, select=(kind,), remember={"squads": squads} if squads else {})
    return Chip(
        face(state.setup, side, kind, squads or 1), offer, chosen, str(left // (squads or 1))
    )
