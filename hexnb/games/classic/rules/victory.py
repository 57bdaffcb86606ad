"""Losses, points, and the ways that a game ends."""

from collections.abc import Iterable

from hexnb.engine.events import Event
from hexnb.engine.state import Result, Score
from hexnb.engine.words import counted, decimal, listed
from hexnb.games.classic.rules.design import titled
from hexnb.games.classic.rules.state import State, Step, Unit

RULE = "Victory"


def bounty(state: State, unit: Unit) -> int:
    """Give the points for eliminating a unit."""
    return state.setup.box.victory.per_unit + state.counter(unit).points


def eliminate(step: Step, unit: Unit, why: str, rule: str, victor: str | None = None) -> None:
    """Take a unit out of play. With no victor named, each of its enemies scores."""
    state = step.state
    step.drop(unit.id)
    text = f"{state.name(unit)} {why}."
    step.log("destroyed", text, rule, unit.side, units=[unit.id], path=[unit.hex])
    victors = [victor] if victor else [s for s in state.setup.sides if s != unit.side]
    for side in victors:
        step.award(side, bounty(state, unit))
    if state.counter(unit).vital and unit.side not in step.state.beaten:
        step.set(beaten=(*step.state.beaten, unit.side))


def with_holders(state: State) -> State:
    """Note who stands in each objective."""
    objectives, held = state.setup.objectives, state.held
    for unit in state.units.values():
        if unit.hex in objectives and held.get(unit.hex) != unit.side:
            standing = {h: state.at[h][0].side for h in objectives if h in state.at}
            return state.evolve(held=held | standing)
    return state


def hex_points(state: State, side: str) -> int:
    """Count the points for the objectives that a side holds."""
    return sum(n for h, n in state.setup.box.victory.hexes.items() if state.held.get(h) == side)


def points_due(state: State, side: str) -> int:
    """Count the points for objectives that the end of the game has yet to add to a score."""
    return 0 if state.result or state.setup.box.victory.every_turn else hex_points(state, side)


def sudden_death(step: Step) -> None:
    """End the game if a vital unit is lost, a side stands alone, or one has enough points."""
    state = step.state
    terms, sides = state.setup.box.victory, state.setup.sides
    if state.beaten:
        why = f"{listed(map(titled, state.beaten))} lost a vital unit"
        _finish(step, [side for side in sides if side not in state.beaten], why)
    elif terms.sudden_points and max(state.score.values()) >= terms.sudden_points:
        _by_points(step)
    elif terms.last_standing:
        coming = {state.setup.counters[arrival.kind].side for arrival in state.coming}
        left = [side for side in sides if side in coming or state.fronts[side].friends]
        if len(left) < 2:
            _finish(step, left, "no enemy is left")


def end_turn(step: Step) -> None:
    """Score the objectives if that is due, and end the game if that is."""
    step.state = state = with_holders(step.state)
    setup, limit = state.setup, state.setup.scenario.turn_limit
    terms, ends = setup.box.victory, setup.scenario.victory
    is_last = ends and limit is not None and state.turn >= limit
    for side in setup.sides:
        if (terms.every_turn or is_last) and (points := hex_points(state, side)):
            step.award(side, points)
            held = [h for h, n in terms.hexes.items() if n and state.held.get(h) == side]
            places = listed(map(setup.place_name, held))
            text = f"{counted(points, 'point')} to {titled(side)} for {places}."
            step.log("score", text, RULE, side, path=held)
    for side, hexes in terms.sudden_hexes.items():
        if ends and hexes and all(state.held.get(h) == side for h in hexes):
            _finish(step, [side], f"this side holds {listed(map(setup.place_name, hexes))}")
            return
    if is_last:
        _by_points(step)


def points_in(event: Event) -> int:
    """Read how much a score for objectives in the log came to."""
    number = event.text.partition(" ")[0]
    return int(number) if number.removeprefix("-").isdecimal() else 0


def _by_points(step: Step) -> None:
    score, tie = step.state.score, step.state.setup.box.victory.tie
    best = [side for side, points in score.items() if points == max(score.values())]
    why = _standing(score.values())
    if len(best) > 1 and tie in best:
        best, why = [tie], f"{why}, and a tie goes to {titled(tie)}"
    _finish(step, best if len(best) < len(score) else [], why)


def _standing(scores: Iterable[Score]) -> str:
    return f"the score is {' to '.join(map(decimal, sorted(scores, reverse=True)))}"


def _finish(step: Step, winners: list[str], why: str) -> None:
    verdict = f"Victory for {listed(map(titled, winners))}" if winners else "A draw"
    step.finish(Result(tuple(winners), f"{verdict}: {why}."), RULE)
