"""Moving bodies: landing and ferrying, ramming and blocking, and carrying boarders away."""

from collections import Counter
from collections.abc import Mapping
from math import inf
from random import Random

from hexnb.engine.actions import END_PHASE
from hexnb.engine.caching import cached
from hexnb.games.hot_spot.players.expert.assessment import Assessment, Force
from hexnb.games.hot_spot.players.expert.distances import landing_distances, moves_to_central
from hexnb.games.hot_spot.rules.body_paths import BodyMove, paths_of
from hexnb.games.hot_spot.rules.collisions import bodies_hit
from hexnb.games.hot_spot.rules.components import LONG, PLATFORM, TWO_HEX
from hexnb.games.hot_spot.rules.crustal_movement import movable
from hexnb.games.hot_spot.rules.geography import around
from hexnb.games.hot_spot.rules.state import Body, body_name
from hexnb.players.arithmetic import add_up
from hexnb.players.bots import Hint

# Shares of the riders' worth: for each hex nearer to Central, and for stepping ashore.
_HEADWAY, _ASHORE = 0.04, 0.3
# The share of a platform's load that standing in its way is worth, and each hex nearer to it.
_SCREEN, _CHASE = 0.03, 0.002
# The worth of an empty crustal, and the least gain that is worth a move.
_HULL, _WORTH_DOING = 1.0, 0.02
# Above this haste, riders who have not reached Central move on whatever it costs.
_RESTLESS = 2


class BodyPlanner:
    """Weighs the moves of one side's bodies. Each gain comes with its reason."""

    def __init__(self, assessment: Assessment) -> None:
        self.assessment, self.state, self.map = assessment, assessment.state, assessment.setup.map
        self._screens: dict[str, float] = {}
        # For Ziegler, the worth of each platform's load.
        loaded = (
            [] if assessment.raiding else [h for h in self.state.platforms if h in assessment.foes]
        )
        self.prey = {h: assessment.worth(assessment.foes[h]) for h in loaded}

    def gains(self, body: Body, move: BodyMove, own: Force, foes: Force) -> dict[str, float]:
        """Value where a move ends, by the reasons for taking it."""
        assessment = self.assessment
        worth, boarders = assessment.worth(own), assessment.worth(foes)
        if not assessment.setup.sheet.issuperset(move.hexes):
            return {"dump": boarders - worth - _HULL if boarders > worth else -inf}
        hits = bodies_hit(self.state, body, move.entered)
        gains = {"ram": self._collisions(body, hits)} if hits else {}
        if own.counters or foes.counters:
            shore = [
                n
                for h in move.hexes
                for n in around(h)
                if self.state.ground.get(n, body.id) != body.id
            ]
            gains["land"] = self._landing(body, move, shore, own) if own.counters else 0
            if boarders > worth:
                adrift = not any(n in assessment.steps_to_central for n in shore)
                away = _HEADWAY * max(map(assessment.gap, move.hexes))
                if adrift:
                    away += _ASHORE
                gains["carry"], gains["land"] = (boarders - worth) * away, 0
            else:
                gains["fight"] = self._contact(move.hexes[0], shore, own)
        if self.prey:
            gains["block"] = max(map(self._screen, move.hexes))
        elif not own.counters and body.kind == PLATFORM and self._waiting:
            gains["clear"] = -0.5 if assessment.gap(move.hexes[0]) <= 1 else 0.0
        return gains

    def is_adrift(self, body: Body) -> bool:
        """Say whether a body has yet to reach Central."""
        mainland = self.assessment.geography.mainland
        return all(mainland.isdisjoint(around(h)) for h in body.hexes)

    def _collisions(self, body: Body, hits: list[str]) -> float:
        """7.4: each roll may be the one that breaks a body up, now or after the next few."""
        assessment, gain = self.assessment, 0.0
        for name, rolls in {**Counter(hits), body.id: len(hits)}.items():
            if name not in self.state.bodies:
                continue
            hit = self.state.bodies[name]
            if hit.hex in assessment.doomed:
                continue
            risk = assessment.break_chance(hit, rolls + 1) - assessment.break_chance(hit, 1)
            stake = assessment.worth(assessment.aboard(assessment.foes, hit))
            stake -= assessment.worth(assessment.aboard(assessment.friends, hit))
            if hit.kind != PLATFORM:
                stake += -_HULL if hit.side == assessment.side else _HULL
            gain += risk * stake
        return gain

    def _landing(self, body: Body, move: BodyMove, shore: list[str], own: Force) -> float:
        """Value bringing riders toward Central, and beside a hex that they can get into."""
        assessment, worth = self.assessment, self.assessment.worth(own)
        if body.kind == PLATFORM:
            h = move.hexes[0]
            way = self._landing_distances.get(h, max(30.0, 3 * assessment.gap(h)))
        else:
            way = self._hexes_to_central(body, move)
            if assessment.steps_to_central.keys().isdisjoint(shore):
                way += 1
        footing = max((self._footing(n, own) for n in shore), default=0.0)
        urgency = 0.9 if body.hex in assessment.doomed else _ASHORE
        return assessment.haste * worth * (urgency * footing - _HEADWAY * way)

    def _footing(self, h: str, own: Force) -> float:
        """Say how good a place a hex is to step off to, from 0 to 1."""
        assessment = self.assessment
        body = self.state.body_at(h)
        if body and (body.kind == PLATFORM or h in assessment.doomed):
            return 0.3 if assessment.gap(h) == 1 and h not in assessment.doomed else 0.0
        if h in assessment.steps_to_central:
            quality = 0.5 if body else 1.0 if h in assessment.central else 0.8
        else:
            quality = 0.3 if assessment.raiding and assessment.platform_turns <= 0 else 0.0
        if h not in assessment.foes:
            return quality
        return quality * (
            0.3 + 0.6 * self._wipe(assessment.side, h, own.attack, assessment.foes[h])
        )

    def _wipe(self, side: str, h: str, attack: float, defenders: Force) -> float:
        """Give the chance that an attack clears a hex."""
        return self.assessment.fights.chances(side, h, round(attack), round(defenders.defense))[0]

    def _contact(self, berth: str, shore: list[str], own: Force) -> float:
        """Value the riders' blow at the enemy alongside, less the blow that they get back."""
        assessment, best, answer = self.assessment, 0.0, 0.0
        for h in dict.fromkeys(shore):
            if (foe := assessment.foes.get(h)) and h not in assessment.central:
                wipe = self._wipe(assessment.side, h, own.attack, foe)
                best, answer = max(best, wipe * assessment.worth(foe)), answer + foe.attack
        wipe = self._wipe(assessment.enemy, berth, answer, own) if answer else 0.0
        return 0.5 * (best - wipe * assessment.worth(own))

    def _hexes_to_central(self, body: Body, move: BodyMove) -> float:
        """Count the hexes to Central, allowing for the turns of a body that only goes ahead."""
        if body.kind in (TWO_HEX, LONG):
            moves, h = moves_to_central(body.kind, self.assessment.geography), move.hexes[0]
            return 1.5 * moves.get((h, move.facing), max(12, self.assessment.gap(h)))
        return min(map(self.assessment.gap, move.hexes)) - 1

    def _screen(self, h: str) -> float:
        """7.3: a platform stops at the first zone that it enters, so lie across its path."""
        if h not in self._screens:
            distance, gap, value = self.map.distance, self.assessment.gap, 0.0
            for platform, load in self.prey.items():
                apart = distance(h, platform)
                detour = apart + gap(h) - gap(platform)
                in_the_way = max(0, 1 - detour / 3) if gap(platform) > 1 else 0
                value += load * (_SCREEN * in_the_way - _CHASE * apart)
            self._screens[h] = value
        return self._screens[h]

    @cached
    def _waiting(self) -> bool:
        """Whether a loaded platform has yet to find a berth at Central."""
        bodies, assessment = self.state.bodies.values(), self.assessment
        return any(b.hex in assessment.friends and self.is_adrift(b) for b in bodies)

    @cached
    def _landing_distances(self) -> Mapping[str, float]:
        return landing_distances(self.assessment)


