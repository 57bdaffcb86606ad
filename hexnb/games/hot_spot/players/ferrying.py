"""The master's crustal moves: slow crustals hand their riders on to quick ones."""

from collections.abc import Sequence

from hexnb.engine.caching import cached
from hexnb.games.hot_spot.players.expert.assessment import Assessment, Force
from hexnb.games.hot_spot.players.expert.distances import moves_to_central
from hexnb.games.hot_spot.players.expert.moving_bodies import BodyPlanner
from hexnb.games.hot_spot.rules.body_paths import BodyMove
from hexnb.games.hot_spot.rules.components import FACINGS, LONG, ONE_HEX, PLATFORM, TWO_HEX
from hexnb.games.hot_spot.rules.geography import around
from hexnb.games.hot_spot.rules.state import Body

TURN_AFLOAT = 0.09
"""The share of a stack that each turn of its voyage to Central costs."""
# The turns that a change of crustal takes, and the share of a fare that heading for it is worth.
_CHANGE, _HAILED = 0.3, 0.6
# A voyage of more turns than this is no worse.
_NEVER = 8


def voyage(assessment: Assessment, body: Body, hexes: Sequence[str], facing: int) -> float:
    """Count the turns that a crustal takes to Central from a place, over open lava."""
    gap = min(map(assessment.gap, hexes))
    if body.neutralized and gap > 1:
        return _NEVER
    if body.kind in (TWO_HEX, LONG):
        moves = moves_to_central(body.kind, assessment.geography)
        return min(_NEVER, moves.get((hexes[0], facing), _NEVER))
    return 0 if gap <= 1 else 0.5 + (gap - 1) / max(1, assessment.speed(body))


class FerryPlanner(BodyPlanner):
    """Weighs what the expert does, and also who could step across to a quicker way home."""

    def __init__(self, assessment: Assessment, screen: float) -> None:
        super().__init__(assessment)
        self.screen = screen

    def gains(self, body: Body, move: BodyMove, own: Force, foes: Force) -> dict[str, float]:
        gains = super().gains(body, move, own, foes)
        if "block" in gains:
            gains["block"] *= self.screen
        if "dump" not in gains and not foes.counters and body.kind != PLATFORM:
            saved = TURN_AFLOAT * self._turns_saved(body, move, own)
            gains["land"] = gains.get("land", 0) + saved
        return gains

    @cached
    def _fares(self) -> dict[str, tuple[float, float]]:
        """For each of the side's crustals, its turns from Central and its riders' worth."""
        assessment = self.assessment
        return {
            name: (
                voyage(assessment, body, body.hexes, FACINGS[body.facing]),
                assessment.worth(assessment.aboard(assessment.friends, body)),
            )
            for name, body in self.state.bodies.items()
            if body.side == assessment.side and body.kind != PLATFORM
        }

    def _turns_saved(self, body: Body, move: BodyMove, own: Force) -> float:
        """Add up worth times turns, for its own riders and for those that it meets or heads for."""
        assessment, ground, fares = self.assessment, self.state.ground, self._fares
        beside = dict.fromkeys(ground[n] for h in move.hexes for n in around(h) if n in ground)
        met = [fares[name] for name in beside if name in fares and name != body.id]
        turns = voyage(assessment, body, move.hexes, move.facing)
        best = min([turns, *(other + _CHANGE for other, _ in met)])
        saved = assessment.worth(own) * (turns - best)
        for other, worth in met:
            saved += worth * max(0, other - best - _CHANGE)
        if body.kind != ONE_HEX or own.counters:
            return saved
        speed = max(1, assessment.speed(body))
        for name, (other, worth) in fares.items():
            if worth:
                hexes = self.state.bodies[name].hexes
                trip = min(self.map.distance(h, move.hexes[0]) + assessment.gap(h) for h in hexes)
                saved = max(saved, _HAILED * worth * (other - trip / speed))
        return saved
