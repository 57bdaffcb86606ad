"""How a game ends (HN-43): the last turn, an empty field, a bomb or a whim."""

from collections.abc import Mapping

from hexnb.engine.state import Result, Score
from hexnb.engine.words import decimal, listed
from hexnb.games.hnakra_wars.rules.components import HNAKRA, Counter
from hexnb.games.hnakra_wars.rules.state import State, Step

_POINTS = "points"


def standings(state: State) -> str:
    """Give the scores in words."""
    return _tally({side: state.score[side] for side in state.setup.sides})


def _tally(counts: Mapping[str, Score]) -> str:
    return ", ".join(f"{side.capitalize()} {decimal(count)}" for side, count in counts.items())


def _measures(state: State, side: str) -> dict[str, Score]:
    """HN-23, HN-55: a hunt has tie-breaks, and the Short Scenario counts only unaided kills."""
    points = {_POINTS: state.score[side]}
    unshared: dict[str, Score] = {"unshared kills": state.unshared.get(side, 0)}
    if state.setup.terms["hunt"]:
        return {**points, **unshared, "hrossa alive": len(state.squad(side))}
    return unshared if state.setup.terms["doomsday"] else points


def merit(state: State, side: str) -> Score:
    """Give what a side is judged by, before any tie-break."""
    return next(iter(_measures(state, side).values()))


def _contest(state: State) -> tuple[list[str], str, dict[str, Score]]:
    """Give the best sides, the last measure to part them from others, and the counts of it."""
    best = [side for side in state.setup.sides if side not in state.conceded]
    measures = {side: _measures(state, side) for side in best}
    decider, deciding = _POINTS, {}
    for measure in measures[best[0]]:
        counts = {side: measures[side][measure] for side in best}
        best = [side for side in best if counts[side] == max(counts.values())]
        if len(best) < len(counts):
            decider, deciding = measure, counts
    return best, decider, deciding


def leaders(state: State) -> tuple[str, ...]:
    """Name those who would win if the game ended now."""
    best, _, deciding = _contest(state)
    scored = merit(state, best[0]) > 0
    # Level all round is a draw, though a hunt's rivals share the win. Alone, one must score.
    return tuple(best) if deciding or (state.setup.terms["hunt"] if best[1:] else scored) else ()


def decide(step: Step, why: str, rule: str) -> None:
    """HN-43: end the game in favor of the leaders. If points did not decide it, say what did."""
    state, winners = step.state, leaders(step.state)
    names = listed(side.capitalize() for side in winners)
    verdict = f"{names} {'share the win' if winners[1:] else 'wins'}" if winners else "Nobody wins"
    reason = f"{why} {verdict}: {standings(state)}."
    _, decider, counts = _contest(state)
    if decider != _POINTS:
        hunt = state.setup.terms["hunt"]
        how = f"The tie-break is most {decider}" if hunt else f"Only {decider} count"
        reason += f" {how}: {_tally(counts)}."
        rule += ", HN-55" if hunt else ", HN-23"
    step.finish(Result(winners, reason), rule)


def end_of_turn(step: Step) -> None:
    """HN-43: the tests at the end of a turn."""
    state, setup = step.state, step.state.setup
    if not setup.scenario.victory:
        return
    due = _due(state)
    hrossa = state.hrossa or any(counter.is_hross for counter in due)
    hneraki = state.hneraki or any(counter.like == HNAKRA for counter in due)
    if setup.scenario.turn_limit and state.turn >= setup.scenario.turn_limit:
        decide(step, "Time is up.", "HN-43")
    elif not hrossa:
        decide(step, "No hross is left.", "HN-43")
    elif not hneraki and setup.terms["attacks"] and not setup.terms["hunt"]:
        decide(step, "Every hnakra is dead.", "HN-43")


def _due(state: State) -> list[Counter]:
    """List the counters that have yet to arrive, and will before time is up."""
    setup = state.setup
    return [
        counter
        for entry in setup.scenario.arrivals
        if state.turn < entry["arrives"] <= (setup.scenario.turn_limit or entry["arrives"])
        for counter in [setup.counters[entry["kind"]]]
        if not counter.is_hross or entry.get("side", setup.sides[0]) not in state.conceded
    ]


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
