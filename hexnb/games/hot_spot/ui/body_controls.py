"""Clicks on bodies: each legal move as a ghost outline, and the engineers' rolls."""

from collections import Counter

from hexnb.drawing.figures import arrow, border, tag
from hexnb.drawing.scene import Circle
from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.words import counted, listed
from hexnb.games.hot_spot.rules.body_paths import BodyMove, Helm
from hexnb.games.hot_spot.rules.components import CENTRAL, GRID, SIZES, TRIANGLE, around
from hexnb.games.hot_spot.rules.crustal_movement import movable, why_not_move
from hexnb.games.hot_spot.rules.engineers import TAKE, Control
from hexnb.games.hot_spot.rules.state import Body, State, body_name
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
    courses = Helm(state, body).courses()
    controls.hint = (
        "Click a marked hex. A red number counts that move's collisions."
        if courses
        else "It is boxed in."
    )
    entered = Counter(h for course in courses for h in course.hexes if h not in body.hexes)
    for course in courses:
        own = [h for h in course.hexes if entered[h] == 1]
        # A straight move that is cut short shares its one new hex with both swings.
        _mark(state, body, course, own or ([] if course.turn else [course.hexes[0]]), controls)
    turns = [_offer(state, body, course) for course in courses if course.turn]
    controls.panel.insert(1, Row(turns))


def _offer(state: State, body: Body, course: BodyMove) -> Offer:
    leaves = any(h not in state.setup.map for h in course.hexes)
    confirm = "Off the map, it will be lost with everyone on it. Go on?" if leaves else ""
    return Offer(
        f"Turn {course.turn}" if course.turn else "Move", [course.action(body)], (), confirm
    )


def _mark(
    state: State, body: Body, course: BodyMove, handles: list[str], controls: Controls
) -> None:
    offer = _offer(state, body, course)
    others = listed(body_name(state, name) for name in dict.fromkeys(course.hits))
    tip = (
        f"{counted(len(course.hits), 'collision')} with {others}" if course.hits else "no collision"
    )
    spot = Spot(
        [offer],
        f"{offer.label}: {'off the map' if offer.confirm else tip}",
        course.trail,
        course.hexes,
    )
    controls.spots.update(dict.fromkeys(handles, spot))
    if not handles or (offer.confirm and SIZES[body.kind] == 1):
        return
    color = "#ffd0c8" if course.hits or offer.confirm else "#ffffff"
    controls.under += border(state.setup.map, course.hexes, color, 0.045)
    if course.turn and body.kind != TRIANGLE:
        # A swing's new hex is on the outside of the turn, so show where the front will point.
        heading = GRID.center(course.hexes[0]), GRID.center(around(course.hexes[0])[course.facing])
        controls.over.append(arrow(heading, color, 0.05, 0.35))
    x, y = GRID.center(handles[0])
    if course.hits or offer.confirm:
        controls.over.append(
            tag(x, y, "off" if offer.confirm else str(len(course.hits)), FIGHT, size=0.34)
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
