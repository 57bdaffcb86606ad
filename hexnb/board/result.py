"""The result screen: who won and why, the score by source and over time, and what to do next."""

from functools import partial

from hexnb.board import replay, reviewing
from hexnb.board.buttons import Json
from hexnb.board.panels import Panels
from hexnb.engine.state import Result
from hexnb.engine.words import listed
from hexnb.presenter.controls import Offer
from hexnb.session.rights import Right
from hexnb.session.table import Players


def describe(panels: Panels, result: Result) -> Json:
    """Describe the screen."""
    session, presenter = panels.session, panels.session.presenter
    state, sides = session.state, session.state.setup.sides
    points = session.timeline.now.turn_by_turn()
    seen = [session.seat.observe(then) for _, then in points]
    sources = presenter.score_sources(state, session.events(None))
    return {
        "headline": _headline(panels, result),
        "reason": result.reason,
        "colors": [presenter.side_colors[side] for side in result.winners],
        "sources": panels.blocks([sources] if sources else []),
        "chart": {
            "title": f"{presenter.standing_title} after each turn",
            "turns": [turn for turn, _ in points],
            "series": [
                {
                    "name": presenter.side_labels[side],
                    "color": presenter.side_colors[side],
                    "values": [round(presenter.standing(then, side), 2) for then in seen],
                }
                for side in sides
            ],
        },
        "buttons": [panels.offer(offer) for offer in _offers(panels)],
    }


def _headline(panels: Panels, result: Result) -> str:
    winners = listed(panels.session.presenter.side_labels[side] for side in result.winners)
    return f"Victory: {winners}" if winners else "A draw" if result.finished else "Play has stopped"


def _offers(panels: Panels) -> list[Offer]:
    session, offers = panels.session, []
    players, sides = session.table.players, session.state.setup.sides

    def again(seats: Players) -> None:
        session.open(session.table.rematch(seats))
        session.driver.start(session.report)

    if session.home.may(Right.EDIT):
        offers.append(Offer("Rematch", callback=partial(again, {**players}), primary=True))
        swapped = {sides[sides.index(side) - 1]: player for side, player in players.items()}
        if swapped != players:
            offers.append(Offer("Swap sides", callback=partial(again, swapped)))
    close = Offer("See the map", callback=partial(setattr, session, "sees_result", False))
    return [*offers, *reviewing.offer(session), *replay.offer(session), *session.new_game, close]
