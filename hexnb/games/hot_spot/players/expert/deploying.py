"""Free set-up: a strong Central behind a screen of crustals, and a fleet on the clearest course."""

from random import Random

from hexnb.engine.actions import Action
from hexnb.engine.view import View
from hexnb.games.hot_spot.players.expert.sailing import passages
from hexnb.games.hot_spot.players.expert.survey import Survey
from hexnb.games.hot_spot.players.novice import novice
from hexnb.games.hot_spot.rules.components import ENGINEER, PLATFORM, SIZES
from hexnb.players.bots import Hint


def next_placement(survey: Survey, view: View, actions: list[Action], rng: Random) -> Hint:
    """Place one more piece. Only the platforms need more thought than the novice gives them."""
    if actions[0].unit == PLATFORM:
        ways, distance = passages(survey), survey.setup.map.distance
        fleet = survey.state.platforms

        def delay(action: Action) -> float:
            h = str(action.to)
            return ways.get(h, 99) + sum(distance(h, other) for other in fleet) / 3 + rng.random()

        action = min(actions, key=delay)
        return Hint(action, f"Start in {action.to}, with the fleet and on a clear way to Central.")
    action = novice(view, actions, rng)
    if action.unit in SIZES:
        why = "where it screens Central from the platforms"
    elif action.unit == ENGINEER:
        why = "hidden under an escort"
    elif survey.raiding:
        why = "so that no one wreck costs too much"
    else:
        why = "since the game is lost with Central"
    return Hint(
        action, f"{survey.setup.counters[str(action.unit)].name} goes in {action.to}, {why}."
    )
