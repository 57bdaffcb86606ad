"""Replay mode: a timeline through a game's history, as either side or as the umpire."""

from bisect import bisect_right
from functools import partial

from hexnb.board.panels import Json
from hexnb.board.session import Desk
from hexnb.engine.events import seen_by
from hexnb.presenter.controls import Block, Note, Offer, Row
from hexnb.session.game import UMPIRE


def stops(desk: Desk) -> list[int]:
    """List the steps to stop at. A rival's secret steps are left out, so none can be counted."""
    return [
        moment.index
        for moment in desk.game._tip.story()
        if desk.side == UMPIRE
        or not moment.before
        or not moment.events
        or seen_by(desk.side, moment.events)
    ]


def slider(desk: Desk) -> Json:
    """Describe the timeline."""
    steps = stops(desk)
    return {"last": len(steps) - 1, "at": bisect_right(steps, desk.game.step) - 1}


def go(desk: Desk, stop: int) -> None:
    """Show the game at one of the stops."""
    steps = stops(desk)
    desk.game.step = desk.game.last_step if stop >= len(steps) - 1 else steps[max(0, stop)]


def buttons(desk: Desk) -> list[Offer]:
    """Offer a step each way, and the two ways out."""
    game, at = desk.game, slider(desk)["at"]

    def resume() -> None:
        game.step, desk.mode = game.last_step, "play"

    offers = [
        Offer("Back", errand=partial(go, desk, at - 1)),
        Offer("Forward", errand=partial(go, desk, at + 1)),
    ]
    if game.step < game.last_step:
        offers.append(Offer("Play on from here", errand=partial(setattr, desk, "mode", "play")))
    return [*offers, Offer("Back to the game", errand=resume, primary=True)]


def panel(desk: Desk) -> list[Block]:
    """Offer each point of view, and each line that the game has taken."""
    game = desk.game
    guarded = desk.state.box.has_secrets and not game._tip.state.result

    def look_as(side: str) -> None:
        warning = "The game is not over, and this shows secrets." * (guarded and side != desk.side)
        look = partial(setattr, desk, "replay_as", side)
        desk.take(Offer("Look anyway", errand=look, confirm=warning))

    eyes = [
        Offer(label, errand=partial(look_as, side), primary=side == desk.side)
        for side, label in {**desk.presenter.side_labels, UMPIRE: "Umpire"}.items()
        if side in (*game.sides, UMPIRE)
    ]
    blocks: list[Block] = [Note("Watch as", "title"), Row(eyes)]
    if len(lines := game.lines) > 1:
        offers = [
            Offer(
                f"Line {n}, to turn {line.turn}",
                errand=partial(setattr, game, "line", n),
                primary=n == game.line,
            )
            for n, line in enumerate(lines)
        ]
        blocks += [Note("Lines played", "title"), Row(offers)]
    return [*blocks, *desk.controls.panel]
