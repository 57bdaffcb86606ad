"""The expert, for either side. It works from its own view, and takes unseen counters as average."""

from random import Random

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.position import Position
from hexnb.games.hot_spot.players.expert import deploying, moving_bodies, moving_units
from hexnb.games.hot_spot.players.expert.assessment import Assessment
from hexnb.games.hot_spot.rules.close_assault import Overrun
from hexnb.games.hot_spot.rules.combat import Combat
from hexnb.games.hot_spot.rules.components import INFANTRY
from hexnb.games.hot_spot.rules.crustal_movement import CrustalMovement
from hexnb.games.hot_spot.rules.engineers import TAKE, Control
from hexnb.games.hot_spot.rules.geography import CENTRAL
from hexnb.games.hot_spot.rules.losses import Casualty
from hexnb.games.hot_spot.rules.overruns import overrunners
from hexnb.games.hot_spot.rules.preparation import Deployment
from hexnb.games.hot_spot.rules.regular_movement import Movement
from hexnb.games.hot_spot.rules.state import State, body_name
from hexnb.players.bots import Hint


def advise(position: Position[State], actions: list[Action], rng: Random) -> Hint:
    """Choose the next action, and say why."""
    state, side = position.state, str(position.to_act)
    frame = state.stack[-1]
    # A crustal with no listed move may still be able to leave the map.
    if isinstance(frame, CrustalMovement):
        return moving_bodies.next_move(moving_bodies.BodyPlanner(Assessment(state, side)), rng)
    if len(actions) == 1:
        return Hint(actions[0], "There is nothing else to do.")
    if isinstance(frame, Movement):
        return moving_units.next_move(Assessment(state, side), actions, rng)
    if isinstance(frame, Deployment):
        return deploying.next_placement(Assessment(state, side), position, actions, rng)
    if isinstance(frame, Overrun):
        return _assault(state, side)
    if isinstance(frame, Combat):
        return _combat(state, actions)
    if isinstance(frame, Control):
        return _control(Assessment(state, side), actions)
    if isinstance(frame, Casualty):
        action = min(actions, key=lambda a: state.unit(a.unit).squads)
        return Hint(action, "Take the loss from the smallest counter, to keep the others full.")
    # All that is left is a retreat into an overfull hex.
    action = min(actions, key=lambda a: state.attack_of([state.unit(a.unit)]))
    return Hint(action, "Give up the weakest counter.")


def _assault(state: State, side: str) -> Hint:
    guards = [unit for unit in state.riders(CENTRAL) if unit.side == side]
    last = len(guards) == 1 and state.is_infantry(guards[0]) and guards[0].squads == 1
    if last and guards[0].hex == overrunners(state)[0].hex:
        return Hint(Action("decline"), "Let it pass, since this squad is Central's last guard.")
    results = list(state.setup.tables["close-assault"].values())
    counters, driving = state.setup.counters, overrunners(state)[0].kind
    # Only the top of a column is seen, and stands for the rest.
    prize, stake = (sum(counters[kind].factors(1)) for kind in (driving, INFANTRY[side]))
    if results.count("overrunner") * prize <= results.count("squad") * stake:
        return Hint(Action("decline"), "Let it pass, since an assault risks more than it gains.")
    return Hint(Action("assault"), "Assault it, since a vehicle is worth more than a squad.")


def _combat(state: State, actions: list[Action]) -> Hint:
    ways_back = {unit.came_from for unit in state.units.values()}
    for action in actions:
        if action.target and action.target in ways_back:
            return Hint(action, f"Fight in {action.target} first, since others retreat through it.")
    return Hint(actions[0], "No attack depends on another, so take them in any order.")


def _control(assessment: Assessment, actions: list[Action]) -> Hint:
    for action in actions[:-1]:
        name = body_name(assessment.state, str(action.target))
        if action.target == CENTRAL:
            return Hint(action, f"Roll for {name}, since taking it wins the game.")
        if action.kind == TAKE:
            return Hint(action, f"Roll for {name}, since whoever controls it steers it.")
        if any(assessment.gap(h) == 1 for h in assessment.state.bodies[str(action.target)].hexes):
            return Hint(action, f"Neutralize {name}, so that it stays as a bridge to Central.")
    return Hint(END_PHASE, "A neutralized crustal never moves, and yours has yet to reach Central.")
