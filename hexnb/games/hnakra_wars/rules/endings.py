"""How a game ends (HN-43): the last turn, an empty field, a bomb or a whim."""

from hexnb.engine.state import Result, Score
from hexnb.engine.words import decimal, listed
from hexnb.games.hnakra_wars.rules.state import State, Step


def standings(state: State) -> str:
    """Give the scores in words."""
    return ", ".join(
        f"{side.capitalize()} {decimal(state.score[side])}" for side in state.setup.sides
    )


def _rank(state: State, side: str) -> tuple[Score, ...]:
    """HN-23, HN-55: a hunt has tie-breaks, and the Short Scenario counts only unaided kills."""
    unshared = state.unshared.get(side, 0)
    if state.setup.terms["hunt"]:
        return state.score[side], unshared, len(state.squad(side))
    return (unshared if state.setup.terms["doomsday"] else state.score[side],)


def leaders(state: State) -> tuple[str, ...]:
    """Name those who would win if the game ended now."""
    sides = [side for side in state.setup.sides if side not in state.conceded]
    best = max(_rank(state, side) for side in sides)
    winners = tuple(side for side in sides if _rank(state, side) == best)
    # Level all round is a draw, though a hunt's rivals share the win. Alone, one must score.
    if len(winners) == len(sides) and not (state.setup.terms["hunt"] if sides[1:] else best[0] > 0):
        return ()
    return winners


def decide(step: Step, why: str, rule: str) -> None:
    """HN-43: end the game in favor of the leaders."""
    state, winners = step.state, leaders(step.state)
    names = listed(side.capitalize() for side in winners)
    verdict = f"{names} {'share the win' if winners[1:] else 'wins'}" if winners else "Nobody wins"
    step.finish(Result(winners, f"{why} {verdict}: {standings(state)}."), rule)


def end_of_turn(step: Step) -> None:
    """HN-43: the tests at the end of a turn."""
    state, setup = step.state, step.state.setup
    if not setup.scenario.victory:
        return
    if setup.scenario.turn_limit and state.turn >= setup.scenario.turn_limit:
        decide(step, "Time is up.", "HN-43")
    elif not state.hrossa:
        decide(step, "No hross is left.", "HN-43")
    elif not state.hneraki and setup.terms["attacks"] and not setup.terms["hunt"]:
        decide(step, "Every hnakra is dead.", "HN-43")


def long_enough(state: State) -> bool:
    """HN-44: say whether a game with no turn limit has gone on long enough for computers."""
    scenario = state.setup.scenario
    return (
        scenario.victory
        and not scenario.turn_limit
        and state.turn >= state.setup.terms["long-enough"]
    )


def stop(step: Step) -> None:
    """HN-43: the players may stop when they feel like it."""
    reason = f"They call it a day on turn {step.state.turn}: {standings(step.state)}."
    step.set(orders={})
    step.finish(Result((), reason, finished=False), "HN-43")
