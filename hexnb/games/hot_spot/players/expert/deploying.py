"""Free set-up: a strong Central behind a screen of crustals, and a fleet on the clearest course."""

from random import Random

from hexnb.engine.actions import Action
from hexnb.engine.position import Position
from hexnb.games.hot_spot.players.expert.assessment import Assessment
from hexnb.games.hot_spot.players.expert.distances import landing_distances
from hexnb.games.hot_spot.players.novice import novice
from hexnb.games.hot_spot.rules.components import PLATFORM, SIZES
from hexnb.games.hot_spot.rules.state import State
from hexnb.players.bots import Hint


def next_placement(
    assessment: Assessment, position: Position[State], actions: list[Action], rng: Random
) -> Hint:
    """Place one more piece. Only the platforms need more thought than the novice gives them."""
    if actions[0].unit == PLATFORM:
        ways, distance = landing_distances(assessment), assessment.setup.map.distance
        fleet = assessment.state.platforms

        def delay(action: Action) -> float:
            h = str(action.to)
            return ways.get(h, 99) + sum(distance(h, other) for other in fleet) / 3 + rng.random()

        action = min(actions, key=delay)
        return Hint(action, f"Start in {action.to}, with the fleet and on a clear way to Central.")
    action = novice(position, actions, rng)
    if action.unit in SIZES:
        why = "where it screens Central from the platforms"
    elif action.unit in assessment.setup.engineers:
        why = "hidden under an escort"
    elif assessment.raiding:
        why = "so that no one wreck costs too much"
    else:
        why = "since the game is lost with Central"
    return Hint(
        action, f"{assessment.setup.counters[str(action.unit)].name} goes in {action.to}, {why}."
    )
