"""The computer's seats: asking a bot, and playing its answer if the game has not moved on."""

from collections.abc import Callable
from typing import NamedTuple

from hexnb.engine.actions import STOP, Action
from hexnb.engine.errors import HexnbError, HouseRuleFailed, IllegalAction
from hexnb.engine.history import BOT, Moment
from hexnb.engine.rules import to_act
from hexnb.engine.view import well_formed
from hexnb.players.bots import OnPosition
from hexnb.session.rights import Right
from hexnb.session.seat import Seat
from hexnb.session.table import Players, Stale, Table

# Far above any real phase; it stops a bot that goes round in circles.
MOST_ACTIONS_A_PHASE = 5000


class Answer(NamedTuple):
    """What a bot chose, and the revision of the table that it was looking at."""

    seat: Seat
    action: Action
    revision: int


def is_due(table: Table) -> bool:
    """Say whether a computer seat is to act."""
    return to_act(table.timeline.now.state) in table.players and not table.halted


def ask(table: Table, players: Players | None = None) -> Answer | None:
    """Get the choice of the computer seat that is to act, if one is. It thinks without the lock."""
    with table.lock:
        now, revision = table.timeline.now, table.revision
        side = to_act(now.state) or ""
        player = (table.players if players is None else players).get(side)
        if player is None or table.halted:
            return None
        seat = Seat(table, side, Right.PLAY, player if isinstance(player, str) else BOT)
        nobody_watches = len(table.players) == len(now.state.setup.sides)
        if nobody_watches and now.state.stack[-1].offers_stop(now.state):
            return Answer(seat, STOP, revision)
        bot: Callable[..., object] = (
            table.definition.players[player] if isinstance(player, str) else player
        )
        question = seat.question(with_actions=not isinstance(bot, OnPosition) or bot.reads_actions)
    _check_progress(now, side)
    now.state.setup.check_house_rules()
    try:
        action = bot(*question)
    except HouseRuleFailed:
        raise
    except Exception as error:
        raise HexnbError(f"The player for {side} failed with {error!r}.") from error
    if not isinstance(action, Action):
        raise HexnbError(f"The player for {side} must return an action, not {action!r}.")
    if action.kind == STOP.kind:
        raise IllegalAction(f"The player for {side} chose {action}. Only a person may stop a game.")
    return Answer(seat, well_formed(question[0], action), revision)


def _check_progress(now: Moment, side: str) -> None:
    if now.index and now.index % MOST_ACTIONS_A_PHASE == 0:
        then = now.at(now.index - MOST_ACTIONS_A_PHASE).state
        if (then.turn, then.phase) == (now.state.turn, now.state.phase):
            raise HexnbError(f"The player for {side} is going in circles in {then.phase}.")


def play(answer: Answer) -> None:
    """Play an answer, or drop it if someone else has changed the game in the meantime."""
    seat, action, revision = answer
    try:
        seat.play((action,), revision)
    except Stale:
        pass
    except HexnbError as error:
        # If the revision has moved, the action was played and it was an observer that failed.
        if seat.table.revision != revision or isinstance(error, HouseRuleFailed):
            raise
        reason, rule = getattr(error, "reason", error), getattr(error, "rule", "")
        raise IllegalAction(f"The player for {seat.side} chose {action}. {reason}", rule) from error


def autoplay(table: Table, stop: int | None = None) -> None:
    """Let the computer act until a person must decide, the game ends or turn `stop` begins."""
    while (stop is None or table.timeline.now.state.turn < stop) and (answer := ask(table)):
        play(answer)
