"""Victory (5.0)."""

from operator import attrgetter

from hexnb.engine.state import Result
from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules import stalemate
from hexnb.games.hot_spot.rules.components import CENTRAL, ENGINEER, TECHNOCRAT, ZIEGLER
from hexnb.games.hot_spot.rules.state import State, Step
from hexnb.games.hot_spot.rules.unit_paths import steps_from

_KIND = attrgetter("kind")


def central_taken(step: Step) -> None:
    """5.0, 15.5: control of Central Crustal wins at once."""
    if step.state.setup.scenario.victory:
        reason = "The Technocrat wins: an engineer has taken control of Central Crustal."
        step.finish(Result((TECHNOCRAT,), reason), "5.0")


def engineers_gone(step: Step) -> None:
    """5.0: Ziegler wins the moment the last engineer dies."""
    state = step.state
    if state.setup.scenario.victory and ENGINEER not in map(_KIND, state.units.values()):
        step.finish(Result((ZIEGLER,), "Ziegler wins: every engineer has been eliminated."), "5.0")


def _hopeless(state: State) -> str | None:
    """HO-59: the ways in which Ziegler would win by doing nothing."""
    raiders = [unit for unit in state.units.values() if unit.side == TECHNOCRAT]
    guarded = any(unit.side == ZIEGLER for unit in state.riders(CENTRAL))
    if guarded and all(unit.kind == ENGINEER for unit in raiders) and not state.attack_of(raiders):
        return "only engineers are left, and they cannot clear Central Crustal"
    if state.platforms:
        return None
    linked = steps_from(state, (unit.hex for unit in raiders if unit.kind == ENGINEER))
    bodies = {state.ground[h] for h in linked}
    if CENTRAL in bodies or not all(state.bodies[name].neutralized for name in bodies):
        return None
    return "the engineers are marooned on crustals that can never move"


def end_of_turn(step: Step) -> None:
    """5.0, HO-53, HO-60: the tests that come after the break-ups."""
    state = stalemate.after_turn(step.state)
    step.state = state.evolve(quiet=True, stressed=())
    scenario = state.setup.scenario
    engineers_gone(step)
    if step.state.result or not scenario.victory:
        return
    if reason := _hopeless(state):
        step.finish(Result((ZIEGLER,), f"Ziegler wins: {reason}."), "HO-59")
    elif scenario.turn_limit and state.turn >= scenario.turn_limit:
        reason = "Ziegler wins: Central Crustal has held out to the scenario's last turn."
        step.finish(Result((ZIEGLER,), reason), "HO-62")
    elif stalemate.is_reached(state):
        reason = (
            f"Ziegler wins by our stalemate rule: {counted(state.quiet_turns, 'turn')} without "
            "a loss, and no engineer is getting nearer to Central."
        )
        step.finish(Result((ZIEGLER,), reason), "HO-60")
