"""Replay mode: a timeline through a game's history, as either side or as the umpire."""

from bisect import bisect_right
from functools import partial

from hexnb.board.panels import Json
from hexnb.board.session import BoardSession
from hexnb.engine.events import seen_by
from hexnb.presenter.controls import Block, Note, Offer, Row
from hexnb.session.game import UMPIRE


def stops(session: BoardSession) -> list[int]:
    """List the steps to stop at. A rival's secret steps are left out, so none can be counted."""
    return [
        moment.index
        for moment in session.game._tip.story()
        if session.side == UMPIRE
        or not moment.before
        or not moment.events
        or seen_by(session.side, moment.events)
    ]


def slider(session: BoardSession) -> Json:
    """Describe the timeline."""
    steps = stops(session)
    return {"last": len(steps) - 1, "at": bisect_right(steps, session.game.step) - 1}


def go(session: BoardSession, stop: int) -> None:
    """Show the game at one of the stops."""
    steps = stops(session)
    session.game.step = session.game.last_step if stop >= len(steps) - 1 else steps[max(0, stop)]


def buttons(session: BoardSession) -> list[Offer]:
    """Offer a step each way, and the two ways out."""
    game, at = session.game, slider(session)["at"]

    def resume() -> None:
        game.step, session.mode = game.last_step, "play"

    offers = [
        Offer("Back", callback=partial(go, session, at - 1)),
        Offer("Forward", callback=partial(go, session, at + 1)),
    ]
    if game.step < game.last_step:
        offers.append(
            Offer("Play on from here", callback=partial(setattr, session, "mode", "play"))
        )
    return [*offers, Offer("Back to the game", callback=resume, primary=True)]


def panel(session: BoardSession) -> list[Block]:
    """Offer each point of view, and each line that the game has taken."""
    game = session.game
    guarded = session.state.setup.has_secrets and not game._tip.state.result

    def look_as(side: str) -> None:
        warning = "The game is not over, and this shows secrets." * (
            guarded and side != session.side
        )
        look = partial(setattr, session, "replay_as", side)
        session.take(Offer("Look anyway", callback=look, confirm=warning))

    eyes = [
        Offer(label, callback=partial(look_as, side), primary=side == session.side)
        for side, label in {**session.presenter.side_labels, UMPIRE: "Umpire"}.items()
        if side in (*game.sides, UMPIRE)
    ]
    blocks: list[Block] = [Note("Watch as", "title"), Row(eyes)]
    if len(lines := game.lines) > 1:
        offers = [
            Offer(
                f"Line {n}, to turn {line.turn}",
                callback=partial(setattr, game, "line", n),
                primary=n == game.line,
            )
            for n, line in enumerate(lines)
        ]
        blocks += [Note("Lines played", "title"), Row(offers)]
    return [*blocks, *session.controls.panel]
