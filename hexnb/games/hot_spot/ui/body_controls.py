"""Clicks on bodies: each legal move as a ghost outline, and the engineers' rolls."""

from collections import Counter

from hexnb.drawing.figures import arrow, border, tag
from hexnb.drawing.scene import Circle
from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules.body_paths import BodyMove, paths_of
from hexnb.games.hot_spot.rules.collisions import bodies_hit
from hexnb.games.hot_spot.rules.components import SIZES, TRIANGLE
from hexnb.games.hot_spot.rules.crustal_movement import movable, why_not_move
from hexnb.games.hot_spot.rules.engineers import TAKE, Control
from hexnb.games.hot_spot.rules.geography import CENTRAL, GRID, around
from hexnb.games.hot_spot.rules.state import Body, State, body_name, body_names
from hexnb.presenter.common import FIGHT, GO, lit
from hexnb.presenter.controls import Controls, Offer, Row, Spot


def moving(state: State, body: Body | None, controls: Controls) -> None:
    """Offer the selected body's moves."""
    idle = movable(state)
    controls.waiting, controls.next_label = [b.id for b in idle], "Next body"
    controls.hint = "Click a crustal or platform to see its moves." if idle else ""
    confirm = (
        f"{counted(len(idle), 'body has', 'bodies have')} not moved. End the phase?" if idle else ""
    )
    controls.buttons.append(Offer("End phase", [END_PHASE], confirm=confirm, primary=True))
    if body is None:
        return
    controls.attempt = lambda h: None if h in state.ground else Action("move", body.id, h)
    if refusal := why_not_move(state, body):
        controls.hint = refusal[0]
        return
    moves = paths_of(state, body).moves
    controls.hint = (
        "Click a marked hex. A red number counts that move's collisions."
        if moves
        else "It is boxed in."
    )
    entered = Counter(h for move in moves for h in move.hexes if h not in body.hexes)
    for move in moves:
        own = [h for h in move.hexes if entered[h] == 1]
        # A straight move that is cut short shares its one new hex with both swings.
        _mark(state, body, move, own or ([] if move.turn else [move.hexes[0]]), controls)
    turns = [_offer(state, body, move) for move in moves if move.turn]
    controls.panel.insert(1, Row(turns))


def _offer(state: State, body: Body, move: BodyMove) -> Offer:
    leaves = not state.setup.sheet.issuperset(move.hexes)
    confirm = "Off the map, it will be lost with everyone on it. Go on?" if leaves else ""
    return Offer(f"Turn {move.turn}" if move.turn else "Move", [move.action(body.id)], (), confirm)


def _mark(state: State, body: Body, move: BodyMove, handles: list[str], controls: Controls) -> None:
    offer, hits = _offer(state, body, move), bodies_hit(state, body, move.entered)
    others = body_names(state, dict.fromkeys(hits))
    tip = f"{counted(len(hits), 'collision')} with {others}" if hits else "no collision"
    spot = Spot(
        [offer],
        f"{offer.label}: {'off the map' if offer.confirm else tip}",
        move.trail,
        move.hexes,
    )
    controls.spots.update(dict.fromkeys(handles, spot))
    if not handles or (offer.confirm and SIZES[body.kind] == 1):
        return
    color = "#ffd0c8" if hits or offer.confirm else "#ffffff"
    controls.under += border(state.setup.map, move.hexes, color, 0.045)
    if move.turn and body.kind != TRIANGLE:
        # A swing's new hex is on the outside of the turn, so show where the front will point.
        heading = GRID.center(move.hexes[0]), GRID.center(around(move.hexes[0])[move.facing])
        controls.over.append(arrow(heading, color, 0.05, 0.35))
    x, y = GRID.center(handles[0])
    if hits or offer.confirm:
        controls.over.append(
            tag(x, y, "off" if offer.confirm else str(len(hits)), FIGHT, size=0.34)
        )
    else:
        controls.over.append(Circle(x, y, 0.15, GO, "#ffffff", 0.04))


def controlling(state: State, frame: Control, controls: Controls) -> None:
    """Offer each roll that the engineers may make."""
    tries = frame.actions(state)[:-1]
    for action in tries:
        name = body_name(state, str(action.target))
        label = f"Take {name}" if action.kind == TAKE else f"Neutralize {name}"
        offer = Offer(label, [action], primary=action.target == CENTRAL)
        hexes = [h for h, body_id in state.ground.items() if body_id == action.target]
        controls.spots.update(
            dict.fromkeys(hexes, Spot([offer], f"{label}: a die for each engineer"))
        )
        controls.buttons.append(offer)
    controls.under += lit(GRID, controls.spots, GO)
    missed = any(action.kind == TAKE for action in tries)
    confirm = "Your engineers could still roll for control. End the turn?" if missed else ""
    controls.buttons.append(Offer("End phase", [END_PHASE], confirm=confirm, primary=not missed))
