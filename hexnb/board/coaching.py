"""Help for a learner: the expert's hint, and an exercise's goal and buttons."""

from functools import partial

from hexnb.board.driver import driver_of
from hexnb.board.panels import Json, Panels
from hexnb.board.session import Desk
from hexnb.drawing.figures import arrow, pennant
from hexnb.drawing.scene import Poly, Shape, Stamp
from hexnb.engine.actions import several
from hexnb.engine.hexes import names_a_hex
from hexnb.presenter.common import CHOSEN
from hexnb.presenter.controls import Offer


def hint_button(desk: Desk) -> Offer:
    """Offer to ask the expert, or to do as it has said."""
    if desk.hint:
        return Offer("Follow hint", [desk.hint.action])
    return Offer("Hint", errand=partial(_ask, desk))


def _ask(desk: Desk) -> None:
    desk.hint = hint = desk.game.hint()
    desk.notice = "aside", f"Hint: {hint.reason}"
    desk.selected = several(hint.action.unit)
    desk.focus = next(reversed(_hinted_hexes(desk)), None)


def _hinted_hexes(desk: Desk) -> list[str]:
    """Find where a hint's unit stands, and then where it is to go or to strike."""
    if not desk.hint:
        return []
    action = desk.hint.action
    names = [*several(action.unit)[:1], *(several(action.to) or several(action.target)[:1])]
    hexes = (n if n == action.to or names_a_hex(n) else desk.hex_of(n) for n in names)
    return list(dict.fromkeys(filter(None, hexes)))


def hint_marks(desk: Desk) -> list[Shape]:
    """Point the way of a hint."""
    locate = partial(desk.presenter.locate, desk.state)
    shapes: list[Shape] = []
    if hexes := _hinted_hexes(desk):
        if hexes[-1] in desk.state.map:
            shapes.append(Poly(desk.state.map.grid.corners(hexes[-1]), None, CHOSEN, 0.12))
        if len(hexes) > 1:
            way = list(map(locate, hexes))
            shapes += [arrow(way, "#10151c", 0.15, 0.3), arrow(way, CHOSEN, 0.1)]
    return shapes


def flags(desk: Desk) -> list[Stamp]:
    """Draw a flag in each hex that an exercise's goal names."""
    hexes = desk.exercise._flags if desk.exercise else ()
    return [pennant(*desk.presenter.locate(desk.state, h)) for h in hexes]


def lesson(panels: Panels) -> Json:
    """Describe the strip above an exercise's board. It is empty for a game."""
    desk, exercise = panels.desk, panels.desk.exercise
    if exercise is None:
        return {}

    def afresh(solved: bool) -> None:
        driver_of(desk.game).stop()
        desk.mode, desk.selected = "play", ()
        (exercise.solve if solved else exercise.reset)()

    offers = [Offer("Check", errand=exercise.check, primary=True)]
    if exercise.hints:
        offers.append(Offer("Hint", errand=exercise.hint))
    offers.append(Offer("Reset", errand=partial(afresh, False)))
    if exercise._solution:
        sure = "Take back your moves, and play the solution?"
        offers.append(Offer("Show solution", errand=partial(afresh, True), confirm=sure))
    tone, text, about = exercise._said
    return {
        "goal": exercise.goal,
        "said": [tone, text] if about in (None, desk.game._moment) else ["", ""],
        "buttons": [panels.offer(offer) for offer in offers],
    }
