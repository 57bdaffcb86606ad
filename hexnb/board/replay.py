"""Replay mode: a timeline through a game's history, as either side or as the umpire."""

from bisect import bisect_right
from functools import partial

from hexnb.board.buttons import Json
from hexnb.board.session import BoardSession
from hexnb.engine.history import lines_of
from hexnb.presenter.controls import Block, Note, Offer, Row
from hexnb.session.rights import Right
from hexnb.session.table import UMPIRE
from hexnb.session.timeline import Timeline


def stops(session: BoardSession) -> list[int]:
    """List the steps to stop at. A rival's secret steps are left out, so none can be counted."""
    return [
        moment.index
        for moment in session.table.timeline.tip.story()
        if not moment.before or not moment.events or session.seat.visible(moment.events)
    ]


def slider(session: BoardSession) -> Json:
    """Describe the timeline."""
    steps = stops(session)
    return {"last": len(steps) - 1, "at": bisect_right(steps, session.table.timeline.now.index) - 1}


def go(session: BoardSession, stop: int) -> None:
    """Show the game at one of the stops."""
    steps, last = stops(session), session.table.timeline.tip.index
    step = last if stop >= len(steps) - 1 else steps[max(0, stop)]
    session.seat.replay(lambda timeline: timeline.at_step(step))


def buttons(session: BoardSession) -> list[Offer]:
    """Offer a step each way, and the two ways out."""
    timeline, at = session.table.timeline, slider(session)["at"]

    def play_on() -> None:
        session.mode = "play"

    def resume() -> None:
        session.seat.replay(lambda timeline: timeline.at_step(timeline.tip.index))
        play_on()

    offers = [
        Offer("Back", callback=partial(go, session, at - 1), timeless=True),
        Offer("Forward", callback=partial(go, session, at + 1), timeless=True),
    ]
    if timeline.now is not timeline.tip:
        offers.append(Offer("Play on from here", callback=play_on))
    return [*offers, Offer("Back to the game", callback=resume, primary=True)]


def panel(session: BoardSession) -> list[Block]:
    """Offer each point of view, and each line that the game has taken."""
    timeline, blocks = session.table.timeline, list[Block]()
    if session.seat.may(Right.LOOK_AS_ANOTHER_SIDE):
        blocks += [Note("Watch as", "title"), Row(_points_of_view(session))]
    if len(lines := lines_of(timeline.tips)) > 1:
        offers = [
            Offer(
                f"Line {n}, to turn {line.turn}",
                callback=partial(session.seat.replay, partial(Timeline.on_line, number=n)),
                primary=n == timeline.line,
            )
            for n, line in enumerate(lines)
        ]
        blocks += [Note("Lines played", "title"), Row(offers)]
    return [*blocks, *session.controls.panel]


def _points_of_view(session: BoardSession) -> list[Offer]:
    setup = session.state.setup
    guarded = setup.has_secrets and not session.table.timeline.tip.state.result

    def look_as(side: str) -> None:
        reveals = guarded and side != session.side
        warning = "The game is not over, and this shows secrets." if reveals else ""
        look = partial(setattr, session, "replay_as", side)
        session.take(Offer("Look anyway", callback=look, confirm=warning))

    return [
        Offer(label, callback=partial(look_as, side), primary=side == session.side)
        for side, label in {**session.presenter.side_labels, UMPIRE: "Umpire"}.items()
        if side in (*setup.sides, UMPIRE)
    ]
