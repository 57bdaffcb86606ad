"""The box above the log: the goal, the last battle or enemy turn, or what the log was asked."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice

from hexnb.board import citations
from hexnb.board.buttons import Json
from hexnb.board.panels import Panels
from hexnb.board.session import RECENT, BoardSession
from hexnb.engine.events import Event
from hexnb.engine.history import Moment
from hexnb.engine.rules import to_act
from hexnb.presenter.controls import Note
from hexnb.presenter.scenes import keyframes

_MOST_ROLLS = 6


def notable(session: BoardSession, events: Iterable[Event]) -> list[Event]:
    """Keep the losses, and whatever else the game has a player told of."""
    kinds = (*session.presenter.losses, *session.presenter.reported)
    return [event for event in events if event.kind in kinds]


def battle_card(panels: Panels, event: Event) -> Json | None:
    """Describe the card of a battle that has been fought on this line."""
    session = panels.session
    for moment in session.timeline.now.back():
        before = (moment.before or moment).state
        for state, events in keyframes(moment):
            if any(event is e or event is e.cover for e in events):
                card = session.presenter.battle(session.seat.observe(before), event)
                return {**panels.blocks([card])[0], "dice": panels.dice(event)} if card else None
            before = state
    return None


def _doers(session: BoardSession, moment: Moment) -> set[str]:
    """Name the sides that chose to move or to fight in a step."""
    kinds = {*session.presenter.moves, *session.presenter.fights} - {"retreat"}
    return {e.side for e in session.seat.visible(moment.events) if e.side and e.kind in kinds}


def enemy_turn(session: BoardSession) -> list[Moment]:
    """Find the steps of the last turn in which another side moved or fought, oldest first."""
    steps: list[Moment] = []
    turn = None
    for moment in islice(session.timeline.now.back(), 2 * RECENT):
        doers = _doers(session, moment)
        if not moment.before or (turn and moment.before.state.turn < turn):
            break
        if doers == {session.side} or not moment.actions:
            if turn:
                break
            steps = []
            continue
        turn = turn or (moment.before.state.turn if doers else None)
        steps.append(moment)
    return steps[::-1] if turn else []


def describe(panels: Panels, enemy: Sequence[Moment]) -> Json | None:
    """Describe the box, unless there is nothing to tell or it has been closed."""
    session = panels.session
    if isinstance(session.opened, str):
        blocks = panels.blocks(citations.explain(session, session.opened))
        return _box(panels, f"Rule: {session.opened}", blocks, [], None)
    if session.opened and (card := battle_card(panels, session.opened)):
        return _box(panels, f"Battle, turn {session.opened.turn}", [card], [], None)
    if session.mode == "edit":
        return None
    if session.acting and enemy and enemy[-1] is session.timeline.now:
        told = notable(session, session.seat.visible(e for m in enemy for e in m.events))
        if told:
            return _box(panels, "Since your last move", [], told, told[-1])
    latest = _since_last_order(session)
    fights = [event for event in latest if event.kind in session.presenter.fights]
    if fights and (card := battle_card(panels, fights[-1])):
        after = latest[max(n for n, event in enumerate(latest) if event is fights[-1]) :]
        return _box(panels, "The last battle", [card], notable(session, after), fights[-1])
    rolls = [event for event in session.latest if event.dice][-_MOST_ROLLS:]
    if _is_opening(session):
        scenario = session.state.setup.scenario
        goal = session.presenter.goal(session.state, session.side)
        notes = [Note(f"Goal: {goal}", "title")]
        notes += [Note(scenario.about)] if scenario.about != goal else []
        box = _box(panels, scenario.title, panels.blocks(notes), [], scenario)
        return box and {**box, "opening": True}
    return _box(panels, "The dice", [], rolls, rolls[-1]) if rolls else None


def _is_opening(session: BoardSession) -> bool:
    """Say whether a game that can be won waits for this side's first order."""
    state, side = session.state, session.side
    is_game = state.setup.scenario.victory and not session.table.exercise
    if not (is_game and session.acting and state.turn == 1 and side in state.setup.sides):
        return False
    steps = session.timeline.now.back()
    return not any(m.actions and m.before and to_act(m.before.state) == side for m in steps)


def _since_last_order(session: BoardSession) -> tuple[Event, ...]:
    """Collect the events of the last step, and of any that it only answered."""
    steps = 0
    for moment in session.timeline.now.back():
        steps += 1
        if not (moment.before and moment.before.state.stack[-1:] and moment.actions):
            break
        if not moment.before.state.stack[-1].reaction and session.seat.visible(moment.events):
            break
    return session.events(steps)


def _box(
    panels: Panels, title: str, blocks: list[Json], lines: Sequence[Event], about: object
) -> Json | None:
    """Make the box. Once it is closed, it stays so for as long as it is `about` the same event."""
    session = panels.session
    if about and about is session.closed:
        return None
    close = panels.buttons.add("Close", partial(_close, session, about), timeless=True)
    return {"title": title, "blocks": blocks, "lines": [*map(panels.entry, lines)], "close": close}


def _close(session: BoardSession, about: object) -> None:
    session.opened, session.closed = None, about or session.closed
