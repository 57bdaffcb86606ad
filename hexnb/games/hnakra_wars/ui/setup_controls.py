"""Clicks for marking terrain and for placing hrossa."""

from functools import partial

from hexnb.drawing.figures import region
from hexnb.engine.actions import END_PHASE, Action
from hexnb.games.hnakra_wars.rules.deployment import Deploying, start_hexes, usual_squad
from hexnb.games.hnakra_wars.rules.hross_armor import armor_is_built_in, armor_is_optional
from hexnb.games.hnakra_wars.rules.state import State
from hexnb.games.hnakra_wars.ui.faces import printed
from hexnb.presenter.common import GO
from hexnb.presenter.controls import Chip, Controls, Note, Offer, Row, Spot, Viewer


def marking(state: State, controls: Controls) -> None:
    """Let the players mark difficult hexes."""
    controls.hint = "Click a hex to make it difficult, and again to clear it."
    controls.selected = ()
    controls.spots = {h: Spot([Offer("Mark", [Action("mark", to=h)])]) for h in state.map.hexes}
    controls.buttons.append(Offer("Done marking", [END_PHASE], primary=True))


def deploying(state: State, frame: Deploying, viewer: Viewer, controls: Controls) -> None:
    """Offer a tray of hrossa, and light up where they may start."""
    kinds, missing = frame.kinds(state), frame.missing(state)
    if missing:
        posts = usual_squad(state, frame.owner)
        # Of several of a kind, those already placed stand for the first.
        free = {k: [h for kind, h in posts if kind == k][-missing.count(k) :] for k in missing}
        squad = [Action("deploy", kind, free[kind].pop(0)) for kind in missing]
        controls.buttons.append(
            Offer("Place the usual squad", squad, primary=not frame.may_finish(state))
        )
    if frame.may_finish(state):
        controls.buttons.append(Offer("Commit set-up", [END_PHASE], primary=True))
    if not kinds:
        return
    kind = next(k for k in (*viewer.selected, *kinds) if k in kinds)
    bare = bool(viewer.memory.get("unarmored")) and not armor_is_built_in(state.setup, kind)
    placing = partial(Action, "deploy", kind, choice="unarmored" if bare else None)
    hexes = start_hexes(state, frame.owner)
    controls.spots = {h: Spot([Offer("Place here", [placing(h)], (kind,))]) for h in hexes}
    controls.under += region(state.map, hexes, GO)
    counters = state.setup.counters
    tray = [
        Chip(
            printed(state.setup, frame.owner, k, True, counters[k].charges),
            Offer(counters[k].name, select=(k,)),
            k == kind,
        )
        for k in kinds
    ]
    controls.panel = [Row(tray), Note(counters[kind].name, "title"), Note(counters[kind].about)]
    if armor_is_optional(state.setup):
        controls.panel.append(
            Row(
                [
                    Offer(
                        "Place with armor" if bare else "Place without armor",
                        remember={"unarmored": not bare},
                    )
                ]
            )
        )
    controls.selected, controls.attempt = (kind,), placing
    controls.hint = "Pick a weapon on the right, then click in the green area."
