"""Clicks on bodies: each legal move as a ghost outline, and the engineers' rolls."""

from collections import Counter
from math import dist

from hexnb.drawing.figures import arrow, border, tag
from hexnb.drawing.scene import Circle
from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules.body_paths import BodyMove, paths_of
from hexnb.games.hot_spot.rules.collisions import bodies_hit
from hexnb.games.hot_spot.rules.components import SIZES, TWO_HEX
from hexnb.games.hot_spot.rules.crustal_movement import movable, why_not_move
from hexnb.games.hot_spot.rules.engineers import TAKE, Control
from hexnb.games.hot_spot.rules.geography import CENTRAL, GRID, around
from hexnb.games.hot_spot.rules.state import Body, State, body_name, body_names
from hexnb.presenter.common import FIGHT, GO, JUST_END_PHASE, lit
from hexnb.presenter.controls import Controls, Offer, Row, Selection, Spot


def moving(state: State, body: Body | None, controls: Controls) -> None:
    """Offer the selected body's moves."""
    idle = movable(state)
    controls.waiting, controls.next_label = [b.id for b in idle], "Next body"
    controls.hint = "Click a crustal or platform to see its moves." if idle else ""
    controls.buttons.append(JUST_END_PHASE)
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
    # The nearest body that is waiting is selected next, so that its move takes one click.
    others = sorted(idle, key=lambda b: dist(GRID.center(b.hex), GRID.center(body.hex)))[1:2]
    offers = {move: _offer(state, body, move, tuple(b.id for b in others)) for move in moves}
    entered = Counter(h for move in moves for h in move.hexes if h not in body.hexes)
    for move, offer in offers.items():
        own = [h for h in move.hexes if entered[h] == 1]
        if move.turn and body.kind == TWO_HEX:
            # Its rear swings out to the other side, so the mark goes where it will point, if free.
            ahead = around(move.hexes[0])[move.facing]
            own = [ahead] if ahead in state.setup.sheet and ahead not in state.ground else []
        # A straight move that is cut short shares its one new hex with both swings.
        _mark(state, body, move, offer, own or ([] if move.turn else [move.hexes[0]]), controls)
    controls.panel.insert(1, Row([offer for move, offer in offers.items() if move.turn]))


def _offer(state: State, body: Body, move: BodyMove, then: Selection) -> Offer:
    label, confirm = f"Turn {move.turn}" if move.turn else "Move", ""
    if hits := bodies_hit(state, body, move.entered):
        label += f" and ram {body_names(state, dict.fromkeys(hits))}"
    if not state.setup.sheet.issuperset(move.hexes):
        confirm = "Off the map, it will be lost with everyone on it. Go on?"
    return Offer(label, [move.action(body.id)], then, confirm)


def _mark(
    state: State, body: Body, move: BodyMove, offer: Offer, handles: list[str], controls: Controls
) -> None:
    hits = len(bodies_hit(state, body, move.entered))
    risk = (
        "off the map" if offer.confirm else counted(hits, "collision") if hits else "no collision"
    )
    spot = Spot([offer], f"{offer.label}: {risk}", move.trail, move.hexes)
    controls.spots.update(dict.fromkeys(handles, spot))
    if not handles or (offer.confirm and SIZES[body.kind] == 1):
        return
    warning = "off" if offer.confirm else str(hits or "")
    color, (x, y) = "#ffd0c8" if warning else "#ffffff", GRID.center(handles[0])
    if not move.turn:
        controls.under += border(state.setup.map, move.hexes, color, 0.045)
    else:
        way = dict.fromkeys((*move.trail, handles[0]))
        controls.over.append(arrow([*map(GRID.center, way)], color, 0.06, 0.3))
    if label := f"{move.turn or ''} {warning}".strip():
        size = 0.24 if move.turn else 0.34
        controls.over.append(tag(x, y, label, FIGHT if warning else GO, size=size))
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
    controls.buttons.append(Offer("End phase", [END_PHASE], primary=not missed))
