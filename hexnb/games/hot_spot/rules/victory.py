"""Victory (5.0)."""

from operator import attrgetter

from hexnb.engine.state import Result
from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules import stalemate
from hexnb.games.hot_spot.rules.components import SIDES, TECHNOCRAT, ZIEGLER
from hexnb.games.hot_spot.rules.geography import CENTRAL, ISLAND
from hexnb.games.hot_spot.rules.state import State, Step
from hexnb.games.hot_spot.rules.unit_paths import steps_from

_KIND = attrgetter("kind")


def central_taken(step: Step) -> None:
    """5.0, 15.5: control of Central Crustal wins at once."""
    if step.state.setup.scenario.victory:
        reason = "The Technocrat wins: an engineer has taken control of Central Crustal."
        step.finish(Result((TECHNOCRAT,), reason), "5.0")


def engineers_gone(step: Step) -> None:
    """5.0: Ziegler wins the moment the last engineer dies, unless another is still to come."""
    state, engineers = step.state, step.state.setup.engineers
    gone = engineers.isdisjoint(map(_KIND, state.units.values()))
    if gone and state.setup.scenario.victory and engineers.isdisjoint(state.to_come()):
        step.finish(Result((ZIEGLER,), "Ziegler wins: every engineer has been eliminated."), "5.0")


def hold_on_central(state: State) -> dict[str, int]:
    """Say who leads, for want of points: the hexes of Central held, and all for the winner."""
    central = state.setup.geography.central
    if state.result and state.result.winners:
        return {side: len(central) if side in state.result.winners else 0 for side in SIDES}
    return occupied(state)


def occupied(state: State) -> dict[str, int]:
    """Count the hexes of Central Crustal in which each side has a unit."""
    central = state.setup.geography.central
    return {side: sum(h in state.heights[side] for h in central) for side in SIDES}


def _hopeless(state: State) -> str | None:
    """HO-59: the ways in which Ziegler would win by doing nothing."""
    raiders = [unit for unit in state.units.values() if unit.side == TECHNOCRAT]
    guarded = any(unit.side == ZIEGLER for unit in state.riders(CENTRAL))
    if guarded and all(map(state.is_engineer, raiders)) and not state.attack_of(raiders):
        return "only engineers are left, and they cannot clear Central Crustal"
    if state.platforms:
        return None
    linked = steps_from(state, (unit.hex for unit in raiders if state.is_engineer(unit)))
    bodies = {state.ground[h] for h in linked} - {ISLAND}
    if CENTRAL in bodies or not all(state.bodies[name].neutralized for name in bodies):
        return None
    return (
        f"the engineers are marooned on {'crustals' if bodies else 'islands'} that can never move"
    )


def end_of_turn(step: Step) -> None:
    """5.0, HO-53, HO-60: the tests that come after the break-ups."""
    state = stalemate.after_turn(step.state)
    step.state = state.evolve(quiet=True, stressed=())
    scenario = state.setup.scenario
    engineers_gone(step)
    if step.state.result or not scenario.victory:
        return
    awaits_help = any(state.setup.counters[kind].side == TECHNOCRAT for kind in state.to_come())
    if not awaits_help and (reason := _hopeless(state)):
        step.finish(Result((ZIEGLER,), f"Ziegler wins: {reason}."), "HO-59")
    elif scenario.turn_limit and state.turn >= scenario.turn_limit:
        reason = "Ziegler wins: Central Crustal has held out to the scenario's last turn."
        step.finish(Result((ZIEGLER,), reason), "HO-62")
    elif not awaits_help and stalemate.is_reached(state):
        reason = (
            f"Ziegler wins by our stalemate rule: {counted(state.quiet_turns, 'turn')} without "
            "a loss, and no engineer is getting nearer to Central."
        )
        step.finish(Result((ZIEGLER,), reason), "HO-60")
