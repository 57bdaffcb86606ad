"""Help for a learner: the expert's hint, and an exercise's goal and buttons."""

from functools import partial

from hexnb.board.buttons import Json
from hexnb.board.panels import Panels
from hexnb.board.session import BoardSession
from hexnb.drawing.figures import arrow, pennant
from hexnb.drawing.scene import Poly, Shape, Stamp
from hexnb.engine.actions import several
from hexnb.engine.hexes import names_a_hex
from hexnb.presenter.common import CHOSEN
from hexnb.presenter.controls import Offer


def hint_button(session: BoardSession) -> Offer:
    """Offer to ask the expert, or to do as it has said."""
    if session.hint:
        return Offer("Follow hint", [session.hint.action], role="hint")
    return Offer("Hint", callback=session.ask_hint, role="hint")


def hinted_hexes(session: BoardSession) -> list[str]:
    """Find where a hint's unit stands, and then where it is to go or to strike."""
    if not session.hint:
        return []
    action = session.hint.action
    names = [*several(action.unit)[:1], *(several(action.to) or several(action.target)[:1])]
    hexes = (n if n == action.to or names_a_hex(n) else session.hex_of(n) for n in names)
    return list(dict.fromkeys(filter(None, hexes)))


def hint_marks(session: BoardSession) -> list[Shape]:
    """Point the way of a hint."""
    locate = partial(session.presenter.locate, session.state)
    shapes: list[Shape] = []
    if hexes := hinted_hexes(session):
        if hexes[-1] in session.state.map:
            shapes.append(Poly(session.state.map.grid.corners(hexes[-1]), None, CHOSEN, 0.12))
        if len(hexes) > 1:
            way = list(map(locate, hexes))
            shapes += [arrow(way, "#10151c", 0.15, 0.3), arrow(way, CHOSEN, 0.1)]
    return shapes


def flags(session: BoardSession) -> list[Stamp]:
    """Draw a flag in each hex that an exercise's goal names."""
    hexes = session.table.exercise.flags if session.table.exercise else ()
    return [pennant(*session.presenter.locate(session.state, h)) for h in hexes]


def lesson(panels: Panels) -> Json:
    """Describe the strip above an exercise's board. It is empty for a game."""
    session, exercise = panels.session, panels.session.table.exercise
    if exercise is None:
        return {}

    def afresh(solved: bool) -> None:
        session.driver.stop()
        session.mode, session.selected, session.looking = "play", (), None
        (exercise.solve if solved else exercise.reset)()

    offers = [Offer("Check", callback=exercise.check, primary=True, timeless=True)]
    if exercise.hints:
        offers.append(Offer("Hint", callback=exercise.hint))
    offers.append(Offer("Reset", callback=partial(afresh, False), timeless=True))
    if exercise.solution:
        sure = "Take back your moves, and play the solution?"
        offers.append(Offer("Show solution", callback=partial(afresh, True), confirm=sure))
    tone, text = exercise.feedback
    return {
        "goal": exercise.goal,
        "said": {"tone": tone, "text": text},
        "buttons": [panels.offer(offer) for offer in offers],
    }
