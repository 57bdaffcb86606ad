"""Replay mode: a timeline through a game's history, as either side or as the umpire."""

from bisect import bisect_right
from functools import partial

from hexnb.board import reviewing
from hexnb.board.buttons import Json
from hexnb.board.session import BoardSession
from hexnb.engine.history import Moment, lines_of
from hexnb.presenter.controls import Block, Note, Offer, Row
from hexnb.session.rights import Right
from hexnb.session.table import UMPIRE

NEW_LINE = "You will play on from this earlier position. Replay keeps the game as it was."


def offer(session: BoardSession) -> list[Offer]:
    """Offer to look back, if this seat may."""
    enter = Offer("Replay", callback=partial(session.enter, "replay"), timeless=True)
    return [enter] if session.seat.may(Right.REPLAY) else []


def stops(session: BoardSession) -> list[Moment]:
    """List the steps to stop at. A rival's secret steps are left out, so none can be counted."""
    return [
        moment
        for moment in session.timeline.tip.story()
        if not moment.before or not moment.events or session.seat.visible(moment.events)
    ]


def _at(session: BoardSession, steps: list[Moment]) -> int:
    return bisect_right([moment.index for moment in steps], session.timeline.now.index) - 1


def slider(session: BoardSession) -> Json:
    """Describe the timeline, with the stop at which each turn begins."""
    steps = stops(session)
    turns = {moment.state.turn: n for n, moment in reversed([*enumerate(steps)])}
    marks = sorted([n, turn] for turn, n in turns.items())
    return {"last": len(steps) - 1, "at": _at(session, steps), "turns": marks}


def _look_at(session: BoardSession, stop: int) -> None:
    steps, timeline = stops(session), session.timeline
    moment = timeline.tip if stop >= len(steps) - 1 else steps[max(0, stop)]
    session.looking = timeline.at_step(moment.index)


def go(session: BoardSession, stop: int) -> None:
    """Jump to one of the stops."""
    if session.mode == "replay":
        _look_at(session, stop)
        session.to_show, session.plays_replay = [], False


def _step(session: BoardSession, by: int) -> None:
    _look_at(session, _at(session, stops(session)) + by)
    session.plays_replay = False


def play_phase(session: BoardSession) -> None:
    """Go on to the next phase, and keep playing if there is more."""
    steps, now = stops(session), session.timeline.now.state
    ahead = range(_at(session, steps) + 1, len(steps))
    later = (
        n for n in ahead if (steps[n].state.turn, steps[n].state.phase) != (now.turn, now.phase)
    )
    _look_at(session, next(later, len(steps)))
    session.plays_replay = session.timeline.now is not session.timeline.tip


def buttons(session: BoardSession) -> list[Offer]:
    """Offer the ways through the game, and out. They never move, so a second click is safe."""

    def play() -> None:
        if session.timeline.now is session.timeline.tip:
            go(session, 0)
            session.plays_replay = True
        else:
            play_phase(session)

    def leave() -> None:
        session.looking, session.to_show = None, []
        session.go_live()

    pause = partial(setattr, session, "plays_replay", False)
    is_past = session.timeline.now is not session.timeline.tip
    play_on = Offer("Play on from here", callback=session.go_live, confirm=NEW_LINE * is_past)
    if blunder := reviewing.blunder_here(session):
        play_on = Offer(
            "Try again from here", callback=partial(reviewing.try_again, session, blunder)
        )
    return [
        Offer("Back", callback=partial(_step, session, -1), timeless=True),
        Offer("Pause", callback=pause, timeless=True, role="pause")
        if session.plays_replay
        else Offer("Play", callback=play, timeless=True, role="play"),
        Offer("Forward", callback=partial(_step, session, 1), timeless=True),
        *([play_on] if session.home.may(Right.REWIND) else []),
        Offer("Back to the game", callback=leave, primary=True, timeless=True),
    ]


def panel(session: BoardSession) -> list[Block]:
    """Offer each point of view, and each line that the game has taken."""
    timeline, blocks = session.timeline, reviewing.panel(session)
    if session.seat.may(Right.LOOK_AS_ANOTHER_SIDE):
        blocks += [Note("Watch as", "title"), Row(_points_of_view(session))]
    if len(lines := lines_of(timeline.tips)) > 1:
        offers = [
            Offer(
                f"Line {n}, to turn {line.turn}",
                callback=partial(setattr, session, "looking", timeline.on_line(n)),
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
