"""Help for a learner: the expert's hint, and an exercise's goal and buttons."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import dropwhile

from hexnb.board import authoring
from hexnb.board.buttons import Json
from hexnb.board.panels import Panels
from hexnb.board.session import BoardSession
from hexnb.drawing.figures import arrow, pennant
from hexnb.drawing.scene import Poly, Shape, Stamp
from hexnb.engine.actions import Action, several
from hexnb.engine.hexes import names_a_hex
from hexnb.engine.history import Moment
from hexnb.lessons import courses
from hexnb.lessons.record import Key
from hexnb.presenter.common import CHOSEN
from hexnb.presenter.controls import Offer
from hexnb.session.timeline import Timeline


def hint_button(session: BoardSession) -> Offer:
    """Offer to ask the expert, or to do as it has said."""
    if session.hint:
        return Offer("Follow hint", [session.hint.action], role="hint")
    return Offer("Hint", callback=session.ask_hint, role="hint")


def hinted_hexes(session: BoardSession) -> list[str]:
    """Find the hexes that the hint on show is about."""
    return hexes_of(session, session.hint.action) if session.hint else []


def hexes_of(session: BoardSession, action: Action) -> list[str]:
    """Find where an action's unit stands, and then where it is to go or to strike."""
    names = [*several(action.unit)[:1], *(several(action.to) or several(action.target)[:1])]
    hexes = (n if n == action.to or names_a_hex(n) else session.hex_of(n) for n in names)
    return list(dict.fromkeys(filter(None, hexes)))


def hint_marks(session: BoardSession) -> list[Shape]:
    """Point the way of a hint."""
    return pointer(session, hinted_hexes(session), CHOSEN)


def pointer(session: BoardSession, hexes: list[str], color: str) -> list[Shape]:
    """Draw an arrow through some hexes, and frame the last."""
    locate = partial(session.presenter.locate, session.state)
    shapes: list[Shape] = []
    if hexes:
        if hexes[-1] in session.state.map:
            shapes.append(Poly(session.state.map.grid.corners(hexes[-1]), None, color, 0.12))
        if len(hexes) > 1:
            way = list(map(locate, hexes))
            shapes += [arrow(way, "#10151c", 0.15, 0.3), arrow(way, color, 0.1)]
    return shapes


def flags(session: BoardSession) -> list[Stamp]:
    """Draw a flag in each hex that an exercise's goal names."""
    hexes = session.table.exercise.flags if session.table.exercise else authoring.flags(session)
    return [pennant(*session.presenter.locate(session.state, h)) for h in hexes]


def lesson(panels: Panels, download: Callable[[str], None]) -> Json:
    """Describe the strip above an exercise's board. It is empty for a game."""
    session, exercise = panels.session, panels.session.table.exercise
    if exercise is None:
        return authoring.strip(panels, download)
    said = exercise.feedback

    def afresh(solved: bool) -> None:
        session.driver.stop()
        session.mode, session.selected, session.looking = "play", (), None
        (exercise.solve if solved else exercise.reset)()

    is_solved, lead, onward = said.tone == "solved", "", list[Json]()
    if is_solved:
        lead, onward = _onward(panels, exercise.key, said.solved)
    offers = (
        [] if is_solved else [Offer("Check", callback=exercise.check, primary=True, timeless=True)]
    )
    if said.fall:
        show = partial(_show_fall, session, said.fall)
        offers.append(Offer("Show it fail", callback=show, timeless=True))
    if exercise.hints and not is_solved:
        offers.append(Offer("Hint", callback=exercise.hint, timeless=True))
    offers.append(Offer("Reset", callback=partial(afresh, False), timeless=True))
    if exercise.solution and not is_solved:
        told = " Your teacher will see that you looked." if exercise.name else ""
        sure = f"Take back your moves, and play the solution?{told}"
        offers.append(Offer("Show solution", callback=partial(afresh, True), confirm=sure))
    return {
        "goal": exercise.goal,
        "said": {
            "tone": said.tone or ("unsolved" if exercise.problem else ""),
            "text": " ".join(filter(None, (said.text, lead, exercise.problem))),
        },
        "buttons": [*onward, *map(panels.offer, offers)],
    }


def _onward(panels: Panels, key: Key, solved: frozenset[Key]) -> tuple[str, list[Json]]:
    """Say how much of the lesson remains, and describe the button that leads on."""
    if not (here := courses.lesson_of(key)) or key not in solved:
        return "", [panels.offer(replace(o, primary=True)) for o in panels.session.new_game]
    left = [other for other in here.exercises if other not in solved]
    total = len(here.exercises)
    lead = f"That is {total - len(left)} of {total} in this lesson, with {len(left)} to go."
    add = partial(panels.buttons.add, press=lambda: None, primary=True)
    if left:
        is_below = here.exercises.index(left[-1]) > here.exercises.index(key)
        return lead, [add("Next exercise", role="onward", way=1 if is_below else -1)]
    if then := courses.unfinished_from(here, solved):
        link = [add("Next lesson", link=then.link)] if then.link else []
        return f"This lesson's exercises are done. Next comes {then.title}.", link
    return "This course's exercises are all done. Hand in is at the foot of the page.", []


def _show_fall(session: BoardSession, fall: Moment) -> None:
    """Replay the student's orders on other dice. The game itself stays as it is."""
    session.enter("replay")
    session.catch_up()
    session.looking = Timeline.up_to(fall)
    session.to_show = [*dropwhile(lambda m: not any(e.dice for e in m.events), fall.story())]
