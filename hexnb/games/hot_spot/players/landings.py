"""The master's platform moves: the whole fleet berths around one hex, so that it lands in force."""

from random import Random
from typing import NamedTuple

from hexnb.engine.actions import END_PHASE, Action
from hexnb.games.hot_spot.players import massing
from hexnb.games.hot_spot.players.expert import moving_bodies
from hexnb.games.hot_spot.players.expert.assessment import Assessment
from hexnb.games.hot_spot.players.style import Style
from hexnb.games.hot_spot.rules.body_orders import move_ordered
from hexnb.games.hot_spot.rules.body_paths import BodyMove, paths_of
from hexnb.games.hot_spot.rules.collisions import bodies_hit
from hexnb.games.hot_spot.rules.components import PLATFORM, TECHNOCRAT
from hexnb.games.hot_spot.rules.crustal_movement import carry, movable
from hexnb.games.hot_spot.rules.geography import GRID, around
from hexnb.games.hot_spot.rules.state import Body, State
from hexnb.players.arithmetic import add_up

_MOST_BEACHES = 5
# The share of a load that each collision of its platform is taken to cost.
_JOLT = 0.015


class Landing(NamedTuple):
    """Orders for the fleet, where they leave it, and the worth that their collisions risk."""

    orders: tuple[Action, ...]
    state: State
    risk: float

    def then(self, body: Body, move: BodyMove, load: float) -> "Landing":
        """Add one body's move. Damage dice are counted, and not rolled."""
        hits = bodies_hit(self.state, body, move.entered)
        moved = body.placed(move.hexes[0], GRID.compass[move.facing], moved=True)
        state = carry(self.state, body, moved)
        bodies = {**state.bodies}
        for name in hits:
            if (hit := bodies.get(name)) and hit.damage is None:
                bodies[name] = hit.damaged(None, hit.rolls + 1)
        risk = self.risk + _JOLT * len(hits) * load
        return Landing((*self.orders, move.action(body.id)), state.evolve(bodies=bodies), risk)


def landings(state: State, style: Style, rng: Random) -> list[tuple[Action, ...]]:
    """List ways to berth the fleet, best first by how its riders could then stand and attack."""
    assessment = Assessment(state, TECHNOCRAT)
    beaches = _beaches(assessment)
    if not beaches:
        return []
    tried = [_as_the_expert(state, rng), *(_around(assessment, h) for h in beaches)]
    distinct = {tuple(landing.state.bodies.values()): landing for landing in tried}

    def merit(landing: Landing) -> float:
        ashore = landing.state.evolve(phase="technocrat-movement")
        return massing.plan(ashore, TECHNOCRAT, style).value - landing.risk

    return [landing.orders for landing in sorted(distinct.values(), key=merit, reverse=True)]


def _beaches(assessment: Assessment) -> list[str]:
    """List the hexes to land on, or fetch friends from, that the most platforms can reach."""
    state, berths = assessment.state, dict[str, float]()
    if all(h in assessment.central for h in assessment.friends):
        return []
    for body in movable(state):
        if body.kind == PLATFORM:
            shore = {n for h in (body.hex, *paths_of(state, body).routes) for n in around(h)}
            for h in sorted(shore.intersection(state.ground).difference(state.platforms)):
                if h in assessment.steps_to_central or h in assessment.friends:
                    berths[h] = berths.get(h, 0) + 1
    return sorted(berths, key=lambda h: 2 * assessment.gap(h) - berths[h])[:_MOST_BEACHES]


def _as_the_expert(state: State, rng: Random) -> Landing:
    landing = Landing((), state, 0.0)
    while True:
        assessment = Assessment(landing.state, TECHNOCRAT)
        action = moving_bodies.next_move(moving_bodies.BodyPlanner(assessment), rng).action
        if action == END_PHASE:
            return landing
        body = landing.state.bodies[str(action.unit)]
        move = move_ordered(landing.state, body, action)
        if not state.setup.sheet.issuperset(move.hexes):
            return landing
        landing = landing.then(body, move, assessment.aboard(assessment.friends, body).attack)


def _around(assessment: Assessment, beach: str) -> Landing:
    """Berth the platforms with the most infantry first, since it cannot walk far."""
    state, landing = assessment.state, Landing((), assessment.state, 0.0)

    def squads(body: Body) -> int:
        return sum(u.squads for u in state.stack_of(TECHNOCRAT, body.hex) if state.is_infantry(u))

    fleet = [body for body in movable(state) if body.kind == PLATFORM]
    for body in sorted(fleet, key=lambda b: (-squads(b), b.hex not in assessment.friends)):
        paths, load = paths_of(landing.state, body), assessment.aboard(assessment.friends, body)
        moves = [paths.start, *(m for m in paths.moves if m.hexes[0] in state.setup.sheet)]
        costs = [_delay(assessment, landing, body, move, beach) for move in moves]
        move = moves[costs.index(min(costs))]
        # An empty platform is moved only to make a bridge.
        if move.entered and (load.counters or move.hexes[0] in around(beach)):
            landing = landing.then(body, move, load.attack)
    return landing


def _delay(
    assessment: Assessment, landing: Landing, body: Body, move: BodyMove, beach: str
) -> float:
    """Say how poor a berth is: far from the beach or Central, cut off, or reached with a jolt."""
    state, h = landing.state, move.hexes[0]
    apart = state.map.distance(h, beach)
    footing = (n in assessment.steps_to_central or n in state.platforms for n in around(h))
    cut_off = apart > 1 and not any(footing)
    jolts = len(bodies_hit(state, body, move.entered))
    return add_up([apart, cut_off, 0.4 * assessment.gap(h), 0.15 * jolts])
