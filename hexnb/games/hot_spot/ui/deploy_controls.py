"""Clicks for free set-up: picking and turning crustals, and loading units."""

from collections.abc import Callable
from functools import partial

from hexnb.engine.actions import Action
from hexnb.games.hot_spot.rules.components import SIZES
from hexnb.games.hot_spot.rules.geography import GRID
from hexnb.games.hot_spot.rules.preparation import Deployment
from hexnb.games.hot_spot.rules.state import State, Unit, footprint
from hexnb.games.hot_spot.ui.faces import face
from hexnb.games.hot_spot.ui.unit_controls import rearranging
from hexnb.presenter.common import GO, JUST_END_PHASE, lit
from hexnb.presenter.controls import Chip, Controls, Note, Offer, Row, Spot, Viewer

Proposer = Callable[[State], list[Action]]
"""Gives the actions that would finish a side's set-up."""


def deploying(
    state: State,
    frame: Deployment,
    chosen: list[Unit],
    viewer: Viewer,
    controls: Controls,
    propose: Proposer,
) -> None:
    """Offer a tray of what is left, and light up where the chosen piece may go."""
    stock = frame.stock(state)
    if chosen and chosen[0].side == frame.owner:
        controls.panel.insert(0, Row(rearranging(state, chosen)))
    if not any(frame.placements(state)):
        controls.buttons.append(JUST_END_PHASE)
        return
    controls.buttons.append(Offer("Set up the rest for me", partial(propose, state), primary=True))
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

    for h in frame.sites(state, kind, facing):
        covers = footprint(kind, h, facing) if kind in SIZES else ()
        controls.spots[h] = Spot(
            [Offer("Place here", [placing(h)], (kind,))], "Place here", covers=covers
        )
    controls.selected, controls.attempt, controls.picks = (kind,), placing, lambda piece: False
    controls.panel = [
        Row(tray),
        Note(state.setup.counters[kind].name, "title"),
        Note(state.setup.counters[kind].about),
    ]
    controls.hint = "Pick a piece on the right, then click a green hex."
    if len(controls.spots) < 60:
        controls.under += lit(GRID, controls.spots, GO)
    else:
        controls.hint = "Pick a shape on the right, then click free molten rock."
    if SIZES.get(kind, 1) > 1:
        turns = [
            Offer(name, remember={"facing": index}, primary=index == facing)
            for index, name in enumerate(GRID.compass)
        ]
        controls.panel += [Note("Facing", "title"), Row(turns)]


def _chip(state: State, side: str, kind: str, squads: int | None, left: int, chosen: bool) -> Chip:
    label = state.setup.counters[kind].name + (f" ({squads})" if squads else "")
    offer = Offer(label, select=(kind,), remember={"squads": squads} if squads else {})
    return Chip(
        face(state.setup, side, kind, squads or 1), offer, chosen, str(left // (squads or 1))
    )
