"""The result screen: who won and why, the score by source and over time, and what to do next."""

from collections.abc import Mapping
from functools import partial
from typing import TypeVar

from hexnb.board import replay, reviewing
from hexnb.board.buttons import Json
from hexnb.board.panels import Panels
from hexnb.engine.state import Result
from hexnb.engine.words import listed
from hexnb.presenter.controls import Offer
from hexnb.session.rights import Right

T = TypeVar("T")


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
    if result.winners and panels.session.table.company and (own := panels.session.home.side):
        return "You win" if own in result.winners else "You lose"
    winners = listed(panels.session.presenter.side_labels[side] for side in result.winners)
    return f"Victory: {winners}" if winners else "A draw" if result.finished else "Play has stopped"


def _offers(panels: Panels) -> list[Offer]:
    session, offers = panels.session, []
    players, names, sides = session.table.players, session.table.names, session.state.setup.sides

    def turned(seats: Mapping[str, T], by: int) -> dict[str, T]:
        return {sides[sides.index(side) - by]: who for side, who in seats.items()}

    def again(by: int) -> None:
        rematch = session.table.rematch(turned(players, by))
        rematch.name_people(turned(names, by))
        session.open(rematch)
        session.driver.start(session.report)

    if session.rematch:
        offers.append(Offer("Rematch", callback=session.rematch, primary=True))
    elif session.home.may(Right.EDIT):
        offers.append(Offer("Rematch", callback=partial(again, 0), primary=True))
        # In a room, each link keeps its side.
        if turned(players, 1) != players and not session.driver.loop:
            offers.append(Offer("Swap sides", callback=partial(again, 1)))
    close = Offer("See the map", callback=partial(setattr, session, "sees_result", False))
    return [*offers, *reviewing.offer(session), *replay.offer(session), *session.new_game, close]