_REASONS = {
    "dump": "Drive {} over the edge of the map, and the enemy aboard is lost with it.",
    "ram": "Ram with {}, since a body that breaks up takes everyone aboard with it.",
    "land": "Steer {} to {}, to bring its riders toward Central and firm ground.",
    "carry": "Steer {} to {}, to carry the enemy aboard away from Central.",
    "fight": "Steer {} to {}, where its riders have the better of any fight.",
    "block": "Steer {} to {}, since a platform must stop when it meets a crustal.",
    "clear": "Move the empty {} to {}, to free its berth for another.",
}


def next_move(planner: BodyPlanner, rng: Random) -> Hint:
    """Move the body nearest to Central that has a better place to be, or end the phase."""
    assessment, state = planner.assessment, planner.state
    for body in sorted(movable(state), key=lambda b: min(map(assessment.gap, b.hexes))):
        own, foes = (
            assessment.aboard(assessment.friends, body),
            assessment.aboard(assessment.foes, body),
        )
        paths = paths_of(state, body)
        staying = planner.gains(body, paths.start, own, foes)
        options = [(planner.gains(body, move, own, foes), move) for move in paths.moves]
        least = add_up(staying.values()) + _WORTH_DOING
        if assessment.haste > _RESTLESS and own.counters and planner.is_adrift(body):
            least = -inf  # It is stuck, and only a move that looks worse can free it.
        if better := [option for option in options if add_up(option[0].values()) > least]:
            gains, move = max(better, key=lambda o: add_up(o[0].values()) + rng.random() / 20)
            idea = max(gains, key=lambda name: gains[name] - staying.get(name, 0), default="land")
            reason = _REASONS[idea].format(body_name(state, body.id), move.hexes[0])
            return Hint(move.action(body.id), reason)
    return Hint(END_PHASE, "Every other body is best left where it is, so end the phase.")
