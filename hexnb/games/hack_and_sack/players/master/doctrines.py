"""The expert under other weights, who proposes the plans that the master starts from."""

from random import Random

from hexnb.engine.actions import Action
from hexnb.engine.position import Position
from hexnb.games.hack_and_sack.players.distances import distances
from hexnb.games.hack_and_sack.players.expert import advise
from hexnb.games.hack_and_sack.players.expert.doctrine import EXPERT, Doctrine
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import JERSEY, KRYLON

# Krylons come back and Jerseyites do not, so the Krylons kill first and take the cities afterward.
ATTRITION = Doctrine(
    tenure=5.5,
    ousting=0.8,
    jersey_life=4,
    krylon_life=0.45,
    caution=0.55,
    fade=0.75,
    crowd=1.5,
    pincer=2,
    fare=3,
    leaders=3,
    boats=4,
)
# New Jersey stays near its cities, strikes where it can kill, and seldom trusts to traffic.
HOME_GUARD = Doctrine(
    tenure=4,
    ousting=0.5,
    parking=0.75,
    krylon_life=1.6,
    frigate=11,
    caution=0.6,
    snare=0.5,
    pull=0.7,
    fade=0.64,
    crowd=0.6,
    traffic=2.7,
)
USUAL = {KRYLON: ATTRITION, JERSEY: HOME_GUARD}
_IDEAS = {
    KRYLON: {
        "storm the cities": ATTRITION._replace(jersey_life=1.5, ousting=1.5, fare=1),
        "fight in the air": ATTRITION._replace(errand=-1, caution=0.2, traffic=0.3),
        "build up": ATTRITION._replace(errand=8, caution=1.5, krylon_life=1.5),
        "mass": ATTRITION._replace(crowd=0.4, pincer=5),
    },
    JERSEY: {
        "hunt the Frigates": HOME_GUARD._replace(frigate=25, pincer=2),
        "counterattack": HOME_GUARD._replace(ousting=1.2, krylon_life=3, traffic=1, pincer=2),
        "dig in": HOME_GUARD._replace(caution=1.3, parking=1.3, tenure=7),
        "bring up reserves": HOME_GUARD._replace(pull=2, fade=0.8, fare=0.5),
    },
}
# A front is the cities within so many hexes of one.
_FRONT = 3
# Most games are decided by this turn, so fewer plans are tried after it.
_OPENING, _LATER_PLANS = 8, 4


def as_usual(position: Position[State], actions: list[Action], rng: Random) -> Action:
    """Do as the expert would, under the side's usual doctrine."""
    return advise(position, actions, rng, USUAL[str(position.to_act)]).action


def doctrines(state: State, rng: Random) -> list[Doctrine]:
    """Propose ways to make a side's moves: the usual one, then ideas and fronts in any order."""
    usual, cities, distance = USUAL[state.phasing], state.setup.cities, distances(state.setup.map)
    fronts = dict.fromkeys(
        tuple([city for city in cities if distance[aim][city] <= _FRONT]) for aim in cities
    )
    others = [EXPERT, *_IDEAS[state.phasing].values(), *(usual._replace(focus=f) for f in fronts)]
    rng.shuffle(others)
    return [usual, *(others if state.turn <= _OPENING else others[:_LATER_PLANS])]
